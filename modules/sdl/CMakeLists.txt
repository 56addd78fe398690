include(sdl-dependencies.cmake)

jounce_module(sdl OPTIONAL
  INTERFACE sdl.cppm camera.cppm input.cppm window.cppm
  INTERNAL canvas.cppm font.cppm
  SOURCES camera.cpp canvas.cpp input.cpp window.cpp
  IMPORTS jounce::draw jounce::script
  USES jounce::check SDL3::SDL3)
