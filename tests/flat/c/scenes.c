// The scenes of scenes.cpp, which must give the hashes that it has left in the working folder.
#include <stdio.h>
#include <stdlib.h>

#include "check.h"

#define FIXED JOUNCE_KEY_TYPE, JOUNCE_BODY_TYPE_FIXED
#define JOINING(a, b) JOUNCE_KEY_BODY_A, a[0], a[1], JOUNCE_KEY_BODY_B, b[0], b[1]

static void compare(int32_t world, const char* hash_file, const char* save_file) {
  char digits[32] = {0};
  FILE* file = fopen(hash_file, "r");
  CHECK(file != NULL && fgets(digits, sizeof digits, file) != NULL);
  if (file != NULL) fclose(file);
  const uint64_t expected = strtoull(digits, NULL, 10);
  check(hash_of(world) == expected, "the same hash", hash_file, 1);
  OK(jounce_world_clear(world));
  OK(jounce_world_load_file(world, save_file));
  check(hash_of(world) == expected, "the same hash", save_file, 1);
  OK(jounce_world_destroy(world));
}

static void add_part(int32_t world, const int32_t body[2], const double* geometry, int32_t size) {
  int32_t shape[2];
  OK(jounce_body_add_shape(world, body, geometry, size,
                           JOUNCE_DEF(JOUNCE_KEY_DENSITY, 2, JOUNCE_KEY_MATERIAL_RESTITUTION, 0.2),
                           shape));
}

static void add_parts(int32_t world, int32_t p[12][2]) {
  const struct {
    const double* numbers;
    int32_t size;
  } kinds[] = {
      {JOUNCE_DEF(JOUNCE_GEOMETRY_TYPE_CIRCLE, JOUNCE_KEY_RADIUS, 0.4)},
      {JOUNCE_DEF(JOUNCE_GEOMETRY_TYPE_BOX, JOUNCE_KEY_SIZE, 0.9, 0.6, JOUNCE_KEY_RADIUS, 0.1)},
      {JOUNCE_DEF(JOUNCE_GEOMETRY_TYPE_TRIANGLE, JOUNCE_KEY_B, 0.8, 0, JOUNCE_KEY_C, 0, 0.7)},
      {JOUNCE_DEF(JOUNCE_GEOMETRY_TYPE_POLYGON, JOUNCE_KEY_POINTS, 4, -0.4, 0, 0, -0.3, 0.5, 0, 0,
                  0.6)},
      {JOUNCE_DEF(JOUNCE_GEOMETRY_TYPE_CAPSULE, JOUNCE_KEY_LENGTH, 0.5, JOUNCE_KEY_RADIUS, 0.2,
                  JOUNCE_KEY_ANGLE, 0.3)},
      {JOUNCE_DEF(JOUNCE_GEOMETRY_TYPE_SEGMENT, JOUNCE_KEY_FROM, -0.5, 0, JOUNCE_KEY_TO, 0.5, 0)}};
  for (int i = 0; i < 12; ++i) {
    OK(jounce_world_add_body(
        world, JOUNCE_DEF(JOUNCE_KEY_POSITION, 2 * i - 11, 3, JOUNCE_KEY_ANGLE, 0.1), p[i]));
    add_part(world, p[i], kinds[i % 6].numbers, kinds[i % 6].size);
  }
}

static void machine(void) {
  int32_t world, ground[2], p[12][2], joint[2], count;
  const int32_t* segments;
  OK(jounce_world_create(NULL, 0, &world));
  OK(jounce_world_add_body(world, JOUNCE_DEF(FIXED), ground));
  OK(jounce_body_add_chain(world, ground, JOUNCE_DEF(JOUNCE_KEY_POINTS, 3, 30, 1, 0, 0, -30, 1),
                           JOUNCE_DEF(JOUNCE_KEY_MATERIAL_FRICTION, 0.3), &segments, &count));
  add_parts(world, p);
#define ADD_JOINT(...) OK(jounce_world_add_joint(world, JOUNCE_DEF(__VA_ARGS__), joint))
  ADD_JOINT(JOUNCE_JOINT_TYPE_REVOLUTE, JOINING(ground, p[0]), JOUNCE_KEY_ANCHOR, -11, 3,
            JOUNCE_KEY_MOTOR_SPEED, 3, JOUNCE_KEY_MOTOR_MAX_FORCE, 50);
  ADD_JOINT(JOUNCE_JOINT_TYPE_DISTANCE, JOINING(p[0], p[1]), JOUNCE_KEY_ANCHOR_A, -11, 3,
            JOUNCE_KEY_ANCHOR_B, -9, 3, JOUNCE_KEY_SPRING_HERTZ, 2);
  ADD_JOINT(JOUNCE_JOINT_TYPE_PRISMATIC, JOINING(ground, p[2]), JOUNCE_KEY_ANCHOR, -7, 3,
            JOUNCE_KEY_AXIS, 1, 1, JOUNCE_KEY_LIMIT_LOWER, -1, JOUNCE_KEY_LIMIT_UPPER, 1);
  ADD_JOINT(JOUNCE_JOINT_TYPE_WHEEL, JOINING(p[2], p[3]), JOUNCE_KEY_ANCHOR, -5, 3,
            -JOUNCE_KEY_SPRING);
  ADD_JOINT(JOUNCE_JOINT_TYPE_WELD, JOINING(p[4], p[5]), JOUNCE_KEY_ANCHOR, -2, 3,
            JOUNCE_KEY_ANGULAR_SPRING);
  ADD_JOINT(JOUNCE_JOINT_TYPE_MOTOR, JOINING(ground, p[6]), JOUNCE_KEY_OFFSET, 1, 5);
  ADD_JOINT(JOUNCE_JOINT_TYPE_MOUSE, JOUNCE_KEY_BODY, p[7][0], p[7][1], JOUNCE_KEY_ANCHOR, 3, 3.1);
  OK(jounce_joint_set_target(world, joint, 4, 6));
  ADD_JOINT(JOUNCE_JOINT_TYPE_FILTER, JOINING(p[7], p[8]));
  ADD_JOINT(JOUNCE_JOINT_TYPE_FRICTION, JOINING(ground, p[8]), JOUNCE_KEY_MAX_FORCE, 1);
  ADD_JOINT(JOUNCE_JOINT_TYPE_GEAR, JOINING(p[0], p[9]), JOUNCE_KEY_RATIO, 2,
            JOUNCE_KEY_STRENGTH_TORQUE, 40);
  ADD_JOINT(JOUNCE_JOINT_TYPE_PULLEY, JOINING(p[10], p[11]), JOUNCE_KEY_ANCHOR_A, 9, 3,
            JOUNCE_KEY_ANCHOR_B, 11, 3, JOUNCE_KEY_PULLEY_A, 9, 7, JOUNCE_KEY_PULLEY_B, 11, 7);
  run(world, 240);
  compare(world, "machine.hash", "machine.save");
}

