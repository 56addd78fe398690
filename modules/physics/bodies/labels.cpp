module;
#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>
module jounce.physics;

import jounce.check;
import :labels;
import :table;
import :transfer;

namespace jounce {

std::optional<Error> Labels::validate_tag(std::string_view tag) {
  return Check("Body::add_tag")
      .count("the tag's length", size_of(tag), 1, max_length)
      .that(tag.find('\0') == std::string_view::npos, "the tag has a zero byte in it")
      .error();
}

void Labels::set_name(Index body, std::string_view name) {
  if (!name.empty() || body < names_.size()) names_.put(body, text_of(name));
}

Index Labels::find_name(std::string_view name) const {
  for (Index body = 0; body < size_of(names_) && !name.empty(); ++body) {
    if (name == names_[body].data()) return body;
  }
  return none;
}

bool Labels::has_tag(Index body, std::string_view tag) const {
  bool found = false;
  for_each_tag(body, [&](std::string_view own) { found = found || own == tag; });
  return found;
}

void Labels::add_tag(Index body, std::string_view tag) {
  if (has_tag(body, tag)) return;
  const Index added =
      free_tag_ == none ? size_of(tags_) : std::exchange(free_tag_, tags_[free_tag_].next);
  tags_.put(added, {text_of(tag)});
  Index* link = &tag_lists_.grow_and_edit(body).first;
  while (*link != none) link = &tags_.edit(*link).next;
  *link = added;
}

void Labels::remove_tag(Index body, std::string_view tag) {
  remove_tags_if(body, [&](std::string_view own) { return own == tag; });
}

void Labels::for_each_tag(Index body, FunctionRef<void(std::string_view)> visit) const {
  for (Index tag = tag_lists_.or_default(body).first; tag != none; tag = tags_[tag].next)
    visit(tags_[tag].text.data());
}

void Labels::clear(Index body) {
  set_name(body, "");
  remove_tags_if(body, [](std::string_view) { return true; });
}

void Labels::transfer(StateTransfer& parts) { parts(names_, tag_lists_, tags_, free_tag_); }

Labels::Text Labels::text_of(std::string_view text) {
  Text stored{};
  std::ranges::copy(text, stored.begin());
  return stored;
}

void Labels::remove_tags_if(Index body, FunctionRef<bool(std::string_view)> unwanted) {
  if (body >= tag_lists_.size()) return;
  for (Index* link = &tag_lists_.edit(body).first; *link != none;) {
    Tag& tag = tags_.edit(*link);
    if (unwanted(tag.text.data())) {
      *link = std::exchange(tag.next, std::exchange(free_tag_, *link));
    } else {
      link = &tag.next;
    }
  }
}

}  // namespace jounce
