// Building and editing the R-tree (Guttman, 1984).
module;
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "tree_walk.hpp"
module jounce.geometry;

import jounce.check;

namespace jounce {
namespace {

using tree_walk::fan_out;
using tree_walk::Node;
using Item = AabbTree::Item;

constexpr std::uint32_t nowhere = ~std::uint32_t{0};
constexpr float huge = std::numeric_limits<float>::max();
constexpr Aabb no_box{{huge, huge}, {-huge, -huge}};

Aabb box_at(const Node& node, std::uint32_t slot) {
  return {{node.min_x[slot], node.min_y[slot]}, {node.max_x[slot], node.max_y[slot]}};
}

void set_box(Node& node, std::uint32_t slot, const Aabb& box) {
  node.min_x[slot] = box.min.x;
  node.min_y[slot] = box.min.y;
  node.max_x[slot] = box.max.x;
  node.max_y[slot] = box.max.y;
}

Aabb box_round(const Node& node) {
  Aabb box = no_box;
  for (std::uint32_t slot = 0; slot < node.count; ++slot) box = merge(box, box_at(node, slot));
  return box;
}

float girth(const Aabb& box) { return box.size().x + box.size().y; }

/// As `std::nth_element`, whose branches on a comparison are mispredicted half the time. This is
/// Lomuto's partition, with none. It hands over to the other if equal keys or bad luck hold it up.
template <float Vec2::* Axis>
void select(std::span<Item> items, std::size_t count) {
  constexpr std::size_t least_progress_divisor = 32;
  const auto key = [](const Item& item) { return item.box.min.*Axis + item.box.max.*Axis; };
  for (std::size_t left_out = items.size(); left_out > items.size() / least_progress_divisor;) {
    if (count == 0 || count == items.size()) return;
    const float one = key(items.front());
    const float two = key(items.back());
    const float pivot =
        std::max(std::min(one, two), std::min(std::max(one, two), key(items[items.size() / 2])));
    std::size_t below = 0;
    for (Item& item : items) {
      const Item taken = std::exchange(item, items[below]);
      items[below] = taken;
      below += key(taken) < pivot ? 1 : 0;
    }
    left_out = count <= below ? items.size() - below : below;
    items = count <= below ? items.first(below) : items.subspan(below);
    count -= count <= below ? 0 : below;
  }
  std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(count), {}, key);
}

/// Puts the `count` items that come first along the longer axis of their centres at the front.
void split_at(std::span<Item> items, std::size_t count) {
  Aabb spread = no_box;
  for (const Item& item : items) spread = merge(spread, {item.box.center(), item.box.center()});
  if (spread.size().x >= spread.size().y) return select<&Vec2::x>(items, count);
  select<&Vec2::y>(items, count);
}

/// How much a tree's nodes have grown since it was packed. Each level counts alike, and no node for
/// more than a few times, so that one outlier neither hides the rest nor speaks for them.
class Looseness {
 public:
  void add(Node& node, const Aabb& box, std::size_t items) {
    constexpr float most_growth = 4;
    node.least_girth = std::min(node.least_girth, girth(box));
    const auto weight = static_cast<float>(items);
    growth_ +=
        weight * (node.least_girth > 0 ? std::min(girth(box) / node.least_girth, most_growth) : 1);
    weight_ += weight;
  }
  [[nodiscard]] bool calls_for_packing() const {
    constexpr float most_mean_growth = 1.4f;
    return growth_ > most_mean_growth * weight_;
  }

 private:
  float growth_ = 0;
  float weight_ = 0;
};

}  // namespace

class AabbTree::Nodes {
 public:
  Nodes() { assign({}); }

  void assign(std::span<Item> items) {
    for (const Node& node : nodes) {
      for (std::uint32_t slot = 0; node.leaf && slot < node.count; ++slot)
        places[node.child[slot]] = nowhere;
    }
    nodes.clear();
    spare.clear();
    size = items.size();
    root = build(items);
  }

  void refit_all(FunctionRef<Aabb(std::uint32_t)> box_of) {
    Looseness looseness;
    refit_below(root, box_of, looseness);
    if (!looseness.calls_for_packing()) return;
    unpacked_.clear();
    for (const Node& node : nodes) {
      for (std::uint32_t slot = 0; node.leaf && slot < node.count; ++slot)
        unpacked_.push_back({node.child[slot], box_at(node, slot)});
    }
    assign(unpacked_);
  }

