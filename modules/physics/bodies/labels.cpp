module;
#include <algorithm>
#include <array>
#include <cstddef>
#include <deque>
#include <map>
#include <optional>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>
module jounce.physics;

import jounce.check;
import :labels;
import :table;
import :transfer;

namespace jounce {
namespace {

/// Reading this many of a body's tags costs about as much as a search of the directory.
constexpr int tags_read_in_turn = 8;

}  // namespace

std::optional<Error> Labels::validate_tag(std::string_view tag) {
  return Check("Body::add_tag")
      .count("the tag's length", size_of(tag), 1, max_length)
      .that(tag.find('\0') == std::string_view::npos, "the tag has a zero byte in it")
      .error();
}

std::string_view Labels::name(Index body) const {
  const Index label = bodies_.or_default(body).name;
  return label != none ? text_of(label) : "";
}

void Labels::set_name(Index body, std::string_view name) {
  if (name == this->name(body)) return;
  const Index label = name.empty() ? none : acquire(Kind::name, body, name);
  const Index old = std::exchange(bodies_.grow_and_edit(body).name, label);
  if (old != none) release(old);
}

Index Labels::find_name(std::string_view name) const {
  const auto found = directory_.lower_bound({Kind::name, name, 0});
  if (found == directory_.end()) return none;
  const auto& [kind, text, body] = found->first;
  return kind == Kind::name && text == name ? body : none;
}

bool Labels::has_tag(Index body, std::string_view tag) const { return find_tag(body, tag) != none; }

void Labels::add_tag(Index body, std::string_view tag) {
  if (has_tag(body, tag)) return;
  const Index label = acquire(Kind::tag, body, tag);
  BodyLabels& own = bodies_.grow_and_edit(body);
  const Index last = std::exchange(own.last_tag, label);
  links_.edit(label).previous = last;
  (last != none ? links_.edit(last).next : own.first_tag) = label;
}

void Labels::remove_tag(Index body, std::string_view tag) {
  const Index label = find_tag(body, tag);
  if (label == none) return;
  BodyLabels& own = bodies_.edit(body);
  const auto [next, previous] = links_[label];
  (previous != none ? links_.edit(previous).next : own.first_tag) = next;
  (next != none ? links_.edit(next).previous : own.last_tag) = previous;
  release(label);
}

void Labels::for_each_tag(Index body, FunctionRef<void(std::string_view)> visit) const {
  for (Index label = bodies_.or_default(body).first_tag; label != none; label = links_[label].next)
    visit(text_of(label));
}

void Labels::for_each_tagged(std::string_view tag, FunctionRef<void(Index)> visit) const {
  const auto end = directory_.lower_bound({Kind::tag, tag, none});
  for (auto at = directory_.lower_bound({Kind::tag, tag, 0}); at != end; ++at)
    visit(std::get<Index>(at->first));
}

void Labels::clear(Index body) {
  if (body >= bodies_.size()) return;
  set_name(body, "");
  while (bodies_[body].first_tag != none) remove_tag(body, text_of(bodies_[body].first_tag));
}

// Two labels may have traded places, so all that differ are withdrawn before any is published.
void Labels::transfer(StateTransfer& parts) {
  restored_.clear();
  parts.watching(labels_, [&](std::size_t first, std::size_t last) {
    for (auto label = static_cast<Index>(first); label < last; ++label) restored_.push_back(label);
  });
  parts(links_, bodies_, free_label_);
  if (published_.size() < labels_.size()) published_.resize(labels_.size());
  for (const Index label : restored_) {
    if (published_[label].body != none && published_[label] != labels_.or_default(label))
      withdraw(label);
  }
  for (const Index label : restored_) {
    if (published_[label].body == none && labels_.or_default(label).body != none) publish(label);
  }
}

Index Labels::find_tag(Index body, std::string_view tag) const {
  Index label = bodies_.or_default(body).first_tag;
  for (int read = 0; read < tags_read_in_turn; ++read, label = links_[label].next) {
    if (label == none || text_of(label) == tag) return label;
  }
  const auto found = directory_.find({Kind::tag, tag, body});
  return found != directory_.end() ? found->second : none;
}

std::string_view Labels::text_of(Index label) const { return published_[label].text.data(); }

Labels::Key Labels::key_of(Index label) const {
  return {published_[label].kind, text_of(label), published_[label].body};
}

Index Labels::acquire(Kind kind, Index body, std::string_view text) {
  Label made{.body = body, .kind = kind};
  std::ranges::copy(text, made.text.begin());
  const Index label =
      free_label_ == none ? size_of(labels_) : std::exchange(free_label_, links_[free_label_].next);
  labels_.put(label, made);
  links_.put(label, {});
  if (label == published_.size()) published_.emplace_back();
  publish(label);
  return label;
}

void Labels::release(Index label) {
  withdraw(label);
  labels_.edit(label).body = none;
  links_.edit(label).next = std::exchange(free_label_, label);
}

void Labels::publish(Index label) {
  published_[label] = labels_[label];
  if (spare_nodes_.empty()) {
    directory_.emplace(key_of(label), label);
    return;
  }
  spare_nodes_.back().key() = key_of(label);
  spare_nodes_.back().mapped() = label;
  directory_.insert(std::move(spare_nodes_.back()));
  spare_nodes_.pop_back();
}

// The text stays until the label is next used.
void Labels::withdraw(Index label) {
  spare_nodes_.push_back(directory_.extract(key_of(label)));
  published_[label].body = none;
}

}  // namespace jounce
