# In WebAssembly it serves only the TypeScript package, whose preset is the small one.
if(EMSCRIPTEN AND NOT CMAKE_BUILD_TYPE STREQUAL "MinSizeRel")
  return()
endif()

# The objects have the flags of the other modules, so that no interface is compiled again.
add_library(jounce_flat_objects OBJECT
  adapters.cpp arguments.cpp drawing.cpp host.cpp reader.cpp worlds.cpp generated/calls.cpp)
target_sources(jounce_flat_objects PRIVATE FILE_SET CXX_MODULES FILES
  flat.cppm adapters.cppm arguments.cppm drawing.cppm handles.cppm host.cppm reader.cppm
  worlds.cppm writer.cppm)
jounce_compile_flags(jounce_flat_objects)
target_link_libraries(jounce_flat_objects PRIVATE jounce::jounce jounce::check)
set_property(SOURCE worlds.cpp PROPERTY COMPILE_DEFINITIONS JOUNCE_VERSION="${PROJECT_VERSION}")

if(EMSCRIPTEN)
  include(engine.cmake)
  return()
endif()

add_library(jounce_flat SHARED $<TARGET_OBJECTS:jounce_flat_objects>)
add_library(jounce::flat ALIAS jounce_flat)
target_link_libraries(jounce_flat PRIVATE $<BUILD_LOCAL_INTERFACE:jounce::jounce>)
target_sources(jounce_flat INTERFACE FILE_SET HEADERS BASE_DIRS include FILES include/jounce/flat.h)
set_target_properties(jounce_flat PROPERTIES EXPORT_NAME flat LINKER_LANGUAGE CXX)

if(APPLE)
  target_link_options(jounce_flat PRIVATE LINKER:-exported_symbol,_jounce_*)
elseif(WIN32)
  set_target_properties(jounce_flat PROPERTIES PREFIX "")
else()
  target_link_options(jounce_flat PRIVATE
                      LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  # Its host, such as Python, may have loaded an older C++ library already.
  if(NOT "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_DEBUG}" MATCHES "-fsanitize")
    target_link_options(jounce_flat PRIVATE -static-libstdc++
                        $<$<CONFIG:Release>:LINKER:--strip-debug>)
  endif()
endif()

# A package of its own, which asks for no C++ compiler and no other library.
if(JOUNCE_INSTALL)
  install(TARGETS jounce_flat EXPORT jounce-flat-config FILE_SET HEADERS)
  install(EXPORT jounce-flat-config NAMESPACE jounce::
          DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/jounce-flat)
endif()
