// A ball that falls on a floor, through the flat interface.
#include <jounce/flat.h>
#include <stdio.h>
#include <stdlib.h>

static void must(int32_t status) {
  if (status == JOUNCE_OK) return;
  puts(jounce_error_message());
  exit(EXIT_FAILURE);
}

int main(void) {
  int32_t world, ground[2], ball[2], shape[2];
  must(jounce_world_create(NULL, 0, &world));
  must(jounce_world_add_body(world, JOUNCE_DEF(JOUNCE_KEY_TYPE, JOUNCE_BODY_TYPE_FIXED), ground));
  must(jounce_body_add_shape(
      world, ground, JOUNCE_DEF(JOUNCE_GEOMETRY_TYPE_BOX, JOUNCE_KEY_SIZE, 20, 1), NULL, 0, shape));
  must(jounce_world_add_body(world, JOUNCE_DEF(JOUNCE_KEY_POSITION, 0, 3), ball));
  must(jounce_body_add_shape(world, ball,
                             JOUNCE_DEF(JOUNCE_GEOMETRY_TYPE_CIRCLE, JOUNCE_KEY_RADIUS, 0.5),
                             JOUNCE_DEF(JOUNCE_KEY_MATERIAL_RESTITUTION, 0.5), shape));

  for (int step = 0; step < 120; ++step) {
    const double* hit;
    int32_t count;
    must(jounce_world_step(world));
    must(jounce_world_events(world, 1 << JOUNCE_EVENT_TYPE_HIT, 0, &hit, &count));
    for (; count > 0; --count, hit += (int)hit[JOUNCE_ROW_SIZE])
      printf("a hit at %.1f m/s\n", hit[JOUNCE_HIT_SPEED]);
  }
  must(jounce_world_destroy(world));
}