  void insert(const Item& item) {
    std::uint32_t at = root;
    while (!nodes[at].leaf) at = nodes[at].child[best_slot(nodes[at], item.box)];
    add_or_split(at, item);
    ++size;
  }

  /// Moves an item within its leaf if that leaves the leaf about as tight.
  bool nudge(const Item& item) {
    const std::uint32_t at = places[item.id] / fan_out;
    if (at != root) {
      const Aabb around = box_at(nodes[nodes[at].parent / fan_out], nodes[at].parent % fan_out);
      if (!around.contains(item.box.center())) return false;
    }
    set_box(nodes[at], places[item.id] % fan_out, item.box);
    refit(at);
    return true;
  }

  void erase(std::uint32_t id) {
    std::uint32_t place = places[id];
    places[id] = nowhere;
    --size;
    for (;;) {
      const std::uint32_t at = place / fan_out;
      Node& node = nodes[at];
      const std::uint32_t last = --node.count;
      if (place % fan_out != last) put(at, place % fan_out, {node.child[last], box_at(node, last)});
      set_box(node, last, no_box);
      if (node.count > 0) return refit(at);
      if (at == root) return assign({});
      spare.push_back(at);
      place = node.parent;
    }
  }

  std::vector<Node> nodes;
  std::vector<std::uint32_t> spare;
  std::vector<std::uint32_t> places;  // of each id, as node * fan_out + slot
  std::uint32_t root = 0;
  std::size_t size = 0;

 private:
  struct Subtree {
    Aabb box = no_box;
    std::size_t items = 0;
  };

  Subtree refit_below(std::uint32_t at, FunctionRef<Aabb(std::uint32_t)> box_of,
                      Looseness& looseness) {
    Node& node = nodes[at];
    Subtree all;
    for (std::uint32_t slot = 0; slot < node.count; ++slot) {
      const Subtree part = node.leaf ? Subtree{box_of(node.child[slot]), 1}
                                     : refit_below(node.child[slot], box_of, looseness);
      set_box(node, slot, part.box);
      all = {merge(all.box, part.box), all.items + part.items};
    }
    looseness.add(node, all.box, all.items);
    return all;
  }

  std::uint32_t make_node(bool leaf) {
    if (spare.empty()) {
      spare.push_back(static_cast<std::uint32_t>(nodes.size()));
      nodes.emplace_back();
    }
    const std::uint32_t at = spare.back();
    spare.pop_back();
    clear(nodes[at]);
    nodes[at].parent = nowhere;
    nodes[at].leaf = leaf;
    return at;
  }

  static void clear(Node& node) {
    for (std::uint32_t slot = 0; slot < fan_out; ++slot) set_box(node, slot, no_box);
    node.count = 0;
    node.least_girth = huge;
  }

  void put(std::uint32_t at, std::uint32_t slot, const Item& entry) {
    set_box(nodes[at], slot, entry.box);
    nodes[at].child[slot] = entry.id;
    if (nodes[at].leaf && entry.id >= places.size())
      places.resize(std::size_t{entry.id} + 1, nowhere);
    (nodes[at].leaf ? places[entry.id] : nodes[entry.id].parent) = at * fan_out + slot;
  }

  void append(std::uint32_t at, const Item& entry) { put(at, nodes[at].count++, entry); }

  std::uint32_t build(std::span<Item> items) {
    const std::uint32_t at = make_node(items.size() <= fan_out);
    if (nodes[at].leaf) {
      for (const Item& item : items) append(at, item);
      return at;
    }
    std::size_t capacity = fan_out;
    while (capacity * fan_out < items.size()) capacity *= fan_out;
    divide(at, items, (items.size() + capacity - 1) / capacity);
    return at;
  }

  void divide(std::uint32_t parent, std::span<Item> items, std::size_t parts) {
    if (parts == 1) {
      const std::uint32_t child = build(items);
      const Aabb box = box_round(nodes[child]);
      nodes[child].least_girth = girth(box);
      return append(parent, {child, box});
    }
    const std::size_t count = items.size() * (parts / 2) / parts;
    split_at(items, count);
    divide(parent, items.first(count), parts / 2);
    divide(parent, items.subspan(count), parts - parts / 2);
  }

