module;
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>
module jounce.character;

import :boxes;
import :motor;
import :surroundings;
import :ties;

namespace jounce {
namespace {

/// A one-way shape stops only what meets it within about 80 degrees of its solid side.
constexpr float min_one_way_cosine = 0.17f;
/// m/s. The query sees bodies where they are, so it leaves room for them to come this fast.
constexpr float max_approach_speed = 30;
constexpr float max_slices = 1024;
/// Slanted terrain can send it this many times as far as it goes itself.
constexpr float wedge_factor = 2;
/// The sine of an angle. A cast that meets a surface at less than this is sliding along it.
constexpr float grazing_sine = 1e-4f;
/// In skins. A little over one, so that what it rests against still counts after rounding.
constexpr float contact_range = 1.05f;

Contact contact_between(Shape self, Shape other, PrecisePoint point, Vec2 normal) {
  return {self.body(), other.body(), self, other, normal, {{point.rounded(), 0}}, 0, {point}};
}

/// Near the character, which is at `origin`.
float speed_of(const Obstacle& obstacle, PrecisePoint origin) {
  return std::max(length(obstacle.body.velocity()),
                  length(obstacle.body.precise_velocity_at(origin)));
}

template <class Visit>
void for_each_solid(Shape self, PrecisePoint origin, const Aabb& box, Visit visit) {
  const Body body = self.body();
  const Filter filter = self.filter();
  for (const Shape shape :
       body.world().overlap_aabb(box, {.mask = filter.group > 0 ? all_categories : filter.mask,
                                       .ignore = body,
                                       .origin = origin})) {
    if (filter.meets(shape.filter())) visit(shape);
  }
}

}  // namespace

Transform predicted_pose(PrecisePoint origin, Body body) {
  return body.type() == BodyType::kinematic && !yields(body) ? body.next_sweep_from(origin).at(1)
                                                             : body.transform_from(origin);
}

// What has joints is mostly there to be crossed: a bridge, a ramp or a see-saw.
bool is_step(const CharacterConfig& config, Body body) {
  return body.type() != BodyType::dynamic || config.step_on_dynamic || is_jointed(body);
}

bool has_room(const CharacterConfig& config, Shape self, PrecisePoint center) {
  const Convex wanted(geometry_of(config));
  bool room = true;
  for_each_solid(self, center, bounds(wanted), [&](Shape shape) {
    if (!room || shape.one_way()) return;
    const Separation closest =
        separation(shape.convex(), shape.body().transform_from(center), wanted, {});
    // What yields rests right against it, and so a little inside.
    room = closest.distance >= (yields(shape.body()) ? -config.skin : 0) ||
           !control::response_to(
                contact_between(self, shape, center + closest.point_a, closest.normal))
                .enabled;
  });
  return room;
}

Surroundings::Surroundings(const CharacterConfig& config, const MoveRequest& request,
                           const Aabb& reach, std::vector<Obstacle>& obstacles)
    : config_(config),
      obstacles_(obstacles),
      self_(request.self),
      body_(self_.body()),
      shape_(self_.convex()),
      box_(bounds(shape_)),
      area_{box_.min + reach.min, box_.max + reach.max},
      origin_(request.origin),
      is_box_(is_aligned_box(shape_, {})),
      during_(request.during) {
  if (const float shove = greatest_shove(request.terrain_speed); shove > 0) {
    slices_ = static_cast<int>(std::min(std::ceil(shove / safe_depth(config_)), max_slices));
    area_ = inflate(area_, wedge_factor * shove);
  }
  const float approach = max_approach_speed * config.meter * body_.world().step_time();
  obstacles_.clear();
  for_each_solid(self_, origin_, inflate(area_, approach),
                 [&](Shape shape) { add(shape, request); });
}

/// The farthest that any terrain within reach goes in the step, or 0 if that is a safe depth.
float Surroundings::greatest_shove(float terrain_speed) const {
  const float dt = body_.world().step_time();
  if (terrain_speed * dt <= safe_depth(config_)) return 0;
  float greatest = 0;
  for_each_solid(self_, origin_, inflate(area_, terrain_speed * dt), [&](Shape shape) {
    const Body body = shape.body();
    if (body.type() != BodyType::kinematic || yields(body)) return;
    const float speed = length(body.precise_velocity_at(origin_)) +
                        std::abs(body.angular_velocity()) * length(config_.size);
    const float travel = std::min(speed, terrain_speed) * dt;
    if (travel > safe_depth(config_) &&
        overlaps(inflate(area_, travel), bounds(shape.convex(), body.transform_from(origin_))))
      greatest = std::max(greatest, travel);
  });
  return greatest;
}

void Surroundings::place(Obstacle& obstacle, const Transform& pose) const {
  obstacle.pose = pose;
  obstacle.box = bounds(obstacle.convex, pose);
  obstacle.box_to_box = is_box_ && is_aligned_box(obstacle.convex, pose.rotation);
}

void Surroundings::pose_terrain(int slices) {
  const float time = static_cast<float>(slices) / static_cast<float>(slices_) -
                     (during_ == During::last_step ? 1.0f : 0.0f);
  for (Obstacle& obstacle : obstacles_) {
    if (is_platform(obstacle)) place(obstacle, obstacle.body.next_sweep_from(origin_).at(time));
  }
}

void Surroundings::add(Shape shape, const MoveRequest& request) {
  const Body body = shape.body();
  const BodyType type = body.type();
  Obstacle obstacle{shape,
                    body,
                    type,
                    shape.convex(),
                    {},
                    {},
                    shape.solid_side(),
                    true,
                    type != BodyType::fixed && yields(body)};
  place(obstacle, during_ == During::coming_step ? predicted_pose(origin_, body)
                                                 : body.transform_from(origin_));
  if (obstacle.solid_side) {
    // Whether it is solid depends on how the two lay when the step began.
    const Transform before =
        body.next_sweep_from(origin_).at(during_ == During::last_step ? -1 : 0);
    if (shape.one_way()) {
      const Separation closest = separation(obstacle.convex, before, shape_, {});
      // Dropping at a run, it must miss the next tile along too, so only the height counts.
      const Vec2 side = *obstacle.solid_side;
      const float above = dot(side, support(shape_, -side) - closest.point_a);
      if (closest.distance < -config_.skin / 2 || (request.dropping && above < 2 * config_.skin))
        return;
      obstacle.pushes_out = faces({&obstacle, closest.point_a, closest.normal, 0});
    } else if (dot(*obstacle.solid_side, before.to_world(obstacle.convex.corners[0].point)) > 0) {
      return;
    }
  }
  obstacles_.push_back(obstacle);
}

bool Surroundings::has_company() const {
  return control::fastest_neighbour(body_) > max_approach_speed * config_.meter ||
         std::ranges::any_of(obstacles_, [&](const Obstacle& obstacle) {
           return obstacle.yields &&
                  overlaps(inflate(area_, speed_of(obstacle, origin_) * body_.world().step_time()),
                           obstacle.box);
         });
}

float Surroundings::greatest_speed(bool terrain_only) const {
  float greatest = 0;
  for (const Obstacle& obstacle : obstacles_) {
    if (obstacle.type != BodyType::fixed && !(terrain_only && obstacle.yields))
      greatest = std::max(greatest, speed_of(obstacle, origin_));
  }
  return greatest;
}

void Surroundings::block_with(Blockers blockers) {
  blockers_ = blockers;
  const auto is_low = [&](const Obstacle& o) {
    const Vec2 lowest = o.pose.to_world(support(o.convex, inverse(o.pose.rotation) * -config_.up));
    return dot(lowest, config_.up) + config_.size.y / 2 <= config_.step_height;
  };
  for (Obstacle& o : obstacles_) {
    if (!o.yields) continue;
    o.blocks = blockers == Blockers::steps
                   ? o.body.mass() > config_.mass || (is_low(o) && is_step(config_, o.body))
                   : blockers != Blockers::none;
  }
}

Contact Surroundings::contact_at(const ObstacleHit& touch) const {
  return contact_between(self_, touch.obstacle->shape, origin_ + touch.point, touch.normal);
}

float Surroundings::surface_speed(const ObstacleHit& touch) const {
  return touch.obstacle->response.value_or(ContactResponse{}).surface_speed -
         self_.material().surface_speed;
}

bool Surroundings::is_solid(const ObstacleHit& touch) const {
  std::optional<ContactResponse>& response = touch.obstacle->response;
  if (!response) response = control::response_to(contact_at(touch));
  return response->enabled;
}

bool Surroundings::faces(const ObstacleHit& touch) const {
  const std::optional<Vec2>& side = touch.obstacle->solid_side;
  if (!side) return true;
  if (dot(touch.normal, *side) < min_one_way_cosine) return false;
  // A round bottom can meet a corner from the side with an upward normal; that is no landing.
  const bool on_face = dot(face_at(touch, touch.normal), touch.normal) > same_face_cosine;
  return on_face || !touch.obstacle->shape.one_way() ||
         dot(*side, support(shape_, -*side) - touch.point) >= -config_.skin;
}

// It is cast with half its skin, so that surfaces which it slides along at the full skin are never
// met, and nor are the seams between them. A hit is then backed off to the full skin.
std::optional<ObstacleHit> Surroundings::cast(Vec2 from, Vec2 direction, float distance,
                                              Body ignore) const {
  const float skin = config_.skin;
  const Ray ray{from, direction, distance + 2 * skin};
  const Aabb path =
      inflate(extend({from + box_.min, from + box_.max}, direction * ray.max_distance), skin / 2);
  std::optional<ObstacleHit> first;
  float nearest = unlimited;
  for (const Obstacle& obstacle : obstacles_) {
    if (!obstacle.blocks || !overlaps(path, obstacle.box) || obstacle.body == ignore) continue;
    const FaceCast quick =
        obstacle.box_to_box ? cast_at_face(box_, ray, obstacle.box, skin / 2) : FaceCast{};
    const std::optional<CastHit> hit =
        quick.known ? quick.hit
                    : shapecast(shape_, {}, ray, obstacle.convex, obstacle.pose, skin / 2);
    if (!hit || hit->distance >= nearest) continue;
    const float descent = -dot(hit->normal, direction);
    if (descent <= grazing_sine) continue;
    const ObstacleHit touch{&obstacle, hit->point, hit->normal,
                            std::max(0.0f, hit->distance - skin / 2 / descent)};
    if (touch.distance > distance || !faces(touch)) continue;
    if (blockers_ == Blockers::ground && obstacle.yields && !is_walkable(config_, touch.normal))
      continue;
    // A one-way shape that it has come into from the side, in this same step, is no ground.
    if (!obstacle.pushes_out && hit->distance == 0 &&
        separation(obstacle.convex, obstacle.pose, shape_, {from}).distance < -skin / 2)
      continue;
    if (!is_solid(touch)) continue;
    first = touch;
    nearest = hit->distance;
  }
  return first;
}

std::optional<ObstacleHit> Surroundings::proximity(const Obstacle& obstacle, Vec2 at) const {
  const float range = contact_range * config_.skin;
  if (!obstacle.pushes_out || !obstacle.blocks ||
      (obstacle.yields && blockers_ == Blockers::steps) ||
      !overlaps(inflate({at + box_.min, at + box_.max}, range), obstacle.box))
    return std::nullopt;
  const std::optional<Separation> quick =
      obstacle.box_to_box ? separation_of_faces({obstacle.box.min - at, obstacle.box.max - at},
                                                box_, config_.skin / 2)
                          : std::nullopt;
  const Separation closest =
      quick ? *quick
            : separation(obstacle.convex, {obstacle.pose.position - at, obstacle.pose.rotation},
                         shape_, {});
  if (closest.distance > range) return std::nullopt;
  const ObstacleHit touch{&obstacle, closest.point_a + at, closest.normal, closest.distance};
  if (!obstacle.solid_side || dot(closest.normal, *obstacle.solid_side) >= min_one_way_cosine)
    return is_solid(touch) ? std::optional(touch) : std::nullopt;
  if (closest.distance >= 0 || !obstacle.shape.one_way() || !is_solid(touch)) return std::nullopt;
  // A one-way shape that has risen into it lifts it, even where the side is the shorter way out.
  const Vec2 side = *obstacle.solid_side;
  const Vec2 top =
      obstacle.pose.to_world(support(obstacle.convex, inverse(obstacle.pose.rotation) * side));
  return ObstacleHit{&obstacle, touch.point, side, dot(side, at + support(shape_, -side) - top)};
}

bool Surroundings::passes_by(const ObstacleHit& touch, Vec2 movement) const {
  const Obstacle& o = *touch.obstacle;
  if (!is_platform(o)) return false;
  const Sweep sweep = o.body.next_sweep_from(origin_);
  const float arm =
      length(o.pose.to_world(sweep.pivot)) + length(sweep.travel) + length(config_.size);
  const float approach = dot(sweep.travel, touch.normal) + std::abs(sweep.turn) * arm;
  const float gap = dot(support(shape_, -touch.normal) - touch.point, touch.normal);
  const auto misses = [&](Vec2 travel) {
    return !time_of_impact(o.convex, sweep, shape_, {.travel = travel}, config_.skin,
                           config_.skin / 10);
  };
  // The solver looks a sub-step past the end, and that may be as long as the step.
  return gap - 2 * approach < config_.skin && misses({}) && misses(movement);
}

Vec2 Surroundings::face_at(const ObstacleHit& touch, Vec2 toward) const {
  const ConvexView convex = touch.obstacle->convex;
  if (convex.corners.size() < 2 || convex.radius > 0) return touch.normal;
  const Transform& pose = touch.obstacle->pose;
  const Vec2 point = pose.to_local(touch.point);
  std::optional<Vec2> best;
  for (const Corner& corner : convex.corners) {
    const Vec2 normal = pose.rotation * corner.normal;
    // A quarter of a skin is above rounding, and too little to take in another face.
    const bool at_touch = std::abs(dot(corner.normal, point - corner.point)) < config_.skin / 4;
    if (at_touch && (!best || dot(normal, toward) > dot(*best, toward))) best = normal;
  }
  return best.value_or(touch.normal);
}

}  // namespace jounce
