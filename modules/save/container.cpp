module;
#include <fcntl.h>
#ifdef _WIN32
#include <io.h>
#include <sys/stat.h>
#else
#include <unistd.h>
#endif
#include <algorithm>
#include <array>
#include <boost/crc.hpp>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>
module jounce.save;

import jounce.check;
import :container;

namespace jounce {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t format_version = 2;

/// The place of a big-endian number in the header, in bytes. docs/save-format.md has the layout.
struct HeaderField {
  std::size_t offset, size;
};
constexpr std::size_t magic_size = 8;
constexpr HeaderField version_field{magic_size, 4}, revision_field{12, 8}, length_field{20, 8};
constexpr std::size_t header_size = length_field.offset + length_field.size;
constexpr std::size_t checksum_size = 4;
/// Bytes. It bounds what a damaged header can make a reader allocate.
constexpr std::uint64_t max_payload = std::uint64_t{1} << 30;

constexpr std::array<std::string_view, 2> magic{"JOUNCESV", "JOUNCERP"};
constexpr std::array<std::string_view, 2> kind_name{"save", "replay"};

/// The CRC-32 of ISO 3309, as in PNG and zip files.
std::uint32_t checksum(std::span<const std::byte> bytes) {
  boost::crc_32_type crc;
  crc.process_bytes(bytes.data(), bytes.size());
  return crc.checksum();
}

void put(Bytes& file, std::uint64_t value, std::size_t size) {
  while (size-- > 0) file.push_back(static_cast<std::byte>(value >> 8 * size));
}

std::uint64_t number_in(std::span<const std::byte> bytes) {
  std::uint64_t value = 0;
  for (const std::byte byte : bytes) value = value << 8 | std::to_integer<std::uint64_t>(byte);
  return value;
}

std::uint64_t number_in(std::span<const std::byte> header, HeaderField field) {
  return number_in(header.subspan(field.offset, field.size));
}

Problem too_large(std::uint64_t size) {
  if (size <= max_payload) return std::nullopt;
  return join({"it is too large: ", size, " bytes, where the limit is ", max_payload});
}

/// `start` is as much of the header as the file has.
Problem check_header(FileKind kind, std::span<const std::byte> start, std::uint64_t size) {
  const auto own = static_cast<std::size_t>(kind);
  const std::string_view text(reinterpret_cast<const char*>(start.data()),
                              std::min<std::size_t>(start.size(), magic_size));
  if (text == magic[1 - own])
    return join({"it is a ", kind_name[1 - own], ", not a ", kind_name[own]});
  if (!magic[own].starts_with(text)) return join({"it is not a Jounce ", kind_name[own]});
  if (start.size() < header_size) return join({"it is truncated: it has only ", size, " bytes"});
  const std::uint64_t version = number_in(start, version_field);
  if (version == 0) return "it is corrupt: its format version is 0";
  if (version > format_version) {
    return join({"it is from a newer release: its format version is ", version,
                 ", and this release reads up to ", format_version});
  }
  const std::uint64_t payload = number_in(start, length_field);
  if (auto problem = too_large(payload)) return problem;
  const std::uint64_t whole = header_size + payload + checksum_size;
  if (size == whole) return std::nullopt;
  return join({size < whole ? "it is truncated" : "it is oversized", ": it has ", size,
               " bytes, and its header says ", whole});
}

struct Close {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Close>;

std::error_code last_error() { return {errno, std::generic_category()}; }

// `create_new` fails with EEXIST if there is such a file. Windows takes names in UTF-16.
#ifdef _WIN32
File open_to_read(const fs::path& path) { return File(_wfopen(path.c_str(), L"rb")); }
File create_new(const fs::path& path) {
  const int file =
      _wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
  return File(file < 0 ? nullptr : _fdopen(file, "wb"));
}
int sync_to_disk(std::FILE* file) { return _commit(_fileno(file)); }
std::error_code sync_folder(const fs::path&) { return {}; }  // NTFS journals a rename
#else
File open_to_read(const fs::path& path) { return File(std::fopen(path.c_str(), "rb")); }
File create_new(const fs::path& path) { return File(std::fopen(path.c_str(), "wbx")); }
int sync_to_disk(std::FILE* file) { return fsync(fileno(file)); }
/// A folder that may not be read, or whose file system has no such thing, is no failure.
std::error_code sync_folder(const fs::path& path) {
  const int folder = open(path.c_str(), O_RDONLY);
  if (folder < 0) return {};
  const std::error_code error =
      fsync(folder) != 0 && errno != EINVAL ? last_error() : std::error_code();
  close(folder);
  return error;
}
#endif

/// The bytes must be on the disk before the rename is, or a power cut could leave an empty file.
std::error_code write_through(File out, std::span<const std::byte> bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), out.get()) != bytes.size() ||
      std::fflush(out.get()) != 0 || sync_to_disk(out.get()) != 0 ||
      std::fclose(out.release()) != 0)
    return last_error();
  return {};
}

