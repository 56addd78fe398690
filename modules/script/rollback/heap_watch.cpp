module;
#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <initializer_list>
#include <memory>
#include <new>
#include <span>
#include <utility>
#include <vector>
module jounce.script;

import jounce.arena;
import :heap_watch;
import :scheduler;

namespace jounce {
namespace inner {
namespace {

constinit std::atomic<bool> guarded{false};

/// Before each block. Any thread may free a watched block, and its watch then gives it back.
struct alignas(std::max_align_t) Header {
  enum class State : std::uint8_t { unwatched, watched, freed };

  /// False if it was not being watched, or has been freed.
  bool leave_watch(State next) {
    State expected = State::watched;
    return state.load(std::memory_order_acquire) == expected &&
           state.compare_exchange_strong(expected, next);
  }

  std::size_t size;
  std::uint32_t offset;  // of the block, from what `malloc` gave
  std::atomic<State> state{State::unwatched};
};

Header& header_of(void* block) { return *std::launder(static_cast<Header*>(block) - 1); }

void give_back(void* block) { std::free(static_cast<std::byte*>(block) - header_of(block).offset); }

/// Keeps a watch from seeing its own allocations.
class Unwatched {
 public:
  Unwatched() : outer_(std::exchange(active(), nullptr)) {}
  Unwatched(const Unwatched&) = delete;
  Unwatched& operator=(const Unwatched&) = delete;
  ~Unwatched() { active() = outer_; }

 private:
  Scheduler* outer_;
};

HeapWatch* active_watch() {
  return active() != nullptr && active()->arena.scrubs ? &active()->heap : nullptr;
}

/// Bytes. About what it takes to keep track of a block.
constexpr std::size_t block_overhead = 64;
/// A false flag before seven bytes of padding looks like an address that is a multiple of this.
constexpr std::uintptr_t lookalike = 256;

}  // namespace

bool heap_is_guarded() { return guarded.load(std::memory_order_relaxed); }

HeapWatch::~HeapWatch() { forget_unseen(true); }

void HeapWatch::note(void* block, std::uint64_t order) {
  const Unwatched unwatched;
  if (is_due(bytes_since_search_)) {
    search();
    forget_unseen(false);
  }
  header_of(block).state = Header::State::watched;
  blocks_.push_back({block, order});
  for (std::size_t* bytes : {&bytes_since_search_, &bytes_since_audit_})
    *bytes += header_of(block).size + block_overhead;
}

// A search is paid for by as many bytes as it reads.
bool HeapWatch::is_due(std::size_t bytes) const {
  constexpr std::size_t least = std::size_t{256} * 1024;
  return bytes > std::max(least, searched_bytes_);
}

std::vector<HeapWatch::Suspect> HeapWatch::audit() {
  const Unwatched unwatched;
  std::vector<Suspect> suspects = search();
  forget_unseen(true);
  bytes_since_audit_ = 0;
  return suspects;
}

void HeapWatch::tidy() {
  if (is_due(bytes_since_audit_)) audit();
}

std::vector<HeapWatch::Suspect> HeapWatch::search() {
  std::vector<Suspect> suspects;
  if (blocks_.empty()) return suspects;
  std::ranges::sort(blocks_, std::less(), &Watched::block);
  blocks_.erase(std::ranges::unique(blocks_, {}, &Watched::block).begin(), blocks_.end());
  bytes_since_search_ = 0;
  searched_bytes_ = blocks_.size() * block_overhead;
  for (const std::span<const std::byte> extent : arena_.extents()) {
    searched_bytes_ += extent.size();
    for (std::size_t at = 0; at < extent.size(); at += sizeof(void*)) {
      void* word = nullptr;
      std::memcpy(static_cast<void*>(&word), &extent[at], sizeof word);
      if (std::less()(word, blocks_.front().block) || std::less()(blocks_.back().block, word))
        continue;
      Watched& found = *std::ranges::lower_bound(blocks_, word, std::less(), &Watched::block);
      if (found.block != word || arena_.guests.cover(&extent[at])) continue;
      found.seen = true;
      if (const Header& header = header_of(word); header.state != Header::State::freed)
        suspects.push_back(
            {&extent[at], {static_cast<std::byte*>(word), header.size}, found.order});
    }
  }
  return suspects;
}

void HeapWatch::forget_unseen(bool live_too) {
  std::erase_if(blocks_, [&](Watched& one) {
    const bool seen = std::exchange(one.seen, false);
    Header& header = header_of(one.block);
    if (!seen && live_too && header.leave_watch(Header::State::unwatched)) return true;
    if (header.state != Header::State::freed) return false;
    if (!one.keeper && seen) one.keeper = {one.block, give_back};
    if (!one.keeper) give_back(one.block);
    return !seen;
  });
}

void HeapWatch::save(Image& image) const {
  image.clear();
  for (const Watched& one : blocks_) {
    if (one.keeper) image.push_back(one.keeper);
  }
}

void HeapWatch::restore(const Image& image) {
  const Unwatched unwatched;
  for (const std::shared_ptr<void>& keeper : image)
    blocks_.push_back({.block = keeper.get(), .keeper = keeper});
  bytes_since_audit_ += image.size() * block_overhead;
}

}  // namespace inner

void* scripting::guarded_allocate(std::size_t size, std::size_t alignment) noexcept {
  using inner::Header;
  if (!inner::heap_is_guarded()) inner::guarded = true;
  inner::HeapWatch* watch = inner::active_watch();
  alignment = std::max(alignment, alignof(Header));
  const std::size_t extra =
      sizeof(Header) + (watch != nullptr ? 2 : 1) * alignment - alignof(Header);
  auto* memory = size + extra > size ? static_cast<std::byte*>(std::malloc(size + extra)) : nullptr;
  if (memory == nullptr) return nullptr;

  const auto start = reinterpret_cast<std::uintptr_t>(memory);
  std::uintptr_t address = (start + sizeof(Header) + alignment - 1) / alignment * alignment;
  if (watch != nullptr && address % inner::lookalike == 0) address += alignment;
  std::byte* block = memory + (address - start);
  new (block - sizeof(Header)) Header{size, static_cast<std::uint32_t>(address - start)};
  if (watch != nullptr) {
    const inner::Scheduler& scheduler = *inner::active();
    watch->note(block,
                scheduler.current != inner::none ? scheduler.fibers[scheduler.current].order : 0);
  }
  return block;
}

void scripting::guarded_free(void* block) noexcept {
  if (block == nullptr) return;
  if (inner::HeapWatch* watch = inner::active_watch();
      watch != nullptr && watch->spared != nullptr) {
    const inner::Unwatched unwatched;
    watch->spared->push_back(block);
  } else if (!inner::header_of(block).leave_watch(inner::Header::State::freed)) {
    inner::give_back(block);
  }
}

}  // namespace jounce
