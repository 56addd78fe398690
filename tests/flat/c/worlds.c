// Worlds, their events and poses, snapshots, saves and drawing.
#include <string.h>

#include "check.h"

static void a_world_s_id_is_never_another_s(void) {
  int32_t first, second;
  OK(jounce_world_create(NULL, 0, &first));
  OK(jounce_world_destroy(first));
  OK(jounce_world_create(NULL, 0, &second));
  CHECK(first != second && !jounce_world_valid(first) && jounce_world_valid(second));
  REFUSED(jounce_world_step(first), JOUNCE_STALE_HANDLE, "jounce_world_step: the world");
  REFUSED(jounce_world_destroy(first), JOUNCE_STALE_HANDLE, "destroyed");
  CHECK(!jounce_world_valid(0) && !jounce_world_valid(-1) && !jounce_world_valid(INT32_MAX));
  OK(jounce_world_destroy(second));
}

static void defaults_scale_with_the_units(void) {
  int32_t world;
  const double* settings;
  OK(jounce_world_create(JOUNCE_DEF(JOUNCE_KEY_SUBSTEPS, 8, JOUNCE_KEY_UNITS_PER_METER, 32),
                         &world));
  OK(jounce_world_set_settings(world, JOUNCE_DEF(JOUNCE_KEY_STEP_RATE, 120)));
  OK(jounce_world_settings(world, &settings));
  CHECK(settings[JOUNCE_WORLD_DEF_GRAVITY + 1] == -320);
  CHECK(settings[JOUNCE_WORLD_DEF_MAX_SPEED] == 400 * 32);
  CHECK(settings[JOUNCE_WORLD_DEF_SUBSTEPS] == 8 && settings[JOUNCE_WORLD_DEF_STEP_RATE] == 120);
  OK(jounce_world_destroy(world));
}

static void advance_keeps_the_events_of_all_its_steps(void) {
  int32_t floor_body[2], ball[2], steps, count;
  const int32_t world = world_with_floor(floor_body);
  const double* event;
  add_ball(world, 0, 0.6, ball);
  OK(jounce_body_set_velocity(world, ball, 0, -5));
  OK(jounce_world_advance(world, 0.1f, &steps));
  CHECK(steps == 6);
  OK(jounce_world_events(world, 1 << JOUNCE_EVENT_TYPE_STEPPED, 0, &event, &count));
  CHECK(count == 6 && next_row(event)[JOUNCE_STEPPED_STEP] == 2);

  OK(jounce_world_events(world, 1 << JOUNCE_EVENT_TYPE_HIT, 0, &event, &count));
  CHECK(count == 1 && event[JOUNCE_ROW_TYPE] == JOUNCE_EVENT_TYPE_HIT);
  CHECK(names(event + JOUNCE_HIT_BODY_A, ball) != names(event + JOUNCE_HIT_BODY_B, ball));
  // Another function's result leaves this one as it is.
  const double* settings;
  OK(jounce_world_settings(world, &settings));
  CHECK_NEAR(event[JOUNCE_HIT_SPEED], 5, 0.4);

  OK(jounce_world_advance(world, 0.001f, &steps));
  OK(jounce_world_events(world, -1, -1, &event, &count));
  CHECK(steps == 0 && count == 0 && event != NULL);
  run(world, 1);
  OK(jounce_world_events(world, -1, -1, &event, &count));
  CHECK(count == 1 && event[JOUNCE_STEPPED_STEP] == 7);
  OK(jounce_world_destroy(world));
}

static void poses_come_for_all_that_moved_since_the_last_call(void) {
  int32_t floor_body[2], ball[2], snapshot[2], count;
  const int32_t world = world_with_floor(floor_body);
  const double* poses;
  OK(jounce_world_moved_poses(world, &poses, &count));
  CHECK(count == 5 && names(poses, floor_body));
  add_ball(world, 3, 2, ball);
  OK(jounce_world_moved_poses(world, &poses, &count));

  run(world, 300);  // It is asleep long before the last step.
  OK(jounce_world_moved_poses(world, &poses, &count));
  CHECK(count == 5 && names(poses, ball) && poses[2] == 3);
  CHECK_NEAR(poses[3], 0.5, 0.01);
  OK(jounce_world_moved_poses(world, &poses, &count));
  CHECK(count == 0);

  OK(jounce_world_snapshot(world, snapshot));
  OK(jounce_body_teleport(world, floor_body, 1, 0, 0.25f));
  OK(jounce_world_moved_poses(world, &poses, &count));
  CHECK(count == 5 && names(poses, floor_body) && poses[2] == 1 && poses[4] == 0.25);
  OK(jounce_world_restore(world, snapshot));
  OK(jounce_world_moved_poses(world, &poses, &count));
  CHECK(count == 10);
  OK(jounce_world_destroy(world));
}

