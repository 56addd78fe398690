// How a row of the table of growth is described.
module;
#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>
module bench:growth;

import jounce;

namespace bench {
using namespace jounce;

/// A world with n of something, and what a row keeps between its parts.
struct Site {
  int n = 0;
  std::unique_ptr<World> world = std::make_unique<World>(WorldDef{.gravity = {0, 0}});
  Body hub{};  // the one body that has n shapes, joints or contacts
  TileGrid grid{};
  std::vector<Body> bodies{};
  std::vector<Shape> shapes{};
  std::vector<Joint> joints{};
  std::vector<Subscription> subscriptions{};
  std::vector<Behavior*> behaviors{};
  std::vector<Character> characters{};
  Particles* set = nullptr;
  std::vector<ParticleId> particles{};
  std::vector<ConstraintId> constraints{};
  Snapshot snapshot{};
  std::vector<std::byte> file{};
};

using Action = std::function<void(Site&)>;

struct GrowthRow {
  std::string name;
  std::vector<Action> prepare;
  Action work;            // which alone is timed
  bool constant = false;  // its time must not grow at all
};

std::vector<GrowthRow> script_rows();
std::vector<GrowthRow> effect_rows();
/// All of them.
std::vector<GrowthRow> growth_rows();

}  // namespace bench
