// Rigid bodies.
module;
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
export module jounce.physics:body;

import jounce.geometry;
import :handle;
import :results;
import :shape;

export namespace jounce {

/// What moves a body.
enum class BodyType : std::uint8_t {
  fixed,      ///< Never moves by itself.
  kinematic,  ///< Moves at the velocity it is given, whatever is in the way.
  dynamic,    ///< Moved by gravity, forces, contacts and joints.
};

/// The axes of the world along which a body cannot move.
enum class AxisLock : std::uint8_t { none, x, y, both };

/// For `World::add_body`.
struct BodyDef {
  BodyType type = BodyType::dynamic;
  Vec2 position{};             ///< Of its own origin. Within `World::precise_range`.
  float angle = 0;             ///< Radians. Within 1e9.
  Vec2 velocity{};             ///< Of its centre of mass, in units a second. Within `World::range`.
  float angular_velocity = 0;  ///< Radians a second. Within 1e9.
  /// Replaces the mass that its shapes' densities give; inertia scales to match. 1e-9 to 1e15.
  std::optional<float> mass{};
  float linear_damping = 0;     ///< 1 removes about 63% of the speed each second. 0 to 1e6.
  float angular_damping = 0;    ///< Likewise.
  float gravity_scale = 1;      ///< Multiplies the world's gravity for it. -1e6 to 1e6.
  bool fixed_rotation = false;  ///< Forces and contacts do not turn it.
  bool bullet = false;          ///< Changes nothing: no body passes through another.
  bool allow_sleep = true;
  bool sleeping = false;  ///< Whether it begins asleep.
  bool enabled = true;    ///< As `Body::enabled`.
  /// Calls `Body::resolve_overlaps` whenever a shape is added, until the body's first step.
  bool resolve_overlaps = false;
  /// Above 0, the body counts as touching whatever is this near, and a kinematic one then raises
  /// contact events with fixed and kinematic bodies too. Up to 1 m.
  float touch_distance = 0;
  std::string_view name{};  ///< Copied. Up to 63 bytes.
  std::uint64_t user_data = 0;
  /// How much its contacts and joints giving way matters. At 4 they may give a quarter as much,
  /// which takes twice the sub-steps; at 0 it never asks for more. Up to 1e6.
  float care = 1;
  PrecisePoint origin{};  ///< That `position` is measured from. For large worlds.
  /// For a dynamic body. Its centre of mass moves along a locked axis only if it is teleported.
  AxisLock axis_lock = AxisLock::none;
  /// In a contact between dynamic bodies, the one with more pushes and is not pushed. -127 to 127.
  int dominance = 0;
};

[[nodiscard]] std::optional<Error> validate(const BodyDef& def);

/// A line of segments.
struct Chain {
  Points points{};        ///< At least two, or three for a loop.
  bool loop = false;      ///< Joins the last point to the first.
  bool one_sided = true;  ///< As in `Segment`: a loop that winds from +x to +y faces outward.
  /// One for each segment, or none to use that of the `ShapeDef`.
  SmallVector<Material, 16> materials{};
};

[[nodiscard]] std::optional<Error> validate(const Chain& chain);

/// Whether a force rouses a sleeping body. With `no`, a sleeping body ignores the force, and an
/// awake one can fall asleep under it, as under gravity.
enum class Wake : bool { no, yes };

/// A rigid body. Points and vectors are in the world's frame unless they are called local. Forces
/// and impulses act only on dynamic bodies and on controlled ones, such as characters.
///
/// The world keeps positions in double precision. A function that takes or gives a point of it as a
/// `Vec2` has a counterpart that loses none of that, named `precise_...` or `..._from`.
class Body : public Handle<Body> {
 public:
  [[nodiscard]] bool valid() const;
  /// Its shapes, joints and scripts go with it.
  void destroy() const;
  [[nodiscard]] World& world() const;
  /// What makes a body like this one as it is now, with no shapes, tags or forces. Its place is in
  /// `origin`, and its angle within half a turn. It has a `mass` if this one was given any. The
  /// name is a view, as from `name`.
  [[nodiscard]] BodyDef definition() const;

