module;
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>
module jounce.script;

import jounce.arena;
import :scheduler;
import :scripting;

namespace jounce::inner {
namespace {

bool owner_gone(const StateRecord& record) {
  return record.owner != Body{} && !record.owner.valid();
}

/// Frees the states in one owner's list that `should_release` picks.
template <class Predicate>
void release_if(Scripting& scripting, Index body_index, Predicate should_release) {
  if (body_index >= scripting.first_state.size()) return;
  for (Index* link = &scripting.first_state[body_index]; *link != none;) {
    const Index index = *link;
    StateRecord& record = scripting.states[index];
    if (!should_release(index)) {
      link = &record.next;
      continue;
    }
    *link = std::exchange(record.next, std::exchange(scripting.free_state, index));
    ++record.generation;
    discard_value(record);
  }
}

}  // namespace

void* Scripting::copy_value(const StateType& type, const void* value) {
  const Activation activation(schedulers[in_rollback]);  // which gives an `Allocator` its arena
  void* place = schedulers[in_rollback].arena.allocate(type.size);
  type.copy(place, value);
  return place;
}

void discard_value(const StateRecord& record) {
  record.type->destroy(record.value);
  rewinding::Arena::deallocate(record.value, record.type->size);
}

void Scripting::release_states(Index body_index) {
  release_if(*this, body_index, [&](Index i) { return owner_gone(states[i]); });
}

StateId add_state(const Owner& owner, const StateType& type, const void* value, bool component) {
  if (Journal* journal = running_script.journal; journal != nullptr && !component)
    return remember<StateId>(*journal, [&] { return add_state(owner, type, value, false); });
  Scripting& scripting = Scripting::of(owner.world());
  const Body body = owner.owning_body();
  void* const copy = scripting.copy_value(type, value);
  if (scripting.free_state == none) {
    scripting.free_state = static_cast<Index>(scripting.states.size());
    scripting.states.emplace_back();
  }
  if (body.index() >= scripting.first_state.size())
    scripting.first_state.resize(std::size_t{body.index()} + 1, none);
  const Index index =
      std::exchange(scripting.free_state, scripting.states[scripting.free_state].next);
  StateRecord& record = scripting.states[index];
  record = {copy,
            &type,
            body,
            record.generation + 1,
            std::exchange(scripting.first_state[body.index()], index),
            component};
  return {&scripting, index, record.generation};
}

StateId find_component(const Owner& owner, const StateType& type) {
  auto* scripting = owner.world().find_behavior<Scripting>();
  const Body body = owner.owning_body();
  if (scripting == nullptr || body.index() >= scripting->first_state.size()) return {};
  for (Index i = scripting->first_state[body.index()]; i != none; i = scripting->states[i].next) {
    const StateRecord& record = scripting->states[i];
    if (record.component && record.type == &type && record.owner == body)
      return {scripting, i, record.generation};
  }
  return {};
}

Results<Body> bodies_with(const World& world, const StateType& type) {
  Results<Body> bodies;
  const auto* scripting = world.find_behavior<Scripting>();
  if (scripting == nullptr) return bodies;
  for (const StateRecord& record : scripting->states) {
    if (record.generation % 2 == 1 && record.component && record.type == &type &&
        record.owner.valid())
      bodies.push_back(record.owner);
  }
  std::ranges::sort(bodies, {}, &Body::index);
  return bodies;
}

// A state outlasts its body for that body's scripts alone, whose locals may need it as they end.
bool valid(const StateId& id) {
  if (id.scripting == nullptr || id.index >= id.scripting->states.size()) return false;
  const StateRecord& record = id.scripting->states[id.index];
  const auto still_needs = [&](const Scheduler& one) { return one.may_act_for(record.owner); };
  return record.generation == id.generation &&
         (!owner_gone(record) || std::ranges::any_of(id.scripting->schedulers, still_needs));
}

void* value_of(const StateId& id, const StateType& type) {
  // After a restore or a load, the same handle can have gone to a state of another type.
  if (valid(id) && id.scripting->states[id.index].type == &type)
    return id.scripting->states[id.index].value;
  if (id.scripting == nullptr) Error("State: the handle is empty").raise();
  id.scripting->world().raise(
      Error("State: the handle is stale: the state or its owner has been destroyed"));
}

void destroy(const StateId& id, const StateType& type) {
  if (replaying()) return;
  value_of(id, type);
  release_if(*id.scripting, id.scripting->states[id.index].owner.index(),
             [&](Index i) { return i == id.index; });
}

}  // namespace jounce::inner
