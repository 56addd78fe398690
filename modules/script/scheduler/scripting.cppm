// The behavior that ties scripts, input, signals and states to a world.
module;
#include <any>
#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <tuple>
#include <vector>
module jounce.script:scripting;

import jounce.physics;
import :core;
import :input;
import :owner;
import :effect_log;
import :heap_watch;
import :scheduler;
import :state;

namespace jounce::inner {

/// Places in `Scripting::schedulers`.
inline constexpr std::size_t in_rollback = 0, outside_rollback = 1;

struct InputRecord {
  float pending = 0;  // since the last step
  bool press_pending = false;
  bool release_pending = false;
  float value = 0;  // in this step
  bool pressed = false;
  bool released = false;
  bool changed = false;
  std::uint64_t press_step = 0;  // of the press that nobody has taken, or 0
};

struct StateRecord {
  void* value = nullptr;
  const StateType* type = nullptr;
  Body owner{};
  std::uint32_t generation = 0;  // odd while in use
  Index next = none;             // of its owner's index, or free
  bool component = false;
};

void discard_value(const StateRecord& record);

/// The signals that wait for the next phase. A script hears only those emitted after its start.
struct Signals {
  struct Entry {
    const SignalType* type;
    Index channel;
    Index first;                         // in `payloads`
    std::array<std::uint64_t, 2> stamp;  // each scheduler's next serial when it was emitted
  };
  struct alignas(std::max_align_t) Block {
    std::array<std::byte, alignof(std::max_align_t)> bytes;
  };
  std::vector<Entry> entries;
  std::vector<Block> payloads;
};

/// All that rolls back, apart from the scheduler.
struct SharedState {
  std::vector<InputRecord> inputs;
  std::vector<StateRecord> states;
  std::vector<Index> first_state;  // by body index
  Index free_state = none;
  Signals signals;
  std::uint64_t effects_emitted = 0;
};

class Scripting final : public Behavior, public SharedState {
 public:
  explicit Scripting(World& home);
  static Scripting& of(World& world);

  [[nodiscard]] bool saved() const override { return false; }  // it has a part of its own
  [[nodiscard]] bool permanent() const override { return true; }
  void before_step(World&) override;
  void after_step(World&) override;
  void removed(World&) override;
  void hash(Hasher& hasher) const override;
  std::optional<Error> snapshot(std::any& slot) const override;
  void restore(const std::any& slot) override;

  template <class Input>
  Input add_input() {
    Input input;
    input.id_ = {this, static_cast<Index>(inputs.size())};
    inputs.emplace_back();
    return input;
  }
  template <class Input>
  static const InputId& id_of(const Input& input) {
    return input.id_;
  }

  void latch_inputs();
  /// Tells the scripts of a scheduler what the input did in this step.
  void post_inputs(Scheduler& scheduler) const;
  /// A copy in the arena.
  void* copy_value(const StateType& type, const void* value);
  void release_states(Index body_index);

  /// With `jounce::heap_guard`: where in the arena a script keeps heap memory, or null.
  const void* word_that_holds_heap();

  EffectLog effects;
  std::uint64_t newest_step = 0;  // that has ever been simulated
  bool rehearsing = false;        // the rest of the world is being rolled back round the scripts
  std::vector<ScriptError> failures;
  std::function<void(const ScriptError&)> on_error;
  /// The scripts that roll back, then those that do not.
  Scheduler schedulers[2];  // GCC 16 cannot load a std::array of them from this partition

 private:
  struct Image {
    SharedState shared;
    Scheduler::Image scheduler;
  };

  /// A wait's function, line and column, and an offset in its frame.
  using FramePlace = std::tuple<const char*, std::uint32_t, std::uint32_t, std::uintptr_t>;

  void save_image(Image& image) const;
  void restore_image(const Image& image);
  /// The blocks that these scripts would free or change in ending.
  std::set<const void*> blocks_owned_by(const std::set<std::uint64_t>& orders,
                                        std::span<const HeapWatch::Suspect> suspects);
  void run_phase(bool inputs_too);
  void report_failures();
  [[nodiscard]] std::size_t schedulers_running() const { return resimulating_ ? 1 : 2; }

  std::map<FramePlace, bool> owning_places_;
  Signals delivering_;
  std::vector<InputRecord> latched_;  // a copy, since a script may add inputs
  bool resimulating_ = false;         // this step has been simulated before
};

/// Tells the scripts of a scheduler what happened in the step.
void post_events(Scheduler& scheduler, const World& world);

/// What the hash can see of the scripts.
void hash_scripts(Hasher& hasher, const Scheduler& scheduler);

}  // namespace jounce::inner
