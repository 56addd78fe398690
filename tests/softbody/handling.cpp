// Making soft bodies, using them, their events, and keeping them in snapshots and saves.
#include <cstdint>
#include <type_traits>
#include <variant>

#include "test.hpp"

import rig;

#include "soft.hpp"

using namespace soft;
using softbody::add_jelly;

BOOST_AUTO_TEST_SUITE(handling)

namespace {

float area_of(const Outline& outline) {
  float area = 0;
  for (const Polygon& piece : decompose(outline)) area += mass_properties(Convex(piece)).mass;
  return area;
}

/// Ragged, and with a hole if there is room.
Outline random_outline(Random& random) {
  const int corners = 5 + static_cast<int>(random.bits() % 40);
  Outline outline = star(corners, 1, 1);
  const float least = random.uniform(0.1f, 0.95f);
  for (Vec2& point : outline.points) point *= random.uniform(least, 1);
  if (least > 0.4f)
    outline.holes.push_back(star(3 + corners % 9, 0.7f * least, 0.5f * least).points);
  return outline;
}

/// The numbers of a behavior's part of a save, to be damaged one at a time.
class Tape final : public Archive {
 public:
  enum class Mark : std::uint8_t { open, close };
  using Item = std::variant<Mark, std::int64_t, double>;

  Tape(World& in, std::vector<Item>& items) : Archive(in, !items.empty()), items_(items) {}

 private:
  template <class Stored, class T>
  void pass(T& value) {
    if (!loading()) return items_.emplace_back(Stored{value}), void();
    value = static_cast<T>(std::get<Stored>(items_[at_++]));
  }
  void integer(std::int64_t& value) override { pass<std::int64_t>(value); }
  void real(float& value) override { pass<double>(value); }
  void real(double& value) override { pass<double>(value); }
  void text(std::string&) override {}
  void open() override {
    Mark mark = Mark::open;
    pass<Mark>(mark);
  }
  void close() override {
    if (!loading()) items_.emplace_back(Mark::close);
    for (int depth = 1; loading() && depth > 0;) {
      if (const Mark* mark = std::get_if<Mark>(&items_[at_++]))
        depth += *mark == Mark::open ? 1 : -1;
    }
  }
  bool at_end() override { return at_ == items_.size() || items_[at_] == Item(Mark::close); }

  std::vector<Item>& items_;
  std::size_t at_ = 0;
};

Resumable<> keep_score(Jelly me, State<int> score) {
  co_await hit(me);
  *score += 1;
  const softbody::Torn tear = co_await torn(me);
  *score += tear.jelly == me ? 10 : 0;
  co_await asleep(me);
  *score += 100;
}

/// A stone inside one soft body, a character on another, and a third that tears on a post.
State<int> build_show(World& world) {
  world.add_body({.type = BodyType::fixed, .position = {0, -1}}).add_shape(Box{.size = {200, 2}});
  world.add_body({.type = BodyType::fixed}).add_shape(Box{.size = {0.2f, 2}});
  const Jelly brittle = add_jelly(world, Box{.size = {1.5f, 1}},
                                  {.position = {0.1f, 3},
                                   .velocity = {0, -20},
                                   .substance = {.tear_strain = 0.4f},
                                   .spacing = 0.35f});
  add_jelly(world, Box{.size = {2, 1}}, {.position = {-9, 0.5f}, .spacing = 0.5f}).pin({-10, 0});
  start(add_character(world, {.position = {-9, 2}}), movement::run, add_axis(world));
  add_jelly(world, Box{.size = {1.5f, 1.5f}},
            {.position = {9, 0.75f}, .substance = softbody::blob, .spacing = 0.5f});
  world.add_body({.position = {9, 0.8f}}).add_shape(Box{.size = {0.2f, 0.2f}});
  const State<int> score = add_state(world, 0);
  start(brittle, keep_score, score);
  return score;
}

}  // namespace

BOOST_AUTO_TEST_CASE(any_outline_gets_a_mesh_that_fills_it_and_lies_still) {
  Random random(3);
  for (int i = 0; i < 60; ++i) {
    BOOST_TEST_INFO_SCOPE("outline " << i);
    World world({.gravity = {0, 0}});
    const Outline outline = random_outline(random);
    const float spacing = random.uniform(0.12f, 0.6f);
    const Jelly jelly = add_jelly(world, outline, {.density = 3, .spacing = spacing});
    const softbody::Mesh mesh = jelly.mesh();
    float area = 0;
    for (const auto& [a, b, c] : mesh.triangles) {
      const float own = cross(mesh.points[b] - mesh.points[a], mesh.points[c] - mesh.points[a]) / 2;
      BOOST_REQUIRE_GT(own, 0);
      area += own;
    }
    BOOST_CHECK_EQUAL(mesh.borders.size(), 1 + outline.holes.size());
    CHECK_NEAR(area, area_of(jelly.outline()), 1e-3);
    CHECK_NEAR(area, area_of(outline), 0.3 * spacing);
    CHECK_NEAR(jelly.mass(), 3 * area, 1e-3);
    for (int step = 0; step < 5; ++step) world.step();
    BOOST_CHECK_LT(jelly.strain(), 0.01f);
  }
}

