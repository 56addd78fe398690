// One pass: finding neighbours and walls, and the sub-steps that use them.
module;
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.fluids;

import jounce.behavior;
import jounce.physics;
import :cloud;
import :state;
import :step;
import :surroundings;

namespace jounce::fluids {
namespace {

using kernel::block_size;
constexpr Index chunk_size = kernel::blocks_per_chunk * block_size;

const kernel::Kernels& kernels_of(Simd simd) {
  const kernel::AllKernels all = kernel::all_kernels();
  for (const auto& [choice, kernels] :
       {std::pair(Simd::avx512, all.avx512), std::pair(Simd::avx2, all.avx2),
        std::pair(Simd::neon, all.neon), std::pair(Simd::sse2, all.sse2),
        std::pair(Simd::wasm, all.wasm)}) {
    if (simd == choice || (simd == Simd::best && supported(choice))) return *kernels;
  }
  return *all.portable;
}

/// Grains do not turn. One with under three contacts would roll, so it keeps only a share of its
/// friction, or poured sand would stack in spires.
float grip_of(const kernel::Bonds& bonds) {
  return bonds[2].spring > 0 ? 1 : bonds[1].spring > 0 ? 0.35f : 0.15f;
}

class Pass {
 public:
  Pass(const Context& context, const Plan& plan)
      : c_(context),
        plan_(plan),
        k_(plan.constants),
        cloud_(context.state.awake),
        work_(context.work),
        kernels_(*context.work.kernels),
        chunks_((cloud_.size() + chunk_size - 1) / chunk_size) {
    PassColumns& p = work_.columns;
    const std::size_t length = std::size_t{cloud_.size()} + kernel::padding;
    for (std::vector<float>* column :
         {&p.dx,         &p.dy,           &p.inverse_density, &p.viscosity, &p.tension,
          &p.friction,   &p.grain_radius, &p.substance,       &p.middle_x,  &p.middle_y,
          &p.fullness,   &p.field_x,      &p.field_y,         &p.tautness,  &p.cohesion_x,
          &p.cohesion_y, &p.wall_rate,    &p.pressure,        &p.ax,        &p.ay}) {
      column->resize(length);
      std::fill_n(column->end() - kernel::padding, kernel::padding, 0.0f);
    }
    work_.chunks.resize(std::max<std::size_t>(work_.chunks.size(), chunks_));
    work_.loads.assign(chunks_, {});
    columns_ = {cloud_.x.data(),          cloud_.y.data(),       cloud_.vx.data(),
                cloud_.vy.data(),         p.dx.data(),           p.dy.data(),
                cloud_.stress.data(),     cloud_.relaxed.data(), cloud_.slot.data(),
                p.inverse_density.data(), p.viscosity.data(),    p.tension.data(),
                p.friction.data(),        p.grain_radius.data(), p.substance.data(),
                p.middle_x.data(),        p.middle_y.data(),     p.fullness.data(),
                p.field_x.data(),         p.field_y.data(),      p.tautness.data(),
                p.cohesion_x.data(),      p.cohesion_y.data(),   p.wall_rate.data(),
                p.pressure.data(),        p.ax.data(),           p.ay.data()};
  }

  float run(int number) {
    const float elapsed = static_cast<float>(number) * k_.pass_time;
    k_.measures_slip = number + 1 == plan_.passes;
    each_chunk([&](Index chunk) { prepare(chunk); });
    pull();
    work_.reach.measure(cloud_, cloud_.vx.data(), cloud_.vy.data(), k_.pass_time);
    const float gathered = c_.scale.support;
    const Reach expected = work_.reach;
    work_.surroundings.gather(cloud_, expected, gathered, elapsed);
    const float approach = find_walls(c_, plan_);
    for (int stage = 0; stage < plan_.stages; ++stage) run_stage(stage == 0);
    each_chunk([&](Index chunk) {
      if (k_.any_grains)
        work_.loads[chunk].grains = keep_bonds(c_, run_of(chunk), work_.chunks[chunk]);
      hold_speeds(chunk);
      if (k_.any_liquid && k_.measures_slip) work_.loads[chunk].liquid = liquid_load(chunk);
    });

    work_.reach.measure(cloud_, columns_.dx, columns_.dy, 1);
    if (!std::ranges::equal(work_.reach.of_row, expected.of_row,
                            [&](float is, float was) { return is < was + gathered / 2; }))
      work_.surroundings.gather(cloud_, work_.reach, gathered, elapsed);
    for (Proxy& proxy : work_.surroundings.proxies) {
      if (!proxy.moves)
        proxy.travel = {proxy.velocity[0] * k_.pass_time, proxy.velocity[1] * k_.pass_time,
                        proxy.velocity[2] * k_.pass_time};
      proxy.arrive();
    }
    keep_out_of_shapes(c_);
    for (Proxy& proxy : work_.surroundings.proxies) proxy.from = proxy.to, proxy.travel = {};
    for (Index i = 0; i < cloud_.size(); ++i) cloud_.x[i] += columns_.dx[i];
    for (Index i = 0; i < cloud_.size(); ++i) cloud_.y[i] += columns_.dy[i];
    return std::max(approach, slip());
  }

