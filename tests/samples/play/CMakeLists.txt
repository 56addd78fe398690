jounce_test(game levels.cpp rules.cpp)
target_link_libraries(test_game PRIVATE jounce_game)
