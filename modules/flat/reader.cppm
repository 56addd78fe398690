// Reading a definition from its array of doubles.
module;
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <forward_list>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
module jounce.flat:reader;

import jounce;
import :arguments;
import :host;

namespace jounce::flat {

/// Empty if there is no such key. It is generated, as is a `lay` for each definition.
std::string_view key_name(std::int32_t key);

class Reader {
 public:
  /// The host is needed only for handles.
  Reader(Host* host, const double* numbers, std::int32_t size, std::string_view name);

  [[nodiscard]] inline bool more() const { return !rest_.empty(); }
  std::int32_t key();
  /// For when the last key is not one of this definition's.
  [[noreturn]] void refuse_key(std::string_view definition) const;

  double number();
  template <class T>
  T get() {
    if constexpr (std::same_as<T, bool>) {
      return whole(0, 1) == 1;
    } else if constexpr (std::same_as<T, std::uint64_t>) {
      const std::int32_t low = half();
      return bits_from(low, half());
    } else if constexpr (std::same_as<T, Vec2>) {
      return {single(), single()};
    } else if constexpr (std::same_as<T, PrecisePoint>) {
      return {number(), number()};
    } else {
      return T{single()};
    }
  }
  template <std::integral T>
  void whole(T& value) {
    value = static_cast<T>(whole(std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
  }
  /// The view lasts as long as the reader.
  std::string_view text();
  template <class H>
  H handle(std::string_view name) {
    const auto id = get<std::uint64_t>();
    return id == 0 ? H() : host_->live<H>(id, name);
  }

  template <class List, class ReadItem>
  void list(List& items, ReadItem read_item) {
    items = List();
    for (std::size_t left = length(); left > 0; --left) {
      typename List::value_type item{};
      read_item(item);
      items.push_back(item);
    }
  }
  /// A definition within this one.
  template <class T>
  T group() {
    const std::size_t size = length();
    const std::span<const double> after = rest_.subspan(size);
    const std::int32_t outer_key = key_;
    rest_ = rest_.first(size);
    T def{};
    lay(*this, def);
    rest_ = after;
    key_ = outer_key;
    return def;
  }

 private:
  [[nodiscard]] std::string_view subject() const;
  float single();
  std::int64_t whole(std::int64_t low, std::int64_t high);
  std::int32_t half();
  std::size_t length();

  Host* host_;
  std::span<const double> rest_;
  std::string_view name_;
  std::int32_t key_ = 0;  // the last one read
  std::forward_list<std::string> texts_;
};

template <class T>
T definition(Reader& in, T def = {}) {
  lay(in, def);
  return def;
}

/// A definition that has yet to be laid over something. It must hold no string.
template <class T>
class Changes {
 public:
  explicit Changes(const Reader& in) : in_(in) {}

  [[nodiscard]] T over(const T& base) const {
    Reader in = in_;
    return definition(in, base);
  }

 private:
  const Reader& in_;
};

template <class T>
T& engaged(std::optional<T>& field) {
  return field ? *field : field.emplace();
}

}  // namespace jounce::flat
