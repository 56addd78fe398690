include(sdl-dependencies.cmake)
