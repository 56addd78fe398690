// The operations whose growth is measured. Unless its name says otherwise, a row makes n calls.
module;
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <tuple>
#include <utility>
#include <vector>
module bench;

import jounce;
import :growth;

namespace bench {
namespace {

using Rows = std::vector<GrowthRow>;
using std::ignore;

constexpr Box unit_box{.size = {1, 1}};
constexpr int per_row = 100;
constexpr float spacing = 2;
constexpr Aabb everywhere{{-10, -10}, {1000, 1000}};

Vec2 place(int i) {
  const int row = i / per_row;
  return Vec2{static_cast<float>(i % per_row), static_cast<float>(row)} * spacing;
}
Aabb around(int i) { return inflate({place(i), place(i)}, 0.75f); }
std::string word(int i) { return "word " + std::to_string(i); }

/// Visits 0 to n in a scattered order, since some lists are cheap only at one end.
Action each(std::function<void(Site&, int)> call) {
  return [call = std::move(call)](Site& s) {
    constexpr std::int64_t prime = 7919;
    for (int i = 0; i < s.n; ++i) call(s, static_cast<int>(i * prime % s.n));
  };
}
Action in_order(std::function<void(Site&, int)> call) {
  return [call = std::move(call)](Site& s) {
    for (int i = 0; i < s.n; ++i) call(s, i);
  };
}
template <class T, class Call>
Action each_of(std::vector<T> Site::* list, Call call) {
  return each([=](Site& s, int i) { call((s.*list)[i]); });
}
Action each_body(void (*call)(Body)) { return each_of(&Site::bodies, call); }
Action each_shape(void (*call)(Shape)) { return each_of(&Site::shapes, call); }
Action each_joint(void (*call)(Joint)) { return each_of(&Site::joints, call); }

void step(Site& s) { s.world->step(); }
void sleep(Site& s) {
  for (const Body body : s.bodies) body.sleep();
}
void snapshot(Site& s) { s.world->snapshot(s.snapshot); }
void restore(Site& s) { s.world->restore(s.snapshot); }
void write(Site& s) { s.file = save_bytes(*s.world); }
void read(Site& s) { load(*s.world, s.file); }
void end_world(Site& s) { s.world.reset(); }

/// None touches another.
void boxes(Site& s) {
  for (int i = 0; i < s.n; ++i) {
    s.bodies.push_back(s.world->add_body({.position = place(i)}));
    s.shapes.push_back(s.bodies.back().add_shape(unit_box));
  }
}
void fixed_hub(Site& s) { s.hub = s.world->add_body({.type = BodyType::fixed}); }
void dynamic_hub(Site& s) { s.hub = s.world->add_body({}); }
/// One beneath the place of each box.
void hub_shapes(Site& s) {
  s.shapes.clear();
  for (int i = 0; i < s.n; ++i)
    s.shapes.push_back(s.hub.add_shape(Box{.size = {1, 1}, .center = place(i) - Vec2{0, 1}}));
}
/// Likewise.
void hub_tiles(Site& s) {
  TileGridDef def{.columns = 2 * per_row, .rows = 2 * s.n / per_row, .origin = {-0.5f, -1.5f}};
  for (int row = 0; row < def.rows; ++row) {
    for (int column = 0; column < def.columns; ++column)
      def.cells.push_back(row % 2 == 0 && column % 2 == 0 ? 1 : 0);
  }
  s.grid = s.hub.add_tile_grid(def);
}
Cell cell_under(int i) { return {2 * (i % per_row), 2 * (i / per_row)}; }
void spokes(Site& s) {
  for (const Body body : s.bodies)
    s.joints.push_back(s.world->add_joint(RevoluteJointDef{s.hub, body, body.position()}));
}
/// Each box to the next.
void links(Site& s) {
  for (int i = 0; i < s.n; ++i) {
    s.joints.push_back(
        s.world->add_joint(RevoluteJointDef{s.bodies[i], s.bodies[(i + 1) % s.n], place(i)}));
  }
}
Points circle_of(int count, float ripple) {
  Points points;
  for (int i = 0; i < count; ++i) {
    const float radius = static_cast<float>(count) / 10 + (i % 2 == 0 ? ripple : 0);
    points.push_back(
        rotate({radius, 0}, 2 * pi * static_cast<float>(i) / static_cast<float>(count)));
  }
  return points;
}

Rows body_rows() {
  const std::vector<Action> loose{boxes, step};
  const std::vector<Action> asleep{boxes, step, sleep, step};
  const std::vector<Action> resting{boxes, fixed_hub, hub_shapes, step};
  return {
      {"bodies: add, with a shape", {}, boxes},
      {"bodies: the first step", {boxes}, step},
      {"bodies: a step", loose, step},
      {"bodies: destroy", loose, each_body([](Body b) { b.destroy(); })},
      {"bodies: destroy, asleep", asleep, each_body([](Body b) { b.destroy(); })},
      {"bodies: destroy, on one floor", resting, each_body([](Body b) { b.destroy(); })},
      {"bodies: teleport", resting, each_body([](Body b) { b.teleport(b.position() * 2); })},
      {"bodies: resolve_overlaps", loose, each_body([](Body b) { b.resolve_overlaps(); })},
      {"bodies: set_type", resting, each_body([](Body b) { b.set_type(BodyType::kinematic); })},
      {"bodies: set_enabled", resting, each_body([](Body b) {
         b.set_enabled(false);
         b.set_enabled(true);
       })},
      {"bodies: sleep", loose, sleep},
      {"bodies: wake", asleep, each_body([](Body b) { b.wake(); })},
      {"bodies: set motion, mass and settings", resting, each_body([](Body b) {
         b.set_velocity({1, 0}), b.apply_force({1, 0}), b.apply_impulse({1, 0}), b.drop_through();
         b.set_mass(2), b.reset_mass(), b.set_fixed_rotation(true), b.set_bullet(true);
         b.set_gravity_scale(2), b.set_linear_damping(1), b.set_care(2), b.set_allow_sleep(false);
       })},
      {"bodies: read their parts", resting, each_body([](Body b) {
         ignore = b.shapes(), ignore = b.joints(), ignore = b.contacts(), ignore = b.bounds();
       })},
      {"world: each list, once", resting,
       [](Site& s) {
         const World& w = *s.world;
         ignore = w.bodies(), ignore = w.joints(), ignore = w.contacts(), ignore = w.islands();
         ignore = w.bodies_where(+[](Body) { return true; }), ignore = w.state_hash();
       }},
      {"world: statistics", resting, each([](Site& s, int) { ignore = s.world->statistics(); })},
      {"world: each setting, once", resting,
       [](Site& s) {
         s.world->set_gravity({0, -1});
         s.world->set_settings({.friction_mixing = Mixing::average});
         s.world->set_pair_filter([](Shape, Shape) { return true; });
         s.world->set_pre_solve([](const Contact&, ContactResponse&) {});
       }},
      {"world: clear, once", resting, [](Site& s) { s.world->clear(); }},
      {"world: destroy, once", resting, end_world}};
}

Rows shape_rows() {
  const Action destroy = each_shape([](Shape one) { one.destroy(); });
  const Action reshape = each_shape([](Shape one) {
    one.set_geometry(Circle{.radius = 0.5f, .center = one.body().to_local(one.bounds().center())});
  });
  const Action weigh = each_shape([](Shape one) { one.set_density(2); });
  const Action adjust = each_shape([](Shape one) {
    one.set_material({.friction = 1}), one.set_filter({.category = 3}), ignore = one.overlaps();
  });
  const std::vector<Action> floor{boxes, fixed_hub, hub_shapes, step};
  const std::vector<Action> compound{dynamic_hub, hub_shapes, step};
  return {
      {"shapes, one a body: destroy", {boxes, step}, destroy},
      {"shapes, one a body: set_geometry", {boxes, step}, reshape},
      {"shapes, one a body: set_density", {boxes, step}, weigh},
      {"shapes, one a body: material, filter, overlaps", {boxes, step}, adjust},
      {"shapes of a floor under n boxes: add", {boxes, fixed_hub, step}, hub_shapes},
      {"shapes of a floor under n boxes: a step", floor, step},
      {"shapes of a floor under n boxes: destroy", floor, destroy},
      {"shapes of a floor under n boxes: set_geometry", floor, reshape},
      {"shapes of a floor under n boxes: material, filter, overlaps", floor, adjust},
      {"shapes of a floor under n boxes: destroy it, once", floor,
       [](Site& s) { s.hub.destroy(); }},
      {"shapes of one dynamic body: add", {dynamic_hub}, hub_shapes},
      {"shapes of one dynamic body: destroy", compound, destroy},
      {"shapes of one dynamic body: set_geometry", compound, reshape},
      {"shapes of one dynamic body: set_density", compound, weigh},
      {"shapes of one dynamic body: meet n boxes, once", {boxes, dynamic_hub, hub_shapes}, step},
      {"chains: add one of n points",
       {fixed_hub},
       [](Site& s) { s.hub.add_chain({circle_of(s.n, 0)}); }},
      {"outlines: add one of n points", {fixed_hub}, [](Site& s) {
         s.hub.add_outline({circle_of(s.n, 1)});
       }}};
}

Rows tile_rows() {
  const Action set_tiles = each([](Site& s, int i) { s.grid.set_tile(cell_under(i), 0); });
  const Action add_grids = each_body([](Body b) { b.add_tile_grid({.columns = 2, .rows = 2}); });
  const std::vector<Action> floor{boxes, fixed_hub, hub_tiles, step};
  return {{"tiles: add a grid of n, once", {fixed_hub}, hub_tiles},
          {"tiles: set_tile", {fixed_hub, hub_tiles, step}, set_tiles},
          {"tiles: set_tile, on a dynamic body", {dynamic_hub, hub_tiles, step}, set_tiles},
          {"tiles: tile, cell_at, center_of", floor, each([](Site& s, int i) {
             ignore = s.grid.tile(cell_under(i));
             ignore = s.grid.cell_at(s.grid.center_of(cell_under(i)));
           })},
          {"tiles: destroy a grid under n boxes, once", floor, [](Site& s) { s.grid.destroy(); }},
          {"tiles: set one tile 1,000 times, with n boxes elsewhere", floor,
           [](Site& s) {
             for (int i = 0; i < 1000; ++i) s.grid.set_tile({1, 0}, i % 2 == 0 ? 1 : 0);
           },
           true},
          {"tiles: replace one of n grids", {boxes, add_grids}, each([](Site& s, int i) {
             if (s.grid.valid()) s.grid.destroy();
             s.grid = s.bodies[0].add_tile_grid({.columns = 1 + i % per_row, .rows = 2});
           })},
          {"tiles: add a grid to each body", {boxes}, add_grids},
          {"tiles: destroy bodies that each have a grid", {boxes, add_grids}, each_body([](Body b) {
             b.destroy();
           })}};
}

Rows joint_rows() {
  const Action destroy = each_joint([](Joint j) { j.destroy(); });
  const Action adjust = each_joint([](Joint j) {
    j.set_motor(Motor{1, 1}), j.set_limit(Limit{-1, 1}), j.set_spring(Spring{}), ignore = j.force();
    j.set_anchor_a(j.anchor_a()), j.set_collide_connected(true), j.set_collide_connected(false);
  });
  const std::vector<Action> chain{boxes, links, step};
  const std::vector<Action> wheel{boxes, dynamic_hub, spokes, step};
  return {{"joints in a ring: add", {boxes}, links},
          {"joints in a ring: a step", chain, step},
          {"joints in a ring: change", chain, adjust},
          {"joints in a ring: destroy", chain, destroy},
          {"joints of one body: add", {boxes, dynamic_hub}, spokes},
          {"joints of one body: a step", wheel, step},
          {"joints of one body: change", wheel, adjust},
          {"joints of one body: destroy", wheel, destroy},
          {"joints of one body: destroy it, once", wheel, [](Site& s) { s.hub.destroy(); }},
          {"joints of a floor of n shapes: destroy",
           {boxes, fixed_hub, hub_shapes, spokes, step},
           destroy}};
}

Rows finding_rows() {
  const Action label = each([](Site& s, int i) {
    s.bodies[i].set_name(word(i)), s.bodies[i].add_tag(word(i)), s.bodies[i].add_tag("all");
  });
  const Action tag_hub = each([](Site& s, int i) { s.hub.add_tag(word(i)); });
  const auto ask = [](const char* name, void (*query)(const World&, Vec2)) {
    return GrowthRow{std::string("queries: ") + name, {boxes, step}, each([=](Site& s, int i) {
                       query(*s.world, place(i));
                     })};
  };
  static constexpr Circle probe{.radius = 0.25f};
  return {
      {"labels: set_name, add_tag", {boxes}, label},
      {"labels: find_body, bodies_tagged", {boxes, label}, each([](Site& s, int i) {
         ignore = s.world->find_body(word(i)), ignore = s.world->bodies_tagged(word(i));
       })},
      {"labels: tags, remove_tag", {boxes, label}, each_body([](Body b) {
         ignore = b.tags(), b.remove_tag("all");
       })},
      {"labels of one body: add_tag", {fixed_hub}, tag_hub},
      {"labels of one body: has_tag, remove_tag", {fixed_hub, tag_hub}, each([](Site& s, int i) {
         ignore = s.hub.has_tag(word(i)), s.hub.remove_tag(word(i));
       })},
      {"labels: restore, once",
       {boxes, label, snapshot, [](Site& s) { s.world->clear(); }},
       restore},
      ask("raycast", [](const World& w, Vec2 p) { ignore = w.raycast({p + Vec2{1, 0}, {1, 0}}); }),
      ask("raycast_all", [](const World& w, Vec2 p) { ignore = w.raycast_all({p, {1, 0}, 5}); }),
      ask("shapecast", [](const World& w, Vec2 p) { ignore = w.shapecast(probe, {p, {1, 0}}); }),
      ask("shapecast_all",
          [](const World& w, Vec2 p) { ignore = w.shapecast_all(probe, {p, {1, 0}, 5}); }),
      ask("overlap_point", [](const World& w, Vec2 p) { ignore = w.overlap_point(p); }),
      ask("overlap_aabb", [](const World& w, Vec2 p) { ignore = w.overlap_aabb({p, p}); }),
      ask("overlap_shape", [](const World& w, Vec2 p) { ignore = w.overlap_shape(probe, {p}); }),
      ask("closest", [](const World& w, Vec2 p) { ignore = w.closest(p + Vec2{1, 1}); }),
      {"queries: each after a teleport", {boxes, step}, each([](Site& s, int i) {
         s.bodies[i].teleport(place(i) + Vec2{0.5f, 0}), ignore = s.world->bodies_at(place(i));
       })},
      {"queries: bodies_at, once, with n there",
       {boxes, each_body([](Body b) { b.teleport({}); })},
       [](Site& s) { ignore = s.world->bodies_at({}); }},
      {"queries: explode", {boxes, step}, each([](Site& s, int i) {
         s.world->explode({place(i), 2, 1, 1});
       })}};
}

template <class Event>
Action subscribe(bool once) {
  return in_order([=](Site& s, int i) {
    s.subscriptions.push_back(s.world->on<Event>([](const Event&) {}, {i % per_row, once}));
  });
}

Rows callback_rows() {
  const Action listen = subscribe<JointBroke>(false);
  const Action hooks = in_order([](Site& s, int i) {
    s.behaviors.push_back(&s.world->add_behavior(Phase::after_step, [](World&) {},
                                                 {.priority = i % per_row, .saved = false}));
    ignore = s.world->find_behavior<Grab>();
  });
  const Action remove = each([](Site& s, int i) { s.world->remove_behavior(*s.behaviors[i]); });
  const auto in_a_hook = [](const Action& action) {
    return [=](Site& s) {
      s.world->add_behavior(Phase::before_step, [&s, action](World&) { action(s); });
    };
  };
  return {
      {"subscriptions: subscribe", {}, listen},
      {"subscriptions: cancel", {listen}, each([](Site& s, int i) {
         s.subscriptions[i].cancel();
       })},
      {"subscriptions: a step whose 2n events concern none", {listen, boxes}, step},
      {"subscriptions: a step that ends n of `once`", {subscribe<BodyAdded>(true), boxes}, step},
      {"subscriptions: destroy their world, once",
       {listen, each([](Site& s, int i) { s.subscriptions[i].detach(); })},
       end_world},
      {"hooks: add_behavior, find_behavior", {}, hooks},
      {"hooks: a step", {hooks}, step},
      {"hooks: set_priority", {hooks}, each([](Site& s, int i) {
         s.behaviors[i]->set_priority(-i);
       })},
      {"hooks: remove_behavior", {hooks}, remove},
      {"hooks: add, in a hook", {in_a_hook(hooks)}, step},
      {"hooks: remove, in a hook", {hooks, in_a_hook(remove)}, step},
      {"hooks: snapshot, once", {hooks}, snapshot},
      {"hooks: restore, once", {hooks, snapshot, remove, hooks}, restore},
      {"hooks: destroy their world, once", {hooks}, end_world}};
}

/// A behavior for each body, which `define` describes from the body and its number.
template <class T, class Define>
Action one_each(Define define) {
  return in_order([=](Site& s, int i) {
    s.behaviors.push_back(&s.world->add_behavior<T>(define(s.bodies[i], i)));
  });
}

Rows stock_rows() {
  const Action tag =
      each([](Site& s, int i) { s.bodies[i].add_tag(word(i)), s.bodies[i].add_tag("all"); });
  const Action remove = each([](Site& s, int i) { s.world->remove_behavior(*s.behaviors[i]); });
  const Action by_body = one_each<Drag>([](Body b, int) { return DragDef{.targets = {{b}}}; });
  const Action by_region = one_each<Drag>([](Body, int i) { return DragDef{.region = around(i)}; });
  const Action integrate = [](Site& s) {
    s.world->add_behavior<Integration>(IntegrationDef{.targets = {s.bodies}});
  };
  Rows rows{
      {"a Drag by body: a step with Integration", {boxes, by_body, integrate, step}, step},
      {"a Drag by region: a step with Integration", {boxes, by_region, integrate, step}, step},
      {"a Drag by body: snapshot, once", {boxes, by_body}, snapshot},
      {"a Drag by body: save, once", {boxes, by_body}, write},
      {"a Drag by body: load, once", {boxes, by_body, write}, read}};
  const auto add = [&](const std::string& name, const Action& make) {
    rows.push_back(
        {name + ": add and remove", {boxes, tag, step}, [=](Site& s) { make(s), remove(s); }});
    rows.push_back({name + ": a step", {boxes, tag, make, step}, step});
  };
  add("a Drag by body", by_body);
  add("a Drag by region", by_region);
  add("a Drag by tag",
      one_each<Drag>([](Body, int i) { return DragDef{.targets = {.tag = word(i)}}; }));
  // Each of these has n targets, which it wakes as it comes and goes.
  const Action by_region_and_tag = one_each<Drag>(
      [](Body, int i) { return DragDef{.region = around(i), .targets = {.tag = "all"}}; });
  rows.push_back(
      {"a Drag by region and one tag: a step", {boxes, by_region_and_tag, tag, step}, step});
  add("an Attractor by distance", one_each<Attractor>([](Body, int i) {
        return AttractorDef{.position = place(i) + Vec2{0.5f, 0}, .max_distance = 1};
      }));
  add("a ConstantAcceleration by body", one_each<ConstantAcceleration>([](Body b, int) {
        return ConstantAccelerationDef{{1, 0}, {{b}}};
      }));
  add("a MutualGravity by body",
      one_each<MutualGravity>([](Body b, int) { return MutualGravityDef{.targets = {{b}}}; }));
  add("a Buoyancy by region",
      one_each<Buoyancy>([](Body, int i) { return BuoyancyDef{around(i)}; }));
  add("a Buoyancy by body", one_each<Buoyancy>([](Body b, int) {
        return BuoyancyDef{.region = everywhere, .targets = {{b}}};
      }));
  add("a Bounds by body", one_each<Bounds>([](Body b, int i) {
        return BoundsDef{.region = inflate(around(i), -0.25f), .targets = {{b}}};
      }));
  add("a Grab by body", one_each<Grab>([](Body b, int) { return GrabDef{.targets = {{b}}}; }));
  add("a Particles by body", [](Site& s) {
    for (int i = 0; i < s.n; ++i) {
      auto& set = s.world->add_behavior<Particles>();
      set.attach(set.add({.position = place(i) + Vec2{0.6f, 0}}), s.bodies[i]);
      s.behaviors.push_back(&set);
    }
  });
  return rows;
}

Rows particle_rows() {
  const Action set = [](Site& s) { s.set = &s.world->add_behavior<Particles>(); };
  const Action loose = in_order([](Site& s, int i) {
    s.particles.push_back(s.set->add({.position = place(i) + Vec2{0, 0.55f}}));
  });
  const Action tie = in_order([](Site& s, int i) {
    s.constraints.push_back(
        s.set->add(DistanceConstraint{s.particles[i], s.particles[(i + 1) % s.n]}));
  });
  const Action build = [](Site& s) {
    s.set->add_rope({.to = {1000, 0}, .segments = s.n, .bending_stiffness = 0.5f});
    s.set->add_cloth(
        {.across = {10, 0}, .down = {0, -10}, .columns = per_row, .rows = s.n / per_row});
    s.set->add_blob({.radius = 100, .count = s.n / 2});
  };
  const Action winds =
      in_order([](Site& s, int i) { s.world->add_behavior<Drag>(DragDef{.region = around(i)}); });
  return {{"particles: add, and add constraints", {set}, [=](Site& s) { loose(s), tie(s); }},
          {"particles: a rope, a cloth and a blob, once", {set}, build},
          {"particles: the first step of those", {set, build}, step},
          {"particles: a step on n boxes", {boxes, set, loose, step}, step},
          {"particles: a step in n regions of Drag", {set, loose, winds, step}, step},
          {"particles: change", {boxes, set, loose, tie, step}, each([](Site& s, int i) {
             const ParticleId id = s.particles[i];
             s.set->teleport(id, place(i)), s.set->set_velocity(id, {}),
                 s.set->set_pinned(id, true);
             s.set->attach(id, s.bodies[i]);
             s.set->set_constraint(s.constraints[i], s.set->constraint(s.constraints[i]));
           })},
          {"particles: closest, once", {set, loose}, [](Site& s) { ignore = s.set->closest({}); }},
          {"particles: remove", {set, loose, tie, step}, each([](Site& s, int i) {
             s.set->remove(s.particles[i]);
           })},
          {"particles: save and load, once", {set, build}, [](Site& s) { write(s), read(s); }}};
}

Rows game_rows() {
  const Action characters = in_order([](Site& s, int i) {
    s.characters.push_back(add_character(*s.world, {.position = place(i), .size = {1, 1}}));
  });
  const auto each_character = [](void (*call)(Character)) {
    return each_of(&Site::characters, call);
  };
  const Action components = each_body([](Body b) { ++*component<int>(b); });
  const std::vector<Action> standing{fixed_hub, hub_shapes, characters, step};
  return {{"characters: add", {fixed_hub, hub_shapes}, characters},
          {"characters: a step", standing, step},
          {"characters: move, resize, teleport", standing, each_character([](Character c) {
             c.move({0.1f, 0}), ignore = c.try_move({0.1f, 0}), c.resize({0.9f, 0.9f});
             c.teleport(c.position());
           })},
          {"characters: destroy", standing, each_character([](Character c) { c.destroy(); })},
          {"components: add", {boxes}, components},
          {"components: destroy their bodies, and a step",
           {boxes, components},
           [](Site& s) { each_body([](Body b) { b.destroy(); })(s), step(s); }},
          {"factories: add_body",
           {},
           [](Site& s) {
             const Registry registry;
             for (int i = 0; i < s.n; ++i) registry.add_body(*s.world, "box");
           }},
          {"drawing: the world, once", {boxes, links, step}, [](Site& s) {
             SvgRenderer picture({.center = everywhere.center(), .pixels_per_unit = 0.25f});
             draw(*s.world, picture);
           }}};
}

Rows state_rows() {
  const Action record = [](Site& s) {
    const auto& recorder = s.world->add_behavior<Recorder>();
    for (int i = 0; i < s.n; ++i) s.world->step();
    s.world->add_behavior<Playback>(recorder.replay());
  };
  Rows rows{{"replays: record n steps", {}, record}};
  const auto add = [&](const std::string& name, std::vector<Action> prepare) {
    rows.push_back({"snapshot and restore, once: " + name, prepare,
                    [](Site& s) { snapshot(s), step(s), restore(s); }});
    rows.push_back({"save, once: " + name, prepare, write});
    prepare.emplace_back(write);
    rows.push_back({"load, once: " + name, prepare, read});
  };
  add("n boxes on tiles", {boxes, fixed_hub, hub_tiles, step});
  add("n sleeping boxes on shapes", {boxes, fixed_hub, hub_shapes, step, sleep, step});
  add("n shapes of one dynamic body", {dynamic_hub, hub_shapes, step});
  add("n joints of one body", {boxes, dynamic_hub, spokes, step});
  return rows;
}

}  // namespace

std::vector<GrowthRow> growth_rows() {
  Rows all;
  for (const Rows& rows :
       {body_rows(), shape_rows(), tile_rows(), joint_rows(), finding_rows(), callback_rows(),
        stock_rows(), particle_rows(), game_rows(), script_rows(), effect_rows(), state_rows()})
    all.insert(all.end(), rows.begin(), rows.end());
  return all;
}

}  // namespace bench
