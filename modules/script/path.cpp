module;
#include <chrono>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <optional>
module jounce.script;

import jounce.check;

namespace jounce {
namespace {

/// The point to head for on the n-th leg, if the path goes on that long.
std::optional<Vec2> stop_on_leg(const Path& path, std::size_t leg) {
  const std::size_t count = path.points.size();
  if (path.repeat == Repeat::once || count == 1)
    return leg < count ? std::optional(path.points[leg]) : std::nullopt;
  if (path.repeat == Repeat::loop) return path.points[leg % count];
  const std::size_t phase = leg % (2 * count - 2);
  return path.points[phase < count ? phase : 2 * count - 2 - phase];
}

Script<> travel(Body body, Path path) {
  const float speed = path.speed.value_or(2 * body.world().settings().units_per_meter);
  Vec2 from = body.position();
  double clock = 0;  // since this leg began; what one leg leaves over goes to the next
  for (std::size_t leg = 0; const std::optional<Vec2> to = stop_on_leg(path, leg); ++leg) {
    const float duration = distance(from, *to) / speed;
    const float total = duration + (leg == 0 && duration == 0 ? 0 : path.pause.count());
    while (clock < total) {
      body.move_to(clock < duration
                       ? lerp(from, *to, eased(path.ease, static_cast<float>(clock / duration)))
                       : *to);
      clock += co_await next_step();
    }
    clock -= total;
    from = *to;
  }
  body.move_to(from);
}

}  // namespace

std::optional<Error> validate(const Path& path) {
  Check check("Path");
  check.that(!path.points.empty(), "points is empty")
      .positive("speed", path.speed.value_or(1))
      .non_negative("pause", path.pause.count());
  bool moves = path.points.size() < 2 || path.repeat == Repeat::once;
  for (const Vec2 point : path.points) {
    check.finite("a point", point);
    moves = moves || point != path.points[0];
  }
  return check.that(moves, "it repeats, but all its points are the same").error();
}

Script<> follow_path(Body body, Path path) {
  const auto error = Check("follow_path")
                         .also(validate(path))
                         .that(body.type() == BodyType::kinematic, "the body is not kinematic")
                         .error();
  if (error) body.world().raise(*error);
  return travel(body, path);
}

}  // namespace jounce
