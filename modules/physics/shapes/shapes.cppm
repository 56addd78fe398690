// The owner of shapes: their geometry, their materials, and each body's list of them.
module;
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <variant>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics:shapes;

import jounce.geometry;
import :bodies;
import :body;
import :cores;
import :field_list;
import :handle;
import :prefetch;
import :shape;
import :slots;
import :table;
import :transfer;
import :tuning;

namespace jounce {

struct ShapeRecord {
  Filter filter{};
  std::uint64_t user_data = 0;
  Material material{};
  float density = 0;
  float max_impulse = unlimited;
  Vec2 solid_side{};  // in the body's frame, if it is one-way or one-sided
  bool sensor = false;
  bool one_way = false;
  bool one_sided = false;
  bool pre_solve = false;
  bool tile = false;       // it belongs to a grid
  bool thickened = false;  // its core's least extent was given

  [[nodiscard]] inline bool sided() const { return one_way || one_sided; }
};

template <>
struct Fields<ShapeRecord> {
  /// Places below this are those of `ShapeDef`, and make a group of their own in a save.
  static constexpr std::size_t grouped = 8;

  static constexpr void list(auto& s, auto& field) {
    field(s.filter, described(2));
    field(s.user_data, described(7));
    field(s.density, described(0));
    field(s.solid_side, described(5));
    field(s.material, described(1));
    field(s.sensor, described(3));
    field(s.one_way, described(4));
    field(s.one_sided, described(8));
    field(s.pre_solve, described(6));
    field(s.max_impulse, described(9));
    field(s.tile, derived);
    field(s.thickened, derived);
  }
};
static_assert(lists_every_field<ShapeRecord>(2));

/// `up` is against gravity, in the body's frame.
ShapeRecord shape_record(const ShapeDef& def, Vec2 up);
/// Makes it one-sided if the geometry is such a segment, and otherwise not.
void set_sidedness(ShapeRecord& record, const Geometry& geometry);

class Shapes {
 public:
  inline Shapes(WorldImpl* world, const Bodies& bodies) : world_(world), bodies_(bodies) {}

  /// The shape takes over the caller's reference to the core.
  Index add(Index body, Index core, const ShapeRecord& record);
  void remove(Index shape);
  void replace_core(Index shape, Index core);
  [[nodiscard]] inline const Slots& slots() const { return slots_; }
  [[nodiscard]] inline Shape handle(Index shape) const {
    return Access::handle<Shape>(world_, slots_, shape);
  }
  [[nodiscard]] inline Body body_handle(Index shape) const { return bodies_.handle(body(shape)); }

  inline const ShapeRecord& operator[](Index shape) const { return records_[shape]; }
  /// Whether it is a sensor must not change.
  inline ShapeRecord& edit(Index shape) { return records_.edit(shape); }
  [[nodiscard]] inline bool any_sensors() const { return sensor_count_ > 0; }

  [[nodiscard]] inline const Cores& cores() const { return cores_; }
  inline Cores& edit_cores() { return cores_; }
  [[nodiscard]] inline Index core(Index shape) const { return links_[shape].core; }
  [[nodiscard]] inline ConvexView convex(Index shape) const { return cores_.view(core(shape)); }
  [[nodiscard]] inline float min_extent(Index shape) const {
    return cores_[core(shape)].min_extent;
  }
  /// 0 unless it is thickened.
  [[nodiscard]] inline float given_extent(Index shape) const {
    return records_[shape].thickened ? min_extent(shape) : 0;
  }

  [[nodiscard]] inline Index body(Index shape) const { return links_[shape].body; }
  [[nodiscard]] inline Transform pose_from(PrecisePoint origin, Index shape) const {
    return jounce::pose_from(origin, bodies_[body(shape)]);
  }
  /// In the world.
  [[nodiscard]] inline Vec2 solid_side(Index shape) const {
    return bodies_[body(shape)].rotation * records_[shape].solid_side;
  }
  [[nodiscard]] inline Separation separation_from(PrecisePoint origin, Index a, Index b) const {
    return separation(convex(a), pose_from(origin, a), convex(b), pose_from(origin, b));
  }

  /// These ask for memory: all of a shape's, and what `first_of` reads.
  inline void prefetch_shape(Index shape) const {
    prefetch(records_[shape]);
    prefetch_link(shape);
  }
  inline void prefetch_link(Index shape) const { prefetch_start(links_[shape]); }
  inline void prefetch_list(Index body) const {
    if (body < lists_.size()) prefetch_start(lists_[body]);
  }

  /// A body's shapes are in the order that they were added, and end with none.
  [[nodiscard]] inline Index first_of(Index body) const { return lists_.or_default(body).first; }
  [[nodiscard]] inline Index count_of(Index body) const { return lists_.or_default(body).count; }
  [[nodiscard]] inline Index next(Index shape) const { return links_[shape].next; }
  /// `visit` may destroy the shape that it is given.
  template <class Visit>
  inline void for_each_of(Index body, Visit visit) const {
    for (Index shape = first_of(body); shape != none;) visit(std::exchange(shape, next(shape)));
  }

  void transfer(StateTransfer& parts);
  /// For loading: replaces the handles of an empty world, whose shapes are then `put`. Until it is,
  /// a shape's body is none.
  void adopt_slots(Slots slots);
  void put(Index shape, Index body, Index core, const ShapeRecord& record);

 private:
  /// What the step reads of every shape that moves.
  struct Link {
    Index core = none;
    Index body = none;
    Index next = none;
    Index previous = none;
  };
  struct List {
    Index first = none;
    Index last = none;
    Index count = 0;
  };

  WorldImpl* world_;
  const Bodies& bodies_;
  Slots slots_;
  Table<Link> links_;
  Table<ShapeRecord> records_;
  Table<List> lists_;
  Cores cores_;
  Index sensor_count_ = 0;
};

/// What a shape has by itself. A segment has the world's.
inline Tolerances tolerances_of(const Tuning& tuning, const Shapes& shapes, Index shape) {
  return tolerances_for(tuning, thinner_of(shapes.min_extent(shape), unlimited));
}
inline Tolerances tolerances_of(const Tuning& tuning, const Shapes& shapes, Index a, Index b) {
  return tolerances_for(tuning, thinner_of(shapes.min_extent(a), shapes.min_extent(b)));
}

/// Two shapes as one number, the lower first, which sorts and compares as the pair does.
class ShapePair {
 public:
  inline ShapePair(Index a, Index b) : key_(std::uint64_t{std::min(a, b)} << 32 | std::max(a, b)) {}

  [[nodiscard]] inline Index first() const { return static_cast<Index>(key_ >> 32); }
  [[nodiscard]] inline Index second() const { return static_cast<Index>(key_); }
  inline bool operator<(ShapePair other) const { return key_ < other.key_; }
  inline bool operator==(ShapePair other) const { return key_ == other.key_; }

 private:
  std::uint64_t key_;
};

}  // namespace jounce
