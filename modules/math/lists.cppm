// Lists that roll back with a script's frame.
module;
#include <array>
#include <cstddef>
#include <initializer_list>
#include <memory>
#include <span>
#include <utility>
#include <vector>
export module jounce.math:lists;

import jounce.arena;

namespace jounce {
[[noreturn]] void refuse_overflow(std::size_t capacity);
}

export namespace jounce {

/// Up to `Capacity` items, never on the heap. One more is an `Error`.
template <class T, std::size_t Capacity>
class InlineVector {
 public:
  using value_type = T;
  using rolls_back_with = T;

  constexpr InlineVector() = default;
  constexpr InlineVector(std::initializer_list<T> items) {
    for (const T& item : items) push_back(item);
  }

  constexpr void push_back(const T& item) {
    if (size_ == Capacity) refuse_overflow(Capacity);
    items_[size_++] = item;
  }
  constexpr void pop_back() { size_ -= size_ > 0 ? 1 : 0; }
  constexpr void clear() { size_ = 0; }

  [[nodiscard]] constexpr std::size_t size() const { return size_; }
  [[nodiscard]] constexpr bool empty() const { return size_ == 0; }
  [[nodiscard]] constexpr bool full() const { return size_ == Capacity; }
  [[nodiscard]] constexpr T* begin() { return items_.data(); }
  [[nodiscard]] constexpr T* end() { return begin() + size_; }
  [[nodiscard]] constexpr const T* begin() const { return items_.data(); }
  [[nodiscard]] constexpr const T* end() const { return begin() + size_; }
  constexpr T& operator[](std::size_t i) { return items_[i]; }
  constexpr const T& operator[](std::size_t i) const { return items_[i]; }

 private:
  std::array<T, Capacity> items_{};
  std::size_t size_ = 0;
};

/// Any number of items. More than `Inline` of them go on the heap or, if the list is a script's
/// local or part of a `State`, into memory that rolls back.
template <class T, std::size_t Inline>
class SmallVector {
 public:
  using value_type = T;
  using rolls_back_with = T;

  SmallVector() = default;
  inline SmallVector(std::span<const T> items) {
    for (const T& item : items) push_back(item);
  }
  inline SmallVector(std::initializer_list<T> items)
      : SmallVector(std::span<const T>(items.begin(), items.size())) {}
  inline SmallVector(const std::vector<T>& items) : SmallVector(std::span<const T>(items)) {}

  inline SmallVector(const SmallVector& other) : few_(other.few_) { copy_many(other); }
  inline SmallVector(SmallVector&& other) noexcept : few_(std::move(other.few_)) {
    take_many(other);
  }
  inline SmallVector& operator=(const SmallVector& other) {
    if (this == &other) return *this;
    few_ = other.few_;
    copy_many(other);
    return *this;
  }
  inline SmallVector& operator=(SmallVector&& other) noexcept {
    if (this == &other) return *this;
    few_ = std::move(other.few_);
    take_many(other);
    return *this;
  }
  inline ~SmallVector() { release(); }

  inline void push_back(const T& item) {
    if (!few_.full()) return few_.push_back(item);
    if (many_.size == 0 || many_.size == many_.capacity) return grow_with(item);
    std::construct_at(many_.items + many_.size, item);
    ++many_.size;
  }

  [[nodiscard]] inline std::size_t size() const {
    return many_.size == 0 ? few_.size() : many_.size;
  }
  [[nodiscard]] inline bool empty() const { return size() == 0; }
  [[nodiscard]] inline T* begin() { return many_.size == 0 ? few_.begin() : many_.items; }
  [[nodiscard]] inline T* end() { return begin() + size(); }
  [[nodiscard]] inline const T* begin() const {
    return many_.size == 0 ? few_.begin() : many_.items;
  }
  [[nodiscard]] inline const T* end() const { return begin() + size(); }
  inline T& operator[](std::size_t i) { return begin()[i]; }
  inline const T& operator[](std::size_t i) const { return begin()[i]; }

 private:
  /// All the items, once there are too many for `few_`.
  struct Block {
    T* items = nullptr;
    std::size_t size = 0;
    std::size_t capacity = 0;
  };

  [[nodiscard]] Block new_block(std::size_t capacity) const {
    void* memory = rewinding::allocate(rewinding::home_of(this), capacity * sizeof(T), alignof(T));
    return {static_cast<T*>(memory), 0, capacity};
  }
  inline void release() {
    if (many_.items == nullptr) return;
    std::destroy_n(many_.items, many_.size);
    rewinding::deallocate(static_cast<void*>(many_.items), many_.capacity * sizeof(T), alignof(T));
    many_ = {};
  }
  void grow_with(const T& item) {
    Block larger = new_block(2 * size() + 1);
    larger.size = size() + 1;
    std::construct_at(larger.items + size(), item);  // first, since it may be one of the others
    std::uninitialized_move(begin(), end(), larger.items);
    release();
    many_ = larger;
  }
  /// It keeps its block if that is large enough.
  inline void copy_many(const SmallVector& other) {
    std::destroy_n(many_.items, std::exchange(many_.size, 0));
    if (other.many_.size == 0) return;
    if (other.many_.size > many_.capacity) {
      release();
      many_ = new_block(other.many_.size);
    }
    std::uninitialized_copy(other.begin(), other.end(), many_.items);
    many_.size = other.many_.size;
  }
  inline void take_many(SmallVector& other) {
    if (other.many_.size == 0 || rewinding::home_of(this) != rewinding::home_of(&other))
      return copy_many(other);
    release();
    many_ = std::exchange(other.many_, {});
  }

  InlineVector<T, Inline> few_;
  Block many_;
};

}  // namespace jounce
