module;
#include <algorithm>
#include <chrono>
#include <cmath>
#include <optional>
module jounce.sdl;

import jounce.check;

namespace jounce::sdl {
namespace {

float keep_within(float center, float half_view, float low, float high) {
  return low + half_view >= high - half_view
             ? (low + high) / 2
             : std::clamp(center, low + half_view, high - half_view);
}

}  // namespace

std::optional<Error> validate(const FollowCameraDef& def) {
  Check check("FollowCameraDef");
  check.positive("view_height", def.view_height)
      .non_negative("dead_zone.x", def.dead_zone.x)
      .non_negative("dead_zone.y", def.dead_zone.y)
      .non_negative("lag", def.lag.count());
  if (def.bounds)
    check.non_negative("the width of bounds", def.bounds->size().x)
        .non_negative("the height of bounds", def.bounds->size().y);
  return check.error();
}

FollowCamera::FollowCamera(const FollowCameraDef& def) : def_(def) {
  Check("FollowCamera").also(validate(def)).enforce();
}

void FollowCamera::cut_to(Vec2 target) {
  Check("FollowCamera::cut_to").finite("target", target).enforce();
  aim_ = center_ = target;
}

void FollowCamera::follow(Vec2 target, float seconds) {
  Check("FollowCamera::follow").finite("target", target).non_negative("seconds", seconds).enforce();
  if (!aim_) return cut_to(target);
  const Vec2 before = *aim_;
  aim_ = min(max(before, target - def_.dead_zone / 2), target + def_.dead_zone / 2);
  if (def_.lag.count() == 0) {
    center_ = *aim_;
    return;
  }
  // The exact solution of c' = (aim - c) / lag, for an aim that moves evenly through the frame.
  const float lags = seconds / def_.lag.count();
  const float made_up = -std::expm1(-lags);
  const float behind = lags > 0 ? made_up / lags : 1;
  center_ = *aim_ + (center_ - before) * (1 - made_up) - (*aim_ - before) * behind;
}

Camera FollowCamera::camera(Vec2 screen) const {
  Check("FollowCamera::camera")
      .positive("screen.x", screen.x)
      .positive("screen.y", screen.y)
      .enforce();
  Camera result{center_, screen.y / def_.view_height, screen, def_.y_down};
  if (const std::optional<Aabb>& bounds = def_.bounds) {
    const Vec2 half = screen / (2 * result.pixels_per_unit);
    result.center = {keep_within(center_.x, half.x, bounds->min.x, bounds->max.x),
                     keep_within(center_.y, half.y, bounds->min.y, bounds->max.y)};
  }
  return result;
}

}  // namespace jounce::sdl
