# c/ and tests/typescript build the same scenes, and compare them with what this leaves.
add_executable(scenes_in_cpp scenes.cpp)
target_link_libraries(scenes_in_cpp PRIVATE jounce::jounce)
add_test(NAME flat_saves COMMAND scenes_in_cpp)
set_tests_properties(flat_saves PROPERTIES FIXTURES_SETUP scenes_in_cpp)

# In a folder of its own, since a C compiler replaces CMake's settings for precompiled headers.
add_subdirectory(c)