  Shape add_shape(const Geometry& geometry, const ShapeDef& def = {}) const;
  Results<Shape> add_chain(const Chain& chain, const ShapeDef& def = {}) const;
  /// Adds the convex pieces of a concave region.
  Results<Shape> add_outline(const Outline& outline, const ShapeDef& def = {}) const;
  TileGrid add_tile_grid(const TileGridDef& def) const;

  [[nodiscard]] Results<Shape> shapes() const;
  /// Takes the same time however many there are.
  [[nodiscard]] std::size_t shape_count() const;
  [[nodiscard]] Results<Joint> joints() const;
  /// The gear joints whose `carrier` it is, which are not among its own.
  [[nodiscard]] Results<Joint> carried_gears() const;
  /// Stretches its shapes, tile grids and joint anchors about its origin, along its own axes. A
  /// negative factor mirrors them, and reverses the cells of its grids along that axis. A rounded
  /// shape needs factors of one size. Joints' limits, lengths and motors stay as they are. The size
  /// of a factor is from 1e-6 to 1e6, and a single factor must be positive.
  void scale(Vec2 factors) const;
  void scale(float factor) const;
  /// What it touched in the last step.
  [[nodiscard]] Results<Contact> contacts() const;
  /// The sum of their impulses, at far less cost than listing them.
  [[nodiscard]] float contact_impulse() const;
  /// The box around its shapes.
  [[nodiscard]] Aabb bounds() const;
  [[nodiscard]] Aabb bounds_from(PrecisePoint origin) const;

  [[nodiscard]] Vec2 position() const;
  /// In radians. Counts whole turns too: after two turns it is 4 pi.
  [[nodiscard]] float angle() const;
  [[nodiscard]] Transform transform() const;
  [[nodiscard]] Vec2 to_world(Vec2 local_point) const;
  [[nodiscard]] Vec2 to_local(Vec2 point) const;
  [[nodiscard]] PrecisePoint precise_position() const;
  [[nodiscard]] Transform transform_from(PrecisePoint origin) const;
  [[nodiscard]] PrecisePoint precise_to_world(Vec2 local_point) const;
  [[nodiscard]] Vec2 precise_to_local(PrecisePoint point) const;
  /// Puts it there at once, for drawing too, and wakes it and what it touched. If that opens its
  /// joints, the next step closes them without giving anything a velocity: what is joined to it
  /// follows it, unless that hangs from a fixed or kinematic body.
  void teleport(Vec2 position) const;
  void teleport(Vec2 position, float angle) const;
  void precise_teleport(PrecisePoint position) const;
  void precise_teleport(PrecisePoint position, float angle) const;
  /// Teleports it to a nearby place where it overlaps nothing. False if it found none.
  bool resolve_overlaps() const;

  /// These give where to draw it: between its last two steps, by the time that `World::advance` has
  /// left over.
  [[nodiscard]] Vec2 render_position() const;
  [[nodiscard]] float render_angle() const;
  [[nodiscard]] Transform render_transform() const;
  [[nodiscard]] PrecisePoint precise_render_position() const;
  [[nodiscard]] Transform render_transform_from(PrecisePoint origin) const;

  /// Of its centre of mass, in units a second.
  [[nodiscard]] Vec2 velocity() const;
  /// Of the part of it that is at this point.
  [[nodiscard]] Vec2 velocity_at(Vec2 point) const;
  [[nodiscard]] Vec2 precise_velocity_at(PrecisePoint point) const;
  /// In radians a second, from +x toward +y.
  [[nodiscard]] float angular_velocity() const;
  /// These wake the body. A fixed body refuses them. The ranges are those of `BodyDef`.
  void set_velocity(Vec2 velocity) const;
  void set_angular_velocity(float angular_velocity) const;
  /// Gives a kinematic body the velocity that takes it to this pose in the coming step, turning
  /// the short way round. It stops there.
  void move_to(Vec2 position) const;
  void move_to(Vec2 position, float angle) const;
  void precise_move_to(PrecisePoint position) const;
  void precise_move_to(PrecisePoint position, float angle) const;
  /// Where its present velocity alone would take it in one step.
  [[nodiscard]] Sweep next_sweep() const;
  [[nodiscard]] Sweep next_sweep_from(PrecisePoint origin) const;

