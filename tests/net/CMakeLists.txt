jounce_test(net bad_packets.cpp sessions.cpp)
jounce_test(net_processes processes.cpp)
target_link_libraries(test_net PRIVATE jounce::heap_guard jounce::net)
target_link_libraries(test_net_processes PRIVATE jounce::net)
# It plays in real time.
set_tests_properties(net_processes PROPERTIES RUN_SERIAL ON)

if(JOUNCE_FUZZ)
  jounce_fuzzer(net ${CMAKE_CURRENT_SOURCE_DIR}/seeds fuzz.cpp)
  target_link_libraries(fuzz_net PRIVATE jounce::net)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  # Compiling it lets clang-tidy see it.
  add_library(fuzz_net OBJECT fuzz.cpp)
  target_link_libraries(fuzz_net PRIVATE jounce::jounce jounce::net)
endif()
