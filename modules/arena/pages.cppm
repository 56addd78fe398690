// Which arena each page of the address space belongs to. It is the one table that all worlds share,
// and no result depends on it.
module;
#include <cstddef>
#include <span>
module jounce.arena:pages;

import :guests;

namespace jounce::rewinding {

/// An arena's chunks are whole pages, and aligned to one.
inline constexpr std::size_t page_size = std::size_t{64} * 1024;

void claim_pages(std::span<const std::byte> chunk, Arena& home);
void release_pages(std::span<const std::byte> chunk);

}  // namespace jounce::rewinding
