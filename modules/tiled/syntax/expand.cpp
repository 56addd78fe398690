// Compressed cells, through zlib and zstd.
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <limits>

#include "cells.hpp"

namespace jounce::tiled::syntax {

Problem expand_deflate(const Bytes& packed, Bytes& bytes) {
  if (std::max(packed.size(), bytes.size()) > std::numeric_limits<uInt>::max())
    return "it is over 4 GiB";
  z_stream stream{};
  constexpr int either_header = 32;  // added to the window size: take zlib or gzip
  if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) return "zlib could not start";
  stream.next_in = packed.data();
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = bytes.data();
  stream.avail_out = static_cast<uInt>(bytes.size());
  const int status = inflate(&stream, Z_FINISH);
  const std::string cause = stream.msg != nullptr ? stream.msg : "it is cut short";
  const bool overflows = status == Z_BUF_ERROR && stream.avail_out == 0 && stream.avail_in > 0;
  inflateEnd(&stream);
  if (overflows) return too_many(bytes.size() / cell_bytes);
  if (status != Z_STREAM_END) return "it cannot be decompressed: " + cause;
  bytes.resize(stream.total_out);
  return std::nullopt;
}

Problem expand_zstd(const Bytes& packed, Bytes& bytes) {
  const std::size_t size =
      ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
  if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall)
    return too_many(bytes.size() / cell_bytes);
  if (ZSTD_isError(size) != 0)
    return std::string("it cannot be decompressed: ") + ZSTD_getErrorName(size);
  bytes.resize(size);
  return std::nullopt;
}

}  // namespace jounce::tiled::syntax
