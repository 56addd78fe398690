// Slicing and fracturing.
#include <array>
#include <cmath>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include "test.hpp"
import rig;
#include "totals.hpp"

using namespace rig;
using namespace destruction;

BOOST_AUTO_TEST_SUITE(splitting_tests)

namespace {

constexpr int forms = 9;

Points cup(float s) {
  Points points{{-1, -1},      {1, -1},        {1, 1},     {0.5f, 1},
                {0.5f, -0.5f}, {-0.5f, -0.5f}, {-0.5f, 1}, {-1, 1}};
  for (Vec2& point : points) point *= s;
  return points;
}

/// Each is about 2 s across, and has something on every line through the origin.
void give_form(Body body, int form, float s) {
  const Points square{{-s / 2, -s / 2}, {s / 2, -s / 2}, {s / 2, s / 2}, {-s / 2, s / 2}};
  if (form == 0) body.add_shape(Box{.size = {2 * s, s}, .angle = 0.3f});
  if (form == 1) body.add_shape(Circle{s, {s / 4, 0}}, {.density = 7});
  if (form == 2) body.add_shape(Capsule{2 * s, s / 3});
  if (form == 3) body.add_shape(Box{.size = {2 * s, s}, .radius = s / 4});
  if (form == 4) body.add_outline({cup(s)});
  if (form == 5) body.add_outline({{{-s, -s}, {s, -s}, {s, s}, {-s, s}}, {square}});
  if (form == 6) {
    body.add_shape(Box{.size = {2 * s, s / 2}});
    body.add_shape(Box{.size = {s, s}, .center = {s / 3, 0}, .angle = 1});
    body.add_shape(Circle{s / 2, {-s, 0}}, {.density = 5});
    body.add_shape(Circle{s}, {.sensor = true});
  }
  if (form == 7)
    body.add_tile_grid({.columns = 3,
                        .rows = 2,
                        .cell_size = {s / 2, s},
                        .origin = {-s, -s},
                        .cells = {1, 1, 1, 0, 1, 1}});
  if (form == 8) {
    body.add_shape(Box{.size = {s, s}, .center = {-s / 2, 0}});
    body.add_shape(Box{.size = {s, s}, .center = {s / 2, 0}}, {.density = 0});
  }
}

}  // namespace

BOOST_AUTO_TEST_CASE(any_body_keeps_its_area_mass_and_momenta) {
  Random random(1);
  for (int i = 0; i < 1080; ++i) {
    const int form = i % forms;
    const int given = i / forms % 4;
    const bool slices = i / (4 * forms) % 2 == 0;
    Rig rig(frames[random.integer(0, 2)]);
    const float s = std::array{0.05f, 1.0f, 40.0f}[random.integer(0, 2)] * rig.frame.unit;
    const PrecisePoint site{random.chance(0.5f) ? 1e7 : 0, 3};
    BOOST_TEST_INFO_SCOPE("case " << i << ", form " << form << ", mass " << given << ", size "
                                  << s);
    const Body body = rig.world.add_body({.angle = random.uniform(-30, 30), .origin = site});
    give_form(body, form, s);
    if (given == 2) body.set_mass(50);
    if (given == 3) body.set_mass_properties({50, {s / 10, -s / 5}, 20 * s * s});
    body.set_velocity(random.direction() * s);
    body.set_angular_velocity(2);
    const Totals before(rig.world.bodies(), site);

    const Vec2 way = random.direction() * s;
    const int wanted = random.integer(2, s < 0.1f * rig.frame.unit ? 6 : 24);
    const Results<Body> pieces = slices ? slice(body, {}, way, {.origin = site})
                                        : fracture(body, way,
                                                   {.pieces = wanted,
                                                    .focus = random.uniform(),
                                                    .seed = random.bits(),
                                                    .origin = site});
    if (!slices) BOOST_CHECK_EQUAL(pieces.size(), wanted);
    if (slices && form != 8) BOOST_CHECK_GE(pieces.size(), 2U);
    BOOST_CHECK(pieces[0] == body && rig.world.bodies().size() == pieces.size());
    const Totals after(pieces, site);
    CHECK_NEAR(after.area / before.area, 1, 2e-5);
    CHECK_NEAR(after.mass / before.mass, 1, 2e-5);
    CHECK_NEAR(distance(after.momentum, before.momentum) / before.mass / s, 0, 5e-5);
    CHECK_NEAR((after.angular_momentum - before.angular_momentum) / before.mass / s / s, 0, 3e-4);
    if (given != 3 && form != 8) CHECK_NEAR(after.energy / before.energy, 1, 1e-4);
  }
}

