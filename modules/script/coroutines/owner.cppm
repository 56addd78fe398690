// Who a script belongs to; pausing, listing and debugging scripts.
module;
#include <concepts>
#include <cstdint>
#include <exception>
#include <functional>
#include <source_location>
#include <string>
#include <string_view>
#include <vector>
export module jounce.script:owner;

import jounce.physics;
import :core;

export namespace jounce {

/// What a script, a state or a signal belongs to: the world, a body, or anything with a `body()`,
/// such as a character. What an owner has ends with it.
class Owner {
 public:
  inline Owner(World& world) : world_(&world) {}
  inline Owner(Body body) : world_(&inner::world_of(body)), body_(body) {}
  template <class T>
    requires requires(const T& t) {
      { t.body() } -> std::same_as<Body>;
    }
  Owner(const T& thing) : Owner(thing.body()) {}

  [[nodiscard]] inline World& world() const { return *world_; }
  /// Empty for the world.
  [[nodiscard]] inline Body owning_body() const { return body_; }

 private:
  World* world_;
  Body body_;
};

/// A paused owner's scripts do not resume and their timers stand still. An event that one of them
/// was waiting for is kept until then.
void pause_scripts(Owner owner, bool paused = true);
/// Speeds up or slows down an owner's `delay`s, tweens and `next_step()` times. 0.001 to 1,000.
void set_script_time_scale(Owner owner, float scale);
void cancel_scripts(Owner owner);

/// One live script, or one branch of a script.
struct ScriptInfo {
  Body owner{};   ///< Empty for the world.
  int depth = 0;  ///< 0 for a script that was started; a branch or child follows its parent.
  std::vector<std::source_location> stack{};  ///< Where it waits, innermost first.
  std::string_view waiting_for{};             ///< Text that lasts as long as the program.
  std::uint64_t steps_left = 0;               ///< On a timer.
  bool paused = false;
};

/// In the order that they would resume.
[[nodiscard]] std::vector<ScriptInfo> list_scripts(const World& world);
/// The same as text.
[[nodiscard]] std::string dump_scripts(const World& world);

/// What a step throws when a script lets an exception out. The message has the await stack.
class ScriptError : public Error {
 public:
  ScriptError(const std::string& message, Body owner, std::exception_ptr cause);

  [[nodiscard]] inline Body owner() const { return owner_; }
  /// What the script threw. Null if the engine stopped it for never waiting.
  [[nodiscard]] inline std::exception_ptr cause() const { return cause_; }

 private:
  Body owner_;
  std::exception_ptr cause_;
};

/// Has failures reported here, at the end of their step, in place of being thrown.
void on_script_error(World& world, std::function<void(const ScriptError&)> handler);

}  // namespace jounce

namespace jounce::inner {

inline Channel channel_of(const Owner& owner, const void* type, Body other = {}) {
  return {&owner.world(), {type, owner.owning_body().index(), other.index()}};
}

}  // namespace jounce::inner
