// One body with many contacts, whose batches are solved by Jacobi's method if it is heavy enough.
#include <cmath>
#include <variant>
#include <vector>

#include "test.hpp"

import rig;
using namespace rig;

BOOST_AUTO_TEST_SUITE(hub_tests)

namespace {

constexpr float crate_size = 0.4f;

/// Its top is at y = 1. It has `ratio` times the mass of each crate.
Body add_laden_raft(Rig& rig, int crates, float ratio, float gap) {
  const float length = 0.5f * static_cast<float>(crates);
  const Body raft = rig.crate({0, 0.5f}, {length, 1});
  for (int i = 0; i < crates; ++i) {
    const Body crate =
        rig.crate({0.5f * static_cast<float>(i) + 0.25f - length / 2, 1 + gap + crate_size / 2},
                  {crate_size, crate_size});
    crate.set_mass(1);
  }
  raft.set_mass(ratio);
  return raft;
}

struct Totals {
  Vec2 momentum{};
  float angular_momentum = 0;
  float energy = 0;
};

Totals totals_of(const World& world) {
  Totals sum;
  for (const Body body : world.bodies()) {
    const float spin = body.angular_velocity();
    sum.momentum += body.velocity() * body.mass();
    sum.angular_momentum +=
        body.inertia() * spin + body.mass() * cross(body.center_of_mass(), body.velocity());
    sum.energy +=
        (body.mass() * length_squared(body.velocity()) + body.inertia() * spin * spin) / 2;
  }
  return sum;
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_raft_bears_its_load_and_comes_to_rest_at_any_ratio_of_masses) {
  IN_EVERY_FRAME(frame) {
    for (const int crates : {14, 40, 150}) {
      for (const float ratio : {30.0f, 250.0f, 270.0f, 1000.0f, 1e5f}) {
        Rig rig(frame);
        const Body floor = rig.floor();
        const Body raft = add_laden_raft(rig, crates, ratio, 0.05f);
        raft.set_allow_sleep(false);
        rig.run(180);
        BOOST_TEST_INFO_SCOPE(crates << " crates, ratio " << ratio);
        const float impulse = (ratio + static_cast<float>(crates)) * 10 / 60 * frame.unit;
        CHECK_NEAR(floor.contacts()[0].impulse, impulse, 2e-3f * impulse);
        for (const Contact& contact : raft.contacts()) {
          if (contact.other == floor) continue;
          CHECK_NEAR(rig.position(contact.other).y, 1 + crate_size / 2, 4e-3f);
          BOOST_CHECK_LT(length(rig.velocity(contact.other)), 2e-3f);
        }
        BOOST_CHECK_EQUAL(raft.contacts().size(), crates + 1U);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_hail_on_a_free_raft_keeps_momentum_and_makes_no_energy) {
  for (const int crates : {20, 90}) {
    for (const float ratio : {100.0f, 270.0f, 3000.0f}) {
      for (const float speed : {0.3f, 3.0f, 25.0f}) {
        Rig rig({}, 0);
        const Body raft = add_laden_raft(rig, crates, ratio, 0.01f);
        for (const Body body : rig.world.bodies()) {
          body.set_allow_sleep(false);
          if (body != raft) body.set_velocity({0, -speed * (body.position().x > 0 ? 1 : 0.8f)});
        }
        const Totals before = totals_of(rig.world);
        rig.run(20);
        const Totals after = totals_of(rig.world);
        BOOST_TEST_INFO_SCOPE(crates << " crates, ratio " << ratio << ", at " << speed);
        BOOST_CHECK_LT(distance(after.momentum, before.momentum), 1e-3f * length(before.momentum));
        CHECK_NEAR(after.angular_momentum, before.angular_momentum,
                   1e-2f * std::abs(before.angular_momentum));
        // What sticks to the raft leaves it this share of the energy, or a little more as it turns.
        const float share = static_cast<float>(crates) / (static_cast<float>(crates) + ratio);
        CHECK_NEAR(after.energy / before.energy, share, 0.03f);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_raft_whose_mass_changes_goes_on_as_it_does_from_a_save) {
  Rig rig;
  rig.floor();
  const Body raft = add_laden_raft(rig, 60, 1000, 0);
  raft.set_allow_sleep(false);
  World loaded;
  for (const float mass : {20.0f, 5000.0f, 100.0f}) {
    rig.run(30);
    raft.set_mass(mass);
    load(loaded, save_bytes(rig.world));
    rig.run(1);
    loaded.step();
    BOOST_CHECK_EQUAL(rig.world.state_hash(), loaded.state_hash());
  }
}

BOOST_AUTO_TEST_SUITE_END()
