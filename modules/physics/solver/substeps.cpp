// Takes a group of islands through all its sub-steps.
module;
#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdint>
#include <span>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :batches;
import :body_state;
import :buffers;
import :integration;
import :islands;
import :solver;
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

class SubstepSolver {
 public:
  SubstepSolver(const SolverAccess& access, const Group& group, int worker, Batches& batches)
      : access_(access),
        kernels_(*access.tuning.kernels),
        group_(group),
        worker_(worker),
        batches_(batches),
        substeps_(static_cast<int>(std::ceil(static_cast<float>(access.tuning.settings.substeps) *
                                             effort_of_level[group.level]))) {}

  void run(WorkerLists<Index>& broken) {
    make_batches(access_.bodies, access_.contacts, access_.joints, access_.islands, group_,
                 batches_);
    set_up();
    each(group_.body_count(), loads_per_task, [&](Index i, int) { load_body(i); });
    each(batches_.joint_batch_count(), joint_batches_per_task, [&](Index i, int) {
      load_joints(access_.bodies, access_.joints, data_.time, batches_.joints[i]);
    });
    constraints(kernels_.prepare_joints, kernels_.prepare_contacts);
    for (int i = 0; i < substeps_; ++i) {
      if (i > 0 && i % substeps_per_warm_start == 0) renew_warm_start();
      bodies(kernels_.integrate_velocities);
      constraints(kernels_.solve_joints, kernels_.solve_contacts);
      bodies(kernels_.integrate_positions);
      constraints(kernels_.relax_joints, kernels_.relax_contacts);
    }
    if (store_contacts()) bounce();
    each(batches_.joint_batch_count(), joint_batches_per_task, [&](Index i, int worker) {
      store_joints(batches_.joints[i], data_.rate, access_.joints,
                   [&](Index joint) { broken.add(worker, joint); });
    });
    each(group_.body_count(), stores_per_task, [&](Index i, int worker) { store_body(i, worker); });
  }

 private:
  void set_up() {
    const WorldDef& settings = access_.tuning.settings;
    const float rate = settings.step_rate * static_cast<float>(substeps_);
    const float time = 1 / rate;
    const float hertz = std::min(settings.contact_hertz * effort_of_level[group_.level],
                                 rate / min_substeps_per_period);
    data_ = {.velocity = batches_.velocity.data(),
             .free_velocity = batches_.free_velocity.data(),
             .displacement = batches_.displacement.data(),
             .mass = batches_.mass.data(),
             .velocity_change = batches_.velocity_change.data(),
             .damping = batches_.damping.data(),
             .contacts = batches_.contacts.data(),
             .joints = batches_.joints.data(),
             .manifolds = access_.contacts.edit_manifolds().data(),
             .outcomes = access_.outcomes.data(),
             .time = time,
             .rate = rate,
             .contact = softness(hertz, settings.contact_damping_ratio, time),
             .joint = joint_softness(time),
             .max_push_speed = settings.max_push_speed,
             .bounce_threshold = settings.bounce_threshold,
             .hit_threshold = settings.hit_threshold,
             .slop = access_.tuning.slop,
             .speculative_distance = access_.tuning.speculative_distance};
  }

  void ranges(Index count, Index grain, Workers::Work work) {
    if (worker_ == all_workers) return access_.workers.for_each(count, grain, work);
    work(0, count, worker_);
  }

  template <class Work>
  void each(Index count, Index grain, Work work) {
    ranges(count, grain, [&](Index first, Index last, int worker) {
      for (Index i = first; i < last; ++i) work(i, worker);
    });
  }

  void bodies(kernel::Pass pass) {
    ranges(batches_.body_count / 2, body_pairs_per_task,
           [&](Index first, Index last, int) { pass(data_, first, last); });
  }

  void by_color(std::span<const Color> colors, kernel::Pass pass) {
    for (const Color& color : colors) {
      const Index count = color.last - color.first;
      ranges(count, color.overflow ? count : batches_per_task, [&](Index first, Index last, int) {
        pass(data_, color.first + first, color.first + last);
      });
    }
  }

  void constraints(kernel::Pass joints, kernel::Pass contacts) {
    by_color(batches_.joint_colors, joints);
    by_color(batches_.contact_colors, contacts);
  }

  void renew_warm_start() {
    std::copy_n(batches_.velocity.begin(), batches_.body_count, batches_.free_velocity.begin());
    constraints(kernels_.warm_joints, kernels_.warm_contacts);
  }

  void contacts_in_any_order(kernel::Pass pass) {
    ranges(batches_.contact_batch_count(), batches_per_task,
           [&](Index first, Index last, int) { pass(data_, first, last); });
  }

  /// True if any should bounce.
  bool store_contacts() {
    std::atomic<bool> bounces = false;
    ranges(batches_.contact_batch_count(), batches_per_task, [&](Index first, Index last, int) {
      if (kernels_.store_contacts(data_, first, last))
        bounces.store(true, std::memory_order_relaxed);
    });
    return bounces.load(std::memory_order_relaxed);
  }

  void bounce() {
    contacts_in_any_order(kernels_.aim_bounces);
    for (int i = 0; i < bounce_passes; ++i)
      by_color(batches_.contact_colors, kernels_.bounce_contacts);
    contacts_in_any_order(kernels_.store_bounces);
  }

  void load_body(Index i) {
    const BodyState& body = access_.bodies[access_.islands.bodies()[group_.first.body + i]];
    const auto [velocity, acceleration] = initial_motion(access_.tuning, body);
    const float time = data_.time;
    const float damping = damping_factor(body.linear_damping, time);
    batches_.velocity[i] =
        batches_.free_velocity[i] = {velocity.linear.x, velocity.linear.y, velocity.angular, 0};
    batches_.displacement[i] = {};
    batches_.mass[i] = {body.inverse_mass, body.inverse_inertia, acceleration.linear.x,
                        acceleration.linear.y};
    batches_.velocity_change[i] = {acceleration.linear.x * time, acceleration.linear.y * time,
                                   acceleration.angular * time, 0};
    batches_.damping[i] = {damping, damping, damping_factor(body.angular_damping, time), 0};
  }

  void store_body(Index i, int worker) {
    const auto twist = [](const kernel::Quad& q) { return Twist{{q.x, q.y}, q.z}; };
    const Index place = group_.first.body + i;
    const Index body = access_.islands.bodies()[place];
    access_.bodies.edit(body).level = static_cast<std::uint8_t>(group_.level);
    access_.finalizer.finalize(
        place, body, {twist(batches_.displacement[i]), twist(batches_.velocity[i])}, worker);
  }

  const SolverAccess& access_;
  const kernel::Kernels& kernels_;
  const Group& group_;
  int worker_;
  Batches& batches_;
  int substeps_;
  kernel::SolverData data_{};
};

}  // namespace

void solve_by_substeps(const SolverAccess& access, const Group& group, int worker, Batches& batches,
                       WorkerLists<Index>& broken) {
  SubstepSolver(access, group, worker, batches).run(broken);
}

}  // namespace jounce
