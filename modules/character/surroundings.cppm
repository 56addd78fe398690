// The shapes around a character, and casting its shape among them.
module;
#include <cstdint>
#include <optional>
#include <vector>
module jounce.character:surroundings;

import jounce.script;
import :motor;

namespace jounce {

struct ObstacleHit {
  const Obstacle* obstacle;
  Vec2 point;
  Vec2 normal;
  float distance;  // that can be travelled; or, from `proximity`, the separation
};

/// Which of the bodies that yield are in a character's way.
enum class Blockers : std::uint8_t {
  none,
  all,
  /// Those that are low steps, or too heavy to be shouldered aside in going up one. They do not
  /// push it out.
  steps,
  /// Only where they are level enough to stand on.
  ground,
};

class Surroundings {
 public:
  /// Gathers all that the character could meet within `reach` of where it is.
  Surroundings(const CharacterConfig& config, const MoveRequest& request, const Aabb& reach,
               std::vector<Obstacle>& obstacles);

  [[nodiscard]] inline const std::vector<Obstacle>& obstacles() const { return obstacles_; }
  [[nodiscard]] inline ConvexView shape() const { return shape_; }

  /// Whether a body that yields could come within reach in the coming step.
  [[nodiscard]] bool has_company() const;
  /// Of any obstacle, where the character is.
  [[nodiscard]] float greatest_speed(bool terrain_only) const;
  /// The parts into which the step must be cut, for no terrain to get through the character.
  [[nodiscard]] inline int slices() const { return slices_; }
  /// Puts moving terrain where it is after this many of those. At first, it is after all.
  void pose_terrain(int slices);
  /// At first, all.
  void block_with(Blockers blockers);
  [[nodiscard]] inline Blockers blockers() const { return blockers_; }

  /// The first thing in the way along a unit direction, and how far it can go and keep its skin.
  [[nodiscard]] std::optional<ObstacleHit> cast(Vec2 from, Vec2 direction, float distance,
                                                Body ignore = {}) const;
  /// How an obstacle lies to it, if that is within about its skin.
  [[nodiscard]] std::optional<ObstacleHit> proximity(const Obstacle& obstacle, Vec2 at) const;
  /// Whether the plane of a touch may reach it in the coming step, though the platform itself will
  /// not, whether it stays or makes this movement.
  [[nodiscard]] bool passes_by(const ObstacleHit& touch, Vec2 movement) const;
  /// The normal of the face of the touched shape, among those at the touch, that is most like
  /// `toward`.
  [[nodiscard]] Vec2 face_at(const ObstacleHit& touch, Vec2 toward) const;

  /// In the world's terms, as the character's body sees it.
  [[nodiscard]] Contact contact_at(const ObstacleHit& touch) const;
  /// Of what has been touched, after pre-solve.
  [[nodiscard]] float surface_speed(const ObstacleHit& touch) const;

 private:
  [[nodiscard]] float greatest_shove(float terrain_speed) const;
  void add(Shape shape, const MoveRequest& request);
  void place(Obstacle& obstacle, const Transform& pose) const;
  [[nodiscard]] bool faces(const ObstacleHit& touch) const;
  [[nodiscard]] bool is_solid(const ObstacleHit& touch) const;

  const CharacterConfig& config_;
  std::vector<Obstacle>& obstacles_;
  Shape self_;
  Body body_;
  ConvexView shape_;
  Aabb box_;
  Aabb area_;  // that it may reach
  PrecisePoint origin_;
  bool is_box_;
  During during_;
  int slices_ = 1;
  Blockers blockers_ = Blockers::all;
};

// Collide and slide. These only read the world.

/// The box, about where it begins, that any stage of a movement stays in.
Aabb reach_of(const CharacterConfig& config, const MoveRequest& request);
MoveOutcome resolve_move(const CharacterConfig& config, const MoveRequest& request,
                         Surroundings& around);
/// After the solver has moved it by the request's `carry`: keeps that out of the terrain, and finds
/// what it is against. It goes down to ground that is near only if the request is `grounded`.
MoveOutcome settle(const CharacterConfig& config, const MoveRequest& request, Surroundings& around);

/// A plane of the terrain that it could be pushed against.
struct Support {
  Contact contact;
  float surface_speed = 0;
  bool is_ground = false;
};
/// Those within a distance. In the air, floors and ceilings are looked for from where the request's
/// sideways movement ends, as they are in `resolve_move`.
InlineVector<Support, 4> find_supports(const CharacterConfig& config, const MoveRequest& request,
                                       Surroundings& around, float distance);

}  // namespace jounce
