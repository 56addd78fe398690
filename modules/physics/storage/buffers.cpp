module;
#include <cstdint>
#include <utility>
#include <vector>
module jounce.physics;

import :buffers;
import :table;

namespace jounce {

void sort_indices(std::vector<Index>& indices, Index end, std::vector<std::uint64_t>& bits) {
  constexpr Index word_bits = 64, words_per_comparison = 4;
  const Index words = end / word_bits + 1;
  if (indices.size() * words_per_comparison < words) return sort_unique(indices);
  grow_to(bits, words);
  for (const Index i : indices) bits[i / word_bits] |= std::uint64_t{1} << i % word_bits;
  indices.clear();
  for (Index word = 0; word < words; ++word)
    for_each_bit(std::exchange(bits[word], 0),
                 [&](Index bit) { indices.push_back(word * word_bits + bit); });
}

}  // namespace jounce
