// Hashing a value field by field.
module;
#include <concepts>
#include <cstdint>
#include <iterator>
#include <tuple>
#include <type_traits>
#include <variant>
export module jounce.fields:hashing;

import jounce.math;
import :aggregates;
import :kinds;

export namespace jounce::fields {

template <class T>
concept HashesItself = requires(const T value, Hasher hasher) { value.hash(hasher); };
template <class T>
concept Identified = requires(const T value) {
  { value.id() } -> std::same_as<std::uint64_t>;
};

/// A type that it cannot see into is an error at compile time, unless it is `Lenient`. Then it
/// passes over that, and also over views, which may dangle.
template <bool Lenient = false, class T>
void hash_value(Hasher& hasher, const T& value);

template <bool Lenient>
struct HashEach {
  template <class... T>
  void operator()(const T&... values) const {
    (hash_value<Lenient>(*hasher, values), ...);
  }
  Hasher* hasher;
};

template <bool Lenient, class T>
void hash_parts(Hasher& hasher, const T& value) {
  const HashEach<Lenient> each{&hasher};
  if constexpr (Optional<T> && (!Lenient || Standard<T>)) {
    hasher.add(value.has_value());
    if (value.has_value()) each(*value);
  } else if constexpr (Variant<T> && (!Lenient || Standard<T>)) {
    hasher.add(value.index());
    std::visit(each, value);
  } else if constexpr (List<T> && (!Lenient || Standard<T> || OwnList<T>)) {
    hasher.add(std::ranges::distance(value.begin(), value.end()));
    for (const auto& item : value) each(item);
  } else if constexpr (Tuple<T>) {
    std::apply(each, value);
  } else {
    static_assert(std::is_aggregate_v<T>, "Give this type a `void hash(Hasher&) const`");
    visit_fields(value, each);
  }
}

template <bool Lenient, class T>
void hash_value(Hasher& hasher, const T& value) {
  if constexpr (HashesItself<T>) {
    value.hash(hasher);
  } else if constexpr (std::is_pointer_v<T>) {
    hasher.add(value != nullptr);
  } else if constexpr (std::same_as<T, char>) {
    hasher.add(static_cast<unsigned char>(value));  // its sign depends on the platform
  } else if constexpr (std::same_as<T, long double>) {
    hasher.add(static_cast<double>(value));
  } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
    hasher.add(value);
  } else if constexpr (Identified<T>) {
    hasher.add(value.id());
  } else if constexpr (std::same_as<T, Random>) {
    hasher.add(Random(value).bits());
  } else if constexpr (Duration<T> && requires { value.count(); }) {
    hash_value<Lenient>(hasher, value.count());
  } else if constexpr (!Lenient || Composite<T>) {
    hash_parts<Lenient>(hasher, value);
  }
}

/// As much of any values as can be seen.
template <class... T>
void hash_visible([[maybe_unused]] Hasher& hasher, const T&... values) {
  (hash_value<true>(hasher, values), ...);
}

}  // namespace jounce::fields
