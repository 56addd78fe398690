/// Gameplay as coroutines that a world resumes on its steps and events.
module;
#include <coroutine>
export module jounce.script;

export import :core;
export import :owner;
export import :coroutine;
export import :closure;
export import :journal;
export import :resumable;
export import :time;
export import :occurrence;
export import :world_events;
export import :input;
export import :containers;
export import :state;
export import :start;
export import :combinators;
export import :tween;
export import :rollback;
export import :saving;

// After the partitions: in the other order, GCC 16 can write a module that it cannot read back.
export import jounce.physics;

// Spares script authors from including <coroutine>.
export namespace std {
using std::coroutine_handle;
using std::coroutine_traits;
}  // namespace std
