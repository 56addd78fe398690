// The table of worlds, and the barrier that no exception crosses.
module;
#include <cstdint>
module jounce.flat:worlds;

import jounce;
import :arguments;
import :host;

namespace jounce::flat {

std::int32_t add_world(const WorldDef& def);
void remove_world(Host& host);
/// Null unless the id is that of a live world.
Host* find_host(std::int32_t world);

/// Does a function's work, and gives its status.
std::int32_t attempt(const char* function, FunctionRef<void()> work) noexcept;
std::int32_t attempt_in(std::int32_t world, const char* function,
                        FunctionRef<void(Host&)> work) noexcept;

template <class H>
bool is_valid(std::int32_t world, const std::int32_t* handle) noexcept {
  Host* host = find_host(world);
  if (host == nullptr || handle == nullptr) return false;
  bool found = false;
  attempt("valid", [&] { found = host->find<H>(bits_from(handle[0], handle[1])).has_value(); });
  return found;
}

}  // namespace jounce::flat
