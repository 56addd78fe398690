// What kind of value a type is, and what it is made of.
module;
#include <array>
#include <cstddef>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
export module jounce.fields:kinds;

import :aggregates;

namespace jounce::fields {

template <class T>
struct StandardParts {};
template <class T>
struct StandardParts<std::optional<T>> : std::type_identity<TypeList<T>> {};
template <class... T>
struct StandardParts<std::variant<T...>> : std::type_identity<TypeList<T...>> {};
template <class... T>
struct StandardParts<std::tuple<T...>> : std::type_identity<TypeList<T...>> {};
template <class First, class Second>
struct StandardParts<std::pair<First, Second>>
    : std::type_identity<TypeList<std::remove_const_t<First>, Second>> {};
template <class T, std::size_t Size>
struct StandardParts<std::array<T, Size>> : std::type_identity<TypeList<T>> {};

}  // namespace jounce::fields

export namespace jounce::fields {

template <class T>
concept Optional = requires(T value) { value.has_value(); };
template <class T>
concept List = requires(T value) { value.begin() != value.end(); };
template <class T>
concept Duration = requires { typename T::period; };
template <class T>
concept Variant = requires(T value) { value.valueless_by_exception(); };
template <class T>
concept Tuple = !std::is_aggregate_v<T> && requires { std::tuple_size<T>::value; };
template <class T>
concept Text = requires(T value, const char* text) { text = value.c_str(); } && List<T>;

/// One of the standard library's types that hold their parts inside themselves.
template <class T>
concept Standard = requires { typename StandardParts<T>::type; };
/// A list that owns its items, and rolls back if they do.
template <class T>
concept OwnList =
    (requires { typename T::rolls_back_with; } ||
     requires { typename T::allocator_type::rolls_back_with; }) &&
    requires(const T list) {
      typename T::value_type;
      list.begin() != list.end();
    };

template <class T>
concept Composite = Standard<T> || OwnList<T> || Aggregate<T>;

template <Composite T>
consteval auto parts_of() {
  if constexpr (Standard<T>) {
    return typename StandardParts<T>::type();
  } else if constexpr (OwnList<T>) {
    return TypeList<typename T::value_type>();
  } else {
    return FieldsOf<T>();
  }
}

/// Whether `Test::passes<Part, Whole...>()` for every part of a T. `Whole` is the types that are
/// being asked about already, so that one which holds a list of itself ends the search.
template <class Test, class... Whole, class... Part>
consteval bool all_pass(TypeList<Part...>) {
  if constexpr (sizeof...(Part) == 1) {
    if constexpr ((std::is_same_v<std::tuple<Part...>, std::tuple<Whole>> || ...)) {
      return true;
    } else {
      return Test::template passes<Part..., Whole...>();
    }
  } else {
    return (all_pass<Test, Whole...>(TypeList<Part>()) && ...);
  }
}

struct RewindTest {
  template <class T, class... Whole>
  static consteval bool passes() {
    if constexpr (std::is_void_v<T> || (std::is_trivially_destructible_v<T> &&
                                        std::is_trivially_move_constructible_v<T>)) {
      return true;
    } else if constexpr (requires { typename T::rolls_back_with; }) {
      return all_pass<RewindTest, T, Whole...>(TypeList<typename T::rolls_back_with>());
    } else if constexpr (Composite<T>) {
      return all_pass<RewindTest, T, Whole...>(parts_of<T>());
    } else {
      return false;
    }
  }
};

/// Whether restoring the arena that it lies in puts it back as it was. A class that is not plain
/// data says so with `using rolls_back_with = void`, or names a type that it depends on for that.
template <class T>
concept RollsBack = RewindTest::passes<T>();

}  // namespace jounce::fields
