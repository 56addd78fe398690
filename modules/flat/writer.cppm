// The results that a caller is given a pointer to.
module;
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
module jounce.flat:writer;

import jounce;
import :arguments;

namespace jounce::flat {

/// Holds one function's last result. A `put` is generated for each kind of row.
class Writer {
 public:
  template <class T>
  void number(T value) {
    numbers_.push_back(static_cast<double>(value));
  }
  template <class T>
  void number(const std::optional<T>& value) {
    value ? number(*value) : number(std::numeric_limits<double>::quiet_NaN());
  }
  inline void pair(Vec2 value) { number(value.x), number(value.y); }
  inline void pair(PrecisePoint value) { number(value.x), number(value.y); }
  inline void pair(std::uint64_t bits) { number(low_half(bits)), number(high_half(bits)); }
  inline void text(std::string_view bytes) {
    number(bytes.size());
    for (const char byte : bytes) number(static_cast<unsigned char>(byte));
  }
  template <class T>
  void row(const T& value) {
    const std::size_t first = numbers_.size();
    number(0);
    put(*this, value);
    numbers_[first] = static_cast<double>(numbers_.size() - first);
  }

  template <class T>
  void give_row(const double** result, const T& value) {
    numbers_.clear();
    row(value);
    *result = numbers_.data();
  }
  template <class T>
  void give_row(const double** result, const std::optional<T>& value) {
    *result = nullptr;
    if (value) give_row(result, *value);
  }
  template <class List, class WriteItem>
  void give_list(const double** result, std::int32_t* count, const List& items, WriteItem write) {
    numbers_.clear();
    for (const auto& item : items) write(*this, item);
    point_to(numbers_.data(), items.size(), result, count);
  }
  inline void give_numbers(const double** result, std::int32_t* count, std::vector<double> all) {
    numbers_ = std::move(all);
    point_to(numbers_.data(), numbers_.size(), result, count);
  }
  template <class List>
  void give_handles(const std::int32_t** result, std::int32_t* count, const List& handles) {
    halves_.clear();
    for (const auto& handle : handles)
      halves_.insert(halves_.end(), {low_half(id_of(handle)), high_half(id_of(handle))});
    point_to(halves_.data(), handles.size(), result, count);
  }
  inline void give_bytes(const char** result, std::int32_t* count, std::vector<std::byte> all) {
    bytes_ = std::move(all);
    point_to(reinterpret_cast<const char*>(bytes_.data()), bytes_.size(), result, count);
  }
  inline void give_text(const char** result, std::string_view text) {
    texts_.assign(1, std::string(text));
    *result = texts_.front().c_str();
  }
  inline void give_strings(const char* const** result, std::int32_t* count,
                           const Results<std::string_view>& all) {
    texts_ = std::vector<std::string>(all.begin(), all.end());
    starts_.clear();
    for (const std::string& text : texts_) starts_.push_back(text.c_str());
    point_to(starts_.data(), starts_.size(), result, count);
  }

 private:
  /// An empty list is not null either, since Rust may not make a slice of that.
  template <class T>
  static void point_to(const T* items, std::size_t size, const T** result, std::int32_t* count) {
    static constexpr T nothing{};
    if (!std::in_range<std::int32_t>(size)) throw Error("the result has over 2^31 items");
    *result = size == 0 ? &nothing : items;
    *count = static_cast<std::int32_t>(size);
  }

  std::vector<double> numbers_;
  std::vector<std::int32_t> halves_;
  std::vector<std::byte> bytes_;
  std::vector<std::string> texts_;
  std::vector<const char*> starts_;
};

}  // namespace jounce::flat
