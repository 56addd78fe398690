module;
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>
module jounce.script:arena;

namespace jounce::inner {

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

 private:
  struct Chunk {
    std::byte* memory;
    std::size_t size;
  };

  void open_chunk(std::size_t block_size);

  std::vector<Chunk> chunks_;
  Usage usage_;
};

}  // namespace jounce::inner
