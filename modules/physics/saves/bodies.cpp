// Bodies, with their shapes and tile grids, in a save.
module;
#include <cmath>
#include <optional>
#include <range/v3/view/enumerate.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import jounce.check;
import :argument_ranges;
import :bodies;
import :body_state;
import :cores;
import :edits;
import :field_list;
import :grids;
import :labels;
import :mass;
import :saves;
import :shapes;
import :table;
import :tuning;
import :world_impl;

namespace jounce {
namespace {

using enum SavedFields::Section;

/// Radians. Beyond this, a double no longer tells apart angles that are a tenth of one apart.
constexpr double max_saved_angle = 1e15;

bool is_edge(const Corner& from, Vec2 to) {
  // A stored normal was rounded from the same corners, so these are generous.
  constexpr float length_tolerance = 1e-3f;
  constexpr float angle_tolerance = 0.01f;
  constexpr float relative_rounding = 1e-6f;
  const float rounding = relative_rounding * (length(from.point) + length(to));
  const Vec2 along = to - from.point;
  return std::abs(length(from.normal) - 1) < length_tolerance &&
         distance(along, perp(from.normal) * length(along)) <=
             angle_tolerance * length(along) + rounding;
}

/// A shape's geometry and properties. A tile that fills its cell has no corners.
struct SavedShape {
  static SavedShape of(const Cores& cores, Index core, const ShapeRecord& record) {
    const ConvexView view = core != none ? cores.view(core) : ConvexView{};
    return {{view.corners.begin(), view.corners.end()},
            view.radius,
            record,
            record.thickened ? cores[core].min_extent : 0};
  }

  void archive(Archive& archive) {
    SavedFields fields(description);
    fields.add(record)(given_extent, described(10));
    archive(corners, radius);
    archive.record([&] { fields.archive(archive, 0, Fields<ShapeRecord>::grouped); });
    fields.archive(archive, Fields<ShapeRecord>::grouped);
    record.thickened = given_extent > 0;
    if (archive.loading()) archive.check(problem());
  }

  [[nodiscard]] std::optional<Error> problem() const {
    Check check("a shape");
    check
        .also(validate(ShapeDef{.density = record.density,
                                .material = record.material,
                                .max_impulse = record.max_impulse}))
        .within("one_way_normal", record.solid_side, 1 + unit_tolerance)
        .non_negative("radius", radius, max_saved_length)
        .non_negative("given extent", given_extent, max_saved_length)
        .that(given_extent == 0 || corners.size() > 2 || (radius > 0 && !corners.empty()),
              "it has a thickness, but no area")
        .that(radius > 0 || corners.size() != 1, "it is a point")
        .that(!record.one_sided || corners.size() == 2, "it is one-sided, but not a segment");
    for (const auto& [i, corner] : ranges::views::enumerate(corners)) {
      check.within("a corner", corner.point, max_saved_length)
          .that(corners.size() == 1 || is_edge(corner, corners[(i + 1) % corners.size()].point),
                "a normal is not that of its edge");
    }
    return check.error();
  }

  Index acquire_core(Cores& cores) const {
    return corners.empty() ? none : cores.acquire({corners, radius}, given_extent);
  }

  std::vector<Corner> corners;
  float radius = 0;
  ShapeRecord record{.density = ShapeDef{}.density};
  float given_extent = 0;
};

struct IndexedShape {
  Index index = none;
  SavedShape shape{};
};

struct SavedBody {
  void copy_from(const WorldImpl& w, Index body) {
    state = w.bodies[body];
    position = position_of(state);
    record = w.bodies.record(body);
    name = w.labels.name(body);
    w.labels.for_each_tag(body, [&](std::string_view tag) { tags.emplace_back(tag); });
    w.shapes.for_each_of(body, [&](Index shape) {
      shapes.push_back(
          {shape, SavedShape::of(w.shapes.cores(), w.shapes.core(shape), w.shapes[shape])});
    });
  }

  void archive(Archive& archive) {
    SavedFields fields(description);
    fields.add(state).add(state.flags).add(record);
    fields(position, BodyPlaces::position);
    fields(name, BodyPlaces::name);
    fields(tags, BodyPlaces::tags);
    fields(shapes, BodyPlaces::shapes);
    fields.archive(archive);
  }

