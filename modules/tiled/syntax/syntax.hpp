// From bytes to a tree, and from encoded cells to numbers. The sources behind this header are the
// only ones that see pugixml, nlohmann_json, zlib and zstd, and they import no module.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace jounce::tiled::syntax {

/// Of XML elements, or of JSON objects and arrays. It bounds every recursion over a tree.
inline constexpr std::size_t max_depth = 128;
/// Of one element. They are searched in turn, so this keeps reading linear in the file's size.
inline constexpr std::size_t max_attributes = 1000;

struct Attribute {
  std::string name{};
  std::string value{};
  std::string_view type = "string";  ///< What JSON wrote it as: "string", "float" or "bool".
};

/// An element, under the names that Tiled's XML uses, whichever format the file was in.
struct Node {
  std::string name{};
  std::string text{};
  std::vector<Attribute> attributes{};
  std::vector<Node> children{};
  std::uint32_t line = 0;
  bool array = false;  ///< It stands for a JSON array.

  [[nodiscard]] const std::string* find(std::string_view attribute) const {
    for (const Attribute& one : attributes) {
      if (one.name == attribute) return &one.value;
    }
    return nullptr;
  }
};

struct Fault {
  std::uint32_t line = 0;
  std::string cause{};
};

/// What is left of one of the limits of a `LoadOptions`.
class Budget {
 public:
  Budget(std::size_t limit, std::string_view unit, std::string_view field)
      : limit_(limit), left_(limit), unit_(unit), field_(field) {}

  [[nodiscard]] bool spend(std::size_t amount) {
    if (amount > left_) return false;
    left_ -= amount;
    return true;
  }
  [[nodiscard]] std::string refusal() const {
    return "the map needs more than " + std::to_string(limit_) + " " + std::string(unit_) +
           ", the limit that LoadOptions::" + std::string(field_) + " sets";
  }

 private:
  std::size_t limit_;
  std::size_t left_;
  std::string_view unit_;
  std::string_view field_;
};

/// What a node and an attribute cost, with the room that a growing vector keeps spare.
inline constexpr std::size_t node_bytes = 2 * 128;
inline constexpr std::size_t attribute_bytes = 2 * 80;

/// Turns offsets into line numbers, in linear time if they come in order.
class Lines {
 public:
  explicit Lines(std::string_view text) : text_(text) {}

  std::uint32_t at(std::size_t offset) {
    for (; seen_ < std::min(offset, text_.size()); ++seen_) line_ += text_[seen_] == '\n' ? 1 : 0;
    return line_;
  }

 private:
  std::string_view text_;
  std::size_t seen_ = 0;
  std::uint32_t line_ = 1;
};

/// XML or JSON, told apart by content, in UTF-8 or UTF-16. A JSON root that does not say what it
/// is gets no name.
std::optional<Fault> parse(std::string_view bytes, Budget& memory, Node& root);
/// Nothing for a file that is not in UTF-16.
std::optional<std::endian> utf16_order(std::string_view bytes);

std::optional<Fault> parse_xml(std::string_view text, Budget& memory, Node& root);
std::optional<Fault> parse_json(std::string_view text, Budget& memory, Node& root);

/// Rearranges a literal tree of JSON into the one that the same file would give as XML.
void translate_json(Node& root);

/// Decodes exactly `count` tile numbers, or says why not.
std::optional<std::string> decode_cells(std::string_view text, std::string_view encoding,
                                        std::string_view compression, std::size_t count,
                                        std::vector<std::uint32_t>& cells);

/// Adds to `bytes`, or says why not.
std::optional<std::string> decode_base64(std::string_view text, std::vector<unsigned char>& bytes);

struct Match {
  std::string name;
  std::array<std::string, 2> captures;
};
/// The names in which a regular expression of two groups is found; or what the expression must be.
std::optional<std::string> match_names(std::string_view expression,
                                       const std::vector<std::string>& names,
                                       std::vector<Match>& matches);

/// In quotes, and cut short if it is long, for a message.
std::string quote(std::string_view text);
std::string_view trim(std::string_view text);
/// At most `bytes` of UTF-8 text, without splitting a character.
std::string_view clip(std::string_view text, std::size_t bytes);

}  // namespace jounce::tiled::syntax
