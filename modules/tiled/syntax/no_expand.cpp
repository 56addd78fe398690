// Stands in for expand.cpp where there is no zlib or zstd.
#include "cells.hpp"

namespace jounce::tiled::syntax {
namespace {

std::string lack_of(const std::string& library) {
  return "it is compressed, and this build has no " + library +
         "; in Tiled, set the map's Tile Layer Format to CSV";
}

}  // namespace

Problem expand_deflate(const Bytes&, Bytes&) { return lack_of("zlib"); }
Problem expand_zstd(const Bytes&, Bytes&) { return lack_of("zstd"); }

}  // namespace jounce::tiled::syntax
