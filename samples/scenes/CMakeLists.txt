# One library of scenes serves the testbed, the benchmark and the tests.
add_library(jounce_scenes STATIC accuracy.cpp behaviors.cpp catalog.cpp characters.cpp gameplay.cpp
                                 destruction.cpp fluids.cpp
                                 joints.cpp motion.cpp playground.cpp rigging.cpp scripts.cpp speed.cpp
                                 stage.cpp structure_costs.cpp structures_jointed.cpp
                                 structures_stacked.cpp terrain.cpp)
target_sources(jounce_scenes PRIVATE jelly.cpp)
target_sources(jounce_scenes PUBLIC FILE_SET CXX_MODULES FILES scenes.cppm accuracy.cppm
                                    catalog.cppm playground.cppm rigging.cppm stage.cppm)
target_sources(jounce_scenes
  PRIVATE generated/hanging.cpp generated/judge.cpp generated/masonry.cpp generated/site.cpp
          generated/spans.cpp generated/vehicles.cpp
  PUBLIC FILE_SET CXX_MODULES FILES generated/generated.cppm generated/site.cppm)
target_link_libraries(jounce_scenes PUBLIC jounce::jounce)
