// A world in which things break, flow and squash together. Include it after `import rig`.
#pragma once

namespace matter {
using namespace jounce;

/// A glass dam holds back a pool with a jelly in it, on ground that can be carved.
inline void build(World& world) {
  const Body ground = world.add_body({.type = BodyType::fixed, .name = "ground"});
  ground.add_shape(Box{{9, 2}, {1.5f, -1}});
  for (const float x : {-3.0f, 6.0f}) ground.add_shape(Box{{0.4f, 9}, {x, 4.5f}});
  const Body dam = world.add_body({.type = BodyType::fixed, .position = {0, 1}, .name = "dam"});
  dam.add_shape(Box{{0.15f, 2}});
  destruction::make_breakable(dam, {.impulse = 2, .pieces = 6});
  softbody::add_jelly(world, Box{{1, 0.6f}},
                      {.position = {-1.4f, 1.8f}, .spacing = 0.3f, .name = "jelly"});
  auto& fluid = world.add_behavior<fluids::Fluid>(fluids::FluidDef{.radius = 0.08f});
  fluid.fill(Box{{2.7f, 1.3f}, {-1.44f, 0.65f}}, {.substance = {.viscosity = 0.02f, .id = 7}});
  fluid.fill(Box{{0.8f, 0.4f}, {4.5f, 0.2f}}, {.substance = fluids::sand});
  fluid.set_watched(ground.add_shape(Box{{0.5f, 0.5f}, {-2, 0.3f}}, {.sensor = true}));
  fluid.add_emitter({.position = {5, 2}, .rate = 2, .substance = fluids::sand, .lifetime = 3});
}

inline void throw_stone(World& world) {
  world.add_body({.position = {2, 0.8f}, .velocity = {-15, 0}, .mass = 0.4f})
      .add_shape(Circle{0.2f});
}

}  // namespace matter
