module;
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "../syntax/syntax.hpp"
module jounce.tiled;

import :element;
import :values;
import jounce.check;

namespace jounce::tiled {

Element::Element(const syntax::Node& node, const std::filesystem::path& file,
                 std::string_view owner)
    : node_(&node), file_(&file), owner_(owner) {}

void Element::fail(std::string_view cause) const { Error(message(cause)).raise(); }

std::string Element::message(std::string_view cause) const {
  // Any real one fits, and a message stays short.
  constexpr std::size_t tag_bytes = 60, id_bytes = 12;
  std::string place(syntax::clip(tag(), tag_bytes));
  if (has("id")) place += join({" ", syntax::clip(text("id"), id_bytes)});
  if (!text("name").empty()) place += " " + syntax::quote(text("name"));
  if (!owner_.empty()) place += " of " + syntax::quote(owner_);
  return join({utf8(file()), ":", node_->line, ": ", place, ": ", cause});
}

void Element::refuse(std::string_view attribute, std::string_view requirement) const {
  fail(join({attribute, " is ", has(attribute) ? syntax::quote(text(attribute)) : "missing",
             "; it must be ", requirement}));
}

std::optional<Element> Element::child(std::string_view tag) const {
  const auto found = std::ranges::find(node_->children, tag, &syntax::Node::name);
  if (found == node_->children.end()) return std::nullopt;
  return Element(*found, file(), text("name", owner_));
}

std::vector<Element> Element::children(std::string_view tag) const {
  std::vector<Element> found;
  const std::string_view owner = text("name", owner_);
  for (const syntax::Node& node : node_->children) {
    if (tag.empty() || node.name == tag) found.emplace_back(node, file(), owner);
  }
  return found;
}

std::string_view Element::text(std::string_view name, std::string_view fallback) const {
  const std::string* value = node_->find(name);
  return value != nullptr ? *value : fallback;
}

bool Element::flag(std::string_view name, bool fallback) const {
  const std::optional<bool> value = has(name) ? parse_flag(text(name)) : fallback;
  if (!value) refuse(name, "true or false");
  return *value;
}

float Element::number(std::string_view name, float fallback) const {
  if (!has(name)) return fallback;
  const std::optional<double> value = parse_number(text(name));
  if (!value || std::abs(*value) > largest_value) refuse(name, "a number from -1e9 to 1e9");
  return static_cast<float>(*value);
}

Vec2 Element::vector(std::string_view x, std::string_view y, Vec2 fallback) const {
  return {number(x, fallback.x), number(y, fallback.y)};
}

std::int64_t Element::whole(std::string_view name, std::int64_t low, std::int64_t high,
                            std::optional<std::int64_t> fallback) const {
  if (!has(name) && fallback) return *fallback;
  const std::optional<double> value = parse_number(text(name));
  if (!value || *value != std::floor(*value) || *value < static_cast<double>(low) ||
      *value > static_cast<double>(high))
    refuse(name, join({"a whole number from ", low, " to ", high}));
  return static_cast<std::int64_t>(*value);
}

int Element::integer(std::string_view name, int low, int high, std::optional<int> fallback) const {
  return static_cast<int>(whole(name, low, high, fallback));
}

int Element::choice(std::string_view name, std::initializer_list<std::string_view> choices) const {
  if (text(name).empty()) return 0;
  std::string listed;
  int index = 0;
  for (const std::string_view one : choices) {
    if (same_name(one, text(name))) return index;
    listed += join({index++ > 0 ? ", " : "", one});
  }
  refuse(name, "one of " + listed);
}

std::optional<Color> Element::color(std::string_view name) const {
  if (text(name).empty()) return std::nullopt;
  const std::optional<Color> value = parse_color(text(name));
  if (!value) refuse(name, "a colour, as #RRGGBB or #AARRGGBB");
  return value;
}

std::filesystem::path Element::path(std::string_view name) const {
  const std::string_view given = text(name);
  if (given.empty()) return {};
  if (given.size() > 4096 || given.find('\0') != std::string_view::npos)
    refuse(name, "a path of at most 4096 bytes, none of them null");
  std::u8string relative(given.begin(), given.end());
  // One letter before a colon is a drive.
  const std::size_t colon = given.find("://");
  if (colon != std::string_view::npos && colon > 1 && given.find('/') > colon) return relative;
  std::ranges::replace(relative, u8'\\', u8'/');
  return (file().parent_path() / relative).lexically_normal();
}

std::string_view Element::identifier(std::string_view name) const {
  if (text(name).size() > 1000) refuse(name, "at most 1000 bytes long");
  return syntax::trim(text(name));
}

std::string_view Element::class_name() const {
  return identifier(text("class").empty() ? "type" : "class");
}

}  // namespace jounce::tiled