BOOST_AUTO_TEST_CASE(a_slice_gives_the_areas_that_it_should) {
  IN_EVERY_FRAME(frame) {
    Rig rig(frame);
    const Results<Body> halves = slice(rig.crate({5, 0}, {4, 1}), rig.to({6, 7}), rig.to({6, 8}));
    BOOST_REQUIRE_EQUAL(halves.size(), 2U);
    CHECK_NEAR(halves[0].mass(), 3, 1e-5);
    CHECK_NEAR(distance(rig.position(halves[1]), {6.5f, 0}), 0, 1e-5);
    BOOST_CHECK(halves[0].shape_count() == 1 && halves[1].shape_count() == 1);
    // A segment of a disc has the area (a - sin a) / 2, where the chord spans the angle a.
    const Body cap = slice(rig.ball({0, 0}, 1), rig.to({0, 0.5f}), rig.to({1, 0.5f}))[1];
    CHECK_NEAR(cap.mass(), (2 * pi / 3 - std::sqrt(0.75f)) / 2, 2e-3);
  }
}

BOOST_AUTO_TEST_CASE(parts_that_no_longer_touch_are_bodies_and_a_blade_can_be_short) {
  World world;
  const auto make = [&] { return world.add_body({}).add_outline({cup(1)})[0].body(); };
  BOOST_CHECK_EQUAL(slice(make(), {0, 0}, {1, 0}).size(), 3U);
  BOOST_CHECK_EQUAL(slice(make(), {0, -0.5f}, {1, -0.5f}).size(), 3U);
  const Results<Body> one_arm = slice(make(), {0, 0}, {2, 0}, {.bounded = true});
  BOOST_REQUIRE_EQUAL(one_arm.size(), 2U);
  CHECK_NEAR(one_arm[1].mass(), 0.5f, 1e-5);

  world.clear();
  const Body body = make();
  const Body wall = world.add_body({.type = BodyType::fixed}).add_shape(Circle{0.1f}).body();
  const std::uint64_t hash = world.state_hash();
  BOOST_CHECK_EQUAL(slice(body, {0, 0}, {0.9f, 0}, {.bounded = true}).size(), 1U);
  BOOST_CHECK_EQUAL(slice(body, {0, 5}, {1, 5}).size(), 1U);
  BOOST_CHECK_EQUAL(slice(body, {1, 0}, {1, 1}).size(), 1U);
  BOOST_CHECK_EQUAL(slice(body, {0, 0.999f}, {1, 0.999f}).size(), 1U);  // slivers stay on
  BOOST_CHECK_EQUAL(world.state_hash(), hash);
  BOOST_CHECK_EQUAL(slice(world, {-2, 0}, {2, 0}).size(), 3U);
  BOOST_CHECK_EQUAL(wall.shapes()[0].convex().radius, 0.1f);
}

