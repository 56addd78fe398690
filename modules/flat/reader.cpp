module;
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <forward_list>
#include <limits>
#include <span>
#include <string>
#include <string_view>
module jounce.flat;

import jounce;
import jounce.check;
import :arguments;
import :host;
import :reader;

namespace jounce::flat {
namespace {

constexpr std::int32_t largest_key = (1 << 24) - 1;

}  // namespace

Reader::Reader(Host* host, const double* numbers, std::int32_t size, std::string_view name)
    : host_(host), rest_(numbers, require_array(numbers, size, name)), name_(name) {}

std::string_view Reader::subject() const { return key_ == 0 ? name_ : key_name(std::abs(key_)); }

double Reader::number() {
  if (!more()) throw Error(join({subject(), " needs more numbers than it has"}));
  const double next = rest_.front();
  rest_ = rest_.subspan(1);
  return next;
}

std::int32_t Reader::key() {
  const double next = number();
  const bool whole = std::abs(next) <= largest_key && next == std::trunc(next);
  if (!whole || key_name(static_cast<std::int32_t>(std::abs(next))).empty()) {
    throw Error(join({name_, " has ", next, " where a key should be",
                      key_ == 0 ? "" : join({", after the value of ", subject()})}));
  }
  return key_ = static_cast<std::int32_t>(next);
}

void Reader::refuse_key(std::string_view definition) const {
  throw Error(join({definition, " does not take ", key_ < 0 ? "-" : "", subject()}));
}

// What is too large for a float becomes infinite, which the engine then refuses by name.
float Reader::single() { return static_cast<float>(number()); }

std::int64_t Reader::whole(std::int64_t low, std::int64_t high) {
  const double next = number();
  return whole_from(next, low, high, subject());
}

// With a sign or without, since some languages have only one of those.
std::int32_t Reader::half() {
  return static_cast<std::int32_t>(
      whole(std::numeric_limits<std::int32_t>::min(), std::numeric_limits<std::uint32_t>::max()));
}

// Every item takes at least one number, which bounds what a wrong length can cost.
std::size_t Reader::length() {
  const double next = number();
  return static_cast<std::size_t>(whole_from(next, 0, static_cast<std::int64_t>(rest_.size()),
                                             join({"the length of ", subject()})));
}

std::string_view Reader::text() {
  std::string& bytes = texts_.emplace_front(length(), '\0');
  for (char& byte : bytes) byte = static_cast<char>(whole(1, 255));
  return bytes;
}

}  // namespace jounce::flat
