// The behavior that moves a world's characters.
module;
#include <any>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>
module jounce.character:controllers;

import jounce.script;
import :controller;
import :motor;

namespace jounce {

struct CharacterRecord {
  Body body;
  Shape shape;
  CharacterConfig config;
  float gravity_scale = 1;
  Vec2 velocity{};
  Vec2 extra_movement{};
  GroundAnchor anchor{};
  std::optional<Surface> ground{}, wall{}, ceiling{};
  bool crushed = false;
  bool dropping = false;
};

class Controllers final : public movement::CharacterSystem {
 public:
  /// It runs after other behaviors, so that platforms have been given their motion.
  static constexpr int after_other_behaviors = -1000;

  inline Controllers() { set_priority(after_other_behaviors); }
  static Controllers& of(World& world);

  [[nodiscard]] bool permanent() const override { return true; }
  void apply_forces(World& world) override;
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

  CharacterRecord* lookup(Body body);
  Character handle_for(Body body);

  CharacterTable table_;
  std::vector<Obstacle> obstacles_;
};

/// The request for a movement from where a character is, with no ride on its ground.
MoveRequest request_for(const CharacterRecord& record, Vec2 movement);

}  // namespace jounce
