// The character controller: a box or a capsule that walks on the world's shapes.
module;
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
export module jounce.character:controller;

import jounce.script;

namespace jounce {
class Controllers;
}

export namespace jounce {

/// The shape that a character collides as.
enum class CharacterForm : std::uint8_t { box, capsule };

/// For `add_character`. Lengths that are left out take the default named, scaled to the world's
/// units.
struct CharacterDef {
  Vec2 position{};  ///< Of its centre.
  /// Full width, and full height along `up`. Zero means 0.8 by 1.6 m. Otherwise each is above 0,
  /// up to 1e6 m.
  Vec2 size{};
  CharacterForm form = CharacterForm::box;
  float max_slope = radians(50);  ///< The steepest ground, in radians. 0 to `radians(89)`.
  /// It walks up this much. By default 0.3 m, or a third of its height if less. From 0 to its
  /// height.
  std::optional<float> step_height{};
  /// It keeps to ground that drops this much. By default 0.3 m. 0 to 1e7.
  std::optional<float> snap_distance{};
  /// A narrower ledge is not a step. By default 0.05 m. 0 to 1e7.
  std::optional<float> min_step_width{};
  bool step_on_dynamic = false;  ///< Whether it steps up onto low dynamic bodies, or pushes them.
  /// A jump slips round a corner that it clips by this much. By default 0.15 m. 0 to 1e7.
  std::optional<float> corner_correction{};
  /// The gap that it keeps from everything. By default 0.01 m. 0.0001 to 0.5 m.
  std::optional<float> skin{};
  Vec2 up{};                    ///< Zero means against gravity, as that is when it is added.
  bool top_down = false;        ///< No gravity and no ground: everything is a wall to slide along.
  float gravity_scale = 1;      ///< 0 to 1e6.
  std::optional<float> mass{};  ///< By default that of a box of density 1. Above 0, up to 1e15.
  /// The most it pushes with. By default its mass times 60 m/s^2. At least 0.
  std::optional<float> push_force{};
  bool keep_platform_velocity = true;  ///< On leaving moving ground.
  Material material{};
  Filter filter{};
  std::string_view name{};  ///< As in `BodyDef`.
  std::uint64_t user_data = 0;
  PrecisePoint origin{};  ///< That `position` is measured from. For large worlds.
  /// Bodies that squeeze it harder than this crush it. By default its mass times 3,000 m/s^2.
  /// Above 0.
  std::optional<float> crush_force{};
  bool pre_solve = false;  ///< As in `ShapeDef`.
};

[[nodiscard]] std::optional<Error> validate(const CharacterDef& def);

/// Something that a character is up against.
struct Surface {
  Body body{};
  Shape shape{};
  Vec2 point{};
  Vec2 normal{};    ///< Out of the surface.
  Vec2 velocity{};  ///< Of the surface, a conveyor's included.
  PrecisePoint precise_point{};
};

/// What became of a movement.
struct MoveResult {
  Vec2 movement{};                  ///< How far it got.
  InlineVector<Surface, 8> hits{};  ///< The first eight, in order.
  std::optional<Surface> ground{};
  std::optional<Surface> wall{};
  std::optional<Surface> ceiling{};
  bool crushed = false;
};

/// A character falls, slides and collides by itself, once a step; scripts decide its velocity. Its
/// body raises events, sets off sensors and is seen by queries. That body's type is kinematic, but
/// it has mass: forces, impulses, joints and other bodies act on it.
class Character {
 public:
  [[nodiscard]] bool valid() const;
  void destroy() const;
  [[nodiscard]] inline Body body() const { return body_; }
  [[nodiscard]] Shape shape() const;
  [[nodiscard]] World& world() const;
  [[nodiscard]] bool top_down() const;

  [[nodiscard]] Vec2 position() const;
  /// Where to draw it, as `Body::render_position`.
  [[nodiscard]] Vec2 render_position() const;
  void teleport(Vec2 position) const;
  /// For large worlds. Its body has the precise counterparts of the rest.
  void precise_teleport(PrecisePoint position) const;
  [[nodiscard]] Vec2 size() const;
  /// Keeps its feet where they are. False, and no change, if there is no room.
  bool resize(Vec2 size) const;
  [[nodiscard]] Vec2 up() const;
  /// At a right angle to `up`, toward +x (or +y if `up` lies along x).
  [[nodiscard]] Vec2 right() const;
  /// Turns it about its centre.
  void set_up(Vec2 up) const;

