// The scheduler. A fiber is one stack of frames: a started script, or a branch or child of one.
// All its lasting state is flat, so a copy of it and of the arena is a snapshot of every script.
//
// A suspended fiber is in one place: the list for the next step, the heap of timers, or a topic.
// Whatever ends its wait makes a `Wakeup`. A phase merges the wake-ups into the ready queue, in
// order of start, and resumes each. Cancellation never searches those lists: it changes the fiber's
// epoch, and a wake-up with an old epoch is dropped when it is met.
module;
#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <set>
#include <source_location>
#include <string>
#include <utility>
#include <vector>
module jounce.script:scheduler;

import jounce.arena;
import jounce.physics;
import :backlog;
import :core;
import :heap_watch;
import :journal;
import :listeners;
import :owner;

namespace jounce::inner {

/// Grows by a quarter, not by doubling: there is one of most of these for every script.
template <class T>
[[gnu::always_inline]] inline void append(std::vector<T>& items, T item) {
  constexpr std::size_t min_growth = 16;  // items; a quarter of a short list is too little
  if (items.size() == items.capacity()) [[unlikely]]
    items.reserve(items.size() + items.size() / 4 + min_growth);
  // Lets the compiler leave out the vector's own path for growing.
#ifdef __GNUC__
  if (items.size() == items.capacity()) __builtin_unreachable();
#endif
  items.push_back(item);
}

inline Frame* caller_of(const Frame& frame) {
  return frame.below != nullptr && frame.below->handle ? static_cast<Frame*>(frame.below) : nullptr;
}

inline const Frame& root_of(const Frame& frame) {
  const Frame* root = &frame;
  while (caller_of(*root) != nullptr) root = caller_of(*root);
  return *root;
}

enum class FiberState : std::uint8_t {
  free,
  live,
  cancelled,  // cancelled, but its frames are not yet destroyed
  done,       // returned, and kept for its result
};

/// The heap of timers is never searched for stale ones while it has fewer than this.
inline constexpr std::size_t min_timer_limit = 64;
/// Serials in a word of `SchedulerState::unfinished`.
inline constexpr std::uint64_t word_bits = 64;

struct Fiber {
  Frame* top = nullptr;
  std::uint64_t serial = 0;  // in order of creation, from 1
  std::uint64_t order = 0;   // its root's serial
  Index owner = 0;
  std::uint32_t epoch = 0;  // changing it makes stale the wake-up that is on its way
  std::uint32_t due = 0;    // a timer's step, modulo 2^32; while paused, the steps left
  Index parent = none;
  Index first_child = none;
  Index next = none;  // among its parent's children or its owner's scripts, or free
  Index previous = none;
  FiberState state = FiberState::free;
  WaitReason waiting = WaitReason::start;
  bool keeps_result : 1 = false;
  bool can_roll_back : 1 = true;
  bool wake_pending : 1 = false;  // woken while paused
  bool small_result : 1 = false;
  bool branch : 1 = false;
  bool journaled : 1 = false;
};

struct Wakeup {
  Index fiber;
  std::uint32_t epoch;
};

struct Timer {
  std::uint64_t step;
  Wakeup wakeup;
};

/// For a fiber that has waited again, and been given a later notice of the same phase.
struct LateWakeup {
  Index position;
  Wakeup wakeup;
};

/// Something of the script with a serial. Lists of these are in order of serial.
template <class T>
struct BySerial {
  std::uint64_t serial;
  T value;
};

/// What a save or a load has come across in the journals of one script.
struct Traversal {
  struct Join {
    Wakeup waiter;
    FiberId awaited;
  };
  std::vector<Index> fibers{};        // parents first
  std::vector<Join> joins{};          // of all the scripts so far
  std::set<std::uint64_t> serials{};  // likewise
  bool lines_count = false;
};

struct OwnerRecord {
  Body body{};
  Index first = none;  // script; or the next free record
  float time_scale = 1;
  bool paused = false;
  bool is_world = false;
};

struct SchedulerState {
  std::vector<Fiber> fibers;
  Index free_fiber = none;
  std::uint64_t next_serial = 1;
  /// A bit for each serial, up to the last that was cancelled or failed.
  std::vector<std::uint64_t> unfinished;
  std::size_t no_rollback_count = 0;  // of fibers that cannot roll back
  std::vector<Journal*> journals;     // of the root frames of fibers that are `journaled`
  /// Of the world's scripts whose fibers are free, in pages of serials, so that each list is short.
  std::vector<std::vector<BySerial<SmallResult>>> results;
  std::vector<BySerial<Index>> loaded;  // fibers, for the handles that were loaded with them

