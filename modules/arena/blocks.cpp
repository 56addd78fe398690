module;
#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <span>
#include <vector>
module jounce.arena;

import :pages;

namespace jounce::rewinding {
namespace {

/// Chunks are aligned to this and begin with their arena's address. Every block begins within this
/// many bytes of its chunk's start.
constexpr std::size_t chunk_size = page_size;
/// Bytes. The least alignment of a block, and the size of a chunk's header.
constexpr std::size_t alignment = 16;
/// Bytes. Up to here, where most frames are, there is a size class for each multiple of the
/// alignment; beyond, for each power of two.
constexpr std::size_t small_block_limit = 1024;
/// Bytes. The most that a local of a script can ask for, which is enough for AVX.
constexpr std::size_t frame_alignment = 32;

std::size_t rounded(std::size_t size) {
  return size <= small_block_limit ? (size + alignment - 1) / alignment * alignment
                                   : std::bit_ceil(size);
}

/// Where a block of a rounded size may begin, at or after an offset. A compiler does not say how a
/// frame must be aligned, so any block that could hold a promise and such a local is.
std::size_t aligned(std::size_t offset, std::size_t size) {
  const std::size_t mask = (size > 2 * frame_alignment ? frame_alignment : alignment) - 1;
  return (offset + mask) & ~mask;
}

/// A size whose blocks are aligned as asked.
std::size_t padded(std::size_t size, std::size_t aligned_to) {
  return std::max(size, aligned_to > alignment ? 3 * frame_alignment : 1);
}

std::size_t size_class(std::size_t size) {
  return size <= small_block_limit
             ? (size + alignment - 1) / alignment
             : small_block_limit / alignment + std::bit_width((size - 1) / small_block_limit);
}

}  // namespace

Arena::~Arena() {
  guests.evict_all();
  for (const Chunk& chunk : chunks_) {
    release_pages({chunk.memory, chunk.size});
    ::operator delete(chunk.memory, std::align_val_t{chunk_size});
  }
}

void Arena::open_chunk(std::size_t block_size) {
  // After a restore there may be chunks that this timeline has not used yet.
  const std::size_t wanted =
      (aligned(alignment, block_size) + block_size + page_size - 1) / page_size * page_size;
  std::size_t chunk = chunks_.size() > usage_.used.size() ? 0 : chunks_.size();
  const auto in_use = [&] {
    return std::ranges::any_of(usage_.used, [&](const Used& used) { return used.chunk == chunk; });
  };
  while (chunk < chunks_.size() && (chunks_[chunk].size != wanted || in_use())) ++chunk;
  if (chunk == chunks_.size()) {
    chunks_.push_back(
        {static_cast<std::byte*>(::operator new(wanted, std::align_val_t{chunk_size})), wanted});
    std::memset(chunks_.back().memory, 0, alignment);
    new (chunks_.back().memory) Arena*(this);
    claim_pages({chunks_.back().memory, wanted}, *this);
  }
  usage_.used.push_back({chunk, alignment});
}

void* Arena::allocate(std::size_t size) {
  void*& free = usage_.free[size_class(size)];
  if (void* block = free) {
    std::memcpy(static_cast<void*>(&free), block, sizeof free);
    return block;
  }
  return cut(rounded(size));
}

void* Arena::cut(std::size_t size) {
  if (usage_.used.empty() || aligned(usage_.used.back().size, size) + size > chunk_size)
    open_chunk(size);
  Used& used = usage_.used.back();
  const std::size_t end = aligned(used.size, size) + size;
  if (scrubs) std::memset(chunks_[used.chunk].memory + used.size, 0, end - used.size);
  used.size = end;

  return chunks_[used.chunk].memory + used.size - size;
}

void Arena::deallocate(void* block, std::size_t size) {
  std::byte* chunk =
      static_cast<std::byte*>(block) - reinterpret_cast<std::uintptr_t>(block) % chunk_size;
  Arena& home = **std::launder(reinterpret_cast<Arena**>(chunk));
  if (home.scrubs) std::memset(block, 0, size);
  void*& free = home.usage_.free[size_class(size)];

  std::memcpy(block, static_cast<void*>(&free), sizeof free);
  free = block;
}

void Arena::save(Image& image) const {
  image.usage = usage_;
  guests.save(image.guests);
  image.bytes.clear();

  for (const Used& used : usage_.used)
    image.bytes.insert(image.bytes.end(), chunks_[used.chunk].memory,
                       chunks_[used.chunk].memory + used.size);
}

const std::byte* Arena::address_of(const Image& image, std::size_t offset) const {
  for (const Used& used : image.usage.used) {
    if (offset < used.size) return chunks_[used.chunk].memory + offset;
    offset -= used.size;
  }
  return nullptr;
}

void Arena::restore(const Image& image) {
  guests.evict_all();
  usage_ = image.usage;

  const std::byte* from = image.bytes.data();
  for (const Used& used : usage_.used) {
    std::memcpy(chunks_[used.chunk].memory, from, used.size);
    from += used.size;
  }
  if (const std::vector<Guests::Move> moves = guests.revive(image.guests); !moves.empty())
    redirect(moves);
}

// Any word that points into the old items, or just past them, is taken for an iterator.
void Arena::redirect(std::span<const Guests::Move> moves) {
  for (const Used& used : usage_.used) {
    std::byte* const memory = chunks_[used.chunk].memory;
    for (std::byte* place = memory; place < memory + used.size; place += sizeof(std::uintptr_t)) {
      std::uintptr_t word = 0;
      std::memcpy(&word, place, sizeof word);
      const auto offset_in = [&](const Guests::Move& move) {
        return word - reinterpret_cast<std::uintptr_t>(move.from.data());
      };
      const auto move = std::ranges::find_if(
          moves, [&](const Guests::Move& one) { return offset_in(one) <= one.from.size(); });
      if (move == moves.end() || guests.cover(place)) continue;
      word = reinterpret_cast<std::uintptr_t>(move->to) + offset_in(*move);
      std::memcpy(place, &word, sizeof word);
    }
  }
}

std::vector<std::span<const std::byte>> Arena::extents() const {
  std::vector<std::span<const std::byte>> all;
  all.reserve(usage_.used.size());
  for (const Used& used : usage_.used) all.emplace_back(chunks_[used.chunk].memory, used.size);
  return all;
}

void* allocate(Arena* home, std::size_t size, std::size_t aligned_to) {
  if (home != nullptr && aligned_to <= frame_alignment)
    return home->allocate(padded(size, aligned_to));
  if (aligned_to <= __STDCPP_DEFAULT_NEW_ALIGNMENT__) return ::operator new(size);
  return ::operator new(size, std::align_val_t{aligned_to});
}

// Given these two in one conditional operator, Clang 22 calls both.
void deallocate(void* block, std::size_t size, std::size_t aligned_to) noexcept {
  if (home_of(block) != nullptr) return Arena::deallocate(block, padded(size, aligned_to));
  if (aligned_to <= __STDCPP_DEFAULT_NEW_ALIGNMENT__) return ::operator delete(block);
  ::operator delete(block, std::align_val_t{aligned_to});
}

}  // namespace jounce::rewinding
