module;
#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "../wire/messages.hpp"
module jounce.net;

import jounce.check;
import jounce.script;
import :desync;
import :timeline;

namespace jounce::net {
namespace {

std::optional<std::string> part_that_differs(const World& world, const wire::Evidence& evidence) {
  std::map<std::uint64_t, std::uint64_t> theirs;
  for (const auto& [key, hash] : evidence.parts) theirs[key] = hash;
  const std::vector<scripting::Digest> ours = scripting::digests_of(world);
  for (const scripting::Digest& digest : ours) {
    const auto found = theirs.find(digest.key);
    if (found != theirs.end() && found->second == digest.hash) continue;
    const bool is_the_whole = &digest == &ours.back();
    return is_the_whole && theirs.size() > ours.size() ? "a body or a state that only the host has"
                                                       : digest.name;
  }
  return std::nullopt;
}

}  // namespace

std::vector<wire::Evidence> gather_evidence(World& world, Timeline& timeline, std::uint64_t agreed,
                                            std::uint64_t differed) {
  constexpr std::uint64_t max_steps = 2 * max_check_interval;
  std::vector<wire::Evidence> evidence;
  const std::uint64_t first =
      std::max({agreed + 1, timeline.oldest_snapshot(), differed - std::min(differed, max_steps)});
  for (std::uint64_t step = first; step <= differed; ++step) {
    evidence.push_back({{step}});
    timeline.look_at(step, [&] {
      for (const scripting::Digest& digest : scripting::digests_of(world))
        evidence.back().parts.push_back({digest.key, digest.hash});
    });
  }
  return evidence;
}

Desync first_difference(World& world, Timeline& timeline,
                        std::span<const wire::Evidence> evidence) {
  for (const wire::Evidence& one : evidence) {
    const std::uint64_t step = one.step.number;
    if (step < timeline.oldest_snapshot() || step > timeline.confirmed()) continue;
    std::optional<std::string> part;
    timeline.look_at(step, [&] { part = part_that_differs(world, one); });
    if (part) return {step, *part};
  }
  return {timeline.confirmed()};
}

Ending ending_for(const Desync& desync) {
  return {Reason::desync,
          desync.part.empty() ? join({"The two worlds differed by step ", desync.step, "."})
                              : join({"The two worlds first differed after step ", desync.step,
                                      ", in ", desync.part, "."}),
          desync};
}

}  // namespace jounce::net
