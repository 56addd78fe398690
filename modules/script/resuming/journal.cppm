// A frame's journal: what its waits and marked actions gave, in order. A load rebuilds the frame's
// locals by running its code again with these answers, as workflow engines such as Temporal do.
module;
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
export module jounce.script:journal;

import jounce.fields;
import jounce.physics;
import :core;
import :coroutine;

namespace jounce::inner {

/// A value that a journal can hold.
template <class T>
concept Storable = Archive::takes<T>() && fields::RollsBack<T>;

/// The values go into saves, as do those of the next.
enum class EntryKind : std::uint8_t {
  action,
  round,
  locals,
  child,
  call,
  step,
  steps,
  delay,
  occurrence,
  inbox,
  join,
};
enum class Ending : std::uint8_t { finished, threw, pending };

/// Stands for what an entry asked, so that a replay can tell whether it is asking the same.
template <class... T>
std::uint32_t signature_of(EntryKind kind, const T&... arguments) {
  Hasher hasher;
  fields::hash_visible(hasher, kind, arguments...);
  return static_cast<std::uint32_t>(hasher.value());
}

struct Entry {
  static inline void* operator new(std::size_t size) { return allocate(size); }
  static inline void operator delete(void* block, std::size_t size) noexcept {
    deallocate(block, size);
  }

  inline explicit Entry(std::uint32_t asked) : signature(asked) {}
  Entry(const Entry&) = delete;
  Entry& operator=(const Entry&) = delete;
  virtual ~Entry();

  virtual void archive(Archive& tape) = 0;
  virtual void hash(Hasher& hasher) const = 0;
  /// Whether something that is still alive needs it.
  [[nodiscard]] virtual bool in_use() const;
  /// The journal of the script that a pending call is in.
  [[nodiscard]] virtual Journal* callee() const;

  Entry* previous = nullptr;
  std::uint32_t signature;
  std::int16_t line = 0;  // of a wait, from the function's first
  Ending ending = Ending::threw;
};

/// The versions of the library's own scripts, which keep a journal only if their caller does. One
/// that parks notes no waits: a replay stops at its first, and goes on from there.
inline constexpr int parks = -1, relays = -2;

struct JournalType {
  int version;
  void (*archive_result)(Archive&, Frame&);
};

struct Journal : StackEntry {
  enum class Stage : std::uint8_t { off, armed, begun };
  /// Why it can no longer be replayed.
  enum class Flaw : std::uint8_t { none, too_long, outlived_round };

  inline explicit Journal(const JournalType& kind) : StackEntry(), type(&kind) {}
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  inline ~Journal() { clear(); }

  /// Takes the entry over. In a replay it fills that from the tape, and gives false if the tape has
  /// something else there.
  bool add(Entry& entry);
  /// Drops the entries after this one.
  void cut_back_to(const Entry* kept);
  inline void clear() {
    if (last != nullptr) cut_back_to(nullptr);
  }
  /// Makes it the running frame's, if it is being kept.
  inline void open() { running_script.journal = flaw == Flaw::none ? this : nullptr; }

  const JournalType* type;
  Entry* last = nullptr;
  std::uint32_t first_line = 0;
  std::uint16_t length = 0;
  Stage stage = Stage::off;
  Flaw flaw = Flaw::none;
};

/// The journal of a frame that has yet to be called or started, or null. It will be kept.
inline Journal* arm(Frame& frame) {
  auto* journal = static_cast<Journal*>(frame.below);
  if (journal != nullptr) journal->stage = Journal::Stage::armed;
  return journal;
}

/// Nothing is noted while this lives.
class Muted {
 public:
  inline explicit Muted(Journal& journal) : journal_(journal) { running_script.journal = nullptr; }
  Muted(const Muted&) = delete;
  Muted& operator=(const Muted&) = delete;
  inline ~Muted() { journal_.open(); }

