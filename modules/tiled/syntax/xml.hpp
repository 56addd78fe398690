// From an XML parser's tree to ours.
#pragma once

#include "syntax.hpp"

namespace jounce::tiled::syntax {

inline Fault too_deep(std::uint32_t line) {
  return {line, "elements are nested more than " + std::to_string(max_depth) + " deep"};
}

/// An upper bound on a parser's own tree: a tag can make an element and a text, and a sign of
/// equality an attribute.
inline std::size_t parser_bytes(std::string_view text, std::size_t per_tag,
                                std::size_t per_attribute) {
  return static_cast<std::size_t>(std::ranges::count(text, '<')) * per_tag +
         static_cast<std::size_t>(std::ranges::count(text, '=')) * per_attribute;
}

/// Is told of elements and attributes in the document's order, and counts their cost.
class Builder {
 public:
  Builder(std::string_view text, Budget& memory) : lines_(text), memory_(memory) {}

  std::optional<Fault> open(Node& node, std::string_view name, std::size_t offset,
                            std::size_t depth) {
    node.name = name;
    node.line = lines_.at(offset);
    if (depth > max_depth) return too_deep(node.line);
    if (!memory_.spend(node_bytes)) return Fault{node.line, memory_.refusal()};
    return std::nullopt;
  }

  std::optional<Fault> add_attribute(Node& node, const char* name, const char* value) {
    if (node.attributes.size() == max_attributes)
      return Fault{node.line,
                   "an element has over " + std::to_string(max_attributes) + " attributes"};
    if (!memory_.spend(attribute_bytes)) return Fault{node.line, memory_.refusal()};
    node.attributes.push_back({name, value});
    return std::nullopt;
  }

  /// An element for each cell is the oldest encoding. As CSV it takes far less room.
  static bool is_cell(const Node& parent, std::string_view name) {
    return name == "tile" && (parent.name == "data" || parent.name == "chunk");
  }
  static void add_cell(Node& parent, const char* gid) { parent.text.append(gid).push_back(','); }

 private:
  Lines lines_;
  Budget& memory_;
};

}  // namespace jounce::tiled::syntax
