// The listeners of each topic. They live in scripts' frames and are linked through themselves, so
// a snapshot copies only the buckets.
module;
#include <cstddef>
#include <vector>
module jounce.script:listeners;

import :core;

namespace jounce::inner {

/// A hash table of lists. The first listener of a topic stands for it in its bucket's chain.
class ListenerTable {
 public:
  [[nodiscard]] inline bool empty() const { return topic_count_ == 0; }
  [[nodiscard]] Listener* first_of(const Topic& topic);

  void add(Listener& listener);
  void remove(Listener& listener);

 private:
  // GCC 16 cannot read back a partition that has a vector of the bare pointers.
  struct Bucket {
    Listener* first = nullptr;
  };

  /// The link that leads to a topic's first listener, or that ends the chain.
  Listener*& link_to(const Topic& topic);
  void grow();

  std::vector<Bucket> buckets_;  // a power of two
  std::size_t topic_count_ = 0;
};

}  // namespace jounce::inner
