# A game outside the checkout. It takes Jounce from JOUNCE_GIT if that is set, or else installed.
cmake_minimum_required(VERSION 3.28...4.4)
project(game LANGUAGES CXX)

if(JOUNCE_GIT)
  include(FetchContent)
  FetchContent_Declare(jounce GIT_REPOSITORY ${JOUNCE_GIT} GIT_TAG ${JOUNCE_GIT_TAG})
  FetchContent_MakeAvailable(jounce)
else()
  find_package(jounce REQUIRED)
endif()

add_executable(game game.cpp)
target_link_libraries(game PRIVATE jounce::jounce jounce::heap_guard)

foreach(unwanted test_physics jounce_scenes play SDL3::SDL3 pugixml::pugixml)
  if(TARGET ${unwanted})
    message(FATAL_ERROR "A consumer was given ${unwanted}.")
  endif()
endforeach()
