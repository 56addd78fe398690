// Mutual gravity against the exact sum, and cloth beside the joint grid.
module;
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <variant>
#include <vector>
module bench;

import jounce;
import scenes;

namespace bench {
namespace {

double least_ms(int rounds, FunctionRef<void()> work) {
  double least = 1e300;
  for (int round = 0; round < rounds; ++round) least = std::min(least, 1000 * seconds_of(work));
  return least;
}

}  // namespace

Table measure_gravity() {
  Table table{
      "Mutual gravity",
      {"bodies", "tree, ms", "exact, ms", "whole step, ms", "mean error, %", "worst error, %"}};
  for (const int count : {1'000, 10'000}) {
    progress(std::to_string(count) + " stars");
    World world({.gravity = {0, 0}});
    Random random(1);
    std::vector<PointMass> points(count);
    for (PointMass& p : points) {
      p.position = random.direction();
      p.position *= random.uniform(0, 500);
      p.mass = random.uniform(0.1f, 10);
      world.add_body({.position = p.position, .mass = p.mass}).add_shape(Circle{.radius = 0.05f});
    }
    auto& gravity = world.add_behavior<MutualGravity>();
    const auto pull = [&](std::vector<Vec2>& into) {
      return least_ms(5, [&] {
        into.assign(points.size(), {});
        gravity.accelerate(points, into);
      });
    };
    std::vector<Vec2> by_tree, exact;
    const double tree_ms = pull(by_tree);
    const double step_ms = least_ms(10, [&] { world.step(); });
    gravity.set_settings({.exact_up_to = count});
    const double exact_ms = pull(exact);
    double sum = 0, worst = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const double error = 100 * distance(by_tree[i], exact[i]) / length(exact[i]);
      sum += error;
      worst = std::max(worst, error);
    }
    table.rows.push_back(
        {static_cast<double>(count), tree_ms, exact_ms, step_ms, sum / count, worst});
  }
  return table;
}

Table measure_cloth() {
  progress("cloth");
  World world;
  auto& particles = world.add_behavior<Particles>();
  const SoftBody cloth =
      particles.add_cloth({.across = {10, 0}, .down = {0, -10}, .columns = 100, .rows = 100});
  const std::vector<scenes::SpeedScene> all = scenes::standard_scenes();
  const scenes::SpeedScene& scene =
      *std::ranges::find(all, "joint_grid", &scenes::SpeedScene::name);
  World grid(scene.world);
  scenes::JounceStage stage(grid);
  scene.build(stage, 1);
  double cloth_ms = 0, grid_ms = 0;
  float stretch = 0;
  for (int step = 0; step < scene.steps; ++step) {
    cloth_ms += 1000 * seconds_of([&] { world.step(); }) / scene.steps;
    grid_ms += 1000 * seconds_of([&] { grid.step(); }) / scene.steps;
    for (const ConstraintId id : cloth.constraints) {
      const auto link = std::get<DistanceConstraint>(particles.constraint(id));
      stretch = std::max(
          stretch,
          distance(particles.position(link.a), particles.position(link.b)) / *link.length - 1);
    }
  }
  return {"A hanging cloth of 100 by 100",
          {"ms a step", "joint_grid, ms a step", "ratio", "worst stretch of a link, %"},
          {{cloth_ms, grid_ms, grid_ms / cloth_ms, 100.0 * stretch}}};
}

}  // namespace bench
