// The SIMD kernels of the step, and the plain data that they work on. Highway compiles each kernel
// once for every instruction set, which cannot be done inside a module.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "lanes.hpp"
#include "motion.hpp"

namespace jounce::kernel {

// ---- Pair finding

/// Boxes in order of key, with `batch_size` more at the end whose key is the greatest.
struct SweepInput {
  const std::int32_t* key;
  const std::int32_t* last_key;          // the greatest key that could still overlap each box
  const std::int32_t* first_strip;       // all ones in the strip where a box begins
  std::array<const float*, 4> box, old;  // min x, min y, max x, max y
};

// ---- Manifolds

/// Two shapes whose padded boxes overlap. If only one body is dynamic, it is b.
struct ContactPair {
  std::uint32_t body_a, body_b, shape_a, shape_b, core_a, core_b, link;
  std::uint16_t flags;
  std::uint8_t kind;  // which kernel call makes its manifold
  std::uint8_t point_count;
};

/// Among `ContactPair::flags`; see `PairFlag`.
inline constexpr std::uint16_t terrain_flag = 1 << 4, seams_a_flag = 1 << 12,
                               seams_b_flag = 1 << 13;

/// A manifold in the form that the solver wants. With r from a body's centre of mass to a point,
/// n the normal and t = perp(n), an arm is cross(r, n) and a tangent arm is cross(r, t). The
/// kernels move each line of this as one quad.
struct alignas(64) ContactManifold {
  float normal_x = 0, normal_y = 0, separation_1 = 0, separation_2 = 0;
  float arm_a1 = 0, arm_b1 = 0, arm_a2 = 0, arm_b2 = 0;
  float tangent_arm_a = 0, tangent_arm_b = 0, friction = 0, restitution = 0;
  float normal_force_1 = 0, normal_force_2 = 0, friction_force = 0, rolling_torque = 0;
};

/// What a step seldom reads of a contact. Without it, a manifold is one cache line.
struct alignas(16) ContactExtras {
  float surface_speed = 0, rolling_resistance = 0;
  float approach_speed = 0, normal_impulse = 0;  // in the last step
};

/// The pair moves too far in the step for its manifold to be trusted.
inline constexpr std::uint8_t hurried = 1 << 7;
/// So far that its shapes could end half way into each other.
inline constexpr std::uint8_t violent = 1 << 6;
/// A speculative point may turn what would have missed by this many slops.
inline constexpr float harmless_slops = 0.2f;
/// In the world's slops: 0.01 mm. Two bodies that each move no more than this are harmless to the
/// manifold of even the thinnest shapes, so it is kept. See `Bodies::is_still`.
inline constexpr float still_slops = harmless_slops * least_slop_share / 2;

struct ManifoldInput {
  ContactPair* pairs;
  ContactManifold* manifolds;
  const BodyQuads* bodies;
  CoreStore store;
  float slop;            // the world's
  float step_time;       // 0 without continuous collision
  float horizon;         // see `Tuning`
  std::uint8_t* status;  // by contact, for those two bits
};

// ---- The solver

/// A spring, solved implicitly (Catto, "Soft Constraints", 2011). For a row of effective mass m,
/// frequency w and damping ratio z, the stiffness is m w^2 and the damping 2 m z w. The impulse
/// over a sub-step h, taken at its end, is p = -h (m w^2 (C + h v') + 2 m z w v'). With v' = v + p
/// / m, that is p = scale (old p - m (v + rate C)), where
///
///   rate = w / (2 z + h w),   scale = a / (1 + a),   a = h w (2 z + h w).
struct Softness {
  float rate = 0;
  float scale = 1;
};

/// A body for each lane. Its index into `SolverData`'s arrays is kept in bytes, which spares the
/// solver's passes a tenth of their instructions.
struct BodyLanes {
  static constexpr std::uint32_t stride = sizeof(Quad);
  Indices offsets;

