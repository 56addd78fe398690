// The simulation: everything that a later step depends on. Whatever else a world keeps is derived
// from this, and never changes a result.
module;
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics:records;

import jounce.geometry;
import :body;
import :events;
import :joint;
import :joint_defs;
import :settings;
import :shape;
import :table;
import :tile_grid;

namespace jounce {

using Core = kernel::Core;
using Pair = kernel::Pair;
using Patch = kernel::Patch;

/// Stands in for the world at one end of a joint.
inline constexpr Index ground = 0;

/// What the step reads and writes of a body. The manifold kernel reads the first eight floats.
struct Motion {
  Transform pose{};
  Vec2 center{};
  float inverse_mass = 0;
  float inverse_inertia = 0;
  Vec2 velocity{};
  float spin = 0;
  float idle_time = 0;
  double angle = 0;
  Vec2 local_center{};
  Vec2 travel{};  // of the centre, in the last step
  float turn = 0;
  float torque = 0;
  Vec2 force{};
  float linear_damping = 0;
  float angular_damping = 0;
  float gravity_scale = 1;
  float reach = 0;      // from the centre to the farthest corner
  float thickness = 0;  // of its thinnest shape
  float touch_distance = 0;
  Index first_shape = none;
  BodyType type = BodyType::fixed;
  std::uint8_t level = 0;  // of its island, in the last step
  bool enabled : 1 = true;
  bool bullet : 1 = false;
  bool allow_sleep : 1 = true;
  bool looks_ahead : 1 = false;  // its boxes cover this step's whole path
  bool arriving : 1 = false;     // `move_to` set its velocity
  bool arrived : 1 = false;      // and a step has used it
  bool settling : 1 = false;     // `resolve_overlaps` was asked for, and it has not stepped yet
  bool listed : 1 = false;       // in `Simulation::arrived`
  bool jointed : 1 = false;
  bool squeezed : 1 = false;  // into the terrain, in this step
};

enum class MassSource : std::uint8_t { shapes, scaled_shapes, given };

struct BodyRecord {
  LinkList contacts{};
  LinkList joints{};
  Index last_shape = none;
  Index first_tag = none;
  Index next_asleep = none;  // round its island, while it sleeps
  MassProperties from_shapes{};
  MassProperties given{};
  std::uint64_t user_data = 0;
  MassSource mass_source = MassSource::shapes;
  bool fixed_rotation = false;
  bool tiled = false;  // it has had a tile grid
};

using Name = std::array<char, 64>;

struct TagRecord {
  Name name{};
  Index next = none;  // of its body's, or free
};

/// What the step reads and writes of a shape.
struct Proxy {
  Aabb box{};  // padded; a pair of shapes has a contact exactly when their boxes overlap
  Index core = none;
  Index next = none;
  Index body = none;
  float slack = 0;  // how far it may move before its box does
};

struct ShapeRecord {
  Filter filter{};
  std::uint64_t user_data = 0;
  Material material{};
  float density = 0;
  Vec2 solid_side{};
  Index previous = none;
  bool sensor : 1 = false;
  bool one_way : 1 = false;
  bool one_sided : 1 = false;
  bool pre_solve : 1 = false;
  bool tile : 1 = false;
  bool fresh : 1 = false;  // its pairs must be looked for afresh
};

/// The bits of `Pair::flags`.
struct PairFlag {
  static constexpr std::uint16_t solid = 1 << 0;  // the solver sees it
  static constexpr std::uint16_t sensor = 1 << 1;
  static constexpr std::uint16_t watched = 1 << 2;   // `touching` goes by distance, after the solve
  static constexpr std::uint16_t touching = 1 << 3;  // its begin event has had no end yet
  static constexpr std::uint16_t terrain = 1 << 4;   // a is not dynamic
  static constexpr std::uint16_t sided = 1 << 5;     // a shape is one-way or one-sided
  static constexpr std::uint16_t dropping = 1 << 6;
  static constexpr std::uint16_t pre_solve = 1 << 7;
  static constexpr std::uint16_t bouncy = 1 << 8;  // both are dynamic, and it passes impacts on
};

/// `Pair::kind`: twice the most corners on a side, plus 1 if rounded; or one of these two.
inline constexpr std::uint8_t no_manifold = 0;
inline constexpr std::uint8_t large_polygons = 1;
inline constexpr std::uint8_t kind_count = 2 * kernel::max_corners + 2;

inline std::uint8_t kind_of(Index corners, bool rounded) {
  if (corners > kernel::max_corners) return large_polygons;
  return static_cast<std::uint8_t>(2 * (corners + (corners == 1 || corners == 3 ? 1 : 0)) +
                                   (rounded ? 1 : 0));
}

/// A contact's lasting place in its bodies' lists. Its pair and patch move about.
struct ContactLink {
  std::array<Index, 2> next{};
  std::array<Index, 2> previous{};
  std::array<Index, 2> shape{};
  Index slot = none;
};

struct JointLink {
  std::array<Index, 2> next{};
  std::array<Index, 2> previous{};
  std::array<Index, 2> body{};
  bool collide = false;
  bool welded = false;
};

/// One coordinate of a joint: its angle, or its slide.
struct Freedom {
  Spring spring{};
  float spring_max = unlimited;
  Motor motor{};
  Limit limit{};
  float spring_force = 0;
  float motor_force = 0;
  float limit_force = 0;
};

struct JointRecord {
  JointType type = JointType::filter;
  kernel::Slide slide_kind = kernel::Slide::along_axis;
  std::uint16_t parts = 0;
  bool soft_point = false;
  bool limited = false;  // the user set a limit, as against the type's own lock
  Vec2 anchor_a{};       // local
  Vec2 anchor_b{};
  Vec2 point_force{};
  float point_max = unlimited;
  Strength strength{};
  Vec2 force{};  // on b, in the last step
  float torque = 0;
  double reference = 0;  // b's angle less `turn_ratio` times a's, where the joint's angle is 0
  float turn_ratio = 1;
  Freedom turn{};
  Spring point_spring{};
  Freedom slide{};
  Vec2 axis{1, 0};
  float slide_ratio = 1;
  float length = 0;
  float side_force = 0;
  Vec2 pulley_a{};
  Vec2 pulley_b{};
  double rack_origin = 0;
  std::uint64_t user_data = 0;
};

struct TileKind {
  ShapeRecord shape{};
  Index core = none;  // none for a whole cell
};

struct GridRecord {
  Index body = none;
  int columns = 0;
  int rows = 0;
  Vec2 cell_size{};
  Vec2 origin{};
  Index first_cell = 0;
  Index cell_capacity = 0;
  Index first_kind = 0;
  Index kind_count = 0;
  Index kind_capacity = 0;
};

inline Index cell_index(const GridRecord& grid, Cell cell) {
  return grid.first_cell + static_cast<Index>(cell.row * grid.columns + cell.column);
}

struct GridCell {
  Index shape = none;  // in the first cell of each run
  TileId tile = 0;
};

struct Simulation {
  WorldDef settings{};
  std::uint64_t step = 0;

