// The type of a script, and what it can wait for.
module;
#include <coroutine>
#include <cstddef>
#include <memory>
#include <new>
#include <optional>
#include <source_location>
#include <type_traits>
#include <utility>
export module jounce.script:coroutine;

import jounce.physics;
import :core;

export namespace jounce {

/// What a script can `co_await`: another script, or one of the waits of this module. To make a new
/// kind of wait, write a script.
template <class T>
concept Awaitable = requires(T&& wait) { std::forward<T>(wait).awaiter(); };

/// What `co_await` gives for it.
template <Awaitable T>
using AwaitResult = decltype(std::declval<T>().awaiter().await_resume());

template <class T = void>
class Script;

}  // namespace jounce

namespace jounce::inner {

struct Nothing {};

template <class T>
using ValueOf = std::conditional_t<std::is_void_v<T>, Nothing, T>;

/// Every wait returns to the scheduler's loop, even one that is over at once. That keeps the stack
/// flat, and lets the scheduler notice a script that never really waits.
struct Suspends {
  [[nodiscard]] constexpr bool await_ready() const noexcept { return false; }
};

struct PromiseBase : Frame {
  static inline void* operator new(std::size_t size) { return allocate(size); }
  static inline void operator delete(void* block, std::size_t size) noexcept {
    deallocate(block, size);
  }

  inline std::suspend_always initial_suspend(
      std::source_location here = std::source_location::current()) noexcept {
    where = here;
    return {};
  }
  inline std::suspend_always final_suspend() noexcept { return {}; }
  inline void unhandled_exception() { note_exception(); }

  template <Awaitable T>
  auto await_transform(T&& wait, std::source_location here = std::source_location::current()) {
    where = here;
    return std::forward<T>(wait).awaiter();
  }
};

template <class T>
concept Small = std::is_trivially_copyable_v<T> && sizeof(T) <= sizeof(SmallResult);

struct SmallPromise : PromiseBase {
  SmallResult result{};
};

template <class T>
struct Returns : PromiseBase {
  template <class Value = T>
  void return_value(Value&& value) {
    result.emplace(std::forward<Value>(value));
  }
  std::optional<T> result;
};

template <Small T>
struct Returns<T> : SmallPromise {
  template <class Value = T>
  void return_value(Value&& value) {
    std::construct_at(reinterpret_cast<std::remove_const_t<T>*>(result.bytes.data()),
                      std::forward<Value>(value));
  }
};

template <>
struct Returns<void> : PromiseBase {
  inline void return_void() {}
};

template <class T>
T& result_of(Frame& frame) {
  auto& result = static_cast<Returns<T>&>(frame).result;
  if constexpr (Small<T>) {
    return *std::launder(reinterpret_cast<T*>(result.bytes.data()));
  } else {
    return *result;
  }
}

/// A copy, if the script has finished and its result is still kept.
template <class T>
std::optional<T> result_of(const FiberId& id) {
  if (Frame* frame = result_frame(id)) return std::optional<T>(result_of<T>(*frame));
  if constexpr (Small<T>) {
    if (const SmallResult* kept = kept_result(id))
      return std::optional<T>(*std::launder(reinterpret_cast<const T*>(kept->bytes.data())));
  }
  return std::nullopt;
}

template <class T>
inline constexpr Launch launch_for{.keeps_result = !std::is_void_v<T>, .small_result = Small<T>};

/// From the call until the return the callee's frame is the scheduler's, which cancels a deep chain
/// of calls in a loop.
template <class T>
struct CallAwaiter : Suspends {
  inline void await_suspend(std::coroutine_handle<>) const { call(*callee); }
  T await_resume() const {
    struct Cleanup {
      std::coroutine_handle<> handle;
      ~Cleanup() { handle.destroy(); }
    } const cleanup{callee->handle};
    rethrow_pending();
    if constexpr (!std::is_void_v<T>) return std::move(result_of<T>(*callee));
  }

  Frame* callee;
};

struct ScriptAccess {
  template <class T>
  static Script<T> adopt(Frame& frame) {
    return Script<T>(frame);
  }
  template <class T>
  static Frame& release(Script<T>& script) {
    if (script.frame_ == nullptr) Error("Script: it is empty, or has already been run").raise();
    return *std::exchange(script.frame_, nullptr);
  }
};

}  // namespace jounce::inner

export namespace jounce {

/// The return type of a coroutine that a world runs. Give the function to `start`, or call it in
/// another script and `co_await` the result.
template <class T>
class [[nodiscard]] Script {
 public:
  using Result = T;

  struct promise_type : inner::Returns<T> {
    Script get_return_object() {
      this->handle = std::coroutine_handle<promise_type>::from_promise(*this);
      return Script(*this);
    }
  };

  Script(Script&& other) noexcept : frame_(std::exchange(other.frame_, nullptr)) {}
  Script& operator=(Script&& other) noexcept {
    std::swap(frame_, other.frame_);
    return *this;
  }
  ~Script() {
    if (frame_ != nullptr) frame_->handle.destroy();
  }

  inner::CallAwaiter<T> awaiter() && { return {{}, &inner::ScriptAccess::release(*this)}; }

 private:
  friend inner::ScriptAccess;
  explicit Script(inner::Frame& frame) : frame_(&frame) {}

  inner::Frame* frame_;
};

}  // namespace jounce
