// A camera that follows a target.
module;
#include <chrono>
#include <optional>
export module jounce.media:camera;

import jounce.draw;

export namespace jounce::media {

/// Lengths are in the world's units.
struct FollowCameraDef {
  float view_height = 20;  ///< How much of the world fits the screen's height. Above 0.
  bool y_down = false;     ///< Whether the world's +y is down the screen.
  /// The full size of a box in which the target moves it not at all. At least 0.
  Vec2 dead_zone{};
  /// It makes up about 63% of its distance in this time. 0 keeps it on the target.
  Seconds lag = std::chrono::milliseconds(150);
  /// It shows nothing outside these. If they are smaller than the view, they are in its middle.
  std::optional<Aabb> bounds{};
  PrecisePoint origin{};  ///< That `bounds` is measured from. For large worlds.
};

[[nodiscard]] std::optional<Error> validate(const FollowCameraDef& def);

/// Eases after a target, along the same path at any frame rate.
class FollowCamera {
 public:
  explicit FollowCamera(const FollowCameraDef& def = {});

  /// Call it once a frame, with the frame's length. The first call cuts to the target.
  void follow(Vec2 target, float seconds);
  /// Goes there at once.
  void cut_to(Vec2 target);
  /// For large worlds. After these, the camera's `origin` goes with it, and its `center` is zero.
  void precise_follow(PrecisePoint target, float seconds);
  void precise_cut_to(PrecisePoint target);
  /// What it shows on a screen of this many pixels.
  [[nodiscard]] Camera camera(Vec2 screen) const;

 private:
  FollowCameraDef def_;
  std::optional<PrecisePoint> aim_;  ///< The middle of the dead zone.
  PrecisePoint center_;
  bool precise_ = false;
};

}  // namespace jounce::media
