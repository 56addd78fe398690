module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :bodies;
import :body_state;
import :buffers;
import :contact_record;
import :contacts;
import :cores;
import :event_queue;
import :forecast;
import :impulses;
import :narrow_phase;
import :prefetch;
import :proxy;
import :shapes;
import :sides;
import :sleep;
import :table;
import :trees;
import :tuning;
import :turning;
import :workers;

namespace jounce {
namespace {

/// Contacts are sorted by kind in blocks of this many: enough to fill most vectors, and few enough
/// to stay in the first-level cache.
constexpr Index block_size = 256;

/// What the parallel part of the phase found out about a contact, for the serial part.
enum Status : std::uint8_t {
  had_points = 1 << 0,
  disjoint = 1 << 1,  // its boxes no longer overlap
  wakes = 1 << 2,
  dormant = 1 << 3,  // neither body is awake
  seamed = 1 << 4,   // it has points on something that may have seams
  wants_pre_solve = 1 << 5,
  hurried = kernel::hurried,
  violent = kernel::violent,
};

constexpr std::uint16_t seam_flags = PairFlag::terrain | PairFlag::seams_a | PairFlag::seams_b;

/// A manifold with one of these depends on more than where its shapes are.
constexpr std::uint16_t never_kept_flags = PairFlag::outdated | PairFlag::sided |
                                           PairFlag::pre_solve | PairFlag::special |
                                           PairFlag::foreseen;

/// A body that is being pressed into the terrain could go through it slowly. It counts as such well
/// before its middle reaches the surface: a quarter of the way.
bool is_squeezed(const Shapes& shapes, const Contacts& contacts, Index slot) {
  const ContactPair& pair = contacts.pair(slot);
  const float depth = -min_separation(contacts.manifold(slot));
  return has(pair, PairFlag::terrain) && pair.point_count > 0 &&
         depth > shapes.cores()[pair.core_b].min_extent / 4 &&
         depth > contacts.tolerances(slot).slop;
}

/// The contacts that the parallel part hands on.
struct Notices {
  FunctionRef<void(Index)> hurried, squeezed, from_side;
  FunctionRef<void(Index)> still;  // this one is given a body
};

/// The part that threads share out. It writes only to the contacts in its range.
struct ManifoldPass {
  const NarrowPhase::Input& in;
  const Bodies& bodies;
  bool any_asleep;
  Contacts& contacts;
  std::span<std::uint8_t> status;

  void update_block(Index first, Index last, const Notices& notices) const {
    constexpr std::uint16_t unusual_flags = seam_flags | PairFlag::sided | PairFlag::pre_solve |
                                            PairFlag::foreseen | PairFlag::outdated;
    std::array<Index, block_size> unusual;
    Index unusual_count = 0;
    std::array<std::array<Index, block_size>, kind_count> slots;
    std::array<Index, kind_count> counts{};
    // Local views, since the compiler must suppose that writing a byte changes any member.
    const std::span pairs = contacts.pairs();
    const std::span proxies = in.broad_phase.proxies();
    const std::span statuses = status;
    const bool all_unusual = any_asleep;
    const std::span manifolds = contacts.active_manifolds();
    const Index last_pair = size_of(pairs) - 1;
    for (Index slot = first; slot < last; ++slot) {
      prefetch_start(pairs[std::min(slot + block_size, last_pair)]);
      const ContactPair& pair = pairs[slot];
      if (are_still(bodies, pair) && !has(pair, never_kept_flags)) {
        statuses[slot] = 0;
        continue;
      }
      const ContactPair& coming = pairs[std::min(slot + 2 * prefetch_distance, last_pair)];
      prefetch_start(proxies[coming.shape_a]);
      prefetch_start(proxies[coming.shape_b]);
      prefetch_start(manifolds[slot]);

      const bool near = gap_between(proxies[pair.shape_a].box, proxies[pair.shape_b].box) <= 0;
      const std::uint8_t kind = near ? pair.kind : no_manifold;
      slots[kind][counts[kind]++] = slot;
      statuses[slot] = near ? (pair.point_count > 0 ? had_points : 0) : disjoint;
      unusual[unusual_count] = slot;
      unusual_count += has(pair, unusual_flags) || all_unusual ? 1 : 0;
    }
    for (Index kind = large_polygons; kind < kind_count; ++kind) {
      if (counts[kind] > 0) collide_kind(kind, std::span(slots[kind]).first(counts[kind]));
    }

    for_each_marked(statuses.subspan(first, last - first), hurried, [&](Index i) {
      if (needs_forecast(pairs[first + i], (statuses[first + i] & violent) != 0))
        notices.hurried(first + i);
    });
    for (const Index slot : std::span(unusual).first(unusual_count)) {
      if (statuses[slot] != disjoint &&
          (has(pairs[slot], unusual_flags) || has_sleeper(pairs[slot])))
        review(slot, notices);
    }
  }

