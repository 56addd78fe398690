// The behavior that keeps and moves a world's characters.
module;
#include <any>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>
module jounce.character:controllers;

import jounce.script;
import :controller;
import :coupling;
import :motor;
import :record;

namespace jounce {

/// m/s^2. The default `crush_force` is its mass times this: a hundred times a platformer's gravity.
inline constexpr float default_crush_acceleration = 3000;

class Controllers final : public movement::CharacterSystem {
 public:
  /// It runs after other behaviors, so that platforms have been given their motion.
  static constexpr int after_other_behaviors = -1000;

  inline Controllers() { set_priority(after_other_behaviors); }
  static Controllers& of(World& world);

  [[nodiscard]] bool permanent() const override { return true; }
  void apply_forces(World& world) override;
  void before_solve(World& world) override;
  void after_solve(World& world) override;
  void after_step(World& world) override;
  void hash(Hasher& hasher) const override;
  std::optional<Error> snapshot(std::any& slot) const override;
  void restore(const std::any& slot) override;
  void archive(Archive& archive) override;
  [[nodiscard]] Results<Character> characters() override;

  Character add(const CharacterRecord& record);
  [[nodiscard]] std::optional<Character> find(Body body);
  /// An `Error` that names `call` if the handle is stale.
  static CharacterRecord& record_of(const Character& character, std::string_view call);

 private:
  struct CharacterTable {
    std::vector<CharacterRecord> records;
    std::vector<std::uint32_t> place;  // by body index
  };
  /// A step of a character that had only terrain near it.
  struct LoneStep {
    Body body;
    Vec2 movement;
    Vec2 velocity;                 // that its body was given for that
    bool too_fast;                 // for that to take it all the way
    std::optional<Vec2> impact{};  // with which it met new terrain, part way through
  };

  void begin_step(CharacterRecord& c, const World& world, float terrain_speed);
  void end_lone_step(const LoneStep& step, float dt);
  void exchange_velocity(Body body, Vec2 from, Vec2 to);
  CharacterRecord* lookup(Body body);
  /// Null unless the controller is moving it.
  CharacterRecord* lookup_active(Body body);
  Character handle_for(Body body);

  CharacterTable table_;
  std::vector<Obstacle> obstacles_;
  std::vector<LoneStep> lone_steps_;
  std::vector<Coupling> couplings_;
};

}  // namespace jounce
