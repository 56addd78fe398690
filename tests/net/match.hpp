#include <cmath>
// A game for any number of players who come and go, and the keys that each presses in each step.
// Include this after importing the engine and jounce.net.
#pragma once

namespace match {
using namespace jounce;
using scripting::Loop;
using scripting::once;

inline constexpr float tick = 1.0f / 60;

struct Bang {
  int player = 0;
};

inline Resumable<> shoot(Character me, Button trigger, int player) {
  for (Loop loop; loop.next();) {
    co_await pressed(trigger);
    const Body shot = once([&] {
      const Body made =
          me.world().add_body({.position = me.position() + Vec2{0, 1.2f}, .velocity = {3, 6}});
      return made.add_shape(Circle{.radius = 0.2f}).body();
    });
    emit_effect(me.world(), Bang{player});
    ++*component<int>(me.world());
    co_await timeout(collision(shot), Seconds(0.5f));
    shot.destroy();
  }
}

inline Resumable<> usher(World& world, Axis stick, Button jump, Button trigger, Button taken,
                         int player) {
  for (Loop loop; loop.next();) {
    co_await held(taken);
    const Character hero = once([&] {
      return add_character(world, {.position = {2.0f * static_cast<float>(player) - 8, 1}});
    });
    once([&] {
      start(hero, movement::run, stick);
      start(hero, movement::jump, jump);
      start(hero, shoot, trigger, player);
    });
    co_await released(taken);
    hero.destroy();
  }
}

/// Keys that change every few steps, with a stick that is anywhere.
inline void press(const net::Seat& seat, int player, std::uint64_t step) {
  const auto draw = [&](std::uint64_t period) {
    return Random(step / period * 8 + static_cast<std::uint64_t>(player) + period * 1'000'000)
        .uniform(-1, 1);
  };
  seat.axes[0].set(draw(13));
  seat.buttons[0].set(draw(9) > 0.3f);
  seat.buttons[1].set(draw(5) > 0.7f);
}

struct Game {
  explicit Game(int players = 2, int crates = 4) {
    world.add_behavior<Bounds>(BoundsDef{.region = {{-10, 0}, {10, 20}}});
    for (int i = 0; i < crates; ++i)
      world
          .add_body({.position = {static_cast<float>(i % 19 - 9),
                                  3 + std::floor(static_cast<float>(i) / 19)},
                     .name = "crate"})
          .add_shape(Box{.size = {0.8f, 0.8f}});
    component(world, 0);
    for (int player = 0; player < players; ++player) {
      const net::Seat seat{
          {add_axis(world)}, {add_button(world), add_button(world)}, add_button(world)};
      start(world, usher, seat.axes[0], seat.buttons[0], seat.buttons[1], seat.taken.value(),
            player);
      def.seats.push_back(seat);
    }
    def.types.add_script("shoot", shoot);
    def.types.add_script("usher", usher);
  }

  World world{{.gravity = {0, -30}}};
  net::SessionDef def;
};

inline int advance(net::Session& session, float seconds = tick) {
  return session.advance(seconds, [&](std::uint64_t step) {
    press(session.controls(), session.player().value(), step);
  });
}

/// The hash of the same game on one machine, given when each seat was taken and left.
inline std::uint64_t play_alone(Game& game, std::span<const net::SessionEvent> events,
                                std::uint64_t last_step) {
  std::vector<bool> present(game.def.seats.size());
  for (std::uint64_t step = 1; step <= last_step; ++step, game.world.step()) {
    for (const net::SessionEvent& event : events) {
      if (event.step == step && event.kind != net::SessionEvent::Kind::disconnected)
        present.at(event.player.value()) = event.kind == net::SessionEvent::Kind::joined;
    }
    for (int player = 0; const net::Seat& seat : game.def.seats) {
      seat.taken->set(present[player]);
      if (present[player]) {
        press(seat, player, step);
      } else {
        seat.axes[0].set(0);
        for (const Button button : seat.buttons) button.set(false);
      }
      ++player;
    }
  }
  return game.world.state_hash();
}

}  // namespace match
