// What slicing, fracturing and carving share: taking shapes apart, and making bodies of the parts.
module;
#include <array>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <variant>
#include <vector>
module jounce.destruction:parts;

import jounce.check;
import jounce.physics;
import jounce.sets;
import :breaking;
import :cutting;
import :rings;

namespace jounce::destruction {

inline float meter_of(const World& world) { return world.settings().units_per_meter; }
inline void enforce(const World& world, const Check& check) {
  if (check.error()) world.raise(*check.error());
}
/// A character's, say. Its controller owns its shapes.
inline bool is_controlled(Body body) {
  return body.type() == BodyType::kinematic && body.mass() > 0;
}
/// Not if it is controlled, or is part of a soft body, all of which would go with one shape.
bool can_be_cut(Body body);
/// Refuses a body that is stale or cannot be cut.
World& world_for(Body body, std::string_view call);
Check& check_pattern(Check& check, int pieces, float focus, float burst,
                     std::optional<float> thinnest);
/// The default for `SliceDef::thinnest`, for something that is this thick.
double thinnest_for(double thickness, float meter);

inline PrecisePoint anchor_on(Body body, Joint joint) {
  return joint.a() == body ? joint.precise_anchor_a() : joint.precise_anchor_b();
}

Point to_local(Body body, PrecisePoint point);
PrecisePoint to_world(Body body, Point point);
/// In its body's frame.
Lump lump_of(Shape shape);
/// In the frame of any body.
Lump lump_on(Body body, Shape shape);
/// The shapes, sensors too, whose bounds come within `margin` of a region of a body's frame. They
/// are the body's own or, with `or_fixed`, those of any fixed body.
Results<Shape> shapes_near(Body body, const Extent& region, double margin, bool or_fixed = false);
/// From a point to the nearest of the body's solid shapes, if one is within `reach`.
std::optional<QueryHit> nearest_solid(Body body, PrecisePoint point, float reach);

/// A shape that is yet to be made, in the frame of the body that it comes from.
struct Patch {
  Geometry geometry;
  ShapeDef def;
  float thickness = 0;  // of the solid that it is a piece of
};

Patch patch_of(Shape shape);
/// Leaves out those that are too thin to be shapes. Each piece of a solid is given the solid's
/// thickness, or what slid over it would catch.
std::vector<Shape> attach(Body body, std::span<const Patch> patches);
/// Whether or not it is a tile.
void destroy(Shape shape);
bool are_alike(const ShapeDef& a, const ShapeDef& b);

/// Gathers what is left of shapes, and makes new ones of it, material by material.
class Leftovers {
 public:
  void add(Shape source, std::vector<Ring> rings);
  void add(const ShapeDef& def, float thickness, std::vector<Ring> rings);
  /// `weld` is added to the rounding of each material's own region.
  [[nodiscard]] std::vector<Patch> patches(double weld = 0) const;

 private:
  struct Heap {
    ShapeDef def;
    Remains remains;
    Extent extent;
    float thickness = 0;
  };
  std::vector<Heap> heaps_;
  std::vector<Patch> segments_;
};

/// Notes how a body is before its shapes change, and afterwards shares that out among its pieces.
class Division {
 public:
  explicit Division(Body body);

  /// Makes a body of these. A dynamic one has its origin at its centre.
  Body add_piece(std::vector<Patch> patches, BodyType type);
  /// Moves one of the body's sensors to the newest piece, if that is the nearest to its middle.
  void offer(Shape sensor) const;
  /// Makes the body itself dynamic.
  void loosen();
  /// Once all shapes are in place, settles mass, motion and joints. `whole` says that nothing was
  /// taken away or added. A joint farther than `reach` from every new piece stays on the body.
  void finish(bool whole, float reach = unlimited);

  [[nodiscard]] inline Body body() const { return pieces_[0]; }
  /// The body first.
  [[nodiscard]] inline const Results<Body>& pieces() const { return pieces_; }

 private:
  /// The piece that is nearest to a point.
  [[nodiscard]] Body piece_at(PrecisePoint point, float reach) const;
  /// Returns by how much the spin must change to keep the angular momentum.
  [[nodiscard]] float share_mass(bool whole) const;
  void share_forces() const;
  void share_joint(Joint joint, float reach) const;
  void copy_joint(Joint joint) const;
  void share_gear(Joint gear, float reach) const;

  Results<Body> pieces_;
  std::vector<Vec2> offsets_;  // of each piece's origin, in the body's frame
  BodyDef def_;
  PrecisePoint center_;
  float mass_;
  float inertia_;
  /// What its shapes alone would give, if its mass is not theirs.
  std::optional<MassProperties> natural_;
};

/// The search for what a carve has cut loose. It spreads from the rim of the cut, through each part
/// at the same pace, and stops once the fate of every part is known. So it reads the parts that
/// fall, and about as much of those that stay.
class LooseParts {
 public:
  /// Before the shapes are replaced. `may_cut` must outlast it.
  LooseParts(std::span<const Shape> doomed, const CarveDef& def, FunctionRef<bool(Shape)> may_cut);

  /// The same number for those of `doomed` that held together.
  [[nodiscard]] std::size_t family_of(std::size_t doomed);
  /// A shape that has replaced some of a family.
  void add(Shape shape, std::size_t family);
  /// After the shapes are replaced: those of each part that is loose.
  [[nodiscard]] std::vector<std::vector<Shape>> find();

 private:
  class Search;
  struct Seed {
    Shape shape;
    std::size_t family;
  };

  const CarveDef& def_;
  FunctionRef<bool(Shape)> may_cut_;
  DisjointSets<std::size_t> families_;
  std::vector<std::size_t> anchored_;  // families that were
  std::vector<Seed> seeds_;
};

/// These raise the event and its signals. A piece also becomes as breakable as its body.
void report(const SplitOff& event);
void report(const Reshaped& event);

}  // namespace jounce::destruction
