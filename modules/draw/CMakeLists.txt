jounce_module(draw
  INTERFACE draw.cppm debug.cppm renderer.cppm svg.cppm
  SOURCES debug.cpp jellies.cpp renderer.cpp svg.cpp
  IMPORTS jounce::physics
  USES jounce::behavior jounce::check jounce::softbody)
