// Teleports of jointed bodies, and anchors that are moved.
#include "test.hpp"

import rig;
using namespace rig;

BOOST_AUTO_TEST_SUITE(joint_placement_tests)

namespace {

enum class Tie : std::uint8_t { hinge, weld, rod, slider };

/// Links of 1 m along x from the origin, each ten times as dense as the one before, in threes.
struct Linked : Rig {
  Linked(int count, Tie tie, const Frame& in = {}, float gravity = 0) : Rig(in, gravity) {
    for (int i = 0; i < count; ++i) {
      const auto x = static_cast<float>(i);
      const float density = std::pow(10.0f, static_cast<float>(i % 3));
      links.push_back(
          crate({x + 0.5f, 0}, {1, 0.25f}, {.density = density, .filter = {.mask = 0}}));
      if (i > 0) join(links[i - 1], links[i], {x, 0}, tie);
    }
  }

  void join(Body a, Body b, Vec2 at, Tie tie) {
    const Vec2 anchor = to(at);
    if (tie == Tie::hinge) world.add_joint(RevoluteJointDef{.a = a, .b = b, .anchor = anchor});
    if (tie == Tie::weld) world.add_joint(WeldJointDef{.a = a, .b = b, .anchor = anchor});
    if (tie == Tie::slider)
      world.add_joint(PrismaticJointDef{.a = a, .b = b, .anchor = anchor, .limit = Limit{0, 0}});
    if (tie == Tie::rod) {
      world.add_joint(DistanceJointDef{
          .a = a, .b = b, .anchor_a = anchor - to({0.2f, 0}), .anchor_b = anchor + to({0.2f, 0})});
    }
  }
  Body pin(Body link, Vec2 at) {
    const Body post = world.add_body({.type = BodyType::fixed, .position = to(at)});
    join(post, link, at, Tie::hinge);
    return post;
  }

  /// In metres.
  [[nodiscard]] float widest_gap() const {
    float widest = 0;
    for (const Joint joint : world.joints()) {
      const float rest = joint.type() == JointType::distance ? 0.4f : 0;
      const float apart = distance(joint.anchor_a(), joint.anchor_b()) / frame.unit;
      widest = std::max(widest, std::abs(apart - rest));
    }
    return widest;
  }
  [[nodiscard]] float top_speed() const {
    float top = 0;
    for (const Body link : links) top = std::max(top, length(velocity(link)));
    return top;
  }

  std::vector<Body> links;
};

}  // namespace

BOOST_AUTO_TEST_CASE(what_is_joined_follows_a_teleport_and_gains_no_speed) {
  IN_EVERY_FRAME(frame) {
    for (const Tie tie : {Tie::hinge, Tie::weld, Tie::rod, Tie::slider}) {
      for (const int count : {2, 5, 60}) {
        for (const float far : {0.1f, 10.0f, 500.0f}) {
          Linked chain(count, tie, frame);
          const Body moved = chain.links[count / 2];
          const Vec2 target = moved.position() + chain.to({0.6f * far, 0.8f * far});
          moved.teleport(target, 1);
          chain.run(1);
          BOOST_TEST(chain.widest_gap() < 0.005);
          BOOST_TEST(distance(moved.position(), target) < 0.01 * frame.unit);
          chain.run(30);
          BOOST_TEST(chain.top_speed() < 0.1);
        }
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_link_of_an_anchored_chain_or_a_loop_comes_back_without_speed) {
  for (const bool both_ends : {false, true}) {
    for (int which = 0; which < 8; ++which) {
      Linked chain(8, Tie::hinge);
      chain.pin(chain.links.front(), {});
      if (both_ends) chain.pin(chain.links.back(), {8, 0}).teleport({6, 1});
      chain.run(1);
      chain.links[which].teleport({3, 10}, 2);
      chain.run(180);
      BOOST_TEST(chain.widest_gap() < 0.005);
      BOOST_TEST(chain.top_speed() < 0.5);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_link_that_was_moved_while_disabled_rejoins_without_speed) {
  Linked chain(5, Tie::hinge);
  chain.links[2].set_enabled(false);
  chain.links[2].teleport({0, 10});
  chain.run(2);
  chain.links[2].set_enabled(true);
  chain.run(2);
  BOOST_TEST(chain.widest_gap() < 0.005);
  BOOST_TEST(chain.top_speed() < 0.1);
}

BOOST_AUTO_TEST_CASE(teleporting_every_link_leaves_each_where_it_was_put) {
  Linked chain(5, Tie::weld);
  for (const Body link : chain.links) link.teleport(link.position() + Vec2{20, 7});
  chain.run(1);
  CHECK_NEAR(distance(chain.links[4].position(), {24.5f, 7}), 0, 1e-4);
}

BOOST_AUTO_TEST_CASE(a_sleeping_chain_goes_with_its_post_and_a_restore_undoes_or_repeats_that) {
  Linked chain(5, Tie::hinge);
  const Body post = chain.pin(chain.links.front(), {});
  chain.run(60);
  BOOST_TEST(chain.links[4].sleeping());
  const Snapshot before = chain.world.snapshot();
  post.teleport({0, 30});
  const Snapshot pending = chain.world.snapshot();
  chain.run(2);
  const std::uint64_t hash = chain.world.state_hash();
  CHECK_NEAR(distance(chain.links[4].position(), {4.5f, 30}), 0, 1e-3);
  BOOST_TEST(chain.world.bodies_at({4.5f, 30}, {.mask = all_categories}).size() == 1U);

  chain.world.restore(before);
  chain.run(2);
  CHECK_NEAR(chain.links[4].position().y, 0, 1e-6);
  chain.world.restore(pending);
  chain.run(2);
  BOOST_TEST(chain.world.state_hash() == hash);
}

BOOST_AUTO_TEST_CASE(a_moved_anchor_holds_from_its_new_place) {
  IN_EVERY_FRAME(frame) {
    Linked plank(1, Tie::hinge, frame, 10);
    const Body body = plank.links[0];
    body.set_angular_damping(10);
    plank.pin(body, {});
    const Joint hinge = body.joints()[0];
    hinge.set_anchor_a(plank.to({3, 2}));
    hinge.set_anchor_b(plank.to({0.75f, 0}));
    plank.run(1);
    BOOST_TEST(plank.top_speed() < 0.2);
    plank.run(600);
    CHECK_NEAR(distance(plank.position(body), {3, 1.75f}), 0, 0.02);

    hinge.set_local_anchors(plank.to({-1, 0}), {});
    plank.run(1);
    CHECK_NEAR(distance(plank.position(body), {-1, 0}), 0, 0.005);
  }
}

BOOST_AUTO_TEST_CASE(an_anchor_that_a_joint_lacks_or_that_is_not_finite_is_refused) {
  Linked chain(2, Tie::hinge);
  const Joint hinge = chain.world.joints()[0];
  const Joint mouse = chain.world.add_joint(MouseJointDef{.body = chain.links[0]});
  const std::uint64_t hash = chain.world.state_hash();
  CHECK_REFUSED("the anchor on b", hinge.set_local_anchors({}, {not_a_number, 0}));
  CHECK_REFUSED("MouseJointDef has no such setting", mouse.set_anchor_a({}));
  BOOST_TEST(chain.world.state_hash() == hash);
}

BOOST_AUTO_TEST_SUITE_END()
