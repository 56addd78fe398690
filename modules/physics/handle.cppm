// What the handles of bodies, shapes, joints and tile grids have in common.
module;
#include <chrono>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
export module jounce.physics:handle;

namespace jounce {
struct WorldImpl;
struct Access;
}  // namespace jounce

export namespace jounce {

class Archive;
class World;
class Body;
class Shape;
class Joint;
class TileGrid;
struct Contact;
struct TileGridDef;

/// A span of time. `500ms` and `2s` convert to it.
using Seconds = std::chrono::duration<float>;

/// A name for something that a world owns: cheap to copy, compare and hash. Once the thing is
/// destroyed, `valid()` is false and any other use is an `Error`. Like an iterator, a handle must
/// not outlive its world.
template <class Self>
class Handle {
 public:
  /// The same in every run that makes the same calls. Only a restore has one given out again.
  /// A default-constructed handle has the id 0.
  [[nodiscard]] constexpr std::uint64_t id() const {
    return std::uint64_t{generation_} << 32 | index_;
  }
  /// A small number that no other live handle of this kind has, for indexing your own arrays.
  [[nodiscard]] constexpr std::uint32_t index() const { return index_; }

  constexpr bool operator==(const Handle&) const = default;

 private:
  friend Access;
  friend Archive;
  WorldImpl* state_ = nullptr;
  std::uint32_t index_ = 0;
  std::uint32_t generation_ = 0;
};

}  // namespace jounce

template <class T>
  requires std::derived_from<T, jounce::Handle<T>>
struct std::hash<T> {
  std::size_t operator()(const T& handle) const noexcept {
    return static_cast<std::size_t>(handle.id());
  }
};
