#include "check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int checks = 0;
static int failures = 0;

void check(bool holds, const char* what, const char* file, int line) {
  ++checks;
  if (holds) return;
  ++failures;
  printf("%s:%d: failed: %s\n", file, line, what);
}

void check_near(double value, double expected, double tolerance, const char* what, const char* file,
                int line) {
  const bool holds = value >= expected - tolerance && value <= expected + tolerance;
  check(holds, what, file, line);
  if (!holds) printf("  it is %.9g, and should be %.9g\n", value, expected);
}

void check_ok(int32_t status, const char* file, int line) {
  if (status == JOUNCE_OK) return;
  check(false, jounce_error_message(), file, line);
  exit(EXIT_FAILURE);
}

void check_refused(int32_t status, int32_t expected, const char* words, const char* file,
                   int line) {
  const bool holds = status == expected && strstr(jounce_error_message(), words) != NULL;
  check(holds, words, file, line);
  if (!holds) printf("  it gave %d: %s\n", (int)status, jounce_error_message());
}

int verdict(void) {
  printf("%d of %d checks failed\n", failures, checks);
  return failures == 0 && checks > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

int32_t world_with_floor(int32_t floor_body[2]) {
  int32_t world, shape[2];
  OK(jounce_world_create(NULL, 0, &world));
  OK(jounce_world_add_body(world, JOUNCE_DEF(JOUNCE_KEY_TYPE, JOUNCE_BODY_TYPE_FIXED), floor_body));
  OK(jounce_body_add_shape(
      world, floor_body,
      JOUNCE_DEF(JOUNCE_GEOMETRY_TYPE_BOX, JOUNCE_KEY_SIZE, 40, 2, JOUNCE_KEY_CENTER, 0, -1), NULL,
      0, shape));
  return world;
}

void add_ball(int32_t world, double x, double y, int32_t ball[2]) {
  int32_t shape[2];
  OK(jounce_world_add_body(world, JOUNCE_DEF(JOUNCE_KEY_POSITION, x, y), ball));
  OK(jounce_body_add_shape(world, ball,
                           JOUNCE_DEF(JOUNCE_GEOMETRY_TYPE_CIRCLE, JOUNCE_KEY_RADIUS, 0.5), NULL, 0,
                           shape));
}

void run(int32_t world, int steps) {
  for (int i = 0; i < steps; ++i) OK(jounce_world_step(world));
}

uint64_t hash_of(int32_t world) {
  int32_t halves[2];
  OK(jounce_world_state_hash(world, halves));
  return (uint64_t)(uint32_t)halves[1] << 32 | (uint32_t)halves[0];
}

double height_of(int32_t world, const int32_t body[2]) {
  double position[2];
  OK(jounce_body_position(world, body, position));
  return position[1];
}

bool names(const double* columns, const int32_t handle[2]) {
  return columns[0] == handle[0] && columns[1] == handle[1];
}

const double* next_row(const double* row) { return row + (int)row[JOUNCE_ROW_SIZE]; }
