#include "xml.hpp"

#include <pugixml.hpp>

namespace jounce::tiled::syntax {
namespace {

std::optional<Fault> convert(Builder& builder, pugi::xml_node from, Node& to, std::size_t depth) {
  if (auto fault =
          builder.open(to, from.name(), static_cast<std::size_t>(from.offset_debug()), depth))
    return fault;
  for (const pugi::xml_attribute attribute : from.attributes())
    if (auto fault = builder.add_attribute(to, attribute.name(), attribute.value())) return fault;
  for (const pugi::xml_node child : from.children()) {
    if (child.type() != pugi::node_element) {
      to.text += child.value();
    } else if (Builder::is_cell(to, child.name())) {
      Builder::add_cell(to, child.attribute("gid").as_string("0"));
    } else if (auto fault = convert(builder, child, to.children.emplace_back(), depth + 1)) {
      return fault;
    }
  }
  return std::nullopt;
}

}  // namespace

// pugixml tells the encoding from a file's first four bytes, whatever follows them.
std::optional<std::endian> utf16_order(std::string_view bytes) {
  const std::string_view head = bytes.substr(0, 4);
  switch (pugi::xml_document().load_buffer(head.data(), head.size()).encoding) {
    case pugi::encoding_utf16_le: return std::endian::little;
    case pugi::encoding_utf16_be: return std::endian::big;
    default: return std::nullopt;
  }
}

std::optional<Fault> parse_xml(std::string_view text, Budget& memory, Node& root) {
  constexpr std::size_t per_tag = 128, per_attribute = 40;  // bytes, with 64-bit pointers
  if (!memory.spend(parser_bytes(text, per_tag, per_attribute))) return Fault{1, memory.refusal()};
  // pugixml expands no entities of a document's own, and fetches nothing.
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer(text.data(), text.size());
  if (!result) {
    return Fault{Lines(text).at(static_cast<std::size_t>(result.offset)),
                 std::string("bad XML: ") + result.description()};
  }
  Builder builder(text, memory);
  return convert(builder, document.document_element(), root, 1);
}

}  // namespace jounce::tiled::syntax
