// The terms in which a character's movement is asked for.
module;
#include <algorithm>
#include <cstdint>
#include <optional>
module jounce.character:motor;

import jounce.script;
import :controller;

namespace jounce {

/// Two unit normals whose dot product is over this, so within 0.8 degrees, are of the same face.
inline constexpr float same_face_cosine = 0.9999f;

/// A `CharacterDef` with its defaults filled in.
struct CharacterConfig {
  Vec2 size;
  Vec2 up;
  Vec2 right;
  CharacterForm form;
  float min_ground_cosine;  // the cosine of `max_slope`: the least that a ground's normal has along
                            // `up`
  float step_height, snap_distance, min_step_width, corner_correction, skin;
  float mass, push_force, meter;
  bool step_on_dynamic, top_down, keep_platform_velocity;
  float crush_force;  // 0 in a version 1 save

  inline void archive(Archive& archive) {
    archive(size, up, right, form, min_ground_cosine, step_height, snap_distance, min_step_width,
            corner_correction, skin, mass, push_force, meter, step_on_dynamic, top_down,
            keep_platform_velocity, crush_force);
  }
};

Geometry geometry_of(const CharacterConfig& config);
/// A character may be lighter than a body can.
inline float body_mass(const CharacterConfig& config) { return std::max(config.mass, 1e-9f); }

/// How deep it can be in a shape, with the shortest way out still the way that it came in.
inline float safe_depth(const CharacterConfig& config) {
  return std::min(config.size.x, config.size.y) / 4;
}

/// At a right angle to `up`, toward +x, or toward +y if that leaves a choice.
inline Vec2 right_of(Vec2 up) { return up.y > 0 || (up.y == 0 && up.x < 0) ? -perp(up) : perp(up); }

inline Vec2 lateral_part(const CharacterConfig& config, Vec2 v) {
  return config.right * dot(v, config.right);
}
inline bool is_walkable(const CharacterConfig& config, Vec2 normal) {
  return !config.top_down && dot(normal, config.up) >= config.min_ground_cosine;
}
/// Whether the solver moves it: a dynamic body, or another character. All else is terrain.
inline bool yields(Body body) { return body.mass() > 0; }

inline Vec2 conveyor_velocity(const Surface& surface) {
  return -perp(surface.normal) * surface.shape.material().surface_speed;
}

/// Where a character stands, as a point that is fixed to the ground's body.
struct GroundAnchor {
  Body body{};
  Vec2 local{};
  PrecisePoint world{};  // as it was then
};

/// The step over which moving terrain is taken. It is met where that step leaves it, and if it is
/// fast, on the way there too.
enum class During : std::uint8_t { coming_step, no_step, last_step };

struct MoveRequest {
  Shape self;
  PrecisePoint origin;  // where it begins
  Vec2 movement{};
  Vec2 carry{};  // what the ground, or the solver, does to it
  Body carrier{};
  bool grounded = false;  // and means to stay so
  bool dropping = false;
  During during = During::coming_step;
  float terrain_speed = 0;  // of the fastest in the world
};

struct MoveOutcome {
  MoveResult result{};
  bool assisted = false;  // it went up a step, or round a corner
  float belt_change = 0;  // what pre-solve added to its ground's surface speed
};

/// A shape near the character, where it will be at the end of the step. Like all points of a
/// movement, it is measured from where the character began.
struct Obstacle {
  Shape shape;
  Body body;
  BodyType type;
  ConvexView convex;
  Transform pose;
  Aabb box;
  std::optional<Vec2> solid_side;  // of a one-way or one-sided shape
  bool pushes_out;  // false for a one-way shape that the character is passing through
  bool yields;
  bool box_to_box = false;  // it and the character are both boxes along the axes
  bool blocks = true;       // in the present stage of the movement
  /// From the filters and pre-solve, which are asked at the first touch.
  mutable std::optional<ContactResponse> response{};
};

/// Terrain that can move.
inline bool is_platform(const Obstacle& o) { return o.type == BodyType::kinematic && !o.yields; }

/// Where a body will be at the end of the coming step, if that is known; otherwise where it is.
Transform predicted_pose(PrecisePoint origin, Body body);
/// Whether a character walks up onto a body that is low enough.
bool is_step(const CharacterConfig& config, Body body);

/// Whether a character could have this configuration, with its centre here.
bool has_room(const CharacterConfig& config, Shape self, PrecisePoint center);

}  // namespace jounce
