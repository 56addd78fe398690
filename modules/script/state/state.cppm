// A game's own values, kept in the world so that they are hashed and rolled back with it.
module;
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <new>
#include <optional>
#include <string_view>
#include <type_traits>
export module jounce.script:state;

import jounce.fields;
import jounce.physics;
import :core;
import :owner;

namespace jounce::inner {

struct StateType {
  std::size_t size;
  void (*hash)(Hasher&, const void*);
  std::string_view name;
  void (*copy)(void* place, const void* value);
  void (*assign)(void* to, const void* value);
  void (*destroy)(void* value);
};

template <class T>
void copy_erased(void* place, const void* value) {
  if constexpr (std::is_trivially_copyable_v<T>) {
    std::memcpy(place, value, sizeof(T));
  } else {
    new (place) T(*static_cast<const T*>(value));
  }
}

template <class T>
void assign_erased(void* to, const void* value) {
  if constexpr (std::is_trivially_copyable_v<T>) {
    std::memcpy(to, value, sizeof(T));
  } else {
    *static_cast<T*>(to) = *static_cast<const T*>(value);
  }
}

template <class T>
void destroy_erased(void* value) {
  std::destroy_at(static_cast<T*>(value));
}

template <class T>
void hash_erased(Hasher& hasher, const void* value) {
  fields::hash_value(hasher, *static_cast<const T*>(value));
}

template <class T>
inline constexpr StateType state_type{sizeof(T),      hash_erased<T>,   fields::name_of<T>(),
                                      copy_erased<T>, assign_erased<T>, destroy_erased<T>};

struct StateId {
  Scripting* scripting = nullptr;
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  void archive(Archive& archive);
  bool operator==(const StateId&) const = default;
};

StateId add_state(const Owner& owner, const StateType& type, const void* value, bool component);
StateId find_component(const Owner& owner, const StateType& type);
Results<Body> bodies_with(const World& world, const StateType& type);
bool valid(const StateId& id);
void* value_of(const StateId& id, const StateType& type);
void destroy(const StateId& id, const StateType& type);

}  // namespace jounce::inner

export namespace jounce {

/// Numbers, enums, handles and `Random`; the engine's lists and definitions; `scripting::Vector`,
/// `String` and `Map`; and optionals, variants, `std::array`s and aggregates of those. Any other
/// trivially copyable type needs a `void hash(Hasher&) const`.
template <class T>
concept StateValue =
    (std::is_trivially_copyable_v<T> || (fields::RollsBack<T> && std::copyable<T>)) &&
    alignof(T) <= alignof(std::max_align_t);

/// A handle to a T in the world. It goes stale as soon as its owner is destroyed, but for that
/// owner's own scripts, which can use it until they end. A reference or a pointer to the value
/// dangles once the handle is stale, and after a load.
template <class T>
class State {
 public:
  State() = default;
  explicit State(inner::StateId id) : id_(id) {}

  T* operator->() const { return static_cast<T*>(inner::value_of(id_, inner::state_type<T>)); }
  T& operator*() const { return *operator->(); }

  [[nodiscard]] bool valid() const { return inner::valid(id_); }
  void destroy() const { inner::destroy(id_, inner::state_type<T>); }
  [[nodiscard]] std::uint64_t id() const { return std::uint64_t{id_.generation} << 32 | id_.index; }
  bool operator==(const State&) const = default;

 private:
  friend Archive;
  void archive(Archive& archive) { id_.archive(archive); }

  inner::StateId id_;
};

/// Puts a copy of the value in the world, until its owner ends.
template <StateValue T>
State<T> add_state(Owner owner, const T& value) {
  return State<T>(inner::add_state(owner, inner::state_type<T>, &value, false));
}

/// A component is the one state of its type that an owner has, and so can be found by type.
template <StateValue T>
[[nodiscard]] std::optional<State<T>> find_component(Owner owner) {
  const State<T> found(inner::find_component(owner, inner::state_type<T>));
  return found.valid() ? std::optional(found) : std::nullopt;
}

/// The owner's component, made from `initial` if it has none.
template <StateValue T>
State<T> component(Owner owner, const T& initial = {}) {
  if (const auto found = find_component<T>(owner)) return *found;
  return State<T>(inner::add_state(owner, inner::state_type<T>, &initial, true));
}

/// The bodies that have a component of this type, in order of index.
template <StateValue T>
[[nodiscard]] Results<Body> bodies_with(const World& world) {
  return inner::bodies_with(world, inner::state_type<T>);
}

}  // namespace jounce
