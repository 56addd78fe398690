module;
#include <algorithm>
#include <chrono>
#include <cmath>
#include <optional>
#include <utility>
module jounce.media;

import jounce.check;

namespace jounce::media {
namespace {

double keep_within(double center, double half_view, double low, double high) {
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
      .non_negative("lag", def.lag.count())
      .place("origin", def.origin);
  if (def.bounds)
    check.non_negative("the width of bounds", def.bounds->size().x)
        .non_negative("the height of bounds", def.bounds->size().y);
  return check.error();
}

FollowCamera::FollowCamera(const FollowCameraDef& def) : def_(def) {
  Check("FollowCamera").also(validate(def)).enforce();
}

void FollowCamera::cut_to(Vec2 target) {
  precise_cut_to(PrecisePoint::from(target));
  precise_ = false;
}

void FollowCamera::follow(Vec2 target, float seconds) {
  precise_follow(PrecisePoint::from(target), seconds);
  precise_ = false;
}

void FollowCamera::precise_cut_to(PrecisePoint target) {
  Check("FollowCamera::cut_to").place("target", target).enforce();
  aim_ = center_ = target;
  precise_ = true;
}

void FollowCamera::precise_follow(PrecisePoint target, float seconds) {
  Check("FollowCamera::follow").place("target", target).non_negative("seconds", seconds).enforce();
  if (!aim_) return precise_cut_to(target);
  precise_ = true;
  const PrecisePoint before = *aim_;
  const PrecisePoint low = target - def_.dead_zone / 2;
  const PrecisePoint high = target + def_.dead_zone / 2;
  aim_ = PrecisePoint{std::clamp(before.x, low.x, high.x), std::clamp(before.y, low.y, high.y)};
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
  Camera result{{}, screen.y / def_.view_height, screen, def_.y_down, center_};
  if (const std::optional<Aabb>& bounds = def_.bounds) {
    const Vec2 half = screen / (2 * result.pixels_per_unit);
    const PrecisePoint low = def_.origin + bounds->min;
    const PrecisePoint high = def_.origin + bounds->max;
    result.origin = {keep_within(center_.x, half.x, low.x, high.x),
                     keep_within(center_.y, half.y, low.y, high.y)};
  }
  if (!precise_) result.center = std::exchange(result.origin, {}).rounded();
  return result;
}

}  // namespace jounce::media
