// The records of a contact. The kernels declare them, since they read them directly.
module;
#include <algorithm>
#include <cstdint>

#include "../kernels/kernels.hpp"
module jounce.physics:contact_record;

import jounce.geometry;
import :field_list;
import :table;

namespace jounce {

using ContactPair = kernel::ContactPair;
using ContactManifold = kernel::ContactManifold;
using ContactExtras = kernel::ContactExtras;

/// The bits of `ContactPair::flags`.
struct PairFlag {
  static constexpr std::uint16_t solid = 1 << 0;  // the solver sees it
  static constexpr std::uint16_t sensor = 1 << 1;
  static constexpr std::uint16_t proximity = 1 << 2;  // it touches by distance, after the solve
  static constexpr std::uint16_t touching = 1 << 3;   // its begin event has had no end yet
  static constexpr std::uint16_t terrain = kernel::terrain_flag;  // a is not dynamic
  static constexpr std::uint16_t sided = 1 << 5;                  // a shape is one-way or one-sided
  static constexpr std::uint16_t dropping = 1 << 6;               // through a one-way shape
  static constexpr std::uint16_t pre_solve = 1 << 7;
  static constexpr std::uint16_t bouncy = 1 << 8;  // both are dynamic, and it passes impacts on
  /// It may have a most impulse or friction, or its bodies' own masses may not apply to it.
  static constexpr std::uint16_t special = 1 << 9;
  /// Its points are those of an impact later in the step. With none, that is left to the queue.
  static constexpr std::uint16_t foreseen = 1 << 10;
  static constexpr std::uint16_t struck = 1 << 11;  // in the queue of impacts, while that runs
  /// That body is dynamic, and has other shapes.
  static constexpr std::uint16_t seams_a = kernel::seams_a_flag;
  static constexpr std::uint16_t seams_b = kernel::seams_b_flag;
  /// Its manifold must be made again, even if its bodies are still.
  static constexpr std::uint16_t outdated = 1 << 14;
};

inline bool has(const ContactPair& pair, std::uint16_t flags) { return (pair.flags & flags) != 0; }
inline void set_flag(ContactPair& pair, std::uint16_t flag, bool on) {
  pair.flags = static_cast<std::uint16_t>(on ? pair.flags | flag : pair.flags & ~flag);
}

/// `ContactPair::kind`: twice the most corners on a side, plus 1 if rounded; or one of these two.
inline constexpr std::uint8_t no_manifold = 0;
inline constexpr std::uint8_t large_polygons = 1;
inline constexpr std::uint8_t kind_count = 2 * kernel::max_corners + 2;

/// Circles go with segments and triangles with boxes, since the kernels treat them alike.
inline std::uint8_t kind_of(Index corners, bool rounded) {
  if (corners > kernel::max_corners) return large_polygons;
  return static_cast<std::uint8_t>(2 * (corners + (corners == 1 || corners == 3 ? 1 : 0)) +
                                   (rounded ? 1 : 0));
}

template <>
struct Fields<ContactPair> {
  static constexpr void list(auto& p, auto& field) {
    field(p.shape_a, cached(0));
    field(p.shape_b, cached(1));
    field(p.flags, cached(2));
    field(p.point_count, cached(3));
    for (auto* index : {&p.body_a, &p.body_b, &p.core_a, &p.core_b, &p.link})
      field(*index, derived);
    field(p.kind, derived);
  }
};
static_assert(lists_every_field<ContactPair>());

/// What follows from the materials is not hashed.
template <>
struct Fields<ContactManifold> {
  static constexpr void list(auto& m, auto& field) {
    field(m.normal_x, cached(4));
    field(m.normal_y, cached(5));
    field(m.separation_1, cached(6));
    field(m.separation_2, cached(7));
    field(m.arm_a1, cached(8));
    field(m.arm_b1, cached(9));
    field(m.arm_a2, cached(10));
    field(m.arm_b2, cached(11));
    field(m.tangent_arm_a, cached(12));
    field(m.tangent_arm_b, cached(13));
    field(m.friction, unhashed(cached(14)));
    field(m.restitution, unhashed(cached(15)));
    field(m.normal_force_1, cached(18));
    field(m.normal_force_2, cached(19));
    field(m.friction_force, cached(20));
    field(m.rolling_torque, cached(21));
  }
};
static_assert(lists_every_field<ContactManifold>());

template <>
struct Fields<ContactExtras> {
  static constexpr void list(auto& e, auto& field) {
    field(e.surface_speed, unhashed(cached(16)));
    field(e.rolling_resistance, unhashed(cached(17)));
    field(e.approach_speed, unhashed(cached(22)));
    field(e.normal_impulse, unhashed(cached(23)));
  }
};
static_assert(lists_every_field<ContactExtras>());

inline Vec2 normal_of(const ContactManifold& manifold) {
  return {manifold.normal_x, manifold.normal_y};
}
inline float min_separation(const ContactManifold& manifold) {
  return std::min(manifold.separation_1, manifold.separation_2);
}

}  // namespace jounce
