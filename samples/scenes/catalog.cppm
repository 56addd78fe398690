module;
#include <cstdint>
#include <functional>
#include <string>
#include <vector>
export module scenes:catalog;

import jounce;

export namespace scenes {
using namespace jounce;

/// The keys that a scene may listen to.
struct Controls {
  Axis sideways;
  Axis upward;
  Button jump;
  Button dash;
  Button down;
};

Controls add_controls(World& world);

struct Scene {
  std::string name;
  std::string about;
  Aabb view;
  std::function<void(World&, const Controls&)> build;
  WorldDef world{};
  PrecisePoint origin{};  ///< That `view` is measured from.
};

/// About a metre across.
Geometry random_geometry(Random& random);

/// Every scene of the testbed. The one named "generated" is the structure of this seed.
std::vector<Scene> catalog(std::uint64_t seed = 0);

}  // namespace scenes

namespace scenes {

std::vector<Scene> joint_scenes();
std::vector<Scene> terrain_scenes();
std::vector<Scene> motion_scenes();
std::vector<Scene> gameplay_scenes();
std::vector<Scene> script_scenes();
std::vector<Scene> character_scenes();
std::vector<Scene> behavior_scenes();
std::vector<Scene> destruction_scenes();
std::vector<Scene> soft_scenes();
std::vector<Scene> fluid_scenes();

Body add_block(World& world, Vec2 center, Vec2 size, const ShapeDef& def = {}, float angle = 0);
/// Its top is at y = 0.
Body add_floor(World& world, float width = 80);
Body add_crate(World& world, Vec2 center, Vec2 size = {1, 1}, const ShapeDef& def = {});
Body add_ball(World& world, Vec2 center, float radius = 0.5f, const ShapeDef& def = {});
Body add_platform(World& world, Vec2 size, const Path& path, const ShapeDef& def = {});

/// `count` values from `first`, `spacing` apart.
std::vector<float> spaced(int count, float first, float spacing);

}  // namespace scenes
