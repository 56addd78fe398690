jounce_module(softbody
  INTERFACE softbody.cppm jelly.cppm
  INTERNAL anatomy.cppm jellies.cppm
  SOURCES
    anatomy.cpp elastic.cpp events.cpp jellies.cpp jelly.cpp meshing.cpp parts.cpp tangles.cpp
    tearing.cpp
  IMPORTS jounce::script
  USES jounce::check jounce::sets)
