jounce_test(sdl camera.cpp input.cpp window.cpp)
target_link_libraries(test_sdl PRIVATE jounce::sdl SDL3::SDL3)

if(JOUNCE_SAMPLES)
  add_test(NAME guide_window COMMAND guide_window ${PROJECT_SOURCE_DIR}/samples/play/art/hero.png)
  set_tests_properties(guide_window PROPERTIES ENVIRONMENT SDL_VIDEO_DRIVER=dummy)
endif()
