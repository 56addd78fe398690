module;
#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>
module jounce.character;

import :motor;
import :surroundings;

namespace jounce {
namespace {

constexpr int most_slides = 4;

class Slider {
 public:
  Slider(const Build& build, const MoveRequest& request, const Surroundings& around)
      : b_(build), request_(request), around_(around), start_(request.self.body().position()) {}

  MoveResult run() {
    if (request_.carry != Vec2{}) slide(request_.carry, request_.carrier, false);
    push_out();
    if (b_.top_down) {
      slide(request_.movement, {}, true);
    } else {
      const float rise = dot(request_.movement, b_.up);
      walk(dot(request_.movement, b_.right));
      if (rise > 0) {
        ascend(rise);
      } else if (!request_.grounded || !snap()) {
        descend(-rise);
      }
    }
    result_.movement = offset_;
    return result_;
  }

 private:
  [[nodiscard]] Vec2 here() const { return start_ + offset_; }
  [[nodiscard]] float feet(Vec2 at) const { return dot(at, b_.up) - b_.size.y / 2; }
  [[nodiscard]] bool is_flat(Vec2 normal) const {
    return !b_.top_down && dot(normal, b_.up) >= b_.flat;
  }
  [[nodiscard]] bool is_overhead(Vec2 normal) const { return is_flat(-normal); }

  /// A capsule meets the edge of a step with a steep normal, but can stand there all the same.
  [[nodiscard]] bool is_ground(const Touch& touch, Vec2 at) const {
    if (is_flat(touch.normal)) return true;
    if (b_.top_down || b_.form == CharacterForm::box || dot(touch.normal, b_.up) < 0.05f)
      return false;
    return dot(touch.point, b_.up) - feet(at) <= b_.step_height &&
           is_flat(around_.face_at(touch, b_.up));
  }

  [[nodiscard]] static Surface surface_of(const Touch& touch) {
    const Obstacle& o = *touch.obstacle;
    Surface surface{o.body, o.shape, touch.point, touch.normal};
    surface.velocity = conveyor_velocity(surface) +
                       (o.type == BodyType::fixed ? Vec2{} : o.body.velocity_at(touch.point));
    return surface;
  }

  void note(const Touch& touch) {
    if (!result_.hits.full()) result_.hits.push_back(surface_of(touch));
    if (!is_flat(touch.normal))
      (is_overhead(touch.normal) ? result_.ceiling : result_.wall) = surface_of(touch);
  }

  void stand_on(const Touch& touch) {
    Surface ground = surface_of(touch);
    if (!is_flat(touch.normal)) ground.normal = around_.face_at(touch, b_.up);
    if (!result_.hits.full()) result_.hits.push_back(ground);
    result_.ground = ground;
  }

  /// Goes as far as it can along a unit direction, and says what stopped it.
  std::optional<Touch> advance(Vec2 direction, float distance, Body ignore = {}) {
    const std::optional<Touch> touch = around_.cast(here(), direction, distance, ignore);
    offset_ += direction * (touch ? touch->distance : distance);
    return touch;
  }

  void slide(Vec2 movement, Body ignore, bool report) {
    const Vec2 intent = movement;
    for (int i = 0; i < most_slides && dot(movement, intent) > 0; ++i) {
      const float distance = length(movement);
      const std::optional<Touch> touch = advance(movement / distance, distance, ignore);
      if (!touch) return;
      if (report) note(*touch);
      movement *= 1 - touch->distance / distance;
      movement -= touch->normal * dot(movement, touch->normal);
    }
  }

  /// How far inside its skin it is. Dynamic bodies rest right against it, so they get more leeway.
  [[nodiscard]] float intrusion(const Touch& touch) const {
    return touch.obstacle->type == BodyType::dynamic ? -touch.distance - b_.skin
                                                     : b_.skin - touch.distance;
  }

