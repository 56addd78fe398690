// A spatial index, for use apart from a world.
module;
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
export module jounce.geometry:tree;

import jounce.math;
import :cast;

export namespace jounce {

/// A spatial index of boxes, each under a small whole-number id: an R-tree of eight-way nodes.
/// Several threads may search it at once. The order in which it finds things is unspecified.
class AabbTree {
 public:
  struct Item {
    std::uint32_t id = 0;
    Aabb box{};
  };

  AabbTree();
  AabbTree(AabbTree&&) noexcept;
  AabbTree& operator=(AabbTree&&) noexcept;
  ~AabbTree();

  /// Replaces the contents with a well-packed tree of items with different ids, reordering them.
  void assign(std::span<Item> items);
  /// Adds an item, or moves the one that has this id.
  void set(std::uint32_t id, const Aabb& box);
  /// Gives every item a new box, far faster than `set` would. The tree is packed again only once
  /// that has left it loose.
  void refit(FunctionRef<Aabb(std::uint32_t id)> box_of);
  /// Does nothing for an id that is not there.
  void erase(std::uint32_t id);
  /// Makes room for ids below `count`, so that no later call need allocate.
  void reserve(std::size_t count);

  [[nodiscard]] bool contains(std::uint32_t id) const;
  [[nodiscard]] std::size_t size() const;

  void overlapping(const Aabb& box, FunctionRef<void(std::uint32_t id)> visit) const;
  /// Visits the items met by a box of `half_size` whose centre follows the ray, roughly nearest
  /// first. `visit` returns the distance beyond which nothing more is wanted.
  void along(const Ray& ray, Vec2 half_size, FunctionRef<float(std::uint32_t id)> visit) const;

 private:
  class Nodes;
  std::unique_ptr<Nodes> nodes_;
};

}  // namespace jounce
