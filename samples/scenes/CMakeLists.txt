# One library of scenes serves the testbed, the benchmark and the tests.
add_library(jounce_scenes STATIC accuracy.cpp behaviors.cpp catalog.cpp characters.cpp gameplay.cpp
                                 joints.cpp playground.cpp scripts.cpp speed.cpp stage.cpp terrain.cpp)
target_sources(jounce_scenes PUBLIC FILE_SET CXX_MODULES FILES scenes.cppm accuracy.cppm
                                    catalog.cppm playground.cppm stage.cppm)
target_link_libraries(jounce_scenes PUBLIC jounce::jounce)
