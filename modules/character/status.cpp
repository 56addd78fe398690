module;
#include <coroutine>
#include <limits>
#include <optional>
#include <utility>
module jounce.character;

import jounce.check;
import :move_tools;

namespace jounce::movement {
namespace {

Resumable<bool, 1> taking_over(Owner owner, Move move, Script<> script) {
  if (const std::optional<Error> error =
          Check("Move")
              .count("priority", move.priority, 1, std::numeric_limits<int>::max())
              .error())
    owner.world().raise(*error);
  const State<Status> state = status(owner);
  if (once([&] { return move.priority < state->priority(); })) co_return false;
  state->taker.cancel();
  const Child<> child = spawn(std::move(script));
  state->taker = static_cast<const ScriptHandle<>&>(child);
  state->move = move;
  co_return co_await child;
}

}  // namespace

Script<bool> take_over(Owner owner, Move move, Script<> script) {
  return taking_over(owner, move, std::move(script));
}

}  // namespace jounce::movement
