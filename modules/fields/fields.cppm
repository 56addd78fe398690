/// Takes a value apart into its fields, so that neither padding nor addresses get into a hash or a
/// save. Shared by the engine's modules, and not part of the public API.
module;
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <source_location>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
export module jounce.fields;

import jounce.math;

namespace jounce::fields {

/// Converts to anything, so it can initialise any one field.
struct AnyField {
  template <class T>
  operator T() const;
};

/// An aggregate has as many fields as the most initialisers that it accepts.
template <class T, class... Fields>
consteval std::size_t field_count() {
  if constexpr (requires { T{Fields{}..., AnyField{}}; }) {
    return field_count<T, Fields..., AnyField>();
  } else {
    return sizeof...(Fields);
  }
}

template <class T>
constexpr const char* signature_with() {
  return std::source_location::current().function_name();
}

}  // namespace jounce::fields

export namespace jounce::fields {

/// Its address stands for the type, with no need of run-time type information.
template <class T>
inline constexpr char key_of = 0;

/// For messages only: compilers spell it differently.
template <class T>
constexpr std::string_view name_of() {
  const std::string_view text = signature_with<T>();
  constexpr std::string_view marker = "T = ";  // as in "... [T = int]"
  const std::size_t first = text.find(marker) + marker.size();
  return text.substr(first, text.rfind(']') - first);
}

/// Adds to a list of types that saves know by their `name`. An `Error` if the name is taken.
template <class Kinds, class Kind>
void add_named(std::string_view call, Kinds& kinds, Kind kind) {
  for (const Kind& other : kinds) {
    if (other.name == kind.name)
      Error(std::string(call).append(": the name \"").append(kind.name).append("\" is taken"))
          .raise();
  }
  kinds.push_back(std::move(kind));
}

template <class T>
concept Optional = requires(T value) { value.has_value(); };
template <class T>
concept List = requires(T value) { value.begin() != value.end(); };
template <class T>
concept Duration = requires { typename T::period; };
template <class T>
concept Variant = requires(T value) { value.valueless_by_exception(); };

/// Calls `visit` once, with all the fields of an aggregate in order.
// C++20 cannot bind a pack of names, so there is a line for each count. Boost.PFR has the same
// table, but it takes a plain reference to each field, and so refuses a state with a bit-field.
template <class T, class Visit>
void visit_fields([[maybe_unused]] T& value, [[maybe_unused]] Visit&& visit) {
  constexpr std::size_t count = field_count<std::remove_const_t<T>>();
  static_assert(count > 0 || std::is_empty_v<T>, "Each field of this type needs a default value");
  static_assert(count <= 16, "A type of over 16 fields needs its own `hash` and `archive`");
  // clang-format off
  if constexpr (count == 1) { auto& [a] = value; visit(a); }
  if constexpr (count == 2) { auto& [a, b] = value; visit(a, b); }
  if constexpr (count == 3) { auto& [a, b, c] = value; visit(a, b, c); }
  if constexpr (count == 4) { auto& [a, b, c, d] = value; visit(a, b, c, d); }
  if constexpr (count == 5) { auto& [a, b, c, d, e] = value; visit(a, b, c, d, e); }
  if constexpr (count == 6) { auto& [a, b, c, d, e, f] = value; visit(a, b, c, d, e, f); }
  if constexpr (count == 7) { auto& [a, b, c, d, e, f, g] = value; visit(a, b, c, d, e, f, g); }
  if constexpr (count == 8) { auto& [a, b, c, d, e, f, g, h] = value; visit(a, b, c, d, e, f, g, h); }
  if constexpr (count == 9) { auto& [a, b, c, d, e, f, g, h, i] = value; visit(a, b, c, d, e, f, g, h, i); }
  if constexpr (count == 10) { auto& [a, b, c, d, e, f, g, h, i, j] = value; visit(a, b, c, d, e, f, g, h, i, j); }
  if constexpr (count == 11) { auto& [a, b, c, d, e, f, g, h, i, j, k] = value; visit(a, b, c, d, e, f, g, h, i, j, k); }
  if constexpr (count == 12) { auto& [a, b, c, d, e, f, g, h, i, j, k, l] = value; visit(a, b, c, d, e, f, g, h, i, j, k, l); }
  if constexpr (count == 13) { auto& [a, b, c, d, e, f, g, h, i, j, k, l, m] = value; visit(a, b, c, d, e, f, g, h, i, j, k, l, m); }
  if constexpr (count == 14) { auto& [a, b, c, d, e, f, g, h, i, j, k, l, m, n] = value; visit(a, b, c, d, e, f, g, h, i, j, k, l, m, n); }
  if constexpr (count == 15) { auto& [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o] = value; visit(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o); }
  if constexpr (count == 16) { auto& [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p] = value; visit(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p); }
  // clang-format on
}

template <class T>
void hash_value(Hasher& hasher, const T& value);

struct HashEach {
  template <class... T>
  void operator()(const T&... values) const {
    (hash_value(*hasher, values), ...);
  }
  Hasher* hasher;
};

template <class T>
void hash_value(Hasher& hasher, const T& value) {
  if constexpr (requires { value.hash(hasher); }) {
    value.hash(hasher);
  } else if constexpr (std::is_pointer_v<T>) {
    hasher.add(value != nullptr);
  } else if constexpr (std::same_as<T, char>) {
    hasher.add(static_cast<unsigned char>(value));  // its sign depends on the platform
  } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
    hasher.add(value);
  } else if constexpr (requires {
                         { value.id() } -> std::same_as<std::uint64_t>;
                       }) {
    hasher.add(value.id());
  } else if constexpr (std::same_as<T, Random>) {
    hasher.add(Random(value).bits());
  } else if constexpr (Optional<T>) {
    hasher.add(value.has_value());
    if (value.has_value()) hash_value(hasher, *value);
  } else if constexpr (Variant<T>) {
    hasher.add(value.index());
    std::visit(HashEach{&hasher}, value);
  } else if constexpr (List<T>) {
    hasher.add(value.end() - value.begin());
    for (const auto& item : value) hash_value(hasher, item);
  } else if constexpr (Duration<T>) {
    hash_value(hasher, value.count());
  } else {
    static_assert(std::is_aggregate_v<T>, "Give this type a `void hash(Hasher&) const`");
    visit_fields(value, HashEach{&hasher});
  }
}

}  // namespace jounce::fields