BOOST_AUTO_TEST_CASE(cutting_again_and_again_makes_no_slivers_and_loses_nothing) {
  Rig rig;
  rig.floor();
  give_form(rig.world.add_body({.position = {0, 2}}), 6, 1);
  const Totals before(rig.world.bodies());
  Random random(2);
  for (int i = 0; i < 40; ++i) {
    const Vec2 middle = Vec2{0, 2} + random.direction() * 0.4f;
    const Vec2 way = random.direction() * 3;
    slice(rig.world, middle - way, middle + way);
  }
  BOOST_CHECK_GT(rig.world.bodies().size(), 200U);
  CHECK_NEAR(Totals(rig.world.bodies()).mass / before.mass, 1, 1e-4);
  for (const Body body : rig.world.bodies()) BOOST_CHECK_GT(area_of(body), 2.5e-7);
  rig.run(120);
  BOOST_CHECK(rig.seen<BodyFailed>().empty());
  for (const Body body : rig.world.bodies()) BOOST_CHECK_GT(body.center_of_mass().y, -1.01f);
}

BOOST_AUTO_TEST_CASE(pieces_get_the_settings_tags_and_materials) {
  World world;
  const Body body = world.add_body({.linear_damping = 0.5f,
                                    .gravity_scale = 2,
                                    .sleeping = true,
                                    .name = "log",
                                    .user_data = 7,
                                    .dominance = 3});
  const ShapeDef bark{
      .material = {.friction = 0.9f, .id = 4}, .filter = {.category = 2}, .user_data = 5};
  const Shape core = body.add_shape(Box{.size = {3, 1}, .center = {-1.5f, 0}});
  body.add_shape(Box{.size = {2, 1}, .center = {1, 0}}, bark);
  body.add_shape(Circle{0.2f, {3, 0}}, {.sensor = true});
  body.add_tag("wood");
  body.set_constant_force({5, 0});
  const Body piece = slice(body, {1, 0}, {1, 1})[1];
  BOOST_CHECK(core.valid() && body.name() == "log" && piece.name().empty());
  BOOST_CHECK(piece.has_tag("wood") && piece.user_data() == 7 && piece.dominance() == 3);
  BOOST_CHECK(piece.gravity_scale() == 2 && piece.linear_damping() == 0.5f);
  BOOST_CHECK(!piece.sleeping() && !body.sleeping());
  CHECK_NEAR(piece.constant_force().x, 1, 1e-5);
  BOOST_REQUIRE_EQUAL(piece.shape_count(), 2U);
  for (const Shape shape : piece.shapes()) {
    if (shape.sensor()) {
      BOOST_CHECK(shape.contains({3, 0}) && shape.convex().radius == 0.2f);
    } else {
      BOOST_CHECK(shape.material() == bark.material && shape.filter() == bark.filter &&
                  shape.user_data() == 5);
    }
  }
  world.step();
  const SplitOff event = events<SplitOff>(world)[0];
  BOOST_CHECK(event.body == body && event.piece == piece);
  CHECK_NEAR(distance(event.offset, {1.5f, 0}), 0, 1e-6);
}

BOOST_AUTO_TEST_CASE(other_kinds_of_body_can_be_cut) {
  Rig rig;
  const Vec2 up{0, 1};
  BOOST_CHECK(slice(rig.block({0, 0}, {2, 2}), {}, up)[1].type() == BodyType::fixed);
  for (const Body piece : fracture(rig.block({0, 9}, {2, 2}, {.density = 0}), {}, {.loosen = true}))
    BOOST_CHECK(piece.type() == BodyType::dynamic && piece.inertia() > 0);

  const Body blade = rig.add(BodyType::kinematic, {0, 20}, Box{.size = {4, 1}});
  blade.set_angular_velocity(1);
  const Body tip = slice(blade, {1, 0}, {1, 1})[1];
  const Body flung = slice(blade, {-1, 0}, {-1, 1}, {.loosen = true})[1];
  BOOST_CHECK(tip.type() == BodyType::kinematic && tip.velocity_at({2, 20}) == Vec2(0, 2));
  CHECK_NEAR(flung.velocity().y, -1.5f, 1e-5);

  const Results<Body> ghosts = fracture(rig.ball({9, 9}, 1, {.sensor = true}), {});
  BOOST_CHECK(ghosts.size() == 8 && ghosts[7].shapes()[0].sensor());
  CHECK_NEAR(Totals(ghosts).mass, 1, 1e-5);

  const Body wire = rig.world.add_body({.type = BodyType::fixed, .enabled = false});
  wire.add_chain({{{9, 0}, {1, 0}, {-2, 0}}});
  const Body end = slice(wire, {}, up)[1];
  BOOST_CHECK(!end.enabled() && end.shapes()[0].solid_side() == up);
  BOOST_CHECK(end.bounds() == (Aabb{{-2, 0}, {0, 0}}));
  BOOST_CHECK_EQUAL(fracture(rig.world.add_body({}), {}).size(), 1U);
}

