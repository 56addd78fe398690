/// Random calls of the whole API. What each does depends only on its seed and on the world, so the
/// same seeds can be played again after a restore or a load.
module;
#include <chrono>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>
export module chaos;

import jounce;
import scenes;

namespace chaos {
using namespace jounce;

struct Nudge {
  Vec2 velocity{};
};

Script<> fidget(Body me, State<Random> dice) {
  for (Inbox nudges(received<Nudge>(me)); me.valid();) {
    const auto cause = co_await race(nudges.next(), collision(me), steps(dice->integer(1, 20)));
    if (!me.valid()) break;  // as a child, it can outlast its body
    if (me.type() != BodyType::fixed)
      me.set_velocity(cause.index() == 0 ? std::get<0>(cause).velocity : dice->direction() * 3);
    if (dice->chance(0.05f)) me.destroy();
  }
}

Script<> litter(World& world, State<Random> dice, int count) {
  for (int i = 0; i < count; ++i) {
    const Body ball = world.add_body({.position = {dice->uniform(-5, 5), 6}});
    ball.add_shape(Circle{.radius = 0.2f});
    const Child<> life = spawn(fidget(ball, dice));
    co_await timeout(destroyed(ball), std::chrono::milliseconds(200));
  }
}

class Caller {
 public:
  Caller(World& world, std::uint64_t seed) : world_(world), dice_(seed) {}

  void call(bool scripts) {
    const std::optional<Body> body = pick(world_.bodies());
    const int kind = dice_.integer(0, scripts ? 9 : 7);
    if (kind <= 1 || !body) return add();
    if (kind == 5) return change_world();
    if (body->has_tag("ground") || character_of(*body)) return change_ground();
    if (kind <= 3) return dice_.chance(0.7f) ? change(*body) : change_motion(*body);
    if (kind == 4) return join(*body);
    if (kind == 6) return change_behaviors(*body);
    if (kind == 7) return change_particles(*body);
    script(*body);
  }

 private:
  template <class List>
  std::optional<typename List::value_type> pick(const List& list) {
    if (list.empty()) return std::nullopt;
    return list[dice_.integer(0, static_cast<int>(list.size()) - 1)];
  }
  Vec2 place() { return {dice_.uniform(-6, 6), dice_.uniform(0.5f, 5)}; }
  BodyType type() {
    return dice_.chance(0.8f) ? BodyType::dynamic : static_cast<BodyType>(dice_.integer(0, 1));
  }
  ShapeDef shape() {
    return {.material = {.restitution = dice_.chance(0.2f) ? 0.5f : 0,
                         .friction_mixing =
                             dice_.chance(0.1f) ? std::optional(Mixing::minimum) : std::nullopt},
            .sensor = dice_.chance(0.1f),
            .one_way = dice_.chance(0.1f),
            .max_impulse = dice_.chance(0.05f) ? 2 : unlimited};
  }

  void add() {
    if (dice_.chance(0.05f))
      return add_character(world_, {.position = place()}).set_velocity({1, 0});
    const Body body = world_.add_body({.type = type(),
                                       .position = place(),
                                       .bullet = dice_.chance(0.1f),
                                       .sleeping = dice_.chance(0.1f)});
    const ShapeDef def = shape();
    body.add_shape(scenes::random_geometry(dice_), def);
  }

  void change(Body body) {
    switch (dice_.integer(0, 11)) {
      case 0: return body.destroy();
      case 1: return body.teleport(place());
      case 2: return body.apply_impulse(dice_.direction() * (40 * body.mass()));
      case 3: return body.set_type(type());
      case 4: return body.set_enabled(!body.enabled());
      case 5: return body.sleep();
      case 6: body.set_care(dice_.uniform(0, 4)); return body.set_mass(dice_.uniform(0.1f, 50));
      case 7: return body.has_tag("iron") ? body.remove_tag("iron") : body.add_tag("iron");
      case 8: return void(body.add_shape(Circle{0.3f, dice_.direction()}));
      case 9:
        return body.type() == BodyType::kinematic ? body.move_to(place()) : body.apply_torque(9);
      default: break;
    }
    const auto own = pick(body.shapes());
    if (own) dice_.chance(0.5f) ? own->destroy() : own->set_filter({.group = dice_.integer(-1, 1)});
  }

  void change_motion(Body body) {
    switch (dice_.integer(0, 6)) {
      case 0: return body.set_axis_lock(static_cast<AxisLock>(dice_.integer(0, 3)));
      case 1: return body.set_dominance(dice_.integer(-1, 1));
      case 2:
        return body.scale(Vec2{dice_.chance(0.5f) ? -1.0f : 1.0f, 1} * dice_.uniform(0.5f, 1.5f));
      case 3: return body.set_constant_force(dice_.direction() * 3);
      case 4: body.set_constant_torque(0.2f); return body.set_constant_local_force({1, 0});
      default: break;
    }
    if (body.type() != BodyType::dynamic) return;
    const Vec2 velocity = dice_.direction() * dice_.uniform(10, 300);
    const PredictedPath path = world_.predict_path(body, {.seconds = 0.1f, .velocity = velocity});
    body.set_velocity(path.hits.empty() ? -velocity : velocity);
  }

