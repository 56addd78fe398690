// Takes each group of islands through all its sub-steps.
module;
#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :operations;
import :records;
import :scratch;
import :state;
import :table;
import :solver;
import :workers;

namespace jounce {
namespace {

constexpr int bounce_passes = 3;
/// A group with more constraints than this is worth the cost of sharing out each of its passes.
constexpr Index team_size = 2048;

class GroupSolver {
 public:
  /// A `worker` of -1 means all of them.
  GroupSolver(WorldImpl& s, const Group& group, int worker)
      : s_(s),
        k_(*s.kernels),
        group_(group),
        worker_(worker),
        scratch_(worker < 0 ? s.scratch.team : s.scratch.workers[worker].group),
        substeps_(static_cast<int>(
            std::ceil(static_cast<float>(s.settings.substeps) * effort_of_level[group.level]))) {}

  void run() {
    make_batches(s_, group_, scratch_);
    set_up();
    each(group_.last.body - group_.first.body, 512, [&](Index i, int) { load_body(i); });
    each(joint_batches(), 16,
         [&](Index i, int) { load_joints(s_, scratch_.joints[i], solver_.time); });
    constraints(k_.prepare_joints, k_.prepare_contacts);
    for (int i = 0; i < substeps_; ++i) {
      if (i > 0 && i % 6 == 0) renew_warm_start();
      bodies(k_.accelerate);
      constraints(k_.push_joints, k_.push_contacts);
      bodies(k_.move);
      constraints(k_.relax_joints, k_.relax_contacts);
    }
    if (store_contacts()) bounce();
    each(joint_batches(), 16, [&](Index i, int worker) {
      store_joints(s_, s_.scratch.workers[worker], scratch_.joints[i], solver_.rate);
    });
    each(group_.last.body - group_.first.body, 256,
         [&](Index i, int worker) { store_body(i, worker); });
  }

 private:
  [[nodiscard]] Index joint_batches() const {
    return scratch_.joint_stages.empty() ? 0 : scratch_.joint_stages.back().last;
  }
  [[nodiscard]] Index contact_batches() const {
    return scratch_.contact_stages.empty() ? 0 : scratch_.contact_stages.back().last;
  }

  void set_up() {
    const WorldDef& def = s_.settings;
    const float rate = def.step_rate * static_cast<float>(substeps_);
    const float time = 1 / rate;
    const float hertz = std::min(def.contact_hertz * effort_of_level[group_.level], rate / 8);
    solver_ = {scratch_.velocity.data(),
               scratch_.unforced.data(),
               scratch_.moved.data(),
               scratch_.mass.data(),
               scratch_.push.data(),
               scratch_.keep.data(),
               scratch_.contacts.data(),
               scratch_.joints.data(),
               s_.patches.data(),
               s_.scratch.status.data(),
               time,
               rate,
               softness(hertz, def.contact_damping_ratio, time),
               joint_softness(time),
               def.max_push_speed,
               def.bounce_threshold,
               def.hit_threshold,
               s_.tuning.slop,
               s_.tuning.margin};
  }

  void ranges(Index count, Index grain, Workers::Work work) {
    if (worker_ < 0) return s_.workers.for_each(count, grain, work);
    work(0, count, worker_);
  }

  template <class Work>
  void each(Index count, Index grain, Work work) {
    ranges(count, grain, [&](Index first, Index last, int worker) {
      for (Index i = first; i < last; ++i) work(i, worker);
    });
  }

  void bodies(kernel::Pass pass) {
    ranges(scratch_.body_count / 2, 1024,
           [&](Index first, Index last, int) { pass(solver_, first, last); });
  }

  void stages(std::span<const Stage> list, kernel::Pass pass) {
    for (const Stage& stage : list) {
      const Index count = stage.last - stage.first;
      ranges(count, stage.serial ? count : 48, [&](Index first, Index last, int) {
        pass(solver_, stage.first + first, stage.first + last);
      });
    }
  }

  void constraints(kernel::Pass joints, kernel::Pass contacts) {
    stages(scratch_.joint_stages, joints);
    stages(scratch_.contact_stages, contacts);
  }

  /// The running sum of impulses gathers rounding errors, which over many sub-steps act as a force.
  void renew_warm_start() {
    std::copy_n(scratch_.velocity.begin(), scratch_.body_count, scratch_.unforced.begin());
    constraints(k_.warm_joints, k_.warm_contacts);
  }

