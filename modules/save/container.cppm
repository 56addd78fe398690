// The envelope of a save or a replay, and its way to and from the disk.
module;
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>
module jounce.save:container;

import jounce.character;

namespace jounce {

using Bytes = std::vector<std::byte>;
/// What is wrong, in words that follow the name of the file.
using Problem = std::optional<std::string>;

enum class FileKind : std::uint8_t { save, replay };

struct Envelope {
  std::uint64_t revision = 0;
  std::span<const std::byte> payload{};
};

Problem seal(FileKind kind, const Envelope& envelope, Bytes& file);
Problem unseal(FileKind kind, std::span<const std::byte> file, Envelope& envelope);

/// Looks at the header before it reads the rest.
Problem read_file(FileKind kind, const std::filesystem::path& path, Bytes& file);
Problem write_file(const std::filesystem::path& path, std::span<const std::byte> file);

/// "call: path: problem", or with no path "call: problem".
std::optional<Error> error_from(std::string_view call, const std::filesystem::path& path,
                                const Problem& problem);

}  // namespace jounce
