// Bodies, with their shapes and tile grids, in a save.
module;
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import jounce.check;
import :saves;
import :operations;
import :records;
import :scratch;
import :state;
import :table;

namespace jounce {
namespace {

struct PlacedShape {
  Index index = none;
  SavedShape shape{};
};

struct SavedBody {
  void archive(Archive& archive) {
    Motion& m = motion;
    archive(m.type, m.pose.position, m.angle, m.velocity, m.spin, m.force, m.torque);
    archive(m.linear_damping, m.angular_damping, m.gravity_scale, m.touch_distance);
    archive(enabled, bullet, allow_sleep, record.fixed_rotation, arriving, arrived, settling);
    archive(record.mass_source, record.given, record.user_data, name, tags, shapes);
  }

  Motion motion;
  BodyRecord record;
  bool enabled = true, bullet = false, allow_sleep = true;
  bool arriving = false, arrived = false, settling = false;
  std::string name;
  std::vector<std::string> tags;
  std::vector<PlacedShape> shapes;
};

SavedBody saved_body(const WorldImpl& s, Index body) {
  const Motion& m = s.motions[body];
  SavedBody saved{m,
                  s.bodies[body],
                  m.enabled,
                  m.bullet,
                  m.allow_sleep,
                  m.arriving,
                  m.arrived,
                  m.settling,
                  std::string(body_handle(s, body).name()),
                  {},
                  {}};
  s.for_each_tag(body, [&](std::string_view tag) { saved.tags.emplace_back(tag); });
  s.for_each_shape(body, [&](Index shape) {
    saved.shapes.push_back({shape, saved_shape(s, s.proxies[shape].core, s.shapes[shape])});
  });
  return saved;
}

Check check_of(const WorldImpl& s, const SavedBody& saved) {
  const Motion& m = saved.motion;
  const MassProperties& given = saved.record.given;
  Check check("a body");
  check.also(validate(BodyDef{.type = m.type,
                              .linear_damping = m.linear_damping,
                              .angular_damping = m.angular_damping,
                              .gravity_scale = m.gravity_scale,
                              .name = saved.name}));
  check.count("type", static_cast<int>(m.type), 0, static_cast<int>(BodyType::dynamic))
      .within("position", m.pose.position, 4 * s.tuning.range + 2e9f)
      .that(std::abs(m.angle) < 1e15, "its angle is out of range")
      .finite("velocity", m.velocity)
      .finite("angular_velocity", m.spin)
      .non_negative("touch_distance", m.touch_distance, s.settings.units_per_meter)
      .count("the source of its mass", static_cast<int>(saved.record.mass_source), 0, 2)
      .non_negative("mass", given.mass, 1e15f)
      .within("center of mass", given.center, 2e10f)
      .non_negative("inertia", given.inertia);
  for (const std::string& tag : saved.tags) check.also(validate_tag(tag));
  return check;
}

void build_body(Archive& archive, WorldImpl& s, Index body, const SavedBody& saved) {
  Motion motion = saved.motion;
  motion.pose.rotation = Rotation::from_angle(motion.angle);
  motion.center = motion.pose.position;
  motion.thickness = unlimited;
  motion.enabled = saved.enabled;
  motion.bullet = saved.bullet;
  motion.allow_sleep = saved.allow_sleep;
  motion.arriving = saved.arriving;
  motion.arrived = saved.arrived;
  motion.settling = saved.settling;
  motion.listed = saved.arriving || saved.arrived;
  if (motion.listed) s.arrived.push_back(body);
  s.motions.put(body, motion);
  s.bodies.put(body, saved.record);
  name_body(s, body, saved.name);
  for (const std::string& tag : saved.tags) tag_body(s, body, tag);
  update_mass(s, body);
  if (saved.enabled) admit_body(s, body, false);
  for (const auto& [index, shape] : saved.shapes) {
    if (!is_live(s.shape_slots, index) || s.proxies[index].body != none || shape.corners.empty())
      return archive.fail("a shape is unknown, empty or on two bodies");
    install_shape(s, index, body, acquire_core(s, {shape.corners, shape.radius}), shape.record);
  }
}

bool is_edge(const Corner& from, Vec2 to) {
  const float rounding = 1e-6f * (length(from.point) + length(to));
  const Vec2 along = to - from.point;
  return std::abs(length(from.normal) - 1) < 1e-3f &&
         distance(along, perp(from.normal) * length(along)) <= 0.01f * length(along) + rounding;
}

struct CellShape {
  Index cell = 0;
  Index shape = none;
};

struct SavedGrid {
  void archive(Archive& archive) {
    archive(record.body, record.columns, record.rows, record.cell_size, record.origin, kinds, cells,
            shapes);
  }

