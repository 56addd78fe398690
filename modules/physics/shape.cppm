// The shapes of bodies, their materials and their filters.
module;
#include <cstdint>
#include <limits>
#include <optional>
export module jounce.physics:shape;

import jounce.geometry;
import :handle;
import :results;

export namespace jounce {

/// A force, a torque or a bound that is never reached.
inline constexpr float unlimited = std::numeric_limits<float>::max();

/// How the friction or restitution of two materials becomes that of their contact.
enum class Mixing : std::uint8_t { geometric_mean, average, minimum, maximum, product };

/// What a surface is like.
struct Material {
  float friction = 0.6f;  ///< Coulomb's coefficient, 0 to 1,000.
  float restitution = 0;  ///< The share of the approach speed that a bounce gives back, 0 to 10.
  /// Slows rolling with a torque of this, times the radius, times the normal force. 0 to 1,000.
  float rolling_resistance = 0;
  /// A conveyor: where the outward normal is n, the surface runs along (n.y, -n.x). Units a second.
  /// Within 1e9.
  float surface_speed = 0;
  std::uint32_t id = 0;  ///< Yours, for footsteps and the like.
  /// These replace the world's rules. If both materials have one, the first of these wins:
  /// maximum, product, minimum, average, geometric mean.
  std::optional<Mixing> friction_mixing{};
  std::optional<Mixing> restitution_mixing{};

  constexpr bool operator==(const Material&) const = default;
};

/// A mask that lets every category through.
inline constexpr std::uint64_t all_categories = ~std::uint64_t{0};

/// Two shapes meet only if each one's mask has a bit of the other's category.
struct Filter {
  std::uint64_t category = 1;           ///< The bits for what it is.
  std::uint64_t mask = all_categories;  ///< The bits for what it meets.
  /// Overrides the masks between shapes of one group: positive always meet, negative never do.
  std::int32_t group = 0;

  [[nodiscard]] constexpr bool meets(const Filter& other) const {
    if (group != 0 && group == other.group) return group > 0;
    return (mask & other.category) != 0 && (other.mask & category) != 0;
  }
  constexpr bool operator==(const Filter&) const = default;
};

/// For `Body::add_shape` and its like.
struct ShapeDef {
  float density = 1;  ///< Mass per square metre, whatever the world's units. 0 to 1e9.
  Material material{};
  Filter filter{};
  bool sensor = false;   ///< Reports overlaps and stops nothing. It has no mass.
  bool one_way = false;  ///< Stops only what comes down on it from the side `one_way_normal`.
  /// In the body's frame. Zero means against gravity, as things stand when the shape is added.
  Vec2 one_way_normal{};
  bool pre_solve = false;  ///< Its contacts go through the pre-solve function and hooks.
  std::uint64_t user_data = 0;
  /// The most that one of its contacts can push in a step. What hits it harder goes on through,
  /// with the momentum that is left, and the `Hit` has this impulse. Above 0.
  float max_impulse = unlimited;
};

[[nodiscard]] std::optional<Error> validate(const ShapeDef& def);

/// A convex piece of a body. Changing one wakes whatever touches it.
class Shape : public Handle<Shape> {
 public:
  [[nodiscard]] bool valid() const;
  void destroy() const;
  [[nodiscard]] Body body() const;
  /// What makes a shape like this one as it is now, on a body at the same angle.
  [[nodiscard]] ShapeDef definition() const;
  /// Whether it belongs to a tile grid, which alone may replace or destroy it.
  [[nodiscard]] bool in_grid() const;
  /// Makes a tile grid's shape an ordinary one, and empties the cells that it stood for. Nothing
  /// that touches it notices. Any other shape stays as it is.
  void leave_grid() const;

  /// In the body's frame. The view dangles once any shape or tile of the world is added or changed,
  /// this one is destroyed, or the world is restored or loaded: copy the corners to keep them.
  [[nodiscard]] ConvexView convex() const;
  /// Replaces the geometry and updates the body's mass.
  void set_geometry(const Geometry& geometry) const;
  /// In the world.
  [[nodiscard]] Aabb bounds() const;
  [[nodiscard]] bool contains(Vec2 world_point) const;
  /// Their counterparts for large worlds.
  [[nodiscard]] Aabb bounds_from(PrecisePoint origin) const;
  [[nodiscard]] bool precise_contains(PrecisePoint point) const;

  /// Twice the way from its centroid to its nearest side, unless it was given more. Tolerances and
  /// continuous collision go by this.
  [[nodiscard]] float thickness() const;
  /// For a thin piece of a solid that is made of many: has it count as this thick, up to 1 m, so
  /// that nothing catches on it. It never counts as thinner than it is. `set_geometry` undoes this.
  void set_thickness(float thickness) const;

  /// These are as in `ShapeDef`, with the same ranges.
  [[nodiscard]] float density() const;
  void set_density(float density) const;
  [[nodiscard]] Material material() const;
  void set_material(const Material& material) const;
  [[nodiscard]] float max_impulse() const;
  void set_max_impulse(float impulse) const;
  [[nodiscard]] Filter filter() const;
  /// Also asks the world's pair filter about this shape again.
  void set_filter(const Filter& filter) const;
  [[nodiscard]] std::uint64_t user_data() const;
  void set_user_data(std::uint64_t data) const;

  [[nodiscard]] bool sensor() const;
  /// For a sensor, the shapes in it; for any other shape, the sensors that it is in. As of the
  /// last step.
  [[nodiscard]] Results<Shape> overlaps() const;

  [[nodiscard]] bool one_way() const;
  /// The solid side of a one-way shape or a one-sided segment, in the world. Otherwise nothing.
  [[nodiscard]] std::optional<Vec2> solid_side() const;
};

}  // namespace jounce
