# The rules need no SDL, so that tests can play the game.
add_library(jounce_game STATIC classes.cpp game.cpp hero.cpp pilot.cpp stage.cpp things.cpp)
target_sources(jounce_game PUBLIC FILE_SET CXX_MODULES FILES game.cppm)
target_link_libraries(jounce_game PUBLIC jounce::jounce jounce::tiled jounce_timeline)
# A page has files of its own, apart from this machine's.
target_compile_definitions(jounce_game PUBLIC
                           GAME_FOLDER="$<IF:$<BOOL:${EMSCRIPTEN}>,/play,${CMAKE_CURRENT_SOURCE_DIR}>")

# What the desktop and the browser share.
add_library(jounce_game_view STATIC controls.cpp figures.cpp hud.cpp view.cpp)
target_sources(jounce_game_view PUBLIC FILE_SET CXX_MODULES FILES view.cppm)
target_link_libraries(jounce_game_view PUBLIC jounce::media jounce_game)

if(JOUNCE_SDL)
  add_executable(play main.cpp)
  target_sources(play PRIVATE FILE_SET CXX_MODULES FILES online.cppm)
  target_link_libraries(play PRIVATE jounce::heap_guard jounce::sdl jounce_game_view jounce_options)
  if(JOUNCE_NET)
    target_sources(play PRIVATE online.cpp)
    target_link_libraries(play PRIVATE jounce::net)
  else()
    set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS WITHOUT_NET)
  endif()
endif()
