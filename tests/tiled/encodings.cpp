// The cells of a tile layer, in every encoding and across chunks.
#include <zlib.h>
#include <zstd.h>

#include <array>
#include <cstdint>

#include "test.hpp"

import kit;
using namespace kit;

namespace {

using Ids = std::vector<std::uint32_t>;

std::string base64(const std::string& bytes) {
  const char* digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t bit = 0; bit < bytes.size() * 8; bit += 6) {
    const int pair = static_cast<unsigned char>(bytes[bit / 8]) << 8 |
                     static_cast<unsigned char>(bytes[bit / 8 + 1]);
    text += digits[pair >> (10 - bit % 8) & 63];
  }
  return text + std::string((4 - text.size() % 4) % 4, '=');
}

std::string compressed(std::string bytes, const std::string& compression) {
  if (compression.empty()) return bytes;
  std::string packed(bytes.size() + 100, '\0');
  if (compression == "zstd")
    return packed.substr(
        0, ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 3));
  z_stream stream{};
  deflateInit2(&stream, 6, Z_DEFLATED, compression == "gzip" ? 31 : 15, 8, Z_DEFAULT_STRATEGY);
  stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  deflateEnd(&stream);
  return packed.substr(0, stream.total_out);
}

struct Encoding {
  std::string name;
  std::string compression;

  [[nodiscard]] std::string encode(const Ids& ids) const {
    std::string text;
    for (const std::uint32_t id : ids) {
      if (name == "csv") text += (text.empty() ? "" : ",") + std::to_string(id);
      for (int k = 0; k < 4 && name != "csv"; ++k) text += static_cast<char>(id >> 8 * k);
    }
    return name == "csv" ? text : base64(compressed(text, compression));
  }
};

/// 16 x 16 cells: a floor along row 3, of two tiles with and without flips, and scenery over it.
Ids floor_chunk() {
  Ids ids(256);
  for (int column = 0; column < 16; ++column) ids[48 + column] = column % 3 == 0 ? 1 : 0x8000'0002;
  ids[40] = 3;
  return ids;
}

std::string floor_as_xml(const Encoding& encoding, const std::string& tag) {
  const std::string rest = "' y='0' width='16' height='16'>" + encoding.encode(floor_chunk());
  return tmx(tileset("<tile id='0' " + tag + "='solid'/><tile id='1' " + tag + "='Solid'/>") +
                 "<layer><data encoding='" + encoding.name + "' compression='" +
                 encoding.compression + "'><chunk x='-16" + rest + "</chunk><chunk x='0" + rest +
                 "</chunk></data></layer>",
             "infinite='1'");
}

std::string floor_as_json(const Encoding& encoding, const std::string& tag) {
  const std::string cells = encoding.encode(floor_chunk());
  const std::string rest = R"(,"y":0,"width":16,"height":16,"data":)" +
                           (encoding.name == "csv" ? "[" + cells + "]}" : '"' + cells + "\"}");
  return R"({"infinite":true,"tilewidth":16,"tileheight":16,"layers":[{"chunks":[{"x":-16)" + rest +
         R"(,{"x":0)" + rest + R"(],"compression":")" + encoding.compression + R"(","encoding":")" +
         encoding.name + R"(","type":"tilelayer"}],"tilesets":[{"firstgid":1,"tilecount":4,)" +
         R"("tiles":[{"id":0,")" + tag + R"(":"solid"},{"id":1,")" + tag + R"(":"SOLID"}]}]})";
}

std::string one_layer(const Encoding& encoding, const std::string& cells) {
  return tmx(tileset() +
             "<layer name='a' width='2' height='2'><data encoding='base64' compression='" +
             encoding.compression + "'>" + cells + "</data></layer>");
}

const std::array<Encoding, 5> encodings{
    {{"csv", ""}, {"base64", ""}, {"base64", "zlib"}, {"base64", "gzip"}, {"base64", "zstd"}}};

}  // namespace

BOOST_AUTO_TEST_SUITE(encodings_tests)

BOOST_AUTO_TEST_CASE(a_floor_across_chunks_is_the_same_in_every_encoding) {
  for (const Space& space : spaces()) {
    Stage first(read(floor_as_xml(encodings[0], "type")), space);
    first.add();
    BOOST_CHECK_EQUAL(first.shapes(), 2u);
    BOOST_CHECK(
        near(first.to_map(first.level.terrain.at(0).body.bounds()), {{-256, 48}, {256, 64}}));
    BOOST_CHECK(near(first.map.bounds, {{-256, 32}, {256, 64}}));
    for (const Encoding& encoding : encodings) {
      for (const char* tag : {"type", "class"}) {
        for (const std::string& map : {floor_as_xml(encoding, tag), floor_as_json(encoding, tag)}) {
          Stage stage(read(map), space);
          BOOST_CHECK_MESSAGE(stage.add().world.state_hash() == first.world.state_hash(), map);
        }
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_box_slides_over_the_join_of_two_chunks) {
  for (const Space& space : spaces()) {
    Stage stage(read(floor_as_xml(encodings[4], "class")), space);
    const float meter = space.units_per_meter;
    const Body box = stage.add().world.add_body(
        {.position = stage.placement.to_world(Vec2{-64, 40}), .velocity = {4 * meter, 0}});
    box.add_shape(Box{.size = {meter, meter}}, {.material = {.friction = 0}});
    for (int i = 0; i < 120; ++i) {
      stage.world.step();
      CHECK_NEAR(box.velocity().x / meter, 4, 1e-3);
      CHECK_NEAR(stage.placement.to_map(box.position()).y, 40, 0.1);
    }
    BOOST_CHECK_GT(stage.placement.to_map(box.position()).x, 60);
  }
}

BOOST_AUTO_TEST_CASE(encoded_cells_must_fill_their_layer_exactly) {
  for (const Encoding& encoding : encodings) {
    if (encoding.name == "csv") continue;
    BOOST_TEST_CONTEXT("compression " << encoding.compression) {
      const auto with = [&](const Ids& ids) { return one_layer(encoding, encoding.encode(ids)); };
      BOOST_CHECK_EQUAL(read(with({1, 2, 3, 4})).layers[0].chunks[0].cells[3].index, 3u);
      CHECK_REFUSED("holds 3 cells, where its width and height call for 4", read(with({1, 2, 3})));
      CHECK_REFUSED("holds more than 4 cells", read(with({1, 2, 3, 4, 1})));
      CHECK_REFUSED("holds more than 4 cells", read(with(Ids(1 << 18))));
      if (encoding.compression.empty()) continue;
      const std::string whole = encoding.encode({1, 2, 3, 4});
      CHECK_REFUSED("cannot be decompressed",
                    read(one_layer(encoding, whole.substr(0, whole.size() - 4))));
      CHECK_REFUSED("cannot be decompressed", read(one_layer(encoding, "AAAA" + whole)));
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