  Slots body_slots;
  Table<Motion> motions;
  Table<BodyRecord> bodies;
  Table<Name> names;
  Table<TagRecord> tags;
  Index free_tag = none;
  std::vector<Index> awake;
  Table<Index> awake_slot;  // each body's place in `awake`, or none
  std::vector<Index> arrived;
  Index sleeping_count = 0;

  Slots shape_slots;
  Table<Proxy> proxies;
  Table<ShapeRecord> shapes;
  std::vector<Index> fresh_shapes;
  Index sensor_count = 0;

  Table<Core> cores;
  Table<Corner> corners;
  std::array<Index, kernel::max_corners + 1>
      free_cores{};                      // by count, linked through `users`; 0 for larger
  std::array<Index, 64> recent_cores{};  // by hash

  /// Contacts. Those before `active` have an awake body, and the step looks at no others.
  std::vector<Pair> pairs;
  std::vector<Patch> patches;
  Index active = 0;
  Table<ContactLink> contact_links;
  Index free_link = none;  // linked through `slot`
  Index watched_count = 0;

  Slots joint_slots;
  Table<JointLink> joint_links;
  Table<JointRecord> joints;

  Slots grid_slots;
  Table<GridRecord> grids;
  Table<GridCell> cells;
  Table<TileKind> tile_kinds;

  std::vector<Event> pending;  // raised since the last step's events were handed out
  std::vector<Event> events;
  std::vector<BodyMoved> moved;
};

}  // namespace jounce
