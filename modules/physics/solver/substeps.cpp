// Takes a group of islands through all its sub-steps.
module;
#include <algorithm>
#include <atomic>
#include <optional>
#include <span>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :batches;
import :body_state;
import :buffers;
import :carried_gears;
import :effort;
import :integration;
import :islands;
import :solver_access;
import :springs;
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
/// A contact's period must be this many sub-steps or more, or deep stacks shake.
constexpr float min_substeps_per_period = 8;

// What a thread takes at a time: some microseconds of work.
constexpr Index body_pairs_per_task = 1024;
constexpr Index loads_per_task = 512;
constexpr Index stores_per_task = 256;
constexpr Index batches_per_task = 48;
constexpr Index joint_batches_per_task = 16;

/// Hertz. A contact that the user has made softer than this is meant to give, so its deflection is
/// measured as if it were this stiff.
constexpr float nominal_contact_hertz = WorldDef{}.contact_hertz;

float contact_hertz(float hertz, int level, float rate) {
  return std::min(hertz * effort_of_level[level], rate / min_substeps_per_period);
}

template <class Batch>
void mask_lanes(Batch& batch, std::span<const std::optional<EffortMemory>> memories) {
  for (Index lane = 0; lane < batch.count; ++lane) {
    // Copies of fixed bodies come after the dynamic ones.
    const Index body = std::min(batch.bodies.a[lane], batch.bodies.b[lane]);
    if (!memories[body]) batch.stored &= ~(1U << lane);
  }
}

}  // namespace

SubstepSolver::SubstepSolver(const SolverAccess& access, const Group& group, int worker,
                             Batches& batches)
    : access_(access),
      kernels_(*access.tuning.kernels),
      group_(group),
      worker_(worker),
      batches_(batches),
      substeps_(substeps_at(access.tuning.settings, group.level)) {}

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

void SubstepSolver::advance() {
  make_batches(access_.bodies, access_.contacts, access_.joints, access_.islands, group_, batches_);
  set_up();
  each(group_.body_count(), loads_per_task, [&](Index i, int) { load_body(i); });
  each(batches_.joint_batch_count(), joint_batches_per_task, [&](Index i, int) {
    load_joints(access_.bodies, access_.joints, data_.time, data_.stiffened, batches_.joints[i]);
  });
  constraints(kernels_.prepare_joints, kernels_.prepare_contacts);
  for (CarriedGear& gear : batches_.gears) gear.prepare(data_);
  for (int i = 0; i < substeps_; ++i) {
    if (i > 0 && i % substeps_per_warm_start == 0) renew_warm_start();
    substep(i + 1 == substeps_);
  }
}

IslandDeflections SubstepSolver::deflections(const Group& island) const {
  const Index first = island.first.body - group_.first.body;
  const Index count = island.body_count();
  const bool jointed = island.last.joint > island.first.joint;
  return {std::span(batches_.sizes).subspan(first, count),
          std::span(batches_.contact_deflection).subspan(first, count),
          std::span(batches_.joint_deflection).subspan(first, jointed ? count : 0),
          island.last.contact - island.first.contact};
}

void SubstepSolver::conclude(const Group& island, std::optional<EffortMemory> memory) {
  any_discarded_ = any_discarded_ || !memory;
  std::fill_n(&batches_.memories[island.first.body - group_.first.body], island.body_count(),
              memory);
}

void SubstepSolver::commit(WorkerLists<Index>& broken) {
  const float step_rate = access_.tuning.settings.step_rate;
  if (any_discarded_) mask_discarded_lanes();
  if (store_contacts()) bounce();
  each(batches_.joint_batch_count(), joint_batches_per_task, [&](Index i, int worker) {
    store_joints(batches_.joints[i], data_.rate, step_rate, access_.joints,
                 [&](Index joint) { broken.add(worker, joint); });
  });
  for (const CarriedGear& gear : batches_.gears) {
    if (batches_.memories[gear.first_place()] && gear.store(data_, step_rate, access_.joints))
      broken.add(std::max(worker_, 0), gear.joint());
  }
  each(group_.body_count(), stores_per_task, [&](Index i, int worker) {
    if (const auto memory = batches_.memories[i]) store_body(i, *memory, worker);
  });
}

void SubstepSolver::set_up() {
  const WorldDef& settings = access_.tuning.settings;
  const float rate = settings.step_rate * static_cast<float>(substeps_);
  const float time = 1 / rate;
  const float base_rate = settings.step_rate * static_cast<float>(settings.substeps);
  const float damping_ratio = settings.contact_damping_ratio;
  const float hertz = contact_hertz(settings.contact_hertz, group_.level, rate);
  const float omega = 2 * pi * hertz;
  const float nominal_omega =
      2 * pi *
      contact_hertz(std::max(settings.contact_hertz, nominal_contact_hertz), group_.level, rate);
  const float joint_omega = 2 * pi * joint_hertz(time);
  const kernel::Softness contact = softness(hertz, damping_ratio, time);
  const kernel::Softness base =
      softness(contact_hertz(settings.contact_hertz, 0, base_rate), damping_ratio, 1 / base_rate);
  data_ = {
      .velocity = batches_.velocity.data(),
      .free_velocity = batches_.free_velocity.data(),
      .displacement = batches_.displacement.data(),
      .mass = batches_.mass.data(),
      .velocity_change = batches_.velocity_change.data(),
      .damping = batches_.damping.data(),
      .contact_deflection = batches_.contact_deflection.data(),
      .joint_deflection = batches_.joint_deflection.data(),
      .contacts = batches_.contacts.data(),
      .joints = batches_.joints.data(),
      .manifolds = access_.contacts.edit_manifolds().data(),
      .outcomes = access_.outcomes.data(),
      .time = time,
      .rate = rate,
      .contact = contact,
      .joint = joint_softness(time),
      .stiffened = group_.level > 0,
      .contact_compliance = 1 / (omega * omega),
      .nominal_compliance = 1 / (nominal_omega * nominal_omega),
      .joint_compliance = 1 / (joint_omega * joint_omega),
      .contact_recovery_rate = base.rate,
      .joint_recovery_rate = joint_softness(1 / base_rate).rate,
      .max_recovery_speed = settings.max_push_speed,
      .max_push_speed = settings.max_push_speed + (contact.rate - base.rate) * access_.tuning.slop,
      .bounce_threshold = settings.bounce_threshold,
      .hit_threshold = settings.hit_threshold,
      .slop = access_.tuning.slop,
      .speculative_distance = access_.tuning.speculative_distance};
}

