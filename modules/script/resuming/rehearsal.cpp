module;
#include <any>
#include <array>
#include <cstddef>
#include <optional>
#include <vector>
module jounce.script;

import :rehearsal;
import :scripting;

namespace jounce::inner {

Rehearsal::Rehearsal(Scripting& scripting)
    : scripting_(scripting), shared_(scripting), census_(census()) {
  for (const StateRecord& state : shared_.states)
    values_.push_back(state.generation % 2 == 1 ? scripting.copy_value(*state.type, state.value)
                                                : nullptr);
  scripting.rehearsing = true;
  for (const Behavior* behavior : scripting.world().behaviors()) {
    std::any trial;
    if (!obstacle_) obstacle_ = behavior->snapshot(trial);
  }
  if (!obstacle_) scripting.world().snapshot(physics_);
}

// A replay destroys no state, so the only new ones are components that it asked for.
Rehearsal::~Rehearsal() {
  undo_physics();
  scripting_.rehearsing = false;
  for (std::size_t i = 0; i < scripting_.states.size(); ++i) {
    StateRecord state = scripting_.states[i];
    if (state.generation % 2 == 0) continue;
    if (i < values_.size() && values_[i] != nullptr) {
      state.type->assign(state.value, values_[i]);
      state.value = values_[i];
    }
    discard_value(state);
  }
  static_cast<SharedState&>(scripting_) = shared_;
}

Rehearsal::Census Rehearsal::census() const {
  const Statistics now = scripting_.world().statistics();
  return {now.bodies, now.shapes, now.joints};
}

bool Rehearsal::things_came_or_went() const { return census() != census_; }

void Rehearsal::undo_physics() {
  if (!physics_.empty()) scripting_.world().restore(physics_);
  census_ = census();
}

}  // namespace jounce::inner
