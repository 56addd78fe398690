// The data of the kernels that read and move bodies, and fit their shapes' boxes.
#pragma once

#include <array>
#include <cstdint>

#include "lanes.hpp"

namespace jounce::kernel {

/// A body's record. The kernels move each line of this as one quad, and a manifold needs only its
/// first cache line.
struct alignas(64) BodyQuads {
  std::array<double, 2> center;  // of mass
  Quad pose;                     // rotation, local centre
  Quad motion;                   // velocity, spin, greatest extent
  Quad inertia;                  // the angle as a double, inverse mass, inverse inertia
  Quad last_step;                // displacement, turn; and the torque
  Quad forces;                   // force, linear damping, angular damping
  Quad sizes;                    // gravity scale, least extent, touch distance, care
  Quad flags;                    // sleep time, then bytes; see `BodyBits`
};

/// In the second, third and fourth words of `BodyQuads::flags`.
struct BodyBits {
  static constexpr std::uint32_t type_and_lock = 0xffff, dynamic_and_unlocked = 2;
  static constexpr std::uint32_t allow_sleep = 1, depenetrating = 1 << 24;
  static constexpr std::uint32_t redirected = 1, pushed = 1 << 8, controlled = 1 << 24;
};

/// A bit for each lane of a batch.
using LaneSet = std::uint32_t;

/// Bodies that follow one another in the arrays of a group. Spare lanes repeat the last.
struct alignas(64) BodyBatch {
  Indices body, place;
  std::uint32_t count;
};

/// See `Tuning` and `WorldDef`.
struct MotionInput {
  BodyQuads* bodies;
  float gravity_x, gravity_y, step_time;
  float max_speed, max_spin, precise_range, speculative_distance, still_distance, meter;
  float squared_sleep_speed;  // negative where nothing may sleep
};

/// What a step did to each body, by its place.
struct Steps {
  const Quad* displacements;
  const Quad* velocities;  // at its end
  /// Is given the lanes whose step may be out of range, too fast or not finite, and corrects them.
  void (*tame)(const void* context, LaneSet wild);
  const void* context;
};

/// A crowded body's boxes hold its coming path only if that is over this many of its extents.
inline constexpr float most_extents_in_swarm = 12;

struct alignas(64) Moves {
  Lanes crowded_steps;           // going in; see `Bodies`
  Lanes old_x, old_y, old_spin;  // its velocity as the step began
  Lanes creep;          // how far it went, or was or is about to go, in still distances up to 1
  LaneSet strayed;      // it may have met something that was not foreseen
  LaneSet foreseen;     // its boxes are to hold its coming path
  LaneSet rushing;      // they are not, though it is fast
  LaneSet may_be_slow;  // enough to sleep
  LaneSet pushed;       // by a force, in this step
};

/// A new box has four margins to spare, along both axes together. With more than this it is remade.
inline constexpr float most_spare_margins = 8;
/// Of a coordinate: more than a float loses of it in a few sums.
inline constexpr float rounding_share = 0x1p-22f;

/// A box, then its margin, then four more bytes.
using ProxyFloats = std::array<float, 6>;

struct BoxInput {
  const BodyQuads* bodies;
  CoreStore store;
  const ProxyFloats* proxies;
  std::array<double, 2> origin;
  float slop;
  float step_time;  // 0 without continuous collision
};

/// Moving shapes. Spare lanes repeat the last.
struct alignas(64) ShapeBatch {
  Indices shape, body, core;
  Lanes min_x, min_y, max_x, max_y;  // coming out
  std::uint32_t count;
  LaneSet foreseen;
  LaneSet large;  // coming out: they have more than `max_corners`, and were left alone
};

}  // namespace jounce::kernel