static void platformer(void) {
  int32_t world, ground[2], grid[2], hero[2], stick[2], button[2], snapshot[2];
  OK(jounce_world_create(JOUNCE_DEF(JOUNCE_KEY_GRAVITY, 0, -30), &world));
  OK(jounce_world_add_body(world, JOUNCE_DEF(FIXED), ground));
  OK(jounce_body_add_tile_grid(world, ground,
                               JOUNCE_DEF(JOUNCE_KEY_COLUMNS, 40, JOUNCE_KEY_ROWS, 2), grid));
  for (int column = 0; column < 40; ++column)
    OK(jounce_tile_grid_set_tile(world, grid, column, column % 9 == 8, 1));
  OK(jounce_world_add_character(
      world, JOUNCE_DEF(JOUNCE_KEY_POSITION, 2, 2, JOUNCE_KEY_STEP_HEIGHT, 0.2), hero));
  OK(jounce_world_add_axis(world, stick));
  OK(jounce_world_add_button(world, button));
  OK(jounce_character_start_run(world, hero, stick, JOUNCE_DEF(JOUNCE_KEY_SPEED, 6.5)));
  OK(jounce_character_start_jump(
      world, hero, button, JOUNCE_DEF(JOUNCE_KEY_HEIGHTS, 2, 2.2, 1.1, JOUNCE_KEY_BUFFER, 0.2)));
  OK(jounce_axis_set(world, stick, 0.9f));
  for (int step = 0; step < 240; ++step) {
    if (step == 100) OK(jounce_world_snapshot(world, snapshot));
    if (step == 130) OK(jounce_world_restore(world, snapshot));
    OK(jounce_button_set(world, button, step % 40 > 15));
    run(world, 1);
  }
  compare(world, "platformer.hash", "platformer.save");
}

static void quarry(void) {
#define ORIGIN JOUNCE_KEY_ORIGIN, 1e8 + 0.3, -2e7
  int32_t world, body[2], shape[2], count;
  const int32_t* pieces;
  OK(jounce_world_create(JOUNCE_DEF(JOUNCE_KEY_GRAVITY, 0, 320, JOUNCE_KEY_UNITS_PER_METER, 32),
                         &world));
  OK(jounce_world_add_body(world, JOUNCE_DEF(FIXED, ORIGIN), body));
  OK(jounce_body_add_outline(
      world, body, JOUNCE_DEF(JOUNCE_KEY_POINTS, 5, -300, 0, 0, 90, 300, 0, 300, 200, -300, 200),
      NULL, 0, &pieces, &count));
  for (int i = 0; i < 60; ++i) {
    const int row = i / 10;
    OK(jounce_world_add_body(world,
                             JOUNCE_DEF(JOUNCE_KEY_POSITION, i % 10 * 21 - 100, row * -21.0,
                                        JOUNCE_KEY_NAME, 4, 'r', 'o', 'c', 'k', ORIGIN),
                             body));
    OK(jounce_body_add_shape(world, body,
                             JOUNCE_DEF(JOUNCE_GEOMETRY_TYPE_BOX, JOUNCE_KEY_SIZE, 20, 20),
                             JOUNCE_DEF(JOUNCE_KEY_FILTER_CATEGORY, 0, 1 << (8 + i % 2),
                                        JOUNCE_KEY_FILTER_MASK, -1, ~(1 << 9)),
                             shape));
  }
  run(world, 90);
  OK(jounce_world_explode(
      world, JOUNCE_DEF(JOUNCE_KEY_RADIUS, 80, JOUNCE_KEY_IMPULSE_PER_LENGTH, 3, ORIGIN)));
  run(world, 90);
  compare(world, "quarry.hash", "quarry.save");
}

int main(void) {
  machine();
  platformer();
  quarry();
  return verdict();
}
