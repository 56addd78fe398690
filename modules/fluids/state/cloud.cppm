// Particles in columns, sorted by row and then along x, so that those near a place are found by
// bisection.
module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>
module jounce.fluids:cloud;

import jounce.physics;

namespace jounce::fluids {

using Index = std::uint32_t;
inline constexpr Index none = ~Index{0};

/// A row of the grid is as high as the kernel's support, and this many cells are as wide.
inline constexpr std::int32_t cells_per_support = 4;

/// One particle of a cloud.
struct Member {
  Vec2 position{};
  Vec2 velocity{};
  float stress = 0;   // the stiffness times the strain
  float relaxed = 0;  // the same, smoothed
  Index slot = none;  // none once it has been removed
  std::uint8_t substance = 0;
};

struct GridRow {
  std::int32_t row;
  Index first, last;
};

/// Consecutive particles.
struct Run {
  Index first, last;
};

/// Working memory of `Cloud::sort`.
struct SortBuffers {
  std::vector<std::int32_t> rows, cells;
  std::vector<Index> order, other, counts;
  std::array<std::vector<float>, 6> floats;
  std::vector<Index> slots;
  std::vector<std::uint8_t> substances;
};

/// The columns are longer than `size()`, by what the kernels may read.
class Cloud {
 public:
  std::vector<float> x, y, vx, vy, stress, relaxed;
  std::vector<Index> slot;
  std::vector<std::uint8_t> substance;

  [[nodiscard]] inline Index size() const { return size_; }
  /// Those from here on were added since the last sort.
  [[nodiscard]] inline Index sorted() const { return sorted_; }
  [[nodiscard]] inline bool tidy() const { return sorted_ == size_ && !has_holes_; }
  [[nodiscard]] inline Vec2 position(Index i) const { return {x[i], y[i]}; }
  [[nodiscard]] inline Vec2 velocity(Index i) const { return {vx[i], vy[i]}; }
  inline void set_position(Index i, Vec2 p) { x[i] = p.x, y[i] = p.y; }
  inline void set_velocity(Index i, Vec2 v) { vx[i] = v.x, vy[i] = v.y; }
  [[nodiscard]] Member operator[](Index i) const;

  void push_back(const Member& member);
  inline void remove(Index i) { slot[i] = none, has_holes_ = true; }
  /// Drops the removed ones, and sorts the rest. Equals keep their order.
  void sort(const World& world, float support, SortBuffers& buffers);
  /// Takes the first `count` as sorted. False if they are not.
  bool assume_sorted(Index count, float support);

  [[nodiscard]] inline std::span<const GridRow> rows() const { return rows_; }
  [[nodiscard]] inline std::span<const std::int32_t> cells() const { return cells_; }
  [[nodiscard]] inline std::int32_t cell(Index i) const { return cells_[i]; }
  [[nodiscard]] inline std::int32_t row_at(float at_y) const { return floor_of(at_y * per_row_); }
  [[nodiscard]] inline std::int32_t cell_at(float at_x) const { return floor_of(at_x * per_cell_); }
  [[nodiscard]] std::span<const GridRow> rows_between(float low, float high) const;

  /// The first of a run whose cell is not below this one.
  [[nodiscard]] inline Index lower_bound(Run run, std::int32_t least) const {
    return static_cast<Index>(
        std::lower_bound(cells_.begin() + run.first, cells_.begin() + run.last, least) -
        cells_.begin());
  }
  [[nodiscard]] inline Run between(const GridRow& row, std::int32_t low, std::int32_t high) const {
    return {lower_bound({row.first, row.last}, low), lower_bound({row.first, row.last}, high + 1)};
  }

  /// Every live particle in a box, and some that are near it.
  template <class Visit>
  void for_each_near(const Aabb& box, Visit visit) const {
    for (const GridRow& row : rows_between(box.min.y, box.max.y)) {
      const Run run = between(row, cell_at(box.min.x), cell_at(box.max.x));
      for (Index i = run.first; i < run.last; ++i) {
        if (slot[i] != none) visit(i);
      }
    }
    for (Index i = sorted_; i < size_; ++i) {
      if (slot[i] != none && box.contains(position(i))) visit(i);
    }
  }

 private:
  static inline std::int32_t floor_of(float value) {
    constexpr float most = 0x1p28f;
    const float held = std::min(std::max(value, -most), most);
    const auto whole = static_cast<std::int32_t>(held);
    return whole - (static_cast<float>(whole) > held ? 1 : 0);
  }
  inline std::array<std::vector<float>*, 6> floats() {
    return {&x, &y, &vx, &vy, &stress, &relaxed};
  }
  void set_scale(float support);

  Index size_ = 0, sorted_ = 0;
  bool has_holes_ = false;
  float per_row_ = 0, per_cell_ = 0;
  std::vector<std::int32_t> cells_;
  std::vector<GridRow> rows_;
};

}  // namespace jounce::fluids
