// Scripts that make up what they do from a seed, with every kind of wait inside every other, and a
// game that meddles with them. Include this after importing the engine.
#pragma once

namespace wanderers {
using namespace jounce;
using scripting::Loop;
using scripting::once;

struct Ping {
  int number = 0;
};

struct Common {
  std::uint64_t tally = 0;  // of all that the scripts have come to know
  Button button{};
  Axis axis{};
  std::array<ScriptHandle<int>, 4> scripts{};
};

inline void fold(Owner owner, float value) {
  const State<Common> common = component<Common>(owner.world());
  Hasher hasher;
  hasher.add(common->tally, value, owner.world().step_count());
  common->tally = hasher.value();
}

inline Seconds moment(Random& random) { return Seconds(random.uniform(0, 0.2f)); }

inline Resumable<float, 1> simple_wait(Body me, Random random) {
  const State<Common> common = component<Common>(me.world());
  switch (random.integer(0, 10)) {
    case 0: co_return co_await next_step();
    case 1: co_await steps(random.integer(0, 9)); break;
    case 2: co_return static_cast<float>((co_await received<Ping>(me)).number);
    case 3: co_return (co_await collision(me)).speed;
    case 4: co_return co_await changed(common->axis);
    case 5: co_await pressed(common->button, moment(random)); break;
    case 6: co_await until([=] { return me.world().step_count() % 7 == 0; }); break;
    case 7:
      co_await tween(once([&] { return me.position().y; }), 1.0f, moment(random),
                     [=](float value) { fold(me, value); });
      break;
    case 8: {
      const std::size_t which = random.bits() % 3;
      const Body other = once([&] { return me.world().bodies()[which]; });
      co_await race(destroyed(other), parted(other), asleep(other), held(common->button));
      break;
    }
    case 9: {
      const std::size_t which = random.bits() % 4;
      const ScriptHandle<int> script = once([&] { return common->scripts[which]; });
      if (script != ScriptHandle<int>())
        co_return static_cast<float>((co_await script).value_or(-1));
      break;
    }
    default: co_await delay(moment(random));
  }
  co_return 0;
}

inline Resumable<float, 1> wander(Body me, Random random, int depth) {
  const auto part = [&] { return wander(me, Random(random.bits()), depth - 1); };
  float sum = 0;
  for (int rounds = random.integer(1, 3); rounds > 0; --rounds) {
    const int kind = depth > 0 ? random.integer(0, 6) : 0;
    if (kind == 0) {
      Script<float> wait = simple_wait(me, Random(random.bits()));
      sum += (co_await timeout(std::move(wait), Seconds(0.4f))).value_or(-2);
    } else if (kind == 1) {
      sum += co_await part();
    } else if (kind <= 3) {
      Script<float> left = part(), right = part();
      if (kind == 2)
        sum += static_cast<float>((co_await race(std::move(left), std::move(right))).index());
      else
        sum += std::get<0>(co_await all(std::move(left), std::move(right)));
    } else if (kind == 4) {
      const Child<float> child = spawn(part());
      sum += co_await part();
      if (random.chance(0.6f)) sum += (co_await child).value_or(-3);
    } else if (kind == 5) {
      Inbox pings(received<Ping>(me));
      sum += co_await part();
      sum += static_cast<float>(pings.try_next().value_or(Ping{}).number);
      sum += static_cast<float>(
          (co_await timeout(pings.next(), moment(random))).value_or(Ping{}).number);
    } else {
      int left = random.integer(1, 6);
      const auto count_down = [&](float seconds) { return sum += seconds, --left > 0; };
      co_await scripting::each_step(count_down, left, sum);
    }
    fold(me, sum);
    emit(me, Ping{rounds});
    if (random.chance(0.3f)) me.set_velocity({0, 3});
  }
  co_return sum;
}

inline Resumable<int, 1> live(Body me, Random random, int rounds) {
  scripting::Vector<float> sums;
  for (Loop loop(random, rounds, sums); loop.next() && rounds > 0; --rounds) {
    const float sum = co_await wander(me, Random(random.bits()), 3);
    sums.push_back(sum);
    fold(me, sums.front());
  }
  co_return static_cast<int>(sums.size());
}

inline SaveTypes types(SaveTypes all = {}) {
  all.add_value<Ping>("ping");
  all.add_value<Common>("common");
  all.add_script("live", live);
  return all;
}

/// What a game might do between two steps. It depends only on the seed and the world.
inline void meddle(World& world, std::uint64_t seed) {
  Random random(seed * 1000 + world.step_count());
  if (world.step_count() == 0) {
    world.add_body({.type = BodyType::fixed, .position = {0, -1}}).add_shape(Box{{99, 2}});
    component(world, Common{0, add_button(world), add_axis(world)});
  }
  const State<Common> common = component<Common>(world);
  while (world.bodies().size() < 6) {
    const Body ball = world.add_body({.position = {random.uniform(-3, 3), 1}});
    ball.add_shape(Circle{.radius = 0.5f});
    const ScriptHandle<int> script = start(ball, live, Random(random.bits()), 9);
    common->scripts[random.bits() % 4] = script;
  }
  const Body ball = world.bodies()[1 + random.bits() % 5];
  ScriptHandle<int>& script = common->scripts[random.bits() % 4];
  for (int count = random.integer(-2, 3); count > 0; --count) emit(ball, Ping{count});
  if (random.chance(0.1f)) common->button.set(!common->button.down());
  if (random.chance(0.1f)) common->axis.set(random.uniform());
  if (random.chance(0.3f)) pause_scripts(ball, random.chance(0.2f));
  if (random.chance(0.05f)) set_script_time_scale(ball, random.uniform(0.5f, 2));
  if (random.chance(0.02f)) script.cancel();
  if (random.chance(0.05f)) script = start(ball, live, Random(random.bits()), 1);
  fold(world, static_cast<float>(script.running() + 2 * script.finished() +
                                 4 * script.result().value_or(0)));
  if (random.chance(0.02f)) ball.destroy();
}

}  // namespace wanderers
