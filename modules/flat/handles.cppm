// Making a handle from its id, as loading a save does.
module;
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
module jounce.flat:handles;

import jounce;
import :arguments;

namespace jounce::flat {

/// An archive that holds only one handle's numbers.
class IdArchive final : public Archive {
 public:
  inline IdArchive(World& world, std::int64_t first, std::int64_t second = 0)
      : Archive(world, true), numbers_{first, second} {}

  template <class H>
  H read() {
    H handle;
    (*this)(handle);
    return handle;
  }

 private:
  inline void integer(std::int64_t& value) override { value = numbers_[taken_++]; }
  inline bool at_end() override { return taken_ == numbers_.size(); }
  inline void real(float&) override {}
  inline void real(double&) override {}
  inline void text(std::string&) override {}
  inline void open() override {}
  inline void close() override {}

  std::array<std::int64_t, 2> numbers_;
  std::size_t taken_ = 0;
};

/// Nothing, unless the world has such a thing now.
template <class H>
std::optional<H> find_handle(World& world, std::uint64_t id) {
  if constexpr (std::same_as<H, Character>) {
    const std::optional<Body> body = find_handle<Body>(world, id);
    return body ? character_of(*body) : std::nullopt;
  } else if constexpr (std::same_as<H, Axis> || std::same_as<H, Button>) {
    const auto index = static_cast<std::uint32_t>(id);
    if (high_half(id) != input_generation<H> || index >= input_samples(world).size()) return {};
    constexpr bool in_use = true;
    return IdArchive(world, in_use, index).read<H>();
  } else {
    const H handle = IdArchive(world, static_cast<std::int64_t>(id)).read<H>();
    return handle.valid() ? std::optional(handle) : std::nullopt;
  }
}

}  // namespace jounce::flat
