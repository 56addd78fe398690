// Hashes a value by its fields, so that neither padding nor addresses get in.
module;
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
export module jounce.script:fields;

import jounce.math;

namespace jounce::inner {

struct AnyField {
  template <class T>
  operator T() const;
};

template <class T, class... Fields>
consteval std::size_t field_count() {
  if constexpr (requires { T{Fields{}..., AnyField{}}; }) {
    return field_count<T, Fields..., AnyField>();
  } else {
    return sizeof...(Fields);
  }
}

template <class T, class Visit>
void visit_fields(const T& value, Visit visit) {
  constexpr std::size_t count = field_count<T>();
  static_assert(count <= 10, "Give a state of over 10 fields a `void hash(Hasher&) const`");
  // clang-format off
  if constexpr (count == 1) { const auto& [a] = value; visit(a); }
  if constexpr (count == 2) { const auto& [a, b] = value; visit(a, b); }
  if constexpr (count == 3) { const auto& [a, b, c] = value; visit(a, b, c); }
  if constexpr (count == 4) { const auto& [a, b, c, d] = value; visit(a, b, c, d); }
  if constexpr (count == 5) { const auto& [a, b, c, d, e] = value; visit(a, b, c, d, e); }
  if constexpr (count == 6) { const auto& [a, b, c, d, e, f] = value; visit(a, b, c, d, e, f); }
  if constexpr (count == 7) { const auto& [a, b, c, d, e, f, g] = value; visit(a, b, c, d, e, f, g); }
  if constexpr (count == 8) { const auto& [a, b, c, d, e, f, g, h] = value; visit(a, b, c, d, e, f, g, h); }
  if constexpr (count == 9) { const auto& [a, b, c, d, e, f, g, h, i] = value; visit(a, b, c, d, e, f, g, h, i); }
  if constexpr (count == 10) { const auto& [a, b, c, d, e, f, g, h, i, j] = value; visit(a, b, c, d, e, f, g, h, i, j); }
  // clang-format on
}

template <class T>
void hash_value(Hasher& hasher, const T& value) {
  if constexpr (requires { value.hash(hasher); }) {
    value.hash(hasher);
  } else if constexpr (std::is_pointer_v<T>) {
    hasher.add(value != nullptr);
  } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
    hasher.add(value);
  } else if constexpr (requires {
                         { value.id() } -> std::same_as<std::uint64_t>;
                       }) {
    hasher.add(value.id());
  } else if constexpr (std::same_as<T, Random>) {
    hasher.add(Random(value).bits());
  } else if constexpr (requires { value.has_value(); }) {
    hasher.add(value.has_value());
    if (value.has_value()) hash_value(hasher, *value);
  } else if constexpr (requires { value.begin() != value.end(); }) {
    for (const auto& item : value) hash_value(hasher, item);
  } else if constexpr (requires { typename T::period; }) {
    hash_value(hasher, value.count());
  } else {
    static_assert(std::is_aggregate_v<T>, "Give this type a `void hash(Hasher&) const`");
    visit_fields(value, [&](const auto&... fields) { (hash_value(hasher, fields), ...); });
  }
}

}  // namespace jounce::inner
