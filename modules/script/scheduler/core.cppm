// What the templates of this module need from the scheduler. None of it is exported.
module;
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <source_location>
#include <string_view>
export module jounce.script:core;

import jounce.fields;
import jounce.physics;

namespace jounce::inner {

class Scheduler;
class Scripting;

using fields::key_of;

/// In steps. A time this near a whole number of steps counts as that number, since few times are
/// exact as floats: 100 ms is 6.00000009 steps at 60 Hz.
inline constexpr double step_tolerance = 1e-3;
/// The range of an owner's time scale.
inline constexpr float min_time_scale = 0.001f, max_time_scale = 1000;

/// From the arena of the script that is running or being started; an `Error` anywhere else.
void* allocate(std::size_t size);
void deallocate(void* block, std::size_t size) noexcept;

/// A frame, or the closure under a root frame, which has no handle.
struct StackEntry {
  std::coroutine_handle<> handle;
};

/// What every script's promise begins with.
struct Frame : StackEntry {
  StackEntry* below = nullptr;  // the calling frame; for a root, its closure or null
  std::source_location where;
};

struct Closure;

/// Its address stands for the types of a callable and its arguments.
struct ClosureType {
  void (*destroy)(Closure*);
};

/// A root script's copy of its callable and arguments.
struct Closure : StackEntry {
  const ClosureType* type;
};

/// Why a fiber is suspended. The values go into the world's hash, so they keep their order.
enum class WaitReason : std::uint8_t {
  start,
  step,
  time,
  predicate,
  collision,
  contact_end,
  hit,
  entry,
  exit,
  sleep,
  waking,
  destruction,
  breaking,
  signal,
  press,
  release,
  axis,
  script,
  branches,
  inbox,
  nothing,
};

/// What a script that has just suspended leaves the scheduler's loop to do.
enum class Request : std::uint8_t { nothing, resume_now, next_step, poll };

/// The thread's running script and its scheduler speak through this, so that the commonest wait
/// makes no call.
struct Running {
  Scheduler* scheduler = nullptr;  // also while a script is being started
  float step_time = 0;             // on its owner's clock
  Request request = Request::nothing;
  bool throwing = false;  // it is being resumed to throw what a child or a branch threw
};
// The initial-exec model makes each access one load, with no call to find the thread's storage.
[[gnu::tls_model("initial-exec")]] extern thread_local constinit Running running_script;

// Each of these is called as the running script suspends.
void wait_steps(std::uint64_t steps);
void wait_seconds(float seconds);
void wait_for_branches();
inline void resume_now() { running_script.request = Request::resume_now; }
void call(Frame& callee);

[[noreturn]] void rethrow();
inline void rethrow_pending() {
  if (running_script.throwing) rethrow();
}
void note_exception();

/// Something that happened, dispatched to the listeners on a channel.
struct Notification {
  const void* type;
  const void* payload;

  template <class T>
  [[nodiscard]] const T* as() const {
    return type == &key_of<T> ? static_cast<const T*>(payload) : nullptr;
  }
};

/// A list of listeners: one for each owner, each fiber and each input.
struct Channel {
  enum class Kind : std::uint8_t { owner, script, input };
  const World* world = nullptr;
  Kind kind = Kind::owner;
  std::uint32_t index = 0;  // the world is owner 0
};

/// A place in a channel's list. It lives in a script's frame.
class Listener {
 public:
  /// Takes what it wants from a notification, and says whether that should wake the script.
  using Handler = bool (*)(Listener&, const Notification&);

  inline explicit Listener(Handler handler) : handler_(handler) {}
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  inline ~Listener() { leave(); }

  void join(const Channel& channel);
  void leave();
  /// Suspends the running script until its handler accepts a notification.
  void wait(WaitReason what);

 private:
  friend Scheduler;
  Handler handler_;
  Scheduler* scheduler_ = nullptr;
  Listener* next_ = nullptr;
  Listener* previous_ = nullptr;
  std::uint64_t order_ = 0;  // of the script that joined
  std::uint32_t channel_ = 0;
  std::uint32_t fiber_ = 0;
  std::uint32_t epoch_ = 0;  // the fiber's, as it began to wait
  Channel::Kind kind_ = Channel::Kind::owner;
  bool waiting_ = false;
};

/// Names a script or a branch of one.
struct FiberId {
  Scheduler* scheduler = nullptr;
  std::uint64_t serial = 0;
  std::uint32_t index = 0;

  void archive(Archive& archive);
  bool operator==(const FiberId&) const = default;
};

/// The notification of a script's end.
struct Ended {
  std::uint64_t serial;
};

struct Launch {
  bool keeps_result = false;  // its frame outlasts its end, to hold the result
  bool can_roll_back = true;  // false if its closure is not plain data
};

FiberId spawn(Frame& frame, bool keeps_result);
void cancel(const FiberId& id);
bool running(const FiberId& id);
bool finished(const FiberId& id);
/// The frame of a script that returned a value and has not been cancelled since; or null.
Frame* result_frame(const FiberId& id);
Channel channel_of(const FiberId& id);

/// Makes a scheduler's arena the one that frames come from, while a script is being started.
class StartScope {
 public:
  StartScope(World& world, Body owner, bool rolls_back);
  StartScope(const StartScope&) = delete;
  StartScope& operator=(const StartScope&) = delete;
  ~StartScope();

  /// Destroyed with this, unless `launch` is reached.
  Closure* closure = nullptr;
  FiberId launch(Frame& frame, Launch how);

 private:
  Scheduler* scheduler_;
  Scheduler* outer_;
  Body owner_;
};

void queue_signal(World& world, Body target, const void* type, std::string_view name,
                  const void* payload, std::size_t size);

}  // namespace jounce::inner
