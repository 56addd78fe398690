// Bodies, shapes, terrain, joints and queries.
#include <math.h>
#include <string.h>

#include "check.h"

static void a_definition_is_laid_over_the_defaults(int32_t world) {
  int32_t body[2], found[2], type, halves[2], count;
  float number;
  const char* name;
  const char* const* tags;
  OK(jounce_world_add_body(world,
                           JOUNCE_DEF(JOUNCE_KEY_MASS, 8, JOUNCE_KEY_NAME, 3, 'B', 'o', 'b',
                                      JOUNCE_KEY_USER_ID, 4294967295.0, 2),
                           body));
  OK(jounce_body_type(world, body, &type));
  OK(jounce_body_gravity_scale(world, body, &number));
  CHECK(type == JOUNCE_BODY_TYPE_DYNAMIC && number == 1);
  OK(jounce_body_mass(world, body, &number));
  OK(jounce_body_name(world, body, &name));
  OK(jounce_body_user_id(world, body, halves));
  CHECK(number == 8 && strcmp(name, "Bob") == 0 && halves[0] == -1 && halves[1] == 2);

  OK(jounce_world_find_body(world, "Bob", found));
  CHECK(found[0] == body[0] && found[1] == body[1]);
  OK(jounce_world_find_body(world, "Eve", found));
  CHECK(found[0] == 0 && found[1] == 0 && !jounce_body_valid(world, found));
  OK(jounce_body_add_tag(world, body, "red"));
  OK(jounce_body_add_tag(world, body, "round"));
  OK(jounce_body_tags(world, body, &tags, &count));
  CHECK(count == 2 && strcmp(tags[1], "round") == 0);
}

static void changes_are_laid_over_what_is_there(int32_t world) {
  int32_t body[2], shape[2];
  const double* row;
  add_ball(world, 0, 5, body);
  OK(jounce_body_add_shape(
      world, body, JOUNCE_DEF(JOUNCE_GEOMETRY_TYPE_POLYGON, JOUNCE_KEY_POINTS, 3, 0, 0, 1, 0, 0, 1),
      JOUNCE_DEF(JOUNCE_KEY_MATERIAL_FRICTION, 0.25, JOUNCE_KEY_MATERIAL_FRICTION_MIXING,
                 JOUNCE_MIXING_PRODUCT),
      shape));
  OK(jounce_shape_set_material(world, shape, JOUNCE_DEF(JOUNCE_KEY_RESTITUTION, 0.5)));
  OK(jounce_shape_material(world, shape, &row));
  CHECK(row[JOUNCE_MATERIAL_FRICTION] == 0.25 && row[JOUNCE_MATERIAL_RESTITUTION] == 0.5);
  CHECK(row[JOUNCE_MATERIAL_FRICTION_MIXING] == JOUNCE_MIXING_PRODUCT);
  OK(jounce_shape_set_material(world, shape, JOUNCE_DEF(-JOUNCE_KEY_FRICTION_MIXING)));
  OK(jounce_shape_material(world, shape, &row));
  CHECK(isnan(row[JOUNCE_MATERIAL_FRICTION_MIXING]));
  OK(jounce_shape_filter(world, shape, &row));
  CHECK(row[JOUNCE_FILTER_MASK] == -1 && row[JOUNCE_FILTER_MASK + 1] == -1);
  OK(jounce_shape_convex(world, shape, &row));
  CHECK(row[JOUNCE_CONVEX_CORNERS] == 3 && row[JOUNCE_ROW_SIZE] == JOUNCE_CONVEX_CORNERS + 7);
}

static void a_chain_has_a_material_for_each_segment(int32_t world) {
  int32_t ground[2], ball[2], count;
  const int32_t* segments;
  const double* material;
  OK(jounce_world_add_body(world, JOUNCE_DEF(JOUNCE_KEY_TYPE, JOUNCE_BODY_TYPE_FIXED), ground));
  OK(jounce_body_add_chain(world, ground,
                           JOUNCE_DEF(JOUNCE_KEY_POINTS, 3, 4, 3, 1, 3, -4, 3, JOUNCE_KEY_MATERIALS,
                                      2, 0, 2, JOUNCE_KEY_ID, 9),
                           NULL, 0, &segments, &count));
  OK(jounce_shape_material(world, segments + 2, &material));
  CHECK(count == 2 && material[JOUNCE_MATERIAL_ID] == 9);
  add_ball(world, 0, 5, ball);
  run(world, 120);
  CHECK_NEAR(height_of(world, ball), 3.5, 0.02);
}

static void a_ball_falls_through_a_tile_that_is_removed(int32_t world) {
  int32_t ground[2], grid[2], ball[2], tile;
  const double* cell;
  OK(jounce_world_add_body(world, JOUNCE_DEF(JOUNCE_KEY_TYPE, JOUNCE_BODY_TYPE_FIXED), ground));
  OK(jounce_body_add_tile_grid(
      world, ground,
      JOUNCE_DEF(JOUNCE_KEY_COLUMNS, 3, JOUNCE_KEY_ROWS, 1, JOUNCE_KEY_CELL_SIZE, 2, 1,
                 JOUNCE_KEY_CORNER, 0, 4, JOUNCE_KEY_CELLS, 3, 1, 1, 1),
      grid));
  add_ball(world, 3, 6, ball);
  run(world, 90);
  CHECK_NEAR(height_of(world, ball), 5.5, 0.02);
  OK(jounce_tile_grid_cell_at(world, grid, 3, 4.5, &cell));
  CHECK(cell != NULL && cell[JOUNCE_CELL_COLUMN] == 1 && cell[JOUNCE_CELL_ROW] == 0);
  OK(jounce_tile_grid_cell_at(world, grid, 3, 9, &cell));
  CHECK(cell == NULL);
  REFUSED(jounce_tile_grid_set_tile(world, grid, 1, 0, 65536), JOUNCE_BAD_ARGUMENT, "tile is");
  OK(jounce_tile_grid_set_tile(world, grid, 1, 0, 0));
  OK(jounce_tile_grid_tile(world, grid, 1, 0, &tile));
  run(world, 120);
  CHECK(tile == 0);
  CHECK_NEAR(height_of(world, ball), 0.5, 0.02);
}