BOOST_AUTO_TEST_CASE(a_geometry_keeps_its_area) {
  World world;
  for (const Geometry& geometry :
       {Geometry(Circle{2, {1, 1}}), Geometry(Capsule{3, 0.5f}), Geometry(Box{.size = {30, 0.1f}}),
        Geometry(Box{.size = {2, 1}, .radius = 0.3f}),
        Geometry(Triangle{{0, 0}, {5, 0}, {0, 0.4f}})}) {
    const MassProperties expected = mass_properties(Convex(geometry));
    const Jelly jelly = add_jelly(world, geometry);
    CHECK_NEAR(jelly.rest_area() / expected.mass, 1, 0.02);
    CHECK_NEAR(distance(jelly.center(), expected.center), 0, 0.01);
  }
}

BOOST_AUTO_TEST_CASE(it_is_pushed_moved_and_found_as_one_thing) {
  Rig s({}, 0);
  const Jelly jelly = add_jelly(s.world, Box{.size = {2, 1}}, {.position = {1, 2}, .name = "cube"});
  jelly.apply_impulse({2, 0});
  jelly.apply_force({0, 120});
  s.run(1);
  CHECK_NEAR(distance(jelly.velocity(), {1, 1}), 0, 1e-4);
  jelly.apply_impulse({0, 1}, jelly.center() + Vec2{1, 0});
  CHECK_NEAR(jelly.angular_velocity(), 1 / (2 * 5 / 12.0), 0.08);
  jelly.set_velocity({});
  jelly.set_angular_velocity(0);
  jelly.teleport({10, 0}, pi / 2);
  s.run(10);
  CHECK_NEAR(distance(jelly.center(), {10, 0}), 0, 1e-3);
  CHECK_NEAR(distance(jelly.body().position(), {10, 0}), 0, 1e-3);
  CHECK_NEAR(jelly.angle(), pi / 2, 1e-3);
  BOOST_CHECK_LT(jelly.strain(), 1e-3f);

  const auto seen = s.world.raycast({{0, 0.3f}, {1, 0}});
  CHECK_NEAR(seen->distance, 9.5, 0.005);
  BOOST_CHECK(softbody::jelly_of(seen->body) == jelly);
  BOOST_CHECK(softbody::jelly_of(*s.world.find_body("cube")) == jelly);
  BOOST_CHECK(!softbody::jelly_of(s.crate({0, 9})));
  BOOST_CHECK(softbody::jelly_at(s.world, {10.4f, 0.9f}) == jelly);
  BOOST_CHECK(!softbody::jelly_at(s.world, {10.6f, 0}));

  jelly.add_tag("light");
  s.world.add_behavior<ConstantAcceleration>(ConstantAccelerationDef{{0, 3}, {.tag = "light"}});
  const Jelly piece = jelly.cut({9, 0.3f}, {11, 0.3f})[0];
  piece.teleport({20, 0});
  s.run(60);
  CHECK_NEAR(piece.velocity().y, 3, 1e-3);
  BOOST_CHECK_EQUAL(piece.body().name(), "cube");

  SvgRenderer picture(Camera::fitting(inflate(piece.bounds(), 1), {200, 200}));
  const std::size_t blank = picture.document().size();
  draw(s.world, picture);
  BOOST_CHECK_GT(picture.document().size(), blank + 30 * piece.mesh().triangles.size());
}

BOOST_AUTO_TEST_CASE(it_comes_to_rest_within_bounds_and_under_an_integrator) {
  World world;
  world.add_behavior<Bounds>(BoundsDef{.region = {{-5, 0}, {5, 9}}, .restitution = 0.5f});
  world.add_behavior<Integration>();
  const Jelly jelly = add_jelly(world, Box{.size = {1, 1}}, {.position = {0, 1}, .spacing = 0.35f});
  for (int step = 0; step < 700; ++step) world.step();
  BOOST_CHECK_LT(length(jelly.velocity()), 0.01f);
  CHECK_NEAR(jelly.center().y, 0.49, 0.01);
}

