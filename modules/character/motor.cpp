module;
#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>
module jounce.character;

import :motor;
import :surroundings;

namespace jounce {
namespace {

/// Casts in one movement. In a plane two surfaces stop it, and the rest are for rounded corners.
constexpr int max_slides = 4;
/// Rounds of depenetration, after which it is taken to be wedged.
constexpr int max_depenetrations = 8;
/// A normal with less than this along `up`, so within 3 degrees of level, is never a step's edge.
constexpr float min_edge_cosine = 0.05f;

// These are in skins.
/// The least stride of a step up: the skin that it kept from the riser, and half as much again.
constexpr float min_stride = 1.5f;
/// An overlap that is still deeper than this after depenetration crushes it.
constexpr float crush_depth = 2;
/// Added to the box of obstacles: a cast looks two skins ahead, and a step up adds more.
constexpr float query_margin = 4;

/// One movement, in stages: ride the ground, depenetrate, walk along `right`, and then rise or fall
/// along `up`. Keeping the last two apart is what stops gravity from sliding it down a gentle
/// slope.
class MoveSolver {
 public:
  MoveSolver(const CharacterConfig& config, const MoveRequest& request, Surroundings& around)
      : config_(config), request_(request), around_(around), origin_(request.origin) {}

  MoveOutcome run() {
    const Vec2 shove = ride(false);
    const auto left_along = [&](Vec2 axis) {
      // What it has been shoved by is so much less for it to go by itself.
      const float own = dot(request_.movement, axis);
      return own - std::clamp(dot(shove, axis), std::min(own, 0.0f), std::max(own, 0.0f));
    };
    const float run = left_along(config_.right), rise = left_along(config_.up);
    if (config_.top_down) {
      slide(shove == Vec2{} ? request_.movement : config_.right * run + config_.up * rise, {},
            true);
    } else {
      walk(run);
      if (rise > 0) {
        ascend(rise);
      } else if (!request_.grounded || !snap(snap_reach(request_.movement), config_.skin / 4)) {
        descend(rise == 0 && dot(shove, config_.up) > 0 ? config_.skin / 4 : -rise);
      }
    }
    return outcome();
  }

  MoveOutcome settle() {
    around_.block_with(Blockers::none);
    ride(true);
    around_.block_with(Blockers::ground);
    if (!config_.top_down)
      snap(request_.grounded ? snap_reach(request_.carry) : 0, config_.skin / 2);
    around_.block_with(Blockers::all);
    std::ignore = deepest(false, true);
    return outcome();
  }

  InlineVector<Support, 4> supports(float distance) {
    InlineVector<Support, 4> found;
    const auto look = [&](Vec2 from, Vec2 direction) {
      const std::optional<ObstacleHit> touch = around_.cast(from, direction, distance);
      // Beyond a crest lie planes that pass above it.
      if (!touch ||
          dot(support(around_.shape(), -touch->normal) - touch->point, touch->normal) <
              (from == Vec2{} ? -unlimited : 0) ||
          std::ranges::any_of(
              found,
              [&](const Support& s) { return s.contact.other_shape == touch->obstacle->shape; }) ||
          around_.passes_by(*touch, request_.movement))
        return;
      found.push_back({around_.contact_at(*touch), around_.surface_speed(*touch),
                       is_ground(*touch, from + direction * touch->distance)});
    };
    const float run =
        request_.grounded || config_.top_down ? 0 : dot(request_.movement, config_.right);
    const Vec2 ahead = run > 0 ? config_.right : -config_.right;
    const std::optional<ObstacleHit> wall =
        run != 0 ? around_.cast({}, ahead, std::abs(run)) : std::nullopt;
    const Vec2 aside = ahead * (wall ? wall->distance : std::abs(run));
    look(aside, -config_.up);
    const bool on_slope =
        request_.grounded && !found.empty() && is_walkable(found[0].contact.normal);
    const Vec2 along = on_slope ? perp(found[0].contact.normal) : config_.right;
    look({}, along);
    look({}, -along);
    look(aside, config_.up);
    return found;
  }

 private:
  [[nodiscard]] MoveOutcome outcome() {
    result_.movement = offset_;
    return {result_, assisted_, belt_change_};
  }

  [[nodiscard]] float feet(Vec2 at) const { return dot(at, config_.up) - config_.size.y / 2; }
  [[nodiscard]] bool is_walkable(Vec2 normal) const { return jounce::is_walkable(config_, normal); }
  [[nodiscard]] bool is_ceiling(Vec2 normal) const { return is_walkable(-normal); }

