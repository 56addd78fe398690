// Copies a world's state into a snapshot and back. Each owner has one `transfer` function that
// names what it keeps, and that function serves both directions.
module;
#include <cstddef>
#include <cstring>
#include <type_traits>
#include <vector>
module jounce.physics:transfer;

import jounce.geometry;
import :table;

namespace jounce {

/// Tables as shared pages, and everything else as plain bytes, in the order of transfer.
struct StateImage {
  std::vector<TableImage> tables;
  std::vector<std::vector<std::byte>> values;
  std::size_t copied = 0;  // bytes that were not shared with an earlier image
};

class StateTransfer {
 public:
  static inline StateTransfer into(StateImage& image, PagePool& pool) {
    image.copied = 0;
    return {&image, image, pool};
  }
  static inline StateTransfer from(const StateImage& image, PagePool& pool) {
    return {nullptr, image, pool};
  }

  [[nodiscard]] inline bool restoring() const { return target_ == nullptr; }

  /// Takes tables, vectors, plain values and whatever has a `transfer` of its own.
  template <class... Part>
  void operator()(Part&... parts) {
    (one(parts), ...);
  }

  /// A restore calls `changed(first, last)` with each range of indices that may differ from before.
  template <class T, class Changed>
  void watching(Table<T>& table, Changed changed) {
    if (restoring()) return table.restore(source_.tables[tables_++], pool_, changed);
    target_->copied += table.save(next_of(target_->tables, tables_), pool_);
  }

 private:
  inline StateTransfer(StateImage* target, const StateImage& source, PagePool& pool)
      : target_(target), source_(source), pool_(pool) {}

  static inline void ignore(std::size_t, std::size_t) {}

  template <class T>
  static T& next_of(std::vector<T>& items, std::size_t& cursor) {
    if (cursor == items.size()) items.emplace_back();
    return items[cursor++];
  }

  template <class T>
  void one(Table<T>& table) {
    watching(table, ignore);
  }
  template <class T>
  void one(std::vector<T>& items) {
    static_assert(std::is_trivially_copyable_v<T>);
    if (restoring()) items.resize(source_.values[values_].size() / sizeof(T));
    copy(items.data(), items.size() * sizeof(T));
  }
  template <class T>
  void one(T& value) {
    if constexpr (requires { value.transfer(*this); }) {
      value.transfer(*this);
    } else {
      static_assert(std::is_trivially_copyable_v<T>);
      copy(&value, sizeof(T));
    }
  }

  inline void copy(void* data, std::size_t size) {
    if (restoring()) {
      if (size > 0) std::memcpy(data, source_.values[values_].data(), size);
      ++values_;
      return;
    }
    std::vector<std::byte>& stored = next_of(target_->values, values_);
    if (size > stored.capacity()) {
      stored.clear();
      stored.reserve(size + size / 8);  // so that a slowly growing list rarely allocates
    }
    const auto* bytes = static_cast<const std::byte*>(data);
    stored.assign(bytes, bytes + size);
    target_->copied += size;
  }

  StateImage* target_;
  const StateImage& source_;
  PagePool& pool_;
  std::size_t tables_ = 0;
  std::size_t values_ = 0;
};

}  // namespace jounce
