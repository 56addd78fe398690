// The fields of an aggregate.
module;
#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>
export module jounce.fields:aggregates;

// C++20 cannot bind a pack of names, so there is a row for each count. Boost.PFR has the same
// table, but it takes a plain reference to each field, and so refuses a state with a bit-field.
// clang-format off
#define JOUNCE_FOR_EACH_COUNT(ROW) \
  ROW(1, a) \
  ROW(2, a, b) \
  ROW(3, a, b, c) \
  ROW(4, a, b, c, d) \
  ROW(5, a, b, c, d, e) \
  ROW(6, a, b, c, d, e, f) \
  ROW(7, a, b, c, d, e, f, g) \
  ROW(8, a, b, c, d, e, f, g, h) \
  ROW(9, a, b, c, d, e, f, g, h, i) \
  ROW(10, a, b, c, d, e, f, g, h, i, j) \
  ROW(11, a, b, c, d, e, f, g, h, i, j, k) \
  ROW(12, a, b, c, d, e, f, g, h, i, j, k, l) \
  ROW(13, a, b, c, d, e, f, g, h, i, j, k, l, m) \
  ROW(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n) \
  ROW(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o) \
  ROW(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
// clang-format on

namespace jounce::fields {

inline constexpr std::size_t max_fields = 16;

/// Converts to anything, so it can initialise any one field.
struct AnyField {
  template <class T>
  operator T() const;
};

struct AnyButUnion {
  template <class T>
    requires(!std::is_union_v<T>)
  operator T() const;
};

/// Converts only to what a structured binding of a `Whole` cannot name.
template <class Whole>
struct BaseOrUnion {
  template <class T>
    requires(std::is_base_of_v<T, Whole> != std::is_same_v<T, Whole> || std::is_union_v<T>)
  operator T() const;
};

template <class T, std::size_t>
using Repeated = T;

/// An aggregate has as many fields as the most initialisers that it accepts.
template <class T, class... Fields>
consteval std::size_t field_count() {
  if constexpr (sizeof...(Fields) <= max_fields && requires { T{Fields{}..., AnyField{}}; }) {
    return field_count<T, Fields..., AnyField>();
  } else {
    return sizeof...(Fields);
  }
}

// Braces take an array's items for fields, and parentheses do not.
template <class T, std::size_t... I>
consteval bool count_is_exact(std::index_sequence<I...>) {
  if constexpr (sizeof...(I) == 0 || sizeof...(I) > max_fields) {
    return std::is_empty_v<T> && sizeof...(I) == 0;
  } else if constexpr (
      requires { T{BaseOrUnion<T>{}}; } || requires { T{Repeated<AnyField, I>{}..., {}}; }) {
    return false;
  } else {
    return sizeof...(I) == 1 || requires { T(Repeated<AnyButUnion, I>{}...); };
  }
}

template <class... T>
void refer_to(T&...);

}  // namespace jounce::fields

export namespace jounce::fields {

template <class... T>
struct TypeList {};

template <bool Addressable, class... T>
struct FieldTypes : TypeList<T...> {
  /// None of them is a bit-field.
  static constexpr bool addressable = Addressable;
};

/// An aggregate that `visit_fields` is sure to take: up to 16 fields, with no base, array, union,
/// reference or constant among them.
template <class T>
concept Aggregate = std::is_aggregate_v<T> && std::is_class_v<T> && std::is_move_assignable_v<T> &&
                    !requires { std::tuple_size<T>::value; } &&
                    count_is_exact<T>(std::make_index_sequence<field_count<T>()>());

/// Calls `visit` once, with all the fields of an aggregate in order.
template <class T, class Visit>
void visit_fields([[maybe_unused]] T& value, [[maybe_unused]] Visit&& visit) {
  constexpr std::size_t count = field_count<std::remove_const_t<T>>();
  static_assert(count > 0 || std::is_empty_v<T>, "Each field of this type needs a default value");
  static_assert(count <= max_fields, "A type of over 16 fields needs its own `hash` and `archive`");
#define JOUNCE_VISIT(n, ...)     \
  if constexpr (count == (n)) {  \
    auto& [__VA_ARGS__] = value; \
    visit(__VA_ARGS__);          \
  }
  JOUNCE_FOR_EACH_COUNT(JOUNCE_VISIT)
#undef JOUNCE_VISIT
}

template <bool Addressable, class... T>
FieldTypes<Addressable, T...> list_fields(const T&...) {
  return {};
}

/// For the type of its result.
template <Aggregate T>
auto describe_fields([[maybe_unused]] T& value) {
  constexpr std::size_t count = field_count<T>();
#define JOUNCE_DESCRIBE(n, ...)                                       \
  if constexpr (count == (n)) {                                       \
    auto& [__VA_ARGS__] = value;                                      \
    constexpr bool addressable = requires { refer_to(__VA_ARGS__); }; \
    return list_fields<addressable>(__VA_ARGS__);                     \
  }
  JOUNCE_FOR_EACH_COUNT(JOUNCE_DESCRIBE)
#undef JOUNCE_DESCRIBE
  if constexpr (count == 0) return FieldTypes<true>();
}

template <Aggregate T>
using FieldsOf = decltype(describe_fields(std::declval<T&>()));

}  // namespace jounce::fields

#undef JOUNCE_FOR_EACH_COUNT