BOOST_AUTO_TEST_CASE(joints_go_to_the_piece_that_has_their_anchor) {
  World world({.gravity = {0, 0}});
  const Body plank = world.add_body({.angle = 4 * pi}).add_shape(Box{.size = {6, 1}}).body();
  const auto other = [&](float y) {
    return world.add_body({.position = {2.5f, y}}).add_shape(Circle{0.2f}).body();
  };
  const Vec2 at{2.5f, 0};
  const std::array<JointDef, 8> moving{
      RevoluteJointDef{.a = plank, .b = other(2), .anchor = at, .limit = Limit{-0.1f, 0.1f}},
      DistanceJointDef{.a = other(3), .b = plank, .anchor_a = {2.5f, 3}, .anchor_b = at},
      PrismaticJointDef{.a = plank, .b = other(4), .anchor = at},
      WheelJointDef{.a = plank, .b = other(5), .anchor = at},
      WeldJointDef{.a = other(6), .b = plank, .anchor = at},
      MouseJointDef{.body = plank, .anchor = at},
      PulleyJointDef{.a = plank,
                     .b = other(7),
                     .anchor_a = at,
                     .anchor_b = {2.5f, 7},
                     .pulley_a = {0, 9},
                     .pulley_b = {1, 9}},
      GearJointDef{.a = other(8), .b = plank}};
  std::vector<Joint> joints;
  joints.reserve(moving.size());
  for (const JointDef& def : moving) joints.push_back(world.add_joint(def));
  const Joint carried =
      world.add_joint(GearJointDef{.a = other(9), .b = other(10), .carrier = plank});
  const Joint motor = world.add_joint(MotorJointDef{other(11), plank});
  const Body floor = other(12);
  const Body ghost = other(13);
  world.add_joint(FrictionJointDef{floor, plank, 6, 1});
  world.add_joint(FilterJointDef{plank, ghost});

  const Body end = slice(plank, {2, 0}, {2, 1})[1];
  for (const Joint joint : joints) BOOST_CHECK(joint.a() == end || joint.b() == end);
  BOOST_CHECK(carried.carrier() == end && motor.b() == plank);
  BOOST_CHECK_EQUAL(ghost.joints().size(), 2U);
  BOOST_REQUIRE_EQUAL(floor.joints().size(), 2U);
  for (const Joint joint : floor.joints()) CHECK_NEAR(joint.max_force(), joint.b().mass(), 1e-5);
  for (int i = 0; i < 30; ++i) world.step();
  CHECK_NEAR(Totals(world.bodies()).energy, 0, 1e-8);
  CHECK_NEAR(distance(end.position(), at), 0, 1e-4);
}

BOOST_AUTO_TEST_CASE(a_fracture_is_finest_at_its_point_and_a_burst_adds_no_momentum) {
  Rig rig(frames[0], 0);
  const Results<Body> pieces =
      fracture(rig.crate({}, {4, 4}), {1.5f, 1.5f}, {.pieces = 200, .focus = 1, .burst = 3});
  BOOST_CHECK_EQUAL(pieces.size(), 200U);
  BOOST_CHECK_LT(rig.world.bodies_at({1.5f, 1.5f})[0].mass() * 5,
                 rig.world.bodies_at({-1.5f, -1.5f})[0].mass());
  const Totals totals(pieces);
  CHECK_NEAR(length(totals.momentum), 0, 1e-4);
  CHECK_NEAR(totals.angular_momentum, 0, 1e-4);
  BOOST_CHECK_GT(totals.energy, 10);
  BOOST_CHECK_LT(
      fracture(rig.crate({9, 0}, {0.1f, 0.1f}), {}, {.pieces = 1000, .thinnest = 0.01f}).size(),
      100U);

  // Pieces that lie flush do not push each other apart.
  Rig calm;
  calm.floor();
  const Results<Body> still = fracture(calm.crate({0, 5}, {2, 2}), {}, {.pieces = 30});
  calm.run(20);
  for (const Body piece : still)
    CHECK_NEAR(distance(piece.velocity(), still[0].velocity()), 0, 0.01);
}