  /// Its own, apart from that of the ground. On a slope it is level: the climb is not included.
  [[nodiscard]] Vec2 velocity() const;
  /// Any speed along `up` takes it off the ground. Within 10,000 m/s.
  void set_velocity(Vec2 velocity) const;
  /// In the air, the part of that which it took from moving ground. A wall or a teleport ends it.
  [[nodiscard]] Vec2 carried_velocity() const;
  [[nodiscard]] float mass() const;
  /// Its `push_force` and `crush_force` stay as they are. Above 0, up to 1e15.
  void set_mass(float mass) const;
  /// As in `CharacterDef`.
  [[nodiscard]] float push_force() const;
  void set_push_force(float force) const;
  /// As in `CharacterDef`.
  [[nodiscard]] float gravity_scale() const;
  void set_gravity_scale(float scale) const;
  /// Adds to the movement of the coming step. Within 10,000 m.
  void move(Vec2 movement) const;
  /// The low-level call: what would become of this movement. It changes nothing.
  [[nodiscard]] MoveResult try_move(Vec2 movement) const;
  /// If it stands on a one-way shape, it falls through.
  void drop_through() const;

  /// These are as of the last step.
  [[nodiscard]] bool grounded() const;
  [[nodiscard]] std::optional<Surface> ground() const;
  [[nodiscard]] std::optional<Surface> wall() const;
  [[nodiscard]] std::optional<Surface> ceiling() const;
  [[nodiscard]] bool crushed() const;

  [[nodiscard]] inline std::uint64_t id() const { return body_.id(); }
  bool operator==(const Character&) const = default;

 private:
  friend Archive;
  friend Controllers;
  void archive(Archive& archive);

  Controllers* controllers_ = nullptr;
  Body body_;
};

Character add_character(World& world, const CharacterDef& def);
/// The character that a body is, if it is one.
[[nodiscard]] std::optional<Character> character_of(Body body);

// The signals that a character emits to itself. Scripts get them at the end of the same step.

/// It came down on the ground.
struct Landed {
  Surface ground{};
  float speed = 0;  ///< Downward, against the ground's.
};
/// It is no longer on the ground.
struct LeftGround {};
/// It ran into a wall.
struct HitWall {
  Surface wall{};
  float speed = 0;  ///< Toward the wall.
};
/// It rose into a ceiling.
struct HitCeiling {
  Surface ceiling{};
  float speed = 0;  ///< Toward the ceiling.
};
/// It began to be squeezed: between solids, or harder than its `crush_force`.
struct Crushed {};

/// These wait for the next occurrence.
[[nodiscard]] inline auto landed(Character character) { return received<Landed>(character); }
[[nodiscard]] inline auto left_ground(Character character) {
  return received<LeftGround>(character);
}
[[nodiscard]] inline auto hit_wall(Character character) { return received<HitWall>(character); }
[[nodiscard]] inline auto hit_ceiling(Character character) {
  return received<HitCeiling>(character);
}
[[nodiscard]] inline auto crushed(Character character) { return received<Crushed>(character); }
/// A state: ready at once if it is on the ground.
Script<> grounded(Character character);

}  // namespace jounce

export namespace jounce::movement {

/// The behavior that moves all of a world's characters, from `apply_forces` to `after_solve`. A
/// world gets one with its first character, and `World::find_behavior` finds it by this type.
class CharacterSystem : public Behavior {
 public:
  using Family = CharacterSystem;

  /// The world's, which is added if it has none.
  static CharacterSystem& of(World& world);
  /// In the order that they move, which is the order that they were added.
  [[nodiscard]] virtual Results<Character> characters() = 0;

 private:
  friend Controllers;
  CharacterSystem() = default;
};

}  // namespace jounce::movement

template <>
struct std::hash<jounce::Character> {
  inline std::size_t operator()(const jounce::Character& character) const noexcept {
    return static_cast<std::size_t>(character.id());
  }
};
