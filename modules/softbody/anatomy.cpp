// Works out a mesh's elements, masses and skin, and measures it as it deforms.
module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>
module jounce.softbody;

import :anatomy;

namespace jounce::softbody {
namespace {

/// A capsule's radius is at most these shares of the spacing, of its edge and of the body's
/// thickness there. With the last, two sides meet inside once the body is squashed by half.
constexpr float radius_per_spacing = 0.2f, radius_per_length = 0.4f, radius_per_thickness = 0.12f;
constexpr float least_radius_per_spacing = 0.02f;
/// What each of a node's two edges may take of its mass. The more that the skin has, the nearer a
/// contact's idea of what it pushes is to the truth.
constexpr float skin_share = 0.375f;
/// In 1 / (density spacing^2), of which an even mesh has 8. Slivers are softened to keep to this,
/// so that they cost at most twice the sub-steps.
constexpr float max_response = 32;
constexpr float least_mass = 1e-8f, greatest_mass = 1e14f;

bool add_elements(Anatomy& body) {
  const std::span points = body.mesh.points;
  body.masses.assign(points.size(), 0);
  for (const Corners& nodes : body.mesh.triangles) {
    if (std::ranges::max(nodes) >= points.size()) return false;
    const Vec2 d1 = points[nodes[1]] - points[nodes[0]];
    const Vec2 d2 = points[nodes[2]] - points[nodes[0]];
    const float area = cross(d1, d2) / 2;
    const float third = area * body.density / 3;
    if (!(area > 0 && third >= least_mass && third <= greatest_mass)) return false;
    body.elements.push_back({nodes, -perp(d2) / (4 * area), perp(d1) / (4 * area), area, area});
    for (const Index node : nodes) body.masses[node] += third;
    body.area += area;
    body.mass += 3 * third;
  }
  for (const float mass : body.masses) body.inverse_masses.push_back(1 / mass);
  return !points.empty() && std::ranges::min(body.masses) > 0;
}

// The stiffness matrix is at most that of a uniform stretch times the Laplacian, whose entries are
// the areas times the products of the gradients. Gershgorin's theorem bounds its eigenvalues by the
// sums of its rows.
bool bound_frequencies(Anatomy& body) {
  std::vector<float> sums(body.masses.size());
  for (const Element& element : body.elements) {
    const std::array g{-element.g1 - element.g2, element.g1, element.g2};
    for (Index i = 0; i < 3; ++i) {
      for (const Vec2 other : g)
        sums[element.nodes[i]] +=
            4 * element.area * std::abs(dot(g[i], other)) * body.inverse_masses[element.nodes[i]];
    }
  }
  const float most = max_response / (body.density * body.mesh.spacing * body.mesh.spacing);
  for (Element& element : body.elements) {
    const auto [a, b, c] = element.nodes;
    element.weight *= most / std::max({most, sums[a], sums[b], sums[c]});
  }
  body.response = std::min(most, std::ranges::max(sums));
  return body.response > 0 && std::isfinite(std::ranges::max(sums));
}

bool add_edges(Anatomy& body) {
  const std::optional twins = twins_of(body.mesh.triangles);
  if (!twins) return false;
  std::vector<Index> leaving(body.masses.size(), none);
  for (Index side = 0; side < size_of(*twins); ++side) {
    if ((*twins)[side] != none) continue;
    const Corners& nodes = body.mesh.triangles[side / 3];
    if (std::exchange(leaving[nodes[side % 3]], size_of(body.edges)) != none) return false;
    body.edges.push_back({nodes[side % 3], nodes[(side + 1) % 3], side});
  }
  for (Index i = 0; i < size_of(body.edges); ++i) {
    const Index next = body.edges[i].next = leaving[body.edges[i].to];
    if (next == none || std::exchange(body.edges[next].previous, i) != none) return false;
  }
  return !body.edges.empty();
}

void trace_borders(Anatomy& body) {
  const std::span x = body.mesh.points;
  const std::span edges = body.edges;
  std::vector<bool> walked(edges.size());
  float greatest = 0;
  for (Index first = 0; first < size_of(edges); ++first) {
    if (walked[first]) continue;
    std::vector<Index>& ring = body.borders.emplace_back();
    const Vec2 start = x[edges[first].from];
    float twice_area = 0;
    for (Index i = first; !walked[i]; i = edges[i].next) {
      walked[i] = true;
      ring.push_back(i);
      twice_area += cross(x[edges[i].from] - start, x[edges[i].to] - start);
    }
    if (twice_area > greatest) std::swap(ring, body.borders.front());
    greatest = std::max(greatest, twice_area);
  }
}

void fit_skin(Anatomy& body) {
  const std::span x = body.mesh.points;
  const float spacing = body.mesh.spacing;
  body.own_masses = body.masses;
  for (Edge& edge : body.edges) {
    const Vec2 along = x[edge.to] - x[edge.from];
    const Vec2 middle = x[edge.from] + along / 2;
    const Vec2 inward = perp(normalize(along));
    float radius = std::min(radius_per_spacing * spacing, radius_per_length * length(along));
    for (const Edge& other : body.edges) {
      // The far side of a crack lies on the edge itself.
      if (x[other.from] == x[edge.to] && x[other.to] == x[edge.from]) continue;
      if (const auto thickness = exit_distance(x[other.from], x[other.to], middle, inward))
        radius = std::min(radius, radius_per_thickness * *thickness);
    }
    edge.radius = std::max(radius, least_radius_per_spacing * spacing);
    edge.ends_reflex = cross(along, x[body.edges[edge.next].to] - x[edge.to]) <= 0;
    edge.end_mass = skin_share * std::min(body.masses[edge.from], body.masses[edge.to]);
    body.own_masses[edge.from] -= edge.end_mass;
    body.own_masses[edge.to] -= edge.end_mass;
  }
}

/// How far from a corner, in radii, the axes of its two capsules meet: the tangent of half the
/// turn. Near a whole reversal, only the mesh at rest tells a spike from a crack.
float miter(Vec2 before, Vec2 after, bool reflex) {
  constexpr float sharp_cosine = -0.6f, sharp_tangent = 2;
  const float sizes = std::sqrt(length_squared(before)) * std::sqrt(length_squared(after));
  if (dot(before, after) > sharp_cosine * sizes)
    return std::max(cross(before, after) / (sizes + dot(before, after)), -1.0f);
  return reflex ? -1 : sharp_tangent;
}

}  // namespace

float nearest_share(Vec2 from, Vec2 to, Vec2 point) {
  const float size = length_squared(to - from);
  return size > 0 ? std::clamp(dot(point - from, to - from) / size, 0.0f, 1.0f) : 0;
}

std::optional<float> exit_distance(Vec2 from, Vec2 to, Vec2 start, Vec2 direction) {
  constexpr float margin = 1e-3f;  // so that no ray passes between two edges
  const float facing = cross(direction, to - from);
  if (!(facing > 0)) return std::nullopt;
  const float share = cross(from - start, direction) / facing;
  const float reach = cross(from - start, to - from) / facing;
  if (share < -margin || share > 1 + margin || reach <= 0) return std::nullopt;
  return reach;
}

std::optional<std::vector<Index>> twins_of(std::span<const Corners> triangles) {
  using Key = std::array<Index, 3>;  // from, to, side
  std::vector<Key> keys;
  keys.reserve(3 * triangles.size());
  for (Index side = 0; side < 3 * size_of(triangles); ++side)
    keys.push_back({triangles[side / 3][side % 3], triangles[side / 3][(side + 1) % 3], side});
  std::ranges::sort(keys);
  const auto alike = [](const Key& a, const Key& b) { return a[0] == b[0] && a[1] == b[1]; };
  if (std::ranges::adjacent_find(keys, alike) != keys.end()) return std::nullopt;
  std::vector<Index> twins(keys.size(), none);
  for (const auto& [from, to, side] : keys) {
    const Key back{to, from, 0};
    const auto found = std::ranges::lower_bound(keys, back);
    if (found != keys.end() && alike(*found, back)) twins[side] = (*found)[2];
  }
  return twins;
}

std::optional<Anatomy> Anatomy::of(Triangulation mesh, float density) {
  Anatomy body;
  body.mesh = std::move(mesh);
  body.density = density;
  if (!(body.mesh.spacing > 0) || !add_elements(body) || !bound_frequencies(body) ||
      !add_edges(body))
    return std::nullopt;
  trace_borders(body);
  fit_skin(body);
  Hasher hasher;
  hasher.add(density, body.mesh.spacing);
  for (const Vec2 point : body.mesh.points) hasher.add(point);
  for (const auto& [a, b, c] : body.mesh.triangles) hasher.add(a, b, c);
  body.digest = hasher.value();
  return body;
}

// The axis lies a radius inside, so that the capsule's outer face is the edge itself.
std::array<Vec2, 2> Anatomy::axis_of(const Edge& edge, std::span<const Vec2> x) const {
  constexpr float most_trimmed = 0.45f;  // of the edge, at each end
  // A patch cannot tell which of its nodes is pushed along it. So at a corner its end lies back,
  // and leaves such a push to the face of its neighbour.
  constexpr float recess = 1.25f;
  const Edge& previous = edges[edge.previous];
  const Vec2 along = x[edge.to] - x[edge.from];
  const float size = length(along);
  const Vec2 direction = size > 0 ? along / size : Vec2{1, 0};
  const auto trim = [&](float radii) {
    return direction * std::min(std::max(radii, radii * recess) * edge.radius, most_trimmed * size);
  };
  const Vec2 inward = perp(direction) * edge.radius;
  return {x[edge.from] + inward +
              trim(miter(x[edge.from] - x[previous.from], along, previous.ends_reflex)),
          x[edge.to] + inward -
              trim(miter(along, x[edges[edge.next].to] - x[edge.to], edge.ends_reflex))};
}

float Anatomy::area_at(std::span<const Vec2> x) const {
  float twice = 0;
  for (const Edge& edge : edges) twice += cross(x[edge.from] - x[0], x[edge.to] - x[edge.from]);
  return twice / 2;
}

int Anatomy::winding_at(std::span<const Vec2> x, Vec2 point) const {
  int winding = 0;
  for (const Edge& edge : edges) winding += winding_of(x[edge.from], x[edge.to], point);
  return winding;
}

Vec2 Anatomy::mean_of(std::span<const Vec2> by_node) const {
  Vec2 sum;
  for (Index i = 0; i < size_of(masses); ++i) sum += (by_node[i] - by_node[0]) * masses[i];
  return by_node[0] + sum / mass;
}

float Anatomy::inertia_at(std::span<const Vec2> x) const {
  const Vec2 center = mean_of(x);
  float inertia = 0;
  for (Index i = 0; i < size_of(masses); ++i) inertia += masses[i] * length_squared(x[i] - center);
  return inertia;
}

float Anatomy::spin_of(std::span<const Vec2> x, std::span<const Vec2> velocities) const {
  const Vec2 center = mean_of(x);
  float momentum = 0, inertia = 0;
  for (Index i = 0; i < size_of(masses); ++i) {
    momentum += masses[i] * cross(x[i] - center, velocities[i] - velocities[0]);
    inertia += masses[i] * length_squared(x[i] - center);
  }
  return inertia > 0 ? momentum / inertia : 0;
}

}  // namespace jounce::softbody