  /// A capsule meets the edge of a step with a steep normal, but can stand there all the same.
  [[nodiscard]] bool is_ground(const ObstacleHit& touch, Vec2 at) const {
    if (is_walkable(touch.normal)) return true;
    if (config_.top_down || config_.form == CharacterForm::box ||
        dot(touch.normal, config_.up) < min_edge_cosine)
      return false;
    return dot(touch.point, config_.up) - feet(at) <= config_.step_height &&
           is_walkable(around_.face_at(touch, config_.up));
  }

  [[nodiscard]] Surface surface_of(const ObstacleHit& touch) const {
    const Obstacle& o = *touch.obstacle;
    const PrecisePoint point = origin_ + touch.point;
    Surface surface{o.body, o.shape, point.rounded(), touch.normal, {}, point};
    surface.velocity = -perp(touch.normal) * around_.surface_speed(touch) +
                       (o.type == BodyType::fixed ? Vec2{} : o.body.precise_velocity_at(point));
    return surface;
  }

  void record_hit(const ObstacleHit& touch) {
    if (!result_.hits.full()) result_.hits.push_back(surface_of(touch));
    if (!is_walkable(touch.normal))
      (is_ceiling(touch.normal) ? result_.ceiling : result_.wall) = surface_of(touch);
  }

  void stand_on(const ObstacleHit& touch) {
    Surface ground = surface_of(touch);
    if (!is_walkable(touch.normal)) ground.normal = around_.face_at(touch, config_.up);
    if (!result_.hits.full()) result_.hits.push_back(ground);
    result_.ground = ground;
    belt_change_ = around_.surface_speed(touch) - ground.shape.material().surface_speed;
  }

  /// Goes as far as it can along a unit direction, and says what stopped it.
  std::optional<ObstacleHit> advance(Vec2 direction, float distance, Body ignore = {}) {
    const std::optional<ObstacleHit> touch = around_.cast(offset_, direction, distance, ignore);
    offset_ += direction * (touch ? touch->distance : distance);
    return touch;
  }

  /// At each hit, the rest of the movement loses its part along the normal. It ends once that turns
  /// against the first direction, as it would in an acute corner.
  void slide(Vec2 movement, Body ignore, bool report) {
    const Vec2 intent = movement;
    for (int i = 0; i < max_slides && dot(movement, intent) > 0; ++i) {
      const float distance = length(movement);
      const std::optional<ObstacleHit> touch = advance(movement / distance, distance, ignore);
      if (!touch) return;
      if (report) record_hit(*touch);
      movement *= 1 - touch->distance / distance;
      movement -= touch->normal * dot(movement, touch->normal);
    }
  }

  /// How far inside its skin it is. Dynamic bodies rest right against it, so they get more leeway.
  [[nodiscard]] float penetration(const ObstacleHit& touch) const {
    return touch.obstacle->yields ? -touch.distance - config_.skin : config_.skin - touch.distance;
  }

  std::optional<ObstacleHit> deepest(bool fixed_only, bool note_walls) {
    const float slop = config_.skin / 20;  // left alone, so that rounding does not make it jitter
    std::optional<ObstacleHit> worst;
    for (const Obstacle& obstacle : around_.obstacles()) {
      if (fixed_only && obstacle.type != BodyType::fixed) continue;
      const std::optional<ObstacleHit> touch = around_.proximity(obstacle, offset_);
      if (!touch) continue;
      if (penetration(*touch) > (worst ? penetration(*worst) : slop)) worst = touch;
      const bool wall = !is_ceiling(touch->normal) && !is_ground(*touch, offset_) &&
                        dot(touch->normal, request_.movement) <= 0;
      if (note_walls && wall &&
          dot(around_.face_at(*touch, touch->normal), touch->normal) > same_face_cosine)
        result_.wall = surface_of(*touch);
    }
    return worst;
  }

  /// The deepest first: that also clears the seams and corners that lie flush with it.
  bool resolve_penetrations(bool fixed_only) {
    for (int i = 0; i < max_depenetrations; ++i) {
      const std::optional<ObstacleHit> touch = deepest(fixed_only, !fixed_only);
      if (!touch) return true;
      // Rising straight up out of the ground keeps it from creeping down a slope.
      const float depth = penetration(*touch);
      const Vec2 way_out = is_walkable(touch->normal)
                               ? config_.up * (depth / dot(touch->normal, config_.up))
                               : touch->normal * depth;
      const bool moves = is_platform(*touch->obstacle);
      shoved_ = shoved_ || moves;
      // So long a leap from what presses on it could take it through a thin wall.
      if (moves && length(way_out) > safe_depth(config_)) {
        const Blockers usual = around_.blockers();
        around_.block_with(Blockers::none);
        slide(way_out, touch->obstacle->body, false);
        around_.block_with(usual);
      } else {
        offset_ += way_out;
      }
    }
    return false;
  }

