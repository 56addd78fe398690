// Finding where two peers' worlds first differed, from the snapshots that both still have.
module;
#include <cstdint>
#include <span>
#include <vector>

#include "../wire/messages.hpp"
module jounce.net:desync;

import jounce.script;
import :session;
import :timeline;

namespace jounce::net {

/// For the steps after one that agreed, up to one that did not.
std::vector<wire::Evidence> gather_evidence(World& world, Timeline& timeline, std::uint64_t agreed,
                                            std::uint64_t differed);
/// Its part is empty if the evidence shows no difference.
Desync first_difference(World& world, Timeline& timeline, std::span<const wire::Evidence> evidence);

Ending ending_for(const Desync& desync);

}  // namespace jounce::net
