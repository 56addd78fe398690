// What is particular to the build that has no pugixml, zlib or zstd.
#include <string>

#include "test.hpp"

import kit;
using namespace kit;

BOOST_AUTO_TEST_SUITE(for_web)

BOOST_AUTO_TEST_CASE(compressed_cells_are_refused_with_a_remedy) {
  const auto with = [](const std::string& compression) {
    return read(tmx(tileset() +
                    "<layer width='1' height='1'><data encoding='base64' compression='" +
                    compression + "'>AgAAAA==</data></layer>"));
  };
  BOOST_CHECK_EQUAL(with("").layers[0].chunks[0].cells[0].index, 1u);
  CHECK_REFUSED("has no zlib; in Tiled, set the map's Tile Layer Format to CSV", with("gzip"));
  CHECK_REFUSED("has no zstd", with("zstd"));
}

BOOST_AUTO_TEST_CASE(only_elements_count_toward_the_depth) {
  std::string harmless;
  for (int i = 0; i < 200; ++i) harmless += "<!-- <a> --><![CDATA[<a>]]><?a <a> ?><a b='>'/>";
  BOOST_CHECK_EQUAL(read(tmx(harmless + layer(1, "0"))).layers.size(), 1u);

  for (const char* level : {"<a>", "<a b='/>'>", "<a><!-- > </a> -->", "<a><![CDATA[> </a>]]>"}) {
    std::string deep;
    for (int i = 0; i < 100'000; ++i) deep += level;
    CHECK_REFUSED("maps/level:2: elements are nested more than 128 deep", read(tmx(deep)));
  }
}

BOOST_AUTO_TEST_CASE(a_file_that_is_cut_short_is_placed) {
  CHECK_REFUSED("maps/level:2: bad XML", read("<map>\n<layer name='a"));
  CHECK_REFUSED("maps/level:1: bad XML", read("<!-- nothing -->"));
}

BOOST_AUTO_TEST_SUITE_END()
