// Containers that roll back, for scripts and states.
module;
#include <compare>
#include <concepts>
#include <cstddef>
#include <format>
#include <functional>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>
export module jounce.script:containers;

import jounce.arena;
import jounce.fields;

namespace jounce::inner {

// These are given objects that are still being made. GCC would take a pointer to const as a read.

/// The arena that the address is in, or null.
rewinding::Arena* arena_round(void* address);
/// The same, or else that of the running script.
rewinding::Arena* arena_near(void* address);

}  // namespace jounce::inner

export namespace jounce::scripting {

/// For any standard container that a script or a `State` keeps. It takes memory that rolls back if
/// it is made or copied in a script or a state, and the heap's otherwise. A container keeps its
/// memory when it is moved, so copy it into and out of the world.
template <class T>
class Allocator {
 public:
  using value_type = T;
  using rolls_back_with = void;

  Allocator() noexcept : home_(inner::arena_near(this)) {}
  explicit Allocator(rewinding::Arena* home) noexcept : home_(home) {}
  template <class Other>
  Allocator(const Allocator<Other>& other) noexcept : home_(other.home_) {}

  [[nodiscard]] T* allocate(std::size_t count) const {
    return static_cast<T*>(rewinding::allocate(home_, bytes(count), alignof(T)));
  }
  void deallocate(T* block, std::size_t count) const noexcept {
    rewinding::deallocate(static_cast<void*>(block), bytes(count), alignof(T));
  }
  [[nodiscard]] std::size_t max_size() const noexcept { return max_bytes / bytes(1); }
  [[nodiscard]] Allocator select_on_container_copy_construction() const { return {}; }

  template <class Other>
  bool operator==(const Allocator<Other>& other) const noexcept {
    return home_ == other.home_;
  }

 private:
  template <class>
  friend class Allocator;
  static constexpr std::size_t max_bytes = std::size_t{1} << 30;
  // NOLINTNEXTLINE(bugprone-sizeof-expression): a T may be a pointer
  static constexpr std::size_t bytes(std::size_t count) { return count * sizeof(T); }

  rewinding::Arena* home_;
};

}  // namespace jounce::scripting

namespace jounce::inner {

/// A standard container whose memory is always where the container itself is: in an arena or on the
/// heap. Moving it from one to the other moves its items.
template <class Base>
class Placed : public Base {
  using Memory = typename Base::allocator_type;
  using Item = typename Base::value_type;

 public:
  using Base::operator=;

  Placed() noexcept : Base(beside(this)) {}
  Placed(const Placed& other) : Base(other, beside(this)) {}
  Placed(Placed&& other) noexcept : Base(static_cast<Base&&>(other), beside(this)) {}
  Placed(std::initializer_list<Item> items) : Base(items, beside(this)) {}
  Placed(std::size_t count, const Item& item) : Base(count, item, beside(this)) {}
  template <class First, class... Rest>
    requires(!std::derived_from<std::remove_cvref_t<First>, Placed> || sizeof...(Rest) > 0) &&
            std::constructible_from<Base, First, Rest..., Memory> &&
            (sizeof...(Rest) != 1 || !std::is_arithmetic_v<std::remove_cvref_t<First>>)
  explicit(sizeof...(Rest) == 0 && !std::convertible_to<First, Base> &&
           !std::convertible_to<First, std::string_view>) Placed(First&& first, Rest&&... rest)
      : Base(std::forward<First>(first), std::forward<Rest>(rest)..., beside(this)) {}
  Placed& operator=(const Placed&) = default;
  Placed& operator=(Placed&& other) noexcept {
    Base::operator=(static_cast<Base&&>(other));
    return *this;
  }
  ~Placed() {
    static_assert(
        fields::RollsBack<Item>,
        "The items of a scripting::Vector or Map must roll back too: use scripting::String "
        "and scripting::Vector in place of the standard ones");
  }

  void swap(Placed& other) noexcept {
    if (this->get_allocator() == other.get_allocator()) return Base::swap(other);
    *this = std::exchange(other, std::move(*this));
  }
  friend void swap(Placed& a, Placed& b) noexcept { a.swap(b); }

 private:
  static Memory beside(void* place) { return Memory(arena_round(place)); }
};

using ArenaString = std::basic_string<char, std::char_traits<char>, scripting::Allocator<char>>;

template <class T>
concept Appendable = std::convertible_to<const T&, std::string_view> || std::same_as<T, char>;

}  // namespace jounce::inner

export namespace jounce::scripting {

/// These are the standard containers, with every member that those have. As a script's local or
/// argument, or in a `State`, they roll back; anywhere else they use the heap. They can be moved
/// and swapped between the two.
template <class T>
using Vector = inner::Placed<std::vector<T, Allocator<T>>>;

template <class Key, class T, class Compare = std::less<>>
using Map = inner::Placed<std::map<Key, T, Compare, Allocator<std::pair<const Key, T>>>>;

using String = inner::Placed<inner::ArenaString>;

}  // namespace jounce::scripting

// The standard's own sums would not be a `String`, and it compares no strings of two allocators.
export namespace jounce::scripting {

template <std::same_as<String> Left, inner::Appendable Right>
String operator+(Left left, const Right& right) {
  left += right;
  return left;
}
template <inner::Appendable Left, std::same_as<String> Right>
  requires(!std::same_as<Left, String>)
String operator+(const Left& left, Right right) {
  return String() + left + right;
}

template <std::same_as<String> Left, std::same_as<std::string> Right>
bool operator==(const Left& left, const Right& right) {
  return left.compare(right) == 0;
}
template <std::same_as<String> Left, std::same_as<std::string> Right>
std::strong_ordering operator<=>(const Left& left, const Right& right) {
  return left.compare(right) <=> 0;
}

}  // namespace jounce::scripting

template <>
struct std::hash<jounce::scripting::String> : std::hash<std::string_view> {};

template <>
struct std::formatter<jounce::scripting::String> : std::formatter<std::string_view> {};
