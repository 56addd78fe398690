// A fluid's step, as a list of its phases.
module;
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>
module jounce.fluids;

import jounce.physics;
import :cloud;
import :state;
import :step;
import :surroundings;

namespace jounce::fluids {
namespace {

/// Two particles at one point would have no direction in which to part.
void nudge_twins(const Context& c) {
  constexpr float nudge = 0.01f;  // spacings
  Cloud& cloud = c.state.awake;
  Vec2 last{unlimited, unlimited};
  for (Index i = cloud.sorted(); i < cloud.size(); ++i) {
    if (std::exchange(last, cloud.position(i)) != cloud.position(i)) continue;
    Random random(cloud.slot[i]);
    const Vec2 direction = random.direction();
    cloud.set_position(i, last + direction * (random.uniform(0.1f, 1) * nudge * c.scale.spacing));
  }
}

/// The bodies did not go quite where their proxies did, and must not pass over any particle.
void follow_bodies(const Context& c) {
  Cloud& cloud = c.state.awake;
  Workspace& work = c.work;
  work.surroundings.catch_up();
  work.reach.of_row.assign(cloud.rows().size(), 0);
  work.reach.most = 0;
  work.surroundings.gather(cloud, work.reach, c.scale.support, -c.world.step_time());
  work.columns.dx.assign(cloud.size(), 0);
  work.columns.dy.assign(cloud.size(), 0);
  if (!keep_out_of_shapes(c)) return;
  for (Index i = 0; i < cloud.size(); ++i)
    cloud.set_position(i, cloud.position(i) + Vec2{work.columns.dx[i], work.columns.dy[i]});
  c.state.sort(cloud, c.world, c.scale, work.sorting);
}

}  // namespace

void Fluid::before_solve(World&) {
  const Context c(*this, *state_, *workspace_);
  FluidState& state = c.state;
  state.events = {};
  state.substeps = state.searches = 0;
  remove_expired(c);
  run_emitters(c);
  nudge_twins(c);
  wake_islands(c);
  c.tidy(state.awake);
  c.work.surroundings.begin(*this, state);

  Cloud& cloud = state.awake;
  if (cloud.size() > 0) {
    for (Index i = 0; i < cloud.size(); ++i)
      state.slots[cloud.slot[i]].previous = cloud.position(i);
    const Plan plan = plan_step(c);
    float slip = 0;
    for (int pass = 0; pass < plan.passes; ++pass) {
      slip = std::max(slip, run_pass(c, plan, pass));
      // A field's code may look particles up, or throw, so the slots must know their places.
      if (pass + 1 == plan.passes || !plan.fields.empty()) {
        state.sort(cloud, c.world, c.scale, c.work.sorting);
      } else {
        cloud.sort(c.world, c.scale.support, c.work.sorting);
      }
    }
    review_step(c, plan, slip);
    remove_strays(c);
    state.substeps = plan.all_substeps();
    state.searches = plan.passes;
  }
  c.work.surroundings.hand_over();
  c.work.has_begun = true;
}

void Fluid::after_solve(World&) {
  const Context c(*this, *state_, *workspace_);
  if (!std::exchange(c.work.has_begun, false)) return;  // it was added during this step
  c.tidy(c.state.awake);
  c.tidy(c.state.asleep);
  follow_bodies(c);
  report_touches(c);
  put_islands_to_sleep(c);
}

}  // namespace jounce::fluids
