module;
#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>
module jounce.save;

import jounce.check;
import :container;
import :encoding;

namespace jounce {
namespace {

// An item begins with a byte whose top three bits are its major type. The other five are its
// argument, if under 24; 24 to 27 say that the argument follows in 1, 2, 4 or 8 big-endian bytes.
constexpr std::uint8_t major_bits = 0xe0, positive = 0x00, negative = 0x20, string = 0x60;
constexpr std::uint8_t one_byte_follows = 24;
// Whole first bytes: an array of indefinite length, two kinds of float, and the array's "break".
constexpr std::uint8_t list_start = 0x9f, float32 = 0xfa, float64 = 0xfb, list_end = 0xff;
/// Of nested lists. Reading recurses, so this keeps a damaged file from overflowing the stack.
constexpr int max_depth = 64;

}  // namespace

void Writer::put(std::uint8_t first, std::uint64_t argument, int size) {
  bytes.push_back(std::byte{first});
  while (size-- > 0) bytes.push_back(static_cast<std::byte>(argument >> 8 * size));
}

void Writer::put_head(std::uint8_t major, std::uint64_t argument) {
  if (argument < one_byte_follows) return put(static_cast<std::uint8_t>(major | argument), 0, 0);
  const int power = argument >> 32 != 0 ? 3 : argument >> 16 != 0 ? 2 : argument >> 8 != 0 ? 1 : 0;
  put(static_cast<std::uint8_t>(major | (one_byte_follows + power)), argument, 1 << power);
}

// A negative n is stored as -1 - n, which is its complement.
void Writer::integer(std::int64_t& value) {
  put_head(value < 0 ? negative : positive, static_cast<std::uint64_t>(value < 0 ? ~value : value));
}

// Zero is the commonest float in a world, and as an integer it takes one byte.
void Writer::real(float& value) {
  const auto bits = std::bit_cast<std::uint32_t>(value);
  bits == 0 ? put_head(positive, 0) : put(float32, bits, 4);
}

void Writer::real(double& value) {
  const auto bits = std::bit_cast<std::uint64_t>(value);
  bits == 0 ? put_head(positive, 0) : put(float64, bits, 8);
}

void Writer::text(std::string& value) {
  put_head(string, value.size());
  for (const char letter : value) bytes.push_back(static_cast<std::byte>(letter));
}

void Writer::open() {
  if (++depth_ > max_depth) fail(join({"values are nested more than ", max_depth, " deep"}));
  put(list_start, 0, 0);
}

void Writer::close() {
  --depth_;
  put(list_end, 0, 0);
}

bool Reader::expect(bool found, const char* what) {
  if (!found) fail(join({"it is corrupt, or a saved type has changed: expected ", what}));
  return !error();
}

std::span<const std::byte> Reader::take(std::uint64_t count) {
  if (!expect(count <= rest_.size(), "more bytes")) return {};
  const auto taken = rest_.first(static_cast<std::size_t>(count));
  rest_ = rest_.subspan(taken.size());
  return taken;
}

Reader::Head Reader::take_head() {
  const auto first = take(1);
  if (first.empty()) return {};
  Head head{std::to_integer<std::uint8_t>(first[0])};
  const int low = head.first & ~major_bits;
  if (low < one_byte_follows) {
    head.argument = static_cast<std::uint64_t>(low);
  } else if (low < one_byte_follows + 4) {
    for (const std::byte byte : take(std::uint64_t{1} << (low - one_byte_follows)))
      head.argument = head.argument << 8 | std::to_integer<std::uint64_t>(byte);
  }
  return head;
}

void Reader::integer(std::int64_t& value) {
  const auto [first, argument] = take_head();
  if (expect((first & major_bits) <= negative && argument >> 63 == 0, "a whole number"))
    value = static_cast<std::int64_t>((first & major_bits) == negative ? ~argument : argument);
}

void Reader::real(float& value) {
  const auto [first, argument] = take_head();
  if (expect(first == float32 || first == positive, "a float"))
    value = std::bit_cast<float>(static_cast<std::uint32_t>(argument));
}

// A float is widened, which is all that it takes to read the positions of version 1.
void Reader::real(double& value) {
  const auto [first, argument] = take_head();
  if (first == float32) {
    value = std::bit_cast<float>(static_cast<std::uint32_t>(argument));
  } else if (expect(first == float64 || first == positive, "a double")) {
    value = std::bit_cast<double>(argument);
  }
}

void Reader::text(std::string& value) {
  const auto [first, size] = take_head();
  if (!expect((first & major_bits) == string, "text")) return;
  const auto letters = take(size);
  value.resize(letters.size());
  std::ranges::transform(letters, value.begin(), [](std::byte b) { return static_cast<char>(b); });
}

void Reader::open() {
  expect(take_head().first == list_start, "a list");
  expect(++depth_ <= max_depth, "less nesting");
}

// Skips whatever a newer release has added to the list.
void Reader::close() {
  --depth_;
  for (std::size_t open_lists = 1; open_lists > 0 && !error();) {
    const auto [first, argument] = take_head();
    if (first == list_start) ++open_lists;
    if (first == list_end) --open_lists;
    if ((first & major_bits) == string) take(argument);
  }
}

bool Reader::at_end() {
  expect(depth_ == 0 || !rest_.empty(), "more bytes");  // an open list needs its end
  return rest_.empty() || rest_[0] == std::byte{list_end};
}

}  // namespace jounce
