add_library(jounce_timeline STATIC)
target_sources(jounce_timeline PUBLIC FILE_SET CXX_MODULES FILES timeline.cppm)
target_link_libraries(jounce_timeline PUBLIC jounce::fluids jounce::physics)
