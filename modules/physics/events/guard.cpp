module;
#include <atomic>
#include <cstdlib>
#include <exception>
#include <string_view>
#include <utility>
module jounce.physics;

import jounce.check;
import :guard;

namespace jounce {

void Guard::raise(const Error& error) const {
  if (on_error_ == nullptr) error.raise();
  on_error_(error);
  std::abort();
}

void Guard::require_unlocked(std::string_view call) const {
  if (locked_)
    raise(Error(join({call, ": a pair filter or pre-solve function must not change the world"})));
  if (querying()) raise(Error(join({call, ": QueryFilter::accept must not change the world"})));
}

void Guard::require_between_steps(std::string_view call) const {
  require_unlocked(call);
  if (stepping_) raise(Error(join({call, ": it cannot be called during a step"})));
}

void Guard::step(FunctionRef<void()> phases) {
  stepping_ = true;
  const Finally done([&] { stepping_ = false; });
  phases();
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Guard::call(FunctionRef<void()> code) {
#ifdef __cpp_exceptions
  try {
    code();
  } catch (...) {
    if (!failure_) failure_ = std::current_exception();
  }
#else
  code();
#endif
  StandardFloats::reinstate();
}

void Guard::call_locked(FunctionRef<void()> code) {
  const bool was_locked = std::exchange(locked_, true);
  call(code);
  locked_ = was_locked;
}

bool Guard::accepts(FunctionRef<bool()> filter) const {
  running_filters_.fetch_add(1, std::memory_order_relaxed);
  const Finally done([&] { running_filters_.fetch_sub(1, std::memory_order_relaxed); });
  return filter();
}

}  // namespace jounce
