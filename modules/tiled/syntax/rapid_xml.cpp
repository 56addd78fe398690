// Stands in for xml.cpp where there is no pugixml, with the RapidXML that is in Boost's headers.
// Boost's public reader over it gives no line numbers.
#include <boost/property_tree/detail/rapidxml.hpp>

#include "xml.hpp"

namespace jounce::tiled::syntax {
namespace {

namespace rapid = boost::property_tree::detail::rapidxml;
using Element = rapid::xml_node<>;

constexpr std::size_t nowhere = std::string_view::npos;

/// Where the markup that begins at `start` has its last character.
std::size_t end_of_markup(std::string_view text, std::size_t start) {
  const std::string_view rest = text.substr(start);
  if (rest.starts_with("<!--")) return text.find("-->", start + 4);
  if (rest.starts_with("<![CDATA[")) return text.find("]]>", start);
  if (rest.starts_with("<?")) return text.find("?>", start);
  std::size_t at = text.find_first_of("\"'<>", start + 1);
  while (at != nowhere && (text[at] == '"' || text[at] == '\'')) {
    at = text.find(text[at], at + 1);
    if (at != nowhere) at = text.find_first_of("\"'<>", at + 1);
  }
  return at;
}

/// RapidXML calls itself for each level, with no limit, so the levels are counted first.
std::optional<Fault> check_depth(std::string_view text) {
  std::size_t depth = 0;
  for (std::size_t start = text.find('<'); start != nowhere;) {
    const std::size_t end = end_of_markup(text, start);
    if (end == nowhere) return Fault{Lines(text).at(start), "bad XML: a tag is not closed"};
    const char kind = text[start + 1];
    if (kind == '/') {
      depth -= std::min<std::size_t>(depth, 1);
    } else if (kind != '!' && kind != '?' && text[end - 1] != '/' && ++depth > max_depth) {
      return too_deep(Lines(text).at(start));
    }
    start = text.find('<', end);
  }
  return std::nullopt;
}

/// Names point into the parsed copy, which begins at `base`.
std::optional<Fault> convert(Builder& builder, const char* base, const Element& from, Node& to,
                             std::size_t depth) {
  if (auto fault =
          builder.open(to, from.name(), static_cast<std::size_t>(from.name() - base), depth))
    return fault;
  for (const auto* one = from.first_attribute(); one != nullptr; one = one->next_attribute())
    if (auto fault = builder.add_attribute(to, one->name(), one->value())) return fault;
  for (const Element* child = from.first_node(); child != nullptr; child = child->next_sibling()) {
    if (child->type() != rapid::node_element) {
      if (!trim(child->value()).empty()) to.text += child->value();
    } else if (Builder::is_cell(to, child->name())) {
      const auto* gid = child->first_attribute("gid");
      Builder::add_cell(to, gid != nullptr ? gid->value() : "0");
    } else if (auto fault = convert(builder, base, *child, to.children.emplace_back(), depth + 1)) {
      return fault;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::endian> utf16_order(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return std::endian::little;
  if (bytes.starts_with("\xFE\xFF")) return std::endian::big;
  return std::nullopt;
}

std::optional<Fault> parse_xml(std::string_view text, Budget& memory, Node& root) {
  if (!memory.spend(2 * text.size() +
                    parser_bytes(text, 2 * sizeof(Element), sizeof(rapid::xml_attribute<>))))
    return Fault{1, memory.refusal()};
  // It is parsed in place. XML reads a Windows line ending as a plain one, and RapidXML does not.
  std::string plain(text);
  std::erase(plain, '\r');
  if (auto fault = check_depth(plain)) return fault;
  std::string copy = plain;
  rapid::xml_document<> document;
  try {
    document.parse<rapid::parse_validate_closing_tags>(copy.data());
  } catch (const rapid::parse_error& error) {
    return Fault{Lines(plain).at(static_cast<std::size_t>(error.where<char>() - copy.data())),
                 std::string("bad XML: ") + error.what()};
  }
  if (document.first_node() == nullptr) return Fault{1, "bad XML: it has no element"};
  Builder builder(plain, memory);
  return convert(builder, copy.data(), *document.first_node(), root, 1);
}

}  // namespace jounce::tiled::syntax