  std::uint32_t operator[](std::uint32_t lane) const { return offsets[lane] / stride; }
  void set(std::uint32_t lane, std::uint32_t body) { offsets[lane] = body * stride; }
};

struct alignas(64) BatchBodies {
  BodyLanes a, b;
  /// Inverse masses along each axis, and inverse inertias.
  Lanes along_x_a, along_y_a, inverse_inertia_a, along_x_b, along_y_b, inverse_inertia_b;
};

struct alignas(64) ContactBatch {
  std::uint32_t count;
  LaneSet stored;  // those whose results are kept
  bool rolls;
  bool special;  // if so, its masses and its `SpecialLanes` are filled in beforehand
  BatchBodies bodies;
  Lanes normal_x, normal_y, arm_a1, arm_b1, arm_a2, arm_b2, mass_1, mass_2, k12;
  Lanes separation_1, separation_2, impulse_1, impulse_2;
  // The biased pass reads no further.
  Lanes tangent_arm_a, tangent_arm_b, friction_mass, friction, friction_impulse;
  Lanes start_separation_1, start_separation_2, total_impulse;
  Indices contact;
  Lanes rolling_impulse, approach_1, approach_2;
  Lanes recovery_1, recovery_2;  // only where contacts are stiffened
};

/// The rows of a batch that most worlds have no use for.
struct alignas(64) SpecialLanes {
  Lanes max_impulse, least_k, max_friction;  // if it is `special`; the last is for one sub-step
  Lanes surface_speed, rolling_resistance;   // if `has_surfaces`
};

/// What a contact has to report. It goes into the solver as `held` if it was touching, and as 0 if
/// not, and stays so unless that changes.
enum Outcome : std::uint8_t { ended = 1, began = 2, hit = 4, held = 8 };

/// Along a locked axis, effective masses are made as if a body had this share of its inverse mass,
/// which keeps them finite for a row that the lock makes redundant.
inline constexpr float locked_mass_share = 1e-3f;

/// Which rows a joint has. A batch solves every row that any of its lanes has.
enum JointRow : std::uint16_t {
  point = 1 << 0,    // holds the anchors together
  lateral = 1 << 1,  // holds b's anchor on the axis
  angular_spring = 1 << 2,
  angular_motor = 1 << 3,
  angular_limit = 1 << 4,
  linear_spring = 1 << 5,
  linear_motor = 1 << 6,
  linear_limit = 1 << 7,
  pulley = 1 << 8,
  // Only a batch has these six.
  point_spring = 1 << 9,  // pulls the anchors together
  breakable = 1 << 10,    // its impulses are summed over the step
  shifted = 1 << 11,      // its rows act away from its anchors
  crowded = 1 << 12,      // a body's mass is split
  stiffened = 1 << 13,    // its joints have play
  locked = 1 << 14,       // a body cannot move along an axis
  any_spring = point_spring | angular_spring | linear_spring,
  any_angular = angular_spring | angular_motor | angular_limit,
  any_linear = linear_spring | linear_motor | linear_limit,
};

/// What the linear coordinate of a joint measures.
enum class LinearKind : std::uint8_t { along_axis, distance, pulley, rack };

/// One degree of freedom of a joint, and the spring, motor and limit on it. A lock is a limit whose
/// two bounds are equal.
struct alignas(64) DofLanes {
  Lanes value, mass;
  Lanes spring_stiffness, spring_damping, spring_target, spring_max, spring_impulse;
  Lanes motor_speed, motor_max, motor_impulse;
  Lanes lower, upper, limit_impulse;
  Lanes spring_shortfall;
};

/// A coordinate's speed is dot(b, vb) + angular_b * wb - dot(a, va) - angular_a * wa.
struct alignas(64) JacobianLanes {
  Lanes a_x, a_y, angular_a, b_x, b_y, angular_b;
};

struct alignas(64) JointBatch {
  Indices joint;
  std::uint32_t count;
  LaneSet stored;  // those whose results are kept
  std::uint16_t rows;
  BatchBodies bodies;
  Lanes arm_a_x, arm_a_y, arm_b_x, arm_b_y;

  Lanes point_rate, point_scale, point_max, point_impulse_x, point_impulse_y;
  Lanes point_error_x, point_error_y, point_mass_xx, point_mass_xy, point_mass_yy;
  Lanes start_a_x, start_a_y, start_b_x, start_b_y;  // arms
  Lanes offset_x, offset_y;                          // from centre a to centre b

  Lanes start_angle, angular_ratio;  // the angle is b's less `angular_ratio` times a's
  DofLanes angular;

  Lanes linear_kind, axis_x, axis_y, linear_ratio, start_translation;
  Lanes rope_a_x, rope_a_y, rope_b_x, rope_b_y;  // from each pulley to its body's centre
  JacobianLanes linear_row, lateral_row;
  DofLanes linear;
  Lanes lateral_on, lateral_error, lateral_mass, lateral_impulse;

  Lanes point_stiffness, point_damping, point_shortfall;
  Lanes shift_x, shift_y;  // from the anchors to where the rows act; see `LaneLoader::shift`
  Lanes split_a, split_b;
  Lanes least_mass_a, least_mass_b;           // inverse; see `locked_mass_share`
  Lanes stretch_factor;                       // what a change of effort multiplies the stretch by
  Lanes gap_play, angular_play, linear_play;  // see `JointPlay`
  Lanes total_x, total_y, total_torque;       // on b
  Lanes warm_time;  // turns a rigid row's last force into its first impulse
};

/// A joint's record. The kernels read only its first cache line.
struct alignas(64) JointQuads {
  Quad kind;     // its first word holds the joint's rows
  Quad anchors;  // each in its body's frame
  Quad forces;   // of the point's rows, and of all
  Quad play;     // see `JointPlay`
  std::array<Quad, 20> rest;
};
inline constexpr std::uint32_t joint_rows_shift = 16;

/// Units. Nearer than this, a float places an anchor to a hundredth of a millimetre.
inline constexpr float far_anchor = 128;

/// The records of a batch's joints and of their bodies.
struct alignas(64) JointSources {
  Indices body_a, body_b;
  const BodyQuads* bodies;
  const JointQuads* joints;
};

inline constexpr std::uint32_t bodies_per_row = batch_size / 4;

/// One group of islands. Each body has a quad in each array, laid out as (x, y, angle, unused).
struct SolverData {
  Quad* velocity = nullptr;
  /// The velocity before this sub-step's constraint impulses. `velocity - free_velocity` is
  /// therefore their sum, which warm-starts the next sub-step with no pass over the constraints.
  Quad* free_velocity = nullptr;
  Quad* displacement = nullptr;  // since the step began
  Quad* mass = nullptr;          // inverses: of mass, of inertia, and of mass along x and along y
  Quad* velocity_change = nullptr;  // what forces add to the velocity in a sub-step
  /// The share of it that damping leaves; and then how deep the body can be in another before it is
  /// tangled, or 0 if it has no joints.
  Quad* damping = nullptr;
  Quad* sizes = nullptr;  // two for each of the group's own bodies; see `BodySize`
  /// The greatest deflection of a body's contacts along x and along y, the width of the widest that
  /// bears a load, and how many slide of those where it is b.
  Quad* contact_deflection = nullptr;
  /// The widest gap in a body's joints, the greatest errors of a locked angle and of any limit on
  /// an angle, and the fastest that it swings.
  Quad* joint_deflection = nullptr;
  ContactBatch* contacts = nullptr;
  SpecialLanes* specials = nullptr;  // likewise, if `has_special` or `has_surfaces`
  JointBatch* joints = nullptr;
  ContactManifold* manifolds;
  ContactExtras* extras;
  std::uint8_t* outcomes;

