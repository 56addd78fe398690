module;
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <unordered_set>
#include <utility>
module jounce.behavior;

import jounce.check;
import :limits;

namespace jounce {
namespace {

/// Reading a list of this many costs less than putting it in a table.
constexpr std::size_t bodies_read_in_turn = 32;

/// By the id of its walls, which a change of settings replaces: the bodies that a `Bounds` lists.
struct ListedBodies {
  std::map<std::uint64_t, std::unordered_set<Body>> by_walls;
};

Body add_walls(World& world, const BoundsDef& def) {
  const Body walls =
      world.add_body({.type = BodyType::fixed, .name = "bounds", .origin = def.origin});
  const float thickness = world.settings().units_per_meter;
  const Aabb& in = def.region;
  const Aabb out = inflate(in, thickness);
  for (const Aabb& wall :
       {Aabb{out.min, {out.max.x, in.min.y}}, Aabb{{out.min.x, in.max.y}, out.max},
        Aabb{out.min, {in.min.x, out.max.y}}, Aabb{{in.max.x, out.min.y}, out.max}}) {
    walls.add_shape(Box{.size = wall.size(), .center = wall.center()},
                    {.material = {.friction = def.friction, .restitution = def.restitution},
                     .filter = def.filter,
                     .pre_solve = true});
  }
  return walls;
}

bool is_held(Body body, const Filter& filter) {
  return std::ranges::any_of(body.shapes(), [&](Shape s) { return filter.meets(s.filter()); });
}

/// A body of little care sinks into a wall, and may have its centre at its surface, as the skin of
/// a soft body does. Lifting it out in every step would keep it shaking.
bool is_outside(Body body, const BoundsDef& def) {
  constexpr float sinking = 0.05f;  // metres
  const Vec2 center = body.precise_center_of_mass() - def.origin;
  if (def.region.contains(center)) return false;
  return body.care() >= 1 ||
         !inflate(def.region, sinking * body.world().settings().units_per_meter).contains(center);
}

/// By the least shift that puts its box inside.
void bring_back(Body body, const BoundsDef& def) {
  const Aabb& region = def.region;
  const Vec2 before = body.precise_center_of_mass() - def.origin;
  const Aabb box = merge(body.bounds_from(def.origin), {before, before});
  Vec2 shift = max(region.min - box.min, {}) + min(region.max - box.max, {});
  const Vec2 center = before + shift;
  shift += max(region.min, min(region.max, center)) - center;  // for one that does not fit
  body.precise_teleport(body.precise_position() + shift);
}

}  // namespace

std::optional<Error> validate(const BoundsDef& def) {
  const StandardFloats floats;
  return Check("BoundsDef")
      .place("origin", def.origin, limits::magnitude)
      .region("region", def.region)
      .positive("region's width", def.region.size().x, 1e8f)
      .positive("region's height", def.region.size().y, 1e8f)
      .non_negative("restitution", def.restitution, limits::restitution)
      .non_negative("friction", def.friction, limits::friction)
      .error();
}

Bounds::Bounds(BoundsDef def) : Stateful(std::move(def)) {}

std::optional<Error> Bounds::problem_with(const BoundsDef& def) const {
  const float room = limits::usable_range * world().range();  // the walls stand outside the region
  return Check("BoundsDef")
      .also(validate(def))
      .place("origin", def.origin, limits::usable_range * world().precise_range())
      .within("region.min", def.region.min, room)
      .within("region.max", def.region.max, room)
      .error();
}

void Bounds::changing() {
  if (data.body.valid()) data.body.destroy();
}

void Bounds::before_step(World& world) {
  const BoundsDef& def = settings();
  if (!data.body.valid()) data.body = add_walls(world, def);
  for (const Body body : def.targets.in(world)) {
    if (is_outside(body, def) && body.type() == BodyType::dynamic && is_held(body, def.filter))
      bring_back(body, def);
  }
}

bool Bounds::stops(Body body) const {
  const Targets& targets = settings().targets;
  if (targets.everything() || (!targets.tag.empty() && body.has_tag(targets.tag))) return true;
  if (targets.bodies.size() <= bodies_read_in_turn) return targets.includes(body);
  std::unordered_set<Body>& listed = phase_cache<ListedBodies>().by_walls[data.body.id()];
  if (listed.empty()) listed.insert(targets.bodies.begin(), targets.bodies.end());
  return listed.contains(body);
}

void Bounds::pre_solve(const Contact& contact, ContactResponse& response) {
  if (contact.other != data.body) return;
  response.enabled = response.enabled && stops(contact.body);
  response.friction = settings().friction;
  response.restitution = settings().restitution;
}

}  // namespace jounce