  std::vector<OwnerRecord> owners{{.is_world = true}};
  std::vector<Index> owner_of;      // by body index
  std::vector<Index> stale_owners;  // the records of dead bodies
  Index free_owner = none;
  ListenerTable listeners;

  std::uint64_t step = 0;
  std::vector<Wakeup> next_step, woken, unstarted;
  std::uint64_t last_queued = 0;  // the order of the last fiber in `next_step`
  bool next_step_unsorted = false;
  bool unstarted_unsorted = false;            // after a load, when they need not be the youngest
  std::vector<Timer> timers;                  // a heap, soonest first
  std::size_t timer_limit = min_timer_limit;  // the size at which stale ones are next purged
};

class Scheduler : public SchedulerState {
 public:
  struct Image {
    SchedulerState state;
    rewinding::Arena::Image arena;
    HeapWatch::Image heap;
  };

  inline Scheduler(World& home, std::vector<ScriptError>& failures)
      : world(home), failures_(failures) {}

  // running.cpp
  void begin_step(float dt);
  /// Resumes all that is due, in order, and then whatever that wakes. Scripts that begin now hear
  /// the backlog from this position on.
  void run_phase(Index first_for_new);
  void set_timer(Index fiber, std::uint64_t count);
  void note_exception();
  [[noreturn]] void rethrow();

  [[nodiscard]] std::uint32_t steps_left(const Fiber& fiber) const;

  // events/delivery.cpp
  /// Adds to the phase's backlog, and tells those who are listening.
  void post(const Notice& notice);
  void link(Listener& listener, const Channel& channel);
  void unlink(Listener& listener);
  void wait_on(Listener& listener, WaitReason what);
  void catch_up(Listener& listener);

  // lifetime.cpp
  FiberId launch(Frame& frame, Body owner, Launch how, Journal* journal);
  FiberId spawn(Frame& frame, Launch how, Journal* journal);
  void cancel(Index fiber);
  void cancel_owned(Index owner);
  /// Announces the scripts that have ended with their owners in this step. One that would have been
  /// woken ends sooner than the rest, but a save does not know which those are.
  void end_physics();
  void remove_owner(Body body);
  void clear();
  [[nodiscard]] Index find_owner(Body body) const;
  /// Whether a script of this body is running, or the locals of any script are being destroyed.
  [[nodiscard]] inline bool may_act_for(Body body) const {
    return destroying_ || (current != none && owners[fibers[current].owner].body == body);
  }
  Index owner_for(Body body);
  void set_clock(Index owner, bool paused, float time_scale);
  /// The fiber, or none if it has been destroyed.
  [[nodiscard]] Index find(const FiberId& id) const;
  [[nodiscard]] inline Journal* journal_of(Index fiber) const {
    return fibers[fiber].journaled ? journals[fiber] : nullptr;
  }
  [[nodiscard]] inline bool owner_alive(const Fiber& fiber) const {
    return owners[fiber.owner].is_world || owners[fiber.owner].body.valid();
  }
  [[nodiscard]] bool ended_unfinished(std::uint64_t serial) const;
  void set_unfinished(std::uint64_t serial, bool value);
  [[nodiscard]] const SmallResult* kept_result(std::uint64_t serial) const;
  void forget_result(std::uint64_t serial);
  /// A child of the running fiber that a load brings back. It is not yet waiting for anything.
  Index revive(Frame& frame, std::uint64_t serial, Launch how, Journal* journal);
  /// Stands in for a script that had a result at a save, or whose owner had just been destroyed.
  Index revive_ended(Frame& frame, std::uint64_t serial, Body owner, bool has_result);
  /// Destroys a script that a load could not bring back, and tells nobody.
  void abandon(Index root);

