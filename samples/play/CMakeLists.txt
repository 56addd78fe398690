# The rules need no SDL, so that tests can play the game.
add_library(jounce_game STATIC classes.cpp game.cpp hero.cpp pilot.cpp stage.cpp things.cpp)
target_sources(jounce_game PUBLIC FILE_SET CXX_MODULES FILES game.cppm)
target_link_libraries(jounce_game PUBLIC jounce::jounce jounce::tiled jounce_timeline)
target_compile_definitions(jounce_game PUBLIC GAME_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")

if(JOUNCE_SDL)
  add_executable(play figures.cpp hud.cpp main.cpp view.cpp)
  target_sources(play PRIVATE FILE_SET CXX_MODULES FILES view.cppm)
  target_link_libraries(play PRIVATE jounce::sdl jounce_game jounce_options)
endif()
