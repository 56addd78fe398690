cmake_minimum_required(VERSION 4.4)
project(starter LANGUAGES CXX)

find_package(jounce REQUIRED COMPONENTS sdl)

add_executable(starter main.cpp)
target_link_libraries(starter PRIVATE jounce::jounce jounce::heap_guard jounce::sdl)
