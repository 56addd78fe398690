// The inner loops of distance and of time of impact, over four corners at a time. These use SIMD,
// so they live outside the module.
#pragma once

#include <cstddef>

namespace jounce::corner_scan {

struct Corners {
  const float* quads;  // each the point, then its edge's normal
  std::size_t count;
};

struct Placement {
  float x, y, cos, sin;
};

/// The edge of `a` that `b` is farthest outside of, or the first of several.
std::size_t widest_edge(Corners a, Corners b, const Placement& b_in_a);

/// How a shape comes along an axis, in its own frame.
struct Closing {
  float axis_x, axis_y, pivot_x, pivot_y;
  float room;                 // that its lowest corner has
  float speed, acceleration;  // of its pivot; the second is a bound
  float spin;
};

/// For how long every corner is sure to stay out.
float time_to_close(Corners shape, const Closing& closing);

}  // namespace jounce::corner_scan
