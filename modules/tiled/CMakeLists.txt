include(tiled-dependencies.cmake)
