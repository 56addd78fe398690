find_package(SDL3 3.4 CONFIG REQUIRED GLOBAL)

add_library(jounce_window STATIC window.cpp)
target_sources(jounce_window PUBLIC FILE_SET CXX_MODULES FILES window.cppm)
target_link_libraries(jounce_window PUBLIC jounce_scenes SDL3::SDL3)
