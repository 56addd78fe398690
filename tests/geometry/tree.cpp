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

// Boxes on a lattice have equal centres, and then scatter until the tree must be packed again.
BOOST_AUTO_TEST_CASE(a_refitted_tree_finds_what_brute_force_does) {
  for (const int count : {0, 1, 8, 9, 70, 900}) {
    Random random(count);
    std::vector<Aabb> boxes(count);
    std::vector<AabbTree::Item> items;
    for (Aabb& box : boxes) {
      const Vec2 center{static_cast<float>(random.integer(0, 5)),
                        static_cast<float>(random.integer(0, 5))};
      box = inflate({center, center}, 0.4f);
      items.push_back({static_cast<std::uint32_t>(items.size()), box});
    }
    AabbTree tree;
    tree.assign(items);
    for (int round = 0; round < 60; ++round) {
      for (Aabb& box : boxes) {
        const Vec2 travel = random.direction() * (random.chance(0.002f) ? 1e4f : 0.7f);
        box = {box.min + travel, box.max + travel};
      }
      tree.refit([&](std::uint32_t id) { return boxes[id]; });
      if (count > 0) tree.erase(round % count);
      if (count > 0) tree.set(round % count, boxes[round % count]);
      const Aabb area = inflate({}, random.uniform(0, 8));
      std::vector<int> found(boxes.size());
      tree.overlapping(area, [&](std::uint32_t hit) { ++found[hit]; });
      for (int i = 0; i < count; ++i)
        BOOST_REQUIRE_EQUAL(found[i], overlaps(boxes[i], area) ? 1 : 0);
      BOOST_REQUIRE_EQUAL(tree.size(), boxes.size());
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