  float time;  // of a sub-step
  float rate;
  Softness contact, joint;
  /// They are stiffer than the world's own sub-steps make them.
  bool contacts_stiffened, joints_stiffened;
  bool has_joints;
  bool has_surfaces;          // if not, no contact has a surface speed or a rolling resistance
  bool beyond_cache = false;  // its batches are too many to stay in a core's own
  bool has_special;           // if not, `ContactBatch::special` is not set
  /// What the direct solver multiplies the frequency of joints by. Without it, 1.
  float joint_stiffening;
  float joint_gain;  // the a of `joint`, times the square of that
  /// A row's deflection is this, times its force, times K: 1 / w^2.
  float contact_compliance, nominal_compliance, joint_compliance;
  /// How fast an error that the load does not explain is taken out: a second, at most, and a step.
  float contact_recovery_rate, max_recovery_speed, joint_recovery_share;
  float recovery_time;  // of a sub-step, but short enough that a step takes out at most half
  float max_push_speed, bounce_threshold, hit_threshold, slop, speculative_distance;
  float last_substep_counts_as = 1;  // itself, and those that were skipped
};

/// Works on the bodies or batches from `first` up to `last`.
using Pass = void (*)(const SolverData&, std::uint32_t first, std::uint32_t last);

struct Kernels {
  /// The lanes of a vector. A batch's lanes are used up to the first multiple of this that holds
  /// it.
  std::uint32_t width;

  /// Reports the overlapping pairs whose first box is in a range, unless their old boxes
  /// overlapped.
  void (*sweep)(const SweepInput&, std::uint32_t first, std::uint32_t last,
                void (*found)(void* context, std::uint32_t i, std::uint32_t j), void* context);
  /// Updates the manifolds of pairs that have at most `corners` corners on each side.
  void (*make_manifolds)(const ManifoldInput&, const std::uint32_t* contacts, std::uint32_t count,
                         std::uint32_t corners, bool rounded);

  /// Fills in the bodies' velocities, masses, forces, damping and sizes. Those that it gives are
  /// locked, controlled or near a limit, and need `initial_motion`.
  LaneSet (*load_bodies)(const MotionInput&, const BodyBatch&, const SolverData&);
  /// Also clears what acts for only one step, and the sleep time of those that are not slow.
  void (*move_bodies)(const MotionInput&, const BodyBatch&, const Steps&, Moves&);
  /// Gives those whose boxes are to be replaced with the batch's.
  LaneSet (*fit_boxes)(const BoxInput&, ShapeBatch&);

  /// Fills in each lane's arms, its play and a rigid point. Those that it gives have a far anchor.
  LaneSet (*load_hinges)(const JointSources&, const SolverData&, JointBatch&);

  /// These count bodies by `bodies_per_row`.
  Pass integrate_velocities, integrate_positions;
  Pass prepare_contacts, solve_contacts, relax_contacts;
  /// True if any of the contacts should bounce.
  bool (*store_contacts)(const SolverData&, std::uint32_t first, std::uint32_t last);
  Pass aim_bounces, bounce_contacts, store_bounces;
  Pass prepare_joints, solve_joints, relax_joints;
  /// What `relax_joints` does before it solves, and after, for the direct solver to come between.
  Pass turn_joints, sum_joints;
  /// In the last sub-step, these measure the deflections. The first also relaxes.
  Pass measure_contacts, measure_joints;
  /// Take the present impulses out of `SolverData::free_velocity`. The prepare passes include
  /// these.
  Pass warm_contacts, warm_joints;
};

enum class Target : std::uint8_t { portable, sse2, avx2, avx512, neon, wasm };

/// Null if this processor or this build lacks the instruction set.
const Kernels* kernels_for(Target target);

}  // namespace jounce::kernel
