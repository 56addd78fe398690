// The code of docs/recipes/entt.md: entities of an EnTT registry that have bodies.
#include <cstdint>
#include <entt/entity/registry.hpp>
#include <format>

import jounce;
import picture;
using namespace jounce;
using picture::expect;

// Components, beside `Body` itself.
struct Pose {
  Transform transform{};
};
struct Brittle {
  float speed = 0;  // of the impact that destroys it
};

void attach(entt::registry& registry, entt::entity entity, Body body) {
  body.set_user_data(std::uint64_t{entt::to_integral(entity)} + 1);  // 0 means no entity
  registry.emplace<Body>(entity, body);
  registry.emplace<Pose>(entity, body.transform());
}

entt::entity entity_of(Body body) {
  if (!body.valid() || body.user_data() == 0) return entt::null;
  return static_cast<entt::entity>(body.user_data() - 1);
}

void destroy_body(entt::registry& registry, entt::entity entity) {
  if (const Body body = registry.get<Body>(entity); body.valid()) body.destroy();
}

void shatter(entt::registry& registry, const Hit& impact) {
  for (const Body body : {impact.a, impact.b}) {
    const entt::entity entity = entity_of(body);
    if (entity == entt::null) continue;
    const Brittle* brittle = registry.try_get<Brittle>(entity);
    if (brittle != nullptr && impact.speed > brittle->speed) registry.destroy(entity);
  }
}

void physics_system(entt::registry& registry, World& world, float seconds) {
  world.advance(seconds);
  for (const auto [entity, body, pose] : registry.view<Body, Pose>().each()) {
    if (body.valid()) {
      pose.transform = body.render_transform();
    } else {
      registry.destroy(entity);  // a script destroyed its body
    }
  }
}

Script<> melt(Body me) {
  co_await asleep(me);
  me.destroy();
}

entt::entity add_box(entt::registry& registry, World& world, Vec2 position) {
  const Body body = world.add_body({.position = position});
  body.add_shape(Box{.size = {1, 1}});
  const entt::entity entity = registry.create();
  attach(registry, entity, body);
  return entity;
}

void show(picture::Picture& sheet, const entt::registry& registry, const World& world,
          const char* when) {
  picture::Panel& panel = sheet.panel({{-1.5f, -0.6f}, {9, 6.4f}}, when);
  panel.draw(world, {.palette = {.sleeping = picture::orange}});
  for (const auto [entity, pose] : registry.view<const Pose>().each()) {
    panel.label(pose.transform.position, std::format("{}", entt::to_entity(entity)));
    if (registry.all_of<Brittle>(entity))
      panel.label(pose.transform.position + Vec2{0, 0.85f}, "Brittle", picture::red);
  }
}

int main(int argc, char** argv) {
  World world;
  entt::registry registry;
  registry.on_destroy<Body>().connect<&destroy_body>();
  const Subscription impacts = world.on<Hit>([&](const Hit& impact) { shatter(registry, impact); });

  world.add_body({.type = BodyType::fixed, .position = {0, -0.5f}}).add_shape(Box{.size = {40, 1}});
  const entt::entity high = add_box(registry, world, {0, 4.2f});
  const entt::entity low = add_box(registry, world, {2.5f, 1});
  const entt::entity plain = add_box(registry, world, {5, 4.2f});
  const entt::entity ice = add_box(registry, world, {7.5f, 2});
  registry.emplace<Brittle>(high, 5.0f);
  registry.emplace<Brittle>(low, 5.0f);
  start(registry.get<Body>(ice), melt);

  picture::Picture sheet(240, 2);
  show(sheet, registry, world, "four entities; a script melts 3");
  for (int frame = 0; frame < 432; ++frame) physics_system(registry, world, 1.0f / 144);
  show(sheet, registry, world, "three seconds later");

  expect(!registry.valid(high) && registry.valid(low), "only the hard impact destroyed an entity");
  expect(!registry.valid(ice), "an entity goes with its body");
  expect(world.bodies().size() == 3, "a body goes with its entity");
  expect(distance(registry.get<Pose>(plain).transform.position, {5, 0.5f}) < 0.02f,
         "poses follow bodies");
  sheet.write(argc, argv, "entt.svg");
}
