// The character of these tests: 0.8 by 1.6 under gravity 30. Include it after importing `rig`.
#pragma once

struct Trial {
  rig::Frame frame;
  jounce::CharacterForm form = jounce::CharacterForm::box;
};

inline std::vector<Trial> trials() {
  std::vector<Trial> all;
  for (const rig::Frame& frame : rig::frames) {
    for (const auto form : {jounce::CharacterForm::box, jounce::CharacterForm::capsule})
      all.push_back({frame, form});
  }
  return all;
}

#define IN_EVERY_TRIAL(trial)         \
  for (const Trial& trial : trials()) \
  BOOST_TEST_CONTEXT(trial.frame.name \
                     << (trial.form == jounce::CharacterForm::box ? ", box" : ", capsule"))

class Stage : public rig::Rig {
 public:
  using Vec2 = jounce::Vec2;

  explicit Stage(const Trial& trial = {}, float step_rate = 60)
      : Rig(trial.frame, 30, step_rate), form_(trial.form) {}

  void enter(Vec2 sole, jounce::CharacterDef def = {}) {
    def.position = to(sole + Vec2{0, 0.81f});
    def.form = form_;
    hero = add_character(world, def);
  }
  [[nodiscard]] Vec2 feet() const { return from(hero.position()) - Vec2{0, 0.81f}; }
  [[nodiscard]] Vec2 speed() const { return from(hero.velocity()); }
  void launch(Vec2 v) { hero.set_velocity(to(v)); }
  void walk(float pace, int steps = 1) {
    for (int i = 0; i < steps; ++i) {
      launch({pace, speed().y});
      run(1);
    }
  }

  jounce::Character hero;

 private:
  jounce::CharacterForm form_;
};
