jounce_test(game levels.cpp rules.cpp)
target_link_libraries(test_game PRIVATE jounce_game)

if(JOUNCE_SDL)
  jounce_test(sdl input.cpp window.cpp)
  target_link_libraries(test_sdl PRIVATE jounce::sdl SDL3::SDL3)
  add_test(NAME guide_window COMMAND guide_window ${PROJECT_SOURCE_DIR}/samples/play/art/hero.png)
  set_tests_properties(guide_window PROPERTIES ENVIRONMENT SDL_VIDEO_DRIVER=dummy)
endif()
