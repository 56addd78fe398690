// A soft body is a mesh of elastic triangles. Each node is a body of the world, and each edge of
// its border is another, with a capsule that follows the edge. Functions that take or give points
// measure them from an `origin`, which is for large worlds.
module;
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <variant>
#include <vector>
export module jounce.softbody:jelly;

import jounce.script;

namespace jounce::softbody {
class Jellies;
}

export namespace jounce::softbody {

/// What a soft body is made of.
struct Substance {
  /// Young's modulus, in newtons a metre whatever the world's units: a block w wide shortens by a
  /// share F / (stiffness w) under a force F. 0.001 to 1e12.
  float stiffness = 300;
  /// How much it bulges as it is squashed: 0 not at all, and 1 would keep its area. Up to 0.9.
  float poisson_ratio = 0.4f;
  /// How fast it stops wobbling: at 1, by about 63% in a second, less if it is loaded. 0 to 1e6.
  float damping = 4;
  bool keeps_area = false;  ///< However it is squashed, as a bag of water does.
  /// It tears where it is stretched by more than this share of its length. 0.01 to 10.
  std::optional<float> tear_strain{};

  constexpr bool operator==(const Substance&) const = default;
};

/// These suit the default density, and sizes of about a metre.
inline constexpr Substance gel{};
inline constexpr Substance rubber{.stiffness = 3000, .damping = 2};
inline constexpr Substance blob{.stiffness = 40, .poisson_ratio = 0, .keeps_area = true};

/// For `add_jelly`.
struct JellyDef {
  Vec2 position{};             ///< Of the origin of the outline's frame.
  float angle = 0;             ///< Radians.
  Vec2 velocity{};             ///< Of its centre of mass.
  float angular_velocity = 0;  ///< Radians a second. Within 1e6.
  Substance substance{};
  float density = 1;  ///< Mass per square metre. Above 0, up to 1e9.
  Material material{};
  Filter filter{};  ///< With a negative group, it does not collide with itself.
  /// Between its nodes, of which it may have 4,000. By default a fifth of the root of its area, or
  /// its mean thickness if that is less. Above 0.
  std::optional<float> spacing{};
  float gravity_scale = 1;   ///< As in `BodyDef`.
  float linear_damping = 0;  ///< As in `BodyDef`.
  std::string_view name{};   ///< These two go to `Jelly::body`.
  std::uint64_t user_data = 0;
  PrecisePoint origin{};  ///< That `position` is measured from.
};

[[nodiscard]] std::optional<Error> validate(const Substance& substance);
[[nodiscard]] std::optional<Error> validate(const JellyDef& def);

/// For drawing a soft body. A node has the same index in the first two.
struct Mesh {
  std::vector<Vec2> points{};  ///< At their render positions.
  /// Where they lay in the outline, which makes texture coordinates. A tear does not change that.
  std::vector<Vec2> rest_points{};
  std::vector<std::array<std::uint32_t, 3>> triangles{};  ///< Each winds from +x toward +y.
  /// The nodes round its outside, and then round each hole, with the body on their left.
  std::vector<std::vector<std::uint32_t>> borders{};
};

/// A handle to a soft body. It can own scripts, states and components.
class Jelly {
 public:
  [[nodiscard]] bool valid() const;
  /// Destroying or disabling any of its bodies, or changing the type of one, does the same.
  void destroy() const;
  [[nodiscard]] World& world() const;
  /// What stands for the whole in events, and has its name, its user data and its scripts. It is
  /// disabled and has no shapes, and each step leaves it at the centre of mass.
  [[nodiscard]] inline Body body() const { return body_; }
  /// In the order of the mesh. They do not turn.
  [[nodiscard]] Results<Body> nodes() const;
  /// One body for each edge of its borders. These are what collide.
  [[nodiscard]] Results<Body> skin() const;
  [[nodiscard]] Body node_near(Vec2 point, PrecisePoint origin = {}) const;

  [[nodiscard]] float mass() const;
  /// Of mass.
  [[nodiscard]] Vec2 center(PrecisePoint origin = {}) const;
  /// Of the turn that best takes its outline to where it is now, from -pi to pi.
  [[nodiscard]] float angle() const;
  [[nodiscard]] Vec2 velocity() const;
  /// That of a rigid body with its present shape and angular momentum.
  [[nodiscard]] float angular_velocity() const;
  [[nodiscard]] float area() const;
  /// When nothing squashes or stretches it.
  [[nodiscard]] float rest_area() const;
  /// The greatest share by which any part of it is stretched, as in `Substance::tear_strain`.
  [[nodiscard]] float strain() const;
  [[nodiscard]] Aabb bounds(PrecisePoint origin = {}) const;
  [[nodiscard]] bool contains(Vec2 point, PrecisePoint origin = {}) const;
  /// As it is now. Where it is pressed against itself, the rings may touch or cross.
  [[nodiscard]] Outline outline(PrecisePoint origin = {}) const;
  [[nodiscard]] Mesh mesh(PrecisePoint origin = {}) const;
  /// What it touched in the last step. Another soft body is there once, as its `body()`.
  [[nodiscard]] Results<Body> touching() const;

