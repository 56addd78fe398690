// One step, as a list of its phases.
module;
#include <chrono>
#include <span>
#include <utility>
#include <variant>
module jounce.physics;

import :body_state;
import :broad_phase;
import :contact_filter;
import :contacts;
import :couplings;
import :edits;
import :integration;
import :prefetch;
import :projection;
import :shapes;
import :table;
import :workers;
import :world_impl;

namespace jounce {
namespace {

/// Charges the time since the last lap to a phase.
class Stopwatch {
 public:
  void lap(float& phase) {
    const auto now = std::chrono::steady_clock::now();
    phase += Seconds(now - std::exchange(last_, now)).count();
  }

 private:
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

void add_new_contacts(const Shapes& shapes, const ContactFilter& filter, BroadPhase& broad_phase,
                      Contacts& contacts, Workers& workers) {
  // Looking for a contact is dear, and two boxes that were apart seldom can have one.
  const auto wanted = [&](Index a, Index b, bool were_apart) {
    const bool is_new = were_apart && !contacts.has_latecomer(a) && !contacts.has_latecomer(b);
    return filter.may_collide(a, b) && (is_new || contacts.find(a, b) == none);
  };
  for (const Index shape : broad_phase.move_buffer()) contacts.outdate_those_of(shape);
  const std::span pairs = broad_phase.find_new_pairs(wanted, workers);
  contacts.end_noting_latecomers();
  const auto for_both = [](auto call) {
    return [=](ShapePair pair) {
      call(pair.first());
      call(pair.second());
    };
  };
  for_each_ahead(pairs, for_both([&](Index shape) { shapes.prefetch_shape(shape); }),
                 for_both([&](Index shape) { contacts.prepare_to_add(shape); }),
                 [&](ShapePair pair) {
                   if (filter.user_allows(pair.first(), pair.second()))
                     contacts.add(pair.first(), pair.second());
                 });
}

void resolve_impacts(WorldImpl& w) {
  w.impacts.run(w.forecast, w.finalizer.strayed(), w.workers);

  if (w.shapes.any_sensors()) {
    w.crossings.begin();
    w.crossings.add_strays(w.impacts.searched());
    w.crossings.add_strays(w.impacts.deflected());
    w.crossings.report(w.events);
  }
  for (const Index body : w.impacts.deflected()) {
    if (!w.bodies.is_awake(body)) w.events.add_moved(w.bodies.handle(body));
  }
  for (const Index body : w.impacts.deflected()) {
    const Twist end = w.paths.leg_at(body, 1).at(1);
    BodyState& state = w.bodies.edit(body);
    displace(state, end.linear, end.angular);
    state.delta_position += end.linear;
    state.delta_angle += end.angular;
    w.sleep.wake(body);
    w.broad_phase.follow(body);
  }
  for (const Index body :
       w.projector.draw_after(w.tuning, w.joints, w.bodies, w.impacts.deflected())) {
    w.bodies.disturb(body);
    w.broad_phase.follow(body);
    excuse_gaps(w.joints, w.bodies, body);
  }
}

void destroy_broken_joints(WorldImpl& w) {
  for (const Index joint : w.solver.broken_joints()) {
    const auto [a, b] = w.joints.edge(joint).body;
    w.events.raise(JointBroke{w.joints.handle(joint), a == ground ? Body{} : w.bodies.handle(a),
                              w.bodies.handle(b), w.joints[joint].force, w.joints[joint].torque});
    destroy_joint(w, joint);
  }
}

void disable_failed_bodies(WorldImpl& w) {
  for (const Index body : w.finalizer.failed()) {
    leave_simulation(w, body);
    w.bodies.edit(body).flags.enabled = false;
    w.events.raise(BodyFailed{w.bodies.handle(body)});
  }
}

void run_phases(WorldImpl& w) {
  PhaseTimes times;
  Stopwatch watch;

  w.bodies.stop_those_at_targets();
  w.behaviors.run(&Behavior::before_step);
  w.behaviors.run(&Behavior::apply_forces);
  watch.lap(times.hooks);

  close_opened_joints(w);
  w.broad_phase.follow_crowd(w.step_count);
  w.bodies.take_redirected([&](Index body) {
    if (w.tuning.settings.continuous && is_moving(w.bodies[body])) w.broad_phase.cover(body);
  });
  add_new_contacts(w.shapes, w.filter, w.broad_phase, w.contacts,
                   w.workers);  // of what the user changed
  watch.lap(times.pairs);
  w.broad_phase.update_fixed_tree();
  w.narrow_phase.update({w.tuning, w.shapes, w.broad_phase, w.filter}, w.bodies, w.contacts,
                        w.forecast, w.sleep, w.events, w.workers);
  w.contacts.begin_noting_latecomers();
  watch.lap(times.manifolds);
  w.behaviors.run(&Behavior::contacts_found);
  w.behaviors.run(&Behavior::before_solve);
  watch.lap(times.hooks);

  close_opened_joints(w);  // after a teleport in one of those hooks
  w.bodies.apply_constant_forces(w.tuning.dt);
  const std::span outcomes = w.reporter.outcomes(w.contacts);
  w.islands.build(w.tuning, w.contacts, w.joints, w.couplings, w.bodies, outcomes, w.workers);
  watch.lap(times.islands);
  w.solver.solve({w.tuning, w.islands, w.bodies, w.contacts, w.joints, w.couplings, outcomes,
                  w.finalizer, w.workers});
  w.bodies.mark_targets_reached();
  w.contacts.lift_friction_limits();
  watch.lap(times.solve);
  w.reporter.report_solved(w.tuning, w.bodies, w.shapes, w.contacts, w.events);
  watch.lap(times.events);
  if (w.tuning.settings.continuous) resolve_impacts(w);
  w.broad_phase.end_moves();
  watch.lap(times.solve);
  destroy_broken_joints(w);
  disable_failed_bodies(w);
  watch.lap(times.events);
  w.behaviors.run(&Behavior::after_solve);
  watch.lap(times.hooks);

  add_new_contacts(w.shapes, w.filter, w.broad_phase, w.contacts, w.workers);  // of what has moved
  watch.lap(times.pairs);

  w.reporter.report_proximity(w.tuning, w.bodies, w.shapes, w.contacts, w.events, w.workers);
  watch.lap(times.events);
  w.sleep.update(w.tuning, w.islands, w.finalizer.sleepy());
  watch.lap(times.islands);

  w.events.publish(w.step_count);
  if (!w.listeners.empty()) {
    w.listeners.deliver(w.events, w.guard);
    w.behaviors.apply_changes();
  }
  w.behaviors.run(&Behavior::after_step);
  w.couplings.clear();
  watch.lap(times.hooks);
  w.times = times;
}

}  // namespace

void step_world(WorldImpl& w) {
  ++w.step_count;
  w.guard.step([&] { run_phases(w); });
}

}  // namespace jounce
