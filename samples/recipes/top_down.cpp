// The code of docs/recipes/top-down.md: a room seen from above, in pixels with y down.
#include <chrono>
#include <optional>
#include <vector>

import jounce;
import picture;
using namespace jounce;
using namespace std::chrono_literals;
using picture::expect;

constexpr float meter = 32;  // pixels

Body add_room(World& world) {
  const Body room = world.add_body({.type = BodyType::fixed});
  room.add_shape(Box{.size = {720, 16}, .center = {360, 8}});
  room.add_shape(Box{.size = {720, 16}, .center = {360, 312}});
  room.add_shape(Box{.size = {16, 288}, .center = {8, 160}});
  room.add_shape(Box{.size = {16, 288}, .center = {712, 160}});
  room.add_shape(Box{.size = {400, 16}, .center = {216, 150}});
  return room;
}

Body add_crate(Body floor, Vec2 position) {
  World& world = floor.world();
  const Body crate = world.add_body({.position = position, .mass = 30});
  crate.add_shape(Box{.size = {meter, meter}});
  const float drag = 0.6f * crate.mass() * 10 * meter;  // friction times weight
  world.add_joint(FrictionJointDef{
      .a = floor, .b = crate, .max_force = drag, .max_torque = drag * 0.4f * meter});
  return crate;
}

bool sees(Body me, Body target) {
  const Ray ray{me.position(), target.position() - me.position()};
  const std::optional<QueryHit> first = me.world().raycast(ray, {.ignore = me});
  return first && first->body == target;
}

Script<> bullet(Body me, State<int> wounds) {
  const Vec2 way = normalize(me.velocity());
  if (const auto blow = co_await timeout(collision(me), 2s)) {
    if (const std::optional<Character> victim = character_of(blow->other)) {
      ++*wounds;
      start(*victim, movement::knockback, way * (6 * meter));
    }
  }
  me.destroy();
}

Script<> turret(Body me, Character hero, State<int> wounds) {
  for (;;) {
    co_await until([=] { return sees(me, hero.body()); });
    const Vec2 way = normalize(hero.position() - me.position());
    const Body shot = me.world().add_body(
        {.position = me.position() + way * meter, .velocity = way * (40 * meter), .mass = 0.05f});
    shot.add_shape(Circle{.radius = 3});
    start(shot, bullet, wounds);
    co_await delay(1s);
  }
}

int main(int argc, char** argv) {
  World world({.gravity = {0, 0}, .units_per_meter = meter});
  const Body room = add_room(world);
  const Character hero = add_character(world, {.position = {60, 240},
                                               .size = {24, 24},
                                               .form = CharacterForm::capsule,
                                               .up = {0, -1},
                                               .top_down = true,
                                               .mass = 70});
  const movement::Stick stick{add_axis(world), add_axis(world)};
  start(hero, movement::top_down, stick, movement::TopDownDef{.speed = 5 * meter});

  const Body crate = add_crate(room, {150, 240});
  const Body gun = world.add_body({.type = BodyType::fixed, .position = {200, 70}});
  gun.add_shape(Circle{.radius = 14});
  const State<int> wounds = add_state(world, 0);
  start(gun, turret, hero, wounds);

  picture::Picture sheet(320);
  picture::Panel& panel = sheet.panel({{0, 0}, {720, 320}}, "", true);
  panel.ghost(world);
  std::vector<Vec2> trail;
  const auto walk = [&](Vec2 way, int frames) {
    stick.x.set(way.x);
    stick.y.set(way.y);
    for (int frame = 0; frame < frames; ++frame) {
      world.step();
      if (frame % 2 == 0) trail.push_back(hero.position());
    }
  };
  walk({1, 0}, 70);
  walk({0, 1}, 15);
  expect(*wounds == 0, "the wall hides the hero from the turret");
  walk({1, 1}, 115);
  walk({0, 0}, 10);
  const Vec2 shot_at = hero.position();
  panel.ghost(hero.body(), picture::red);
  walk({0, 0}, 70);
  expect(*wounds == 1, "the turret shot the hero who came round the wall");
  expect(hero.position().x > shot_at.x + meter / 2, "the shot knocked the hero back");
  expect(crate.position().x > 220 && crate.sleeping(), "the crate was pushed, and stopped");

  panel.path(trail, picture::blue);
  panel.line(gun.position(), shot_at, picture::red);
  panel.draw(world, {.joints = false, .palette = {.sleeping = picture::orange}});
  panel.label({150, 70}, "turret");
  panel.label({200, 280}, "pushes the crate");
  panel.label({370, 205}, "slides along the wall");
  panel.label(shot_at + Vec2{20, -32}, "is seen, and knocked back");
  sheet.write(argc, argv, "top-down.svg");
}
