// One step, as a list of its phases.
module;
#include <chrono>
#include <cstdint>
#include <exception>
#include <utility>
#include <variant>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import jounce.check;
import :operations;
import :records;
import :scratch;
import :state;
import :table;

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

/// A body that `move_to` has brought to its pose stays there.
void stop_arrived_bodies(WorldImpl& s) {
  std::erase_if(s.arrived, [&](Index body) {
    Motion& motion = s.motions.edit(body);
    if (motion.arriving && !motion.arrived) return false;
    if (motion.arriving) {
      motion.velocity = {};
      motion.spin = 0;
    }
    motion.arriving = motion.arrived = motion.listed = false;
    return true;
  });
}

void note_arrivals(WorldImpl& s) {
  for (const Index body : s.arrived) s.motions.edit(body).arrived = true;
}

void hand_out_events(WorldImpl& s) {
  s.pending.emplace_back(Stepped{s.step});
  s.events.swap(s.pending);
  s.pending.clear();
  make_room(s.pending, s.events.size());

  // Building a large world raises an event for everything in it, and that room is not needed again.
  const bool oversized = s.events.capacity() > 16'384 + 8 * s.events.size();
  s.scratch.oversized_steps = oversized ? s.scratch.oversized_steps + 1 : 0;
  if (s.scratch.oversized_steps < 120) return;
  s.pending.shrink_to_fit();
  s.events.shrink_to_fit();
}

void run_phases(WorldImpl& s) {
  PhaseTimes times;
  Stopwatch watch;

  stop_arrived_bodies(s);
  run_hook(s, &Behavior::before_step);
  run_hook(s, &Behavior::apply_forces);
  watch.lap(times.hooks);

  extend_bullet_boxes(s);
  find_pairs(s);  // of what has been added or changed since the last step
  watch.lap(times.pairs);
  find_manifolds(s);
  watch.lap(times.manifolds);
  run_hook(s, &Behavior::contacts_found);
  run_hook(s, &Behavior::before_solve);
  watch.lap(times.hooks);

  build_islands(s);
  watch.lap(times.islands);
  solve(s);
  note_arrivals(s);
  watch.lap(times.solve);
  report_contacts(s);
  remove_casualties(s);
  watch.lap(times.events);
  run_hook(s, &Behavior::after_solve);
  watch.lap(times.hooks);

  find_pairs(s);  // of what has moved
  watch.lap(times.pairs);
  report_crossings(s);
  report_overlaps(s);
  watch.lap(times.events);
  sleep_idle_islands(s);
  watch.lap(times.islands);

  hand_out_events(s);
  dispatch_events(s);
  run_hook(s, &Behavior::after_step);
  watch.lap(times.hooks);
  s.times = times;
}

}  // namespace

void step_world(WorldImpl& s) {
  ++s.step;
  s.stepping = true;
  const Finally done([&] { s.stepping = false; });
  run_phases(s);
  if (s.failure) std::rethrow_exception(std::exchange(s.failure, nullptr));
}

}  // namespace jounce
