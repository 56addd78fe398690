// The shapes near a fluid, and stand-ins for their bodies.
//
// The fluid takes its sub-steps before the world solves. A proxy moves as its body is expected to,
// and what the particles do to it is handed to the body as a force. What else acts on a body, its
// contacts and joints, is not known until then. So the proxy is given the acceleration that those
// gave in the last step, and along an axis on which the body has been seen to answer forces less
// than its mass says, such as up and down for a cup on a table, it is made that much heavier.
module;
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <vector>
module jounce.fluids:surroundings;

import jounce.physics;
import :cloud;
import :definitions;
import :state;

namespace jounce::fluids {

struct Nearest {
  float distance;  // negative inside
  Vec2 normal;     // out of the shape
};

/// For a point in the shape's frame.
Nearest nearest(ConvexView shape, Vec2 point);

/// How far the particles of each row of a cloud may go.
struct Reach {
  /// `x` and `y` are columns of velocities or travels, which `factor` makes into distances.
  void measure(const Cloud& cloud, const float* x, const float* y, float factor);

  std::vector<float> of_row;  // empty for none
  float most = 0;
};

/// Calls `visit(particle, its position in the shape's frame, nearest)` for those of a tidy cloud
/// that may come within `margin` of a shape, until one gives false.
template <class Visit>
void visit_near(const Cloud& cloud, const Reach& reach, float support, ConvexView shape,
                const Transform& pose, float margin, Visit visit) {
  const Aabb box = inflate(bounds(shape, pose), margin);
  for (const GridRow& row : cloud.rows_between(box.min.y - reach.most, box.max.y + reach.most)) {
    const float more = reach.of_row.empty() ? 0 : reach.of_row[&row - cloud.rows().data()];
    if (row.row < cloud.row_at(box.min.y - more) || row.row > cloud.row_at(box.max.y + more))
      continue;
    const Run run =
        cloud.between(row, cloud.cell_at(box.min.x - more), cloud.cell_at(box.max.x + more));
    for (Index i = run.first; i < run.last; ++i) {
      if (cloud.y[i] < box.min.y - more || cloud.y[i] > box.max.y + more) continue;
      const Vec2 local = pose.to_local(cloud.position(i));
      const Nearest near = nearest(shape, local);
      const float spare = near.distance - margin - more;
      if (spare <= 0 && !visit(i, local, near)) return;
      // Nothing in this row can be near for almost as far again.
      if (spare > 2 * support)
        i = cloud.lower_bound({i + 1, run.last}, cloud.cell_at(cloud.x[i] + spare - support)) - 1;
    }
  }
}

struct Proxy {
  Body body;
  bool massive = false;  // forces move it, once it is awake
  bool moves = false;    // and it is
  bool touched = false;
  Vec2 local_center{};
  float extent = 0;        // from there to its farthest known point
  Transform from{}, to{};  // as the pass begins and ends
  Axes start_velocity{}, velocity{}, travel{};
  Axes free_mobility{};  // its inverse masses
  Axes mobility{};       // the same, less what holds it
  Axes inverse_mass{};   // the same, or less if it is too light for the sub-steps
  Axes external{};       // acceleration
  Axes pending{};        // the impulse of this sub-step
  Axes impulse{};        // for the body

  [[nodiscard]] inline Vec2 center() const { return from.to_world(local_center); }
  [[nodiscard]] inline Vec2 velocity_at(Vec2 arm) const {
    return Vec2{velocity[0], velocity[1]} + perp(arm) * velocity[2];
  }
  [[nodiscard]] inline float top_speed() const {
    return length({velocity[0], velocity[1]}) + std::abs(velocity[2]) * extent;
  }
  /// Sets `to` by `travel`.
  void arrive();
};

struct Obstacle {
  Shape shape;
  ConvexView convex;
  Index proxy;
  Material material;
  std::optional<Vec2> solid_side;  // in its body's frame
  bool one_way;

  /// Whether it stops a particle that lies so.
  [[nodiscard]] inline bool stops(const Nearest& near) const {
    constexpr float min_one_way_cosine = 0.5f;
    return !solid_side || (near.distance > 0 &&
                           dot(near.normal, *solid_side) > (one_way ? min_one_way_cosine : 0));
  }
};

/// The farthest that any part of a body goes in a step.
inline float max_body_travel(const World& world) {
  return control::fastest_point(world) * world.step_time();
}

class Surroundings {
 public:
  /// Forgets all shapes and bodies.
  void begin(const Fluid& fluid, FluidState& state);
  /// Finds the shapes within `margin` of where particles may go. A body that is new to it is taken
  /// to have moved steadily for `elapsed` seconds; after the solve, that is minus a step.
  void gather(const Cloud& cloud, const Reach& reach, float margin, float elapsed);
  /// Gives each body its force, and wakes those whose load has changed.
  void hand_over();
  /// After the solve: notes how the bodies answered, and has each proxy go from where it ended to
  /// where its body did. The obstacles must be gathered again.
  void catch_up();

  std::vector<Proxy> proxies;
  std::vector<Obstacle> obstacles;
  std::vector<Shape> sensors;  // of the whole step; some twice

 private:
  struct Tile {
    std::int32_t row, column;
    Aabb box;
  };

  void add(Shape shape, float elapsed);
  [[nodiscard]] Proxy proxy_of(Body body, float elapsed) const;

  const Fluid* fluid_ = nullptr;
  FluidState* state_ = nullptr;
  float body_travel_ = 0;
  bool solved_ = false;  // the world has moved its bodies
  std::vector<Tile> tiles_;
  std::unordered_set<Shape> known_shapes_;
  std::unordered_map<Body, Index> known_bodies_;
};

}  // namespace jounce::fluids
