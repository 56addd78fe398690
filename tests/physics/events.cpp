#include <range/v3/view/filter.hpp>
#include <range/v3/view/transform.hpp>
#include <ranges>
#include <stdexcept>

#include "test.hpp"

import rig;
using namespace rig;

BOOST_AUTO_TEST_SUITE(events_tests)

BOOST_AUTO_TEST_CASE(every_begin_has_one_end) {
  using Change = std::function<void(Rig&, Body)>;
  const std::vector<Change> changes{
      [](Rig&, Body box) { box.destroy(); }, [](Rig&, Body box) { box.shapes()[0].destroy(); },
      [](Rig&, Body box) { box.set_enabled(false); },
      [](Rig& rig, Body box) { box.teleport(rig.to({50, 50})); },
      [](Rig&, Body box) { box.shapes()[0].set_filter({.mask = 0}); }};
  IN_EVERY_FRAME(frame) {
    for (const Change& change : changes) {
      for (const int steps : {5, 90}) {
        Rig rig(frame);
        const Body floor = rig.floor();
        const Shape zone = rig.block({0, 1}, {4, 4}, {.sensor = true}).shapes()[0];
        const Body box = rig.crate({0, 0.5f});
        const Shape shape = box.shapes()[0];
        rig.run(steps);
        BOOST_REQUIRE(box.sleeping() == (steps == 90) && rig.seen<ContactEnded>().empty() &&
                      rig.seen<SensorEnded>().empty());
        BOOST_REQUIRE(zone.overlaps().size() == 1 && shape.overlaps()[0] == zone);
        change(rig, box);
        rig.run(3);
        BOOST_REQUIRE(rig.seen<ContactBegan>().size() == 1 && rig.seen<ContactEnded>().size() == 1);
        BOOST_REQUIRE(rig.seen<SensorBegan>().size() == 1 && rig.seen<SensorEnded>().size() == 1);
        BOOST_CHECK(rig.seen<ContactEnded>()[0].a == floor &&
                    rig.seen<ContactEnded>()[0].shape_b == shape);
        BOOST_CHECK(rig.seen<SensorEnded>()[0].sensor_shape == zone &&
                    rig.seen<SensorEnded>()[0].visitor == box && zone.overlaps().empty());
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_hit_tells_where_how_fast_and_how_hard) {
  Rig rig({}, 0);
  rig.floor();
  const Body ball = rig.ball({3, 1}, 0.5f, {.material = {.restitution = 0.5f}});
  ball.set_velocity({0, -4});
  rig.run(20);
  BOOST_REQUIRE_EQUAL(rig.seen<Hit>().size(), 1U);
  const Hit hit = rig.seen<Hit>()[0];
  CHECK_NEAR(distance(hit.point, {3, 0}), 0, 0.04);
  CHECK_NEAR(hit.normal.y, 1, 1e-6);
  CHECK_NEAR(hit.speed, 4, 1e-4);
  CHECK_NEAR(hit.impulse, 6 * ball.mass(), 1e-3);
}

BOOST_AUTO_TEST_CASE(subscriptions_go_by_priority_and_end_with_their_handle) {
  World world;
  std::string calls;
  const Subscription low = world.on<Stepped>([&](const Stepped&) { calls += 'l'; });
  const Subscription once =
      world.on<Stepped>([&](const Stepped&) { calls += 'o'; }, {.priority = 1, .once = true});
  Subscription self;
  self = world.on<BodyMoved>([&](const BodyMoved&) {
    self.cancel();
    calls += 'm';
  });
  {
    const Subscription scoped = world.on<BodyAdded>([&](const BodyAdded&) { calls += 'a'; });
    world.add_body({});
    world.step();
  }
  world.add_body({});
  world.step();
  BOOST_CHECK_EQUAL(calls, "maoll");
}

BOOST_AUTO_TEST_CASE(callbacks_may_destroy_anything_but_not_step) {
  Rig rig;
  rig.floor();
  for (const float x : {0.0f, 2.0f}) rig.crate({x, 0.5f});
  const Subscription wipe = rig.world.on<ContactBegan>([&](const ContactBegan&) {
    rig.world.clear();
    CHECK_REFUSED("during a step", rig.world.step());
  });
  rig.run(2);
  BOOST_CHECK(rig.world.bodies().empty() && rig.seen<BodyRemoved>().size() == 3 &&
              rig.seen<ContactEnded>().size() == 2);
}

BOOST_AUTO_TEST_CASE(events_and_queries_head_pipelines) {
  Rig rig;
  for (const float x : {2.0f, 4.0f, 6.0f}) rig.block({x, 0}, {1, 1});
  rig.run(1);
  const auto x_of = [](const BodyAdded& added) { return added.body.position().x; };
  const auto far = [](const QueryHit& hit) { return hit.distance > 2; };
  float sum = 0;
  for (const float x : rig.world.events<BodyAdded>() | ranges::views::transform(x_of)) sum += x;
  for (const float x : rig.world.events<BodyAdded>() | std::views::transform(x_of)) sum += x;
  for (const QueryHit& hit : rig.world.raycast_all({{}, {1, 0}}) | ranges::views::filter(far))
    sum += hit.distance;
  for (const QueryHit& hit : rig.world.raycast_all({{}, {1, 0}}) | std::views::filter(far))
    sum += hit.distance;
  BOOST_CHECK_EQUAL(sum, 42);
}

BOOST_AUTO_TEST_SUITE_END()
