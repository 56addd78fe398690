// Generated trucks and trains.
module;
#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>
module scenes;

import jounce;

namespace scenes::generator {
namespace {

/// Its wheels are 1 across.
struct Wagon {
  int axles;
  float length;
  float deck;  ///< The thickness of its floor and sides.
  float travel;
  Spring spring;
  Vec2 velocity;
  int layers;  ///< Of crates.

  /// The height of its floor's middle, which clears the wheels at the end of their travel.
  [[nodiscard]] float level() const { return 1.05f + travel + deck / 2; }
};

void add_cargo(Site& site, const Wagon& wagon, int chassis, float x) {
  const float room = wagon.length - 2 * wagon.deck;
  const int across = std::max(1, static_cast<int>(room / site.random.uniform(0.6f, 1.2f)));
  const float pitch = room / real(across);
  const Vec2 size{pitch * site.random.uniform(0.85f, 0.99f), site.random.uniform(0.4f, 0.7f)};
  const float sides = size.y * real(wagon.layers + 1);
  for (const float end : {-1.0f, 1.0f}) {
    site.extend(chassis,
                {{end * (wagon.length - wagon.deck) / 2, (wagon.deck + sides) / 2},
                 site.light(),
                 Duty::swing,
                 0,
                 true},
                {wagon.deck, sides});
  }
  for (int layer = 0; layer < wagon.layers; ++layer) {
    for (int i = 0; i < across; ++i) {
      const Vec2 center{x - room / 2 + pitch * (real(i) + 0.5f),
                        wagon.level() + wagon.deck / 2 + size.y * (real(layer) + 0.5f)};
      const int crate =
          site.box({center, site.any_density(), Duty::bear, 0, false, wagon.velocity}, size);
      site.keep(crate, chassis, {{-wagon.length / 2, 0}, {wagon.length / 2, 2 * sides}});
    }
  }
}

void add_wheels(Site& site, const Wagon& wagon, int chassis, float x,
                const std::optional<Motor>& motor) {
  const bool sprung = site.random.chance(0.75f) || motor;
  const float density = site.any_density();
  for (int axle = 0; axle < wagon.axles; ++axle) {
    const Vec2 hub{x + (wagon.length - 1) * (real(axle) / real(wagon.axles - 1) - 0.5f), 0.5f};
    const int wheel = site.ball({hub, density, Duty::bear, 0, true, wagon.velocity}, 0.5f);
    if (sprung) {
      site.wheel({.a = chassis,
                  .b = wheel,
                  .anchor = hub,
                  .spring = wagon.spring,
                  .limit = Limit{-wagon.travel, wagon.travel},
                  .motor = motor});
    } else {
      site.hinge(chassis, wheel, hub);
    }
  }
}

}  // namespace

void make_vehicle(Site& site) {
  Random& random = site.random;
  const float deck = random.uniform(0.2f, 0.5f);
  site.choose_unit(deck);
  const int axles = random.integer(2, 5);
  const int drive = random.integer(0, 2);  // parked, coasting or driven
  // Speeds go as those of a fall through one unit, so that bumps are as hard at every scale.
  const float pace = std::sqrt(site.gravity() / site.unit()) * random.uniform(0.1f, 0.7f);
  const Wagon wagon{axles,
                    real(axles) * random.uniform(1.2f, 2),
                    deck,
                    random.uniform(0.1f, 0.3f),
                    {spread(random, 2, 12), random.uniform(0.4f, 1)},
                    {drive == 1 ? pace : 0, 0},
                    random.integer(1, 3)};
  const int wagons = std::clamp(site.budget / (axles * (1 + 2 * wagon.layers)), 1, 12);
  const float pitch = wagon.length + random.uniform(0.6f, 1.2f);
  std::vector<int> chassis;
  for (int i = 0; i < wagons; ++i) {
    const Vec2 center{-pitch * real(i), wagon.level()};
    chassis.push_back(site.box({center, site.any_density(), Duty::swing, 0, true, wagon.velocity},
                               {wagon.length, deck}));
    add_cargo(site, wagon, chassis[i], center.x);
    if (i == 0) continue;
    if (random.chance(0.5f)) {
      site.hinge(chassis[i - 1], chassis[i], center + Vec2{pitch / 2, 0});
    } else {
      site.rod(chassis[i - 1], chassis[i], center + Vec2{pitch - wagon.length / 2, 0},
               center + Vec2{wagon.length / 2, 0});
    }
  }
  const float torque =
      site.weight() * site.unit() / 2 * random.uniform(0.05f, 0.25f) / real(axles * wagons);
  const auto motor =
      drive == 1 ? std::nullopt : std::optional(Motor{drive == 2 ? -2 * pace : 0, torque});
  for (int i = 0; i < wagons; ++i) add_wheels(site, wagon, chassis[i], -pitch * real(i), motor);
  const float road = 10 * pace + 4;
  const float front = site.extent().max.x;
  for (int left = random.integer(0, 6); left > 0; --left) {
    const float x = front + 1 + random.uniform(0, road / 2);
    site.fix(Points{{x - 0.8f, 0}, {x + 0.8f, 0}, {x, random.uniform(0.05f, 0.2f)}});
  }
  if (drive == 0) site.maybe_add_walls();
  site.add_floor(0, road);
}

}  // namespace scenes::generator
