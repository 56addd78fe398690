// What the decoders of a tile layer's cells share.
#pragma once

#include "syntax.hpp"

namespace jounce::tiled::syntax {

using Bytes = std::vector<unsigned char>;
using Problem = std::optional<std::string>;

/// A binary cell is a little-endian 32-bit number.
constexpr std::size_t cell_bytes = 4;

std::string too_many(std::size_t count);

/// These two fill `bytes` no further than its size, and then cut it to what they gave.
Problem expand_deflate(const Bytes& packed, Bytes& bytes);
Problem expand_zstd(const Bytes& packed, Bytes& bytes);

}  // namespace jounce::tiled::syntax
