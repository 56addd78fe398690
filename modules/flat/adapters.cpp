module;
#include <chrono>
#include <coroutine>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
module jounce.flat;

import jounce;
import jounce.check;
import :adapters;
import :arguments;

namespace jounce::flat {

QueryFilter at(PrecisePoint origin, QueryFilter filter) {
  filter.origin = origin;
  return filter;
}

Transform turned(float angle) {
  Check("World::overlap_shape").finite("angle", angle).enforce();
  return {{}, Rotation::from_angle(angle)};
}

std::optional<Found> found(PrecisePoint origin, const std::optional<QueryHit>& hit) {
  if (!hit) return {};
  return Found{*hit, origin + hit->point};
}

std::vector<Found> found(PrecisePoint origin, const Results<QueryHit>& hits) {
  std::vector<Found> all;
  for (const QueryHit& hit : hits) all.push_back({hit, origin + hit.point});
  return all;
}

Gap gap_between(Shape a, Shape b) {
  const PrecisePoint origin = a.body().precise_position();
  const Separation gap = separation_from(origin, a, b);
  return {gap.distance, gap.normal, origin + gap.point_a, origin + gap.point_b};
}

std::vector<PrecisePoint> path_ahead(Body body, Vec2 velocity, float seconds,
                                     const QueryFilter& filter) {
  const PrecisePoint origin = body.precise_position();
  const PredictedPath prediction = body.world().predict_path(
      body, {.seconds = seconds, .velocity = velocity, .filter = at(origin, filter)});
  std::vector<PrecisePoint> path;
  for (const Transform& pose : prediction.poses) path.push_back(origin + pose.position);
  return path;
}

Core core_of(Shape shape) {
  Core core{shape.convex().radius};
  for (const Corner& corner : shape.convex().corners) core.corners.push_back(corner.point);
  return core;
}

TileId tile_id(std::int32_t tile) {
  return static_cast<TileId>(whole_from(tile, 0, std::numeric_limits<TileId>::max(), "tile"));
}

std::filesystem::path path_of(std::string_view utf8) {
  return std::u8string(utf8.begin(), utf8.end());
}

Results<Character> characters_of(const World& world) {
  auto* system = world.find_behavior<movement::CharacterSystem>();
  return system != nullptr ? system->characters() : Results<Character>();
}

movement::Status status_of(Character character) {
  const auto status = find_component<movement::Status>(character);
  return status ? **status : movement::Status();
}

void knock_back(Character character, Vec2 velocity, const movement::KnockbackDef& def) {
  Check("knockback").within("velocity", velocity, character.world().range()).enforce();
  start(character, movement::knockback, velocity, def);
}

void stop_for(Character character, Seconds duration) {
  constexpr float longest = 3600;
  Check("hit_stop").non_negative("duration", duration.count(), longest).enforce();
  start(character.world(), movement::hit_stop, character, duration);
}

}  // namespace jounce::flat