 private:
  void run_stage(bool begins_pass) const {
    if (!begins_pass) each_chunk([&](Index chunk) { look_ahead(chunk); });
    weigh_walls(c_, plan_);
    const kernel::Start start = begins_pass ? kernel::Start::pass : kernel::Start::stage;
    each_chunk([&](Index chunk) {
      kernel::Chunk& rows = work_.chunks[chunk];
      if (begins_pass) link_neighbours(c_, kernels_, columns_, k_, run_of(chunk), rows);
      if (k_.any_liquid) kernels_.weigh(columns_, k_, first_block(chunk), last_block(chunk), rows);
      if (!k_.any_tension) measure(chunk, start);
    });
    if (k_.any_tension)
      each_chunk([&](Index chunk) { measure(chunk, start); });  // needs every chunk weighed
    for (int substep = 0; substep < plan_.substeps; ++substep) {
      if (substep > 0) each_chunk([&](Index chunk) { measure(chunk, kernel::Start::substep); });
      each_chunk([&](Index turn) {
        // One thread goes back the way that it came, and finds the last rows still in its cache.
        const Index chunk = c_.world.settings().threads == 1 ? chunks_ - 1 - turn : turn;
        kernels_.accelerate(columns_, k_, first_block(chunk), last_block(chunk),
                            work_.chunks[chunk]);
      });
      solve_walls(c_, plan_);
    }
  }

  /// To the middle of the coming stage.
  void look_ahead(Index chunk) const {
    PassColumns& p = work_.columns;
    const auto [first, last] = run_of(chunk);
    const float half = k_.stage_time / 2;
    for (Index i = first; i < last; ++i)
      p.middle_x[i] = cloud_.x[i] + (p.dx[i] + cloud_.vx[i] * half);
    for (Index i = first; i < last; ++i)
      p.middle_y[i] = cloud_.y[i] + (p.dy[i] + cloud_.vy[i] * half);
    std::fill(p.fullness.begin() + first, p.fullness.begin() + last, 0.0f);
  }

  [[nodiscard]] float slip() const {
    float square = 0;
    for (Index chunk = 0; k_.measures_slip && chunk < chunks_; ++chunk) {
      for (const float lane : work_.chunks[chunk].max_slip_squared) square = std::max(square, lane);
    }
    return std::sqrt(square);
  }

  template <class Work>
  void each_chunk(Work work) const {
    c_.world.parallel_for(chunks_, 1,
                          [&](std::size_t chunk, std::size_t) { work(static_cast<Index>(chunk)); });
  }
  [[nodiscard]] Run run_of(Index chunk) const {
    return {chunk * chunk_size, std::min(cloud_.size(), (chunk + 1) * chunk_size)};
  }
  [[nodiscard]] static Index first_block(Index chunk) { return chunk * kernel::blocks_per_chunk; }
  [[nodiscard]] Index last_block(Index chunk) const {
    return (run_of(chunk).last + block_size - 1) / block_size;
  }

  void prepare(Index chunk) const {
    PassColumns& p = work_.columns;
    const auto [first, last] = run_of(chunk);
    const auto fill = [&, count = last - first, from = first](auto& column, auto value) {
      std::fill_n(column.begin() + from, count, value);
    };
    for (std::vector<float>* column : {&p.dx, &p.dy, &p.wall_rate}) fill(*column, 0.0f);
    look_ahead(chunk);
    if (!k_.mixed && !k_.any_grains) {
      const Properties& own = plan_.properties[cloud_.substance[first]];
      fill(p.inverse_density, own.inverse_density);
      fill(p.viscosity, own.viscosity);
      fill(p.tension, own.tension);
      fill(p.grain_radius, 0.0f);
      fill(p.substance, 0.0f);
      return;
    }
    for (Index i = first; i < last; ++i) {
      const Properties& own = plan_.properties[cloud_.substance[i]];
      p.inverse_density[i] = own.inverse_density;
      p.viscosity[i] = own.viscosity;
      p.tension[i] = own.tension;
      p.friction[i] = own.granular ? own.friction * grip_of(c_.state.bonds[cloud_.slot[i]]) : 0;
      p.grain_radius[i] = own.granular ? grain_radius(c_.scale, cloud_.slot[i]) : 0;
      p.substance[i] = cloud_.substance[i];
    }
  }

