# Boost.CRC, which is one header: an installed copy if there is one, otherwise fetched. Only a source
# file includes it, so the installed package does not ask for it.
find_path(JOUNCE_BOOST_CRC_DIR boost/crc.hpp DOC "The folder that holds boost/crc.hpp")
set(crc_include ${JOUNCE_BOOST_CRC_DIR})
if(NOT crc_include)
  # This release needs no other part of Boost. SOURCE_SUBDIR names a folder with no CMakeLists.txt.
  FetchContent_Declare(boost_crc GIT_REPOSITORY https://github.com/boostorg/crc.git
                       GIT_TAG boost-1.87.0 GIT_SHALLOW ON SOURCE_SUBDIR include)
  FetchContent_MakeAvailable(boost_crc)
  set(crc_include ${boost_crc_SOURCE_DIR}/include)
endif()
add_library(jounce_boost_crc INTERFACE IMPORTED GLOBAL)
target_include_directories(jounce_boost_crc INTERFACE "${crc_include}")
