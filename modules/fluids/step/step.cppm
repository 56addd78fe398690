// The phases of a fluid's step, and their working memory. `step.cpp` puts them in order.
module;
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.fluids:step;

import jounce.behavior;
import jounce.check;
import jounce.physics;
import :cloud;
import :definitions;
import :fluid;
import :state;
import :surroundings;

namespace jounce::fluids {

/// A particle near the plane of a shape, for one pass.
struct Wall {
  Index particle, proxy;
  Vec2 normal, arm;
  float distance;
  float gap = 0;      // until it touches
  float showing = 0;  // the share of it that a liquid feels beside its nearer walls
  float slope = 0;    // how fast its fullness grows as it comes nearer
  float friction = 0, surface_speed = 0;
  float drag = 0;  // the share of a liquid's slip that a sub-step takes
};

/// What a pass needs beside the cloud, by place in it. `kernel::Columns` explains them.
struct PassColumns {
  std::vector<float> dx, dy, inverse_density, viscosity, tension, friction, grain_radius, substance,
      middle_x, middle_y, fullness, field_x, field_y, tautness, cohesion_x, cohesion_y, wall_rate,
      pressure, ax, ay;
};

/// How hard some particles are pressed: the sums of their stresses or springs, and of the squares.
struct Load {
  double sum = 0, squares = 0;

  inline void add(double value) { sum += value, squares += value * value; }
  inline void operator+=(const Load& other) { sum += other.sum, squares += other.squares; }
  /// The mean, in which each counts by its size. For a column under its own weight, that is two
  /// thirds of what the bottom bears.
  [[nodiscard]] inline float typical() const {
    return sum > 0 ? static_cast<float>(squares / sum) : 0;
  }
};

struct ChunkLoad {
  Load liquid, grains;
};

/// Nothing in it affects a later step.
struct Workspace {
  std::optional<Simd> simd;
  const kernel::Kernels* kernels = nullptr;  // for that, since asking the processor is slow
  SortBuffers sorting;
  Surroundings surroundings;
  Reach reach;
  PassColumns columns;
  std::vector<Wall> walls;
  std::vector<kernel::Chunk> chunks;
  std::vector<ChunkLoad> loads;
  bool has_begun = false;  // this step
};

/// What every phase is handed.
struct Context {
  Context(Fluid& owner, FluidState& kept, Workspace& scratch)
      : fluid(owner),
        world(owner.world()),
        def(owner.settings()),
        scale(owner),
        state(kept),
        work(scratch) {}

  inline void tidy(Cloud& cloud) const {
    if (!cloud.tidy()) state.sort(cloud, world, scale, work.sorting);
  }

  Fluid& fluid;
  World& world;
  const FluidDef& def;
  const Scale scale;
  FluidState& state;
  Workspace& work;
};

/// A substance, as the kernels take it.
struct Properties {
  float inverse_density = 1, viscosity = 0, tension = 0, friction = 0;
  float wall_drag = 0;  // the share of its slip that viscosity takes in a second
  bool granular = false;
};

/// How a step is divided. Each pass finds neighbours and walls. Each stage of it weighs the
/// neighbours, and holds their gradients for its sub-steps (as in Zhang, Rezavand and Hu,
/// "Dual-criteria time stepping for weakly compressible smoothed particle hydrodynamics", 2020).
struct Plan {
  int passes = 1, stages = 1, substeps = 1;  // each in one of the last
  float rate = 1;                            // as in `Effort`, unless there are too few sub-steps
  float least_density = 1;
  kernel::Constants constants{};
  std::vector<Properties> properties{};  // by substance
  Results<Field*> fields{};

  [[nodiscard]] inline int all_substeps() const { return passes * stages * substeps; }
};

// fluid.cpp
void enforce(const Fluid& fluid, const Check& check);
void check_shape(const Fluid& fluid, Shape shape, std::string_view call);
/// An `Error` if there is no room for it.
std::uint8_t substance_index(const Fluid& fluid, FluidState& state, const Substance& substance);

// effort.cpp
Plan plan_step(const Context& c);
/// Makes ready for a new pool, so that it does not sag first.
void expect_depth(const Context& c, float depth);
/// Chooses the next step's effort by how this one went.
void review_step(const Context& c, const Plan& plan, float slip);

// pass.cpp
/// Moves the awake particles, which must be tidy. Gives the greatest speed at which any neared
/// another or a wall.
float run_pass(const Context& c, const Plan& plan, int pass);

// neighbours.cpp
/// Makes the rows of a chunk.
void link_neighbours(const Context& c, const kernel::Kernels& kernels,
                     const kernel::Columns& columns, const kernel::Constants& constants,
                     Run particles, kernel::Chunk& chunk);
/// Has each grain of a chunk remember its contacts.
Load keep_bonds(const Context& c, Run particles, const kernel::Chunk& chunk);

// walls.cpp
/// Gives the greatest speed at which a particle nears a wall.
float find_walls(const Context& c, const Plan& plan);
/// Gives particles the walls' share of their fullness, as a stage begins.
void weigh_walls(const Context& c, const Plan& plan);
/// For after the kernel has accelerated the particles.
void solve_walls(const Context& c, const Plan& plan);
/// Shortens any travel that would take a particle into a shape, as the proxies go from their `from`
/// to their `to`. True if it did.
bool keep_out_of_shapes(const Context& c);

// sources.cpp
void run_emitters(const Context& c);
void remove_expired(const Context& c);
/// Those that have left the range.
void remove_strays(const Context& c);

// sleep.cpp
[[nodiscard]] Results<Field*> fields_for(const Context& c);
/// A particle wakes those that it comes this near to. Pools that sleep apart are farther apart.
[[nodiscard]] inline float wake_distance(const Scale& scale) { return 0.95f * scale.support; }
void wake_islands(const Context& c);
void put_islands_to_sleep(const Context& c);

// touches.cpp
/// Drains particles, and raises the step's events.
void report_touches(const Context& c);
/// How near a solid shape a particle counts as touching it.
[[nodiscard]] inline float touch_distance(const Scale& scale) { return 0.75f * scale.spacing; }

}  // namespace jounce::fluids
