jounce_module(draw
  INTERFACE draw.cppm debug.cppm renderer.cppm svg.cppm
  INTERNAL painters.cppm
  SOURCES debug.cpp fluids.cpp jellies.cpp renderer.cpp svg.cpp
  IMPORTS jounce::physics
  USES jounce::behavior jounce::check jounce::fluids jounce::softbody)
