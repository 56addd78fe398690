add_library(tiled_kit STATIC)
target_sources(tiled_kit PUBLIC FILE_SET CXX_MODULES FILES kit.cppm)
target_link_libraries(tiled_kit PUBLIC jounce::jounce jounce::tiled)

jounce_test(tiled encodings.cpp errors.cpp levels.cpp reading.cpp registry.cpp sprites.cpp
            transforms.cpp utf16.cpp)
target_link_libraries(test_tiled PRIVATE tiled_kit ZLIB::ZLIB zstd::libzstd)
target_compile_definitions(test_tiled PRIVATE MAPS="${CMAKE_CURRENT_SOURCE_DIR}/maps")

if(JOUNCE_SAMPLES)
  add_test(NAME guide_tiled COMMAND guide_tiled ${CMAKE_CURRENT_SOURCE_DIR}/maps/yard.tmx)
endif()
if(JOUNCE_FUZZ)
  jounce_fuzzer(tiled ${CMAKE_CURRENT_SOURCE_DIR}/seeds fuzz.cpp)
  target_link_libraries(fuzz_tiled PRIVATE jounce::tiled)
endif()