  /// Gravity and the fields, halfway through the pass.
  void pull() const {
    PassColumns& p = work_.columns;
    const Vec2 gravity = c_.world.gravity() * c_.def.gravity_scale;
    std::fill_n(p.field_x.begin(), cloud_.size(), gravity.x);
    std::fill_n(p.field_y.begin(), cloud_.size(), gravity.y);
    std::vector<Index> members;
    std::vector<PointMass> points;
    for (Field* field : plan_.fields) {
      const Vec2 shift = c_.def.origin - field->precise_origin();
      const Aabb area = field->area_of_effect().value_or(inflate({}, unlimited));
      members.clear();
      points.clear();
      cloud_.for_each_near({area.min - shift, area.max - shift}, [&](Index i) {
        members.push_back(i);
        points.push_back({cloud_.position(i) + cloud_.velocity(i) * (k_.pass_time / 2) + shift,
                          cloud_.velocity(i), c_.scale.area / p.inverse_density[i],
                          c_.scale.radius});
      });
      std::vector<Vec2> accelerations(points.size());
      if (!points.empty()) field->accelerate(points, accelerations);
      for (std::size_t n = 0; n < members.size(); ++n) {
        if (!is_finite(accelerations[n])) continue;
        p.field_x[members[n]] += accelerations[n].x;
        p.field_y[members[n]] += accelerations[n].y;
      }
    }
  }

  void measure(Index chunk, kernel::Start start) const {
    kernels_.measure(columns_, k_, first_block(chunk), last_block(chunk), start,
                     work_.chunks[chunk]);
  }

  /// A sample of the particles will do.
  [[nodiscard]] Load liquid_load(Index chunk) const {
    const Index stride = chunks_ > 1 ? 3 : 1;
    Load load;
    for (auto [i, last] = run_of(chunk); i < last; i += stride) load.add(cloud_.relaxed[i]);
    return load;
  }

  /// Holds particles to the world's greatest speed. One that is not a number stops.
  void hold_speeds(Index chunk) const {
    PassColumns& p = work_.columns;
    const float fastest = c_.world.settings().max_speed, farthest = 2 * fastest * k_.pass_time;
    const auto [first, last] = run_of(chunk);
    const auto is_sound = [&](Index i) {
      return static_cast<int>(length_squared(cloud_.velocity(i)) <= fastest * fastest) &
             static_cast<int>(length_squared({p.dx[i], p.dy[i]}) <= farthest * farthest) &
             static_cast<int>(cloud_.relaxed[i] + std::abs(cloud_.stress[i]) <= unlimited);
    };
    int all_sound = 1;
    for (Index i = first; i < last; ++i) all_sound &= is_sound(i);
    for (Index i = first; i < last && all_sound == 0; ++i) {
      if (is_sound(i) != 0) continue;
      const Vec2 velocity =
          is_finite(cloud_.velocity(i)) ? clamp_length(cloud_.velocity(i), fastest) : Vec2{};
      cloud_.set_velocity(i, velocity);
      p.dx[i] = velocity.x * k_.pass_time;
      p.dy[i] = velocity.y * k_.pass_time;
      cloud_.stress[i] = cloud_.relaxed[i] = 0;
      if (!c_.state.bonds.empty()) c_.state.bonds[cloud_.slot[i]] = {};
    }
  }

  const Context& c_;
  const Plan& plan_;
  kernel::Constants k_;
  Cloud& cloud_;
  Workspace& work_;
  const kernel::Kernels& kernels_;
  Index chunks_;
  kernel::Columns columns_{};
};

}  // namespace

float run_pass(const Context& c, const Plan& plan, int pass) {
  const Simd simd = c.world.settings().simd;
  if (std::exchange(c.work.simd, simd) != simd) c.work.kernels = &kernels_of(simd);
  return Pass(c, plan).run(pass);
}

}  // namespace jounce::fluids
