// Fills in what the kernels are given for a group, and hands its bodies' results on.
module;
#include <algorithm>
#include <atomic>
#include <cstddef>
#include <span>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :ballast;
import :batches;
import :body_batches;
import :body_state;
import :buffers;
import :contact_record;
import :contacts;
import :couplings;
import :effort;
import :impulses;
import :integration;
import :islands;
import :layout;
import :prefetch;
import :solver_access;
import :springs;
import :strain;
import :substeps;
import :table;

namespace jounce {
namespace {

/// A contact's period must be this many sub-steps or more, or deep stacks shake.
constexpr float min_substeps_per_period = 8;

/// An island has ballast if its contacts are short by more than this many levels.
constexpr float lack_without_ballast = 1;

/// Of a jointed body's thickness; see `kernel::SolverData::damping`.
constexpr float tangling_share = 0.3f;

/// A stiffened joint closes this share of an unexplained error in a step, or one over its effort if
/// that is more. The second gives its spring no more energy than an unstiffened joint's would have.
constexpr float least_joint_recovery = 0.03f;

/// Hertz. A contact that the user has made softer than this is meant to give, so its deflection is
/// measured as if it were this stiff.
constexpr float nominal_contact_hertz = WorldDef{}.contact_hertz;

float contact_hertz(float hertz, int level, float rate) {
  return std::min(hertz * effort_of_level[level], rate / min_substeps_per_period);
}

}  // namespace

void SubstepSolver::set_up() {
  const WorldDef& settings = access_.tuning.settings;
  const float rate = settings.step_rate * static_cast<float>(substeps_);
  const float time = 1 / rate;
  const float base_rate = settings.step_rate * static_cast<float>(settings.substeps);
  const float damping_ratio = settings.contact_damping_ratio;
  const auto [level, joint_level] = group_.effort;
  const float hertz = contact_hertz(settings.contact_hertz, level, rate);
  const float omega = 2 * pi * hertz;
  const float nominal_omega =
      2 * pi * contact_hertz(std::max(settings.contact_hertz, nominal_contact_hertz), level, rate);
  const float stiffening = effort_of_level[joint_level] / effort_of_level[level];
  const float joint_omega = 2 * pi * joint_hertz(time) * stiffening;
  const kernel::Softness contact = softness(hertz, damping_ratio, time);
  const kernel::Softness joint = joint_softness(time);
  const kernel::Softness base =
      softness(contact_hertz(settings.contact_hertz, 0, base_rate), damping_ratio, 1 / base_rate);
  data_ = {
      .manifolds = access_.contacts.active_manifolds().data(),
      .extras = access_.contacts.active_extras().data(),
      .outcomes = access_.outcomes.data(),
      .time = time,
      .rate = rate,
      .contact = contact,
      .joint = joint,
      .contacts_stiffened = level > 0,
      .joints_stiffened = joint_level > 0,
      .has_joints = group_.last.joint > group_.first.joint,
      .has_surfaces = access_.contacts.any_surface(),
      .has_special = access_.contacts.any_special(),
      .joint_stiffening = stiffening,
      .joint_gain = joint.scale / (1 - joint.scale) * stiffening * stiffening,
      .contact_compliance = 1 / (omega * omega),
      .nominal_compliance = 1 / (nominal_omega * nominal_omega),
      .joint_compliance = 1 / (joint_omega * joint_omega),
      .contact_recovery_rate = base.rate,
      .max_recovery_speed = settings.max_push_speed,
      .joint_recovery_share = std::max(1 / effort_of_level[joint_level], least_joint_recovery),
      .recovery_time = time * std::min(1.0f, settings.step_rate / (2 * base.rate)),
      .max_push_speed = settings.max_push_speed + (contact.rate - base.rate) * access_.tuning.slop,
      .bounce_threshold = settings.bounce_threshold,
      .hit_threshold = settings.hit_threshold,
      .slop = access_.tuning.slop,
      .speculative_distance = access_.tuning.speculative_distance};
  point_at_batches();
}

void SubstepSolver::point_at_batches() {
  data_.velocity = batches_.velocity.data();
  data_.free_velocity = batches_.free_velocity.data();
  data_.displacement = batches_.displacement.data();
  data_.mass = batches_.mass.data();
  data_.velocity_change = batches_.velocity_change.data();
  data_.damping = batches_.damping.data();
  data_.contact_deflection = batches_.contact_deflection.data();
  data_.joint_deflection = batches_.joint_deflection.data();
  data_.contacts = batches_.contacts.data();
  data_.specials = batches_.specials.data();
  data_.joints = batches_.joints.data();
  data_.sizes = reinterpret_cast<kernel::Quad*>(batches_.sizes.data());
}

Index SubstepSolver::body_at(Index i) const {
  return access_.islands.bodies()[group_.first.body + i];
}

Index SubstepSolver::lanes_for(Index count) const {
  return (count + kernels_->width - 1) / kernels_->width * kernels_->width;
}

void SubstepSolver::load_bodies(Index first, Index last) {
  const kernel::MotionInput input = motion_input(access_.tuning, access_.bodies);
  for_each_body_batch(
      access_.islands.bodies(group_), first, last,
      [&](Index body) { prefetch(access_.bodies[body]); },
      [&](const kernel::BodyBatch& batch) {
        for_each_bit(access_.tuning.kernels_for(batch.count).load_bodies(input, batch, data_),
                     [&](Index lane) { load_unusual_body(batch.place[lane]); });
      });

  const auto own = [&](auto& list) { return std::span(list).first(last).subspan(first); };
  std::ranges::copy(own(batches_.velocity), own(batches_.free_velocity).begin());
  std::ranges::fill(own(batches_.displacement), kernel::Quad{});
  std::ranges::fill(own(batches_.peak_loads), 0.0f);
  std::ranges::fill(own(batches_.contact_deflection), kernel::Quad{});
  if (!data_.has_joints) return;
  std::ranges::fill(own(batches_.joint_deflection), kernel::Quad{});
  for (Index i = first; i < last; ++i) {
    const Index joints = access_.joints.graph().degree(body_at(i));
    if (joints > 0) batches_.damping[i].w = batches_.sizes[i].thickness * tangling_share;
    if (joints > joints_without_split) any_crowded_.store(true, std::memory_order_relaxed);
  }
}

void SubstepSolver::load_unusual_body(Index i) {
  const BodyState& body = access_.bodies[body_at(i)];
  if (body.axis_lock != AxisLock::none) any_locked_.store(true, std::memory_order_relaxed);
  const auto [velocity, acceleration] = initial_motion(access_.tuning, body);
  const Vec2 along = unlocked_part(body, {body.inverse_mass, body.inverse_mass});
  batches_.velocity[i] = quad_of(velocity);
  batches_.mass[i] = {body.inverse_mass, body.inverse_inertia, along.x, along.y};
  batches_.velocity_change[i] = quad_of(acceleration * data_.time);
}

void SubstepSolver::load_copies(Index first, Index last) {
  const auto own = [&](auto& list) {
    return std::span(list).subspan(group_.body_count() + first, last - first);
  };
  std::ranges::transform(
      std::span(layout_.copies).first(last).subspan(first), own(batches_.velocity).begin(),
      [&](BodyCopy copy) {
        const auto [index, of] = copy;
        const Index body =
            of == BodyCopy::Of::body ? index
            : of == BodyCopy::Of::contact
                ? access_.contacts.pair(index).body_a
                : access_.joints.edge(index).body[of == BodyCopy::Of::joint_a ? 0 : 1];
        if (is_moving(access_.bodies[body]))
          on_moving_terrain_.store(true, std::memory_order_relaxed);
        return quad_of(velocity_of(access_.bodies[body]));
      });
  std::ranges::copy(own(batches_.velocity), own(batches_.free_velocity).begin());
  for (auto* list : {&batches_.displacement, &batches_.mass, &batches_.velocity_change})
    std::ranges::fill(own(*list), kernel::Quad{});
  std::ranges::fill(own(batches_.damping), kernel::Quad{1, 1, 1, 0});
}

void SubstepSolver::add_ballast() {
  for (Index island = group_.first_island; island < group_.last_island; ++island) {
    if (access_.islands.memory(island).lack > lack_without_ballast)
      add_ballast(access_.islands.alone(island, group_.effort));
  }
}

/// A coupling counts on its bodies' masses, so its island has none.
void SubstepSolver::add_ballast(const Group& island) {
  if (!access_.couplings.between(island.first.body, island.last.body).empty()) return;
  const Index first = island.first.body - group_.first.body;
  const auto own = [&](auto& list) { return std::span(list).subspan(first, island.body_count()); };
  for (Index i = first; i < first + island.body_count(); ++i)
    batches_.peak_loads[i] = access_.bodies.effort(body_at(i)).peak_load;
  if (!update_ballast(access_.bodies, access_.contacts, access_.islands, island,
                      access_.tuning.settings.gravity,
                      {own(batches_.mass), own(batches_.velocity), own(batches_.sizes),
                       own(batches_.peak_loads), own(batches_.ballast)}))
    return;
  data_.contacts_stiffened = true;
  for (Index i = first; i < first + island.body_count(); ++i) {
    const float share = 1 / batches_.ballast[i];
    for (kernel::Quad* q : {&batches_.mass[i], &batches_.velocity_change[i]})
      *q = {q->x * share, q->y * share, q->z * share, q->w * share};
    batches_.sizes[i].care *= batches_.ballast[i];  // so that it goes on asking for what it needs
  }
}

void SubstepSolver::load_special(kernel::ContactBatch& batch, kernel::SpecialLanes& special) const {
  const Contacts& contacts = access_.contacts;
  batch.special = std::ranges::any_of(
      batch.contact, [&](Index slot) { return has(contacts.pair(slot), PairFlag::special); });
  if (!batch.special) return;
  kernel::BatchBodies& out = batch.bodies;
  for (Index lane = 0; lane < lanes_for(batch.count); ++lane) {
    const Index slot = batch.contact[lane];
    const auto mover = [&](Index place, Index body, Index other) {
      if (mover_against(access_.bodies[body], access_.bodies[other]).unlocked_inverse_mass == 0)
        return Mover{};
      const kernel::Quad& inverse = batches_.mass[place];  // with its ballast
      return Mover{{}, {inverse.z, inverse.w}, inverse.y, inverse.x};
    };
    const Mover a = mover(out.a[lane], contacts.pair(slot).body_a, contacts.pair(slot).body_b);
    const Mover b = mover(out.b[lane], contacts.pair(slot).body_b, contacts.pair(slot).body_a);
    out.along_x_a[lane] = a.inverse_mass.x;
    out.along_y_a[lane] = a.inverse_mass.y;
    out.inverse_inertia_a[lane] = a.inverse_inertia;
    out.along_x_b[lane] = b.inverse_mass.x;
    out.along_y_b[lane] = b.inverse_mass.y;
    out.inverse_inertia_b[lane] = b.inverse_inertia;
    special.least_k[lane] = ContactRow::least_response(a, b);
    special.max_friction[lane] = contacts.friction_limit(slot) * data_.time;
    // A contact that can move neither body would only press, and brake them by its friction.
    const auto [one, two] = normal_rows(contacts.manifold(slot));
    special.max_impulse[lane] =
        one.mass(a, b) + two.mass(a, b) > 0 ? contacts.response(slot).max_impulse : 0;
  }
}

/// In runs, between the bodies whose step is discarded.
void SubstepSolver::store_bodies(Index first, Index last, int worker) {
  const std::span own = access_.islands.bodies(group_);
  for (; first < last; ++first) {
    Index end = first;
    for (; end < last && batches_.memories[end] != nullptr; ++end) {
      access_.finalizer.expect(own[end]);
      EffortMemory& kept = access_.bodies.edit_effort(own[end]) = *batches_.memories[end];
      kept.peak_load = batches_.peak_loads[end];
      access_.bodies.note_neighbours(own[end], layout_.neighbours[end]);
    }
    if (end == first) continue;
    access_.finalizer.finalize({group_.first.body + first, own.subspan(first, end - first),
                                &batches_.displacement[first], &batches_.velocity[first]},
                               worker);
    first = end;
  }
}

}  // namespace jounce
