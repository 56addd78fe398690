// Changing what bodies are made of. These act at once, on any body but a character's or a soft
// body's, and may be called wherever a shape may be added.
//
// When a body is divided, its largest piece keeps the handle, and with it the name, the scripts and
// the states. The others are new bodies with its settings, tags and user data. The shapes that are
// cut or that move to another body are replaced, so their handles go stale.
module;
#include <cstdint>
#include <optional>
export module jounce.destruction:cutting;

import jounce.physics;

export namespace jounce::destruction {

/// For `slice`.
struct SliceDef {
  /// The blade ends at the two points, and cuts only what it passes right through.
  bool bounded = false;
  bool loosen = false;  ///< The pieces of a fixed or kinematic body become dynamic.
  /// A piece whose area over its length would be less stays on its neighbour. By default it is
  /// 1 cm, or a twentieth of the body's own if that is less, but at least 0.5 mm. Above 0.
  std::optional<float> thinnest{};
  PrecisePoint origin{};  ///< That the points are measured from. For large worlds.
};

/// Cuts a body along the line through two points. Gives its pieces, the largest first: only the
/// body itself, unchanged, if nothing was cut off.
Results<Body> slice(Body body, Vec2 from, Vec2 to, const SliceDef& def = {});
/// A swipe: slices the dynamic bodies with a bounded blade. Gives the pieces of those that it cut.
Results<Body> slice(World& world, Vec2 from, Vec2 to, const QueryFilter& filter = {});

/// For `fracture`.
struct FractureDef {
  /// 1 to 1,024. There are fewer only if some would be too thin, and more only if the body was
  /// already in more parts.
  int pieces = 8;
  float focus = 0.7f;  ///< At 0 the pieces are all of a size; at 1 those near the point are small.
  /// The outermost piece flies off this fast, in units a second. It adds no momentum. 0 to 1e9.
  float burst = 0;
  std::uint64_t seed = 0;           ///< Chooses the pattern.
  bool loosen = false;              ///< As in `SliceDef`.
  std::optional<float> thinnest{};  ///< Likewise.
  PrecisePoint origin{};            ///< Likewise.
};

/// Cracks a body about a point, which need not be in it. Gives its pieces, the largest first.
Results<Body> fracture(Body body, Vec2 point, const FractureDef& def = {});

/// For `carve`.
struct CarveDef {
  Transform place{};  ///< Of the brush's frame in the world.
  /// What can be carved. `place` and `anchor` are measured from its `origin`.
  QueryFilter filter{};
  /// A part of the fixed terrain of more square metres than this never falls, whatever the world's
  /// units. It also bounds the search for loose parts. With 0, all terrain stays where it is.
  float largest_loose = 200;
  /// Fixed terrain that reaches into this box, or is joined to what does, never falls.
  std::optional<Aabb> anchor{};
};

/// What `carve` did.
struct Carving {
  float area = 0;         ///< That was taken away.
  Results<Body> loose{};  ///< The parts that came loose, now dynamic bodies.
};

/// Takes the shape of a brush out of a body. One that is dynamic and has nothing solid left is
/// destroyed, and so is a joint whose anchor is carved away.
Carving carve(Body body, const Geometry& brush, const CarveDef& def = {});
Carving carve(Body body, const Outline& brush, const CarveDef& def = {});
/// The same for every body that the filter lets through.
Carving carve(World& world, const Geometry& brush, const CarveDef& def = {});
Carving carve(World& world, const Outline& brush, const CarveDef& def = {});

/// For `fill`.
struct FillDef {
  Transform place{};  ///< Of the brush's frame in the world.
  /// What it is made of. By default, the same as the body's nearest solid shape.
  std::optional<ShapeDef> shape{};
  /// Leaves room for the other bodies that are there and not fixed. Otherwise it buries them, and
  /// one that is in deep may be stuck.
  bool around_bodies = false;
  PrecisePoint origin{};  ///< That `place` is measured from. For large worlds.
};

/// Adds the shape of a brush to a body, wherever the body is not solid already. It moves with the
/// body, whether or not it touches the rest. Gives the area that was added.
float fill(Body body, const Geometry& brush, const FillDef& def = {});
float fill(Body body, const Outline& brush, const FillDef& def = {});

/// Replaces a body's closed chains with the solids that they enclose, so that they can be carved as
/// such. Each is made as its first segment was. A loop in a solid is a hole; any other that faces
/// inward is a room, and stays a chain. Gives the new shapes.
Results<Shape> fill_chains(Body body);

/// For drawing: the edges of a body's solid shapes without the seams between them, in its frame and
/// in no set order. The solid is on the side `perp(to - from)`. Given a region of that frame, such
/// as that of a `Reshaped`, it gives only what lies within, and costs only by that.
[[nodiscard]] Results<Segment> border(Body body, const std::optional<Aabb>& region = {});

}  // namespace jounce::destruction
