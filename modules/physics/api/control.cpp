// Bodies that a controller moves, or that a coupling joins.
module;
#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "../kernels/kernels.hpp"
module jounce.physics;

import jounce.check;
import :argument_ranges;
import :bodies;
import :body_state;
import :contact_record;
import :contacts;
import :couplings;
import :edits;
import :integration;
import :mass;
import :table;
import :world_impl;

namespace jounce::control {
namespace {

WorldImpl& controlled(const Body& body, std::string_view call) {
  WorldImpl& w = writing(body, call);
  w.guard.enforce(
      Check(call).that(w.bodies[body.index()].flags.controlled, "the body is not controlled"));
  return w;
}

Check& check_footing(Check& check, const Tuning& tuning, const Footing& footing) {
  return check.non_negative("friction", footing.friction, max_friction)
      .within("surface_speed", footing.surface_speed, -max_surface_speed, max_surface_speed)
      .non_negative("max_force", footing.max_force)
      .non_negative("gap", footing.gap, tuning.settings.units_per_meter);
}

void take_footing(Contacts& contacts, Index slot, const Footing& footing) {
  if (!footing.solid) {
    contacts.clear_impulse(slot);
    return contacts.clear_points(slot);
  }
  contacts.limit_friction(slot, footing.max_force);
  contacts.set_surface(slot, footing.surface_speed, contacts.extras(slot).rolling_resistance);
  ContactManifold& manifold = contacts.edit_manifold(slot);
  manifold.friction = footing.friction;
  manifold.separation_1 -= footing.gap;
  manifold.separation_2 -= footing.gap;
}

/// The world of a contact whose two shapes are in it, on the bodies that it names.
const WorldImpl& world_of(const Contact& contact, std::string_view call) {
  const WorldImpl& w = reading(contact.shape, call);
  w.guard.enforce(Check(call).that(&reading(contact.other_shape, call) == &w,
                                   "the shapes belong to different worlds"));
  w.guard.enforce(
      Check(call).that(w.shapes.body_handle(contact.shape.index()) == contact.body &&
                           w.shapes.body_handle(contact.other_shape.index()) == contact.other,
                       "a shape is not on the body that the contact names"));
  return w;
}

template <class Counts>
float fastest_point_among(const World& world, Counts counts) {
  const StandardFloats floats;
  const Bodies& bodies = Access::impl_of(world).bodies;
  float fastest = 0;
  for (const Index body : bodies.awake()) {
    if (counts(bodies, body))
      fastest = std::max(fastest, reach_of(velocity_of(bodies[body]), bodies[body]));
  }
  return floats.settled(fastest);
}

}  // namespace

void set_mass(Body body, std::optional<float> mass) {
  const StandardFloats floats;
  WorldImpl& w = writing(body, "control::set_mass");
  const Index index = body.index();
  w.guard.enforce(
      Check("control::set_mass")
          .within("mass", mass.value_or(1), min_mass, max_mass)
          .that(public_type(w.bodies[index]) == BodyType::kinematic, "the body is not kinematic"));
  if (w.bodies.record(index).controlled_mass == mass.value_or(0)) return;
  const bool was_controlled = w.bodies[index].flags.controlled;
  if (was_controlled != mass.has_value())
    return change_type(w, index, BodyType::kinematic, mass.value_or(0));
  w.bodies.edit_record(index).controlled_mass = mass.value_or(0);
  update_mass(w.shapes, w.bodies, index);
  w.sleep.wake(index);
}

Vec2 pending_force(Body body) {
  const StandardFloats floats;
  const WorldImpl& w = reading(body, "control::pending_force");
  const BodyState& state = w.bodies[body.index()];
  if (!state.flags.forced) return state.force;
  const BodyRecord& record = w.bodies.record(body.index());
  return floats.settled(state.force + record.constant_force +
                        state.rotation * record.constant_local_force);
}

float fastest_neighbour(Body body) {
  const StandardFloats floats;
  const WorldImpl& w = reading(body, "control::fastest_neighbour");
  float fastest = 0;
  w.contacts.for_each_of(body.index(), [&](Index slot, Index end) {
    const ContactPair& pair = w.contacts.pair(slot);
    if (has(pair, PairFlag::terrain) || !has(pair, PairFlag::solid)) return;
    const BodyState& other = w.bodies[end == 0 ? pair.body_b : pair.body_a];
    fastest = std::max(fastest, reach_of(velocity_of(other), other));
  });
  return floats.settled(fastest);
}

float fastest_point(const World& world) {
  return fastest_point_among(world, [](const Bodies&, Index) { return true; });
}

float fastest_terrain(const World& world) {
  return fastest_point_among(
      world, [](const Bodies& bodies, Index body) { return !bodies.is_dynamic(body); });
}

ContactResponse response_to(const Contact& contact) {
  const StandardFloats floats;
  const WorldImpl& w = world_of(contact, "control::response_to");
  const Index a = contact.other_shape.index();
  const Index b = contact.shape.index();
  ContactResponse response = usual_response(w.tuning.settings, w.shapes[a], w.shapes[b]);
  response.enabled = w.filter.may_collide(a, b);
  if (!response.enabled || w.guard.in_step_filter()) return response;

  // Between steps it is a query, and what the user's functions throw goes to its caller.
  const bool stepping = w.guard.stepping();
  if (w.filter.has_pair_filter() && w.contacts.find(a, b) == none)
    response.enabled = stepping ? w.filter.user_allows(a, b) : w.filter.user_allows_now(a, b);
  if (!response.enabled || !(w.shapes[a].pre_solve || w.shapes[b].pre_solve)) return response;
  return floats.settled(stepping ? w.filter.pre_solve(contact, response, w.tuning.range)
                                 : w.filter.pre_solve_now(contact, response, w.tuning.range));
}

void adjust_contacts(Body body,
                     FunctionRef<std::optional<Footing>(const Contact&, const Footing&)> adjust) {
  const StandardFloats floats;
  WorldImpl& w = controlled(body, "control::adjust_contacts");
  w.contacts.for_each_of(body.index(), [&](Index slot, Index end) {
    const ContactPair& pair = w.contacts.pair(slot);
    if (pair.point_count == 0) w.contacts.clear_impulse(slot);
    if (pair.point_count == 0 || !has(pair, PairFlag::solid)) return;

    const ContactResponse usual =
        has(pair, PairFlag::pre_solve) && w.filter.has_pre_solve()
            ? w.contacts.response(slot)
            : usual_response(w.tuning.settings, w.shapes[pair.shape_a], w.shapes[pair.shape_b]);
    std::optional<Footing> footing;
    w.guard.call_locked([&] {
      const std::optional<Footing> asked =
          adjust(w.contacts.describe_from(slot, end), {usual.friction, usual.surface_speed});
      Check check("Footing");
      w.guard.enforce(check_footing(check, w.tuning, asked.value_or(Footing{})));
      footing = asked;
    });
    if (footing) take_footing(w.contacts, slot, *footing);
  });
}

void lean_on(const Contact& contact, const Footing& footing) {
  const StandardFloats floats;
  constexpr std::string_view call = "control::lean_on";
  world_of(contact, call);
  WorldImpl& w = controlled(contact.body, call);
  const Index a = contact.other_shape.index();
  const Index b = contact.shape.index();
  Check check(call);
  check_footing(check, w.tuning, footing)
      .direction("normal", contact.normal)
      .that(!contact.precise_points.empty(), "the contact has no precise point")
      .that(!w.bodies.is_dynamic(contact.other.index()), "the other body is not terrain")
      .that(!w.shapes[a].sensor && !w.shapes[b].sensor && contact.body.enabled() &&
                contact.other.enabled() && w.filter.may_collide(a, b),
            "the shapes cannot collide");
  w.guard.enforce(check);
  w.guard.enforce(check.place("point", contact.precise_points[0], 2 * w.tuning.precise_range));

  Index slot = w.contacts.find(a, b);
  if (slot == none) slot = w.contacts.add(a, b);
  const Vec2 normal = normalize(contact.normal);
  const Vec2 point = contact.precise_points[0] - w.contacts.origin(slot);
  const Transform pose = w.shapes.pose_from(w.contacts.origin(slot), b);
  const Vec2 nearest = pose.to_world(support(w.shapes.convex(b), inverse(pose.rotation) * -normal));
  const float apart = dot(nearest - point, normal);
  w.contacts.set_points(slot, {normal, {{point + normal * (apart / 2), apart}}});
  take_footing(w.contacts, slot, footing);
  w.contacts.edit_manifold(slot).restitution = 0;
  w.contacts.set_surface(slot, w.contacts.extras(slot).surface_speed, 0);
}

Results<Contact> pushes_on(Body body) {
  const StandardFloats floats;
  const WorldImpl& w = reading(body, "control::pushes_on");
  Results<Contact> all;
  w.contacts.for_each_of(body.index(), [&](Index slot, Index end) {
    const float impulse = w.contacts.extras(slot).normal_impulse;
    if (impulse <= 0) return;
    Contact contact = w.contacts.describe_from(slot, end);
    contact.impulse = impulse;
    all.push_back(contact);
  });
  return all;
}

Vec2 travel_of(Body body) { return state_of(body, "control::travel_of").delta_position; }

void shift(Body body, Vec2 offset) {
  const StandardFloats floats;
  WorldImpl& w = controlled(body, "control::shift");
  w.guard.enforce(Check("control::shift").within("offset", offset, 2 * w.tuning.precise_range));
  shift_body(w, body.index(), offset);
}

void couple(std::shared_ptr<Coupling> coupling, std::span<const Body> bodies, float substep_rate) {
  const StandardFloats floats;
  constexpr std::string_view call = "control::couple";
  Check(call).that(!bodies.empty(), "there are no bodies").enforce();
  WorldImpl& w = writing(bodies.front(), call);
  Check check(call);
  check.that(coupling != nullptr, "the coupling is null")
      .non_negative("substep_rate", substep_rate)
      .that(w.guard.stepping(), "it is for a hook, in a step");
  for (const Body body : bodies) {
    if (&reading(body, call) != &w) {
      check.refuse("the bodies belong to different worlds");
    } else if (!w.bodies.is_dynamic(body.index()) || !w.bodies[body.index()].flags.enabled) {
      check.refuse("a body is not dynamic, or is disabled");
    }
  }
  w.guard.enforce(check);
  w.guard.enforce(check.that(w.couplings.add(std::move(coupling), bodies, substep_rate),
                             "a body is in a coupling already"));
  for (const Body body : bodies) {
    if (!w.bodies.is_awake(body.index())) w.sleep.wake(body.index());
  }
}

}  // namespace jounce::control
