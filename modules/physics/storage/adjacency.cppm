// The edges of a graph at each of its vertices.
module;
#include <array>
#include <vector>
module jounce.physics:adjacency;

import jounce.geometry;
import :prefetch;
import :table;
import :transfer;

namespace jounce {

/// Keeps, for each vertex (a body or a shape), a doubly linked list of the edges (joints or
/// contacts) that it is at one end of, newest first. A node of a list is named by a key: twice the
/// edge, plus the end.
template <class Edge>
class Adjacency {
 public:
  inline const Edge& operator[](Index edge) const { return nodes_[edge].edge; }
  inline Edge& edit(Index edge) { return nodes_.grow_and_edit(edge).edge; }
  [[nodiscard]] inline Index size() const { return size_of(nodes_); }
  [[nodiscard]] inline Index degree(Index vertex) const { return lists_.or_default(vertex).count; }
  [[nodiscard]] inline Index first_key(Index vertex) const {
    return lists_.or_default(vertex).first;
  }

  inline void link(Index edge, Index end, Index vertex) {
    List& list = lists_.grow_and_edit(vertex);
    const Index key = 2 * edge + end;
    nodes_.edit(edge).next[end] = list.first;
    nodes_.edit(edge).previous[end] = none;
    if (list.first != none) nodes_.edit(list.first / 2).previous[list.first % 2] = key;
    list = {key, list.count + 1};
  }

  inline void unlink(Index edge, Index end, Index vertex) {
    List& list = lists_.edit(vertex);
    const Index next = nodes_[edge].next[end];
    const Index previous = nodes_[edge].previous[end];
    if (next != none) nodes_.edit(next / 2).previous[next % 2] = previous;
    (previous != none ? nodes_.edit(previous / 2).next[previous % 2] : list.first) = next;
    --list.count;
  }

  /// These ask for the memory that `link` and `unlink` will write.
  inline void prepare_to_link(Index vertex) const {
    if (const Index key = first_key(vertex); key != none) prefetch_start(nodes_[key / 2]);
  }
  inline void prepare_to_unlink(Index edge) const {
    const Node& node = nodes_[edge];
    for (const Index key : {node.next[0], node.next[1], node.previous[0], node.previous[1]})
      prefetch_start(nodes_[key != none ? key / 2 : edge]);
  }

  inline void bring_to_front(Index edge, Index end, Index vertex) {
    unlink(edge, end, vertex);
    link(edge, end, vertex);
  }

  /// Calls `visit(edge, end)`, which may unlink the edge that it is given.
  template <class Visit>
  inline void for_each(Index vertex, Visit visit) const {
    for (Index key = first_key(vertex); key != none;) {
      const Index current = key;
      key = nodes_[key / 2].next[key % 2];
      visit(current / 2, current % 2);
    }
  }

  /// The first edge for which `wanted(edge, end)` holds, or none.
  template <class Wanted>
  [[nodiscard]] inline Index find(Index vertex, Wanted wanted) const {
    for (Index key = first_key(vertex); key != none; key = nodes_[key / 2].next[key % 2]) {
      if (wanted(key / 2, key % 2)) return key / 2;
    }
    return none;
  }

  inline void transfer(StateTransfer& parts) { parts(nodes_, lists_); }

 private:
  struct Node {
    std::array<Index, 2> next{};
    std::array<Index, 2> previous{};
    Edge edge{};
  };
  struct List {
    Index first = none;
    Index count = 0;
  };

  Table<Node> nodes_;
  Table<List> lists_;
};

}  // namespace jounce
