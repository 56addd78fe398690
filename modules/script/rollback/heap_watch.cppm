// The heap blocks that scripts allocate, when the program's `operator new` reports to us.
//
// One that is still in use, and whose address is in the arena, may be held across a wait. An
// address can also linger in a dead part of a frame, so a block that is freed is kept from being
// handed out again for as long as it does.
module;
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>
module jounce.script:heap_watch;

import jounce.arena;

namespace jounce::inner {

/// Whether `guarded_allocate` has ever been called.
bool heap_is_guarded();

class HeapWatch {
 public:
  /// Freed blocks whose addresses are in a snapshot.
  using Image = std::vector<std::shared_ptr<void>>;

  struct Suspect {
    const void* word;  // in the arena
    std::span<std::byte> block;
    std::uint64_t order;  // of the script that allocated it
  };

  inline explicit HeapWatch(const rewinding::Arena& arena) : arena_(arena) {}
  HeapWatch(const HeapWatch&) = delete;
  HeapWatch& operator=(const HeapWatch&) = delete;
  ~HeapWatch();

  void note(void* block, std::uint64_t order);

  /// Between phases. It forgets every other block that is in use.
  std::vector<Suspect> audit();
  /// The same, if there is so much to forget that it is worth the search.
  void tidy();
  /// After `audit`.
  void save(Image& image) const;
  /// Adds to what it keeps, since blocks outlast the frames that a restore replaces.
  void restore(const Image& image);

  /// While this is set, nothing that the arena's scripts free is freed. It is listed here.
  std::vector<void*>* spared = nullptr;

 private:
  struct Watched {
    void* block;
    std::uint64_t order = 0;
    bool seen = false;
    std::shared_ptr<void> keeper{};  // of one that is freed, once it has been seen
  };

  std::vector<Suspect> search();
  void forget_unseen(bool live_too);
  [[nodiscard]] bool is_due(std::size_t bytes) const;

  const rewinding::Arena& arena_;
  std::vector<Watched> blocks_;
  std::size_t bytes_since_search_ = 0, bytes_since_audit_ = 0;
  std::size_t searched_bytes_ = 0;
};

}  // namespace jounce::inner