  GridRecord record;
  std::vector<SavedShape> kinds;  // with no corners for a whole cell
  std::vector<TileId> cells;
  std::vector<CellShape> shapes;
};

void build_grid(Archive& archive, WorldImpl& s, Index grid, const SavedGrid& saved) {
  GridRecord record = saved.record;
  record.first_cell = size_of(s.cells);
  record.cell_capacity = size_of(saved.cells);
  record.first_kind = size_of(s.tile_kinds);
  record.kind_count = record.kind_capacity = size_of(saved.kinds);
  s.grids.put(grid, record);
  s.bodies.edit(record.body).tiled = true;
  for (const SavedShape& shape : saved.kinds) {
    TileKind kind{shape.record};
    kind.shape.tile = true;
    if (!shape.corners.empty()) kind.core = acquire_core(s, {shape.corners, shape.radius});
    s.tile_kinds.put(size_of(s.tile_kinds), kind);
  }
  for (const TileId tile : saved.cells) s.cells.put(size_of(s.cells), {.tile = tile});
  for (const auto [cell, shape] : saved.shapes) {
    if (cell >= saved.cells.size() || !is_live(s.shape_slots, shape) || s.shapes[shape].tile ||
        s.proxies[shape].body != record.body)
      return archive.fail("a tile grid has a shape that is not its own");
    s.shapes.edit(shape).tile = true;
    s.cells.edit(record.first_cell + cell).shape = shape;
  }
}

}  // namespace

SavedShape saved_shape(const WorldImpl& s, Index core, const ShapeRecord& record) {
  const ConvexView view = core != none ? s.core_view(core) : ConvexView{};
  return {{view.corners.begin(), view.corners.end()}, view.radius, record};
}

void SavedShape::archive(Archive& archive) {
  ShapeDef def{record.density, record.material,   record.filter,    record.sensor,
               record.one_way, record.solid_side, record.pre_solve, record.user_data};
  bool one_sided = record.one_sided;
  archive(corners, radius, def, one_sided);
  if (!archive.loading()) return;
  record = {def.filter, def.user_data, def.material, def.density, def.one_way_normal,
            none,       def.sensor,    def.one_way,  one_sided,   def.pre_solve};
  Check check("a shape");
  check.also(validate(def))
      .within("one_way_normal", def.one_way_normal, 1.001f)
      .non_negative("radius", radius, 1e9f)
      .that(radius > 0 || corners.size() != 1, "it is a point")
      .that(!one_sided || corners.size() == 2, "it is one-sided, but not a segment");
  for (std::size_t i = 0; i < corners.size(); ++i) {
    check.within("a corner", corners[i].point, 4e10f)
        .that(corners.size() == 1 || is_edge(corners[i], corners[(i + 1) % corners.size()].point),
              "a normal is not that of its edge");
  }
  archive.check(check.error());
}

void archive_body(Archive& archive, WorldImpl& s, Index body) {
  SavedBody saved = archive.loading() ? SavedBody() : saved_body(s, body);
  saved.archive(archive);
  if (building(archive) && archive.check(check_of(s, saved).error()))
    build_body(archive, s, body, saved);
}

void archive_grid(Archive& archive, WorldImpl& s, Index grid) {
  SavedGrid saved;
  const GridRecord& g = saved.record;
  if (!archive.loading()) {
    saved.record = s.grids[grid];
    for (const TileKind& kind : s.tile_kinds.span(g.first_kind, g.kind_count))
      saved.kinds.push_back(saved_shape(s, kind.core, kind.shape));
    for (const GridCell& cell :
         s.cells.span(g.first_cell, static_cast<Index>(g.columns * g.rows))) {
      if (cell.shape != none) saved.shapes.push_back({size_of(saved.cells), cell.shape});
      saved.cells.push_back(cell.tile);
    }
  }
  saved.archive(archive);
  if (!building(archive)) return;
  Check check("a tile grid");
  check
      .also(validate(TileGridDef{g.columns, g.rows, g.cell_size, g.origin,
                                 std::vector<TileDef>(saved.kinds.size()), saved.cells}))
      .that(is_live(s.body_slots, g.body) && !saved.cells.empty(), "it has no body, or no cells");
  if (archive.check(check.error())) build_grid(archive, s, grid, saved);
}

}  // namespace jounce
