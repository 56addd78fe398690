# Stands in for the top of a released tree, so that its samples and tests use the installed package.
cmake_minimum_required(VERSION 4.4)
project(released LANGUAGES CXX)

find_package(jounce REQUIRED COMPONENTS tiled sdl)
set(CMAKE_CXX_EXTENSIONS OFF)
set(JOUNCE_SAMPLES ON)
set(JOUNCE_SDL ON)
set(JOUNCE_TILED ON)

enable_testing()
add_subdirectory(samples)
add_subdirectory(tests)
