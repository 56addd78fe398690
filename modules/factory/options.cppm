// The named values that a factory is given.
module;
#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>
export module jounce.factory:options;

import jounce.arena;
import jounce.script;

export namespace jounce {

/// One value of an `Options`.
using Option = std::variant<bool, double, Vec2, std::string, Body, Points, std::vector<Geometry>>;

/// Values by name: `{{"radius", 0.5}, {"position", Vec2{0, 3}}}`.
class Options {
 public:
  struct Entry {
    template <class T>
    Entry(std::string_view key, T given) : name(key) {
      if constexpr (std::is_arithmetic_v<T> && !std::same_as<T, bool>) {
        value = static_cast<double>(given);
      } else if constexpr (std::convertible_to<T, std::string_view>) {
        value = std::string(given);
      } else {
        value = std::move(given);
      }
    }

    std::string name;
    Option value;
  };

  using rolls_back_with = void;

  Options() = default;
  Options(std::initializer_list<Entry> entries);

  /// Adds an option, or replaces it.
  template <class T>
  void set(std::string_view name, T value) {
    put(Entry(name, std::move(value)));
  }
  [[nodiscard]] bool has(std::string_view name) const;
  /// In alphabetical order.
  [[nodiscard]] rewinding::Rewound<std::vector<std::string>> names() const;

  /// Each of these is an `Error` if there is no such option, or if it is of another kind. A
  /// reference lasts until an option is next set, or the `Options` is destroyed.
  [[nodiscard]] const Option& at(std::string_view name) const;
  [[nodiscard]] bool flag(std::string_view name) const;
  [[nodiscard]] float number(std::string_view name) const;
  /// A number that must be whole.
  [[nodiscard]] int integer(std::string_view name) const;
  [[nodiscard]] Vec2 vector(std::string_view name) const;
  [[nodiscard]] const std::string& text(std::string_view name) const;
  [[nodiscard]] Body body(std::string_view name) const;
  [[nodiscard]] const Points& points(std::string_view name) const;
  [[nodiscard]] const std::vector<Geometry>& shapes(std::string_view name) const;

 private:
  void put(Entry entry);

  rewinding::Rewound<std::vector<Entry>> entries_;  // by name
};

}  // namespace jounce

namespace jounce {

/// Such as "a number".
std::string_view kind_of(const Option& option);
/// Such as "a, b, c".
std::string listing(const std::vector<std::string>& names);

}  // namespace jounce