  /// If it cannot get clear of everything, fixed shapes win, so that it is never pushed into a
  /// wall.
  void depenetrate() {
    if (resolve_penetrations(false)) return;
    resolve_penetrations(true);
    for (const Obstacle& obstacle : around_.obstacles()) {
      const std::optional<ObstacleHit> touch = !obstacle.yields && !obstacle.solid_side
                                                   ? around_.proximity(obstacle, offset_)
                                                   : std::nullopt;
      result_.crushed = result_.crushed || (touch && touch->distance < -crush_depth * config_.skin);
    }
  }

  /// Goes where it is carried, and where moving terrain shoves it. Gives the second.
  Vec2 ride(bool report) {
    const int slices = around_.slices();
    Vec2 shove;
    for (int slice = 1; slice <= slices; ++slice) {
      if (slices > 1) around_.pose_terrain(slice);
      slide(request_.carry / static_cast<float>(slices), request_.carrier, report);
      const Vec2 before = offset_;
      depenetrate();
      if (std::exchange(shoved_, false)) shove += offset_ - before;
    }
    return shove;
  }

  /// Sideways, keeping its level speed on slopes.
  void walk(float sideways) {
    const Vec2 ahead = sideways > 0 ? config_.right : -config_.right;
    Vec2 direction = ahead;
    float left = std::abs(sideways);
    for (int i = 0; i < max_slides && left > 0; ++i) {
      const float pace = dot(direction, ahead);
      const std::optional<ObstacleHit> touch = advance(direction, left / pace);
      if (!touch) return;
      left -= touch->distance * pace;
      const Vec2 along = perp(touch->normal);
      if (is_walkable(touch->normal) || (!request_.grounded && is_ceiling(touch->normal))) {
        direction = dot(along, ahead) > 0 ? along : -along;
      } else {
        // However slowly it walks, it must get far enough over a step's edge to come down on it.
        const bool stepped =
            request_.grounded &&
            (step_up(*touch, ahead, left) || (left < min_stride * config_.skin &&
                                              step_up(*touch, ahead, min_stride * config_.skin)));
        if (!stepped) record_hit(*touch);
        return;
      }
    }
  }

  /// Three casts: up by the step height, ahead by the stride, and down onto the tread.
  bool step_up(const ObstacleHit& riser, Vec2 ahead, float stride) {
    if (config_.step_height == 0 || !is_step(config_, riser.obstacle->body)) return false;
    const std::optional<ObstacleHit> roof =
        around_.cast(offset_, config_.up, config_.step_height + config_.skin);
    const float lift = roof ? roof->distance : config_.step_height + config_.skin;
    Vec2 at = offset_ + config_.up * lift;

    // How far it must be able to go for the ledge to be `min_step_width` wide.
    const float tread =
        dot(riser.point - at, ahead) + config_.min_step_width - config_.size.x / 2 - config_.skin;
    const std::optional<ObstacleHit> beyond = around_.cast(at, ahead, std::max(stride, tread));
    if (beyond && (beyond->distance < tread || beyond->distance == 0) &&
        !is_walkable(beyond->normal))
      return false;
    at += ahead * (beyond ? std::min(stride, beyond->distance) : stride);

    const std::optional<ObstacleHit> top = around_.cast(at, -config_.up, lift + config_.skin);
    if (!top) return false;
    at -= config_.up * top->distance;
    // A tenth of a skin lets in a step of exactly `step_height`, and a hundredth tells a real rise
    // from coming down where it was.
    const bool low_enough = dot(top->point, config_.up) - feet(offset_) + config_.skin <=
                            config_.step_height + config_.skin / 10;
    if (!low_enough || !is_ground(*top, at) || top->distance > lift - config_.skin / 100)
      return false;
    offset_ = at;
    assisted_ = true;
    result_.wall.reset();
    return true;
  }

  /// It keeps to ground that falls away, as far as the steepest slope could in a movement.
  [[nodiscard]] float snap_reach(Vec2 movement) const {
    // The run times tan(max_slope).
    const float slope = std::abs(dot(movement, config_.right)) *
                        std::sqrt(1 - config_.min_ground_cosine * config_.min_ground_cosine) /
                        config_.min_ground_cosine;
    return config_.snap_distance > 0 ? std::max(config_.snap_distance, slope) : 0;
  }

