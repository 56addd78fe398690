// Bad arguments and stale handles give a status and a message, and change nothing.
#include <math.h>

#include "check.h"

#define BAD(call, words) REFUSED(call, JOUNCE_BAD_ARGUMENT, words)

static void malformed_definitions(int32_t world, const int32_t ball[2]) {
  int32_t made[2] = {-7, -7};
  const double def[] = {JOUNCE_KEY_ANGLE, 1};
  BAD(jounce_world_add_body(world, JOUNCE_DEF(JOUNCE_KEY_POSITION, 1), made),
      "JOUNCE_KEY_POSITION needs more numbers");
  BAD(jounce_world_add_body(world, JOUNCE_DEF(JOUNCE_KEY_ANGLE, 1, 2), made),
      "def has 2 where a key should be, after the value of JOUNCE_KEY_ANGLE");
  BAD(jounce_world_add_body(world, JOUNCE_DEF(NAN, 1), made), "where a key should be");
  BAD(jounce_world_add_body(world, JOUNCE_DEF(JOUNCE_KEY_RADIUS, 1), made),
      "BodyDef does not take JOUNCE_KEY_RADIUS");
  BAD(jounce_world_add_body(world, JOUNCE_DEF(-JOUNCE_KEY_ANGLE), made), "-JOUNCE_KEY_ANGLE");
  BAD(jounce_world_add_body(world, JOUNCE_DEF(JOUNCE_KEY_TYPE, 3), made), "BodyType is 3");
  BAD(jounce_world_add_body(world, JOUNCE_DEF(JOUNCE_KEY_ENABLED, 2), made), "ENABLED is 2");
  BAD(jounce_world_add_body(world, JOUNCE_DEF(JOUNCE_KEY_DOMINANCE, 0.5), made), "whole number");
  BAD(jounce_world_add_body(world, JOUNCE_DEF(JOUNCE_KEY_MASS, NAN), made), "mass");
  BAD(jounce_world_add_body(world, JOUNCE_DEF(JOUNCE_KEY_VELOCITY, 1e300, 0), made), "velocity");
  BAD(jounce_world_add_body(world, NULL, 2, made), "def is null");
  BAD(jounce_world_add_body(world, def, -1, made), "def_size is -1");
  BAD(jounce_world_add_body(world, def, 2, NULL), "result is null");

  BAD(jounce_body_add_shape(world, ball, NULL, 0, NULL, 0, made), "geometry needs more numbers");
  BAD(jounce_body_add_shape(world, ball, JOUNCE_DEF(6), NULL, 0, made), "GeometryType is 6");
  BAD(jounce_body_add_shape(world, ball, JOUNCE_DEF(JOUNCE_GEOMETRY_TYPE_CIRCLE), NULL, 0, made),
      "radius");
  BAD(jounce_body_add_shape(world, ball,
                            JOUNCE_DEF(JOUNCE_GEOMETRY_TYPE_POLYGON, JOUNCE_KEY_POINTS, 1e9, 0, 0),
                            NULL, 0, made),
      "the length of JOUNCE_KEY_POINTS");
  BAD(jounce_world_create(JOUNCE_DEF(JOUNCE_KEY_SUBSTEPS, 0), made), "substeps");
  CHECK(made[0] == -7 && made[1] == -7);
}

static void bad_values(int32_t world, const int32_t ball[2]) {
  int32_t count;
  const double* rows;
  BAD(jounce_body_set_velocity(world, ball, NAN, 0), "jounce_body_set_velocity: ");
  BAD(jounce_body_set_position(world, ball, 0, INFINITY), "position");
  BAD(jounce_body_set_type(world, ball, -1), "BodyType is -1");
  BAD(jounce_body_set_name(world, ball, NULL), "name is null");
  BAD(jounce_body_wake(world, NULL), "body is null");
  BAD(jounce_world_advance(world, -1, &count), "seconds");
  BAD(jounce_world_load(world, "not a save", 10), "load");
  BAD(jounce_world_raycast(world, 0, 0, NAN, 0, 1, NULL, 0, &rows), "direction");
  BAD(jounce_world_raycast(world, NAN, 0, 1, 0, 1, NULL, 0, &rows), "origin");
  BAD(jounce_world_draw(world, JOUNCE_DEF(JOUNCE_KEY_PIXELS_PER_UNIT, 0), NULL, 0, &rows, &count),
      "pixels_per_unit");
}

