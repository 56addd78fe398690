// The loops over particles and their neighbours, and the data that they work on.
//
// Particles are sorted by row and then along x, and taken in blocks of sixteen. The neighbours of a
// block then lie in a few windows of 32 consecutive particles, so a kernel fetches one neighbour
// for each lane by permuting a window, which is several times as fast as a gather. No lane depends
// on another, so every instruction set gives the same bits.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace jounce::fluids::kernel {

inline constexpr std::uint32_t block_size = 16;
inline constexpr std::uint32_t window_size = 32;
inline constexpr std::uint32_t blocks_per_chunk = 32;
/// How far past the last particle the kernels read.
inline constexpr std::uint32_t padding = block_size + window_size;
/// Only a clump that was made at one point has more neighbours, and it ignores the rest.
inline constexpr std::uint32_t max_rows_per_block = 192;

using Lanes = std::array<float, block_size>;

/// Some consecutive particles, and which of them are near each lane of a block.
struct alignas(64) Window {
  using Bits = std::array<std::uint32_t, block_size>;

  Bits near;    // pairs in which one or both are liquid
  Bits grains;  // pairs of grains
  std::uint32_t first, count;
};

/// A row holds one neighbour, or none, for each lane. The lowest five bits are its offset in the
/// row's window, and the next is set if there is none. For a liquid, the rest are the two
/// components of the kernel's gradient in 13 bits each. The sub-steps are bound by reading these.
struct alignas(64) Row {
  std::array<std::uint32_t, block_size> words;
};
inline constexpr std::uint32_t offset_bits = window_size - 1, absent_bit = window_size;
inline constexpr int gradient_bits = 13;

struct alignas(64) GrainContacts {
  Lanes normal_x, normal_y;  // toward the lane
  Lanes spring;              // the stiffness times the overlap, so negative across a gap
  Lanes shear;               // likewise, of the tangential spring
  Lanes friction;
  Lanes share;  // the lesser of the two masses, over the lane's
};

/// The rows of a chunk. The lists only grow.
struct Rows {
  std::vector<Row> rows;
  std::vector<std::uint32_t> windows;                       // the first particle of each row's
  std::array<std::uint32_t, blocks_per_chunk + 1> first{};  // row of each block
};

/// The blocks that one task takes.
struct Chunk {
  Rows liquid, grains;
  std::vector<GrainContacts> contacts;  // for each row of grains
  Lanes max_slip_squared{};             // the greatest relative speed of two neighbours
};

/// What a grain remembers of a contact.
struct Bond {
  std::uint32_t other = ~0u;  // a slot
  float spring = 0;
  float shear = 0;
};
/// A disc touches at most six of about its size.
using Bonds = std::array<Bond, 6>;

/// By place in the sorted order.
struct Columns {
  const float *x, *y;  // as the pass began
  float *vx, *vy;
  float *dx, *dy;  // travel in this pass
  float *stress, *relaxed;
  const std::uint32_t* slot;

  const float *inverse_density, *viscosity, *tension, *friction;
  const float* grain_radius;  // 0 for a liquid
  const float* substance;

  const float *middle_x, *middle_y;  // halfway through the stage
  float* fullness;                   // there; the walls' share, until `weigh` adds the rest
  const float *field_x, *field_y;    // the acceleration of gravity and the fields
  float* tautness;                   // zero but at a surface
  float *cohesion_x, *cohesion_y;
  const float* wall_rate;     // of fullness
  float *pressure, *ax, *ay;  // of one sub-step
};

/// The constants of a pass. `step/pass.cpp` derives them.
struct Constants {
  float pass_time, stage_time, substep;
  float support, grain_reach, spacing;
  float weight;         // of a particle on itself
  float gradient_unit;  // that a row counts in
  float stiffness, bulk_damping, relaxation, relaxed_share;
  float mending_rate, least_mending_rate, max_strain, usual_crowding;
  float grain_stiffness, grain_damping;
  float company_at_rest;
  bool any_liquid, any_grains, any_tension, mixed, measures_slip;
};

/// What a sub-step is the first of.
enum class Start : std::uint8_t { substep, stage, pass };

/// `block` counts from the first particle, and `chunk` is the one that holds it.
struct Kernels {
  /// Fills in the bits of the windows. The block has this many lanes in use.
  void (*find_neighbours)(const Columns&, const Constants&, std::uint32_t block,
                          std::uint32_t lanes, std::span<Window>);
  /// These make a block's rows. The blocks of a chunk must come in order.
  void (*link_liquid)(std::uint32_t block, std::span<const Window>, Chunk&);
  void (*link_grains)(const Columns&, const Constants&, std::uint32_t block,
                      std::span<const Window>, std::span<const Bonds, block_size>, Chunk&);
  /// From the middle of a stage to gradients, fullness and cohesion.
  void (*weigh)(const Columns&, const Constants&, std::uint32_t first_block,
                std::uint32_t last_block, Chunk&);
  /// From velocities to pressures and the accelerations of viscosity and of contacts.
  void (*measure)(const Columns&, const Constants&, std::uint32_t first_block,
                  std::uint32_t last_block, Start, Chunk&);
  /// From those to velocities and travel.
  void (*accelerate)(const Columns&, const Constants&, std::uint32_t first_block,
                     std::uint32_t last_block, const Chunk&);
};

/// Null where the build lacks one. Which of them the processor has is for the caller to know.
struct AllKernels {
  const Kernels *portable, *sse2, *avx2, *avx512, *neon, *wasm;
};
AllKernels all_kernels();

}  // namespace jounce::fluids::kernel
