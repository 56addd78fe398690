# The samples in a browser. The target `site` lays them out in <build>/site.
find_package(nlohmann_json 3.11 CONFIG REQUIRED)
add_library(jounce_page STATIC wasm/page.cpp wasm/picture.cpp)
target_sources(jounce_page PUBLIC FILE_SET CXX_MODULES FILES wasm/page.cppm)
target_link_libraries(jounce_page PUBLIC jounce::media nlohmann_json::nlohmann_json)

if(NOT EMSCRIPTEN)
  # Compiling these here lets clang-tidy see them.
  add_library(page_samples OBJECT wasm/play.cpp wasm/slingshot.cpp wasm/testbed.cpp)
  target_link_libraries(page_samples PRIVATE jounce_bed jounce_game_view jounce_page jounce_slingshot)
  return()
endif()

set(site ${PROJECT_BINARY_DIR}/site)
set(docs ${PROJECT_SOURCE_DIR}/docs)
set(samples ${PROJECT_SOURCE_DIR}/samples)

# jounce_page(<name> <libraries>) builds wasm/<name>.cpp for the page pages/<name>/index.html.
function(jounce_page name)
  add_executable(page_${name} wasm/${name}.cpp)
  target_link_libraries(page_${name} PRIVATE jounce::heap_guard jounce_page ${ARGN})
  target_link_options(page_${name} PRIVATE --no-entry -sENVIRONMENT=web -sEXPORT_ES6 -sMODULARIZE
                      -sEXPORTED_FUNCTIONS=_page_call -sEXPORTED_RUNTIME_METHODS=ccall,HEAPU8)
  set_target_properties(page_${name} PROPERTIES OUTPUT_NAME program RUNTIME_OUTPUT_DIRECTORY ${site}/${name})
  add_dependencies(site page_${name})
endfunction()

# jounce_page_assets(<name>) gives a program the folder samples/<name>/levels as /<name>/levels, and its
# page the folder art, with a list in art.json. The page draws an image from its SVG if it has one.
function(jounce_page_assets name)
  file(GLOB levels CONFIGURE_DEPENDS ${samples}/${name}/levels/*)
  target_link_options(page_${name} PRIVATE "--embed-file=${samples}/${name}/levels@/${name}/levels")
  set_property(TARGET page_${name} APPEND PROPERTY LINK_DEPENDS ${levels})
  file(GLOB art CONFIGURE_DEPENDS RELATIVE ${samples}/${name}/art ${samples}/${name}/art/*)
  list(JOIN art "\", \"" names)
  file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/${name}/art.json CONTENT "[\"${names}\"]")
  add_custom_command(TARGET site POST_BUILD VERBATIM
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${samples}/${name}/art ${site}/${name}/art
    COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_BINARY_DIR}/${name}/art.json ${site}/${name})
endfunction()

add_custom_target(site VERBATIM
  COMMAND ${PROJECT_SOURCE_DIR}/modules/typescript/tool site ${site}/js
  COMMAND ${CMAKE_COMMAND} -E copy_directory pages ${site}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${samples}/scenes ${site}/testbed/scenes
  COMMAND ${CMAKE_COMMAND} -E copy ${docs}/play.png ${docs}/slingshot.png ${docs}/testbed.png ${site}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})

jounce_page(testbed jounce_bed)
jounce_page(play jounce_game_view)
jounce_page_assets(play)
jounce_page(slingshot jounce_slingshot)
