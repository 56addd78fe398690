module;
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
module jounce.script;

import jounce.check;

namespace jounce {
namespace {

/// The point to head for on the n-th leg, if the path goes on that long.
std::optional<Vec2> stop_on_leg(const Path& path, std::uint64_t leg) {
  const std::size_t count = path.points.size();
  if (path.repeat == Repeat::once || count == 1)
    return leg < count ? std::optional(path.points[leg % count]) : std::nullopt;
  if (path.repeat == Repeat::loop) return path.points[leg % count];
  // There and back visits each end once, so its period is 2 count - 2.
  const std::size_t phase = leg % (2 * count - 2);
  return path.points[phase < count ? phase : 2 * count - 2 - phase];
}

float travel_time(const World& world, const Path& path, Vec2 from, Vec2 to) {
  constexpr float default_speed = 2;  // m/s
  return distance(from, to) / path.speed.value_or(default_speed * world.settings().units_per_meter);
}

/// Where a save left off, if that was on this path; or else the beginning.
PathProgress starting_point(Body body, const Path& path) {
  if (const auto found = find_component<PathProgress>(body)) {
    const PathProgress& saved = **found;
    const float longest_step = inner::max_time_scale * body.world().step_time();
    const float latest =
        travel_time(body.world(), path, saved.from, saved.to) + path.pause.count() + longest_step;
    if (stop_on_leg(path, saved.leg) == saved.to && saved.seconds >= 0 && saved.seconds <= latest &&
        latest <= unlimited)
      return saved;
  }
  return {.from = body.precise_position() - path.origin};
}

/// Moves a body for one step, and keeps `now` for the next. False once it has arrived.
bool travel_for(Body body, const Path& path, PathProgress& now, float step) {
  for (; const std::optional<Vec2> to = stop_on_leg(path, now.leg); ++now.leg) {
    const float duration = travel_time(body.world(), path, now.from, *to);
    const float total = duration + (now.leg == 0 && duration == 0 ? 0 : path.pause.count());
    if (now.seconds < total) {
      const float fraction =
          now.seconds < duration ? static_cast<float>(now.seconds / duration) : 1;
      body.precise_move_to(path.origin +
                           (fraction < 1 ? lerp(now.from, *to, eased(path.ease, fraction)) : *to));
      *component<PathProgress>(body) = {now.leg, now.from, *to, now.seconds + step};
      return true;
    }
    now.seconds -= total;  // what one leg leaves over goes to the next
    now.from = *to;
  }
  body.precise_move_to(path.origin + now.from);
  return false;
}

Resumable<void, 1> travel(Body body, Path path) {
  PathProgress now = scripting::once([&] { return starting_point(body, path); });
  const Finally forget([&] {
    if (const auto progress = body.valid() ? find_component<PathProgress>(body) : std::nullopt)
      progress->destroy();
  });
  bool moving = false;
  co_await scripting::each_step(
      [&](float step) {
        if (std::exchange(moving, true)) now.seconds += step;
        return travel_for(body, path, now, step);
      },
      now, moving);
}

}  // namespace

std::optional<Error> validate(const Path& path) {
  const StandardFloats floats;
  Check check("Path");
  check.that(!path.points.empty(), "points is empty")
      .positive("speed", path.speed.value_or(1))
      .non_negative("pause", path.pause.count())
      .place("origin", path.origin);
  bool moves = path.points.size() < 2 || path.repeat == Repeat::once;
  for (const Vec2 point : path.points) {
    check.finite("a point", point);
    moves = moves || point != path.points[0];
  }
  return check.that(moves, "it repeats, but all its points are the same").error();
}

Script<> follow_path(Body body, Path path) {
  const StandardFloats floats;
  const auto error = Check("follow_path")
                         .also(validate(path))
                         .that(body.type() == BodyType::kinematic, "the body is not kinematic")
                         .error();
  if (error) body.world().raise(*error);
  return travel(body, path);
}

}  // namespace jounce
