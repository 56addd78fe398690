// What a world's queries and blasts are given, and what they give back.
module;
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
export module jounce.physics:query;

import jounce.arena;
import jounce.geometry;
import :body;
import :handle;
import :results;
import :shape;

export namespace jounce {

/// Which shapes a query sees.
struct QueryFilter {
  std::uint64_t mask = all_categories;  ///< Shapes with one of these category bits.
  Body ignore{};                        ///< A body whose shapes are passed over.
  bool sensors = false;                 ///< Whether sensors count.
  bool skip_inside = false;  ///< Whether a cast passes over the shapes that it begins inside.
  /// Asked last, in no fixed order. It may query the world; changing it is an `Error`.
  std::function<bool(Shape)> accept{};
  /// The query's points, and those of its hits, are measured from here. For large worlds.
  PrecisePoint origin{};
  /// A shape that is cast passes what it only rests on, slides along or moves away from. What it
  /// begins against and moves into stops it at 0.
  bool skip_grazing = false;

  /// Lets a script hold the filter across a wait. Leave it as it is.
  rewinding::Escort<std::function<bool(Shape)>> escort{accept};
  using rolls_back_with = void;
};

/// A shape that a cast met or that a search found nearest.
struct QueryHit {
  Body body{};
  Shape shape{};
  Vec2 point{};         ///< On the shape.
  Vec2 normal{};        ///< Out of the shape.
  float distance = 0;   ///< Along the cast, or from the point that was searched from.
  bool inside = false;  ///< The query began inside the shape; `distance` is 0.
};

/// For `World::predict_path`.
struct PredictionDef {
  float seconds = 2;                        ///< How far ahead. Up to 100,000 steps.
  std::optional<Vec2> velocity{};           ///< To start with, in place of its own.
  std::optional<float> angular_velocity{};  ///< Likewise, in radians a second.
  /// It ends with the step that brings it this many hits. At least 1.
  int max_hits = std::numeric_limits<int>::max();
  /// What it can meet, beside its shapes' own filters. The results are measured from its `origin`.
  QueryFilter filter{};
};

/// An impact faster than the world's `hit_threshold`.
struct PredictedHit {
  Body body{};
  Shape shape{};
  Vec2 point{};
  Vec2 normal{};    ///< Out of the shape.
  float speed = 0;  ///< Of approach.
  int step = 0;     ///< It comes between the poses `step - 1` and `step`.
};

/// What `World::predict_path` gives.
struct PredictedPath {
  Results<Transform> poses{};  ///< Now, and after each step.
  Results<PredictedHit> hits{};
};

/// A blast that pushes each shape away from its centre, at the shape's nearest point.
struct Explosion {
  Vec2 center{};
  float radius = 0;   ///< It has full strength this far. From 0 to `World::range`.
  float falloff = 0;  ///< It fades to nothing over this much more. From 0 to `World::range`.
  /// The impulse for each unit of width that a shape shows to the centre. Negative pulls.
  /// Within 1e15.
  float impulse_per_length = 0;
  std::uint64_t mask = all_categories;  ///< It pushes shapes with one of these category bits.
  PrecisePoint origin{};                ///< That `center` is measured from.
};

}  // namespace jounce
