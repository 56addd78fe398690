// The engine's own types in a save. These names can never change.
module;
#include <string>
#include <string_view>
#include <type_traits>
module jounce.save;

import jounce.behavior;

namespace jounce {

namespace {

/// A movement script can be started with its definition or without, and on each kind of owner.
template <class O, class Input, class Def, class F>
void add_move(SaveTypes& types, const std::string& name, F script) {
  types.add_script<O, Input>(name, script);
  types.add_script<O, Input, Def>(name + ".with_def", script);
}

}  // namespace

SaveTypes::SaveTypes() {
  add_behavior<movement::CharacterSystem>("jounce.characters", [](World& world) -> Behavior& {
    return movement::CharacterSystem::of(world);
  });
  add_behavior<Attractor>("jounce.attractor");
  add_behavior<Bounds>("jounce.bounds");
  add_behavior<Buoyancy>("jounce.buoyancy");
  add_behavior<ConstantAcceleration>("jounce.constant_acceleration");
  add_behavior<Drag>("jounce.drag");
  add_behavior<Grab>("jounce.grab");
  add_behavior<Integration>("jounce.integration");
  add_behavior<MutualGravity>("jounce.mutual_gravity");
  add_behavior<Particles>("jounce.particles");

  add_value<Crushed>("jounce.crushed");
  add_value<HitCeiling>("jounce.hit_ceiling");
  add_value<HitWall>("jounce.hit_wall");
  add_value<Landed>("jounce.landed");
  add_value<LeftGround>("jounce.left_ground");
  add_value<PathProgress>("jounce.path_progress");
  add_value<Random>("jounce.random");
  add_value<movement::Animation>("jounce.animation");
  add_value<movement::Status>("jounce.status");
  add_value<bool>("jounce.bool");
  add_value<int>("jounce.int");
  add_value<float>("jounce.float");
  add_value<Vec2>("jounce.vec2");
  add_value<Body>("jounce.body");
  add_value<ScriptSlot>("jounce.script_slot");

  add_script("jounce.follow_path", follow_path);
  add_script("jounce.animate", movement::animate);
  add_script("jounce.drop_through", movement::drop_through);
  add_move<Character, Axis, RunDef>(*this, "jounce.run", movement::run);
  add_move<Body, Axis, RunDef>(*this, "jounce.run.body", movement::run);
  add_move<Character, Button, JumpDef>(*this, "jounce.jump", movement::jump);
  add_move<Body, Button, JumpDef>(*this, "jounce.jump.body", movement::jump);
  add_move<Character, Axis, WallDef>(*this, "jounce.wall_slide", movement::wall_slide);
  add_move<Character, Button, WallDef>(*this, "jounce.wall_jump", movement::wall_jump);
  add_move<Character, Button, DashDef>(*this, "jounce.dash", movement::dash);
  add_move<Character, Button, CrouchDef>(*this, "jounce.crouch", movement::crouch);
}

}  // namespace jounce
