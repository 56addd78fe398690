module;
#include <array>
#include <atomic>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <limits>
#include <mutex>
#include <new>
#include <string>

#include "exports.hpp"
module jounce.flat;

import jounce;
import jounce.check;
import :arguments;
import :host;
import :worlds;

namespace jounce::flat {
namespace {

/// A world's id is its index, plus this times its generation.
constexpr std::int32_t most_worlds = 1 << 14;
constexpr std::int32_t last_generation = std::numeric_limits<std::int32_t>::max() / most_worlds;

/// Nothing here has a destructor: joining a world's threads as a library unloads can deadlock.
struct Place {
  std::atomic<std::int32_t> id = 0;  // of its live world, so that finding one takes no lock
  std::int32_t generation = 0;
  Host* host = nullptr;
};

constinit std::array<Place, most_worlds> places;
std::mutex places_lock;

// Not a string, so that reporting a lack of memory needs none.
thread_local std::array<char, 1024> last_message;

std::int32_t report(std::int32_t status, const char* function, const char* problem) {
  std::snprintf(last_message.data(), last_message.size(), "%s: %s", function, problem);
  return status;
}

}  // namespace

// A place that has used all its generations is retired, so that no id ever names two worlds.
std::int32_t add_world(const WorldDef& def) {
  const std::scoped_lock lock(places_lock);
  for (std::int32_t index = 0; index < most_worlds; ++index) {
    Place& place = places[index];
    if (place.host != nullptr || place.generation == last_generation) continue;
    const std::int32_t id = (place.generation + 1) * most_worlds + index;
    place.host = new Host(id, def);
    ++place.generation;
    return place.id = id;
  }
  throw Error(join({"there can be at most ", most_worlds, " worlds at once"}));
}

void remove_world(Host& host) {
  {
    const std::scoped_lock lock(places_lock);
    Place& place = places[host.id() % most_worlds];
    place.id = 0;
    place.host = nullptr;
  }
  delete &host;
}

Host* find_host(std::int32_t world) {
  if (world <= 0) return nullptr;
  const Place& place = places[world % most_worlds];
  return place.id == world ? place.host : nullptr;
}

std::int32_t attempt(const char* function, FunctionRef<void()> work) noexcept {
  const StandardFloats floats;
  try {
    work();
    return JOUNCE_OK;
  } catch (const StaleHandle& error) {
    return report(JOUNCE_STALE_HANDLE, function, error.what());
  } catch (const ScriptError& error) {
    return report(JOUNCE_MOVE_FAILED, function, error.what());
  } catch (const Error& error) {
    return report(JOUNCE_BAD_ARGUMENT, function, error.what());
  } catch (const std::bad_alloc&) {
    return report(JOUNCE_OUT_OF_MEMORY, function, "there is not enough memory");
  } catch (const std::exception& error) {
    return report(JOUNCE_SYSTEM_ERROR, function, error.what());
  }
}

std::int32_t attempt_in(std::int32_t world, const char* function,
                        FunctionRef<void(Host&)> work) noexcept {
  return attempt(function, [&] {
    Host* host = find_host(world);
    if (host == nullptr)
      throw StaleHandle(join({"the world ", world, " has been destroyed, or never was"}));
    host->enter(function);
    work(*host);
  });
}

extern "C" {
const char* jounce_error_message() { return last_message.data(); }
const char* jounce_version() { return JOUNCE_VERSION; }
}

}  // namespace jounce::flat
