// Gravity among many points, by the tree of Barnes and Hut (1986), with quadrupole moments, and
// with one walk for each leaf in place of one for each point (Barnes, 1990).
module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>
module jounce.behavior;

import jounce.check;
import :limits;

namespace jounce {
namespace {

/// Points that share a walk: a whole number of vectors at any SIMD width.
constexpr std::uint32_t leaf_size = 16;
/// Radians. A walk is not repeated once its opening angle is this small.
constexpr float min_opening = 0.1f;
/// Metres. A point's pull on itself is zero, as long as the softening is not.
constexpr float default_softening = 0.01f, min_softening = 1e-6f;

/// Points that are pulled together, a lane each, so that the compiler can vectorise over them
/// without changing the order of any sum.
struct LeafLanes {
  std::array<float, leaf_size> x{}, y{}, pull_x{}, pull_y{};
};

struct Source {
  Vec2 position;
  float mass;
  std::uint32_t index;
};

/// A run of sources. Its first child follows it, and its other children follow their elders' ends.
struct Node {
  std::uint32_t first = 0, last = 0;
  std::uint32_t end = 0;  // the node after its last descendant
  Aabb box{};
  Vec2 center{};
  float mass = 0;
  float xx = 0, xy = 0, yy = 0;  // second moments about the centre, for each unit of mass
  float radius_squared = 0;      // from the centre to the farthest source
};

void pull_by_point(LeafLanes& p, const Source& source, float softening) {
  for (std::uint32_t i = 0; i < leaf_size; ++i) {
    const float x = source.position.x - p.x[i];
    const float y = source.position.y - p.y[i];
    const float square = x * x + y * y + softening;
    const float inverse = 1 / (square * std::sqrt(square));
    p.pull_x[i] += x * inverse * source.mass;
    p.pull_y[i] += y * inverse * source.mass;
  }
}

// With d toward the centre, r its softened length and I the moments, the Taylor series of d / r^3
// to second order is (d (1 - 1.5 tr I / r^2 + 7.5 d.I.d / r^4) - 3 I d / r^2) / r^3.
void pull_by_node(LeafLanes& p, const Node& node, float softening) {
  for (std::uint32_t i = 0; i < leaf_size; ++i) {
    const float x = node.center.x - p.x[i];
    const float y = node.center.y - p.y[i];
    const float over_square = 1 / (x * x + y * y + softening);
    const float turned_x = (node.xx * x + node.xy * y) * over_square;
    const float turned_y = (node.xy * x + node.yy * y) * over_square;
    const float along =
        1 + (7.5f * (x * turned_x + y * turned_y) - 1.5f * (node.xx + node.yy)) * over_square;
    const float scale = node.mass * over_square * std::sqrt(over_square);
    p.pull_x[i] += (x * along - 3 * turned_x) * scale;
    p.pull_y[i] += (y * along - 3 * turned_y) * scale;
  }
}

float softening_of(const MutualGravityDef& def, const World& world) {
  const float meter = world.settings().units_per_meter;
  return std::max(def.softening.value_or(default_softening * meter), min_softening * meter);
}

Node summarise(std::span<const Source> sources) {
  const Vec2 origin = sources.front().position;
  Node node{.box = {origin, origin}};
  Vec2 moment;
  for (const Source& source : sources) {
    node.box = merge(node.box, {source.position, source.position});
    node.mass += source.mass;
    moment += (source.position - origin) * source.mass;
  }
  node.center = origin + moment / node.mass;
  for (const Source& source : sources) {
    const Vec2 d = source.position - node.center;
    const float share = source.mass / node.mass;
    node.xx += d.x * d.x * share;
    node.xy += d.x * d.y * share;
    node.yy += d.y * d.y * share;
    node.radius_squared = std::max(node.radius_squared, length_squared(d));
  }
  return node;
}

/// Halves each run across its longer side, into whole leaves. The order is total, so every standard
/// library makes the same halves; sorting the leaves settles the order within them.
void build(std::vector<Node>& nodes, std::span<Source> all, std::uint32_t first,
           std::uint32_t last) {
  const std::span<Source> run = all.subspan(first, last - first);
  const std::size_t self = nodes.size();
  nodes.emplace_back();
  if (run.size() <= leaf_size) {
    std::ranges::sort(run, {}, &Source::index);
  } else {
    Aabb box{run[0].position, run[0].position};
    for (const Source& source : run) box = merge(box, {source.position, source.position});
    const auto axis = box.size().x >= box.size().y ? &Vec2::x : &Vec2::y;
    const std::uint32_t half = (last - first + 2 * leaf_size - 1) / (2 * leaf_size) * leaf_size;
    std::ranges::nth_element(run, run.begin() + half, {}, [&](const Source& source) {
      return std::pair(source.position.*axis, source.index);
    });
    build(nodes, all, first, first + half);
    build(nodes, all, first + half, last);
  }
  nodes[self] = summarise(run);
  nodes[self].first = first;
  nodes[self].last = last;
  nodes[self].end = static_cast<std::uint32_t>(nodes.size());
}

LeafLanes pull_on(const Node& leaf, std::span<const Node> nodes, std::span<const Source> sources,
                  float opening, float softening) {
  LeafLanes lanes;
  for (std::uint32_t i = 0; i < leaf_size; ++i) {
    const Vec2 position = sources[std::min(leaf.first + i, leaf.last - 1)].position;
    lanes.x[i] = position.x;
    lanes.y[i] = position.y;
  }
  float gross = 0;  // the sum of the groups' pulls, were they all one way
  for (std::uint32_t at = 0; at < nodes.size();) {
    const Node& node = nodes[at];
    const Vec2 nearest = max(leaf.box.min, min(leaf.box.max, node.center));
    const float square = length_squared(node.center - nearest);
    // A node stands for its points if its diameter over its distance is under the opening angle.
    if (4 * node.radius_squared < opening * opening * square) {
      pull_by_node(lanes, node, softening);
      gross += node.mass / (square + softening);
      at = node.end;
    } else if (++at == node.end) {
      for (std::uint32_t i = node.first; i < node.last; ++i)
        pull_by_point(lanes, sources[i], softening);
    }
  }
  // The error goes by the gross pull. Where that nearly cancels, the error would swamp what is
  // left. The first term that the series drops is of the third order in the opening angle.
  for (std::uint32_t i = 0; i < leaf_size && opening > min_opening; ++i) {
    if (length({lanes.pull_x[i], lanes.pull_y[i]}) < gross * opening * opening * opening / 2)
      return pull_on(leaf, nodes, sources, opening / 2, softening);
  }
  return lanes;
}

}  // namespace

std::optional<Error> validate(const MutualGravityDef& def) {
  const StandardFloats floats;
  return Check("MutualGravityDef")
      .place("origin", def.origin, limits::magnitude)
      .finite("strength", def.strength)
      .non_negative("softening", def.softening.value_or(0), limits::radius)
      .count("exact_up_to", def.exact_up_to, 0, 1'000'000'000)
      .within("opening", def.opening, 0, 1)
      .error();
}

MutualGravity::MutualGravity(MutualGravityDef def) : ConfigurableField(std::move(def)) {}

// The others are taken to stay where they are.
Vec2 MutualGravity::predicted_acceleration(Body body, PrecisePoint center, Vec2) {
  if (!targets().includes(body)) return {};
  const float softening = softening_of(settings(), world());
  Vec2 pull;
  for (const Body other : targets().in(world())) {
    const Vec2 toward = other.precise_center_of_mass() - center;
    const float square = length_squared(toward) + softening * softening;
    if (other != body) pull += toward * (other.mass() / (square * std::sqrt(square)));
  }
  return pull * settings().strength;
}

void MutualGravity::accelerate(std::span<const PointMass> points, std::span<Vec2> accelerations) {
  const MutualGravityDef& def = settings();
  std::vector<Source> sources;
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    if (is_finite(points[i].position)) sources.push_back({points[i].position, points[i].mass, i});
  }
  if (sources.empty()) return;
  std::vector<Node> nodes;
  build(nodes, sources, 0, static_cast<std::uint32_t>(sources.size()));

  const float softening = softening_of(def, world());
  const float opening = std::cmp_less_equal(sources.size(), def.exact_up_to) ? 0 : def.opening;
  for (const Node& leaf : nodes) {
    if (leaf.last - leaf.first > leaf_size) continue;
    const LeafLanes lanes = pull_on(leaf, nodes, sources, opening, softening * softening);
    for (std::uint32_t i = 0; i < leaf.last - leaf.first; ++i) {
      accelerations[sources[leaf.first + i].index] +=
          Vec2{lanes.pull_x[i], lanes.pull_y[i]} * def.strength;
    }
  }
}

}  // namespace jounce
