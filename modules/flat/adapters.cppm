// What the description's expressions need, where one call of the engine is not enough.
module;
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>
module jounce.flat:adapters;

import jounce;

namespace jounce::flat {

// Points of the world cross as doubles, so each query is made from an origin near them.

struct Region {
  PrecisePoint min{};
  PrecisePoint max{};
};

struct Found {
  QueryHit hit{};
  PrecisePoint point{};
};

struct Gap {
  float distance = 0;
  Vec2 normal{};
  PrecisePoint point_a{};
  PrecisePoint point_b{};
};

template <class BodyOrShape>
Region region_of(BodyOrShape thing, PrecisePoint origin) {
  const Aabb box = thing.bounds_from(origin);
  return {origin + box.min, origin + box.max};
}

QueryFilter at(PrecisePoint origin, QueryFilter filter);
Transform turned(float angle);
std::optional<Found> found(PrecisePoint origin, const std::optional<QueryHit>& hit);
std::vector<Found> found(PrecisePoint origin, const Results<QueryHit>& hits);
Gap gap_between(Shape a, Shape b);
std::vector<PrecisePoint> path_ahead(Body body, Vec2 velocity, float seconds,
                                     const QueryFilter& filter);

struct Core {
  float radius = 0;
  std::vector<Vec2> corners{};
};

Core core_of(Shape shape);
TileId tile_id(std::int32_t tile);
std::filesystem::path path_of(std::string_view utf8);

// None of these adds a behavior or a component, which would change the hash.

Results<Character> characters_of(const World& world);
movement::Status status_of(Character character);

// Starting a script changes the world, and it meets some faults only once it runs. So the
// arguments of a move are checked first.

template <class Def>
Def checked(const Def& def) {
  if (const std::optional<Error> error = validate(def)) error->raise();
  return def;
}

void knock_back(Character character, Vec2 velocity, const movement::KnockbackDef& def);
void stop_for(Character character, Seconds duration);

}  // namespace jounce::flat
