#include <pugixml.hpp>

#include "syntax.hpp"

namespace jounce::tiled::syntax {
namespace {

class Converter {
 public:
  Converter(std::string_view text, Budget& memory) : lines_(text), memory_(memory) {}

  std::optional<Fault> convert(pugi::xml_node from, Node& to, std::size_t depth) {
    to.name = from.name();
    to.line = lines_.at(static_cast<std::size_t>(from.offset_debug()));
    if (depth > max_depth)
      return Fault{to.line, "elements are nested more than " + std::to_string(max_depth) + " deep"};
    if (!memory_.spend(node_bytes)) return Fault{to.line, memory_.refusal()};
    for (const pugi::xml_attribute attribute : from.attributes()) {
      if (to.attributes.size() == max_attributes)
        return Fault{to.line,
                     "an element has over " + std::to_string(max_attributes) + " attributes"};
      if (!memory_.spend(attribute_bytes)) return Fault{to.line, memory_.refusal()};
      to.attributes.push_back({attribute.name(), attribute.value()});
    }

    const bool holds_cells = to.name == "data" || to.name == "chunk";
    for (const pugi::xml_node child : from.children()) {
      if (child.type() != pugi::node_element) {
        to.text += child.value();
      } else if (holds_cells && child.name() == std::string_view("tile")) {
        // An element for each cell is the oldest encoding. As CSV it takes far less room.
        to.text.append(child.attribute("gid").as_string("0")).push_back(',');
      } else if (auto fault = convert(child, to.children.emplace_back(), depth + 1)) {
        return fault;
      }
    }
    return std::nullopt;
  }

 private:
  Lines lines_;
  Budget& memory_;
};

/// An upper bound on pugixml's own tree: a tag can make an element and a text, and a sign of
/// equality an attribute.
std::size_t parser_bytes(std::string_view text) {
  constexpr std::size_t per_tag = 128, per_attribute = 40;  // bytes, with 64-bit pointers
  return static_cast<std::size_t>(std::ranges::count(text, '<')) * per_tag +
         static_cast<std::size_t>(std::ranges::count(text, '=')) * per_attribute;
}

}  // namespace

std::optional<Fault> parse_xml(std::string_view text, Budget& memory, Node& root) {
  if (!memory.spend(parser_bytes(text))) return Fault{1, memory.refusal()};
  // pugixml expands no entities of a document's own, and fetches nothing.
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer(text.data(), text.size());
  if (!result) {
    return Fault{Lines(text).at(static_cast<std::size_t>(result.offset)),
                 std::string("bad XML: ") + result.description()};
  }
  return Converter(text, memory).convert(document.document_element(), root, 1);
}

}  // namespace jounce::tiled::syntax
