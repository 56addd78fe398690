// A soft body's mesh, and all that follows from it. None of this changes unless it tears.
module;
#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>
module jounce.softbody:anatomy;

import jounce.physics;

namespace jounce::softbody {

using Index = std::uint32_t;
inline constexpr Index none = std::numeric_limits<Index>::max();
inline constexpr Index max_nodes = 4000;

/// It winds from +x toward +y. Side k of the triangle t runs from its corner k to the next, and has
/// the number 3 t + k.
using Corners = std::array<Index, 3>;

template <class List>
inline Index size_of(const List& list) {
  return static_cast<Index>(list.size());
}

// The plane as complex numbers.
inline Vec2 times(Vec2 a, Vec2 b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }
inline Vec2 conjugate(Vec2 v) { return {v.x, -v.y}; }

inline Aabb bounds_of(std::span<const Vec2> points) {
  Aabb box{points[0], points[0]};
  for (const Vec2 point : points) box = merge(box, {point, point});
  return box;
}

/// Where a point is nearest, along a segment from 0 to 1.
float nearest_share(Vec2 from, Vec2 to, Vec2 point);
inline float distance_to_segment(Vec2 from, Vec2 to, Vec2 point) {
  return distance(lerp(from, to, nearest_share(from, to, point)), point);
}
/// What an edge adds to the number of times that its ring winds round the point.
inline int winding_of(Vec2 from, Vec2 to, Vec2 point) {
  if ((from.y <= point.y) == (to.y <= point.y)) return 0;
  const float side = cross(to - from, point - from);
  return to.y > from.y ? (side > 0 ? 1 : 0) : (side < 0 ? -1 : 0);
}
using Line = std::array<Vec2, 2>;
inline bool cross_each_other(const Line& a, const Line& b) {
  const auto straddles = [](const Line& line, const Line& ends) {
    const Vec2 along = line[1] - line[0];
    return (cross(along, ends[0] - line[0]) > 0) != (cross(along, ends[1] - line[0]) > 0);
  };
  return straddles(a, b) && straddles(b, a);
}
/// How far along a ray it passes out through an edge that has the body on its left.
std::optional<float> exit_distance(Vec2 from, Vec2 to, Vec2 start, Vec2 direction);

struct Triangulation {
  std::vector<Vec2> points;
  std::vector<Corners> triangles;
  float spacing = 0;
};

/// The outline must be valid. It gives nothing if the mesh would have too many nodes, or none fits.
std::optional<Triangulation> triangulate(const Outline& outline, std::optional<float> spacing);
/// The geometry must be valid, and have an area.
Outline outline_of(const Geometry& geometry, std::optional<float> spacing);
/// For each side, the one that runs the other way along it, or none. Nothing, if two run alike.
std::optional<std::vector<Index>> twins_of(std::span<const Corners> triangles);

/// A linear map of the plane, as z -> a z + b conj(z). It stretches by |a| + |b| at most and by
/// |a| - |b| at least, which is negative if it mirrors; a rotation has |a| = 1 and b = 0.
struct Deformation {
  Vec2 a;
  Vec2 b;
};

struct Element {
  Corners nodes;
  Vec2 g1, g2;  // half the gradients of the shape functions of corners 1 and 2
  float area;
  float weight;  // that, or less if it is too thin to have its full stiffness

  /// Of positions, or its rate from velocities: a = sum x conj(g), and b = sum x g.
  [[nodiscard]] inline Deformation deformation(std::span<const Vec2> x) const {
    const Vec2 d1 = x[nodes[1]] - x[nodes[0]];
    const Vec2 d2 = x[nodes[2]] - x[nodes[0]];
    return {times(d1, conjugate(g1)) + times(d2, conjugate(g2)), times(d1, g1) + times(d2, g2)};
  }
  /// The greatest share by which it is stretched.
  [[nodiscard]] inline float strain(std::span<const Vec2> x) const {
    const auto [a, b] = deformation(x);
    return length(a) + length(b) - 1;
  }
};

/// Of the border, with the body on its left.
struct Edge {
  Index from, to;
  Index side;
  Index previous = none, next = none;
  float radius = 0;          // of its capsule
  float end_mass = 0;        // that its body has from each of its nodes
  bool ends_reflex = false;  // at rest, the border turns away from the body at `to`
};

struct Anatomy {
  /// Nothing, unless it is the mesh of a region. The density is for a square unit.
  static std::optional<Anatomy> of(Triangulation mesh, float density);

  /// The ends of the axis of an edge's capsule, with the nodes at `x`.
  [[nodiscard]] std::array<Vec2, 2> axis_of(const Edge& edge, std::span<const Vec2> x) const;
  [[nodiscard]] float area_at(std::span<const Vec2> x) const;
  [[nodiscard]] int winding_at(std::span<const Vec2> x, Vec2 point) const;
  [[nodiscard]] Vec2 mean_of(std::span<const Vec2> by_node) const;
  /// About the centre of mass.
  [[nodiscard]] float inertia_at(std::span<const Vec2> x) const;
  /// The angular momentum over that.
  [[nodiscard]] float spin_of(std::span<const Vec2> x, std::span<const Vec2> velocities) const;

  Triangulation mesh;
  float density = 0;
  std::vector<Element> elements;
  std::vector<Edge> edges;                  // in order of side
  std::vector<std::vector<Index>> borders;  // rings of those, the outer one first
  std::vector<float> masses;                // by node: a third of each of its triangles
  std::vector<float> own_masses;            // what the skin leaves of that to the node's body
  std::vector<float> inverse_masses;
  float area = 0;
  float mass = 0;
  /// No mode's squared frequency is over this, times the stiffness of a uniform stretch.
  float response = 0;
  std::uint64_t digest = 0;
};

}  // namespace jounce::softbody
