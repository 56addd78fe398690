// A world's hash, part by part.
module;
#include <cstdint>
#include <string>
#include <utility>
#include <variant>
#include <vector>
module jounce.script;

import jounce.check;
import jounce.fields;
import :scheduler;
import :scripting;

namespace jounce::scripting {
namespace {

enum class Part : std::uint8_t { state, body, behavior, events, whole };

void hash_body(Hasher& hasher, Body body) {
  hasher.add(body.type(), body.precise_position(), body.angle(), body.velocity(),
             body.angular_velocity(), body.mass(), body.enabled(), body.sleeping());
  fields::hash_value(hasher, body.name());
  for (const Shape shape : body.shapes())
    fields::hash_visible(hasher, shape, shape.material(), shape.filter());
}

}  // namespace

std::vector<Digest> digests_of(const World& world) {
  const StandardFloats floats;
  std::vector<Digest> digests;
  const auto add = [&](Part part, std::uint64_t id, std::string name,
                       FunctionRef<void(Hasher&)> contents) {
    Hasher hash, key;
    contents(hash);
    key.add(part, id);
    digests.push_back({std::move(name), hash.value(), key.value()});
  };
  const auto* scripting = world.find_behavior<inner::Scripting>();
  for (std::size_t i = 0; scripting != nullptr && i < scripting->states.size(); ++i) {
    const inner::StateRecord& state = scripting->states[i];
    if (state.generation % 2 == 0) continue;
    add(Part::state, i,
        join({"the State<", state.type->name, "> of ", inner::owner_name(state.owner)}),
        [&](Hasher& h) { state.type->hash(h, state.value); });
  }
  for (const Body body : world.bodies())
    add(Part::body, body.id(), inner::owner_name(body), [&](Hasher& h) { hash_body(h, body); });
  for (std::uint64_t rank = 0; const Behavior* behavior : world.behaviors()) {
    Hasher hasher;
    behavior->hash(hasher);
    if (hasher.value() == Hasher().value()) continue;  // it is not part of the simulation
    add(Part::behavior, rank++,
        behavior == scripting ? "the scripts or the input"
                              : join({"the behavior ", behavior->name()}),
        [&](Hasher& h) { h = hasher; });
  }
  add(Part::events, 0, "the events", [&](Hasher& h) {
    for (const Event& event : world.events()) h.add(event.index());
  });
  add(Part::whole, 0, "the shapes, joints or contacts",
      [&](Hasher& h) { h.add(world.state_hash()); });
  return digests;
}

}  // namespace jounce::scripting
