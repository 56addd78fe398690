// The encodings of a tile layer's cells.
#include "cells.hpp"

#include <charconv>

namespace jounce::tiled::syntax {
namespace {

std::string wrong_count(const std::string& found, std::size_t count) {
  return "it holds " + found + " cells, where its width and height call for " +
         std::to_string(count);
}

Problem decode_csv(std::string_view text, std::size_t count, std::vector<std::uint32_t>& cells) {
  for (text = trim(text); !text.empty();) {
    // A row may end without a comma.
    const auto length = static_cast<std::size_t>(
        std::ranges::find_if(text, [](char c) { return c == ',' || c == '\n'; }) - text.begin());
    const std::string_view word = trim(text.substr(0, length));
    std::uint32_t value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (error != std::errc{} || end != word.data() + word.size()) {
      return "value " + std::to_string(cells.size() + 1) + " is " + quote(word) +
             "; it must be a whole number from 0 to 4294967295";
    }
    if (cells.size() == count) return too_many(count);
    cells.push_back(value);
    text = trim(text.substr(length));
    if (text.starts_with(',')) text = trim(text.substr(1));
  }
  return std::nullopt;
}

int base64_digit(char c) {
  if (c >= 'A' && c <= 'Z') return c - 'A';
  if (c >= 'a' && c <= 'z') return c - 'a' + 26;
  if (c >= '0' && c <= '9') return c - '0' + 52;
  return c == '+' ? 62 : c == '/' ? 63 : -1;
}

Problem decode_binary(std::string_view text, std::string_view compression, std::size_t count,
                      std::vector<std::uint32_t>& cells) {
  const bool deflated = compression == "zlib" || compression == "gzip";
  if (!deflated && compression != "zstd" && !compression.empty())
    return "compression is " + quote(compression) + "; it must be zlib, gzip or zstd";
  Bytes bytes;
  if (Problem problem = decode_base64(text, bytes)) return problem;
  if (!compression.empty()) {
    Bytes expanded(count * cell_bytes);
    if (Problem problem = (deflated ? expand_deflate : expand_zstd)(bytes, expanded))
      return problem;
    bytes.swap(expanded);
  }
  if (bytes.size() > count * cell_bytes) return too_many(count);
  cells.resize(bytes.size() / cell_bytes);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    for (std::size_t k = 0; k < cell_bytes; ++k)
      cells[i] |= std::uint32_t{bytes[cell_bytes * i + k]} << 8 * k;
  }
  return std::nullopt;
}

}  // namespace

/// Each digit adds six bits, and every eight make a byte (RFC 4648). White space is passed over.
// Boost's decoders need a whole installation of Boost, and its public one needs exceptions.
Problem decode_base64(std::string_view text, Bytes& bytes) {
  text = trim(text);
  while (text.ends_with('=')) text = trim(text.substr(0, text.size() - 1));
  std::uint32_t bits = 0;
  int held = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const int digit = base64_digit(text[i]);
    if (digit < 0) {
      if (trim(text.substr(i, 1)).empty()) continue;
      return "it is not base64 from character " + std::to_string(i + 1) + ", " +
             quote(clip(text.substr(i), 8));
    }
    bits = bits << 6 | static_cast<std::uint32_t>(digit);
    held += 6;
    if (held < 8) continue;
    held -= 8;
    bytes.push_back(static_cast<unsigned char>(bits >> held));
  }
  return std::nullopt;
}

std::string too_many(std::size_t count) {
  return wrong_count("more than " + std::to_string(count), count);
}

Problem decode_cells(std::string_view text, std::string_view encoding, std::string_view compression,
                     std::size_t count, std::vector<std::uint32_t>& cells) {
  cells.clear();
  if (encoding != "base64" && encoding != "csv" && !encoding.empty())
    return "encoding is " + quote(encoding) + "; it must be csv or base64";
  Problem problem = encoding == "base64" ? decode_binary(text, compression, count, cells)
                                         : decode_csv(text, count, cells);
  if (!problem && cells.size() != count) return wrong_count(std::to_string(cells.size()), count);
  return problem;
}

}  // namespace jounce::tiled::syntax
