// Takes a group of islands through all its sub-steps.
module;
#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :batches;
import :body_batches;
import :body_state;
import :buffers;
import :carried_gears;
import :constraints;
import :contact_record;
import :control;
import :couplings;
import :direct_solver;
import :effort;
import :hubs;
import :integration;
import :islands;
import :joint_record;
import :joints;
import :layout;
import :prefetch;
import :solver_access;
import :strain;
import :substeps;
import :table;
import :workers;

namespace jounce {
namespace {

/// Enough for a bounce to cross a body that touches several others.
constexpr int bounce_passes = 3;
/// The running sum of impulses gathers rounding errors, which over more sub-steps than this act as
/// a force, so it is then summed afresh.
constexpr int substeps_per_warm_start = 6;
/// An island has blown up if its energy has grown by this ratio, and by what this speed in m/s
/// would give all its bodies. Only a violent motor does that honestly.
constexpr float blow_up_ratio = 1.05f, least_blow_up_speed = 1;

/// The speed that skipping sub-steps may cost a body takes it this share of the still distance in a
/// step: 0.15 mm/s, at the default settings.
constexpr float resting_share = 0.25f;

/// About what most processors have for each core, less what the bodies take.
constexpr std::size_t own_cache_bytes = 400'000;

// What a thread takes at a time: some microseconds of work.
constexpr Index body_rows_per_task = 512;
constexpr Index loads_per_task = 512;
constexpr Index stores_per_task = 256;
constexpr Index batches_per_task = 24;
constexpr Index joint_batches_per_task = 8;

/// None, past the last batch.
std::span<const Index> constraints_of(std::span<const Layout::Batch> batches, Index i) {
  if (i >= batches.size()) return {};
  return std::span(batches[i].constraint).first(batches[i].count);
}

/// Asks for what the batches after this one need: the heads of their joints, and then the parts
/// that those say are in use.
void prefetch_joints(const Joints& joints, std::span<const Layout::Batch> batches, Index i) {
  for (const Index joint : constraints_of(batches, i + 2)) prefetch_start(joints[joint]);
  for (const Index joint : constraints_of(batches, i + 1)) {
    const JointRecord& record = joints[joint];
    if (record.has(kernel::any_angular)) {
      prefetch_start(record.reference_angle);
      prefetch(record.angular);
    }
    if (record.has(kernel::any_linear) || record.has(kernel::lateral)) prefetch(record.linear);
  }
}

/// Likewise, for the joints' edges and bodies.
void prefetch_ends(const SolverAccess& access, std::span<const Layout::Batch> batches, Index i) {
  for (const Index joint : constraints_of(batches, i + 2))
    prefetch_start(access.joints.edge(joint));
  for (const Index joint : constraints_of(batches, i + 1)) {
    for (const Index body : access.joints.edge(joint).body) prefetch_start(access.bodies[body]);
  }
}

template <class Batch>
void mask_lanes(Batch& batch, std::span<const EffortMemory* const> memories) {
  for (Index lane = 0; lane < batch.count; ++lane) {
    // Copies of fixed bodies come after the dynamic ones.
    const Index body = std::min(batch.bodies.a[lane], batch.bodies.b[lane]);
    if (memories[body] == nullptr) batch.stored &= ~(1U << lane);
  }
}

}  // namespace

SubstepSolver::SubstepSolver(const SolverAccess& access, const Group& group, Layout& layout,
                             int worker, Workspace& workspace)
    : access_(access),
      group_(group),
      layout_(layout),
      worker_(worker),
      batches_(workspace.batches),
      coloring_(workspace.coloring),
      direct_(group.effort.direct() ? &workspace.direct : nullptr),
      couplings_(access.couplings.between(group.first.body, group.last.body)),
      substeps_(substeps_at(access.tuning.settings, group.effort.level)) {}

void SubstepSolver::share_out(Index count, Index grain, Workers::Work work) {
  if (worker_ == all_workers) return access_.workers.for_each(count, grain, work);
  work(0, count, worker_);
}

template <class Each>
void SubstepSolver::each(Index count, Index grain, Each work) {
  share_out(count, grain, [&](Index first, Index last, int worker) {
    for (Index i = first; i < last; ++i) work(i, worker);
  });
}

void SubstepSolver::load() {
  batches_.fit_bodies(group_, group_.body_count());
  set_up();
  share_out(group_.body_count(), loads_per_task,
            [&](Index first, Index last, int) { load_bodies(first, last); });
  add_ballast();

  lay_out(
      access_.bodies, access_.joints, access_.islands, group_,
      [&](const Edge& edge) { return hub_of(edge); }, coloring_, layout_);
  kernels_ = &access_.tuning.kernels_for(
      group_.constraints() /
      std::max<std::size_t>(layout_.contacts.size() + layout_.joints.size(), 1));
  batches_.fit(group_, layout_, data_.has_special || data_.has_surfaces);
  point_at_batches();
  data_.beyond_cache = layout_.contacts.size() * sizeof(kernel::ContactBatch) +
                           layout_.joints.size() * sizeof(kernel::JointBatch) / 2 >
                       own_cache_bytes;
  batches_.gears.clear();
  for (const auto& [joint, places] : layout_.carried_gears)
    batches_.gears.emplace_back(access_.bodies, access_.joints, joint, places);
  share_out(size_of(layout_.copies), loads_per_task,
            [&](Index first, Index last, int) { load_copies(first, last); });
}

/// The masses of a special contact may not be its bodies' own.
Index SubstepSolver::hub_of(const Edge& contact) const {
  const Index a = contact.a - group_.first.body;
  const Index b = contact.b - group_.first.body;
  const Index hub = is_hub_to(batches_, a, b)   ? contact.a
                    : is_hub_to(batches_, b, a) ? contact.b
                                                : none;
  return hub != none && !has(access_.contacts.pair(contact.index), PairFlag::special) ? hub : none;
}

void SubstepSolver::advance() {
  load();
  begin_couplings();
  for (const Color& color : layout_.joint_colors) prepare_joints(color);
  each(size_of(layout_.contacts), batches_per_task, [&](Index i, int) {
    take_lanes(layout_.contacts[i], batches_.contacts[i], batches_.contacts[i].contact);
    if (data_.has_special) load_special(batches_.contacts[i], batches_.specials[i]);
  });
  by_color(layout_.contact_colors, kernels_->prepare_contacts);
  for (CarriedGear& gear : batches_.gears) gear.prepare(data_);
  if (direct_ != nullptr) direct_->prepare(data_, size_of(layout_.joints));
  for (int i = 0; i < substeps_; ++i) {
    if (i > 0 && i % substeps_per_warm_start == 0) renew_warm_start();
    substep(i + 1 == substeps_);
    if (i == 0 && substeps_ > 2 && is_at_rest()) {
      data_.last_substep_counts_as = static_cast<float>(substeps_ - 1);
      return substep(true);
    }
  }
}

// A sub-step that moves nothing and leaves nothing moving has found the forces of equilibrium, and
// those after it would only find them again.
bool SubstepSolver::is_at_rest() const {
  if (data_.has_joints || on_moving_terrain_ || !couplings_.empty()) return false;
  // A contact with a most impulse might give way in a later sub-step.
  const std::span contacts = std::span(batches_.contacts).first(layout_.contacts.size());
  if (data_.has_special && std::ranges::any_of(contacts, &kernel::ContactBatch::special))
    return false;
  // Skipping loses a body the speed that it would have gained meanwhile. That is its speed now, at
  // most, times the sub-steps that are skipped over the two that are taken.
  const float most = resting_share * kernel::still_slops * data_.slop /
                     std::max(static_cast<float>(substeps_ - 2) / 2, 1.0f);
  const float step_time = access_.tuning.dt;
  for (Index i = 0; i < group_.body_count(); ++i) {
    const auto reach = [&](const kernel::Quad& q) {
      return std::abs(q.x) + std::abs(q.y) + std::abs(q.z) * batches_.sizes[i].length / 2;
    };
    if (!(reach(batches_.velocity[i]) * step_time <= most &&
          reach(batches_.displacement[i]) * static_cast<float>(substeps_) <= most))
      return false;
  }
  return true;
}

/// Each batch is prepared as soon as it is loaded, while it is in the nearest cache.
void SubstepSolver::prepare_joints(const Color& color) {
  const JointLoading loading{*kernels_, data_, any_crowded_, any_locked_};
  const Index count = color.last - color.first;
  each(count, color.kind == Color::Kind::overflow ? count : joint_batches_per_task,
       [&](Index offset, int) {
         const Index i = color.first + offset;
         prefetch_joints(access_.joints, layout_.joints, i);
         prefetch_ends(access_, layout_.joints, i);
         if (data_.beyond_cache && i + 1 < size_of(layout_.joints))
           prefetch(batches_.joints[i + 1], offsetof(kernel::JointBatch, start_angle));
         kernel::JointBatch& batch = batches_.joints[i];
         take_lanes(layout_.joints[i], batch, batch.joint);
         load_joints(access_.bodies, access_.joints, loading, batch);
         kernels_->prepare_joints(data_, i, i + 1);
       });
}

IslandDeflections SubstepSolver::deflections(const Group& island) const {
  const Index first = island.first.body - group_.first.body;
  const Index count = island.body_count();
  const bool jointed = island.last.joint > island.first.joint;
  return {std::span(batches_.sizes).subspan(first, count),
          std::span(batches_.mass).subspan(first, count),
          std::span(batches_.contact_deflection).subspan(first, count),
          std::span(batches_.joint_deflection).subspan(jointed ? first : 0, jointed ? count : 0),
          island.last.contact - island.first.contact,
          access_.tuning.gravity_size * data_.nominal_compliance};
}

bool SubstepSolver::has_blown_up(const Group& island) const {
  const auto twice_energy = [](const kernel::Quad& inverse, const Twist& one, const Twist& other) {
    return dot(one.linear, other.linear) / inverse.x +
           (inverse.y > 0 ? one.angular * other.angular / inverse.y : 0);
  };
  const Twist least{{least_blow_up_speed * access_.tuning.settings.units_per_meter, 0}};
  float allowed = 0, after = 0;
  for (Index i = island.first.body - group_.first.body; i < island.last.body - group_.first.body;
       ++i) {
    const kernel::Quad& inverse = batches_.mass[i];
    const Twist before = velocity_of(access_.bodies[body_at(i)]);
    allowed += blow_up_ratio * twice_energy(inverse, before, before) +
               twice_energy(inverse, least, least) +
               2 * data_.rate *
                   twice_energy(inverse, twist_of(batches_.velocity_change[i]),
                                twist_of(batches_.displacement[i]));
    after += twice_energy(inverse, twist_of(batches_.velocity[i]), twist_of(batches_.velocity[i]));
  }
  return after > allowed;
}

void SubstepSolver::conclude(const Group& island, std::optional<EffortMemory> memory) {
  any_discarded_ = any_discarded_ || !memory;
  EffortMemory& kept = batches_.island_memories[island.first_island - group_.first_island];
  if (memory) kept = *memory;
  std::fill_n(&batches_.memories[island.first.body - group_.first.body], island.body_count(),
              memory ? &kept : nullptr);
}

void SubstepSolver::commit(WorkerLists<Index>& broken) {
  const float step_rate = access_.tuning.settings.step_rate;
  if (any_discarded_) mask_discarded_lanes();
  if (store_contacts()) bounce();
  each(size_of(layout_.joints), joint_batches_per_task, [&](Index i, int worker) {
    prefetch_joints(access_.joints, layout_.joints, i);
    store_joints(batches_.joints[i], data_, step_rate, access_.joints,
                 [&](Index joint) { broken.add(worker, joint); });
  });
  for (const CarriedGear& gear : batches_.gears) {
    if (batches_.memories[gear.first_place()] != nullptr &&
        gear.store(data_, step_rate, access_.joints))
      broken.add(std::max(worker_, 0), gear.joint());
  }
  share_out(group_.body_count(), stores_per_task,
            [&](Index first, Index last, int worker) { store_bodies(first, last, worker); });
}

// A coupled body may have joints, but it is no limb that tangles.
void SubstepSolver::begin_couplings() {
  for (const Couplings::Entry& entry : couplings_) {
    for (const Index place : access_.couplings.places(entry)) {
      batches_.damping[place - group_.first.body].w = 0;
      batches_.sizes[place - group_.first.body].coupled = 1;
    }
    entry.coupling->begin(data_.time);
  }
}

// What a coupling does goes into the free velocity too, since it is no part of the warm start.
void SubstepSolver::run_couplings(
    void (control::Coupling::*pass)(std::span<control::CoupledBody>)) {
  if (couplings_.empty()) return;
  each(size_of(couplings_), 1, [&](Index index, int) {
    const Couplings::Entry& entry = couplings_[index];
    const std::span places = access_.couplings.places(entry);
    const std::span states = access_.couplings.states(entry);
    const Index first = group_.first.body;
    for (Index i = 0; i < entry.count; ++i) {
      const kernel::Quad& velocity = data_.velocity[places[i] - first];
      const kernel::Quad& moved = data_.displacement[places[i] - first];
      states[i] = {{velocity.x, velocity.y}, velocity.z, {moved.x, moved.y}, moved.z};
    }
    (*entry.coupling.*pass)(states);
    for (Index i = 0; i < entry.count; ++i) {
      kernel::Quad& velocity = data_.velocity[places[i] - first];
      kernel::Quad& free = data_.free_velocity[places[i] - first];
      const kernel::Quad next{states[i].velocity.x, states[i].velocity.y,
                              states[i].angular_velocity, velocity.w};
      free = {next.x - (velocity.x - free.x), next.y - (velocity.y - free.y),
              next.z - (velocity.z - free.z), free.w};
      velocity = next;
    }
  });
}

void SubstepSolver::substep(bool last) {
  bodies(kernels_->integrate_velocities);
  run_couplings(&control::Coupling::accelerate);
  solve_joints();
  by_color(layout_.contact_colors, kernels_->solve_contacts);
  run_couplings(&control::Coupling::constrain);
  bodies(kernels_->integrate_positions);
  relax_joints(last);
  by_color(layout_.contact_colors, last ? kernels_->measure_contacts : kernels_->relax_contacts);
  if (last) run_couplings(&control::Coupling::constrain);
}

void SubstepSolver::solve_joints() {
  if (direct_ != nullptr) return direct_->solve(data_);
  for (CarriedGear& gear : batches_.gears) gear.solve(data_);
  by_color(layout_.joint_colors, kernels_->solve_joints);
}

void SubstepSolver::relax_joints(bool last) {
  if (direct_ != nullptr) {
    by_color(layout_.joint_colors, kernels_->turn_joints);
    direct_->relax(data_);
    by_color(layout_.joint_colors, kernels_->sum_joints);
  } else {
    for (CarriedGear& gear : batches_.gears) gear.relax(data_);
    by_color(layout_.joint_colors, kernels_->relax_joints);
  }
  if (!last) return;
  for (const CarriedGear& gear : batches_.gears) gear.measure(data_);
  by_color(layout_.joint_colors, kernels_->measure_joints);
}

void SubstepSolver::renew_warm_start() {
  std::copy_n(batches_.velocity.begin(), batches_.body_count, batches_.free_velocity.begin());
  by_color(layout_.joint_colors, kernels_->warm_joints);
  by_color(layout_.contact_colors, kernels_->warm_contacts);
  for (const CarriedGear& gear : batches_.gears) gear.warm_start(data_);
}

void SubstepSolver::mask_discarded_lanes() {
  for (Index i = 0; i < size_of(layout_.contacts); ++i)
    mask_lanes(batches_.contacts[i], batches_.memories);
  for (Index i = 0; i < size_of(layout_.joints); ++i)
    mask_lanes(batches_.joints[i], batches_.memories);
}

bool SubstepSolver::store_contacts() {
  std::atomic<bool> bounces = false;
  share_out(size_of(layout_.contacts), batches_per_task, [&](Index first, Index last, int) {
    if (kernels_->store_contacts(data_, first, last))
      bounces.store(true, std::memory_order_relaxed);
  });
  return bounces.load(std::memory_order_relaxed);
}

void SubstepSolver::bounce() {
  by_color(layout_.contact_colors, kernels_->aim_bounces);
  for (int i = 0; i < bounce_passes; ++i)
    by_color(layout_.contact_colors, kernels_->bounce_contacts);
  share_out(size_of(layout_.contacts), batches_per_task,
            [&](Index first, Index last, int) { kernels_->store_bounces(data_, first, last); });
}

void SubstepSolver::bodies(kernel::Pass pass) {
  share_out(batches_.body_count / kernel::bodies_per_row, body_rows_per_task,
            [&](Index first, Index last, int) { pass(data_, first, last); });
}

void SubstepSolver::run_color(const Color& color, kernel::Pass pass) {
  if (color.kind == Color::Kind::hubs) return pass_over_hubs(layout_, color, pass, data_);
  if (worker_ != all_workers || color.kind == Color::Kind::overflow)
    return pass(data_, color.first, color.last);
  share_out(color.last - color.first, batches_per_task, [&](Index first, Index last, int) {
    pass(data_, color.first + first, color.first + last);
  });
}

void SubstepSolver::by_color(std::span<const Color> colors, kernel::Pass pass) {
  for (const Color& color : colors) run_color(color, pass);
}

}  // namespace jounce
