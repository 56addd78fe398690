jounce_module(destruction
  INTERFACE destruction.cppm breaking.cppm cutting.cppm
  INTERNAL parts.cppm rings.cppm
  SOURCES breaking.cpp carve.cpp division.cpp loose.cpp parts.cpp remesh.cpp rings.cpp split.cpp
  IMPORTS jounce::script
  USES jounce::check jounce::sets jounce::softbody)
