// JSON as a literal tree: a member with a plain value is an attribute, and any other is a child.
#include <array>
#include <charconv>
#include <iterator>
#include <nlohmann/json.hpp>
#include <utility>

#include "syntax.hpp"

namespace jounce::tiled::syntax {
namespace {

/// Walks the text, and leaves word of how far the parser has come, which it does not tell itself.
struct Cursor {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  reference operator*() const { return *at; }
  Cursor& operator++() {
    ++at;
    ++*consumed;
    return *this;
  }
  bool operator==(const Cursor& other) const { return at == other.at; }

  const char* at;
  std::size_t* consumed;
};

/// Receives the parser's events. Each returns whether to go on.
class Builder {
 public:
  Builder(std::string_view text, Budget& memory, Node& root)
      : text_(text), lines_(text), memory_(memory), root_(root) {}

  std::optional<Fault> run() {
    const char* const first = text_.data();
    nlohmann::json::sax_parse(Cursor{first, &consumed_}, Cursor{first + text_.size(), &consumed_},
                              this);
    return fault_;
  }

  bool null() { return open_.back()->array ? add("null", "string") : true; }
  bool boolean(bool value) { return add(value ? "true" : "false", "bool"); }
  bool number_integer(std::int64_t value) { return add_number(value); }
  bool number_unsigned(std::uint64_t value) { return add_number(value); }
  bool number_float(double value, const std::string&) { return add_number(value); }
  bool string(std::string& value) { return add(value, "string"); }
  bool binary(nlohmann::json::binary_t&) { return true; }
  bool key(std::string& name) {
    key_ = name;
    return true;
  }
  bool start_object(std::size_t) { return open(false); }
  bool start_array(std::size_t) { return open(true); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool parse_error(std::size_t, const std::string&, const std::exception& error) {
    // The library's message starts with a code and a place of its own, and can end in a long quote.
    std::string_view cause = error.what();
    const std::size_t dash = cause.find(" - ");
    cause.remove_prefix(dash == std::string_view::npos ? cause.find(' ') + 1 : dash + 3);
    constexpr std::size_t max_bytes = 120;
    return refuse("bad JSON: " +
                  std::string(clip(cause.substr(0, cause.find("; last")), max_bytes)));
  }

 private:
  bool refuse(std::string cause) {
    fault_ = Fault{lines_.at(consumed_), std::move(cause)};
    return false;
  }
  bool spend(std::size_t bytes) { return memory_.spend(bytes) || refuse(memory_.refusal()); }

  bool open(bool array) {
    if (open_.size() == max_depth)
      return refuse("values are nested more than " + std::to_string(max_depth) + " deep");
    if (!spend(node_bytes)) return false;
    Node& node = open_.empty() ? root_ : open_.back()->children.emplace_back();
    node = {.name = std::exchange(key_, {}), .line = lines_.at(consumed_), .array = array};
    if (node.name == "properties") ++in_properties_;
    open_.push_back(&node);
    return true;
  }

  bool close() {
    if (open_.back()->name == "properties") --in_properties_;
    open_.pop_back();
    key_.clear();
    return true;
  }

  template <class Number>
  bool add_number(Number value) {
    std::array<char, 32> digits{};  // a double takes at most 24
    const char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
    return add({digits.data(), static_cast<std::size_t>(end - digits.data())}, "float");
  }

  bool add(std::string_view value, std::string_view type) {
    Node& parent = *open_.back();
    if (!parent.array) {
      if (parent.attributes.size() == max_attributes)
        return refuse("an object has over " + std::to_string(max_attributes) + " members");
      if (!spend(attribute_bytes)) return false;
      parent.attributes.push_back({std::exchange(key_, {}), std::string(value), type});
    } else if (parent.name == "data" && in_properties_ == 0) {
      // Cells become CSV, since a node for each would be a hundred times the size.
      parent.text.append(value).push_back(',');
    } else {
      if (!spend(node_bytes + attribute_bytes)) return false;
      parent.children.push_back(
          {.attributes = {{"", std::string(value), type}}, .line = parent.line});
    }
    return true;
  }

  std::string_view text_;
  std::size_t consumed_ = 0;
  Lines lines_;
  Budget& memory_;
  Node& root_;
  std::vector<Node*> open_;
  std::string key_;
  int in_properties_ = 0;
  std::optional<Fault> fault_;
};

}  // namespace

std::optional<Fault> parse_json(std::string_view text, Budget& memory, Node& root) {
  std::optional<Fault> fault = Builder(text, memory, root).run();
  if (!fault) translate_json(root);
  return fault;
}

}  // namespace jounce::tiled::syntax