  /// These move the whole as they would a rigid body, and leave its wobble as it is. To poke it,
  /// push a node.
  void set_velocity(Vec2 velocity) const;
  void set_angular_velocity(float angular_velocity) const;
  void apply_impulse(Vec2 impulse) const;
  void apply_impulse(Vec2 impulse, Vec2 point, PrecisePoint origin = {}) const;
  /// In the next step alone.
  void apply_force(Vec2 force) const;
  /// Puts its centre there, and turns it about that by `turn` radians.
  void teleport(Vec2 center, float turn = 0, PrecisePoint origin = {}) const;

  /// Hinges the node nearest the point to a body or, with none, to the world. While the joint
  /// lasts, the skin that lies in that body now does not collide with it.
  Joint pin(Vec2 point, Body to = {}, PrecisePoint origin = {}) const;
  /// The same, for every node in a region.
  Results<Joint> pin_all(const Aabb& region, Body to = {}, PrecisePoint origin = {}) const;
  /// Tears it along the edges of its mesh that are nearest a line, and gives the new pieces.
  Results<Jelly> cut(Vec2 from, Vec2 to, PrecisePoint origin = {}) const;

  [[nodiscard]] Substance substance() const;
  void set_substance(const Substance& substance) const;
  [[nodiscard]] Material material() const;
  void set_material(const Material& material) const;
  [[nodiscard]] Filter filter() const;
  void set_filter(const Filter& filter) const;
  [[nodiscard]] float gravity_scale() const;
  void set_gravity_scale(float scale) const;
  /// On all its bodies, so that a field with that tag acts on it.
  void add_tag(std::string_view tag) const;
  void remove_tag(std::string_view tag) const;
  [[nodiscard]] bool sleeping() const;
  void wake() const;

  /// That of its body.
  [[nodiscard]] inline std::uint64_t id() const { return body_.id(); }
  constexpr bool operator==(const Jelly&) const = default;
  void archive(Archive& archive);

 private:
  friend Jellies;
  Jellies* jellies_ = nullptr;
  Body body_{};
};

/// The mesh follows the outline to within a tenth of the spacing.
Jelly add_jelly(World& world, const Outline& outline, const JellyDef& def = {});
/// Any geometry but a `Segment`.
Jelly add_jelly(World& world, const Geometry& geometry, const JellyDef& def = {});

/// The soft body that a body belongs to or stands for, such as one that a ray has hit.
[[nodiscard]] std::optional<Jelly> jelly_of(Body body);
[[nodiscard]] std::optional<Jelly> jelly_at(const World& world, Vec2 point,
                                            PrecisePoint origin = {});
[[nodiscard]] Results<Jelly> jellies(const World& world);

// Events. Each is also a signal to its soft body, which scripts get at the end of the same step.
// Where `other` is a soft body too, it is given as its `body()`, and has an event of its own.

/// Some of its skin touches the other, where none did.
struct Touched {
  Jelly jelly{};
  Body other{};
};
/// None does any longer. The other may have been destroyed.
struct Parted {
  Jelly jelly{};
  Body other{};
};
/// An impact faster than the world's `hit_threshold`. More of its skin landing on the same thing,
/// within a tenth of a second, is the same impact.
struct Struck {
  Jelly jelly{};
  Body other{};
  Vec2 point{};
  Vec2 normal{};    ///< From `other` toward the soft body.
  float speed = 0;  ///< Of approach.
  PrecisePoint precise_point{};
};
/// Some of its skin is in a sensor of that body, where none was.
struct Entered {
  Jelly jelly{};
  Body sensor{};
};
/// None of its skin is in a sensor of that body any longer.
struct Exited {
  Jelly jelly{};
  Body sensor{};
};
/// One for each piece that came off in a step, or one with no piece if it only cracked. The
/// heaviest part keeps the handle; the others get its name, tags and user data.
struct Torn {
  Jelly jelly{};
  Jelly piece{};
  Vec2 point{};
  PrecisePoint precise_point{};
};
struct Slept {
  Jelly jelly{};
};
struct Woke {
  Jelly jelly{};
};

using JellyEvent = std::variant<Touched, Parted, Struck, Entered, Exited, Torn, Slept, Woke>;

/// The last step's, in order. The view dangles once the next step ends, and after a restore or a
/// load.
[[nodiscard]] std::span<const JellyEvent> events(const World& world);

/// These wait for the next occurrence.
[[nodiscard]] inline auto touched(Jelly jelly) { return received<Touched>(jelly); }
[[nodiscard]] inline auto parted(Jelly jelly) { return received<Parted>(jelly); }
[[nodiscard]] inline auto hit(Jelly jelly) { return received<Struck>(jelly); }
[[nodiscard]] inline auto entered(Jelly jelly) { return received<Entered>(jelly); }
[[nodiscard]] inline auto exited(Jelly jelly) { return received<Exited>(jelly); }
[[nodiscard]] inline auto torn(Jelly jelly) { return received<Torn>(jelly); }
/// These two are states: ready at once if they hold.
Script<> asleep(Jelly jelly);
Script<> awake(Jelly jelly);

/// The behavior that runs all of a world's soft bodies. A world gets one with its first.
class JellySystem : public Behavior {
 public:
  using Family = JellySystem;

  /// The world's, which is added if it has none.
  static JellySystem& of(World& world);

 private:
  friend Jellies;
  JellySystem() = default;
};

}  // namespace jounce::softbody

template <>
struct std::hash<jounce::softbody::Jelly> {
  inline std::size_t operator()(const jounce::softbody::Jelly& jelly) const noexcept {
    return static_cast<std::size_t>(jelly.id());
  }
};
