module;
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>
module jounce.script:arena;

namespace jounce::inner {

/// Memory whose blocks never move and are never given back to the system, so that copying its bytes
/// back in place revives whatever was in them.
class Arena {
 public:
  struct Used {
    std::size_t chunk;
    std::size_t size;
  };
  struct Ledger {
    std::vector<Used> used;
    std::array<void*, 96> free{};  // by size class, linked through the blocks
  };
  struct Image {
    Ledger ledger;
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
  Ledger ledger_;
};

}  // namespace jounce::inner
