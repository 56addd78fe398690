// Reading Tiled's files.
module;
#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
export module jounce.tiled:read;

import :map;

export namespace jounce::tiled {

/// Each limit is for a map together with its tilesets and templates.
struct LoadOptions {
  std::size_t max_file_bytes = std::size_t{128} << 20;
  /// Of all tile layers. Compressed data may expand to four bytes for each of its cells, no more.
  std::size_t max_cells = std::size_t{1} << 25;
  /// For all but the files and the cells: parsed elements, tiles, objects and properties.
  std::size_t max_memory_bytes = std::size_t{512} << 20;
  /// Takes the place of the file system, for maps in an archive or in memory. It gives a file's
  /// content, or nothing if there is no such file.
  std::function<std::optional<std::string>(const std::filesystem::path&)> read_file{};
};

/// Reads an orthogonal map in XML or JSON, with its tilesets and templates; or all the maps of a
/// `.world` file, as one. Whatever is wrong is an `Error` that names the file, the line and the
/// cause. Images need not exist.
[[nodiscard]] Map load_map(const std::filesystem::path& path, const LoadOptions& options = {});

}  // namespace jounce::tiled
