module;
#include <array>
#include <cstddef>
#include <span>
#include <vector>
export module jounce.arena:blocks;

import :guests;

export namespace jounce::rewinding {

/// Memory whose blocks never move and are never given back to the system, so that copying its bytes
/// back in place revives whatever was in them. A block is cut from the end of the newest chunk,
/// unless the free list of its size class has one.
class Arena {
 public:
  struct Used {
    std::size_t chunk;
    std::size_t size;
  };
  /// 65 fine classes, and enough powers of two for a block of 2^41 bytes.
  static constexpr std::size_t size_classes = 96;
  struct Usage {
    std::vector<Used> used;
    std::array<void*, size_classes> free{};  // by size class, linked through the blocks
  };
  struct Image {
    Usage usage;
    std::vector<std::byte> bytes;
    Guests::Image guests;
  };

  Arena() = default;
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  void* allocate(std::size_t size);
  /// Finds the block's arena from its address.
  static void deallocate(void* block, std::size_t size);

  void save(Image& image) const;
  void restore(const Image& image);
  /// Where a byte of an image of this arena belongs.
  [[nodiscard]] const std::byte* address_of(const Image& image, std::size_t offset) const;
  /// All the memory that has been handed out, in use or not.
  [[nodiscard]] std::vector<std::span<const std::byte>> extents() const;

  Guests guests;
  /// Keeps all that is not in a live block at zero, for those who search the arena for pointers.
  bool scrubs = false;

 private:
  struct Chunk {
    std::byte* memory;
    std::size_t size;
  };

  void* cut(std::size_t size);
  void open_chunk(std::size_t block_size);
  void redirect(std::span<const Guests::Move> moves);

  std::vector<Chunk> chunks_;
  Usage usage_;
};

/// From an arena, or from the heap if that is null.
[[nodiscard]] void* allocate(Arena* home, std::size_t size, std::size_t alignment);
void deallocate(void* block, std::size_t size, std::size_t alignment) noexcept;

}  // namespace jounce::rewinding
