# A game in C, outside the checkout. It has no C++ compiler.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES C)

find_package(jounce-flat REQUIRED)
add_executable(game ${PROGRAM})
target_link_libraries(game PRIVATE jounce::flat)
