add_library(jounce_picture STATIC)
target_sources(jounce_picture PUBLIC FILE_SET CXX_MODULES FILES picture.cppm)
target_link_libraries(jounce_picture PUBLIC jounce::draw)
