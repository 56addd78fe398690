jounce_module(math
  INTERFACE math.cppm aabb.cppm error.cppm format.cppm function_ref.cppm hash.cppm lists.cppm
            precise_point.cppm random.cppm transform.cppm trigonometry.cppm vec2.cppm
  SOURCES error.cpp
  IMPORTS jounce::arena)