  // running.cpp
  /// Runs the top frame of a fiber up to its wait, with its journal read from a tape.
  void replay(Index fiber, Archive& tape);

  // reports.cpp
  [[nodiscard]] bool before(Index a, Index b) const;
  void describe(std::vector<ScriptInfo>& list) const;
  [[nodiscard]] std::optional<Error> snapshot_error() const;
  /// The frame that begins nearest below a word of the arena, since sizes are not known; and its
  /// fiber.
  [[nodiscard]] std::pair<Index, const Frame*> frame_below(const void* word) const;
  /// Names the script whose frame has a word of the arena, as one that keeps heap memory.
  [[nodiscard]] std::string heap_holder(const void* word) const;
  void append_stack(Index fiber, std::vector<std::source_location>& stack, std::size_t most) const;

  World& world;
  rewinding::Arena arena;
  HeapWatch heap{arena};
  Backlog backlog;
  Traversal* traversal = nullptr;  // while journals are being saved or loaded
  Index current = none;
  float step_time = 0;

 private:
  void sort_ready();
  void resume_woken();
  void dispatch(const Topic& topic, const Notice& notice, Index position);
  /// Wakes the late fibers with the earliest notice. False if there are none.
  bool wake_earliest();
  void run(Wakeup wakeup);
  void run_deferred();
  bool resume(Index fiber);
  void finish(Index fiber);
  void terminate(Index fiber);
  void complete(Index fiber, bool finished);
  void fail(Index fiber, const std::string& problem, std::exception_ptr cause);
  Index create(Frame& frame, Index owner, Index parent, Launch how, Journal* journal);
  void destroy_tree(Index root);
  void destroy_frames(Index fiber);
  void notify_end(Index fiber, bool finished);
  void release(Index fiber);
  void destroy_cancelled();
  /// Walks all the fibers of an owner.
  [[nodiscard]] Index next_in_tree(Index fiber) const;

  std::vector<ScriptError>& failures_;
  std::vector<Wakeup> ready_;          // the ready queue, in order of resumption
  std::vector<Wakeup> run_next_;       // a stack that goes before the rest of the ready queue
  std::vector<LateWakeup> late_;       // a heap, earliest first
  std::vector<Wakeup> spawned_;        // by the running fiber
  std::vector<FiberId> cancelled_;     // to be destroyed once no frame of theirs is running
  std::vector<FiberId> cancel_stack_;  // scratch for `cancel_owned`, which can be entered again
  std::vector<std::uint64_t> unannounced_;
  bool before_physics_ = false;
  bool ready_unsorted_ = false;
  std::exception_ptr exception_;
  std::vector<std::source_location> exception_stack_;
  std::uint32_t budget_ = 0;  // resumptions left before a script counts as stuck
  Index ended_ = none;        // the fiber that has just returned
  bool has_deferred_ = false;
  bool destroying_ = false;  // destructors of locals are running
};

std::string owner_name(Body owner);
/// A line for each place, each after a line break.
std::string stack_text(const std::vector<std::source_location>& stack, int indent);

/// The scheduler whose script is running or being started on this thread.
inline Scheduler*& active() { return running_script.scheduler; }

/// Where the end of the script with a serial is announced.
inline Topic end_of(std::uint64_t serial) {
  return {&key_of<FiberId>, static_cast<Index>(serial), static_cast<Index>(serial >> 32)};
}

/// Makes a scheduler the active one for a while.
class Activation {
 public:
  inline explicit Activation(Scheduler& scheduler) : outer_(running_script) {
    running_script.throwing = false;
    running_script.journal = nullptr;
    if (active() != &scheduler) running_script.tape = nullptr;
    active() = &scheduler;
  }
  Activation(const Activation&) = delete;
  Activation& operator=(const Activation&) = delete;
  inline ~Activation() { running_script = outer_; }

 private:
  Running outer_;  // a script may step another world, or cancel scripts, while it runs
};

}  // namespace jounce::inner
