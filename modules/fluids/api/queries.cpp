// Finding particles by where they are.
module;
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <variant>
#include <vector>
module jounce.fluids;

import jounce.check;
import jounce.physics;
import :cloud;
import :lattice;
import :state;
import :step;
import :surroundings;

namespace jounce::fluids {
namespace {

/// Calls `visit(slot, position)` for all in a box, and some near it.
template <class Visit>
void for_each_near(const FluidState& state, const Aabb& box, Visit visit) {
  for (const Cloud* cloud : {&state.awake, &state.asleep})
    cloud->for_each_near(box, [&](Index i) { visit(cloud->slot[i], cloud->position(i)); });
}

Results<Drop> within(const FluidState& state, ConvexView shape, const Transform& pose,
                     float margin) {
  std::vector<Index> slots;
  for_each_near(state, inflate(bounds(shape, pose), margin), [&](Index slot, Vec2 at) {
    if (nearest(shape, pose.to_local(at)).distance <= margin) slots.push_back(slot);
  });
  std::ranges::sort(slots);
  Results<Drop> drops;
  for (const Index slot : slots) drops.push_back(state.drop_of(slot));
  return drops;
}

}  // namespace

Results<Drop> Fluid::drops() const {
  Results<Drop> all;
  for (Index slot = 0; slot < state_->slots.size(); ++slot) {
    if (valid(state_->id_of(slot))) all.push_back(state_->drop_of(slot));
  }
  return all;
}

Results<Drop> Fluid::overlap(const Geometry& region) const {
  const StandardFloats floats;
  enforce(*this, Check("Fluid::overlap").also(validate(region)));
  return within(*state_, Convex(region), {}, 0);
}

Results<Drop> Fluid::touching(Shape shape) const {
  const StandardFloats floats;
  check_shape(*this, shape, "Fluid::touching");
  if (!shape.body().enabled() || !settings().filter.meets(shape.filter())) return {};
  return within(*state_, shape.convex(), shape.body().transform_from(settings().origin),
                shape.sensor() ? 0 : touch_distance(Scale(*this)));
}

std::optional<Drop> Fluid::closest(Vec2 point, float max_distance) const {
  const StandardFloats floats;
  enforce(*this, Check("Fluid::closest")
                     .within("point", point, world().precise_range())
                     .that(max_distance >= 0, "max_distance is negative, or not a number"));
  if (count() == 0) return std::nullopt;
  for (float reach = Scale(*this).support;; reach *= 4) {
    std::pair best(std::min(reach, max_distance), none);
    for_each_near(*state_, inflate({point, point}, best.first),
                  [&](Index slot, Vec2 at) { best = std::min(best, {distance(point, at), slot}); });
    if (best.second != none) return state_->drop_of(best.second);
    if (reach >= max_distance) return std::nullopt;
  }
}

// The ray is searched a stretch at a time, each longer than the last while they find nothing.
std::optional<DropHit> Fluid::raycast(const Ray& ray) const {
  const StandardFloats floats;
  enforce(*this, Check("Fluid::raycast")
                     .within("origin", ray.origin, world().precise_range())
                     .finite("direction", ray.direction)
                     .that(ray.max_distance >= 0, "max_distance is negative, or not a number"));
  const Scale scale(*this);
  // Wide enough that a ray finds no way between the particles of a liquid.
  const Convex disc(Circle{.radius = scale.spacing / std::sqrt(3.0f)});
  const Vec2 direction = normalize(ray.direction);
  const float farthest =
      direction == Vec2{} ? 0 : std::min(ray.max_distance, length(ray.origin) + 2 * scale.range);
  std::optional<CastHit> best;
  Index best_slot = none;
  for (float from = 0, stretch = 4 * scale.support;; from += stretch, stretch *= 1.5f) {
    const float to = std::min(from + stretch, farthest);
    const Vec2 start = ray.origin + direction * from;
    for_each_near(
        *state_, inflate(extend({start, start}, direction * (to - from)), scale.spacing),
        [&](Index slot, Vec2 at) {
          if (std::abs(cross(direction, at - ray.origin)) > scale.spacing) return;
          const std::optional hit = jounce::raycast({ray.origin, direction, to}, disc, {at});
          if (hit &&
              (!best || std::pair(hit->distance, slot) < std::pair(best->distance, best_slot)))
            best = hit, best_slot = slot;
        });
    if (best) return DropHit{state_->drop_of(best_slot), best->point, best->normal, best->distance};
    if (to >= farthest) return std::nullopt;
  }
}

Sample Fluid::sample(Vec2 point) const {
  const StandardFloats floats;
  enforce(*this, Check("Fluid::sample").within("point", point, world().precise_range()));
  const Scale scale(*this);
  Sample sample;
  float heaviest = 0;
  for_each_near(*state_, inflate({point, point}, scale.support), [&](Index slot, Vec2 at) {
    const float weight = lattice().weight * wendland(distance(point, at) / scale.spacing);
    if (weight == 0) return;
    const Drop drop = state_->drop_of(slot);
    sample.fullness += weight;
    sample.velocity += drop.velocity * weight;
    if (weight > heaviest) heaviest = weight, sample.substance = drop.substance;
  });
  if (sample.fullness > 0) sample.velocity /= sample.fullness;
  return floats.settled(sample);
}

void Fluid::for_each_shown(const Aabb& box, FunctionRef<void(const Drop&)> visit) const {
  const StandardFloats floats;
  enforce(*this, Check("Fluid::for_each_shown").region("box", box));
  const float fraction = world().render_fraction();
  std::vector<Drop> shown;  // first, since `visit` may change the fluid
  for_each_near(*state_, inflate(box, 4 * Scale(*this).support), [&](Index slot, Vec2 at) {
    shown.push_back(state_->drop_of(slot));
    shown.back().position = lerp(state_->slots[slot].previous, at, fraction);
  });
  for (const Drop& drop : shown) visit(drop);
}

}  // namespace jounce::fluids
