#include <cstdint>

#include "test.hpp"

import rig;
using namespace rig;

BOOST_AUTO_TEST_SUITE(tree_tests)

BOOST_AUTO_TEST_CASE(the_tree_finds_what_brute_force_does) {
  Random random(4);
  AabbTree tree;
  std::vector<std::optional<Aabb>> boxes(600);
  const auto random_box = [&](float size) {
    const Vec2 center{random.uniform(0, 100), random.uniform(0, 100)};
    return inflate({center, center}, random.uniform(0, size));
  };
  for (int round = 0; round < 4000; ++round) {
    const auto id = static_cast<std::uint32_t>(random.integer(0, 599));
    boxes[id] =
        random.chance(round < 2500 ? 0.8f : 0.05f) ? std::optional(random_box(3)) : std::nullopt;
    boxes[id] ? tree.set(id, *boxes[id]) : tree.erase(id);
    if (round % 10 != 0) continue;
    const Aabb area = random_box(20);
    std::vector<int> found(boxes.size());
    tree.overlapping(area, [&](std::uint32_t hit) { ++found[hit]; });
    for (std::size_t i = 0; i < boxes.size(); ++i)
      BOOST_REQUIRE_EQUAL(found[i], boxes[i] && overlaps(*boxes[i], area) ? 1 : 0);
  }
}

BOOST_AUTO_TEST_SUITE_END()