  /// The slack finds the ground that it stands on, even with no reach.
  bool snap(float reach, float slack) {
    const std::optional<ObstacleHit> touch = around_.cast(offset_, -config_.up, reach + slack);
    if (!touch || !is_ground(*touch, offset_ - config_.up * touch->distance)) return false;
    offset_ -= config_.up * touch->distance;
    stand_on(*touch);
    return true;
  }

  /// Along `direction`, and on along whatever is too steep to stop it. Gives what did stop it.
  template <class Stops>
  std::optional<ObstacleHit> glide(Vec2 direction, float distance, Stops stops) {
    const Vec2 intent = direction;
    for (int i = 0; i < max_slides; ++i) {
      const float pace = dot(direction, intent);
      const std::optional<ObstacleHit> touch = advance(direction, distance / pace);
      if (!touch || stops(*touch) || i + 1 == max_slides) return touch;
      record_hit(*touch);
      distance -= touch->distance * pace;
      direction = normalize(intent - touch->normal * dot(intent, touch->normal));
    }
    return std::nullopt;
  }

  // Wedged between two steep slopes, it counts as standing.
  void descend(float distance) {
    const std::optional<ObstacleHit> touch =
        glide(-config_.up, distance, [&](const ObstacleHit& t) { return is_ground(t, offset_); });
    if (touch) stand_on(*touch);
  }

  void ascend(float distance) {
    const Vec2 before = offset_;
    const std::optional<ObstacleHit> touch =
        glide(config_.up, distance, [&](const ObstacleHit& t) { return is_ceiling(t.normal); });
    if (!touch || correct_corner(*touch, distance - dot(offset_ - before, config_.up))) return;
    record_hit(*touch);
    result_.ceiling = surface_of(*touch);
  }

  /// Corner correction: a small shift sideways, if that clears what it has hit its head on.
  bool correct_corner(const ObstacleHit& roof, float left) {
    const Obstacle& obstacle = *roof.obstacle;
    for (const Vec2 aside : {config_.right, -config_.right}) {
      const Vec2 edge =
          obstacle.pose.to_world(support(obstacle.convex, inverse(obstacle.pose.rotation) * aside));
      const float clipped = dot(edge - offset_, aside) + config_.size.x / 2;
      if (clipped > config_.corner_correction || dot(aside, request_.movement) < 0 ||
          config_.corner_correction == 0)
        continue;
      const float shift = clipped + config_.skin;
      if (around_.cast(offset_, aside, shift) ||
          around_.cast(offset_ + aside * shift, config_.up, left + config_.skin))
        continue;
      offset_ += aside * shift + config_.up * left;
      assisted_ = true;
      return true;
    }
    return false;
  }

  const CharacterConfig& config_;
  const MoveRequest& request_;
  Surroundings& around_;
  PrecisePoint origin_;
  Vec2 offset_;
  MoveResult result_;
  bool assisted_ = false;
  bool shoved_ = false;  // by a platform, in this slice
  float belt_change_ = 0;
};

}  // namespace

Geometry geometry_of(const CharacterConfig& config) {
  const float angle = reproducible::atan2(config.right.y, config.right.x);
  const Vec2 size = config.size;
  if (config.form == CharacterForm::box) return Box{.size = size, .angle = angle};
  const float radius = std::min(size.x, size.y) / 2;
  if (size.x == size.y) return Circle{.radius = radius};
  return Capsule{.length = std::abs(size.y - size.x),
                 .radius = radius,
                 .angle = size.y > size.x ? angle + pi / 2 : angle};
}

Aabb reach_of(const CharacterConfig& config, const MoveRequest& request) {
  const float run = std::max(std::abs(dot(request.movement, config.right)),
                             std::abs(dot(request.carry, config.right)));
  const float vertical =
      std::max({config.step_height, config.snap_distance, run / config.min_ground_cosine});
  const float sideways = std::max(config.corner_correction, config.min_step_width);
  const Vec2 spare =
      max(config.up, -config.up) * vertical + max(config.right, -config.right) * sideways;
  return extend(extend(inflate({-spare, spare}, query_margin * config.skin), request.movement),
                request.carry);
}

MoveOutcome resolve_move(const CharacterConfig& config, const MoveRequest& request,
                         Surroundings& around) {
  return MoveSolver(config, request, around).run();
}

MoveOutcome settle(const CharacterConfig& config, const MoveRequest& request,
                   Surroundings& around) {
  return MoveSolver(config, request, around).settle();
}

InlineVector<Support, 4> find_supports(const CharacterConfig& config, const MoveRequest& request,
                                       Surroundings& around, float distance) {
  return MoveSolver(config, request, around).supports(distance);
}

}  // namespace jounce