  std::optional<Touch> deepest(bool fixed_only, bool note_walls) {
    std::optional<Touch> worst;
    for (const Obstacle& obstacle : around_.obstacles()) {
      if (fixed_only && obstacle.type != BodyType::fixed) continue;
      const std::optional<Touch> touch = around_.nearness(obstacle, here());
      if (!touch) continue;
      if (intrusion(*touch) > (worst ? intrusion(*worst) : b_.skin / 20)) worst = touch;
      const bool wall = !is_overhead(touch->normal) && !is_ground(*touch, here()) &&
                        dot(touch->normal, request_.movement) <= 0;
      if (note_walls && wall &&
          dot(around_.face_at(*touch, touch->normal), touch->normal) > 0.9999f)
        result_.wall = surface_of(*touch);
    }
    return worst;
  }

  /// The deepest first: that also clears the seams and corners that lie flush with it.
  bool push_out_of(bool fixed_only) {
    for (int i = 0; i < 8; ++i) {
      const std::optional<Touch> touch = deepest(fixed_only, !fixed_only);
      if (!touch) return true;
      // Rising straight up out of the ground keeps it from creeping down a slope.
      offset_ += is_flat(touch->normal) ? b_.up * (intrusion(*touch) / dot(touch->normal, b_.up))
                                        : touch->normal * intrusion(*touch);
    }
    return false;
  }

  void push_out() {
    if (push_out_of(false)) return;
    push_out_of(true);
    for (const Obstacle& obstacle : around_.obstacles()) {
      const std::optional<Touch> touch = obstacle.type != BodyType::dynamic && !obstacle.solid_side
                                             ? around_.nearness(obstacle, here())
                                             : std::nullopt;
      result_.crushed = result_.crushed || (touch && touch->distance < -2 * b_.skin);
    }
  }

  /// Sideways, keeping its level speed on slopes.
  void walk(float sideways) {
    const Vec2 ahead = sideways > 0 ? b_.right : -b_.right;
    Vec2 direction = ahead;
    float left = std::abs(sideways);
    for (int i = 0; i < most_slides && left > 0; ++i) {
      const float pace = dot(direction, ahead);
      const std::optional<Touch> touch = advance(direction, left / pace);
      if (!touch) return;
      left -= touch->distance * pace;
      const Vec2 along = perp(touch->normal);
      if (is_flat(touch->normal) || (!request_.grounded && is_overhead(touch->normal))) {
        direction = dot(along, ahead) > 0 ? along : -along;
      } else {
        // However slowly it walks, it must get far enough over a step's edge to come down on it.
        const bool stepped = request_.grounded &&
                             (step_up(*touch, ahead, left) ||
                              (left < 1.5f * b_.skin && step_up(*touch, ahead, 1.5f * b_.skin)));
        if (!stepped) note(*touch);
        return;
      }
    }
  }

  bool step_up(const Touch& riser, Vec2 ahead, float stride) {
    if (b_.step_height == 0 || (riser.obstacle->type == BodyType::dynamic && !b_.step_on_dynamic))
      return false;
    const std::optional<Touch> roof = around_.cast(here(), b_.up, b_.step_height + b_.skin);
    const float lift = roof ? roof->distance : b_.step_height + b_.skin;
    Vec2 at = here() + b_.up * lift;

    const float tread = dot(riser.point - at, ahead) + b_.min_step_width - b_.size.x / 2 - b_.skin;
    const std::optional<Touch> beyond = around_.cast(at, ahead, std::max(stride, tread));
    if (beyond && (beyond->distance < tread || beyond->distance == 0) && !is_flat(beyond->normal))
      return false;
    at += ahead * (beyond ? std::min(stride, beyond->distance) : stride);

    const std::optional<Touch> top = around_.cast(at, -b_.up, lift + b_.skin);
    if (!top) return false;
    at -= b_.up * top->distance;
    const bool low_enough =
        dot(top->point, b_.up) - feet(here()) + b_.skin <= b_.step_height + b_.skin / 10;
    if (!low_enough || !is_ground(*top, at) || top->distance > lift - b_.skin / 100) return false;
    offset_ = at - start_;
    result_.wall.reset();
    return true;
  }

