// What the templates of this module need from the scheduler. None of it is exported.
module;
#include <array>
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
class ListenerTable;
struct Journal;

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
  /// The calling frame; for a root, its closure or null. Until then, its `Journal` if it has one.
  StackEntry* below = nullptr;
  std::source_location where;
};

/// Holds a result that is plain data, and fits.
struct SmallResult {
  alignas(std::uint64_t) std::array<std::byte, sizeof(std::uint64_t)> bytes;
};

struct Closure;

/// Its address stands for the types of a callable and its arguments.
struct ClosureType {
  void (*destroy)(Closure*);
  void (*hash)(Hasher&, const Closure&);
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
  bool throwing = false;       // it is being resumed to throw what a child or a branch threw
  Journal* journal = nullptr;  // of the running frame, unless what it does now is not to be noted
  Archive* tape = nullptr;     // while a load runs the frame again, to answer its waits from
};
// The initial-exec model makes each access one load, with no call to find the thread's storage.
[[gnu::tls_model("initial-exec")]] extern thread_local constinit Running running_script;

inline bool replaying() { return running_script.tape != nullptr; }

// Each of these is called as the running script suspends.
void wait_steps(std::uint64_t steps);
void wait_seconds(float seconds);
void wait_for_branches();
inline void resume_now() { running_script.request = Request::resume_now; }
void call(Frame& callee);
/// What is left of the timer that it waits on. Loading sets that again.
void archive_timer(Archive& archive);
/// Ends the wait of a script that has just been loaded.
void wake_loaded();

/// As `Body::world`. In a replay it also takes a body that has been destroyed since.
World& world_of(Body body);

[[noreturn]] void rethrow();
inline void rethrow_pending() {
  if (running_script.throwing) rethrow();
}
void note_exception();

/// Something that happened, dispatched to the listeners on its topics.
struct Notification {
  const void* payload;
  /// Of its two shapes as it happened, since they may be gone before a script hears of it.
  std::array<std::uint64_t, 2> categories{};

  template <class T>
  [[nodiscard]] const T& as() const {
    return *static_cast<const T*>(payload);
  }
};

/// A type of notification, and the indices of what it is about. For a body, 0 is the world as the
/// subject, and any body as the other.
struct Topic {
  const void* type = nullptr;
  std::uint32_t subject = 0;
  std::uint32_t other = 0;

  bool operator==(const Topic&) const = default;
};

struct Channel {
  const World* world = nullptr;
  Topic topic{};
};

/// A place in a topic's list. It lives in a script's frame.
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
  /// Offers its handler what has happened in this phase since the script was woken: until it
  /// accepts one if it waits, and otherwise all.
  void catch_up();
  /// Leaves, and uses up the notification that woke the running script.
  void consume();

 private:
  friend Scheduler;
  friend ListenerTable;
  Handler handler_;
  Scheduler* scheduler_ = nullptr;
  Listener* next_ = nullptr;
  Listener* previous_ = nullptr;
  Listener* next_topic_ = nullptr;  // for the first of a list, the first of another in its bucket
  Topic topic_{};
  std::uint64_t order_ = 0;  // of the script that joined
  std::uint32_t fiber_ = 0;
  std::uint32_t epoch_ = 0;  // the fiber's, as it began to wait
  bool waiting_ = false;
};

/// Names a script or a branch of one.
struct FiberId {
  Scheduler* scheduler = nullptr;
  std::uint64_t serial = 0;
  std::uint32_t index = 0;  // in one that was loaded, none

  void archive(Archive& archive);
  inline void hash(Hasher& hasher) const { hasher.add(serial); }
  inline bool operator==(const FiberId& other) const {
    return scheduler == other.scheduler && serial == other.serial;
  }
};

struct Launch {
  bool keeps_result = false;  // its frame outlasts its end, to hold the result
  bool small_result = false;  // which is a `SmallResult`
  bool can_roll_back = true;  // false if its closure is not plain data
  bool branch = false;        // it waits on its parent's behalf
};

/// A child of the running script. Its journal is kept if one is given.
FiberId spawn(Frame& frame, Launch how, Journal* journal = nullptr);
void cancel(const FiberId& id);
bool running(const FiberId& id);
bool finished(const FiberId& id);
/// The frame of a script that returned a value and has not been cancelled since; or null.
Frame* result_frame(const FiberId& id);
/// Or else, the result of a script of the world whose frame has been given back.
const SmallResult* kept_result(const FiberId& id);
/// Where a script's end is announced.
Channel channel_of(const FiberId& id);
/// Ends the wait of a script that has just been loaded, unless the load brings that one back too.
void wake_loaded_without(const FiberId& id);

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

/// Its address is the type of its topic.
struct SignalType {
  std::string_view name;
  void (*hash)(Hasher&, const void* payload);
};

void queue_signal(World& world, Body target, const SignalType& type, const void* payload,
                  std::size_t size);

}  // namespace jounce::inner
