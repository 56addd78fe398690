jounce_test(game levels.cpp rules.cpp)
target_link_libraries(test_game PRIVATE jounce::heap_guard jounce_game)

add_executable(resume_game resume.cpp)
target_link_libraries(resume_game PRIVATE jounce_game)
add_test(NAME resume_game COMMAND ${CMAKE_COMMAND} -DRESUME=$<TARGET_FILE:resume_game>
         -DTHINNING=$<IF:$<BOOL:${sanitized}>,11,1> -P ${CMAKE_CURRENT_SOURCE_DIR}/resume.cmake)
