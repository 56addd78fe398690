// Nothing catches on a flat surface that is made of pieces, whatever carries them.
#include <algorithm>
#include <cmath>
#include <vector>

#include "test.hpp"
import rig;

using namespace rig;

BOOST_AUTO_TEST_SUITE(seams_tests)

namespace {

constexpr ShapeDef ice{.material = {.friction = 0}};

/// Its top is at y = 0, and it runs from -size to `length`.
Body add_deck(Rig& rig, BodyType type, float size, float length, bool outline) {
  const Body deck = rig.world.add_body({.type = type});
  if (outline) {
    Points points{rig.to({length, 0}), rig.to({-size, 0})};
    for (int i = 0; static_cast<float>(i - 1) * size <= length; ++i)
      points.push_back(rig.to({static_cast<float>(i - 1) * size, i % 2 == 0 ? -size : -size / 2}));
    deck.add_outline({points}, ice);
    return deck;
  }
  for (int i = 0; static_cast<float>(i - 1) * size < length; ++i)
    deck.add_shape(Box{.size = Vec2{size, size} * rig.frame.unit,
                       .center = rig.to({(static_cast<float>(i) - 0.5f) * size, -size / 2})},
                   ice);
  return deck;
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_slider_keeps_its_speed_on_a_deck_of_any_type) {
  int count = 0;
  for (const BodyType type : {BodyType::fixed, BodyType::kinematic, BodyType::dynamic}) {
    for (const float size : {0.02f, 0.3f, 4.0f}) {
      for (const float sizes_a_second : {2.0f, 15.0f, 87.0f, 90.0f, 93.0f}) {
        for (int form = 0; form < 4; ++form) {
          Rig rig(frames[count++ % 3]);
          BOOST_TEST_INFO_SCOPE("type " << static_cast<int>(type) << ", size " << size << ", pace "
                                        << sizes_a_second << ", form " << form);
          const float speed = size * sizes_a_second;
          const auto add_slider = [&] {
            return form % 2 == 0 ? rig.crate({0, size / 2}, {size, size}, ice)
                                 : rig.ball({0, size / 2}, size / 2, ice);
          };
          // Which is made first decides which is the contact's a.
          Body slider = count % 5 < 2 ? add_slider() : Body{};
          const Body deck = add_deck(rig, type, size, speed + 3 * size, form >= 2);
          if (!slider.valid()) slider = add_slider();
          if (type == BodyType::dynamic) {
            deck.set_axis_lock(AxisLock::y);
            deck.set_fixed_rotation(true);
          }
          rig.run(10);
          slider.set_velocity(rig.to({speed, 0}));
          rig.run(60);
          CHECK_NEAR(rig.velocity(slider).x, speed, 5e-4 + 1e-3 * speed);
          CHECK_NEAR(rig.position(slider).y, size / 2, std::min(0.002f, size / 20));
          CHECK_NEAR(slider.angle(), 0, 0.0005f / size + 0.002f);
        }
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_sledge_of_many_pieces_slides_over_what_holds_it_up) {
  IN_EVERY_FRAME(frame) {
    for (const float speed : {0.5f, 4.0f, 60.0f}) {
      for (const bool round : {false, true}) {
        Rig rig(frame);
        const Body sledge = rig.world.add_body({});
        const float length = 2 * speed + 6;
        for (int i = 0; static_cast<float>(i) < 2 * length; ++i)
          sledge.add_shape(
              Box{.size = Vec2{0.5f, 0.5f} * frame.unit,
                  .center = rig.to({0.5f * static_cast<float>(i) - length / 2, 0.25f})},
              ice);
        for (const float x : {-1.0f, speed + 1})
          rig.add(BodyType::fixed, {x, -0.2f},
                  round ? Geometry{rig.circle(0.2f)} : rig.box({0.4f, 0.4f}), ice);
        rig.run(10);
        sledge.set_velocity(rig.to({speed, 0}));
        rig.run(60);
        BOOST_TEST_INFO("speed " << speed << ", round " << round);
        CHECK_NEAR(rig.velocity(sledge).x, speed, 2e-3 * speed);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_shallow_landing_on_tiles_keeps_its_speed_along_them) {
  Random random(1);
  for (int i = 0; i < 300; ++i) {
    Rig rig(frames[i % 3]);
    const float speed = random.uniform(5, 300);
    const float fall = speed * std::pow(10.0f, random.uniform(-3, -0.3f));
    add_deck(rig, static_cast<BodyType>(i / 3 % 2), 1, speed / 4 + 4, false);
    const ShapeDef def{.material = {.friction = 0, .restitution = i % 5 < 2 ? 0.5f : 0}};
    const Vec2 start{random.uniform(0, 1), 0.25f + fall * random.uniform(0, 0.05f)};
    const Body body =
        i % 2 == 0 ? rig.ball(start, 0.25f, def) : rig.crate(start, {0.5f, 0.5f}, def);
    body.set_velocity(rig.to({speed, -fall}));
    rig.run(15);
    BOOST_TEST_INFO_SCOPE("case " << i << ": speed " << speed << ", fall " << fall);
    BOOST_REQUIRE_CLOSE(rig.velocity(body).x, speed, 0.1f);
    BOOST_REQUIRE_LT(rig.velocity(body).y, def.material.restitution * (fall + 1) + 0.05f);
    BOOST_REQUIRE_GT(rig.position(body).y, 0.24f);
  }
}

BOOST_AUTO_TEST_SUITE_END()
