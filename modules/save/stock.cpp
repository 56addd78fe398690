// The engine's own types in a save. These names can never change.
module;
#include <string>
#include <string_view>
#include <type_traits>
module jounce.save;

import jounce.behavior;
import jounce.destruction;
import jounce.softbody;
import jounce.fluids;

namespace jounce {

namespace {

/// A movement script can be started with its definition or without, and on each kind of owner.
template <class O, class Def, class... Inputs, class F>
void add_move(SaveTypes& types, const std::string& name, F script) {
  types.add_script<O, Inputs...>(name, script);
  types.add_script<O, Inputs..., Def>(name + ".with_def", script);
}

[[maybe_unused]] void add_behaviors(SaveTypes& types) {
  types.add_behavior<Attractor>("jounce.attractor");
  types.add_behavior<Bounds>("jounce.bounds");
  types.add_behavior<Buoyancy>("jounce.buoyancy");
  types.add_behavior<ConstantAcceleration>("jounce.constant_acceleration");
  types.add_behavior<Drag>("jounce.drag");
  types.add_behavior<Grab>("jounce.grab");
  types.add_behavior<Integration>("jounce.integration");
  types.add_behavior<MutualGravity>("jounce.mutual_gravity");
  types.add_behavior<Particles>("jounce.particles");

  types.add_behavior<destruction::DestructionSystem>("jounce.destruction");
  types.add_value<destruction::Reshaped>("jounce.reshaped");
  types.add_value<destruction::Shattered>("jounce.shattered");
  types.add_value<destruction::SplitOff>("jounce.split_off");

  types.add_behavior<fluids::Fluid>("jounce.fluid");
  types.add_value<fluids::Dried>("jounce.dried");
  types.add_value<fluids::DropEntered>("jounce.drop_entered");
  types.add_value<fluids::DropExited>("jounce.drop_exited");
  types.add_value<fluids::DropRemoved>("jounce.drop_removed");
  types.add_value<fluids::Wetted>("jounce.wetted");

  types.add_behavior<softbody::JellySystem>(
      "jounce.jellies", [](World& world) -> Behavior& { return softbody::JellySystem::of(world); });
  types.add_value<softbody::Touched>("jounce.jelly.touched");
  types.add_value<softbody::Parted>("jounce.jelly.parted");
  types.add_value<softbody::Struck>("jounce.jelly.struck");
  types.add_value<softbody::Entered>("jounce.jelly.entered");
  types.add_value<softbody::Exited>("jounce.jelly.exited");
  types.add_value<softbody::Torn>("jounce.jelly.torn");
  types.add_value<softbody::Slept>("jounce.jelly.slept");
  types.add_value<softbody::Woke>("jounce.jelly.woke");
  types.add_value<softbody::Jelly>("jounce.jelly");
}

}  // namespace

SaveTypes::SaveTypes() {
  add_behavior<movement::CharacterSystem>("jounce.characters", [](World& world) -> Behavior& {
    return movement::CharacterSystem::of(world);
  });
#ifndef JOUNCE_WITHOUT_BEHAVIORS  // see modules/flat/engine.cmake
  add_behaviors(*this);
#endif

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
  add_move<Character, RunDef, Axis>(*this, "jounce.run", movement::run);
  add_move<Body, RunDef, Axis>(*this, "jounce.run.body", movement::run);
  add_move<Character, JumpDef, Button>(*this, "jounce.jump", movement::jump);
  add_move<Body, JumpDef, Button>(*this, "jounce.jump.body", movement::jump);
  add_move<Character, WallDef, Axis>(*this, "jounce.wall_slide", movement::wall_slide);
  add_move<Character, WallDef, Button>(*this, "jounce.wall_jump", movement::wall_jump);
  add_move<Character, DashDef, Button>(*this, "jounce.dash", movement::dash);
  add_move<Character, CrouchDef, Button>(*this, "jounce.crouch", movement::crouch);

  using movement::Stick;
  add_script("jounce.hit_stop", movement::hit_stop);
  add_move<Character, movement::LadderDef, Stick, Button>(*this, "jounce.ladder", movement::ladder);
  add_move<Character, movement::SwimDef, Stick, Button>(*this, "jounce.swim", movement::swim);
  add_move<Character, movement::LedgeDef, Stick, Button>(*this, "jounce.ledge", movement::ledge);
  add_move<Character, movement::SwingDef, Stick, Button>(*this, "jounce.rope_swing",
                                                         movement::rope_swing);
  add_move<Character, movement::CarryDef, Button>(*this, "jounce.carry", movement::carry);
  add_move<Character, movement::KnockbackDef, Vec2>(*this, "jounce.knockback", movement::knockback);
  add_move<Character, movement::TopDownDef, Stick>(*this, "jounce.top_down", movement::top_down);
  add_move<Body, movement::DriveDef, Axis, Button>(*this, "jounce.drive", movement::drive);
}

}  // namespace jounce