BOOST_AUTO_TEST_CASE(a_body_that_it_is_pinned_to_may_lie_in_it) {
  Rig s;
  const Jelly jelly = add(s, slab({1, 1}));
  const Body handle = s.crate({0, -0.5f}, {0.3f, 0.6f});
  jelly.pin_all({{-0.6f, 0.49f}, {0.6f, 0.6f}});
  const Joint pin = jelly.pin({0, -0.3f}, handle);
  BOOST_CHECK(settles(s.world, 900));
  BOOST_CHECK(jelly.contains(handle.to_world({0, 0.25f})));
  CHECK_NEAR(length(pin.force()), 10 * handle.mass(), 0.05);
  pin.destroy();
  s.run(60);
  BOOST_CHECK_LT(handle.position().y, -2);
}

BOOST_AUTO_TEST_CASE(its_events_are_those_of_the_whole) {
  Rig s;
  const Body floor = s.floor();
  const Body zone = s.block({0, 2}, {4, 0.2f}, {.sensor = true});
  const Jelly lower = add(s, slab({2, 1}), {.position = {0, 3}, .substance = {.damping = 30}});
  std::string story;
  const auto watch = [&](int steps) {
    story.clear();
    for (int step = 0; step < steps; ++step) {
      s.world.step();
      for (const softbody::JellyEvent& event : softbody::events(s.world)) {
        if (std::visit([](const auto& one) { return one.jelly; }, event) != lower) continue;
        story += "TPHEXRSW"[event.index()];
        if (const auto* in = std::get_if<softbody::Entered>(&event))
          BOOST_CHECK(in->sensor == zone);
        const auto* blow = std::get_if<softbody::Struck>(&event);
        if (blow == nullptr || blow->other != floor || blow->speed < 5) continue;
        CHECK_NEAR(blow->speed, std::sqrt(2 * 10 * 2.5), 0.2);
        CHECK_NEAR(blow->normal.y, 1, 1e-3);
      }
    }
  };
  watch(45);
  BOOST_CHECK_EQUAL(story, "EXTH");
  watch(400);
  BOOST_CHECK(story.ends_with("TS") || story.ends_with("THS"));

  const Jelly upper = add(s, slab({1, 0.5f}), {.position = {0, 1.25f}});
  watch(30);
  BOOST_CHECK_EQUAL(story, "WT");
  BOOST_CHECK_EQUAL(lower.touching().size(), 2U);
  BOOST_CHECK(upper.touching()[0] == lower.body());
  upper.destroy();
  lower.cut({0, 2}, {0, 0.5f});
  watch(1);
  BOOST_CHECK_EQUAL(story, "RP");
}

BOOST_AUTO_TEST_CASE(a_script_resumes_in_the_step_of_its_event) {
  World world;
  const State<int> score = build_show(world);
  while (*score == 0) world.step();
  BOOST_CHECK(std::ranges::any_of(softbody::events(world), [](const softbody::JellyEvent& event) {
    return std::holds_alternative<softbody::Struck>(event);
  }));
  BOOST_CHECK(settles(world, 1500));
  BOOST_CHECK_EQUAL(*score, 111);
}

