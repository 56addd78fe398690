// The custom properties of maps, layers, objects and tiles.
module;
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>
export module jounce.tiled:properties;

import jounce.draw;

export namespace jounce::tiled {

/// The value of a property that points at an object of the map.
struct Reference {
  int id = 0;  ///< As `Object::id`. 0 is no object.

  constexpr bool operator==(const Reference&) const = default;
};

/// A custom property. The members of a class and the items of a list are properties of their own,
/// named "speed.x" and "stops.0". A path is ready to open.
struct Property {
  using Value = std::variant<bool, double, std::string, Color, std::filesystem::path, Reference>;

  std::string name{};
  Value value{};
};

/// Whether two names differ at most in ASCII letter case, spaces, hyphens and underscores, as
/// "bodyType" and "body_type" do. Properties and classes are matched this way.
[[nodiscard]] bool same_name(std::string_view a, std::string_view b);

/// A set of properties, found by name as `same_name` matches them.
class Properties {
 public:
  /// Replaces any property of the same name.
  void set(Property property);
  /// Null if there is none. The pointer, and the view below, last until a property is next set.
  [[nodiscard]] const Property::Value* find(std::string_view name) const;
  /// In order of name.
  [[nodiscard]] std::span<const Property> all() const;

  /// These give `fallback` if there is no such property. Text such as "true" or "0.5" converts;
  /// a value that does not is an `Error`.
  [[nodiscard]] bool flag(std::string_view name, bool fallback = false) const;
  [[nodiscard]] double number(std::string_view name, double fallback = 0) const;
  [[nodiscard]] std::string text(std::string_view name, std::string_view fallback = {}) const;

 private:
  std::vector<Property> sorted_;
};

}  // namespace jounce::tiled
