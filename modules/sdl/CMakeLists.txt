include(sdl-dependencies.cmake)

jounce_module(sdl OPTIONAL
  INTERFACE sdl.cppm input.cppm window.cppm
  INTERNAL canvas.cppm
  SOURCES canvas.cpp input.cpp window.cpp
  IMPORTS jounce::media
  USES jounce::check SDL3::SDL3)
