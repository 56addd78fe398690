// A step of a character that may be touched by something other than terrain.
//
// Its body goes through the solver with its weight, its legs and the planes of the terrain round
// it. If nothing else turns out to push on it, it moves as planned, exactly as it would have alone.
// Otherwise the solver's movement is kept, and is only swept against the terrain.
module;
#include <optional>
#include <vector>
module jounce.character:coupling;

import jounce.script;
import :legs;
import :motor;
import :record;
import :surroundings;

namespace jounce {

class Coupling {
 public:
  /// Before the step's contacts are found. `fallen` is its velocity after the step's gravity.
  Coupling(CharacterRecord& c, const MoveRequest& request, Surroundings& around, Vec2 fallen);

  [[nodiscard]] inline Body body() const { return body_; }
  /// Not if it was asleep.
  [[nodiscard]] inline bool solved() const { return solved_; }
  void before_solve(const CharacterRecord& c, std::vector<Obstacle>& obstacles);
  void after_solve(CharacterRecord& c, std::vector<Obstacle>& obstacles) const;

 private:
  struct Loads;
  struct Landing;

  /// In m/s: its feet may slip by this much, as the solver converges, without changing what it
  /// means to do.
  static constexpr float slip_speed = 0.02f;

  [[nodiscard]] inline bool is_stopped() const { return barred_ || plan_.result.wall.has_value(); }
  void start_body(CharacterRecord& c, const Surroundings& around) const;
  [[nodiscard]] control::Footing footing_on(const CharacterConfig& config, Vec2 normal,
                                            float belt) const;
  [[nodiscard]] std::optional<control::Footing> footing_against(
      const CharacterConfig& config, const Contact& contact, const control::Footing& usual) const;
  [[nodiscard]] Loads measure_loads(const CharacterRecord& c) const;
  [[nodiscard]] bool kept_to_plan(const CharacterRecord& c, const Loads& loads) const;
  [[nodiscard]] Landing land(const CharacterRecord& c, const Loads& loads,
                             std::vector<Obstacle>& obstacles) const;
  void take_velocity_in_air(CharacterRecord& c, bool lifted) const;
  void take_velocity_on(CharacterRecord& c, const Surface& ground, const Loads& loads) const;

  Body body_;
  float dt_;
  MoveOutcome plan_;
  PrecisePoint plan_end_;
  PrecisePoint start_;  // of the solver's movement
  Vec2 asked_;          // its velocity, as scripts left it
  Vec2 glide_;          // the velocity that stands for `Character::move`
  Vec2 fallen_;
  Legwork legs_;
  float terrain_speed_;  // as in `MoveRequest`
  float reach_ = 0;      // that it could be pushed
  bool dropping_;
  bool barred_ = false;  // its joints keep it from the plan's step or corner
  bool solved_ = false;
  bool disturbed_ = false;  // by a force, an impulse or a joint
  Vec2 outside_force_{};
  InlineVector<Shape, 4> footholds_{};
};

}  // namespace jounce
