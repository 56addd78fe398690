// Asks for records ahead of a loop that reaches them through a list of indices.
module;
#include <hwy/cache_control.h>

#include <cstddef>
module jounce.physics:prefetch;

import :buffers;
import :table;

namespace jounce {

/// In records. The work on this many takes about as long as a fetch from memory.
inline constexpr Index prefetch_distance = 12;

template <class Record>
inline void prefetch(const Record& record, std::size_t bytes = sizeof(Record)) {
  const auto* first = reinterpret_cast<const char*>(&record);
  for (std::size_t offset = 0; offset < bytes; offset += cache_line) hwy::Prefetch(first + offset);
  if constexpr (alignof(Record) < cache_line) hwy::Prefetch(first + bytes - 1);
}

/// Only its first cache line.
template <class Record>
inline void prefetch_start(const Record& record) {
  hwy::Prefetch(&record);
}

/// Calls `visit` with each item. `far` is called well ahead of that, to ask for the item's records,
/// and `near` in between, to ask for those that they name.
template <class Items, class Far, class Near, class Visit>
inline void for_each_ahead(const Items& items, Far far, Near near, Visit visit) {
  constexpr std::size_t half = prefetch_distance / 2;
  const std::size_t count = items.size();
  for (std::size_t i = 0; i < count + 2 * half && count > 0; ++i) {
    if (i < count) far(items[i]);
    if (i >= half && i - half < count) near(items[i - half]);
    if (i >= 2 * half) visit(items[i - 2 * half]);
  }
}

}  // namespace jounce
