// The reader's only contact with the file system.
module;
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "../syntax/syntax.hpp"
module jounce.tiled;

import :element;
import :reader;
import :values;
import jounce.check;

namespace jounce::tiled {
namespace {

/// How many files may be open through one another: map, template, tileset and so on.
constexpr std::size_t max_chain_length = 16;

/// A PNG has 8 bytes of signature and 8 that begin its first chunk, then the width and the height.
constexpr std::size_t png_head = 24;
constexpr std::string_view jpeg_signature = "\xFF\xD8";

struct Loaded {
  std::string bytes{};
  std::string problem{};  ///< Empty if it was read.
};

/// At most the first `most` bytes of a file.
Loaded load(Reader& reader, const std::filesystem::path& path, std::size_t most) {
  if (reader.options.read_file) {
    std::optional<std::string> bytes = reader.options.read_file(path);
    if (!bytes) return {.problem = "there is no such file"};
    if (bytes->size() > most) bytes->resize(most);
    if (!reader.file_bytes.spend(bytes->size())) return {.problem = reader.file_bytes.refusal()};
    return {.bytes = std::move(*bytes)};
  }

  // A device or a pipe could block for ever or never end, so it is not even opened.
  std::error_code error;
  const std::filesystem::file_type type = std::filesystem::status(path, error).type();
  if (type == std::filesystem::file_type::not_found) return {.problem = "there is no such file"};
  if (error) return {.problem = error.message()};
  if (type != std::filesystem::file_type::regular) return {.problem = "it is not a regular file"};
  const auto size = static_cast<std::size_t>(
      std::min<std::uintmax_t>(std::filesystem::file_size(path, error), most));
  if (error) return {.problem = error.message()};
  if (!reader.file_bytes.spend(size)) return {.problem = reader.file_bytes.refusal()};

  std::string bytes(size, '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file.read(bytes.data(), static_cast<std::streamsize>(size)))
    return {.problem = "it could not be opened, or not read to its end"};
  return {.bytes = std::move(bytes)};
}

void check_chain(const Reader& reader, const std::filesystem::path& path, const Element& from) {
  const auto first = std::ranges::find(reader.open_files, path);
  if (first != reader.open_files.end()) {
    std::string chain;
    for (auto file = first; file != reader.open_files.end(); ++file) chain += utf8(*file) + " -> ";
    from.fail("these files use each other in a cycle: " + chain + utf8(path));
  }
  if (reader.open_files.size() == max_chain_length)
    from.fail(join({"more than ", max_chain_length, " files use one another in a chain"}));
}

syntax::Node parse_file(Reader& reader, const std::filesystem::path& path, std::string_view tag,
                        const Element* from) {
  const Loaded file = load(reader, path, SIZE_MAX);
  if (!file.problem.empty()) {
    if (from != nullptr) from->fail(join({"cannot read ", utf8(path), ": ", file.problem}));
    Error(join({utf8(path), ": cannot read the map: ", file.problem})).raise();
  }
  syntax::Node root;
  std::optional<syntax::Fault> fault = syntax::parse(file.bytes, reader.memory, root);
  if (root.name.empty())
    root.name = from == nullptr && path.extension() == ".world" ? "world" : tag;
  if (!fault && root.name != tag && !(from == nullptr && root.name == "world"))
    fault = {root.line, join({"the file holds a ", syntax::quote(root.name), ", not a ", tag})};
  if (fault) Error(join({utf8(path), ":", fault->line, ": ", fault->cause})).raise();
  return root;
}

std::size_t big_endian(std::string_view bytes, std::size_t at, std::size_t count) {
  std::size_t value = 0;
  for (const char byte : bytes.substr(at, count))
    value = value << 8 | static_cast<unsigned char>(byte);
  return value;
}

Vec2 image_size(std::size_t width, std::size_t height) {
  if (std::max(width, height) > max_side) return {};
  return {static_cast<float>(width), static_cast<float>(height)};
}

/// Skips from segment to segment, to the one that starts a frame (markers FFC0 to FFC2). A segment
/// has two bytes of marker and two of length; a frame goes on with one of precision, the height and
/// the width.
Vec2 measure_jpeg(std::string_view bytes) {
  for (std::size_t at = 2; at + 9 <= bytes.size(); at += 2 + big_endian(bytes, at + 2, 2)) {
    const std::size_t marker = big_endian(bytes, at, 2);
    if (marker >= 0xFFC0 && marker <= 0xFFC2)
      return image_size(big_endian(bytes, at + 7, 2), big_endian(bytes, at + 5, 2));
  }
  return {};
}

}  // namespace

void with_file(Reader& reader, const std::filesystem::path& path, std::string_view tag,
               const Element* from, const std::function<void(const Element&)>& use) {
  if (from != nullptr) check_chain(reader, path, *from);
  const syntax::Node root = parse_file(reader, path, tag, from);
  reader.open_files.push_back(path);
  use(Element(root, path));
  reader.open_files.pop_back();
}

Vec2 measure_image(std::string_view bytes) {
  if (bytes.size() >= png_head && bytes.starts_with("\x89PNG"))
    return image_size(big_endian(bytes, 16, 4), big_endian(bytes, 20, 4));
  return bytes.starts_with(jpeg_signature) ? measure_jpeg(bytes) : Vec2{};
}

Vec2 measure_image(Reader& reader, const std::filesystem::path& path) {
  // Bytes. A JPEG's frame comes after its metadata, of up to 64 KiB a segment.
  constexpr std::size_t jpeg_head = 1 << 18;
  const std::string head = load(reader, path, png_head).bytes;
  return measure_image(head.starts_with(jpeg_signature) ? load(reader, path, jpeg_head).bytes
                                                        : head);
}

}  // namespace jounce::tiled
