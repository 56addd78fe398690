#include <format>

#include "test.hpp"

import rig;
using namespace rig;

BOOST_AUTO_TEST_SUITE(math_tests)

BOOST_AUTO_TEST_CASE(vector_algebra) {
  BOOST_CHECK_EQUAL(dot({1, 2}, {3, 4}), 11);
  BOOST_CHECK_EQUAL(cross({1, 2}, {3, 4}), -2);
  BOOST_CHECK_EQUAL(distance({1, 1}, {4, 5}), 5);
  BOOST_CHECK((perp({1, 0}) == Vec2{0, 1} && lerp({0, 0}, {2, 4}, 0.25f) == Vec2{0.5f, 1}));
  BOOST_CHECK((normalize({}) == Vec2{} && normalize({1e-40f, 0}) == Vec2{1, 0} &&
               normalize({0, -3e38f}) == Vec2{0, -1}));
  CHECK_NEAR(distance(rotate({1, 0}, pi / 2), {0, 1}), 0, 1e-7);
}

BOOST_AUTO_TEST_CASE(trigonometry_agrees_with_the_standard_library) {
  Random random(1);
  for (int i = 0; i < 20'000; ++i) {
    const float angle = random.uniform(-1000, 1000);
    const Vec2 point = random.direction() * angle;
    CHECK_NEAR(reproducible::sin(angle), std::sin(double{angle}), 1e-7);
    CHECK_NEAR(reproducible::cos(angle), std::cos(double{angle}), 1e-7);
    CHECK_NEAR(reproducible::atan2(point.y, point.x), std::atan2(double{point.y}, double{point.x}),
               2e-7);
  }
  BOOST_CHECK_EQUAL(reproducible::atan2(0, 0), 0);
}

BOOST_AUTO_TEST_CASE(transforms_compose_and_invert) {
  const Transform a{{1, 2}, Rotation::from_angle(0.7)};
  const Transform b{{-3, 5}, Rotation::from_angle(-2.1)};
  CHECK_NEAR(distance((a * b).to_world({4, 1}), a.to_world(b.to_world({4, 1}))), 0, 1e-5);
  CHECK_NEAR(distance(inverse(a).to_world({4, 1}), a.to_local({4, 1})), 0, 1e-5);
  CHECK_NEAR((a * b).rotation.angle(), -1.4, 1e-6);
}

BOOST_AUTO_TEST_CASE(boxes_include_their_borders) {
  const Aabb box{{0, 0}, {2, 1}};
  BOOST_CHECK(box.contains(Vec2{2, 1}) && overlaps(box, {{2, 1}, {3, 3}}) &&
              !overlaps(box, {{2.1f, 0}, {3, 1}}));
  BOOST_CHECK((extend(box, {-1, 2}) == Aabb{{-1, 0}, {2, 3}}));
}

BOOST_AUTO_TEST_CASE(values_format_with_a_number_specification) {
  BOOST_CHECK_EQUAL(std::format("{}", Vec2{1, 2.5f}), "(1, 2.5)");
  BOOST_CHECK_EQUAL(std::format("{:.1f}", Aabb{{0, 1}, {2, 3}}), "[(0.0, 1.0), (2.0, 3.0)]");
  BOOST_CHECK_EQUAL(std::format("{:.1f}", Transform{{1, 2}, Rotation::from_angle(0.5)}),
                    "[(1.0, 2.0), 0.5]");
}

BOOST_AUTO_TEST_CASE(random_numbers_are_those_of_splitmix64) {
  Random random(0);
  BOOST_CHECK_EQUAL(random.bits(), 0xe220a8397b1dcdafU);
  std::vector<int> counts(3);
  for (int i = 0; i < 3000; ++i) ++counts.at(random.integer(-1, 1) + 1);
  for (const int count : counts) CHECK_NEAR(count, 1000, 100);
  CHECK_REFUSED("low", random.integer(1, 0));
}

BOOST_AUTO_TEST_CASE(lists_spill_or_refuse) {
  SmallVector<int, 2> small{1, 2, 3, 4};
  BOOST_CHECK(std::ranges::equal(small, std::vector{1, 2, 3, 4}));
  InlineVector<int, 2> fixed{1, 2};
  CHECK_REFUSED("at most 2", fixed.push_back(3));
}

BOOST_AUTO_TEST_SUITE_END()
