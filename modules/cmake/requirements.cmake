# Says plainly what would otherwise be a crash of the compiler, or pages of its errors.
if((CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 19) OR
   (CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 15))
  message(FATAL_ERROR "Jounce needs Clang 19 or GCC 16, or a later one. This is "
                      "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}.")
endif()

include(CheckIncludeFileCXX)
check_include_file_cxx(format JOUNCE_HAS_FORMAT)
if(NOT JOUNCE_HAS_FORMAT)
  unset(JOUNCE_HAS_FORMAT CACHE)
  message(FATAL_ERROR "Jounce needs a standard library with <format>, such as libstdc++ 13.")
endif()
