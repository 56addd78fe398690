// The container that the simulation is kept in: flat, linked by index, and trivially copyable.
module;
#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>
module jounce.physics:table;

namespace jounce {

using Index = std::uint32_t;
inline constexpr Index none = ~Index{0};

template <class Container>
inline Index size_of(const Container& items) {
  return static_cast<Index>(items.size());
}

/// Small enough that one moving body dirties little, and large enough that the list of pages is
/// short beside the table.
inline constexpr std::size_t page_bytes = 8192;
using Page = std::array<std::byte, page_bytes>;
using PageRef = std::shared_ptr<Page>;

/// A table's contents, as pages that snapshots share for as long as they stay the same.
struct TableImage {
  std::vector<PageRef> pages;
  std::size_t size = 0;
};

/// Keeps pages that nothing shares any more, so that a warm snapshot allocates nothing.
class PagePool {
 public:
  inline PageRef take() {
    if (spare_.empty()) return std::make_shared_for_overwrite<Page>();
    PageRef page = std::move(spare_.back());
    spare_.pop_back();
    return page;
  }
  inline void assign(PageRef& slot, const PageRef& page) {
    if (slot == page) return;
    if (slot.use_count() == 1) spare_.push_back(std::move(slot));
    slot = page;
  }

 private:
  std::vector<PageRef> spare_;
};

/// An array of records by index. All writing goes through `edit`, so that a snapshot need copy
/// only the pages that were written since the last.
template <class T>
class Table {
  static_assert(std::is_trivially_copyable_v<T>);
  static constexpr std::size_t per_page = std::bit_floor(page_bytes / sizeof(T));

 public:
  inline const T& operator[](Index i) const { return items_[i]; }
  /// Threads may edit different records at once.
  inline T& edit(Index i) {
    const std::atomic_ref written(written_[i / per_page].flag);
    if (!written.load(std::memory_order_relaxed)) written.store(true, std::memory_order_relaxed);
    return items_[i];
  }
  /// For kernels, which write records without `edit`. That, or `note_written`, must follow before
  /// the next save or restore.
  inline T* unnoted_data() { return items_.data(); }
  /// Of the first `count` records.
  inline void note_written(std::size_t count) {
    std::fill_n(written_.begin(), (count + per_page - 1) / per_page, Written{});
  }
  /// Grows the table if it must.
  inline void put(Index i, const T& item) {
    grow(std::size_t{i} + 1);
    edit(i) = item;
  }
  inline void grow(std::size_t size) {
    if (size <= items_.size()) return;
    if (!written_.empty()) written_.back().flag = true;
    // Tables are most of a world's memory, so they do not double.
    if (size > items_.capacity())
      items_.reserve(std::max(size, items_.size() + items_.size() / 8 + 8));
    items_.resize(size);
    written_.resize(page_count());
  }
  /// Drops the records from `size` on, and gives back their memory.
  inline void truncate(std::size_t size) {
    if (size >= items_.size()) return;
    items_.resize(size);
    items_.shrink_to_fit();
    written_.resize(page_count());
    saved_.resize(page_count());
    if (!written_.empty()) written_.back().flag = true;
  }
  /// For a table that only some indices need: beyond its end, every record is `T{}`.
  [[nodiscard]] inline T or_default(Index i) const { return i < size() ? items_[i] : T{}; }
  inline T& grow_and_edit(Index i) {
    grow(std::size_t{i} + 1);
    return edit(i);
  }
  [[nodiscard]] inline std::size_t size() const { return items_.size(); }
  [[nodiscard]] inline const T* data() const { return items_.data(); }
  [[nodiscard]] inline std::span<const T> span(Index first, Index count) const {
    return {data() + first, count};
  }

  /// Returns the bytes copied.
  std::size_t save(TableImage& image, PagePool& pool) {
    std::size_t copied = 0;
    saved_.resize(page_count());
    image.pages.resize(page_count());
    image.size = size();
    for (std::size_t page = 0; page < page_count(); ++page) {
      if (std::exchange(written_[page].flag, false)) {
        pool.assign(image.pages[page], nullptr);
        pool.assign(saved_[page], nullptr);
        saved_[page] = pool.take();
        std::memcpy(saved_[page]->data(), &items_[page * per_page], items_in(page) * sizeof(T));
        copied += items_in(page) * sizeof(T);
      }
      pool.assign(image.pages[page], saved_[page]);
    }
    return copied;
  }

  /// Calls `changed(first, last)` with each range of indices that may differ from before.
  template <class Changed>
  void restore(const TableImage& image, PagePool& pool, Changed changed) {
    if (image.size < size()) changed(image.size, size());
    items_.resize(image.size);
    written_.resize(page_count());
    saved_.resize(page_count());
    for (std::size_t page = 0; page < page_count(); ++page) {
      if (!std::exchange(written_[page].flag, false) && saved_[page] == image.pages[page]) continue;
      pool.assign(saved_[page], image.pages[page]);
      std::memcpy(&items_[page * per_page], saved_[page]->data(), items_in(page) * sizeof(T));
      changed(page * per_page, page * per_page + items_in(page));
    }
  }

 private:
  struct Written {
    bool flag = true;
  };

  [[nodiscard]] inline std::size_t page_count() const { return (size() + per_page - 1) / per_page; }
  [[nodiscard]] inline std::size_t items_in(std::size_t page) const {
    return std::min(per_page, size() - page * per_page);
  }

  std::vector<T> items_;
  std::vector<Written> written_;
  std::vector<PageRef> saved_;  // equal to each page that has not been written
};

}  // namespace jounce
