// Files in UTF-16.
#include <string>
#include <string_view>

#include "test.hpp"

import kit;
using namespace kit;

BOOST_AUTO_TEST_SUITE(utf16_tests)

namespace {

std::string bytes_of(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    for (const bool high : {big_endian, !big_endian})
      bytes += static_cast<char>(high ? unit >> 8 : unit);
  }
  return bytes;
}

}  // namespace

BOOST_AUTO_TEST_CASE(json_keeps_its_characters_in_either_byte_order) {
  constexpr std::u16string_view text =
      u"\uFEFF{\"class\": \"<é€𝄞\", \"infinite\": true, \"tilewidth\": 1, \"tileheight\": 1}";
  for (const bool big_endian : {false, true})
    BOOST_CHECK_EQUAL(read(bytes_of(text, big_endian)).class_name, "<é€𝄞");
}

BOOST_AUTO_TEST_CASE(an_error_has_its_line) {
  CHECK_REFUSED("maps/level:3: bad XML", read(bytes_of(u"\uFEFF<map>\n€€€€\n</layer>", false)));
}

BOOST_AUTO_TEST_CASE(half_a_surrogate_pair_is_refused) {
  std::u16string text = u"\uFEFF<map class='?'/>";
  text[text.find(u'?')] = 0xD834;
  CHECK_REFUSED("unpaired surrogate", read(bytes_of(text, false)));
}

BOOST_AUTO_TEST_SUITE_END()
