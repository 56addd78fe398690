// A hash table of chains. A link is reused but never freed, so readers need no lock.
module;
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>
module jounce.arena;

import :pages;

namespace jounce::rewinding {
namespace {

constexpr std::uintptr_t unused = ~std::uintptr_t{0};

struct Link {
  std::atomic<std::uintptr_t> page{unused};
  std::atomic<Arena*> home{nullptr};
  Link* next = nullptr;
};

constinit std::array<std::atomic<Link*>, 4096> chains{};  // one link each for 256 MiB of arenas

std::uintptr_t page_of(const void* address) {
  return reinterpret_cast<std::uintptr_t>(address) / page_size;
}

std::atomic<Link*>& chain_of(std::uintptr_t page) { return chains[page % chains.size()]; }

Link* find(const std::atomic<Link*>& chain, std::uintptr_t page) {
  Link* link = chain.load(std::memory_order_acquire);
  while (link != nullptr && link->page.load(std::memory_order_acquire) != page) link = link->next;
  return link;
}

}  // namespace

void claim_pages(std::span<const std::byte> chunk, Arena& home) {
  static std::mutex claiming;
  const std::lock_guard lock(claiming);
  for (std::uintptr_t page = page_of(chunk.data()); page <= page_of(&chunk.back()); ++page) {
    std::atomic<Link*>& chain = chain_of(page);
    Link* link = find(chain, unused);
    if (link == nullptr) chain = link = new Link{.next = chain};
    link->home = &home;
    link->page = page;
  }
}

void release_pages(std::span<const std::byte> chunk) {
  for (std::uintptr_t page = page_of(chunk.data()); page <= page_of(&chunk.back()); ++page)
    find(chain_of(page), page)->page = unused;
}

Arena* home_of(const void* address) noexcept {
  const Link* link = find(chain_of(page_of(address)), page_of(address));
  return link != nullptr ? link->home.load(std::memory_order_relaxed) : nullptr;
}

}  // namespace jounce::rewinding
