include(crc.cmake)

jounce_module(save
  INTERFACE save.cppm replay.cppm saves.cppm
  INTERNAL container.cppm encoding.cppm
  SOURCES checking.cpp container.cpp encoding.cpp replay.cpp saves.cpp stock.cpp
  IMPORTS jounce::character jounce::softbody
  USES jounce::behavior jounce::check jounce::destruction jounce::fluids
       $<BUILD_LOCAL_INTERFACE:jounce_boost_crc>)
jounce_fuzzed(container.cpp encoding.cpp replay.cpp saves.cpp stock.cpp)
