// Every stock script, on a course that calls for each, under random controls. Include this after
// importing the engine.
#pragma once

namespace athletes {
using namespace jounce;

inline Body add_block(World& world, Vec2 center, Vec2 size, const ShapeDef& def = {}) {
  return world.add_body({.type = BodyType::fixed, .position = center})
      .add_shape(Box{size}, def)
      .body();
}

inline void add_course(World& world) {
  add_block(world, {0, -1}, {60, 2});
  for (const float x : {-7.0f, 7.0f}) add_block(world, {x, 1.75f}, {2, 3.5f});
  for (const float x : {-9.0f, 9.0f}) add_block(world, {x, 15}, {2, 30});
  add_block(world, {-3, 3}, {2, 0.2f}, {.one_way = true});
  add_block(world, {-3, 1.5f}, {1, 3}, {.sensor = true}).add_tag("ladder");
  add_block(world, {3, 1}, {2, 2}, {.sensor = true}).add_tag("water");
  const Body rope = world.add_body({.position = {0, 4}});
  rope.add_shape(Box{{0.1f, 2}}, {.filter = {.mask = 0}});
  rope.add_tag("rope");
  world.add_joint(RevoluteJointDef{.a = world.bodies()[0], .b = rope, .anchor = {0, 5}});
  for (const float x : {-5.0f, -1.0f, 1.0f})
    world.add_body({.position = {x, 0.3f}}).add_shape(Box{{0.6f, 0.6f}});
  start(world.add_body({.type = BodyType::kinematic}), follow_path,
        Path{{{1, 0}, {1, 1}}, 3.0f, Repeat::back_and_forth, Ease::in_out, Seconds(0.1f)});
}

inline void build(World& world) {
  world.set_gravity({0, -30});
  add_course(world);
  const movement::Stick stick{add_axis(world), add_axis(world)};
  const std::array buttons{add_button(world), add_button(world), add_button(world),
                           add_button(world)};
  for (const float x : {-4.0f, 0.0f, 5.0f}) {
    const Character hero = add_character(world, {.position = {x, 1}, .filter = {.group = -1}});
    hero.body().add_tag("hero");
    start(hero, movement::run, stick.x);
    start(hero, movement::jump, buttons[0], JumpDef{.heights = {2.5f, 1}});
    start(hero, movement::wall_slide, stick.x);
    start(hero, movement::wall_jump, buttons[0]);
    start(hero, movement::dash, buttons[1]);
    start(hero, movement::crouch, buttons[2]);
    start(hero, movement::drop_through, buttons[2]);
    start(hero, movement::ladder, stick, buttons[0]);
    start(hero, movement::swim, stick, buttons[0]);
    start(hero, movement::ledge, stick, buttons[0]);
    start(hero, movement::rope_swing, stick, buttons[0]);
    start(hero, movement::carry, buttons[3]);
    start(hero, movement::animate);
  }
  start(add_character(world, {.position = {0, -50}, .top_down = true}), movement::top_down, stick);
  start(movement::add_vehicle(world, {.position = {20, 1}}).chassis, movement::drive, stick.x,
        buttons[2]);
}

/// It depends only on the seed and the world.
inline void steer(World& world, std::uint64_t seed) {
  Random random(seed * 10'000 + world.step_count());
  Results<InputSample> samples = input_samples(world);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const bool down = samples[i].value != 0;
    if (!random.chance(i < 2 ? 0.04f : i == 2 || down ? 0.1f : 0.02f)) continue;
    samples[i] = i < 2 ? InputSample{static_cast<float>(random.integer(-1, 1))}
                       : InputSample{down ? 0.0f : 1.0f, !down, down};
  }
  set_input_samples(world, samples);
  const Character hero = character_of(world.bodies_tagged("hero")[random.bits() % 3]).value();
  if (random.chance(0.01f)) start(hero, movement::knockback, Vec2{random.uniform(-9, 9), 6});
  if (random.chance(0.01f)) start(world, movement::hit_stop, hero, Seconds(0.1f));
}

}  // namespace athletes
