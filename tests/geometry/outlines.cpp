#include "test.hpp"

import rig;
using namespace rig;

BOOST_AUTO_TEST_SUITE(outlines_tests)

namespace {

Points blob(Random& random, Vec2 center, int count, float least, float most) {
  Points points;
  for (int i = 0; i < count; ++i)
    points.push_back(center + rotate({random.uniform(least, most), 0},
                                     2 * pi * static_cast<float>(i) / static_cast<float>(count)));
  return points;
}

double area_of(const Points& ring) {
  double twice = 0;
  for (std::size_t i = 0; i < ring.size(); ++i)
    twice += cross(ring[i], ring[(i + 1) % ring.size()]);
  return std::abs(twice) / 2;
}

void check_covers(const Outline& outline) {
  double expected = area_of(outline.points);
  for (const Points& hole : outline.holes) expected -= area_of(hole);
  double area = 0;
  for (const Polygon& piece : decompose(outline)) {
    BOOST_REQUIRE_LE(piece.points.size(), 8U);
    area += mass_properties(Convex(piece)).mass;
  }
  CHECK_NEAR(area / expected, 1, 1e-4);
}

}  // namespace

BOOST_AUTO_TEST_CASE(pieces_add_up_to_the_outline) {
  Random random(1);
  for (int trial = 0; trial < 100; ++trial) {
    Outline outline{blob(random, {}, random.integer(12, 80), 6, 12)};
    for (int hole = 0; hole < trial % 4; ++hole)
      outline.holes.push_back(blob(random, rotate({3, 0}, 2.1f * static_cast<float>(hole)),
                                   random.integer(3, 12), 0.5f, 2));
    if (trial % 2 == 1) std::ranges::reverse(outline.points);
    check_covers(outline);
  }
  check_covers({blob(random, {}, 10'000, 90, 100)});
}

BOOST_AUTO_TEST_CASE(level_and_collinear_edges_decompose) {
  Random random(2);
  for (int trial = 0; trial < 100; ++trial) {
    Outline comb{
        {{12, -4}, {0, -4}},
        {{{1, -3}, {3, -3}, {3, -2}, {2, -2}, {1, -2}}, {{5, -3}, {7, -3}, {7, -2}, {5, -2}}}};
    for (int x = 0; x < 12; ++x) {
      const auto height = static_cast<float>(random.integer(0, 3));
      for (const int side : {x, x + 1}) comb.points.push_back({static_cast<float>(side), height});
    }
    const Rotation quarter = trial % 2 == 0 ? Rotation{0, 1} : Rotation{-1, 0};
    for (Points* ring : {&comb.points, &comb.holes[0], &comb.holes[1]}) {
      for (Vec2& point : *ring) point = quarter * point;
    }
    check_covers(comb);
  }
}

BOOST_AUTO_TEST_CASE(bad_outlines_are_refused_with_the_place) {
  const Points square{{0, 0}, {4, 0}, {4, 4}, {0, 4}};
  CHECK_REFUSED("at (1, 1)", decompose({{{0, 0}, {2, 2}, {2, 0}, {0, 2}}}));
  CHECK_REFUSED("holes[0]", decompose({square, {{{3, 1}, {5, 1}, {3, 2}}}}));
  CHECK_REFUSED("outside", decompose({square, {{{7, 1}, {9, 1}, {7, 2}}}}));
  CHECK_REFUSED("fewer than three", decompose({{{0, 0}, {1, 0}, {1, 0}}}));
}

BOOST_AUTO_TEST_CASE(a_hull_holds_all_its_points) {
  Random random(3);
  const Points cloud = blob(random, {}, 200, 0, 5);
  Polygon hull = convex_hull(cloud);
  for (const Vec2 corner : hull.points)
    BOOST_CHECK(std::ranges::find(cloud, corner) != cloud.end());
  hull.radius = 1e-4f;
  for (const Vec2 point : cloud) BOOST_CHECK(contains(Convex(hull), point));
  CHECK_REFUSED("no area", convex_hull(Points{{0, 0}, {1, 1}, {2, 2}}));
}

BOOST_AUTO_TEST_SUITE_END()