  void join(Body a) {
    const Body b = *pick(world_.bodies());
    if (const auto old = pick(a.joints())) {
      const bool has_anchor = old->type() <= JointType::weld;
      return has_anchor && dice_.chance(0.5f) ? old->set_anchor_b(place()) : old->destroy();
    }
    const Body third = *pick(world_.bodies());
    if (a == b) return;
    const Vec2 at = a.position();
    const std::vector<JointDef> defs{
        RevoluteJointDef{.a = a, .b = b, .anchor = at, .motor = Motor{1, 5}},
        DistanceJointDef{
            .a = a, .b = b, .anchor_a = at, .anchor_b = b.position(), .strength = {.force = 30}},
        PrismaticJointDef{.a = a, .b = b, .anchor = at, .limit = Limit{-1, 1}},
        WheelJointDef{.a = a, .b = b, .anchor = at},
        WeldJointDef{.a = a, .b = b, .anchor = at},
        MotorJointDef{.a = a, .b = b},
        MouseJointDef{.body = a, .anchor = at},
        FilterJointDef{a, b},
        FrictionJointDef{a, b, 3, 3},
        GearJointDef{.a = a, .b = b},
        GearJointDef{.a = a, .b = b, .carrier = third},
        GearJointDef{.a = a, .b = b, .rack_axis = Vec2{1, 0}, .carrier = third},
        DistanceJointDef{.a = a, .b = b, .anchor_b = at, .spring = Spring{.stiffness = 50}},
        PulleyJointDef{a, b, at, b.position(), {-1, 9}, {1, 9}}};
    if (const JointDef def = *pick(defs); !validate(def)) world_.add_joint(def);
  }

  void change_ground() {
    const auto grid = find_component<TileGrid>(world_);
    const Cell cell{dice_.integer(0, 19), 1};
    if (grid) (*grid)->set_tile(cell, static_cast<TileId>(dice_.integer(0, 2)));
  }

  void change_world() {
    if (dice_.chance(0.7f)) return change_ground();
    if (dice_.chance(0.5f)) return world_.set_gravity({dice_.uniform(-1, 1), -10});
    world_.explode({.center = place(), .radius = 2, .impulse_per_length = 2});
  }

  void change_behaviors(Body body) {
    const Results<Field*> fields = world_.behaviors<Field>();
    if (fields.size() > 2) return world_.remove_behavior(**pick(fields));
    switch (dice_.integer(0, 5)) {
      case 0:
        return void(world_.add_behavior<Attractor>(
            AttractorDef{.position = place(), .targets = {.tag = "iron"}}));
      case 1: return void(world_.add_behavior<Buoyancy>(BuoyancyDef{{{-9, -9}, place()}}));
      case 2: return world_.add_behavior<MutualGravity>().set_priority(dice_.integer(-1, 1));
      case 3: return void(world_.add_behavior<Drag>(DragDef{.wind = place(), .targets = {{body}}}));
      default: break;
    }
    Grab& grab = *world_.find_behavior<Grab>();
    const int pointer = dice_.integer(0, 1);
    grab.holding(pointer) ? grab.release(pointer) : void(grab.press(pointer, body.position()));
    grab.move(pointer, place());
  }

  void change_particles(Body body) {
    Particles& particles = *world_.find_behavior<Particles>();
    const auto particle = pick(particles.particles());
    if (particles.particles().size() > 30)
      return dice_.chance(0.8f) ? particles.remove(*particle) : particles.attach(*particle, body);
    particles.add_rope(
        {.from = place(), .to = place(), .segments = 5, .bending_stiffness = 0.3f, .strength = 5});
    particles.add_blob({.center = place(), .radius = 0.5f, .count = 8});
  }

  void script(Body body) {
    const State<Random> dice = component(world_, Random(1));
    switch (dice_.integer(0, 5)) {
      case 0: return void(start(world_, litter, dice, 3));
      case 1: return emit(body, Nudge{place()});
      case 2: return cancel_scripts(body);
      case 3: return pause_scripts(body, dice_.chance(0.5f));
      case 4: return (*component(world_, Axis())).set(dice_.uniform(-1, 1));
      default: return void(start(body, fidget, dice));
    }
  }

  World& world_;
  Random dice_;
};

}  // namespace chaos

export namespace chaos {

void set_up(World& world) {
  const Body ground = world.add_body({.type = BodyType::fixed, .position = {-10, -2}});
  ground.add_tag("ground");
  component(world, ground.add_tile_grid({.columns = 20,
                                         .rows = 2,
                                         .tiles = {{}, {Triangle{{0, 0}, {1, 0}, {1, 1}}}},
                                         .cells = std::vector<TileId>(40, 1)}));
  component(world, add_axis(world));
  world.add_behavior<Bounds>(BoundsDef{.region = {{-10, -3}, {10, 20}}, .restitution = 0.3f});
  world.add_behavior<Particles>();
  world.add_behavior<Grab>();
}

SaveTypes save_types() {
  SaveTypes types;
  types.add_value<TileGrid>("grid");
  types.add_value<Axis>("axis");
  types.add_value<Nudge>("nudge");
  types.add_script("fidget", fidget);
  types.add_script("litter", litter);
  return types;
}

/// A few calls, or in every third second none, so that things fall asleep.
void make_calls(World& world, std::uint64_t seed, bool scripts) {
  const std::uint64_t step = world.step_count();
  for (std::uint64_t i = 0; step % 180 < 120 && i < step % 3; ++i)
    Caller(world, seed << 32 | step << 2 | i).call(scripts);
}

/// Steps, and gives a hash of the state and of the events, in order.
std::uint64_t step(World& world) {
  world.step();
  Hasher hasher;
  hasher.add(world.state_hash());
  for (const Event& event : world.events()) {
    hasher.add(event.index());
    std::visit(
        [&](const auto& e) {
          if constexpr (requires { e.a; }) hasher.add(e.a.id(), e.b.id());
          if constexpr (requires { e.body; }) hasher.add(e.body.id());
          if constexpr (requires { e.visitor; })
            hasher.add(e.sensor_shape.id(), e.visitor_shape.id());
        },
        event);
  }
  return hasher.value();
}

}  // namespace chaos
