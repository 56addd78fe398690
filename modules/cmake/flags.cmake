# What each compiler and system is told.
#
#   jounce_public_flags   for every file that may import a module, a game's too
#   jounce_private_flags  for our own files
#   jounce_link_flags     for a program that has Jounce in it
#   jounce_warnings       for work on Jounce itself
#
# The public flags keep arithmetic exact, since inline functions and scripts are compiled in the game.
# CMake puts them after a game's own, so they undo -ffast-math and forbid fused multiply-adds.
set(jounce_link_flags "")
if(MSVC)
  set(jounce_public_flags /fp:precise /utf-8)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    list(APPEND jounce_public_flags /clang:-ffp-contract=off)
  else()
    list(APPEND jounce_public_flags /wd5030)  # attributes that are hints for other compilers
  endif()
  set(jounce_private_flags /bigobj)
  set(jounce_warnings /W3)
else()
  set(jounce_public_flags -fno-unsafe-math-optimizations -fno-finite-math-only -ffp-contract=off)
  # An older Clang refuses an interface whose complex arithmetic differs from the importer's.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 21)
    list(APPEND jounce_public_flags -fno-cx-limited-range -Wno-overriding-option)
  endif()
  set(jounce_private_flags -fno-math-errno)
  # An older CMake gives a game the interfaces as we compiled them, and Clang wants this to match.
  if(CMAKE_VERSION VERSION_LESS 4.4)
    list(APPEND jounce_public_flags -fno-math-errno)
  endif()
  set(jounce_warnings -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion)
endif()

if(EMSCRIPTEN)
  list(APPEND jounce_public_flags -msimd128)
  # Left to itself, Emscripten catches no exception, has 64 KB of stack and never adds memory.
  if(NOT CMAKE_CXX_FLAGS MATCHES "-f(no-|wasm-)?exceptions")
    list(APPEND jounce_public_flags -fwasm-exceptions)
    list(APPEND jounce_link_flags -fwasm-exceptions)
  endif()
  if(NOT CMAKE_EXE_LINKER_FLAGS MATCHES "STACK_SIZE")
    list(APPEND jounce_link_flags -sSTACK_SIZE=1MB)
  endif()
  if(NOT CMAKE_EXE_LINKER_FLAGS MATCHES "ALLOW_MEMORY_GROWTH")
    list(APPEND jounce_link_flags -sALLOW_MEMORY_GROWTH)
  endif()
endif()
