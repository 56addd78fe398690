// Scripts that go on from where they were when a save is loaded.
module;
#include <concepts>
#include <coroutine>
#include <cstdint>
#include <source_location>
#include <tuple>
#include <type_traits>
#include <utility>
export module jounce.script:resumable;

import jounce.physics;
import :core;
import :coroutine;
import :journal;

namespace jounce::inner {

template <class Awaiter>
inline constexpr bool is_call = false;
template <class T>
inline constexpr bool is_call<CallAwaiter<T>> = true;

/// A wait that notes its result or, in a replay, gives the result that was noted. An awaiter other
/// than a call has a `signature()`, and an `archive_pending` that on loading takes up its wait.
template <class Awaiter>
class Journaled {
 public:
  using Result = decltype(std::declval<Awaiter&>().await_resume());
  static constexpr bool storable = Storable<ValueOf<Result>>;

  template <class Wait>
  Journaled(Wait&& wait, Journal& journal, std::int16_t line)
      : inner_(std::forward<Wait>(wait).awaiter()), journal_(&journal), line_(line) {}

  bool await_ready() {
    if (running_script.journal == nullptr) return false;
    entry_ = new Record(inner_);
    entry_->line = line_;
    answered_ = journal_->add(*entry_) && replaying() && entry_->ending != Ending::pending;
    return answered_;
  }
  void await_suspend(std::coroutine_handle<> handle) {
    if (entry_ == nullptr) return inner_.await_suspend(handle);
    if constexpr (is_call<Awaiter>) entry_->called = arm(*inner_.callee);
    if (is_call<Awaiter> || !replaying()) inner_.await_suspend(handle);
    entry_->ending = Ending::pending;
    running_script.journal = nullptr;
  }
  Result await_resume() {
    if (entry_ == nullptr) return inner_.await_resume();
    const Muted muted(*journal_);
    if constexpr (storable) {
      answered_ ? pass_over() : note_result();
      if constexpr (!std::is_void_v<Result>) return entry_->value;
    } else {
      entry_->ending = Ending::threw;
      return inner_.await_resume();
    }
  }

 private:
  struct Record final : ValueEntry<std::conditional_t<storable, ValueOf<Result>, Nothing>> {
    explicit Record(Awaiter& wait) : Record::ValueEntry(signature_for(wait)), awaiter(wait) {}

    void archive(Archive& tape) override {
      if (this->ending != Ending::pending) {
        storable ? Record::ValueEntry::archive(tape) : refuse_to_store(tape, "result");
      } else if constexpr (!is_call<Awaiter>) {
        awaiter.archive_pending(tape);
      }
    }
    [[nodiscard]] Journal* callee() const override {
      return this->ending == Ending::pending ? called : nullptr;
    }

    Awaiter& awaiter;  // only while it is pending
    Journal* called = nullptr;
  };

  static std::uint32_t signature_for([[maybe_unused]] const Awaiter& wait) {
    if constexpr (is_call<Awaiter>) {
      return signature_of(EntryKind::call, std::is_void_v<Result>);
    } else {
      return wait.signature();
    }
  }
  void pass_over() {
    if constexpr (is_call<Awaiter>) inner_.callee->handle.destroy();
    if (entry_->ending == Ending::threw) throw_again();
  }
  void note_result() {
    entry_->ending = Ending::threw;
    if constexpr (std::is_void_v<Result>) {
      inner_.await_resume();
    } else {
      entry_->value = inner_.await_resume();
    }
    entry_->ending = Ending::finished;
  }

  Awaiter inner_;
  Journal* journal_;
  Record* entry_ = nullptr;
  std::int16_t line_;
  bool answered_ = false;
};

struct OpenJournal : Suspends {
  inline void await_suspend(std::coroutine_handle<>) const noexcept {}
  inline void await_resume() const noexcept {
    if (journal->stage == Journal::Stage::off) return;
    journal->stage = Journal::Stage::begun;
    journal->open();
  }
  Journal* journal;
};

template <class Handle, class T, int Version>
struct JournalPromise : Returns<T> {
  static constexpr JournalType journal_type{Version, archive_result<T>};

  Handle get_return_object() {
    this->handle = std::coroutine_handle<JournalPromise>::from_promise(*this);
    this->below = &journal;
    return Handle(ScriptAccess::adopt<T>(*this));
  }
  OpenJournal initial_suspend(
      std::source_location here = std::source_location::current()) noexcept {
    this->where = here;
    journal.first_line = here.line();
    return {{}, &journal};
  }
  std::suspend_always final_suspend() noexcept {
    running_script.journal = nullptr;
    journal.clear();
    return {};
  }

