# The code that docs/concepts quotes, the runs that its pictures show, and checks of what it claims.
add_executable(concept_pictures main.cpp step.cpp bodies.cpp filtering.cpp events.cpp scripts.cpp
                                rollback.cpp)
target_sources(concept_pictures PRIVATE FILE_SET CXX_MODULES FILES pages.cppm)
target_link_libraries(concept_pictures PRIVATE jounce::jounce jounce::heap_guard jounce_picture)
jounce_illustration(concept_pictures ../../docs/concepts)