static void a_snapshot_brings_back_handles_and_the_future(void) {
  int32_t floor_body[2], ball[2], later[2], snapshot[2], next[2];
  const int32_t world = world_with_floor(floor_body);
  double step;
  add_ball(world, 0, 3, ball);
  OK(jounce_world_snapshot(world, snapshot));
  run(world, 10);
  OK(jounce_snapshot_retake(world, snapshot));
  OK(jounce_snapshot_step_count(world, snapshot, &step));
  CHECK(step == 10);
  run(world, 50);
  const uint64_t future = hash_of(world);
  add_ball(world, 5, 3, later);
  OK(jounce_body_destroy(world, ball));

  OK(jounce_world_restore(world, snapshot));
  CHECK(jounce_body_valid(world, ball) && !jounce_body_valid(world, later));
  run(world, 50);
  CHECK(hash_of(world) == future);

  OK(jounce_snapshot_destroy(world, snapshot));
  OK(jounce_world_snapshot(world, next));
  CHECK(!jounce_snapshot_valid(world, snapshot) && jounce_snapshot_valid(world, next));
  REFUSED(jounce_world_restore(world, snapshot), JOUNCE_STALE_HANDLE, "the snapshot");
  OK(jounce_world_destroy(world));
}

static void a_save_goes_on_in_another_world(void) {
  const char* const path = "sauvegard\xc3\xa9.save";
  int32_t floor_body[2], ball[2], copy, size;
  const int32_t world = world_with_floor(floor_body);
  const char* bytes;
  add_ball(world, 0, 3, ball);
  run(world, 20);
  OK(jounce_world_create(NULL, 0, &copy));
  OK(jounce_world_save(world, &bytes, &size));
  const uint64_t empty = hash_of(copy);
  REFUSED(jounce_world_load(copy, bytes, size - 1), JOUNCE_BAD_ARGUMENT, "load");
  REFUSED(jounce_world_load_file(copy, "missing.save"), JOUNCE_BAD_ARGUMENT, "missing.save");
  CHECK(hash_of(copy) == empty);

  OK(jounce_world_load(copy, bytes, size));
  run(world, 60);
  run(copy, 60);
  CHECK(hash_of(copy) == hash_of(world) && jounce_body_valid(copy, ball));
  OK(jounce_world_save_file(world, path));
  OK(jounce_world_clear(copy));
  OK(jounce_world_load_file(copy, path));
  CHECK(hash_of(copy) == hash_of(world));
  OK(jounce_world_destroy(world));
  OK(jounce_world_destroy(copy));
}

static void drawing_gives_what_the_camera_sees(void) {
  int32_t floor_body[2], count, fills = 0, texts = 0;
  const int32_t world = world_with_floor(floor_body);
  const double* row;
  OK(jounce_body_set_name(world, floor_body, "ab"));
  OK(jounce_world_draw(world, NULL, 0, JOUNCE_DEF(JOUNCE_KEY_NAMES, true), &row, &count));
  for (; count > 0; --count, row = next_row(row)) {
    if (row[JOUNCE_ROW_TYPE] == JOUNCE_DRAW_TYPE_FILL) {
      const double* points = row + JOUNCE_DRAW_FILL_POINTS;
      CHECK(++fills == 1 && points[0] == 4 && points[1] * points[1] == 400);
    } else if (row[JOUNCE_ROW_TYPE] == JOUNCE_DRAW_TYPE_TEXT) {
      const double* text = row + JOUNCE_DRAW_TEXT_TEXT;
      CHECK(++texts == 1 && text[0] == 2 && text[1] == 'a' && text[2] == 'b');
    }
  }
  CHECK(fills == 1 && texts == 1);
  OK(jounce_world_draw(world, JOUNCE_DEF(JOUNCE_KEY_CENTER, 500, 0), NULL, 0, &row, &count));
  CHECK(count == 0);
  OK(jounce_world_destroy(world));
}

void test_worlds(void) {
  CHECK(strchr(jounce_version(), '.') != NULL);
  a_world_s_id_is_never_another_s();
  defaults_scale_with_the_units();
  advance_keeps_the_events_of_all_its_steps();
  poses_come_for_all_that_moved_since_the_last_call();
  a_snapshot_brings_back_handles_and_the_future();
  a_save_goes_on_in_another_world();
  drawing_gives_what_the_camera_sees();
}
