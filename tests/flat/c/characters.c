// Characters and their stock moves.
#include "check.h"

typedef struct {
  int32_t world, floor_body[2], hero[2], stick[2], button[2];
} Game;

static Game new_game(void) {
  Game game;
  const int32_t world = game.world = world_with_floor(game.floor_body);
  OK(jounce_world_add_character(world, JOUNCE_DEF(JOUNCE_KEY_POSITION, 0, 1), game.hero));
  OK(jounce_world_add_axis(world, game.stick));
  OK(jounce_world_add_button(world, game.button));
  OK(jounce_character_start_run(world, game.hero, game.stick, JOUNCE_DEF(JOUNCE_KEY_SPEED, 5)));
  OK(jounce_character_start_jump(world, game.hero, game.button,
                                 JOUNCE_DEF(JOUNCE_KEY_HEIGHTS, 1, 2)));
  OK(jounce_character_start_animate(world, game.hero));
  run(world, 30);
  return game;
}

static void it_runs_and_jumps(void) {
  const Game game = new_game();
  const double* row;
  float velocity[2];
  OK(jounce_character_ground(game.world, game.hero, &row));
  CHECK(row != NULL && names(row + JOUNCE_SURFACE_BODY, game.floor_body));
  OK(jounce_axis_set(game.world, game.stick, -1));
  run(game.world, 30);
  OK(jounce_character_velocity(game.world, game.hero, velocity));
  OK(jounce_character_status(game.world, game.hero, &row));
  CHECK_NEAR(velocity[0], -5, 1e-3);
  CHECK(row[JOUNCE_MOVE_STATUS_POSE] == JOUNCE_POSE_RUN && row[JOUNCE_MOVE_STATUS_FACING] == -1);

  const double standing = height_of(game.world, game.hero);
  double highest = standing;
  OK(jounce_button_set(game.world, game.button, true));
  for (int i = 0; i < 60; ++i) {
    run(game.world, 1);
    if (height_of(game.world, game.hero) > highest) highest = height_of(game.world, game.hero);
  }
  CHECK_NEAR(highest - standing, 2, 0.06);
  OK(jounce_world_destroy(game.world));
}

static void its_moves_and_input_go_on_from_a_save(void) {
  const Game game = new_game();
  int32_t worlds[2] = {game.world, 0}, size;
  const char* bytes;
  OK(jounce_button_set(game.world, game.button, true));
  run(game.world, 5);
  OK(jounce_world_save(game.world, &bytes, &size));
  OK(jounce_world_create(NULL, 0, &worlds[1]));
  CHECK(!jounce_button_valid(worlds[1], game.button));
  OK(jounce_world_load(worlds[1], bytes, size));
  for (int i = 0; i < 2; ++i) {
    OK(jounce_button_set(worlds[i], game.button, false));
    OK(jounce_axis_set(worlds[i], game.stick, 1));
    run(worlds[i], 40);
  }
  CHECK(hash_of(worlds[0]) == hash_of(worlds[1]));
  for (int i = 0; i < 2; ++i) OK(jounce_world_destroy(worlds[i]));
}

static void a_bad_move_is_refused_before_it_starts(void) {
  const Game game = new_game();
  const int32_t world = game.world;
  const uint64_t before = hash_of(world);
  REFUSED(jounce_character_start_dash(world, game.hero, game.button,
                                      JOUNCE_DEF(JOUNCE_KEY_DURATION, -1)),
          JOUNCE_BAD_ARGUMENT, "duration");
  REFUSED(jounce_character_start_run(world, game.hero, game.button, NULL, 0), JOUNCE_STALE_HANDLE,
          "the stick");
  REFUSED(jounce_character_knock_back(world, game.hero, 1e30f, 0, NULL, 0), JOUNCE_BAD_ARGUMENT,
          "velocity");
  REFUSED(jounce_character_hit_stop(world, game.hero, -1), JOUNCE_BAD_ARGUMENT, "duration");
  REFUSED(jounce_character_drop_through(world, game.floor_body), JOUNCE_STALE_HANDLE, "character");
  CHECK(hash_of(world) == before);
  OK(jounce_world_destroy(world));
}

void test_characters(void) {
  it_runs_and_jumps();
  its_moves_and_input_go_on_from_a_save();
  a_bad_move_is_refused_before_it_starts();
}
