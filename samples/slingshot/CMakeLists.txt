# What the desktop, the browser and the tests share.
add_library(jounce_slingshot STATIC levels.cpp rules.cpp sitting.cpp view.cpp)
target_sources(jounce_slingshot PUBLIC FILE_SET CXX_MODULES FILES slingshot.cppm)
target_link_libraries(jounce_slingshot PUBLIC jounce::jounce jounce::media jounce_timeline)

if(JOUNCE_SDL)
  add_executable(slingshot main.cpp)
  target_link_libraries(slingshot PRIVATE jounce::heap_guard jounce::sdl jounce_options
                                          jounce_slingshot SDL3::SDL3)
endif()