static void stale_handles(int32_t world, const int32_t ball[2], const int32_t gone[2]) {
  const int32_t never[][2] = {{0, 0}, {-1, -1}, {INT32_MAX, 1}, {ball[0], ball[1] + 2}};
  int32_t joint[2];
  REFUSED(jounce_body_destroy(world, gone), JOUNCE_STALE_HANDLE, "the body (2, 1)");
  REFUSED(jounce_world_add_joint(world,
                                 JOUNCE_DEF(JOUNCE_JOINT_TYPE_WELD, JOUNCE_KEY_BODY_A, gone[0],
                                            gone[1], JOUNCE_KEY_BODY_B, ball[0], ball[1]),
                                 joint),
          JOUNCE_STALE_HANDLE, "the body (2, 1)");
  for (int i = 0; i < 4; ++i) {
    REFUSED(jounce_body_wake(world, never[i]), JOUNCE_STALE_HANDLE, "the body");
    CHECK(!jounce_shape_valid(world, never[i]) && !jounce_joint_valid(world, never[i]));
    CHECK(!jounce_tile_grid_valid(world, never[i]) && !jounce_character_valid(world, never[i]));
    CHECK(!jounce_axis_valid(world, never[i]) && !jounce_snapshot_valid(world, never[i]));
  }
  CHECK(!jounce_body_valid(world, NULL) && !jounce_body_valid(world + 1, ball));
}

// Each number of a good definition is replaced in turn by each of some awkward ones.
static void damaged_definitions(int32_t world, const int32_t body[2]) {
  const double awkward[] = {
      -1, 0, 0.5, 3, 70000, 1e300, NAN, JOUNCE_KEY_TILES, -JOUNCE_KEY_GEOMETRY};
  double def[] = {JOUNCE_KEY_COLUMNS,
                  2,
                  JOUNCE_KEY_ROWS,
                  1,
                  JOUNCE_KEY_TILES,
                  1,
                  7,
                  JOUNCE_KEY_GEOMETRY,
                  3,
                  JOUNCE_GEOMETRY_TYPE_CIRCLE,
                  JOUNCE_KEY_RADIUS,
                  0.5,
                  JOUNCE_KEY_SHAPE_SENSOR,
                  1,
                  JOUNCE_KEY_CELLS,
                  2,
                  1,
                  0};
  const int32_t size = sizeof def / sizeof *def;
  int32_t grid[2], refused = 0;
  OK(jounce_body_add_tile_grid(world, body, def, size, grid));
  for (int32_t at = 0; at < size; ++at) {
    const double good = def[at];
    for (size_t i = 0; i < sizeof awkward / sizeof *awkward; ++i) {
      const uint64_t before = hash_of(world);
      def[at] = awkward[i];
      const int32_t status = jounce_body_add_tile_grid(world, body, def, size, grid);
      CHECK(status == JOUNCE_OK || (status == JOUNCE_BAD_ARGUMENT && hash_of(world) == before));
      refused += status != JOUNCE_OK;
    }
    def[at] = good;
  }
  CHECK(refused > 7 * size);
}

void test_refusals(void) {
  int32_t floor_body[2], gone[2], ball[2];
  const int32_t world = world_with_floor(floor_body);
  add_ball(world, 0, 3, gone);
  OK(jounce_body_destroy(world, gone));
  add_ball(world, 0, 3, ball);
  CHECK(ball[0] == gone[0]);
  run(world, 3);

  const uint64_t before = hash_of(world);
  malformed_definitions(world, ball);
  bad_values(world, ball);
  stale_handles(world, ball, gone);
  CHECK(hash_of(world) == before);
  damaged_definitions(world, floor_body);
  OK(jounce_world_destroy(world));
}
