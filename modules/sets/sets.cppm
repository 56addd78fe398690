/// Which of some numbered things hold together. Not part of the public API.
module;
#include <algorithm>
#include <cstddef>
#include <numeric>
#include <vector>
export module jounce.sets;

export namespace jounce {

template <class Index>
class DisjointSets {
 public:
  inline explicit DisjointSets(std::size_t count = 0) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), Index{0});
  }

  inline Index add() { return parents_.emplace_back(static_cast<Index>(parents_.size())); }
  [[nodiscard]] inline std::size_t size() const { return parents_.size(); }

  /// The member that stands for its set.
  inline Index find(Index i) {
    while (parents_[i] != i) i = parents_[i] = parents_[parents_[i]];
    return i;
  }
  /// The set of `kept` takes in that of `other`.
  inline void join(Index kept, Index other) {
    const Index root = find(kept);
    parents_[find(other)] = root;
  }
  /// Of the two that stood for the sets, the lesser stands for both.
  inline void unite(Index a, Index b) {
    a = find(a);
    b = find(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

 private:
  std::vector<Index> parents_;
};

}  // namespace jounce
