module;
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
module jounce.math;

namespace jounce {

Error::Error(const std::string& message) : std::runtime_error(message) {}

void Error::raise() const {
#ifdef __cpp_exceptions
  throw Error(*this);
#else
  std::fprintf(stderr, "jounce: %s\n", what());
  std::abort();
#endif
}

void refuse_overflow(std::size_t capacity) {
  Error("InlineVector: it holds at most " + std::to_string(capacity) + " items").raise();
}

}  // namespace jounce