  template <Awaitable Wait>
  auto await_transform(Wait&& wait, std::source_location here = std::source_location::current()) {
    this->where = here;
    using Awaiter = decltype(std::forward<Wait>(wait).awaiter());
    if constexpr (Version == parks) {
      return std::forward<Wait>(wait).awaiter();
    } else {
      static_assert(Version == relays || Journaled<Awaiter>::storable,
                    "What a Resumable script awaits must give a value that a State could hold and "
                    "a save could store");
      const auto line = static_cast<std::int16_t>(here.line() - journal.first_line);
      return Journaled<Awaiter>(std::forward<Wait>(wait), journal, Version == 0 ? line : 0);
    }
  }

  Journal journal{journal_type};
};

/// The return type of the library's own scripts. `Version` is `parks` or `relays`.
template <class T, int Version>
class [[nodiscard]] Passive : public Script<T> {
 public:
  using promise_type = JournalPromise<Passive, T, Version>;
  explicit Passive(Script<T> script) : Script<T>(std::move(script)) {}
};

}  // namespace jounce::inner

export namespace jounce {

/// In place of `Script<T>`, for a script that a save brings back where it was.
///
/// Loading runs it again from the top, with each wait answered as it was, and then undoes what that
/// run did to the world. So whatever it decides by, or keeps in a local, must come from its
/// arguments, from a wait or from `once`; and a loop that has no end needs a `Loop`.
///
/// A load takes its code to have changed if it comes to other waits, or to the same on other lines
/// of the function. With a `Version` from 1 the lines do not count, and the version does.
template <class T = void, int Version = 0>
class [[nodiscard]] Resumable : public Script<T> {
  static_assert(Version >= 0);

 public:
  using promise_type = inner::JournalPromise<Resumable, T, Version>;

 private:
  friend promise_type;
  explicit Resumable(Script<T> script) : Script<T>(std::move(script)) {}
};

}  // namespace jounce

export namespace jounce::scripting {

/// Calls `action` and gives its result. When a `Resumable` script is loaded, it gives that result
/// again and makes no call. It is for reading the world, for making or destroying things, for using
/// what may be gone by the time of a save, and for all that is outside the world. Return what the
/// script needs from it, since a change to a local would not be made again.
template <std::invocable Action>
auto once(Action&& action) -> std::decay_t<std::invoke_result_t<Action&>> {
  using Result = std::decay_t<std::invoke_result_t<Action&>>;
  static_assert(inner::Storable<inner::ValueOf<Result>>,
                "`once` must give a value that a State could hold and a save could store");
  inner::Journal* journal = inner::running_script.journal;
  if (journal == nullptr) return action();
  return inner::remember<Result>(*journal, action);
}

/// Lets a `Resumable` script forget the earlier rounds of a loop:
///
///     for (Loop loop(health, way); loop.next();) { ... }
///
/// Name the locals that one round leaves for the next. Children and inboxes must be made before the
/// loop, or end with their round.
template <class... T>
class Loop {
  static_assert((inner::Storable<T> && ...),
                "A Loop keeps values that a State could hold and a save could store");

 public:
  explicit Loop(T&... locals) : locals_(locals...), journal_(inner::running_script.journal) {
    if (journal_ == nullptr) return;
    entry_ = new Round(*this);
    if (journal_->add(*entry_) && inner::replaying()) locals_ = entry_->value;
  }
  Loop(const Loop&) = delete;
  Loop& operator=(const Loop&) = delete;
  ~Loop() {
    if (entry_ != nullptr) entry_->loop = nullptr;
  }

  /// Begins a round, and is true.
  bool next() {
    if (inner::replaying()) {
      if (!std::exchange(replayed_, true)) return true;
      inner::running_script.tape->fail("a round of a loop is over without its wait");
      return false;
    }
    if (entry_ == nullptr || journal_ != inner::running_script.journal) return true;
    journal_->cut_back_to(entry_);
    entry_->value = locals_;
    return true;
  }

 private:
  /// An outer `Loop` can drop it while this lives, so it says when it goes.
  struct Round final : inner::ValueEntry<std::tuple<T...>> {
    explicit Round(Loop& of)
        : Round::ValueEntry(inner::signature_of(inner::EntryKind::round, sizeof...(T))), loop(&of) {
      this->ending = inner::Ending::finished;
      this->value = of.locals_;
    }
    ~Round() override {
      if (loop != nullptr) loop->entry_ = nullptr;
    }
    [[nodiscard]] bool in_use() const override { return loop != nullptr; }

    Loop* loop;
  };

  std::tuple<T&...> locals_;
  inner::Journal* journal_;
  Round* entry_ = nullptr;
  bool replayed_ = false;
};

}  // namespace jounce::scripting
