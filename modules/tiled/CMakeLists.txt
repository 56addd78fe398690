# Header-only and private, so the installed package does not ask for it.
find_package(nlohmann_json 3.11 CONFIG REQUIRED)

set(syntax syntax/cells.cpp syntax/json.cpp syntax/patterns.cpp syntax/text.cpp syntax/translate.cpp)
if(EMSCRIPTEN)
  # No library is packaged for WebAssembly, so this build takes only headers.
  find_path(JOUNCE_BOOST_HEADERS boost/property_tree/detail/rapidxml.hpp REQUIRED)
  add_library(jounce_rapid_xml INTERFACE IMPORTED)
  target_include_directories(jounce_rapid_xml INTERFACE ${JOUNCE_BOOST_HEADERS})
  list(APPEND syntax syntax/no_expand.cpp syntax/rapid_xml.cpp)
  set(libraries $<BUILD_LOCAL_INTERFACE:jounce_rapid_xml>)
else()
  include(tiled-dependencies.cmake)
  list(APPEND syntax syntax/expand.cpp syntax/xml.cpp)
  set(libraries pugixml::pugixml ZLIB::ZLIB zstd::libzstd)
endif()
jounce_module(tiled OPTIONAL
  INTERFACE tiled.cppm level.cppm map.cppm properties.cppm read.cppm sprites.cppm
  INTERNAL layout.cppm values.cppm level/plan.cppm read/element.cppm read/reader.cppm
  SOURCES map.cpp sprites.cpp values.cpp ${syntax}
          read/element.cpp read/files.cpp read/layers.cpp read/objects.cpp read/properties.cpp
          read/root.cpp read/tilesets.cpp read/world.cpp
          level/add.cpp level/colliders.cpp level/guess.cpp level/names.cpp level/options.cpp level/plan.cpp
          level/terrain.cpp level/things.cpp level/traits.cpp
  IMPORTS jounce::draw jounce::factory
  USES jounce::check ${libraries} $<BUILD_LOCAL_INTERFACE:nlohmann_json::nlohmann_json>)
set_source_files_properties(${syntax} PROPERTIES CXX_SCAN_FOR_MODULES OFF)
get_target_property(sources jounce_tiled SOURCES)
jounce_fuzzed(${sources})