BOOST_AUTO_TEST_CASE(a_soft_body_in_the_way_is_left_whole) {
  IN_EVERY_FRAME(frame) {
    for (const float size : {0.5f, 2.0f}) {
      Rig rig(frame);
      const Body ground = rig.block({0, -10}, {100, 20});
      const softbody::Jelly jelly = softbody::add_jelly(rig.world, rig.box({size, size}),
                                                        {.position = rig.to({0, size / 2})});
      rig.crate({0, size + 1});
      const std::size_t bodies = rig.world.bodies().size();
      BOOST_CHECK_EQUAL(slice(rig.world, rig.to({0.05f, -1}), rig.to({0.1f, 9})).size(), 2U);
      const float radius = size / 4;
      const Carving made = carve(rig.world, Circle{radius * frame.unit, rig.to({size / 2, 0})});
      CHECK_NEAR(made.area / (frame.unit * frame.unit), pi * radius * radius / 2, 1e-3);
      CHECK_REFUSED("soft body", fracture(jelly.skin()[0], {}));
      CHECK_REFUSED("soft body", make_breakable(jelly.nodes()[0], {.impulse = 1}));
      rig.run(10);
      BOOST_CHECK(jelly.valid() && ground.valid());
      BOOST_CHECK_EQUAL(rig.world.bodies().size(), bodies + 1);
    }
  }
}

BOOST_AUTO_TEST_CASE(bad_input_is_refused_and_changes_nothing) {
  Rig rig;
  const Body crate = rig.crate({});
  const Body hero = add_character(rig.world, {.position = {5, 0}}).body();
  const std::uint64_t hash = rig.world.state_hash();
  CHECK_REFUSED("different from from", slice(crate, {1, 1}, {1, 1}));
  CHECK_REFUSED("from", slice(crate, {not_a_number, 0}, {1, 1}));
  CHECK_REFUSED("thinnest", slice(crate, {}, {1, 1}, {.thinnest = 0}));
  CHECK_REFUSED("pieces is 0", fracture(crate, {}, {.pieces = 0}));
  CHECK_REFUSED("point", fracture(crate, {not_a_number, 0}));
  CHECK_REFUSED("character", fracture(hero, {}));
  CHECK_REFUSED("impulse", make_breakable(crate, {}));
  CHECK_REFUSED("generations", make_breakable(crate, {.impulse = 1, .generations = 0}));
  CHECK_REFUSED("not breakable", shatter(crate, {}));
  CHECK_REFUSED("radius", carve(crate, Circle{-1}));
  CHECK_REFUSED("no area", carve(crate, Segment{{}, {1, 0}}));
  CHECK_REFUSED("crosses", carve(rig.world, Outline{{{0, 0}, {1, 1}, {1, 0}, {0, 1}}}));
  CHECK_REFUSED("largest_loose", carve(crate, Circle{1}, {.largest_loose = -1}));
  CHECK_REFUSED("density", fill(crate, Circle{1}, {.shape = ShapeDef{.density = -1}}));
  CHECK_REFUSED("corner", fill(crate, Circle{1}, {.origin = {1e7, 0}}));
  CHECK_REFUSED("empty", slice(Body{}, {}, {1, 1}));
  BOOST_CHECK_EQUAL(rig.world.state_hash(), hash);
}

BOOST_AUTO_TEST_SUITE_END()