  void contacts_in_any_order(kernel::Pass pass) {
    ranges(contact_batches(), 64,
           [&](Index first, Index last, int) { pass(solver_, first, last); });
  }

  bool store_contacts() {
    std::atomic<bool> bounces = false;
    ranges(contact_batches(), 64, [&](Index first, Index last, int) {
      if (k_.store_contacts(solver_, first, last)) bounces.store(true, std::memory_order_relaxed);
    });
    return bounces.load(std::memory_order_relaxed);
  }

  void bounce() {
    contacts_in_any_order(k_.aim_bounces);
    for (int i = 0; i < bounce_passes; ++i) stages(scratch_.contact_stages, k_.bounce_contacts);
    contacts_in_any_order(k_.store_bounces);
  }

  void load_body(Index i) {
    const Motion& motion = s_.motions[s_.scratch.islands.bodies[group_.first.body + i]];
    const auto [velocity, acceleration] = launch_of(s_, motion);
    const float time = solver_.time;
    const float keep = kept_after(motion.linear_damping, time);
    scratch_.velocity[i] =
        scratch_.unforced[i] = {velocity.linear.x, velocity.linear.y, velocity.angular, 0};
    scratch_.moved[i] = {};
    scratch_.mass[i] = {motion.inverse_mass, motion.inverse_inertia, acceleration.linear.x,
                        acceleration.linear.y};
    scratch_.push[i] = {acceleration.linear.x * time, acceleration.linear.y * time,
                        acceleration.angular * time, 0};
    scratch_.keep[i] = {keep, keep, kept_after(motion.angular_damping, time), 0};
  }

  void store_body(Index i, int worker) {
    const auto rates = [](const kernel::Quad& q) { return Rates{{q.x, q.y}, q.z}; };
    s_.motions.edit(s_.scratch.islands.bodies[group_.first.body + i]).level =
        static_cast<std::uint8_t>(group_.level);
    finish_body(s_, s_.scratch.workers[worker], group_.first.body + i, rates(scratch_.moved[i]),
                rates(scratch_.velocity[i]));
  }

  WorldImpl& s_;
  const kernel::Kernels& k_;
  const Group& group_;
  int worker_;
  GroupScratch& scratch_;
  int substeps_;
  kernel::Solver solver_{};
};

/// Any worker may get any group next time, so each gets the room that the fullest one needed.
void even_out_scratch(std::vector<WorkerScratch>& workers) {
  const auto even_out = [&](auto GroupScratch::* list) {
    std::size_t most = 0;
    for (const WorkerScratch& worker : workers)
      most = std::max(most, (worker.group.*list).capacity());
    for (WorkerScratch& worker : workers) (worker.group.*list).reserve(most);
  };
  for (const auto quads : {&GroupScratch::velocity, &GroupScratch::unforced, &GroupScratch::moved,
                           &GroupScratch::mass, &GroupScratch::push, &GroupScratch::keep})
    even_out(quads);
  even_out(&GroupScratch::contacts);
  even_out(&GroupScratch::joints);
  even_out(&GroupScratch::contact_stages);
  even_out(&GroupScratch::joint_stages);
  even_out(&GroupScratch::used_colors);
  even_out(&GroupScratch::color);
}

}  // namespace

void solve(WorldImpl& s) {
  Scratch& scratch = s.scratch;
  const std::vector<Group>& groups = scratch.islands.groups;
  sync_index(s, false);
  grow_to(scratch.old_box, s.shape_slots.end());
  grow_to(scratch.moving, s.shape_slots.end());
  make_room(s.moved, scratch.islands.bodies.size());
  s.moved.resize(scratch.islands.bodies.size());

  pass_impacts_on(s);

  const auto needs_team = [&](const Group& group) {
    return s.workers.count() > 1 && group.constraints() > team_size;
  };
  for (const Group& group : groups) {
    if (needs_team(group)) GroupSolver(s, group, -1).run();
  }
  s.workers.for_each(size_of(groups), 1, [&](Index i, Index, int worker) {
    if (!needs_team(groups[i])) GroupSolver(s, groups[i], worker).run();
  });
  if (s.workers.count() > 1) even_out_scratch(scratch.workers);
  report_passed_impacts(s);
  move_free_bodies(s);
  finish_motion(s);
}

}  // namespace jounce
