// The scripts of what stands in a level.
module;
#include <chrono>
#include <coroutine>
#include <optional>
#include <variant>
module game;

import jounce;

namespace game {
namespace {

using namespace std::chrono_literals;

constexpr Whom a_hero{.mask = category::hero};

/// Eases one number of a body's look to a value.
Script<> ease(Body me, float Look::* field, float to, Seconds duration) {
  const State<Look> look = component<Look>(me);
  return tween(*look.*field, to, duration, [=](float value) { *look.*field = value; }, Ease::out);
}

/// Whether there is ground a little way ahead, and no wall.
bool can_walk(Body me, float way) {
  const Vec2 half = me.bounds().size() / 2;
  const Vec2 center = me.bounds().center();
  const auto meets = [&](const Ray& ray) {
    return me.world().raycast(ray, {.mask = category::solid}).has_value();
  };
  return !meets({center, {way, 0}, half.x + 0.1f}) &&
         meets({center + Vec2{way * half.x, 0}, {0, -1}, half.y + 0.7f});
}

Resumable<> patrol(Body me, float speed, float reach) {
  const float home = once([&] { return me.position().x; });
  float way = -1;
  const auto walks = [&](float) {
    const bool goes_on = can_walk(me, way) && (me.position().x - home) * way < reach;
    me.set_velocity({goes_on ? way * speed : 0, me.velocity().y});
    return goes_on;
  };
  for (Loop loop(way); loop.next(); way = -way) {
    component<Look>(me)->mirrored = way < 0;
    co_await each_step(walks);
    co_await delay(400ms);
  }
}

/// Gives the hero who comes down on it. Any other touch hurts.
Resumable<Character> stomped(Body me) {
  for (Loop loop; loop.next();) {
    const std::optional<Character> hero = character_of((co_await entered(me, a_hero)).other);
    if (!hero) continue;
    if (hero->velocity().y < 0 && hero->position().y > me.bounds().max.y) co_return *hero;
    emit(*hero, Hurt{});
  }
  co_return Character();
}

/// A hard blow stops the hero for a moment, and then sends it flying.
Resumable<> bowl_over(Body me) {
  for (Loop loop; loop.next();) {
    const Collision blow = co_await hit(me, a_hero);
    const bool bowled = once([&] {
      const std::optional<Character> hero = character_of(blow.other);
      const float way = hero && hero->position().x > me.position().x ? 1 : -1;
      if (!hero || me.velocity().x * way < 3) return false;
      burst(me, Burst::Kind::pop, hero->position());
      start(me.world(), movement::hit_stop, *hero, Seconds(50ms));
      start(*hero, movement::knockback, Vec2{way * 14, 8});
      return true;
    });
    if (bowled) co_await delay(500ms);
  }
}

Resumable<> shake(Body me) {
  float way = 0.04f;
  for (Loop loop(way); loop.next(); way = -way) {
    component<Look>(me)->shift = {way, 0};
    co_await steps(3);
  }
}

void set_solid(Body me, bool solid) {
  for (const Shape shape : me.shapes()) shape.set_filter({.mask = solid ? all_categories : 0});
}

}  // namespace

Resumable<> coin(Body me) {
  co_await entered(me, a_hero);
  ++progress_of(me)->score.coins;
  burst(me, Burst::Kind::sparkle, me.position());
  me.destroy();
}

Resumable<> enemy(Body me, float speed, float reach) {
  const auto first = co_await race(stomped(me), patrol(me, speed, reach));
  ++progress_of(me)->score.stomps;
  emit(std::get<Character>(first), Launch{1.8f});
  burst(me, Burst::Kind::pop, me.position());
  me.set_velocity({});
  co_await ease(me, &Look::height, 0.3f, 100ms);
  co_await ease(me, &Look::opacity, 0, 600ms);
  me.destroy();
}

Resumable<> hazard(Body me) {
  for (Loop loop; loop.next();) {
    const Body hero = (co_await entered(me, a_hero)).other;
    if (hero.valid()) emit(hero, Hurt{});
  }
}

Resumable<> spring(Body me, float height) {
  for (Loop loop; loop.next();) {
    const Character hero = (co_await received<Trodden>(me)).by;
    if (hero.valid()) emit(hero, Launch{height});
    co_await ease(me, &Look::height, 1.8f, 70ms);
    co_await ease(me, &Look::height, 1, 200ms);
  }
}

Resumable<> crumbling(Body me) {
  const State<Look> look = component<Look>(me);
  const auto fall = [=](float depth) { *look = {.opacity = 1 - depth / 4, .shift = {0, -depth}}; };
  for (Loop loop; loop.next();) {
    co_await received<Trodden>(me);
    co_await timeout(shake(me), 450ms);
    set_solid(me, false);
    burst(me, Burst::Kind::dust, me.position());
    co_await tween(0.0f, 4.0f, 500ms, fall, Ease::in);
    co_await delay(2s);
    co_await until([=] { return !any_hero_in(me, me.bounds()); });
    look->shift = {};
    set_solid(me, true);
    co_await ease(me, &Look::opacity, 1, 150ms);
  }
}

Resumable<> plate(Body me, Body gate) {
  constexpr float opening_speed = 5;
  co_await entered(me, {.mask = category::solid});
  burst(me, Burst::Kind::sparkle, me.position());
  co_await ease(me, &Look::height, 0.4f, 100ms);
  if (!gate.valid()) co_return;
  gate.set_velocity({0, opening_speed});
  co_await delay(once([&] { return Seconds(gate.bounds().size().y / opening_speed); }));
  gate.set_velocity({});
}

Resumable<> boulder(Body me, Body zone, float push, Seconds wait, Seconds lasts) {
  const Vec2 home = once([&] { return me.position(); });
  for (Loop loop; loop.next();) {
    co_await until([=] { return any_hero_in(me, zone.bounds()); });
    co_await delay(wait);
    me.set_type(BodyType::dynamic);
    me.set_velocity({push, 0});
    co_await timeout(bowl_over(me), lasts);
    co_await ease(me, &Look::opacity, 0, 300ms);
    me.set_type(BodyType::fixed);
    me.teleport(home, 0);
    co_await ease(me, &Look::opacity, 1, 300ms);
  }
}

Resumable<> checkpoint(Body me) {
  co_await entered(me, a_hero);
  progress_of(me)->checkpoint = me.position();
  component<Look>(me)->frame = 1;
  burst(me, Burst::Kind::sparkle, me.position());
}

Resumable<> goal(Body me) {
  co_await entered(me, a_hero);
  emit(me.world(), GoalReached{});
}

}  // namespace game
