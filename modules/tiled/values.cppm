// Reading text and properties as other kinds of value, the same in every locale.
module;
#include <filesystem>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
module jounce.tiled:values;

import :properties;
import jounce.draw;

namespace jounce::tiled {

/// Orders names so that those which `same_name` matches are equivalent.
bool name_before(std::string_view a, std::string_view b);
bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names);

/// Only finite numbers.
std::optional<double> parse_number(std::string_view text);
std::optional<bool> parse_flag(std::string_view text);
/// From "x,y".
std::optional<Vec2> parse_point(std::string_view text);
/// From "#RRGGBB" or "#AARRGGBB", with or without the "#".
std::optional<Color> parse_color(std::string_view text);

std::optional<bool> as_flag(const Property::Value& value);
std::optional<double> as_number(const Property::Value& value);
std::string as_text(const Property::Value& value);
/// The nearest float that is finite.
float narrow(double value);

std::string utf8(const std::filesystem::path& path);

/// "property "name" is "value"; it must be <requirement>".
std::string misfit(std::string_view name, const Property::Value& value,
                   std::string_view requirement);
/// `kind`, with whichever of an id and a name there is: "object 7 "door"".
std::string describe(std::string_view kind, int id, std::string_view name);

}  // namespace jounce::tiled
