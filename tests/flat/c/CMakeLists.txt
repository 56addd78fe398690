enable_language(C)

# A program in plain C. The C++ driver links it only to bring in a sanitizer's runtime.
function(jounce_c_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE jounce::flat)
  set_target_properties(${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX
                        DISABLE_PRECOMPILE_HEADERS ON
                        RUNTIME_OUTPUT_DIRECTORY $<TARGET_FILE_DIR:jounce_flat>)
endfunction()

jounce_c_program(test_flat check.c characters.c refusals.c things.c worlds.c main.c)
add_test(NAME flat COMMAND test_flat)

jounce_c_program(guide_flat ${PROJECT_SOURCE_DIR}/samples/guide/flat.c)
add_test(NAME guide_flat COMMAND guide_flat)

find_package(Python3 QUIET COMPONENTS Interpreter)
if(Python3_FOUND AND NOT CMAKE_CROSSCOMPILING
   AND NOT "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_DEBUG}" MATCHES "-fsanitize")
  add_test(NAME guide_flat_python COMMAND Python3::Interpreter
           ${PROJECT_SOURCE_DIR}/samples/guide/flat.py $<TARGET_FILE:jounce_flat>)
  set_tests_properties(guide_flat_python PROPERTIES PASS_REGULAR_EXPRESSION "it is at 5.0")
endif()

jounce_c_program(scenes_in_c check.c scenes.c)
add_test(NAME flat_hashes COMMAND scenes_in_c WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/..)
set_tests_properties(flat_hashes PROPERTIES FIXTURES_REQUIRED scenes_in_cpp)
