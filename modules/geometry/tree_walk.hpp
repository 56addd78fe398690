// The tree's nodes and its two searches. These use SIMD, so they live outside the module.
#pragma once

#include <array>
#include <cstdint>

namespace jounce::tree_walk {

inline constexpr std::uint32_t fan_out = 8;

/// Unused slots hold an inside-out box, which nothing meets.
struct alignas(16) Node {
  std::array<float, fan_out> min_x, min_y, max_x, max_y;
  std::array<std::uint32_t, fan_out> child;  // ids in a leaf, and nodes otherwise
  std::uint32_t parent;                      // as node * fan_out + slot
  std::uint32_t count;
  float least_girth;  // since it was made
  bool leaf;
};

struct Area {
  float min_x, min_y, max_x, max_y;
};

/// The box `start`, moved along a unit direction.
struct Beam {
  Area start;
  float direction_x, direction_y, length;
};

void overlapping(const Node* nodes, std::uint32_t root, const Area& area,
                 void (*visit)(const void* context, std::uint32_t id), const void* context);

void along(const Node* nodes, std::uint32_t root, const Beam& beam,
           float (*visit)(const void* context, std::uint32_t id), const void* context);

}  // namespace jounce::tree_walk
