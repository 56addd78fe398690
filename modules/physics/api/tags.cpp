// Tags, and finding bodies.
module;
#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import jounce.check;
import :operations;
import :records;
import :scratch;
import :state;
import :table;

namespace jounce {
namespace {

bool is_tagged(const WorldImpl& s, Index body, std::string_view tag) {
  bool found = false;
  s.for_each_tag(body, [&](std::string_view own) { found = found || own == tag; });
  return found;
}

}  // namespace

std::optional<Error> validate_tag(std::string_view tag) {
  return Check("Body::add_tag")
      .count("the tag's length", size_of(tag), 1, sizeof(Name) - 1)
      .that(tag.find('\0') == std::string_view::npos, "the tag has a zero byte in it")
      .error();
}

void tag_body(WorldImpl& s, Index body, std::string_view tag) {
  if (is_tagged(s, body, tag)) return;
  const Index added =
      s.free_tag == none ? size_of(s.tags) : std::exchange(s.free_tag, s.tags[s.free_tag].next);
  TagRecord record;
  std::ranges::copy(tag, record.name.begin());
  s.tags.put(added, record);
  Index* link = &s.bodies.edit(body).first_tag;
  while (*link != none) link = &s.tags.edit(*link).next;
  *link = added;
}

void untag_body(WorldImpl& s, Index body, std::optional<std::string_view> tag) {
  for (Index* link = &s.bodies.edit(body).first_tag; *link != none;) {
    TagRecord& record = s.tags.edit(*link);
    if (tag && *tag != record.name.data()) {
      link = &record.next;
    } else {
      *link = std::exchange(record.next, std::exchange(s.free_tag, *link));
    }
  }
}

bool Body::has_tag(std::string_view tag) const {
  return is_tagged(reading(*this, "Body::has_tag"), index(), tag);
}

void Body::add_tag(std::string_view tag) const {
  WorldImpl& s = writing(*this, "Body::add_tag");
  s.enforce(validate_tag(tag));
  tag_body(s, index(), tag);
}

void Body::remove_tag(std::string_view tag) const {
  untag_body(writing(*this, "Body::remove_tag"), index(), tag);
}

Results<std::string_view> Body::tags() const {
  Results<std::string_view> all;
  reading(*this, "Body::tags").for_each_tag(index(), [&](auto tag) { all.push_back(tag); });
  return all;
}

Results<Body> World::bodies_where(FunctionRef<bool(Body)> predicate) const {
  Results<Body> found;
  state_->body_slots.for_each([&](Index index) {
    const Body body = body_handle(*state_, index);
    if (predicate(body)) found.push_back(body);
  });
  return found;
}

Results<Body> World::bodies_tagged(std::string_view tag) const {
  return bodies_where([&](Body body) { return is_tagged(*state_, body.index(), tag); });
}

Results<Body> World::bodies_at(Vec2 point, const QueryFilter& filter) const {
  Results<Body> found;
  for (const Shape shape : overlap_point(point, filter)) {
    if (std::ranges::find(found, shape.body()) == found.end()) found.push_back(shape.body());
  }
  std::ranges::sort(found, {}, &Body::index);
  return found;
}

}  // namespace jounce
