// Worlds in which a solver may spend effort that nothing calls for.
module;
#include <optional>
#include <vector>
module scenes;

import jounce;

namespace scenes {
namespace {

constexpr int copies = 200;

void welded_flight(Stage& stage, bool welded) {
  for (int copy = 0; copy < copies; ++copy) {
    for (int i = 0; i < 14; ++i) {
      const Vec2 place{static_cast<float>(i), 3 * static_cast<float>(copy)};
      const int box = stage.add({.position = place, .velocity = {5, 10}}, Box{.size = {1, 1}});
      if (i == 0) continue;
      const Vec2 anchor = place - Vec2{0.5f, 0};
      if (welded) {
        stage.add_weld({box - 1, box, anchor});
      } else {
        stage.add_hinge({.a = box - 1, .b = box, .anchor = anchor, .limit = Limit{0, 0}});
      }
    }
  }
}

/// The chains are kept awake, since asleep they would cost nothing either way.
void unloaded_chains(Stage& stage, bool once_heavy) {
  const int ceiling = stage.add_body({.type = BodyType::fixed});
  std::vector<int> ends(copies, ceiling);
  for (int copy = 0; copy < copies; ++copy) {
    for (int i = 0; i < 5; ++i) {
      const Vec2 top{2 * static_cast<float>(copy), static_cast<float>(-i)};
      const int link = stage.add({.position = top - Vec2{0, 0.5f}, .allow_sleep = false},
                                 Box{.size = {0.25f, 1}});
      stage.add_hinge({ends[copy], link, top});
      ends[copy] = link;
    }
  }
  stage.run(60);
  if (!once_heavy) return;
  const float light = stage.mass(ends.front()).mass;
  for (const int end : ends) stage.set_mass(end, 1000 * light);
  stage.step();
  for (const int end : ends) stage.set_mass(end, light);
}

}  // namespace

std::vector<Cost> structure_costs() {
  return {
      {"welded_flight", "welds, over locked hinges", 1.5f, 30, welded_flight},
      {"unloaded_10s", "10 s after a heavy step, over none", 1.2f, 10 * 60, unloaded_chains},
      {"unloaded_60s", "60 s after a heavy step, over none", 1.2f, 60 * 60, unloaded_chains},
  };
}

}  // namespace scenes
