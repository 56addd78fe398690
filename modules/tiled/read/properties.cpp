// Custom properties, with classes and lists flattened.
module;
#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "../syntax/syntax.hpp"
module jounce.tiled;

import :element;
import :reader;
import :values;
import jounce.check;

namespace jounce::tiled {
namespace {

std::size_t bytes_of(const Property& property) {
  std::size_t bytes = 2 * sizeof(Property) + property.name.size();
  if (const auto* text = std::get_if<std::string>(&property.value)) bytes += text->size();
  // A path also keeps each of its components as a path.
  if (const auto* path = std::get_if<std::filesystem::path>(&property.value))
    bytes += path->native().size() * sizeof(*path);
  return bytes;
}

Property::Value read_value(const Element& element) {
  const std::string_view type = element.text("type");
  if (type == "bool") return element.flag("value", false);
  if (type == "color") return element.color("value").value_or(Color{0, 0, 0, 0});
  if (type == "file") return element.path("value");
  if (type == "object") return Reference{element.integer("value", 0, largest_id, 0)};
  if (type == "int" || type == "float") {
    const std::optional<double> number = parse_number(element.text("value", "0"));
    if (!number) element.refuse("value", "a number");
    return *number;
  }
  // Text of several lines is the element's content.
  return std::string(element.text("value", element.content()));
}

void collect_members(Reader& reader, const Element& owner, const std::string& prefix,
                     std::vector<Property>& all);

void collect(Reader& reader, const Element& element, const std::string& name,
             std::vector<Property>& all) {
  reader.spend(element, name.size());
  if (element.text("type") == "class") return collect_members(reader, element, name + ".", all);
  if (element.text("type") == "list") {
    int index = 0;
    for (const Element& item : element.children("item"))
      collect(reader, item, join({name, ".", index++}), all);
    return;
  }
  all.push_back({name, read_value(element)});
  reader.spend(element, bytes_of(all.back()));
}

void collect_members(Reader& reader, const Element& owner, const std::string& prefix,
                     std::vector<Property>& all) {
  for (const Element& list : owner.children("properties")) {
    for (const Element& property : list.children("property"))
      collect(reader, property, join({prefix, property.identifier("name")}), all);
  }
}

void copy(Reader& reader, const Element& owner, const Properties& from,
          std::vector<Property>& all) {
  for (const Property& property : from.all()) {
    reader.spend(owner, bytes_of(property));
    all.push_back(property);
  }
}

/// Of two with one name, the later stays. Sorting first makes each insertion an append.
Properties assemble(std::vector<Property> all) {
  std::ranges::stable_sort(all, name_before, &Property::name);
  Properties properties;
  for (Property& property : all) properties.set(std::move(property));
  return properties;
}

}  // namespace

Properties read_properties(Reader& reader, const Element& owner, const Properties& inherited) {
  std::vector<Property> all;
  copy(reader, owner, inherited, all);
  collect_members(reader, owner, "", all);
  return assemble(std::move(all));
}

Properties inherit(Reader& reader, const Element& owner, const Properties& inherited,
                   const Properties& own) {
  std::vector<Property> all;
  copy(reader, owner, inherited, all);
  copy(reader, owner, own, all);
  return assemble(std::move(all));
}

}  // namespace jounce::tiled