  [[nodiscard]] std::optional<Error> problem(const Tuning& tuning) const {
    Check check("a body");
    check.also(validate(BodyDef{.type = state.type,
                                .linear_damping = state.linear_damping,
                                .angular_damping = state.angular_damping,
                                .gravity_scale = state.gravity_scale,
                                .name = name,
                                .care = state.care,
                                .axis_lock = state.axis_lock,
                                .dominance = state.dominance}));
    check.finite("constant force", record.constant_force)
        .finite("constant local force", record.constant_local_force)
        .finite("constant torque", record.constant_torque);
    check.place("position", position, 4 * tuning.precise_range + max_center_offset)
        .that(std::abs(state.angle) < max_saved_angle, "its angle is out of range")
        .finite("velocity", state.velocity)
        .finite("angular_velocity", state.angular_velocity)
        .non_negative("touch_distance", state.touch_distance, tuning.settings.units_per_meter)
        .count("the source of its mass", static_cast<int>(record.mass_source), 0,
               static_cast<int>(MassSource::given))
        .non_negative("mass", record.given_mass.mass, max_mass)
        .within("center of mass", record.given_mass.center, max_saved_length)
        .non_negative("inertia", record.given_mass.inertia)
        .within("controlled mass", record.controlled_mass, state.flags.controlled ? min_mass : 0,
                state.flags.controlled ? max_mass : 0)
        .that(!state.flags.controlled || state.type == BodyType::dynamic,
              "its type does not suit a controlled body");
    for (const std::string& tag : tags) check.also(Labels::validate_tag(tag));
    return check.error();
  }

  void build(Archive& archive, WorldImpl& w, Index body) {
    set_pose(state, position, state.angle);
    state.min_extent = unlimited;
    w.bodies.put(body, state, record);
    w.bodies.redirect(body, state.velocity, state.angular_velocity);
    w.labels.set_name(body, name);
    for (const std::string& tag : tags) w.labels.add_tag(body, tag);
    update_mass(w.shapes, w.bodies, body);
    if (state.flags.enabled) enter_simulation(w, body, false);
    for (const auto& [index, shape] : shapes) {
      if (!w.shapes.slots().alive(index) || w.shapes.body(index) != none || shape.corners.empty())
        return archive.fail("a shape is unknown, empty or on two bodies");
      w.shapes.put(index, body, shape.acquire_core(w.shapes.edit_cores()), shape.record);
      register_shape(w, index);
    }
  }

  /// Units. A body's origin may be as far from its centre of mass as geometry allows a corner to
  /// be.
  static constexpr float max_center_offset = 2e9f;

  BodyState state;
  PrecisePoint position;
  BodyRecord record;
  std::string name;
  std::vector<std::string> tags;
  std::vector<IndexedShape> shapes;
};

struct CellShape {
  Index cell = 0;
  Index shape = none;
};

struct SavedGrid {
  void copy_from(const WorldImpl& w, Index grid) {
    frame = w.grids[grid];
    for (const TileKind& kind : w.grids.kinds(grid))
      kinds.push_back(SavedShape::of(w.shapes.cores(), kind.core, kind.shape));
    for (const GridCell& cell : w.grids.cells(grid)) {
      if (cell.shape != none) shapes.push_back({size_of(tiles), cell.shape});
      tiles.push_back(cell.tile);
    }
  }

  void archive(Archive& archive) {
    SavedFields fields(description);
    fields.add(frame);
    fields(kinds, GridPlaces::kinds);
    fields(tiles, GridPlaces::tiles);
    fields(shapes, GridPlaces::shapes);
    fields.archive(archive);
  }

  [[nodiscard]] std::optional<Error> problem(const Bodies& bodies) const {
    return Check("a tile grid")
        .also(validate(TileGridDef{frame.columns, frame.rows, frame.cell_size, frame.origin,
                                   std::vector<TileDef>(kinds.size()), tiles}))
        .that(bodies.slots().alive(frame.body) && !tiles.empty(), "it has no body, or no cells")
        .error();
  }

  void build(Archive& archive, WorldImpl& w, Index grid) const {
    std::vector<TileKind> built;
    built.reserve(kinds.size());
    for (const SavedShape& kind : kinds)
      built.push_back({kind.record, kind.acquire_core(w.shapes.edit_cores())});
    w.grids.put(grid, frame, built, tiles);
    for (const auto [cell, shape] : shapes) {
      if (cell >= tiles.size() || !w.shapes.slots().alive(shape) || w.shapes[shape].tile ||
          w.shapes.body(shape) != frame.body)
        return archive.fail("a tile grid has a shape that is not its own");
      w.shapes.edit(shape).tile = true;
      w.grids.edit_cell(grid, cell).shape = shape;
    }
  }

  GridFrame frame;
  std::vector<SavedShape> kinds;
  std::vector<TileId> tiles;
  std::vector<CellShape> shapes;
};

}  // namespace

void archive_body(Archive& archive, WorldImpl& w, Index body) {
  SavedBody saved;
  if (!archive.loading()) saved.copy_from(w, body);
  saved.archive(archive);
  if (building(archive) && archive.check(saved.problem(w.tuning))) saved.build(archive, w, body);
}

void archive_grid(Archive& archive, WorldImpl& w, Index grid) {
  SavedGrid saved;
  if (!archive.loading()) saved.copy_from(w, grid);
  saved.archive(archive);
  if (building(archive) && archive.check(saved.problem(w.bodies))) saved.build(archive, w, grid);
}

}  // namespace jounce