BOOST_AUTO_TEST_CASE(it_rolls_back_saves_and_gives_the_same_bits_on_any_threads) {
  SaveTypes types;
  types.add_script("keep_score", keep_score);
  World world, threaded({.threads = 3, .simd = Simd::portable}), loaded;
  build_show(world);
  build_show(threaded);
  std::vector<Snapshot> snapshots;
  std::vector<std::uint64_t> hashes;
  for (int step = 0; step < 60; ++step) {
    snapshots.push_back(world.snapshot());
    if (step % 6 == 0) load(loaded, save_bytes(world, types), types);
    for (World* each : {&world, &threaded, &loaded}) each->step();
    hashes.push_back(world.state_hash());
    BOOST_REQUIRE_EQUAL(threaded.state_hash(), hashes.back());
    BOOST_REQUIRE_EQUAL(loaded.state_hash(), hashes.back());
  }
  BOOST_CHECK_GT(softbody::jellies(world).size(), 3U);
  for (const int first : {30, 0, 9}) {
    world.restore(snapshots[first]);
    for (int step = first; step < first + 20; ++step) {
      world.step();
      BOOST_REQUIRE_EQUAL(world.state_hash(), hashes[step]);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_restore_to_before_the_first_leaves_no_trace) {
  World world;
  const std::uint64_t empty = world.state_hash();
  const Snapshot nothing = world.snapshot();
  const Jelly jelly = add_jelly(world, Circle{1});
  jelly.pin({});
  for (int step = 0; step < 60; ++step) world.step();
  world.restore(nothing);
  BOOST_CHECK(!jelly.valid());
  BOOST_CHECK_EQUAL(world.state_hash(), empty);
}

BOOST_AUTO_TEST_CASE(a_damaged_save_is_refused_or_harmless) {
  Rig s;
  s.floor();
  add(s, slab({1, 0.6f}), {.position = {0, 0.3f}, .substance = {.tear_strain = 1}, .spacing = 0.5f})
      .pin({});
  s.run(3);
  const Snapshot past = s.world.snapshot();
  Behavior& system = softbody::JellySystem::of(s.world);
  std::vector<Tape::Item> items;
  Tape out(s.world, items);
  system.archive(out);
  int refused = 0;
  for (std::size_t i = 0; i < 3 * items.size(); ++i) {
    std::vector<Tape::Item> damaged = items;
    Tape::Item& item = damaged[i / 3];
    if (auto* whole = std::get_if<std::int64_t>(&item)) *whole += std::array{1, -1, 9999}[i % 3];
    if (auto* real = std::get_if<double>(&item))
      *real = std::array<double, 3>{not_a_number, 0, -3e30}[i % 3];
    if (std::holds_alternative<Tape::Mark>(item)) continue;
    s.world.restore(past);
    Tape in(s.world, damaged);
    system.archive(in);
    refused += in.error() ? 1 : 0;
    if (!in.error()) BOOST_CHECK_EQUAL(message_of([&] { s.run(2); }), "");
  }
  BOOST_CHECK_GT(refused, 100);
}

BOOST_AUTO_TEST_CASE(destroying_any_of_it_destroys_all_of_it) {
  for (int part = 0; part < 8; ++part) {
    Rig s;
    s.floor();
    const Jelly jelly = add(s, slab({1, 1}), {.position = {0, 0.5f}, .spacing = 0.35f});
    if (part >= 4) BOOST_CHECK(settles(s.world, 400));
    if (part % 4 == 0) jelly.destroy();
    if (part % 4 == 1) jelly.body().destroy();
    if (part % 4 == 2) jelly.node_near({0, 0.5f}).destroy();
    if (part % 4 == 3) jelly.skin()[3].set_enabled(false);
    BOOST_CHECK(!jelly.valid());
    CHECK_REFUSED("Jelly::center: the handle", jelly.center());
    s.run(1);
    BOOST_CHECK_EQUAL(s.world.bodies().size(), 1U);
    BOOST_CHECK(s.world.joints().empty());
  }
}

BOOST_AUTO_TEST_CASE(misuse_is_refused_and_changes_nothing) {
  World world;
  const Circle ball{1};
  const Jelly jelly = add_jelly(world, ball);
  const std::uint64_t hash = world.state_hash();
  CHECK_REFUSED("stiffness", add_jelly(world, ball, {.substance = {.stiffness = 0}}));
  CHECK_REFUSED("density", add_jelly(world, ball, {.density = not_a_number}));
  CHECK_REFUSED("a mass", add_jelly(world, ball, {.density = 1e-12f}));
  CHECK_REFUSED("wider spacing", add_jelly(world, ball, {.spacing = 1e-3f}));
  CHECK_REFUSED("position", add_jelly(world, ball, {.position = {1e12f, 0}}));
  CHECK_REFUSED("velocity", add_jelly(world, ball, {.velocity = {1e12f, 0}}));
  CHECK_REFUSED("Segment", add_jelly(world, Segment{{0, 0}, {1, 0}}));
  CHECK_REFUSED("Outline", add_jelly(world, Outline{{{0, 0}, {1, 1}, {1, 0}, {0, 1}}}));
  CHECK_REFUSED("tear_strain", jelly.set_substance({.tear_strain = 0}));
  CHECK_REFUSED("friction", jelly.set_material({.friction = -1}));
  CHECK_REFUSED("velocity", jelly.set_velocity({not_a_number, 0}));
  CHECK_REFUSED("position", jelly.teleport({not_a_number, 0}));
  CHECK_REFUSED("point", jelly.cut({not_a_number, 0}, {}));
  CHECK_REFUSED("pin it to a node", jelly.pin({}, jelly.body()));
  CHECK_REFUSED("empty", Jelly().area());
  BOOST_CHECK_EQUAL(world.state_hash(), hash);
}

BOOST_AUTO_TEST_SUITE_END()
