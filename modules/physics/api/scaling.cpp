// Stretching and mirroring a whole body.
module;
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "../kernels/kernels.hpp"
module jounce.physics;

import jounce.check;
import :argument_ranges;
import :cores;
import :edits;
import :grids;
import :joint_record;
import :mass;
import :shapes;
import :table;
import :world_impl;

namespace jounce {
namespace {

Vec2 times(Vec2 v, Vec2 factors) { return {v.x * factors.x, v.y * factors.y}; }

class Scaling {
 public:
  explicit Scaling(Vec2 factors)
      : factors_(factors), sizes_(max(factors, -factors)), mirrors_(factors.x * factors.y < 0) {}

  struct Scaled {
    SmallVector<Corner, kernel::max_corners> corners;
    float radius;

    [[nodiscard]] ConvexView view() const { return {corners, radius}; }
  };

  /// A mirror reverses the winding, so the corners are reversed too. The first edge stays first,
  /// which keeps a one-sided segment's side.
  [[nodiscard]] Scaled of(ConvexView convex, Vec2 shift = {}) const {
    Scaled made{{}, convex.radius * sizes_.x};
    const std::size_t count = convex.corners.size();
    for (std::size_t i = 0; i < count; ++i) {
      const Vec2 point = convex.corners[mirrors_ ? (count + 1 - i) % count : i].point;
      const Vec2 normal = convex.corners[mirrors_ ? (count - i) % count : i].normal;
      made.corners.push_back(
          {times(point, factors_) + shift, count == 1 ? normal : of_normal(normal)});
    }
    return made;
  }

  void check(Check& check, ConvexView convex, float range) const {
    const Scaled made = of(convex);
    const Aabb box = bounds(made.view());
    check
        .that(convex.radius == 0 || sizes_.x == sizes_.y,
              "the body has a rounded shape, so both factors must be of one size")
        .within("a least corner that it gives", box.min, range)
        .within("a greatest corner that it gives", box.max, range);
    const bool vanishes = (convex.radius > 0 || convex.corners.size() > 2) &&
                          !(mass_properties(made.view()).mass > 0);
    check.that(!vanishes && std::ranges::adjacent_find(made.corners, {}, &Corner::point) ==
                                made.corners.end(),
               "a shape would be too small to tell its corners apart");
  }

  void apply(ShapeRecord& record) const {
    if (record.sided()) record.solid_side = of_normal(record.solid_side);
    if (mirrors_) record.material.surface_speed = -record.material.surface_speed;
  }

  [[nodiscard]] GridFrame of(GridFrame frame) const {
    const Vec2 size =
        times(frame.cell_size, {static_cast<float>(frame.columns), static_cast<float>(frame.rows)});
    frame.origin = min(times(frame.origin, factors_), times(frame.origin + size, factors_));
    frame.cell_size = times(frame.cell_size, sizes_);
    return frame;
  }

  /// It must have no shapes.
  void apply_to_grid(WorldImpl& w, Index grid) const {
    const GridFrame frame = w.grids[grid];
    const Vec2 shift = max(times(frame.cell_size, -factors_), {});  // puts a tile back in its cell
    Cores& cores = w.shapes.edit_cores();
    for (Index i = 0; i < size_of(w.grids.kinds(grid)); ++i) {
      TileKind& kind = w.grids.edit_kind(grid, i);
      apply(kind.shape);
      if (kind.core != none)
        cores.release(
            std::exchange(kind.core, cores.acquire(of(cores.view(kind.core), shift).view())));
    }
    for (int row = 0; row < frame.rows; ++row) {
      for (int column = 0; column < frame.columns; ++column) {
        const Index cell = frame.index_of({column, row});
        const Index image = frame.index_of({factors_.x < 0 ? frame.columns - 1 - column : column,
                                            factors_.y < 0 ? frame.rows - 1 - row : row});
        if (cell < image) std::swap(w.grids.edit_cell(grid, cell), w.grids.edit_cell(grid, image));
      }
    }
    w.grids.place(grid, of(frame).origin, of(frame).cell_size);
  }

