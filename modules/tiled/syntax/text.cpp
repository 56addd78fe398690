// Text encodings, and the choice between the two formats.
#include <cwchar>
#include <locale>

#include "syntax.hpp"

namespace jounce::tiled::syntax {
namespace {

/// As UTF-8, or nothing if it is not UTF-16. It is converted ahead of the parsers because
/// nlohmann_json takes no UTF-16 bytes, and pugixml gives offsets into a copy that it does not
/// show.
std::optional<std::string> from_utf16(std::string_view bytes, bool big_endian) {
  std::u16string units(bytes.size() / 2, u'\0');
  for (std::size_t i = 0; i < units.size(); ++i) {
    const auto first = static_cast<unsigned char>(bytes[2 * i]);
    const auto second = static_cast<unsigned char>(bytes[2 * i + 1]);
    units[i] = static_cast<char16_t>(big_endian ? first << 8 | second : second << 8 | first);
  }
  constexpr std::size_t max_bytes_per_unit = 3;  // the two units of a surrogate pair give four
  std::u8string text(units.size() * max_bytes_per_unit, u8'\0');
  using Facet = std::codecvt<char16_t, char8_t, std::mbstate_t>;
  std::mbstate_t state{};
  const char16_t* read = nullptr;
  char8_t* written = nullptr;
  const auto result = std::use_facet<Facet>(std::locale::classic())
                          .out(state, units.data(), units.data() + units.size(), read, text.data(),
                               text.data() + text.size(), written);
  if (result != Facet::ok) return std::nullopt;
  return std::string(text.data(), written);
}

}  // namespace

std::string_view trim(std::string_view text) {
  const auto blank = [](char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; };
  while (!text.empty() && blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view clip(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return text;
  while (bytes > 0 && (text[bytes] & 0xC0) == 0x80) --bytes;  // 10xxxxxx continues a character
  return text.substr(0, bytes);
}

std::string quote(std::string_view text) {
  constexpr std::size_t max_bytes = 60;  // leaves room on a line for the rest of the message
  std::string shown(clip(text, max_bytes));
  for (char& c : shown) c = static_cast<unsigned char>(c) < ' ' ? ' ' : c;
  return '"' + shown + (shown.size() < text.size() ? "...\"" : "\"");
}

std::optional<Fault> parse(std::string_view bytes, Budget& memory, Node& root) {
  std::optional<std::string> converted;
  if (const std::optional<std::endian> order = utf16_order(bytes)) {
    converted = from_utf16(bytes, order == std::endian::big);
    if (!converted) return Fault{1, "the file begins as UTF-16, but has an unpaired surrogate"};
    bytes = *converted;
  }
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  while (bytes.starts_with(byte_order_mark)) bytes.remove_prefix(byte_order_mark.size());
  const std::string_view content = trim(bytes);
  if (content.empty()) return Fault{1, "the file is empty"};
  if (content.front() == '<') return parse_xml(bytes, memory, root);
  if (content.front() == '{') return parse_json(bytes, memory, root);
  return Fault{1, "the file is neither XML nor a JSON object"};
}

}  // namespace jounce::tiled::syntax
