module;
#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <span>
#include <utility>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :body_state;
import :buffers;
import :contact_record;
import :contacts;
import :forecast;
import :impact_finder;
import :impact_queue;
import :impulses;
import :integration;
import :shapes;
import :table;
import :workers;

namespace jounce {
namespace {

constexpr Index bodies_per_task = 16;
constexpr Index pairs_per_task = 32;
/// A body that has been deflected may have used up most of its safe depth on the way.
constexpr float share_left_when_deflected = 0.25f;
/// A path's second leg is worked out from its ends, so it needs some time between them.
constexpr float latest_bend = 0.9f;
/// With less than this share of its most impulse left, a contact has given way.
constexpr float least_impulse_left = 1e-3f;

}  // namespace

void ImpactQueue::run(const Forecast& forecast, std::span<const Index> strayed, Workers& workers) {
  for (const Index body : deflected_) tallies_[body] = {};
  deflected_.clear();
  w_.paths.look_back();
  w_.strays.clear();
  searched_.assign(strayed.begin(), strayed.end());
  // A hook may have destroyed or changed them since.
  for (const Index body : forecast.suspects()) {
    if (w_.bodies.is_awake(body)) searched_.push_back(body);
  }
  if (searched_.size() > strayed.size()) sort_indices(searched_, w_.bodies.slots().end(), bits_);
  if (searched_.empty() && forecast.open().empty()) return;

  grow_to(tallies_, w_.bodies.slots().end());
  bend_paths(forecast, searched_);
  w_.strays.drop_harmless(searched_, workers);
  for (const Index body : searched_) w_.strays.track(body, 0);
  fill(forecast.open(), searched_, workers);
  while (!queue_.empty()) {
    std::ranges::pop_heap(queue_, std::greater<>());
    const Entry entry = queue_.back();
    queue_.pop_back();
    const auto current = [&](Index end) {
      return tallies_[w_.shapes.body(entry.shapes[end])].version == entry.versions[end];
    };
    if (current(0) && current(1)) resolve(entry);
  }
  for (const ShapePair pair : struck_)
    w_.contacts.set(w_.contacts.find(pair.first(), pair.second()), PairFlag::struck, false);
  struck_.clear();
}

void ImpactQueue::bend_paths(const Forecast& forecast, std::span<const Index> strayed) {
  for (const auto& [body, foreseen_time, rate] : forecast.bends()) {
    if (!std::ranges::binary_search(strayed, body)) continue;
    const float time = std::min(foreseen_time, latest_bend);
    w_.paths.bend(body, 0, rate);
    w_.paths.bend(body, time, (displacement_of(w_.bodies[body]) - rate * time) * (1 / (1 - time)));
  }
}

void ImpactQueue::fill(std::span<const ShapePair> open, std::span<const Index> strayed,
                       Workers& workers) {
  worker_entries_.prepare(workers.count());
  workers.for_each(size_of(strayed), bodies_per_task, [&](Index first, Index last, int worker) {
    for (Index i = first; i < last; ++i)
      search(strayed[i], 0, [&](const Entry& entry) { worker_entries_.add(worker, entry); });
  });
  workers.for_each(size_of(open), pairs_per_task, [&](Index first, Index last, int worker) {
    for (const ShapePair pair : open.subspan(first, last - first)) {
      // A hook may have destroyed or changed them since.
      const Index slot = w_.contacts.find(pair.first(), pair.second());
      if (slot == none || !has(w_.contacts.pair(slot), PairFlag::solid)) continue;
      if (const auto entry = examine(pair.first(), pair.second(), slot, 0))
        worker_entries_.add(worker, *entry);
    }
  });
  worker_entries_.drain_into(queue_);
  sort_unique(queue_);  // which makes it a heap
}

void ImpactQueue::search(Index body, float from, FunctionRef<void(const Entry&)> found) const {
  w_.shapes.for_each_of(body, [&](Index shape) {
    if (w_.shapes[shape].sensor) return;
    w_.strays.for_each_near(shape, [&](Index other, Index slot) {
      // Terrain has points with a controlled body that leans on it.
      const bool solid = slot != none ? has(w_.contacts.pair(slot), PairFlag::solid) ||
                                            w_.contacts.pair(slot).point_count > 0
                                      : !w_.shapes[other].sensor &&
                                            w_.bodies.are_solid(body, w_.shapes.body(other));
      if (!solid) return;
      if (const auto entry = examine(shape, other, slot, from)) found(*entry);
    });
  });
}

// The solver does better than pairs of impulses with joints and with heaps, and gets its turn in
// the next step. So only what is new to it, and hard or bouncy, is taken at its first touch.
std::optional<ImpactQueue::Entry> ImpactQueue::examine(Index one, Index other, Index slot,
                                                       float from) const {
  if (w_.bodies.is_crowded(w_.shapes.body(one)) && w_.bodies.is_crowded(w_.shapes.body(other)))
    return std::nullopt;
  const auto [a, b] = w_.contacts.in_order(one, other);
  const Index body_a = w_.shapes.body(a);
  const Index body_b = w_.shapes.body(b);
  const Tally& tally_a = tallies_[body_a];
  const Tally& tally_b = tallies_[body_b];
  const bool terrain = !w_.bodies.is_dynamic(body_a);
  const bool solved = slot != none && w_.contacts.pair(slot).point_count > 0;
  const bool deferred = slot != none && !solved && has(w_.contacts.pair(slot), PairFlag::foreseen);
  const bool bouncy = std::max(w_.shapes[a].material.restitution,
                               w_.shapes[b].material.restitution) >= min_restitution_to_propagate;
  const bool jointed =
      w_.joints.graph().degree(body_b) > 0 || (!terrain && w_.joints.graph().degree(body_a) > 0);
  const bool deflected = tally_a.version + tally_b.version > 0;
  const bool jammed = std::max(tally_a.cost, tally_b.cost) >= cost_to_jam;

  const float reach = w_.paths.relative_reach(body_a, body_b, from);
  const bool is_new = !solved || deflected;
  const bool hard = !solved && reach > w_.shapes.min_extent(a) + w_.shapes.min_extent(b);
  const bool sharp = w_.finder.meets_wall(a, b) ? is_new && !jointed : (bouncy && is_new) || hard;
  const bool crowded = w_.bodies.is_crowded(body_a) || w_.bodies.is_crowded(body_b);
  const Depth depth = !jammed && (deferred || (sharp && !crowded)) ? Depth::slop : Depth::dangerous;
  const float overlap = solved ? std::max(-min_separation(w_.contacts.manifold(slot)), 0.0f) : 0;
  float harmless =
      w_.finder.dangerous_depth(a, b, overlap) * (deflected ? share_left_when_deflected : 1);
  if (depth == Depth::slop)
    harmless =
        deferred ? 0 : std::min(harmless, tolerances_of(w_.tuning, w_.shapes, a, b).allowance);
  if (reach <= harmless) return std::nullopt;

  auto [touch, impact] = w_.finder.find(a, b, slot, from, depth);
  if (touch && (!impact || *touch == from || impact->time > *touch)) {
    const std::optional<Impact> middle = w_.finder.impact_of_middle(a, b, slot, from);
    if (middle && (!impact || middle->time < impact->time)) impact = middle;
  }
  if (!impact) return std::nullopt;
  return Entry{*impact, {a, b}, {tally_a.version, tally_b.version}};
}

void ImpactQueue::resolve(const Entry& entry) {
  const auto [a, b] = entry.shapes;
  const Impact& impact = entry.impact;
  Index slot = w_.contacts.find(a, b);
  if (slot == none && !w_.filter.user_allows(a, b)) return;
  if (slot == none) slot = w_.contacts.add(a, b);
  const std::optional<ContactResponse> response = response_to(slot, impact);
  if (!response) return;

  const ContactPair pair = w_.contacts.pair(slot);
  const std::array moves{!keeps_path(pair, 0), !keeps_path(pair, 1)};
  if (!moves[0] && !moves[1]) return;
  const float cost = std::max(moves[0] ? tallies_[pair.body_a].cost : 0,
                              moves[1] ? tallies_[pair.body_b].cost : 0);
  changed_.clear();

  if (cost < cost_to_jam || response->max_impulse < unlimited / 2) {
    if (cost < cost_to_halt) strike(slot, impact, *response);
  } else if (cost < cost_to_halt) {
    jam(slot, impact);
  } else {
    if (moves[0]) halt(pair.body_a, impact.time);
    if (moves[1]) halt(pair.body_b, impact.time);
  }
  for (const Index body : changed_) {
    search(body, impact.time, [&](const Entry& next) {
      queue_.push_back(next);
      std::ranges::push_heap(queue_, std::greater<>());
    });
  }
}

/// With what is left of its most impulse. Nothing if the bodies are to pass through each other.
std::optional<ContactResponse> ImpactQueue::response_to(Index slot, const Impact& impact) {
  const ContactPair pair = w_.contacts.pair(slot);
  const bool known = pair.point_count > 0 || has(pair, PairFlag::struck);
  if (!known) w_.contacts.set_impact(slot, 0, 0);
  if (!known && has(pair, PairFlag::pre_solve) && w_.filter.has_pre_solve()) {
    w_.contacts.update_materials(slot);
    const ContactResponse asked =
        w_.filter.pre_solve(w_.contacts.describe(slot, impact.origin, impact.manifold),
                            w_.contacts.response(slot), w_.tuning.range);
    if (!asked.enabled) return std::nullopt;
    w_.contacts.set_response(slot, asked);
  }
  ContactResponse response = w_.contacts.response(slot);
  const float left = response.max_impulse - w_.contacts.extras(slot).normal_impulse;
  if (left <= response.max_impulse * least_impulse_left) return std::nullopt;
  response.max_impulse = left;
  return response;
}

void ImpactQueue::strike(Index slot, const Impact& impact, ContactResponse response) {
  const ContactPair pair = w_.contacts.pair(slot);
  const std::array bodies{pair.body_a, pair.body_b};
  const Touch touch = w_.finder.touch_of(pair.shape_a, pair.shape_b, impact);
  const std::array falls{fall_after(pair.body_a, impact.time),
                         fall_after(pair.body_b, impact.time)};
  std::array before = movers_of(pair);
  for (const Index end : {0U, 1U}) before[end].velocity.linear -= falls[end].value_or(Vec2{});

  const float speed = touch.approach_speed(before[0].velocity, before[1].velocity);
  if (speed <= w_.tuning.settings.bounce_threshold) response.restitution = 0;
  std::array after = before;
  const float impulse = collide(after[0], after[1], touch, response, w_.tuning.max_angular_speed);
  if (impulse > 0) report(slot, impact, speed, impulse);

  // A body that the solver moved did not move at the velocity that it ended with.
  std::array paths = before;
  for (const Index end : {0U, 1U}) {
    const Twist change = after[end].velocity - before[end].velocity;
    paths[end].velocity =
        falls[end] ? after[end].velocity + Twist{*falls[end] / 2}
                   : w_.paths.leg_at(bodies[end], impact.time).rate * w_.tuning.settings.step_rate +
                         change;
    if (before[end].unlocked_inverse_mass > 0) add_velocity(bodies[end], change);
  }
  for (const Index end : {0U, 1U}) {
    if (keeps_path(pair, end))
      paths[end] = {w_.paths.leg_at(bodies[end], impact.time).rate * w_.tuning.settings.step_rate,
                    {}};
  }
  collide(paths[0], paths[1], touch,
          {.max_impulse = std::max(response.max_impulse - impulse, 0.0f)},
          w_.tuning.max_angular_speed);
  const float both = paths[0].unlocked_inverse_mass + paths[1].unlocked_inverse_mass;
  for (const Index end : {0U, 1U}) {
    const float share = paths[end].unlocked_inverse_mass / both;
    const float cost = w_.bodies.is_dynamic(pair.body_a) ? cost_with_body * share : 1;
    if (share > 0) deflect(bodies[end], impact.time, paths[end].velocity * w_.tuning.dt, cost);
  }
}

void ImpactQueue::halt(Index body, float time) {
  if (tallies_[body].cost == unlimited) return;
  deflect(body, time, {}, 0);
  tallies_[body].cost = unlimited;
}

void ImpactQueue::deflect(Index body, float time, const Twist& rate, float cost) {
  ++tallies_[body].version;
  list(body);
  tallies_[body].cost += cost;
  w_.paths.bend(body, time, rate);
  w_.strays.track(body, time);
  changed_.push_back(body);
}

void ImpactQueue::list(Index body) {
  if (!std::exchange(tallies_[body].listed, true)) deflected_.push_back(body);
}

/// One in a heap gives way to a lighter body only in the next step, when the solver moves it.
bool ImpactQueue::keeps_path(const ContactPair& pair, Index end) const {
  const std::array movers = movers_of(pair);
  return movers[end].unlocked_inverse_mass == 0 ||
         (w_.bodies.is_crowded(end == 0 ? pair.body_a : pair.body_b) &&
          movers[end].unlocked_inverse_mass <= movers[1 - end].unlocked_inverse_mass);
}

void ImpactQueue::add_velocity(Index body, const Twist& change) {
  list(body);
  BodyState& state = w_.bodies.edit(body);
  const Twist velocity = clamp_velocity(w_.tuning, velocity_of(state) + change);
  state.velocity = velocity.linear;
  state.angular_velocity = velocity.angular;
}

std::array<Mover, 2> ImpactQueue::movers_of(const ContactPair& pair) const {
  const BodyState& a = w_.bodies[pair.body_a];
  const BodyState& b = w_.bodies[pair.body_b];
  return {mover_against(a, b), mover_against(b, a)};
}

/// For a body in free flight, the velocity that gravity gives it from a time to the end.
std::optional<Vec2> ImpactQueue::fall_after(Index body, float time) const {
  const BodyState& state = w_.bodies[body];
  const bool free = state.type == BodyType::dynamic && w_.bodies.is_awake(body) &&
                    w_.islands.place_of(w_.bodies.awake_index(body)) >= w_.islands.first_free();
  if (!free) return std::nullopt;
  return unlocked_part(state, gravity_on(state, w_.tuning.settings.gravity)) *
         (w_.tuning.dt * (1 - time));
}

/// As in the solver, a pair has at most one `Hit` in a step.
void ImpactQueue::report(Index slot, const Impact& impact, float speed, float impulse) {
  const ContactPair pair = w_.contacts.pair(slot);
  const ContactExtras so_far = w_.contacts.extras(slot);
  const float threshold = w_.tuning.settings.hit_threshold;
  const bool hits = speed > threshold && so_far.approach_speed <= threshold;
  w_.contacts.set_impact(slot, std::max(so_far.approach_speed, speed),
                         so_far.normal_impulse + impulse);
  if (!has(pair, PairFlag::struck)) struck_.emplace_back(pair.shape_a, pair.shape_b);
  w_.contacts.set(slot, PairFlag::struck | PairFlag::touching, true);

  const Manifold where{impact.manifold.normal,
                       touching_points(impact.manifold, w_.contacts.tolerances(slot).slop)};
  if (!has(pair, PairFlag::touching))
    w_.events.raise(located_event<ContactBegan>(w_.shapes, pair, impact.origin, where, speed));
  if (!hits) return;
  Hit hit = located_event<Hit>(w_.shapes, pair, impact.origin, where, speed);
  hit.impulse = impulse;
  w_.events.raise(hit);
}

}  // namespace jounce
