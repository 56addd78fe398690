# What the desktop and the browser share.
add_library(jounce_bed STATIC bed.cpp)
target_sources(jounce_bed PUBLIC FILE_SET CXX_MODULES FILES bed.cppm)
target_link_libraries(jounce_bed PUBLIC jounce::media jounce_scenes jounce_timeline)
if(NOT JOUNCE_SDL)
  return()
endif()

# Packages of Dear ImGui differ in their CMake files, and some ask for Vulkan; only its core is used.
find_path(IMGUI_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui REQUIRED)
find_library(IMGUI_LIBRARY imgui REQUIRED)

add_executable(testbed gui.cpp main.cpp panels.cpp)
target_sources(testbed PRIVATE FILE_SET CXX_MODULES FILES testbed.cppm)
target_include_directories(testbed SYSTEM PRIVATE ${IMGUI_INCLUDE_DIR})
target_link_libraries(testbed PRIVATE jounce::heap_guard jounce::sdl jounce_bed jounce_options
                                      SDL3::SDL3 ${IMGUI_LIBRARY})