  /// Keeps to ground that falls away, as far as the steepest slope could in this movement.
  bool snap() {
    const float slope =
        std::abs(dot(request_.movement, b_.right)) * std::sqrt(1 - b_.flat * b_.flat) / b_.flat;
    const float reach = b_.snap_distance > 0 ? std::max(b_.snap_distance, slope) : 0;
    const std::optional<Touch> touch = around_.cast(here(), -b_.up, reach + b_.skin / 4);
    if (!touch || !is_ground(*touch, here() - b_.up * touch->distance)) return false;
    offset_ -= b_.up * touch->distance;
    stand_on(*touch);
    return true;
  }

  /// Along `direction`, and on along whatever is too steep to stop it. Gives what did stop it.
  template <class Stops>
  std::optional<Touch> glide(Vec2 direction, float distance, Stops stops) {
    const Vec2 intent = direction;
    for (int i = 0; i < most_slides; ++i) {
      const float pace = dot(direction, intent);
      const std::optional<Touch> touch = advance(direction, distance / pace);
      if (!touch || stops(*touch) || i + 1 == most_slides) return touch;
      note(*touch);
      distance -= touch->distance * pace;
      direction = normalize(intent - touch->normal * dot(intent, touch->normal));
    }
    return std::nullopt;
  }

  // Wedged between two steep slopes, it counts as standing.
  void descend(float distance) {
    const std::optional<Touch> touch =
        glide(-b_.up, distance, [&](const Touch& t) { return is_ground(t, here()); });
    if (touch) stand_on(*touch);
  }

  void ascend(float distance) {
    const Vec2 before = offset_;
    const std::optional<Touch> touch =
        glide(b_.up, distance, [&](const Touch& t) { return is_overhead(t.normal); });
    if (!touch || slip_past(*touch, distance - dot(offset_ - before, b_.up))) return;
    note(*touch);
    result_.ceiling = surface_of(*touch);
  }

  /// Corner correction: a small shift sideways, if that clears what it has hit its head on.
  bool slip_past(const Touch& roof, float left) {
    const Obstacle& obstacle = *roof.obstacle;
    for (const Vec2 aside : {b_.right, -b_.right}) {
      const Vec2 edge =
          obstacle.pose.to_world(support(obstacle.convex, inverse(obstacle.pose.rotation) * aside));
      const float clipped = dot(edge - here(), aside) + b_.size.x / 2;
      if (clipped > b_.corner_correction || dot(aside, request_.movement) < 0 ||
          b_.corner_correction == 0)
        continue;
      const float shift = clipped + b_.skin;
      if (around_.cast(here(), aside, shift) ||
          around_.cast(here() + aside * shift, b_.up, left + b_.skin))
        continue;
      offset_ += aside * shift + b_.up * left;
      return true;
    }
    return false;
  }

  const Build& b_;
  const MoveRequest& request_;
  const Surroundings& around_;
  Vec2 start_;
  Vec2 offset_;
  MoveResult result_;
};

}  // namespace

Geometry geometry_of(const Build& build) {
  const float angle = reproducible::atan2(build.right.y, build.right.x);
  const Vec2 size = build.size;
  if (build.form == CharacterForm::box) return Box{.size = size, .angle = angle};
  const float radius = std::min(size.x, size.y) / 2;
  if (size.x == size.y) return Circle{.radius = radius};
  return Capsule{.length = std::abs(size.y - size.x),
                 .radius = radius,
                 .angle = size.y > size.x ? angle + pi / 2 : angle};
}

MoveResult resolve_move(const Build& build, const MoveRequest& request,
                        std::vector<Obstacle>& obstacles) {
  const float slope = std::abs(dot(request.movement, build.right)) / build.flat;
  const float vertical = std::max({build.step_height, build.snap_distance, slope});
  const float sideways = std::max(build.corner_correction, build.min_step_width);
  const Vec2 spare =
      max(build.up, -build.up) * vertical + max(build.right, -build.right) * sideways;
  const Aabb reach =
      extend(extend(inflate({-spare, spare}, 4 * build.skin), request.movement), request.carry);
  const Surroundings around(build, request, reach, obstacles);
  return Slider(build, request, around).run();
}

}  // namespace jounce