  void collide_kind(Index kind, std::span<const Index> slots) const {
    if (kind == large_polygons) {
      for (const Index slot : slots) collide_large(slot);
      return;
    }
    const Cores& cores = in.shapes.cores();
    const kernel::ManifoldInput input{contacts.active_pairs().data(),
                                      contacts.active_manifolds().data(),
                                      bodies.quads(),
                                      cores.store(),
                                      in.tuning.slop,
                                      in.tuning.settings.continuous ? in.tuning.dt : 0,
                                      in.tuning.horizon,
                                      status.data()};
    in.tuning.kernels_for(slots.size())
        .make_manifolds(input, slots.data(), size_of(slots), kind / 2, kind % 2 == 1);
    if (kind != kind_of(2, false)) return;
    for (const Index slot : slots) {
      const ContactPair& pair = contacts.pair(slot);
      const float skin = skin_between(in.tuning, cores[pair.core_a], cores[pair.core_b]);
      contacts.edit_manifold(slot).separation_1 -= skin;
      contacts.edit_manifold(slot).separation_2 -= skin;
    }
  }

  void collide_large(Index slot) const {
    const ContactPair& pair = contacts.pair(slot);
    const BodyState& a = bodies[pair.body_a];
    const BodyState& b = bodies[pair.body_b];
    const Tolerances tolerances = contacts.tolerances(slot);
    contacts.set_points(slot, collide(in.shapes.convex(pair.shape_a), pose_from(b.center, a),
                                      in.shapes.convex(pair.shape_b), pose_from(b.center, b),
                                      tolerances.speculative_distance));
    const float speed = distance(a.velocity, b.velocity) +
                        std::abs(a.angular_velocity) * a.max_extent +
                        std::abs(b.angular_velocity) * b.max_extent;
    if (!in.tuning.settings.continuous) return;
    if (speed * in.tuning.dt > tolerances.slop * kernel::harmless_slops) status[slot] |= hurried;
    if (speed * in.tuning.dt > tolerances.allowance) status[slot] |= violent;
  }

  /// Or a fixed body, in a world where something sleeps.
  [[nodiscard]] bool has_sleeper(const ContactPair& pair) const {
    return any_asleep && !(bodies.is_awake(pair.body_a) && bodies.is_awake(pair.body_b));
  }

  /// For a contact of which at most one body is awake.
  [[nodiscard]] std::uint8_t sleep_status(Index slot, bool had) const {
    const ContactPair& pair = contacts.pair(slot);
    const bool terrain = has(pair, PairFlag::terrain);
    if (terrain && bodies.is_awake(pair.body_b)) return 0;
    const bool awake = contacts.has_awake_body(slot);
    const std::uint8_t quiet = awake || has(pair, PairFlag::proximity) ? 0 : dormant;
    if (pair.point_count == 0) return quiet;
    const ContactManifold& m = contacts.manifold(slot);
    const bool upset = min_separation(m) < -contacts.tolerances(slot).speculative_distance ||
                       (!had && contacts.extras(slot).surface_speed != 0);
    const bool disturbed = !terrain ? awake : awake ? is_moving(bodies[pair.body_a]) : upset;
    return disturbed ? std::uint8_t{wakes} : quiet;
  }

  [[nodiscard]] std::uint8_t classify(Index slot, bool had) const {
    const ContactPair& pair = contacts.pair(slot);
    int found = (has(pair, seam_flags) ? seamed : 0) |
                (has(pair, PairFlag::pre_solve) ? wants_pre_solve : 0);
    if (pair.point_count == 0) found = 0;
    if (has_sleeper(pair)) found |= sleep_status(slot, had);
    return static_cast<std::uint8_t>(found);
  }

  /// In a heap, no path lasts long enough to be worth foreseeing exactly.
  [[nodiscard]] bool needs_forecast(const ContactPair& pair, bool is_violent) const {
    if (!is_in_heap(bodies, pair)) return true;
    return is_violent && (pair.point_count == 0 || has(pair, PairFlag::terrain));
  }

