#include "test.hpp"

import rig;
using namespace rig;

BOOST_AUTO_TEST_SUITE(svg_tests)

BOOST_AUTO_TEST_CASE(bodies_are_coloured_by_kind_and_placed_by_the_camera) {
  Rig rig;
  rig.block({0, -1}, {4, 2});
  rig.crate({0, 0.5f}).set_name("a<b");
  rig.block({3, 3}, {1, 1}, {.sensor = true});
  const auto picture = [&](const DrawOptions& options) {
    SvgRenderer svg({.pixels_per_unit = 10, .screen = {100, 100}});
    draw(rig.world, svg, options);
    return svg.document();
  };
  check_contains(
      picture({}),
      R"x(<polygon points="45,50 55,50 55,40 45,40" fill="none" stroke="rgb(242,166,90)"/>)x");
  check_contains(picture({}),
                 R"x(<polyline points="75,25 80,25" fill="none" stroke="rgb(247,228,99)"/>)x");
  check_contains(picture({}), "rgb(127,182,133)");
  check_contains(picture({.names = true}), "a&#60;b</text>");
  rig.world.bodies()[1].set_velocity({5, 0});
  check_contains(picture({.velocities = true}), R"(points="50,45 60,45")");
  check_contains(picture({.shapes = false, .bounds = true}), R"(points="30,70 70,70 70,50 30,50")");
  rig.world.bodies()[1].sleep();
  check_contains(picture({}), "rgb(141,147,165)");
}

BOOST_AUTO_TEST_CASE(a_camera_maps_both_ways) {
  for (const bool y_down : {false, true}) {
    const Camera camera = Camera::fitting({{0, 0}, {20, 10}}, {200, 200}, y_down);
    BOOST_CHECK((camera.to_screen({20, 10}) == Vec2{200, y_down ? 150.0f : 50.0f}));
    BOOST_CHECK((camera.to_world(camera.to_screen({3, 4})) == Vec2{3, 4}));
  }
}

BOOST_AUTO_TEST_SUITE_END()
