module;
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>
module scenes;

import jounce;

namespace scenes {
namespace {

/// Runs a measured scene's director in a world that someone else steps.
class Directed final : public Behavior {
 public:
  Directed(World& world, FunctionRef<Director(Stage&)> build)
      : stage_(world), director_(build(stage_)) {}
  void before_step(World& world) override {
    if (director_) director_(stage_, static_cast<int>(world.step_count()) - 1);
  }

 private:
  JounceStage stage_;
  Director director_;
};

Scene scene_of(const Trial& trial, const std::string& kind) {
  const auto build = [trial](World& world, const Controls&) {
    if (trial.direct == nullptr) {
      JounceStage stage(world);
      trial.build(stage, {});
      return;
    }
    world.add_behavior<Directed>(world, [&](Stage& stage) -> Director {
      trial.build(stage, {});
      return [direct = trial.direct](Stage& same, int step) { direct(same, {}, step); };
    });
  };
  return {std::string(trial.name), kind + ": " + std::string(trial.figure) + ".", trial.view, build,
          trial.world()};
}

Scene generated_scene(std::uint64_t seed) {
  // Only building it tells its kind and where it is.
  World scratch(generated_world(seed));
  JounceStage scratch_stage(scratch);
  const Structure structure = generate(scratch_stage, seed);
  const auto build = [seed](World& world, const Controls&) {
    JounceStage stage(world);
    generate(stage, seed);
  };
  return {"generated",
          "The " + std::string(structure.kind) + " of seed " + std::to_string(seed) + ".",
          inflate(structure.bounds, structure.size / 4), build, generated_world(seed)};
}

}  // namespace

Controls add_controls(World& world) {
  return {add_axis(world), add_axis(world), add_button(world), add_button(world),
          add_button(world)};
}

Body add_block(World& world, Vec2 center, Vec2 size, const ShapeDef& def, float angle) {
  return world.add_body({.type = BodyType::fixed, .position = center, .angle = angle})
      .add_shape(Box{.size = size}, def)
      .body();
}

Body add_floor(World& world, float width) { return add_block(world, {0, -1}, {width, 2}); }

Body add_crate(World& world, Vec2 center, Vec2 size, const ShapeDef& def) {
  return world.add_body({.position = center}).add_shape(Box{.size = size}, def).body();
}

Body add_ball(World& world, Vec2 center, float radius, const ShapeDef& def) {
  return world.add_body({.position = center}).add_shape(Circle{.radius = radius}, def).body();
}

Body add_platform(World& world, Vec2 size, const Path& path, const ShapeDef& def) {
  const Body platform = world.add_body({.type = BodyType::kinematic, .position = path.points[0]});
  platform.add_shape(Box{.size = size}, def);
  start(platform, follow_path, path);
  return platform;
}

std::vector<float> spaced(int count, float first, float spacing) {
  std::vector<float> values(count);
  for (int i = 0; i < count; ++i) values[i] = first + spacing * static_cast<float>(i);
  return values;
}

std::vector<Scene> catalog(std::uint64_t seed) {
  std::vector<Scene> all;
  for (const auto group :
       {gameplay_scenes, joint_scenes, terrain_scenes, motion_scenes, script_scenes,
        character_scenes, behavior_scenes, destruction_scenes, soft_scenes, fluid_scenes}) {
    for (Scene& scene : group()) all.push_back(std::move(scene));
  }
  for (const Trial& trial : trials()) all.push_back(scene_of(trial, "An accuracy trial"));
  for (const Trial& trial : structures()) all.push_back(scene_of(trial, "A structure"));
  all.push_back(generated_scene(seed));
  for (const SpeedScene& scene : standard_scenes()) {
    const auto build = [scene](World& world, const Controls&) {
      world.add_behavior<Directed>(world, [&](Stage& stage) { return scene.build(stage, 1); });
    };
    all.push_back(
        {std::string(scene.name), "A scene of the benchmark.", scene.view, build, scene.world});
  }
  all.push_back({"playground",
                 "Run and jump among three thousand crates.",
                 {{-20, -2}, {70, 45}},
                 build_playground,
                 playground_world()});
  return all;
}

}  // namespace scenes
