// The SIMD kernels of the step, and the plain data that they work on. Highway compiles each kernel
// once for every instruction set, which cannot be done inside a module.
//
// A batch always has eight lanes, whatever the vector width, and no lane depends on another. That
// is why every instruction set gives the same bits.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace jounce::kernel {

inline constexpr std::uint32_t batch_size = 8;
inline constexpr std::uint32_t max_corners = 8;  // larger polygons take the scalar path
inline constexpr float far_away = 1e9f;          // the separation of a point that is not there

using Lanes = std::array<float, batch_size>;
using Indices = std::array<std::uint32_t, batch_size>;

struct alignas(16) Quad {
  float x = 0, y = 0, z = 0, w = 0;
};

/// The leading floats of each element of an array of larger records.
struct Strided {
  const void* first;
  std::size_t stride;

  [[nodiscard]] const float* at(std::uint32_t i) const {
    return reinterpret_cast<const float*>(static_cast<const char*>(first) + i * stride);
  }
};

// ---- Pair finding

/// Boxes in order of key, with `batch_size` more at the end whose key is the greatest.
struct SweepInput {
  const std::int32_t* key;
  const std::int32_t* last_key;          // the greatest key that could still overlap each box
  const std::int32_t* first_strip;       // all ones in the strip where a box begins
  std::array<const float*, 4> box, old;  // min x, min y, max x, max y
};

// ---- Manifolds

/// A stored convex shape, which equal shapes share.
struct Core {
  std::uint32_t first = 0;  // corner
  std::uint32_t count = 0;
  float radius = 0;
  float thickness = 0;  // from its centroid to its nearest side
  std::uint32_t users = 0;
};

/// Two shapes whose padded boxes overlap. If only one body is dynamic, it is b.
struct Pair {
  std::uint32_t body_a, body_b, shape_a, shape_b, core_a, core_b, link;
  std::uint16_t flags;
  std::uint8_t kind;    // which kernel call makes its manifold
  std::uint8_t points;  // in its patch
};

/// A manifold in the form that the solver wants. With r from a body's centre of mass to a point,
/// n the normal and t = perp(n), an arm is cross(r, n) and a depth is cross(r, t) = dot(r, n).
/// The points lie along t, so one friction constraint serves both.
struct alignas(16) Patch {
  float normal_x = 0, normal_y = 0, gap_1 = 0, gap_2 = 0;
  float arm_a1 = 0, arm_b1 = 0, arm_a2 = 0, arm_b2 = 0;
  float depth_a = 0, depth_b = 0, friction = 0, restitution = 0;
  float force_1 = 0, force_2 = 0, friction_force = 0, rolling_torque = 0;  // for warm starting
  float surface_speed = 0, rolling = 0, approach = 0, impulse = 0;
};

struct ManifoldInput {
  Pair* pairs;
  Patch* patches;
  Strided bodies;  // position, rotation, centre of mass
  const Core* cores;
  Strided corners;
  float margin;
};

// ---- The solver

/// A spring, solved implicitly (Catto, "Soft Constraints", 2011). The new impulse is
/// `scale * (old - mass * (speed + rate * error))`.
struct Softness {
  float rate = 0;
  float scale = 1;
};

/// The two bodies of each lane, as indices into `Solver`'s arrays.
struct alignas(32) Ends {
  Indices a, b;
  Lanes inverse_mass_a, inverse_inertia_a, inverse_mass_b, inverse_inertia_b;
};

struct alignas(32) ContactBatch {
  Ends ends;
  Lanes normal_x, normal_y, arm_a1, arm_b1, arm_a2, arm_b2, depth_a, depth_b;
  Lanes k11, k12, k22, friction_mass, friction, surface_speed;
  Lanes gap_1, gap_2, impulse_1, impulse_2, friction_impulse;
  Lanes start_gap_1, start_gap_2, total;
  Indices contact;
  Lanes rolling, rolling_impulse, approach_1, approach_2;
  std::uint32_t count;
  bool rolls;
};

/// What a contact has to report. It goes into the solver as `ended` if it was touching, and as 0 if
/// not.
enum Outcome : std::uint8_t { ended = 1, began = 2, hit = 4 };

