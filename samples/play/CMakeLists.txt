add_executable(play main.cpp)
target_link_libraries(play PRIVATE jounce_window jounce_options)