static void a_joint_turns_and_breaks(int32_t world) {
  int32_t post[2], wheel[2], joint[2], count;
  float speed;
  const double* row;
  OK(jounce_world_add_body(world, JOUNCE_DEF(JOUNCE_KEY_TYPE, JOUNCE_BODY_TYPE_FIXED), post));
  add_ball(world, 0, 5, wheel);
  OK(jounce_world_add_joint(
      world,
      JOUNCE_DEF(JOUNCE_JOINT_TYPE_REVOLUTE, JOUNCE_KEY_BODY_A, post[0], post[1], JOUNCE_KEY_BODY_B,
                 wheel[0], wheel[1], JOUNCE_KEY_ANCHOR, 0, 5, JOUNCE_KEY_MOTOR_SPEED, 2),
      joint));
  run(world, 30);
  OK(jounce_joint_angular_speed(world, joint, &speed));
  CHECK_NEAR(speed, 2, 1e-3);
  OK(jounce_joint_limit(world, joint, &row));
  CHECK(row == NULL);
  REFUSED(jounce_joint_set_length(world, joint, 1), JOUNCE_BAD_ARGUMENT, "set_length");

  OK(jounce_joint_set_strength(world, joint, JOUNCE_DEF(JOUNCE_KEY_FORCE, 1)));
  run(world, 1);
  OK(jounce_world_events(world, 1 << JOUNCE_EVENT_TYPE_JOINT_BROKE, 0, &row, &count));
  CHECK(count == 1 && names(row + JOUNCE_JOINT_BROKE_JOINT, joint));
  CHECK(!jounce_joint_valid(world, joint));
}

static void queries_give_whole_results_far_from_the_origin(int32_t world) {
  const double x = 5e7 + 0.125;
  int32_t balls[20][2], count;
  const int32_t* shapes;
  const double* hit;
  for (int i = 0; i < 20; ++i) {
    add_ball(world, 0, 0, balls[i]);
    OK(jounce_body_set_position(world, balls[i], x + 2 * i, 0));
  }
  OK(jounce_world_raycast_all(world, x - 3, 0, 1, 0, 100, NULL, 0, &hit, &count));
  CHECK(count == 20);
  for (int i = 0; i < count; ++i, hit = next_row(hit)) {
    CHECK(names(hit + JOUNCE_QUERY_HIT_BODY, balls[i]));
    CHECK_NEAR(hit[JOUNCE_QUERY_HIT_POINT], x + 2 * i - 0.5, 1e-4);
  }
  OK(jounce_world_shapecast(world, JOUNCE_DEF(JOUNCE_GEOMETRY_TYPE_CIRCLE, JOUNCE_KEY_RADIUS, 1),
                            x - 3, 0, 1, 0, JOUNCE_UNLIMITED,
                            JOUNCE_DEF(JOUNCE_KEY_IGNORE, balls[0][0], balls[0][1]), &hit));
  CHECK_NEAR(hit[JOUNCE_QUERY_HIT_DISTANCE], 3.5, 0.02);
  OK(jounce_world_overlap_aabb(world, x, -1, x + 4, 1, NULL, 0, &shapes, &count));
  CHECK(count == 3);

  // Only the high half of the category and of the masks tells these apart.
  OK(jounce_shape_set_filter(world, shapes, JOUNCE_DEF(JOUNCE_KEY_CATEGORY, 0, INT32_MIN)));
  OK(jounce_world_overlap_point(world, x, 0, JOUNCE_DEF(JOUNCE_KEY_MASK, -1, 0), &shapes, &count));
  CHECK(count == 0);
  OK(jounce_world_overlap_point(world, x, 0, JOUNCE_DEF(JOUNCE_KEY_MASK, -1, -1), &shapes, &count));
  CHECK(count == 1);
  OK(jounce_world_raycast(world, x, 9, 0, 1, 100, NULL, 0, &hit));
  CHECK(hit == NULL);
}

void test_things(void) {
  void (*const tests[])(int32_t) = {a_definition_is_laid_over_the_defaults,
                                    changes_are_laid_over_what_is_there,
                                    a_chain_has_a_material_for_each_segment,
                                    a_ball_falls_through_a_tile_that_is_removed,
                                    a_joint_turns_and_breaks,
                                    queries_give_whole_results_far_from_the_origin};
  for (size_t i = 0; i < sizeof tests / sizeof *tests; ++i) {
    int32_t floor_body[2];
    const int32_t world = world_with_floor(floor_body);
    tests[i](world);
    OK(jounce_world_destroy(world));
  }
}
