module;
#include <algorithm>
#include <cmath>
#include <span>
#include <utility>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :buffers;
import :contact_record;
import :contacts;
import :forecast;
import :impact_finder;
import :impacts;
import :impulses;
import :integration;
import :table;
import :tuning;
import :workers;

namespace jounce {
namespace {

constexpr Index pairs_per_task = 32;
constexpr Index most_pairs_outside_swarm = 4;
/// Radians. A contact whose normal will have turned by less than this is good as it is.
constexpr float same_normal_angle = 1e-3f;
/// Radians. For a graze, a degree is near enough.
constexpr float graze_angle = 0.02f;
/// In slops. A body that is farther off its path may no longer meet what lies along that.
constexpr float off_course_slops = 0.5f;

/// Whether the solver will push on one of its points, if nothing else acts.
bool lands(const ContactManifold& m, const Twist& a, const Twist& b) {
  const auto [one, two] = normal_rows(m);
  return -one.speed(a, b) > std::max(m.separation_1, 0.0f) ||
         -two.speed(a, b) > std::max(m.separation_2, 0.0f);
}

}  // namespace

std::span<const Index> Forecast::run(std::span<const Index> hurried, Contacts& contacts,
                                     Workers& workers) {
  open_.clear();
  suspects_.clear();
  bends_.clear();
  changed_.clear();
  if (hurried.empty()) return {};
  paths_.look_ahead();
  worker_verdicts_.prepare(workers.count());
  workers.for_each(size_of(hurried), pairs_per_task, [&](Index first, Index last, int worker) {
    for (const Index slot : hurried.subspan(first, last - first)) {
      const Verdict verdict = examine(contacts, slot);
      if (verdict.misses || verdict.curves || verdict.impact) worker_verdicts_.add(worker, verdict);
    }
  });
  verdicts_.clear();
  worker_verdicts_.drain_into(verdicts_);
  std::ranges::sort(verdicts_, {}, [](const Verdict& v) { return std::pair(v.time(), v.slot); });

  grow_to(swerves_, bodies_.slots().end());
  for (const Verdict& verdict : verdicts_) {
    if (verdict.curves) leave_open(contacts.pair(verdict.slot));
    if (verdict.misses) contacts.clear_points(verdict.slot);
    if (verdict.impact) accept(contacts, verdict, *verdict.impact);
    changed_.push_back(verdict.slot);
  }
  for (const Index body : swerved_) swerves_[body] = {};
  swerved_.clear();
  return changed_;
}

Forecast::Verdict Forecast::examine(const Contacts& contacts, Index slot) const {
  const ContactPair& pair = contacts.pair(slot);
  const ContactManifold& manifold = contacts.manifold(slot);
  const Tolerances tolerances = contacts.tolerances(slot);
  Verdict verdict{slot};
  if (pair.point_count > 0) {
    const Twist a = paths_.leg_at(pair.body_a, 0).rate;
    const Twist b = paths_.leg_at(pair.body_b, 0).rate;
    const float turning = std::abs(a.angular) * bodies_[pair.body_a].max_extent +
                          std::abs(b.angular) * bodies_[pair.body_b].max_extent;
    const float turn = std::max(std::abs(a.angular), std::abs(b.angular));
    verdict.curves =
        turning > 0 && turn * (turning + distance(a.linear, b.linear)) > tolerances.allowance;
    if (!lands(manifold, a * tuning_.horizon, b * tuning_.horizon)) return verdict;
  }
  const Finding finding = finder_.find(pair.shape_a, pair.shape_b, slot, 0, Depth::slop);
  if (pair.point_count > 0 && !finding.impact) {
    // A graze that comes at another angle than the points say needs none.
    const auto normal_at = [&](float time) {
      return finder_.separation_at(contacts.origin(slot), pair.shape_a, pair.shape_b, time).normal;
    };
    verdict.misses =
        !finding.touch || (*finding.touch > 0 &&
                           distance(normal_at(*finding.touch), normal_of(manifold)) > graze_angle);
  }
  verdict.impact = finding.impact;
  if (finding.impact)
    verdict.closing = finder_.closing_of(pair.shape_a, pair.shape_b, *finding.impact);
  return verdict;
}

void Forecast::accept(Contacts& contacts, const Verdict& verdict, const Impact& impact) {
  const Index slot = verdict.slot;
  const ContactPair pair = contacts.pair(slot);
  const Tolerances tolerances = contacts.tolerances(slot);
  const auto off_course = [&](Index body) {
    return swerves_[body].rate * impact.time - swerves_[body].lag >
           tolerances.slop * off_course_slops;
  };
  const bool hard = verdict.closing > tolerances.allowance;
  if (off_course(pair.body_a) || off_course(pair.body_b)) return leave_open(pair);

  const bool deferred = hard && bounces_freely(contacts, verdict, impact.manifold.normal);
  if (deferred) {
    leave_open(pair);
    contacts.clear_points(slot);
    contacts.set(slot, PairFlag::foreseen, true);
  } else {
    make_contact(contacts, slot, impact);
  }
  const Mover a = mover_against(bodies_[pair.body_a], bodies_[pair.body_b]);
  const Mover b = mover_against(bodies_[pair.body_b], bodies_[pair.body_a]);
  const float inverse_mass = a.unlocked_inverse_mass + b.unlocked_inverse_mass;
  const float impulse = std::min(std::max(verdict.closing, 0.0f) / inverse_mass,
                                 contacts.response(slot).max_impulse * tuning_.dt);
  swerve(pair.body_a, impact.time, impulse * a.unlocked_inverse_mass, hard && !deferred);
  swerve(pair.body_b, impact.time, impulse * b.unlocked_inverse_mass, hard && !deferred);
}

// The solver bounces bodies only at the end of the step, which would lose them the rest of its
// travel. But only the solver knows what a joint does to an impact, or a wall behind it.
bool Forecast::bounces_freely(const Contacts& contacts, const Verdict& verdict, Vec2 normal) const {
  const ContactPair& pair = contacts.pair(verdict.slot);
  const ContactResponse response = contacts.response(verdict.slot);
  if (response.restitution == 0 || response.max_impulse < unlimited ||
      verdict.closing <= tuning_.settings.bounce_threshold * tuning_.dt)
    return false;
  if (bodies_.is_crowded(pair.body_a) || bodies_.is_crowded(pair.body_b)) return false;
  // In a swarm, a dull bounce is not worth the queue's time.
  const auto in_swarm = [&](Index body) {
    return bodies_.is_dynamic(body) && contacts.count_of(body) > most_pairs_outside_swarm;
  };
  if (!has(pair, PairFlag::bouncy | PairFlag::terrain) && in_swarm(pair.body_a) &&
      in_swarm(pair.body_b))
    return false;
  const auto jointed = [&](Index body) {
    return bodies_.is_dynamic(body) && joints_.graph().degree(body) > 0;
  };
  const Backing backing = backing_of(contacts, verdict.slot, normal);
  return !backing.other && (backing.bouncy || !(jointed(pair.body_a) || jointed(pair.body_b)));
}

void Forecast::make_contact(Contacts& contacts, Index slot, const Impact& impact) {
  const ContactPair& pair = contacts.pair(slot);
  ContactManifold& m = contacts.edit_manifold(slot);
  const Twist a = paths_.leg_at(pair.body_a, 0).rate * impact.time;
  const Twist b = paths_.leg_at(pair.body_b, 0).rate * impact.time;
  const float slide = std::abs(cross(b.linear - a.linear, impact.manifold.normal));
  if (pair.point_count > 0 && distance(normal_of(m), impact.manifold.normal) <= same_normal_angle &&
      slide <= contacts.tolerances(slot).slop)
    return;
  contacts.set_points(slot, impact.manifold,
                      finder_.center_at(impact.origin, pair.body_a, impact.time),
                      finder_.center_at(impact.origin, pair.body_b, impact.time));
  contacts.set(slot, PairFlag::foreseen, true);
  // The separations are wound back to the start of the step, from where the solver measures them.
  const auto [one, two] = normal_rows(m);
  m.separation_1 -= one.speed(a, b);
  m.separation_2 -= two.speed(a, b);
}

void Forecast::swerve(Index body, float time, float rate, bool in_solver) {
  if (rate == 0) return;
  Swerve& so_far = swerves_[body];
  if (so_far.rate == 0) {
    swerved_.push_back(body);
    if (in_solver && joints_.graph().degree(body) == 0)
      bends_.push_back({body, time, paths_.leg_at(body, 0).rate});
  }
  so_far.rate += rate;
  so_far.lag += rate * time;
}

}  // namespace jounce
