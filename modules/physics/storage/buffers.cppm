// Working memory that keeps its capacity, so that a warm step allocates nothing.
module;
#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>
module jounce.physics:buffers;

import :table;

namespace jounce {

/// Makes room for `size` items, with an eighth to spare so that slow growth rarely allocates.
template <class T>
inline void make_room(std::vector<T>& items, std::size_t size) {
  if (size > items.capacity()) items.reserve(size + size / 8 + 4);
}

/// Makes at least `size` items usable, and leaves them as they were.
template <class T>
inline void grow_to(std::vector<T>& items, std::size_t size) {
  if (size <= items.size()) return;
  make_room(items, size);
  items.resize(items.capacity());
}

/// Gives each of these lists of `owner` at least the capacity that it has in `other`.
template <class Owner, class... Lists>
inline void reserve_lists_like(Owner& owner, const Owner& other, Lists Owner::*... lists) {
  ((owner.*lists).reserve((other.*lists).capacity()), ...);
}

template <class T>
inline void sort_unique(std::vector<T>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

/// Calls `visit(i)` for each bit that is set, from the lowest.
template <std::unsigned_integral Word, class Visit>
inline void for_each_bit(Word bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(static_cast<Index>(std::countr_zero(bits)));
}

/// `sort_unique` for indices below `end`. Where they are dense it goes by a bit for each, in
/// `bits`, which it leaves clear.
void sort_indices(std::vector<Index>& indices, Index end, std::vector<std::uint64_t>& bits);

/// Calls `visit(i)` for each byte that has one of the `wanted` bits. Few do, so it skips by words.
template <class Visit>
inline void for_each_marked(std::span<const std::uint8_t> marks, std::uint8_t wanted, Visit visit) {
  constexpr Index word_size = sizeof(std::uint64_t);
  constexpr std::uint64_t each_byte = 0x0101010101010101, low_bits = 0x7f * each_byte;
  static_assert(std::endian::native == std::endian::little);
  const Index whole = size_of(marks) / word_size * word_size;
  for (Index first = 0; first < whole; first += word_size) {
    std::uint64_t word = 0;
    std::memcpy(&word, &marks[first], word_size);
    word &= wanted * each_byte;
    // This leaves the top bit of each byte that is not 0.
    for_each_bit((((word & low_bits) + low_bits) | word) & ~low_bits,
                 [&](Index bit) { visit(first + bit / 8); });
  }
  for (Index i = whole; i < size_of(marks); ++i) {
    if ((marks[i] & wanted) != 0) visit(i);
  }
}

/// Bytes. What two threads write is kept this far apart.
inline constexpr std::size_t cache_line = 64;

/// A list for each worker, so that a parallel loop can report without a lock.
template <class T>
class WorkerLists {
 public:
  inline void prepare(int workers) { parts_.resize(workers); }
  inline void add(int worker, const T& item) { parts_[worker].items.push_back(item); }

  /// Moves everything to the end of `all`, in no fixed order. Every worker is left with room for
  /// the whole, since any of them may get it next time.
  inline void drain_into(std::vector<T>& all) {
    for (const Part& part : parts_) all.insert(all.end(), part.items.begin(), part.items.end());
    for (Part& part : parts_) {
      part.items.clear();
      make_room(part.items, all.size());
    }
  }

 private:
  struct alignas(cache_line) Part {
    std::vector<T> items;
  };
  // This completes the type first. Otherwise GCC 16 cannot merge the vector across partitions.
  static_assert(alignof(Part) == cache_line);
  std::vector<Part> parts_;
};

}  // namespace jounce