  static std::uint32_t best_slot(const Node& node, const Aabb& box) {
    std::uint32_t best = 0;
    float least = huge;
    for (std::uint32_t slot = 0; slot < node.count; ++slot) {
      const Aabb there = box_at(node, slot);
      const float cost = girth(merge(there, box)) - 0.9f * girth(there);
      if (cost < least) best = slot;
      least = std::min(least, cost);
    }
    return best;
  }

  void add_or_split(std::uint32_t at, const Item& entry) {
    if (nodes[at].count < fan_out) {
      append(at, entry);
      return refit(at);
    }
    std::array<Item, fan_out + 1> entries{entry};
    for (std::uint32_t slot = 0; slot < fan_out; ++slot)
      entries[slot + 1] = {nodes[at].child[slot], box_at(nodes[at], slot)};
    split_at(entries, entries.size() / 2);
    const std::uint32_t sibling = make_node(nodes[at].leaf);
    clear(nodes[at]);
    for (std::size_t i = 0; i < entries.size(); ++i)
      append(i < entries.size() / 2 ? sibling : at, entries[i]);
    if (at == root) {
      root = make_node(false);
      append(root, {at, box_round(nodes[at])});
    }
    refit(at);
    add_or_split(nodes[at].parent / fan_out, {sibling, box_round(nodes[sibling])});
  }

  void refit(std::uint32_t at) {
    while (at != root) {
      const std::uint32_t place = nodes[at].parent;
      const Aabb box = box_round(nodes[at]);
      at = place / fan_out;
      if (box == box_at(nodes[at], place % fan_out)) return;
      set_box(nodes[at], place % fan_out, box);
    }
  }

  std::vector<Item> unpacked_;
};

AabbTree::AabbTree() : nodes_(std::make_unique<Nodes>()) {}
AabbTree::AabbTree(AabbTree&&) noexcept = default;
AabbTree& AabbTree::operator=(AabbTree&&) noexcept = default;
AabbTree::~AabbTree() = default;

void AabbTree::assign(std::span<Item> items) { nodes_->assign(items); }

void AabbTree::set(std::uint32_t id, const Aabb& box) {
  if (contains(id) && nodes_->nudge({id, box})) return;
  erase(id);
  nodes_->insert({id, box});
}

void AabbTree::refit(FunctionRef<Aabb(std::uint32_t)> box_of) { nodes_->refit_all(box_of); }

void AabbTree::erase(std::uint32_t id) {
  if (contains(id)) nodes_->erase(id);
}

void AabbTree::reserve(std::size_t count) {
  nodes_->places.reserve(count);
  nodes_->nodes.reserve(count / 2 + 8);
  nodes_->spare.reserve(count / 2 + 8);
}

bool AabbTree::contains(std::uint32_t id) const {
  return id < nodes_->places.size() && nodes_->places[id] != nowhere;
}

std::size_t AabbTree::size() const { return nodes_->size; }

void AabbTree::overlapping(const Aabb& box, FunctionRef<void(std::uint32_t)> visit) const {
  if (nodes_->size == 0) return;
  const auto call = [](const void* context, std::uint32_t id) {
    (*static_cast<const decltype(visit)*>(context))(id);
  };
  tree_walk::overlapping(nodes_->nodes.data(), nodes_->root,
                         {box.min.x, box.min.y, box.max.x, box.max.y}, call, &visit);
}

void AabbTree::along(const Ray& ray, Vec2 half_size,
                     FunctionRef<float(std::uint32_t)> visit) const {
  const StandardFloats floats;
  if (nodes_->size == 0) return;
  const Vec2 heading = normalize(ray.direction);
  const Vec2 low = ray.origin - half_size;
  const Vec2 high = ray.origin + half_size;
  const tree_walk::Beam beam{{low.x, low.y, high.x, high.y},
                             heading.x,
                             heading.y,
                             heading == Vec2{} ? 0 : ray.max_distance};
  const auto call = [](const void* context, std::uint32_t id) {
    return (*static_cast<const decltype(visit)*>(context))(id);
  };
  tree_walk::along(nodes_->nodes.data(), nodes_->root, beam, call, &visit);
}

}  // namespace jounce