void SubstepSolver::load_body(Index i) {
  const BodyState& body = access_.bodies[access_.islands.bodies()[group_.first.body + i]];
  const auto [velocity, acceleration] = initial_motion(access_.tuning, body);
  const float time = data_.time;
  const float damping = damping_factor(body.linear_damping, time);
  batches_.velocity[i] =
      batches_.free_velocity[i] = {velocity.linear.x, velocity.linear.y, velocity.angular, 0};
  batches_.displacement[i] = batches_.contact_deflection[i] = batches_.joint_deflection[i] = {};
  batches_.mass[i] = {body.inverse_mass, body.inverse_inertia, acceleration.linear.x,
                      acceleration.linear.y};
  batches_.velocity_change[i] = {acceleration.linear.x * time, acceleration.linear.y * time,
                                 acceleration.angular * time, 0};
  batches_.damping[i] = {damping, damping, damping_factor(body.angular_damping, time), 0};
  batches_.sizes[i] = size_of_body(access_.tuning, body);
}

void SubstepSolver::store_body(Index i, EffortMemory memory, int worker) {
  const auto twist = [](const kernel::Quad& q) { return Twist{{q.x, q.y}, q.z}; };
  const Index place = group_.first.body + i;
  const Index body = access_.islands.bodies()[place];
  access_.bodies.edit(body).effort = memory;
  access_.finalizer.finalize(
      place, body, {twist(batches_.displacement[i]), twist(batches_.velocity[i])}, worker);
}

void SubstepSolver::substep(bool last) {
  bodies(kernels_.integrate_velocities);
  for (CarriedGear& gear : batches_.gears) gear.solve(data_);
  constraints(kernels_.solve_joints, kernels_.solve_contacts);
  bodies(kernels_.integrate_positions);
  for (CarriedGear& gear : batches_.gears) {
    gear.relax(data_);
    if (last) gear.measure(data_);
  }
  if (last) return constraints(kernels_.measure_joints, kernels_.measure_contacts);
  constraints(kernels_.relax_joints, kernels_.relax_contacts);
}

void SubstepSolver::renew_warm_start() {
  std::copy_n(batches_.velocity.begin(), batches_.body_count, batches_.free_velocity.begin());
  constraints(kernels_.warm_joints, kernels_.warm_contacts);
  for (const CarriedGear& gear : batches_.gears) gear.warm_start(data_);
}

void SubstepSolver::mask_discarded_lanes() {
  for (Index i = 0; i < batches_.contact_batch_count(); ++i)
    mask_lanes(batches_.contacts[i], batches_.memories);
  for (Index i = 0; i < batches_.joint_batch_count(); ++i)
    mask_lanes(batches_.joints[i], batches_.memories);
}

bool SubstepSolver::store_contacts() {
  std::atomic<bool> bounces = false;
  share_out(batches_.contact_batch_count(), batches_per_task, [&](Index first, Index last, int) {
    if (kernels_.store_contacts(data_, first, last)) bounces.store(true, std::memory_order_relaxed);
  });
  return bounces.load(std::memory_order_relaxed);
}

void SubstepSolver::bounce() {
  contacts_in_any_order(kernels_.aim_bounces);
  for (int i = 0; i < bounce_passes; ++i)
    by_color(batches_.contact_colors, kernels_.bounce_contacts);
  contacts_in_any_order(kernels_.store_bounces);
}

void SubstepSolver::bodies(kernel::Pass pass) {
  share_out(batches_.body_count / 2, body_pairs_per_task,
            [&](Index first, Index last, int) { pass(data_, first, last); });
}

void SubstepSolver::run_color(const Color& color, kernel::Pass pass) {
  if (worker_ != all_workers || color.overflow) return pass(data_, color.first, color.last);
  share_out(color.last - color.first, batches_per_task, [&](Index first, Index last, int) {
    pass(data_, color.first + first, color.first + last);
  });
}

void SubstepSolver::by_color(std::span<const Color> colors, kernel::Pass pass) {
  for (const Color& color : colors) run_color(color, pass);
}

void SubstepSolver::constraints(kernel::Pass joints, kernel::Pass contacts) {
  by_color(batches_.joint_colors, joints);
  by_color(batches_.contact_colors, contacts);
}

void SubstepSolver::contacts_in_any_order(kernel::Pass pass) {
  share_out(batches_.contact_batch_count(), batches_per_task,
            [&](Index first, Index last, int) { pass(data_, first, last); });
}

}  // namespace jounce