/// The file that a path leads to, through links, even if it is not there yet.
fs::path target_of(const fs::path& path, std::error_code& error) {
  constexpr int most_links = 40;
  fs::path target = fs::absolute(path, error);
  std::error_code absent;
  for (int links = 0; !error && fs::is_symlink(target, absent); ++links) {
    target = target.parent_path() / fs::read_symlink(target, error);
    if (links == most_links) error = std::make_error_code(std::errc::too_many_symbolic_link_levels);
  }
  return target;
}

}  // namespace

Problem seal(FileKind kind, const Envelope& envelope, Bytes& file) {
  if (auto problem = too_large(envelope.payload.size())) return problem;
  file.clear();
  for (const char letter : magic[static_cast<std::size_t>(kind)])
    file.push_back(static_cast<std::byte>(letter));
  put(file, format_version, version_field.size);
  put(file, envelope.revision, revision_field.size);
  put(file, envelope.payload.size(), length_field.size);
  file.insert(file.end(), envelope.payload.begin(), envelope.payload.end());
  put(file, checksum(file), checksum_size);
  return std::nullopt;
}

Problem unseal(FileKind kind, std::span<const std::byte> file, Envelope& envelope) {
  if (auto problem =
          check_header(kind, file.first(std::min(file.size(), header_size)), file.size()))
    return problem;
  const auto covered = file.first(file.size() - checksum_size);
  if (checksum(covered) != number_in(file.last(checksum_size)))
    return "it is corrupt: its checksum does not match";
  envelope = {number_in(file, revision_field), covered.subspan(header_size)};
  return std::nullopt;
}

Problem read_file(FileKind kind, const fs::path& path, Bytes& file) {
  std::error_code error;
  const bool regular = fs::is_regular_file(path, error);
  if (!error && !regular) return "it is not an ordinary file";
  const std::uint64_t size = fs::file_size(path, error);
  const File in = error ? nullptr : open_to_read(path);
  if (!in) return "it cannot be read: " + (error ? error : last_error()).message();
  file.resize(header_size);
  file.resize(std::fread(file.data(), 1, header_size, in.get()));
  if (auto problem = check_header(kind, file, size)) return problem;
  const auto rest = static_cast<std::size_t>(size - header_size);
  file.resize(header_size + rest);
  file.resize(header_size + std::fread(&file[header_size], 1, rest, in.get()));
  return std::nullopt;
}

// The new contents go to a file of their own beside the old, which one rename then replaces.
Problem write_file(const fs::path& path, std::span<const std::byte> file) {
  std::error_code error;
  const fs::path target = target_of(path, error);
  if (error) return "it cannot be written: " + error.message();
  const fs::file_status old = fs::status(target, error);
  if (fs::exists(old) && !fs::is_regular_file(old)) return "it is not an ordinary file";
  constexpr fs::perms writable =
      fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  if (fs::exists(old) && (old.permissions() & writable) == fs::perms::none)
    return "it cannot be written: it is read-only";
  fs::path partial;
  File out;
  for (int attempt = 0; !out; ++attempt) {
    partial = target;
    partial += join({".partial", attempt});
    out = create_new(partial);
    if (!out && errno != EEXIST) return "it cannot be written: " + last_error().message();
  }
  if (fs::exists(old)) fs::permissions(partial, old.permissions(), error);
  error = write_through(std::move(out), file);
  if (!error) fs::rename(partial, target, error);
  if (!error) {
    error = sync_folder(target.parent_path());
    return error ? Problem("it was written, but may not outlast a power cut: " + error.message())
                 : std::nullopt;
  }
  const std::string cause = error.message();
  fs::remove(partial, error);
  return "it cannot be written: " + cause;
}

std::optional<Error> error_from(std::string_view call, const fs::path& path,
                                const Problem& problem) {
  if (!problem) return std::nullopt;
  const std::u8string name = path.u8string();
  return Error(join(
      {call, ": ", std::string(name.begin(), name.end()), path.empty() ? "" : ": ", *problem}));
}

}  // namespace jounce
