// Typed, checked access to a parsed file.
module;
#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "../syntax/syntax.hpp"
module jounce.tiled:element;

import jounce.draw;

namespace jounce::tiled {

/// No coordinate, size or factor in a file may be larger.
inline constexpr float largest_value = 1e9f;

/// A node that knows its file. An attribute that is there but wrong is an `Error`.
class Element {
 public:
  Element(const syntax::Node& node, const std::filesystem::path& file, std::string_view owner = {});

  /// "file:line: what this is: cause".
  [[nodiscard]] std::string message(std::string_view cause) const;
  /// Raises that.
  [[noreturn]] void fail(std::string_view cause) const;
  [[noreturn]] void refuse(std::string_view attribute, std::string_view requirement) const;

  [[nodiscard]] const std::filesystem::path& file() const { return *file_; }
  [[nodiscard]] std::string_view tag() const { return node_->name; }
  [[nodiscard]] std::string_view content() const { return node_->text; }
  [[nodiscard]] std::optional<Element> child(std::string_view tag) const;
  /// All of them, or those with one tag.
  [[nodiscard]] std::vector<Element> children(std::string_view tag = {}) const;

  [[nodiscard]] bool has(std::string_view name) const { return node_->find(name) != nullptr; }
  [[nodiscard]] std::string_view text(std::string_view name, std::string_view fallback = {}) const;
  [[nodiscard]] bool flag(std::string_view name, bool fallback) const;
  [[nodiscard]] float number(std::string_view name, float fallback) const;
  [[nodiscard]] Vec2 vector(std::string_view x, std::string_view y, Vec2 fallback = {}) const;
  /// Without a fallback, the attribute must be there.
  [[nodiscard]] std::int64_t whole(std::string_view name, std::int64_t low, std::int64_t high,
                                   std::optional<std::int64_t> fallback = {}) const;
  [[nodiscard]] int integer(std::string_view name, int low, int high,
                            std::optional<int> fallback = {}) const;
  /// The place of the value among the choices. The first is the default.
  [[nodiscard]] int choice(std::string_view name,
                           std::initializer_list<std::string_view> choices) const;
  [[nodiscard]] std::optional<Color> color(std::string_view name) const;
  /// The file that an attribute names, with either kind of slash, from this file's folder. A URL
  /// stays as it is.
  [[nodiscard]] std::filesystem::path path(std::string_view name) const;
  /// A name that will be matched against others, and so is limited in length.
  [[nodiscard]] std::string_view identifier(std::string_view name) const;
  /// Tiled 1.9 writes "class" where other versions write "type".
  [[nodiscard]] std::string_view class_name() const;

 private:
  const syntax::Node* node_;
  const std::filesystem::path* file_;
  std::string_view owner_;  ///< The name of the nearest element around it that has one.
};

}  // namespace jounce::tiled