/// Which rows a joint has. A batch solves every part that any of its lanes has.
enum Part : std::uint16_t {
  point = 1 << 0,  // holds the anchors together
  side = 1 << 1,   // holds b's anchor on the axis
  turn_spring = 1 << 2,
  turn_motor = 1 << 3,
  turn_limit = 1 << 4,
  slide_spring = 1 << 5,
  slide_motor = 1 << 6,
  slide_limit = 1 << 7,
  pulley = 1 << 8,
  any_turn = turn_spring | turn_motor | turn_limit,
  any_slide = slide_spring | slide_motor | slide_limit,
};

/// What the sliding coordinate of a joint measures.
enum class Slide : std::uint8_t { along_axis, distance, pulley, rack };

/// One coordinate of a joint, and the spring, motor and limit on it. A lock is a limit whose two
/// bounds are equal.
struct alignas(32) FreedomLanes {
  Lanes value, mass;
  Lanes spring_rate, spring_scale, spring_target, spring_max, spring_impulse;
  Lanes motor_speed, motor_max, motor_impulse;
  Lanes lower, upper, limit_impulse;
};

/// A coordinate's speed is dot(b, vb) + turn_b * wb - dot(a, va) - turn_a * wa.
struct alignas(32) JacobianLanes {
  Lanes a_x, a_y, turn_a, b_x, b_y, turn_b;
};

struct alignas(32) JointBatch {
  Indices joint;
  std::uint32_t count;
  std::uint16_t parts;
  Ends ends;
  Lanes start_a_x, start_a_y, start_b_x, start_b_y, offset_x,
      offset_y;  // arms; centre a to centre b
  Lanes arm_a_x, arm_a_y, arm_b_x, arm_b_y;

  Lanes point_rate, point_scale, point_max, point_rigid, point_impulse_x, point_impulse_y;
  Lanes point_error_x, point_error_y, point_mass_xx, point_mass_xy, point_mass_yy;

  Lanes start_angle, turn_ratio;  // the angle is b's less `turn_ratio` times a's
  FreedomLanes turn;

  Lanes slide_kind, axis_x, axis_y, slide_ratio, start_slide;
  Lanes rope_a_x, rope_a_y, rope_b_x, rope_b_y;  // from each pulley to its body's centre
  JacobianLanes slide_row, side_row;
  FreedomLanes slide;
  Lanes side_on, side_error, side_mass, side_impulse;
};

/// One group of islands. Each body has a quad in each array, laid out as (x, y, turn, unused).
struct Solver {
  Quad* velocity;
  /// The velocity before this sub-step's constraint impulses. `velocity - unforced` is therefore
  /// their sum, which warm-starts the next sub-step with no pass over the constraints.
  Quad* unforced;
  Quad* moved;       // since the step began
  const Quad* mass;  // inverse mass, inverse inertia, and the acceleration of free fall
  const Quad* push;  // what forces add to the velocity in a sub-step
  const Quad* keep;  // what damping leaves of it
  ContactBatch* contacts;
  JointBatch* joints;
  Patch* patches;
  std::uint8_t* outcomes;

  float time;  // of a sub-step
  float rate;
  Softness contact, joint;
  float max_push_speed, bounce_threshold, hit_threshold, slop, margin;
};

/// Works on the bodies or batches from `first` up to `last`.
using Pass = void (*)(const Solver&, std::uint32_t first, std::uint32_t last);

struct Kernels {
  /// Reports the overlapping pairs whose first box is in a range, unless their old boxes
  /// overlapped.
  void (*sweep)(const SweepInput&, std::uint32_t first, std::uint32_t last,
                void (*found)(void* context, std::uint32_t i, std::uint32_t j), void* context);
  /// Updates the patches of pairs that have at most `corners` corners on each side.
  void (*manifolds)(const ManifoldInput&, const std::uint32_t* contacts, std::uint32_t count,
                    std::uint32_t corners, bool rounded);

  Pass accelerate, move;
  Pass prepare_contacts, push_contacts, relax_contacts;
  /// True if any of the contacts should bounce.
  bool (*store_contacts)(const Solver&, std::uint32_t first, std::uint32_t last);
  Pass aim_bounces, bounce_contacts, store_bounces;
  Pass prepare_joints, push_joints, relax_joints;
  /// Take the present impulses out of `Solver::unforced`. The prepare passes include these.
  Pass warm_contacts, warm_joints;
};

enum class Target : std::uint8_t { portable, sse2, avx2, neon };

/// Null if this processor or this build lacks the instruction set.
const Kernels* kernels_for(Target target);

}  // namespace jounce::kernel
