// Tags, and finding bodies.
module;
#include <algorithm>
#include <optional>
#include <string_view>
module jounce.physics;

import :labels;
import :table;
import :world_impl;

namespace jounce {

bool Body::has_tag(std::string_view tag) const {
  return reading(*this, "Body::has_tag").labels.has_tag(index(), tag);
}

void Body::add_tag(std::string_view tag) const {
  WorldImpl& w = writing(*this, "Body::add_tag");
  w.guard.enforce(Labels::validate_tag(tag));
  w.labels.add_tag(index(), tag);
}

void Body::remove_tag(std::string_view tag) const {
  writing(*this, "Body::remove_tag").labels.remove_tag(index(), tag);
}

Results<std::string_view> Body::tags() const {
  Results<std::string_view> all;
  reading(*this, "Body::tags").labels.for_each_tag(index(), [&](auto tag) { all.push_back(tag); });
  return all;
}

std::optional<Body> World::find_body(std::string_view name) const {
  const Index body = state_->labels.find_name(name);
  return body != none ? std::optional(state_->bodies.handle(body)) : std::nullopt;
}

Results<Body> World::bodies_where(FunctionRef<bool(Body)> predicate) const {
  Results<Body> found;
  state_->bodies.slots().for_each([&](Index index) {
    const Body body = state_->bodies.handle(index);
    if (predicate(body)) found.push_back(body);
  });
  return found;
}

Results<Body> World::bodies_tagged(std::string_view tag) const {
  return bodies_where([&](Body body) { return state_->labels.has_tag(body.index(), tag); });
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
