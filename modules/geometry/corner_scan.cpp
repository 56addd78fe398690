#include "corner_scan.hpp"

#include <hwy/highway.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace jounce::corner_scan {
namespace {

// A shape is too small to repay run-time dispatch, so this uses the baseline instruction set.
namespace hn = hwy::HWY_NAMESPACE;
constexpr std::size_t lanes = 4;
constexpr hn::FixedTag<float, lanes> tag;
using Wide = hn::Vec<decltype(tag)>;

constexpr float infinity = std::numeric_limits<float>::infinity();

HWY_INLINE Wide all(float value) { return hn::Set(tag, value); }

struct FourCorners {
  /// Past the end, the last is repeated.
  HWY_INLINE FourCorners(Corners shape, std::size_t first) {
    const auto quad = [&](std::size_t i) {
      return hn::LoadU(tag, shape.quads + lanes * std::min(first + i, shape.count - 1));
    };
    const Wide points_low = hn::InterleaveLower(tag, quad(0), quad(1));
    const Wide points_high = hn::InterleaveLower(tag, quad(2), quad(3));
    const Wide normals_low = hn::InterleaveUpper(tag, quad(0), quad(1));
    const Wide normals_high = hn::InterleaveUpper(tag, quad(2), quad(3));
    x = hn::ConcatLowerLower(tag, points_high, points_low);
    y = hn::ConcatUpperUpper(tag, points_high, points_low);
    normal_x = hn::ConcatLowerLower(tag, normals_high, normals_low);
    normal_y = hn::ConcatUpperUpper(tag, normals_high, normals_low);
  }

  Wide x, y, normal_x, normal_y;
};

}  // namespace

std::size_t widest_edge(Corners a, Corners b, const Placement& b_in_a) {
  std::size_t best = 0;
  float widest = -infinity;
  for (std::size_t first = 0; first < a.count; first += lanes) {
    const FourCorners face(a, first);
    const Wide axis_x = all(b_in_a.cos) * face.normal_x + all(b_in_a.sin) * face.normal_y;
    const Wide axis_y = all(b_in_a.cos) * face.normal_y - all(b_in_a.sin) * face.normal_x;
    Wide lowest = all(infinity);
    for (const float* point = b.quads; point != b.quads + lanes * b.count; point += lanes)
      lowest = hn::Min(lowest, axis_x * all(point[0]) + axis_y * all(point[1]));
    const Wide gap = lowest + (face.normal_x * (all(b_in_a.x) - face.x) +
                               face.normal_y * (all(b_in_a.y) - face.y));
    const Wide most = hn::MaxOfLanes(tag, gap);
    const std::intptr_t lane = std::max<std::intptr_t>(hn::FindFirstTrue(tag, gap == most), 0);
    best = hn::GetLane(most) > widest ? first + static_cast<std::size_t>(lane) : best;
    widest = std::max(widest, hn::GetLane(most));
  }
  return best;
}

// Each corner's speed is exact, and its acceleration is bounded by adding the centripetal term.
float time_to_close(Corners shape, const Closing& closing) {
  const auto height = [&](const FourCorners& corners) {
    return all(closing.axis_x) * corners.x + all(closing.axis_y) * corners.y;
  };
  Wide lowest = all(infinity);
  for (std::size_t first = 0; first < shape.count; first += lanes)
    lowest = hn::Min(lowest, height({shape, first}));
  lowest = hn::MinOfLanes(tag, lowest);

  Wide least = all(infinity);
  for (std::size_t first = 0; first < shape.count; first += lanes) {
    const FourCorners corners(shape, first);
    const Wide arm_x = corners.x - all(closing.pivot_x);
    const Wide arm_y = corners.y - all(closing.pivot_y);
    const Wide gap = all(closing.room) + (height(corners) - lowest);
    const Wide speed = all(closing.speed) - all(closing.spin) * (arm_x * all(closing.axis_y) -
                                                                 arm_y * all(closing.axis_x));
    const Wide acceleration =
        all(closing.acceleration) +
        all(closing.spin * closing.spin) * hn::Sqrt(arm_x * arm_x + arm_y * arm_y);
    const Wide root = hn::Sqrt(speed * speed + all(2) * acceleration * gap);
    const auto nears = speed > all(0);
    const Wide divisor = hn::IfThenElse(nears, speed + root, acceleration);
    const Wide time = hn::IfThenElse(nears, all(2) * gap, root - speed) / divisor;
    least = hn::Min(least, hn::IfThenElse(divisor > all(0), time, all(infinity)));
  }
  return hn::ReduceMin(tag, least);
}

}  // namespace jounce::corner_scan
