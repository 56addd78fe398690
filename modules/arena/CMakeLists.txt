jounce_module(arena
  INTERFACE arena.cppm blocks.cppm guests.cppm
  INTERNAL pages.cppm
  SOURCES blocks.cpp guests.cpp pages.cpp)
