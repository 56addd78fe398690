// Handling the bytes of saves and replays.
#pragma once

#include <boost/crc.hpp>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <vector>

using Bytes = std::vector<std::byte>;

inline constexpr std::size_t version_end = 12, revision_end = 20, header_end = 28;

inline Bytes bytes_of(const std::filesystem::path& file) {
  Bytes bytes(std::filesystem::file_size(file));
  std::ifstream(file, std::ios::binary)
      .read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
  return bytes;
}

/// Writes a number, most significant byte first, so that it ends at `end`.
inline void put_number(Bytes& bytes, std::size_t end, std::size_t size, std::uint64_t value) {
  for (std::size_t i = 0; i < size; ++i)
    bytes[end - 1 - i] = static_cast<std::byte>(value >> 8 * i);
}

/// With its length and checksum made right again.
inline Bytes resealed(Bytes bytes) {
  put_number(bytes, header_end, 8, bytes.size() - header_end - 4);
  boost::crc_32_type crc;
  crc.process_bytes(bytes.data(), bytes.size() - 4);
  put_number(bytes, bytes.size(), 4, crc.checksum());
  return bytes;
}