  /// These act in every step until they are changed, so they are the way to push a body from code
  /// that runs once a frame. The local force turns with the body, as a thruster's does. Both act at
  /// the centre of mass. A body that is held still against them may sleep.
  void set_constant_force(Vec2 force) const;
  void set_constant_local_force(Vec2 force) const;
  void set_constant_torque(float torque) const;
  [[nodiscard]] Vec2 constant_force() const;
  [[nodiscard]] Vec2 constant_local_force() const;
  [[nodiscard]] float constant_torque() const;

  /// These act in the next step alone, so call them from a script or a hook. `World::advance` takes
  /// any number of steps in a frame: called once a frame, their effect follows the frame rate.
  /// Without a point, a force acts at the centre of mass.
  void apply_force(Vec2 force, Wake wake = Wake::yes) const;
  void apply_force(Vec2 force, Vec2 point, Wake wake = Wake::yes) const;
  void precise_apply_force(Vec2 force, PrecisePoint point, Wake wake = Wake::yes) const;
  void apply_torque(float torque, Wake wake = Wake::yes) const;
  /// These change its velocity at once, and wake it. An impulse is a mass times a velocity, and an
  /// angular one an inertia times radians a second.
  void apply_impulse(Vec2 impulse) const;
  void apply_impulse(Vec2 impulse, Vec2 point) const;
  void precise_apply_impulse(Vec2 impulse, PrecisePoint point) const;
  void apply_angular_impulse(float impulse) const;
  /// Lets it fall through the one-way shapes that it is on.
  void drop_through() const;

  /// 0 unless the body is dynamic or controlled. A dynamic body whose shapes have no mass weighs 1.
  [[nodiscard]] float mass() const;
  /// About the centre of mass, in mass times square units. 0 if it cannot turn.
  [[nodiscard]] float inertia() const;
  [[nodiscard]] Vec2 center_of_mass() const;
  [[nodiscard]] PrecisePoint precise_center_of_mass() const;
  /// As `BodyDef::mass`.
  void set_mass(float mass) const;
  /// Sets all three outright, with the centre in the body's frame.
  void set_mass_properties(const MassProperties& properties) const;
  /// Goes back to the shapes' densities.
  void reset_mass() const;

  [[nodiscard]] bool sleeping() const;
  /// Both act on the whole island: all that it touches or is joined to, directly or not.
  void wake() const;
  void sleep() const;

  [[nodiscard]] BodyType type() const;
  void set_type(BodyType type) const;
  /// A disabled body, with its shapes and joints, takes no part in steps or queries.
  [[nodiscard]] bool enabled() const;
  void set_enabled(bool enabled) const;
  /// These are as in `BodyDef`, with the same ranges.
  [[nodiscard]] float linear_damping() const;
  void set_linear_damping(float damping) const;
  [[nodiscard]] float angular_damping() const;
  void set_angular_damping(float damping) const;
  [[nodiscard]] float gravity_scale() const;
  void set_gravity_scale(float scale) const;
  [[nodiscard]] bool fixed_rotation() const;
  void set_fixed_rotation(bool fixed) const;
  [[nodiscard]] AxisLock axis_lock() const;
  void set_axis_lock(AxisLock lock) const;
  [[nodiscard]] int dominance() const;
  void set_dominance(int dominance) const;
  [[nodiscard]] bool bullet() const;
  void set_bullet(bool bullet) const;
  [[nodiscard]] bool allow_sleep() const;
  void set_allow_sleep(bool allow) const;
  [[nodiscard]] float care() const;
  void set_care(float care) const;
  /// The view lasts while the body has this name: until it is renamed or destroyed, a restore to
  /// before it was named, or a load. After that it may show other text, but never freed memory.
  [[nodiscard]] std::string_view name() const;
  void set_name(std::string_view name) const;
  /// These are for tags: words of 1 to 63 bytes that any number of bodies can share.
  [[nodiscard]] bool has_tag(std::string_view tag) const;
  void add_tag(std::string_view tag) const;
  void remove_tag(std::string_view tag) const;
  /// In the order that they were added. Each view lasts while the body has that tag, as in `name`.
  [[nodiscard]] Results<std::string_view> tags() const;
  [[nodiscard]] std::uint64_t user_data() const;
  void set_user_data(std::uint64_t data) const;
};

}  // namespace jounce
