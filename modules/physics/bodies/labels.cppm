// The owner of bodies' names and tags, which no phase of the step reads.
module;
#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
module jounce.physics:labels;

import jounce.geometry;
import :table;
import :transfer;

namespace jounce {

class Labels {
 public:
  /// Bytes in a name or a tag. With its terminator, a name fills a cache line.
  static constexpr std::size_t max_length = 63;

  static std::optional<Error> validate_tag(std::string_view tag);

  [[nodiscard]] inline std::string_view name(Index body) const {
    return body < names_.size() ? names_[body].data() : "";
  }
  void set_name(Index body, std::string_view name);
  /// The lowest body with this name, or none.
  [[nodiscard]] Index find_name(std::string_view name) const;

  [[nodiscard]] bool has_tag(Index body, std::string_view tag) const;
  void add_tag(Index body, std::string_view tag);
  void remove_tag(Index body, std::string_view tag);
  void for_each_tag(Index body, FunctionRef<void(std::string_view)> visit) const;

  void clear(Index body);
  void transfer(StateTransfer& parts);

 private:
  using Text = std::array<char, max_length + 1>;
  struct Tag {
    Text text{};
    Index next = none;  // of its body's, or of the free ones
  };
  struct TagList {
    Index first = none;
  };

  static Text text_of(std::string_view text);
  void remove_tags_if(Index body, FunctionRef<bool(std::string_view)> unwanted);

  Table<Text> names_;
  Table<TagList> tag_lists_;
  Table<Tag> tags_;
  Index free_tag_ = none;
};

}  // namespace jounce
