module;
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
module jounce.flat;

import jounce;
import jounce.check;
import :arguments;

namespace jounce::flat {

void refuse_null(std::string_view name) { throw Error(join({name, " is null"})); }

std::size_t require_array(const void* array, std::int32_t size, std::string_view name) {
  if (size < 0) throw Error(join({name, "_size is ", size, "; it must not be negative"}));
  if (size > 0) require(array, name);
  return static_cast<std::size_t>(size);
}

std::string_view string_from(const char* text, std::string_view name) {
  require(text, name);
  return text;
}

std::span<const std::byte> bytes_from(const char* bytes, std::int32_t size, std::string_view name) {
  return std::as_bytes(std::span(bytes, require_array(bytes, size, name)));
}

std::int64_t whole_from(double value, std::int64_t low, std::int64_t high, std::string_view name) {
  if (value >= static_cast<double>(low) && value <= static_cast<double>(high) &&
      value == std::trunc(value))
    return static_cast<std::int64_t>(value);
  throw Error(join({name, " is ", value, "; it must be a whole number from ", low, " to ", high}));
}

}  // namespace jounce::flat
