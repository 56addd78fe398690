"""A falling body, from Python. Its argument is the path of the shared library."""

import ctypes as c
import sys

JOUNCE_KEY_POSITION = 13215655

jounce = c.CDLL(sys.argv[1])
world, body, position = c.c_int32(), (c.c_int32 * 2)(), (c.c_double * 2)()
assert jounce.jounce_world_create(None, 0, c.byref(world)) == 0
assert jounce.jounce_world_add_body(world, (c.c_double * 3)(JOUNCE_KEY_POSITION, 0, 10), 3, body) == 0
for _ in range(60):
    assert jounce.jounce_world_step(world) == 0
assert jounce.jounce_body_position(world, body, position) == 0
print(f"after a second it is at {position[1]:.1f}")
