// Lists that keep their items inside themselves, so that they roll back with a script's frame.
module;
#include <array>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <vector>
export module jounce.math:lists;

namespace jounce {
[[noreturn]] void refuse_overflow(std::size_t capacity);
}

export namespace jounce {

/// Up to `Capacity` items, never on the heap. One more is an `Error`.
template <class T, std::size_t Capacity>
class InlineVector {
 public:
  using value_type = T;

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

/// Any number of items. It uses the heap only for more than `Inline` of them.
template <class T, std::size_t Inline>
class SmallVector {
 public:
  using value_type = T;

  SmallVector() = default;
  inline SmallVector(std::span<const T> items) {
    for (const T& item : items) push_back(item);
  }
  inline SmallVector(std::initializer_list<T> items)
      : SmallVector(std::span<const T>(items.begin(), items.size())) {}
  inline SmallVector(const std::vector<T>& items) : SmallVector(std::span<const T>(items)) {}

  inline void push_back(const T& item) {
    if (!few_.full()) return few_.push_back(item);
    if (many_.empty()) many_.assign(few_.begin(), few_.end());
    many_.push_back(item);
  }

  [[nodiscard]] inline std::size_t size() const {
    return many_.empty() ? few_.size() : many_.size();
  }
  [[nodiscard]] inline bool empty() const { return few_.empty(); }
  [[nodiscard]] inline T* begin() { return many_.empty() ? few_.begin() : many_.data(); }
  [[nodiscard]] inline T* end() { return begin() + size(); }
  [[nodiscard]] inline const T* begin() const {
    return many_.empty() ? few_.begin() : many_.data();
  }
  [[nodiscard]] inline const T* end() const { return begin() + size(); }
  inline T& operator[](std::size_t i) { return begin()[i]; }
  inline const T& operator[](std::size_t i) const { return begin()[i]; }

 private:
  InlineVector<T, Inline> few_;
  std::vector<T> many_;
};

}  // namespace jounce