  void review(Index slot, const Notices& notices) const {
    ContactPair& pair = contacts.active_pairs()[slot];
    const bool had = (status[slot] & had_points) != 0;
    set_flag(pair, PairFlag::foreseen | PairFlag::outdated, false);
    // A plane that a controlled body leant on lasts one step. Its forces may serve the next.
    if (!has(pair, PairFlag::solid)) pair.point_count = 0;
    if (is_squeezed(in.shapes, contacts, slot)) notices.squeezed(slot);
    if (has(pair, PairFlag::solid) && has(pair, PairFlag::sided) &&
        filter_by_side(in.tuning, bodies, in.shapes, contacts, slot, had))
      notices.from_side(slot);
    status[slot] = classify(slot, had);
    if ((status[slot] & seamed) != 0 && bodies.is_still(pair.body_b) &&
        (has(pair, PairFlag::terrain) || bodies.is_still(pair.body_a)))
      notices.still(pair.body_b);
  }
};

void run_pre_solve(const NarrowPhase::Input& in, Contacts& contacts, Index slot) {
  if (contacts.pair(slot).point_count == 0) return;
  contacts.update_materials(slot);  // the last step's response must not linger
  const ContactResponse response =
      in.filter.pre_solve(contacts.describe(slot), contacts.response(slot), in.tuning.range);
  contacts.set_response(slot, response);
  if (!response.enabled) contacts.clear_points(slot);
}

}  // namespace

void NarrowPhase::update(const Input& in, const Bodies& bodies, Contacts& contacts,
                         Forecast& forecast, Sleep& sleep, EventQueue& events, Workers& workers) {
  const auto update_from = [&](Index from) {
    grow_to(status_, contacts.active_count());
    ManifoldPass pass{in, bodies, sleep.count() > 0, contacts, status_};
    workers.for_each(contacts.active_count() - from, block_size,
                     [&](Index first, Index last, int worker) {
                       pass.update_block(from + first, from + last,
                                         {[&](Index slot) { worker_hurried_.add(worker, slot); },
                                          [&](Index slot) { worker_squeezed_.add(worker, slot); },
                                          [&](Index slot) { worker_passing_.add(worker, slot); },
                                          [&](Index body) { worker_still_.add(worker, body); }});
                     });
    passing_.clear();
    worker_passing_.drain_into(passing_);
    std::erase_if(passing_,
                  [&](Index slot) { return comes_along_chain(in.shapes, contacts, slot); });
    for (const Index slot : passing_) {
      contacts.clear_points(slot);
      status_[slot] = pass.classify(slot, false);
    }
    hurried_.clear();
    worker_hurried_.drain_into(hurried_);
    return pass;
  };
  const Index before_waking = contacts.active_count();
  worker_hurried_.prepare(workers.count());
  worker_passing_.prepare(workers.count());
  worker_squeezed_.prepare(workers.count());
  worker_still_.prepare(workers.count());
  const ManifoldPass pass = update_from(0);
  for (const Index slot : forecast.run(hurried_, contacts, workers))
    status_[slot] = pass.classify(slot, true);

  // Waking adds contacts after the others. They may touch more sleepers, which wake next step.
  if (sleep.count() > 0) {
    for_each_marked(std::span(status_).first(before_waking), wakes, [&](Index slot) {
      if (!has(contacts.pair(slot), PairFlag::terrain)) sleep.wake(contacts.pair(slot).body_a);
      sleep.wake(contacts.pair(slot).body_b);
    });
    update_from(before_waking);
  }

  list_seamed(contacts);
  serial_.clear();
  const std::span statuses = std::span(status_).first(contacts.active_count());
  for_each_marked(statuses, disjoint | dormant | wants_pre_solve,
                  [&](Index slot) { serial_.push_back(slot); });
  seams_.run(in.tuning, bodies, in.shapes, seamed_, contacts, workers);
  workers.for_each(size_of(seamed_), block_size, [&](Index first, Index last, int) {
    for (Index i = first; i < last; ++i)
      follow_turning_face(in.tuning, bodies, in.shapes, contacts, seamed_[i]);
  });
  squeezed_.clear();
  worker_squeezed_.drain_into(squeezed_);
  for (const Index slot : squeezed_) forecast.suspect(contacts.pair(slot).body_b);
  if (in.filter.has_pre_solve()) {
    for (const Index slot : serial_) {
      if ((status_[slot] & wants_pre_solve) != 0) run_pre_solve(in, contacts, slot);
    }
  }
  retire_contacts(contacts, events);
}

// A new manifold of a still body may be hidden by one that was kept, so those are listed too.
void NarrowPhase::list_seamed(const Contacts& contacts) {
  const std::span statuses = std::span(status_).first(contacts.active_count());
  still_.clear();
  worker_still_.drain_into(still_);
  sort_unique(still_);
  for (const Index body : still_) {
    contacts.for_each_of(body, [&](Index slot, Index) {
      const ContactPair& pair = contacts.pair(slot);
      if (slot < statuses.size() && statuses[slot] == 0 && pair.point_count > 0 &&
          has(pair, seam_flags))
        statuses[slot] = seamed;
    });
  }
  seamed_.clear();
  for_each_marked(statuses, seamed, [&](Index slot) { seamed_.push_back(slot); });
}

void NarrowPhase::retire_contacts(Contacts& contacts, EventQueue& events) {
  // From the back, so that no slot still to be dealt with is moved.
  std::ranges::reverse(serial_);
  for_each_ahead(
      serial_, [&](Index slot) { prefetch(contacts.pair(slot)); },
      [&](Index slot) { contacts.prepare_to_remove(slot); },
      [&](Index slot) {
        if (status_[slot] == disjoint) {
          contacts.remove(slot, events);
        } else if ((status_[slot] & dormant) != 0 && !contacts.has_awake_body(slot)) {
          contacts.deactivate(slot);
        }
      });
}

}  // namespace jounce
