#include "tree_walk.hpp"

#include <hwy/highway.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>

namespace jounce::tree_walk {
namespace {

// A node is too small to repay run-time dispatch, so this uses the baseline instruction set.
namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, 4> tag;
constexpr std::size_t lanes = hn::MaxLanes(tag);

// A search keeps at most fan_out - 1 nodes waiting at each level, and a level is added only when
// the root splits, which takes twice as many insertions each time.
constexpr std::size_t stack_size = std::size_t{fan_out} * 48;

auto load(const std::array<float, fan_out>& row, std::size_t first) {
  return hn::Load(tag, &row[first]);
}

/// One axis of the slab test: the distances at which the beam enters and leaves a box.
struct Slab {
  Slab(float low, float high, float direction)
      : forward(direction >= 0),
        rate(std::abs(direction) < 1e-20f ? (forward ? 1e20f : -1e20f) : 1 / direction),
        front(forward ? high : low),
        back(forward ? low : high) {}

  [[nodiscard]] auto enter(const std::array<float, fan_out>& low,
                           const std::array<float, fan_out>& high, std::size_t first) const {
    return hn::Mul(hn::Sub(load(forward ? low : high, first), hn::Set(tag, front)),
                   hn::Set(tag, rate));
  }
  // A beam that runs along a box's border would leave at distance 0, were it not for the extra.
  [[nodiscard]] auto leave(const std::array<float, fan_out>& low,
                           const std::array<float, fan_out>& high, std::size_t first) const {
    const auto room = hn::Sub(load(forward ? high : low, first), hn::Set(tag, back));
    return hn::Mul(hn::Add(room, hn::Set(tag, forward ? 1e-9f : -1e-9f)),
                   hn::Set(tag, rate * 1.000001f));
  }

  bool forward;
  float rate;
  float front;
  float back;
};

}  // namespace

void overlapping(const Node* nodes, std::uint32_t root, const Area& area,
                 void (*visit)(const void*, std::uint32_t), const void* context) {
  std::array<std::uint32_t, stack_size> stack;
  std::size_t waiting = 0;
  stack[waiting++] = root;
  while (waiting > 0) {
    const Node& node = nodes[stack[--waiting]];
    std::uint64_t met = 0;
    for (std::size_t i = 0; i < fan_out; i += lanes) {
      const auto in_x = hn::And(hn::Le(load(node.min_x, i), hn::Set(tag, area.max_x)),
                                hn::Ge(load(node.max_x, i), hn::Set(tag, area.min_x)));
      const auto in_y = hn::And(hn::Le(load(node.min_y, i), hn::Set(tag, area.max_y)),
                                hn::Ge(load(node.max_y, i), hn::Set(tag, area.min_y)));
      met |= hn::BitsFromMask(tag, hn::And(in_x, in_y)) << i;
    }
    for (met &= (1U << node.count) - 1; met != 0; met &= met - 1) {
      const std::uint32_t child = node.child[std::countr_zero(met)];
      if (node.leaf) {
        visit(context, child);
      } else {
        stack[waiting++] = child;
      }
    }
  }
}

void along(const Node* nodes, std::uint32_t root, const Beam& beam,
           float (*visit)(const void*, std::uint32_t), const void* context) {
  struct Waiting {
    float distance;
    std::uint32_t index;
    bool item;
  };
  const Slab x(beam.start.min_x, beam.start.max_x, beam.direction_x);
  const Slab y(beam.start.min_y, beam.start.max_y, beam.direction_y);
  float limit = beam.length;
  std::array<Waiting, stack_size> stack;
  std::size_t waiting = 0;
  stack[waiting++] = {0, root, false};
  while (waiting > 0) {
    const Waiting top = stack[--waiting];
    if (top.distance > limit) continue;
    if (top.item) {
      limit = std::min(limit, visit(context, top.index));
      continue;
    }
    const Node& node = nodes[top.index];
    alignas(16) std::array<float, fan_out> distance;
    std::uint64_t met = 0;
    for (std::size_t i = 0; i < fan_out; i += lanes) {
      const auto enter =
          hn::Max(hn::Max(x.enter(node.min_x, node.max_x, i), y.enter(node.min_y, node.max_y, i)),
                  hn::Zero(tag));
      const auto leave =
          hn::Min(hn::Min(x.leave(node.min_x, node.max_x, i), y.leave(node.min_y, node.max_y, i)),
                  hn::Set(tag, limit));
      hn::Store(enter, tag, &distance[i]);
      met |= hn::BitsFromMask(tag, hn::Le(enter, leave)) << i;
    }
    const std::size_t floor = waiting;
    for (met &= (1U << node.count) - 1; met != 0; met &= met - 1) {
      const int slot = std::countr_zero(met);
      std::size_t place = waiting++;
      for (; place > floor && stack[place - 1].distance < distance[slot]; --place)
        stack[place] = stack[place - 1];
      stack[place] = {distance[slot], node.child[slot], node.leaf};
    }
  }
}

}  // namespace jounce::tree_walk