 private:
  Journal& journal_;
};

/// For a script that `parks`, before it does anything. True if it is being loaded, and so must go
/// straight to its wait.
inline bool park() {
  running_script.journal = nullptr;
  return replaying();
}

void refuse_to_store(Archive& tape, std::string_view type);
/// In a replay, in place of the exception that an entry ended with.
[[noreturn]] void throw_again();

template <class T>
void archive_result([[maybe_unused]] Archive& tape, [[maybe_unused]] Frame& frame) {
  if constexpr (std::is_void_v<T>) {
    return;
  } else if constexpr (Storable<T>) {
    if (tape.loading()) static_cast<Returns<T>&>(frame).return_value(T{});
    tape(result_of<T>(frame));
  } else {
    refuse_to_store(tape, fields::name_of<T>());
  }
}

template <class Value>
struct ValueEntry : Entry {
  using Entry::Entry;

  void archive([[maybe_unused]] Archive& tape) override {
    if constexpr (!std::is_same_v<Value, Nothing>) {
      if (ending == Ending::finished) tape(value);
    }
  }
  void hash(Hasher& hasher) const override { fields::hash_visible(hasher, value); }

  Value value{};
};

/// Runs an action and notes its result or, in a replay, gives the result that was noted.
template <class Result, class Action>
Result remember(Journal& journal, Action&& action) {
  auto& entry =
      *new ValueEntry<ValueOf<Result>>(signature_of(EntryKind::action, std::is_void_v<Result>));
  const bool matched = journal.add(entry);
  const Muted muted(journal);
  if (replaying()) {
    if (matched && entry.ending != Ending::finished) throw_again();
  } else if constexpr (std::is_void_v<Result>) {
    action();
  } else {
    entry.value = action();
  }
  entry.ending = Ending::finished;
  if constexpr (!std::is_void_v<Result>) return entry.value;
}

/// Puts some locals in the running frame's journal as they are at the time of a save. After its own
/// end, that is as they were then. In a replay, making one sets them.
template <class... T>
class Kept {
 public:
  explicit Kept(T&... locals) {
    if (Journal* journal = running_script.journal) [[unlikely]]
      journal->add(*(entry_ = new Locals(*this, locals...)));
  }
  Kept(Kept&& other) noexcept : entry_(std::exchange(other.entry_, nullptr)) {
    if (entry_ != nullptr) entry_->keeper = this;
  }
  Kept& operator=(Kept&&) = delete;
  ~Kept() {
    if (entry_ != nullptr) entry_->freeze();
  }

 private:
  static constexpr bool storable = (Storable<T> && ...);
  static constexpr bool freezes = storable && (std::is_copy_constructible_v<T> && ...);

  struct Locals final : Entry {
    explicit Locals(Kept& by, T&... kept)
        : Entry(signature_of(EntryKind::locals, sizeof...(T))), keeper(&by), locals(kept...) {
      ending = Ending::finished;
    }
    ~Locals() override {
      if (keeper != nullptr) keeper->entry_ = nullptr;
    }

    void archive(Archive& tape) override {
      if constexpr (storable) {
        if (keeper != nullptr) std::apply(tape, locals);
        if (frozen) std::apply(tape, *frozen);
      } else if (keeper != nullptr) {
        refuse_to_store(tape, fields::name_of<std::tuple<T...>>());
      }
    }
    void hash([[maybe_unused]] Hasher& hasher) const override {
      if constexpr (storable) {
        const fields::HashEach<true> each{&hasher};
        if (keeper != nullptr) std::apply(each, locals);
        if (frozen) std::apply(each, *frozen);
      }
    }
    [[nodiscard]] bool in_use() const override { return keeper != nullptr; }
    void freeze() {
      if constexpr (freezes) frozen = std::make_from_tuple<std::tuple<T...>>(locals);
      keeper = nullptr;
    }

    Kept* keeper;
    std::tuple<T&...> locals;
    std::optional<std::conditional_t<freezes, std::tuple<T...>, std::tuple<>>> frozen{};
  };

  Locals* entry_ = nullptr;
};

/// `spawn`, for a frame that keeps a journal.
FiberId spawn_in_journal(Frame& frame, Launch how, void (*archive_result)(Archive&, Frame&));

}  // namespace jounce::inner