  void apply_to_joint(WorldImpl& w, Index joint, Index body) const {
    JointRecord& j = w.joints.edit(joint);
    if (j.type == JointType::gear) return;
    if (w.joints.edge(joint).body[0] == body) {
      set_anchor_a(j, {times(j.anchor_a, factors_)});
      j.axis = normalize(times(j.axis, factors_));
      j.spring_line_a = normalize(times(j.spring_line_a, factors_));
    } else {
      set_anchor_b(j, {times(j.anchor_b, factors_)});
      j.spring_line_b = normalize(times(j.spring_line_b, factors_));
    }
  }

  void apply(MassProperties& given) const {
    given.center = times(given.center, factors_);
    given.inertia *= length_squared(factors_) / 2;
  }

 private:
  [[nodiscard]] Vec2 of_normal(Vec2 normal) const {
    if (sizes_.x == sizes_.y) return times(normal, factors_ / sizes_.x);
    return normalize({normal.x / factors_.x, normal.y / factors_.y});
  }

  Vec2 factors_;
  Vec2 sizes_;
  bool mirrors_;
};

void check_all(const WorldImpl& w, Index body, const Scaling& scaling, Check& check) {
  w.shapes.for_each_of(
      body, [&](Index shape) { scaling.check(check, w.shapes.convex(shape), w.tuning.range); });
  for (const Index grid : w.grids.on(body)) {
    for (const TileKind& kind : w.grids.kinds(grid)) {
      if (kind.core != none) scaling.check(check, w.shapes.cores().view(kind.core), w.tuning.range);
    }
    check_frame(check, scaling.of(w.grids[grid]), w.tuning.range);
  }
  MassProperties given = w.bodies.record(body).given_mass;
  scaling.apply(given);
  check.within("the centre of mass that it gives", given.center, w.tuning.range)
      .finite("the inertia that it gives", given.inertia);
}

}  // namespace

void Body::scale(float factor) const {
  const StandardFloats floats;
  writing(*this, "Body::scale")
      .guard.enforce(Check("Body::scale").within("factor", factor, 1 / max_scale, max_scale));
  scale({factor, factor});
}

void Body::scale(Vec2 factors) const {
  const StandardFloats floats;
  WorldImpl& w = writing(*this, "Body::scale");
  Check check("Body::scale");
  w.guard.enforce(
      check.within("the size of factors.x", std::abs(factors.x), 1 / max_scale, max_scale)
          .within("the size of factors.y", std::abs(factors.y), 1 / max_scale, max_scale));
  const Scaling scaling(factors);
  check_all(w, index(), scaling, check);
  w.guard.enforce(check);

  const Results<Index> grids = w.grids.on(index());
  for (const Index grid : grids) destroy_grid_shapes(w, grid);
  w.shapes.for_each_of(index(), [&](Index shape) {
    const float extent =
        w.shapes.given_extent(shape) * std::min(std::abs(factors.x), std::abs(factors.y));
    w.shapes.edit(shape).thickened = extent > 0;
    w.shapes.replace_core(
        shape, w.shapes.edit_cores().acquire(scaling.of(w.shapes.convex(shape)).view(), extent));
    scaling.apply(w.shapes.edit(shape));
    w.broad_phase.fit(shape);
    update_shape_contacts(w, shape);
  });
  for (const Index grid : grids) {
    scaling.apply_to_grid(w, grid);
    build_grid_shapes(w, grid);
  }
  w.joints.for_each_of(index(),
                       [&](Index joint, Index) { scaling.apply_to_joint(w, joint, index()); });
  w.joints.note_displaced(index());
  scaling.apply(w.bodies.edit_record(index()).given_mass);
  recompute_mass(w.tuning, w.shapes, w.bodies, index());
  w.sleep.wake(index());
  w.sleep.wake_joined(index());
}

}  // namespace jounce
