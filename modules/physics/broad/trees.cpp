module;
#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <mutex>
#include <span>
#include <utility>
#include <vector>
module jounce.physics;

import :buffers;
import :proxy;
import :table;
import :trees;

namespace jounce {
namespace {

// Building a tree anew is cheaper than editing a third of it, and gives a better tree. It has a
// fixed cost of some tens of edits, and for a resting tree it reads every shape of the world, at
// about a 64th of the cost of an edit.
constexpr std::size_t edited_share_divisor = 3;
constexpr std::size_t edits_per_rebuild = 32;
constexpr std::size_t reads_per_edit = 64;
/// After this many steps, a refit would most likely have to pack the tree again anyway.
constexpr int idle_refits_before_abandoning = 16;

}  // namespace

Tree ShapeTrees::tree_for(Index shape) const {
  if (!shapes_.slots().alive(shape)) return Tree::neither;
  const Index body = shapes_.body(shape);
  if (bodies_.is_awake(body)) return Tree::awake;
  if (!bodies_[body].flags.enabled) return Tree::neither;
  return bodies_[body].type == BodyType::fixed ? Tree::fixed : Tree::asleep;
}

void ShapeTrees::mark(Index shape) {
  ready_.store(false, std::memory_order_relaxed);
  if (shape >= is_marked_.size()) {
    grow_to(is_marked_, std::max(shapes_.slots().end(), shape + 1));
    marked_.reserve(is_marked_.size());
  }
  if (std::exchange(is_marked_[shape], 1) == 0) marked_.push_back(shape);
}

void ShapeTrees::mark_all_awake() {
  ready_.store(false, std::memory_order_relaxed);
  if (!keeps_awake()) return;
  awake_ = ++idle_refits_ > idle_refits_before_abandoning ? Upkeep::abandoned : Upkeep::stale_boxes;
}

bool ShapeTrees::is_filed_as_awake(Index shape) const {
  if (tree_for(shape) != Tree::awake) return false;
  if (keeps_awake()) return (*this)[Tree::awake].contains(shape);
  return !(*this)[Tree::fixed].contains(shape) && !(*this)[Tree::asleep].contains(shape);
}

void ShapeTrees::fit_awake(FunctionRef<Aabb(Index)> box_of) {
  if (!marked_.empty()) apply_marks();
  AabbTree& tree = trees_[static_cast<std::size_t>(Tree::awake)];
  idle_refits_ = 0;
  if (std::exchange(awake_, Upkeep::current) != Upkeep::abandoned) return tree.refit(box_of);
  items_.clear();
  for (const Index body : bodies_.awake())
    shapes_.for_each_of(body, [&](Index shape) { items_.push_back({shape, box_of(shape)}); });
  tree.assign(items_);
}

void ShapeTrees::update(bool awake_too) {
  if (!marked_.empty()) apply_marks();
  if (awake_too && all_awake_marked()) fit_awake([&](Index shape) { return proxies_[shape].box; });
}

const ShapeTrees::All& ShapeTrees::current() {
  if (!ready_.load(std::memory_order_acquire)) {
    const std::scoped_lock lock(mutex_);
    if (!ready_.load(std::memory_order_relaxed)) {
      update(true);
      ready_.store(true, std::memory_order_release);
    }
  }
  return trees_;
}

/// One that is not the awake one.
void ShapeTrees::rebuild(Tree tree) {
  items_.clear();
  shapes_.slots().for_each([&](Index shape) {
    if (tree_for(shape) == tree) items_.push_back({shape, proxies_[shape].box});
  });
  trees_[static_cast<std::size_t>(tree)].assign(items_);
}

void ShapeTrees::apply_marks() {
  std::array<std::size_t, std::tuple_size_v<All> + 1> edits{};
  for (const Index shape : marked_) ++edits[static_cast<std::size_t>(tree_for(shape))];
  const auto worth_rebuilding = [&](Tree tree) {
    const std::size_t count = edits[static_cast<std::size_t>(tree)];
    return count > edits_per_rebuild + (*this)[tree].size() / edited_share_divisor &&
           (tree == Tree::awake || count > shapes_.slots().end() / reads_per_edit);
  };
  if (worth_rebuilding(Tree::awake)) awake_ = Upkeep::abandoned;
  for (const Tree tree : {Tree::fixed, Tree::asleep, Tree::awake}) {
    if (tree == Tree::awake && !keeps_awake()) continue;
    if (worth_rebuilding(tree)) {
      rebuild(tree);
      continue;
    }
    AabbTree& edited = trees_[static_cast<std::size_t>(tree)];
    for (const Index shape : marked_) {
      if (tree_for(shape) == tree) {
        edited.set(shape, proxies_[shape].box);
      } else {
        edited.erase(shape);
      }
    }
  }
  for (const Index shape : marked_) is_marked_[shape] = 0;
  marked_.clear();
}

}  // namespace jounce
