// A car: a chassis on sprung wheels, and a script that drives it. Lengths that are left out take
// the default named, scaled to the world's units.
module;
#include <optional>
export module jounce.character:vehicle;

import jounce.script;

export namespace jounce::movement {

/// It stands upright against gravity, as that is when it is added. Its own places are ahead and up
/// from the middle of the chassis.
struct VehicleDef {
  Vec2 position{};
  Vec2 size{};  ///< Of the chassis. Zero means 3.2 by 0.7 m. Otherwise each is above 0, up to 1e6.
  /// Of the chassis. By default that of a box of density 1. 1e-6 to 1e9.
  std::optional<float> mass{};
  /// Two to eight. With none, one lies under each end of the chassis.
  InlineVector<Vec2, 8> wheels{};
  std::optional<float> wheel_radius{};  ///< By default 0.4 m. Above 0, up to 1e6.
  /// What all the wheels weigh, as a share of the chassis. Above 0, up to 100.
  float wheel_mass_share =
      0.2f;  ///< What all the wheels weigh, as a share of the chassis. Above 0.
  /// How the chassis bobs on its springs, whatever it weighs. They bear it at the height given.
  /// Above 0, up to 100.
  float hertz = 2;
  float damping_ratio = 0.6f;  ///< As in `Spring`. 0 to 100.
  /// Of a wheel, each way. By default three quarters of its radius. 0 to 1e6.
  std::optional<float> travel{};
  Material tyres{.friction = 1.5f};
  Filter filter{};
  PrecisePoint origin{};  ///< That `position` is measured from. For large worlds.
};

/// For `drive`. Each is from 0 to 1e6.
struct DriveDef {
  std::optional<float> speed{};         ///< At full throttle. By default 15 m/s.
  std::optional<float> acceleration{};  ///< On the level, if the tyres grip. By default 5 m/s^2.
  std::optional<float> braking{};       ///< By default 8 m/s^2.
  std::optional<float> coasting{};      ///< How fast it slows with neither. By default 0.5 m/s^2.
};

[[nodiscard]] std::optional<Error> validate(const VehicleDef& def);
[[nodiscard]] std::optional<Error> validate(const DriveDef& def);

/// What `add_vehicle` made.
struct Vehicle {
  Body chassis{};
  InlineVector<Joint, 8> axles{};  ///< Wheel joints, whose b is the wheel.

  /// The chassis and the wheels.
  void destroy() const;
};

Vehicle add_vehicle(World& world, const VehicleDef& def);

/// Turns the wheel joints of any chassis: `start(car.chassis, movement::drive, throttle, brake)`.
inline constexpr struct Drive {
  Script<> operator()(Body chassis, Axis throttle, Button brake, const DriveDef& def = {}) const;
} drive;

}  // namespace jounce::movement
