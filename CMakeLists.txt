cmake_minimum_required(VERSION 4.4)
project(jounce VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "A 2D physics engine with coroutine scripts")

option(JOUNCE_SAMPLES "Build the samples and the benchmark" ${PROJECT_IS_TOP_LEVEL})
option(JOUNCE_TILED "Build jounce.tiled, which needs pugixml, nlohmann_json, zlib and zstd"
       ${PROJECT_IS_TOP_LEVEL})
option(JOUNCE_SDL "Build jounce.sdl, which needs SDL3, and the samples that use it"
       ${JOUNCE_SAMPLES})
option(JOUNCE_INSTALL "Generate install rules" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL)
  option(JOUNCE_FUZZ "Build the fuzzers, which need Clang" OFF)
  option(BUILD_TESTING "Build the tests" ON)
  set(CMAKE_CXX_EXTENSIONS OFF)
  add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion)
  # With the same flags on every target, each interface is compiled once and not again for its users.
  add_compile_options(-fno-math-errno)
endif()

include(modules/cmake/dependencies.cmake)
include(modules/cmake/module.cmake)
add_subdirectory(modules)

if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  set(jounce_tests ON)
endif()
if(JOUNCE_SAMPLES OR jounce_tests)
  add_subdirectory(samples)
endif()
if(jounce_tests)
  enable_testing()
  add_subdirectory(tests)
endif()
if(JOUNCE_INSTALL)
  include(modules/cmake/package.cmake)
endif()
