// Carving and filling.
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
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

BOOST_AUTO_TEST_SUITE(carving_tests)

namespace {

constexpr ShapeDef ice{.material = {.friction = 0}};

Box box_at(const Rig& rig, Vec2 center, Vec2 size) { return {rig.box(size).size, rig.to(center)}; }
Circle disc_at(const Rig& rig, Vec2 center, float radius) {
  return {radius * rig.frame.unit, rig.to(center)};
}
Body add_ground(Rig& rig, const ShapeDef& def = {}) { return rig.block({0, -10}, {100, 20}, def); }

/// Which points of a level are solid. Each row is shifted, so that no edge lines up with the
/// points.
class Raster {
 public:
  Raster(Vec2 size, float pitch)
      : pitch_(pitch),
        columns_(static_cast<int>(size.x / pitch)),
        rows_(static_cast<int>(size.y / pitch)),
        solid_(static_cast<std::size_t>(columns_) * rows_, true) {}

  [[nodiscard]] Vec2 point(int column, int row) const {
    return Vec2{static_cast<float>(column) + static_cast<float>(row * 37 % 64 * 2 + 1) / 128,
                static_cast<float>(row) + static_cast<float>(column * 27 % 64 * 2 + 1) / 128} *
           pitch_;
  }
  void paint(Vec2 center, float reach, bool solid, FunctionRef<bool(Vec2)> inside) {
    const auto cell = [&](float x, int count) {
      return std::clamp(static_cast<int>(x / pitch_), 0, count - 1);
    };
    for (int row = cell(center.y - reach, rows_); row <= cell(center.y + reach, rows_); ++row) {
      for (int i = cell(center.x - reach, columns_); i <= cell(center.x + reach, columns_); ++i) {
        if (inside(point(i, row))) solid_[row * columns_ + i] = solid;
      }
    }
  }
  [[nodiscard]] double area() const {
    return static_cast<double>(std::ranges::count(solid_, true)) * pitch_ * pitch_;
  }
  /// The share of some of its points at which the world disagrees.
  [[nodiscard]] double mismatch(const World& world) const {
    int wrong = 0;
    int count = 0;
    for (int i = 0; i < columns_ * rows_; i += 97, ++count)
      wrong +=
          world.overlap_point(point(i % columns_, i / columns_)).size() != (solid_[i] ? 1U : 0U);
    return static_cast<double>(wrong) / count;
  }

 private:
  float pitch_;
  int columns_;
  int rows_;
  std::vector<bool> solid_;
};

/// Churns the ground under and about y = 0, and then shaves it flat.
Body add_shaved_ground(Rig& rig, Random& random) {
  const Body ground = add_ground(rig, ice);
  for (int i = 0; i < 60; ++i) {
    const Vec2 center{random.uniform(-12, 12), -0.5f};
    const Vec2 offset = random.direction() * 0.5f;
    const Circle disc = disc_at(rig, center + offset, random.uniform(0.3f, 1));
    carve(ground, disc, {.largest_loose = 0});
    fill(ground, Circle{disc.radius * 1.1f, disc.center});
  }
  float x = -14;
  while (x < 14) {
    carve(ground, box_at(rig, {x, 1}, {2, 3}), {.largest_loose = 0});
    x += random.uniform(0.3f, 1.5f);
  }
  return ground;
}

}  // namespace

// The benchmark does this with 10,000.
BOOST_AUTO_TEST_CASE(random_carves_and_fills_agree_with_a_raster) {
  constexpr Vec2 size{40, 25};
  World world;
  const Body ground = world.add_body({.type = BodyType::fixed, .position = {7, -3}, .angle = 0.4f});
  ground.add_shape(Box{size, ground.to_local(size / 2), -0.4f});
  Raster raster(size, 0.025f);
  Random random(1);
  double told = size.x * size.y;
  for (int i = 0; i < 1200; ++i) {
    const float s = random.uniform(0.1f, 1);
    const Vec2 at{random.uniform(2, size.x - 2), 0};
    const Transform place{at + Vec2{0, random.uniform(2, size.y - 2)},
                          Rotation::from_angle(random.uniform(0, 7))};
    const bool fills = random.chance(0.3f);
    const auto apply = [&](const auto& brush, FunctionRef<bool(Vec2)> inside) {
      told += fills ? fill(ground, brush, {.place = place})
                    : -carve(ground, brush, {.place = place, .largest_loose = 0}).area;
      raster.paint(place.position, 1.5f * s, fills,
                   [&](Vec2 p) { return inside(place.to_local(p)); });
    };
    if (i % 4 == 0) apply(Circle{s}, [&](Vec2 p) { return length(p) < s; });
    if (i % 4 == 1)
      apply(Box{{2 * s, s}}, [&](Vec2 p) { return std::abs(p.x) < s && std::abs(p.y) < s / 2; });
    if (i % 4 == 2)
      apply(Capsule{2 * s, s / 4},
            [&](Vec2 p) { return distance(p, {std::clamp(p.x, -s, s), 0}) < s / 4; });
    if (i % 4 == 3)
      apply(Outline{{{-s, -s}, {s, -s}, {s, s}, {0, 0}, {-s, s}}},
            [&](Vec2 p) { return std::abs(p.x) < s && p.y > -s && p.y < std::abs(p.x); });
  }
  CHECK_NEAR(area_of(ground) / raster.area(), 1, 3e-4);
  CHECK_NEAR(area_of(ground) / told, 1, 1e-5);
  BOOST_CHECK_LT(raster.mismatch(world), 0.003);
  BOOST_CHECK_LT(ground.shape_count(), 9000U);

  // The border encloses the same area, so it has every edge and no seam.
  double enclosed = 0;
  for (const Segment& edge : border(ground))
    enclosed += (double{edge.from.x} * edge.to.y - double{edge.from.y} * edge.to.x) / 2;
  CHECK_NEAR(enclosed / told, 1, 1e-4);
}

BOOST_AUTO_TEST_CASE(terrain_that_was_made_in_any_way_can_be_carved) {
  const Points corners{{-8, -4}, {8, -4}, {8, 0}, {-8, 0}};
  for (int form = 0; form < 6; ++form) {
    BOOST_TEST_INFO_SCOPE("form " << form);
    World world;
    const PrecisePoint site{form % 2 == 0 ? 0 : -1e7, 0};
    const auto add_body = [&] { return world.add_body({.type = BodyType::fixed, .origin = site}); };
    const Body ground = add_body();
    TileGrid grid;
    if (form == 0) ground.add_shape(Polygon{corners});
    if (form == 1) ground.add_outline({corners});
    if (form == 2)
      grid = ground.add_tile_grid(
          {.columns = 16, .rows = 4, .origin = {-8, -4}, .cells = std::vector<TileId>(64, 1)});
    if (form == 3 || form == 4) {
      ground.add_chain({corners, true, form == 3});
      ground.add_chain({{{5, -2}, {5, -1}, {6, -1}, {6, -2}}, true, form == 3});
      ground.add_chain({{{9, 9}, {12, 9}, {12, 12}}});
      fill_chains(ground);
    }
    for (int i = 0; i < 16 && form == 5; ++i)
      add_body().add_shape(Box{{1, 4}, {static_cast<float>(i) - 7.5f, -2}});
    const Carving made = carve(world, Circle{1.5f, {0.2f, 0}}, {.filter = {.origin = site}});
    BOOST_CHECK(made.loose.empty());
    CHECK_NEAR(made.area, pi * 1.125f, 1e-3);
    CHECK_NEAR(Totals(world.bodies()).area + made.area, form == 3 || form == 4 ? 63 : 64, 1e-3);
    CHECK_NEAR(world.raycast({{0.2f, 5}, {0, -1}}, {.origin = site})->point.y, -1.5f, 0.01);
    if (form == 2) BOOST_CHECK(grid.tile({8, 3}) == 0 && grid.tile({8, 0}) == 1);
    if (form != 0) continue;
    float length = 0;
    for (const Segment& edge : border(ground, Aabb{{0.2f, -2}, {3, 1}}))
      length += distance(edge.from, edge.to);
    CHECK_NEAR(length, 0.75f * pi + 1.3f, 0.02);
  }
}

BOOST_AUTO_TEST_CASE(what_comes_loose_falls_and_nothing_else_does) {
  IN_EVERY_FRAME(frame) {
    Rig rig(frame);
    const Body ground = add_ground(rig, {.material = {.id = 3}});
    ground.add_tag("earth");
    for (const float x : {-3.0f, 3.0f}) fill(ground, box_at(rig, {x, 2}, {1, 4}));
    fill(ground, box_at(rig, {0, 4.5f}, {7, 1}));
    fill(ground, box_at(rig, {6, 2}, {3, 1}));  // afloat
    ground.add_shape(disc_at(rig, {0, 15.2f}, 0.3f), {.sensor = true});
    const Body lamp = rig.ball({0, 3}, 0.2f);
    const Joint cord = rig.world.add_joint(RevoluteJointDef{ground, lamp, rig.to({0, 4.1f})});
    const Body kite = rig.ball({0, 9}, 0.2f);
    const Joint string = rig.world.add_joint(RevoluteJointDef{ground, kite, rig.to({0, 10})});

    BOOST_CHECK(carve(ground, disc_at(rig, {-3, 2}, 0.8f)).loose.empty());
    const Carving made = carve(ground, disc_at(rig, {3.5f, 2}, 1.3f));
    BOOST_REQUIRE_EQUAL(made.loose.size(), 1U);
    const Body arch = made.loose[0];
    BOOST_CHECK(arch.type() == BodyType::dynamic && arch.has_tag("earth"));
    BOOST_CHECK(arch.shapes()[0].material().id == 3 &&
                std::ranges::any_of(arch.shapes(), &Shape::sensor));
    BOOST_CHECK(cord.a() == arch && string.a() == ground);
    CHECK_NEAR(arch.mass(), 9.1f, 0.1);
    const float height = rig.position(arch).y;
    rig.run(30);
    BOOST_CHECK_LT(rig.position(arch).y, height - 0.8f);
    BOOST_CHECK(rig.world.bodies_at(rig.to({7, 2}))[0] == ground);

    // The halves of the level are too large to fall.
    BOOST_CHECK(carve(ground, box_at(rig, {-20, -10}, {1, 30})).loose.empty());
  }
}

BOOST_AUTO_TEST_CASE(the_anchor_and_other_fixed_bodies_hold_what_touches_them) {
  const Box low{{3, 0.5f}, {0, 2}};
  for (int way = 0; way < 4; ++way) {
    BOOST_TEST_INFO_SCOPE("way " << way);
    Rig rig;
    const Body post = rig.block({0, 5}, {1, 10});
    CarveDef def;
    if (way == 1) def.anchor = Aabb{{-5, -1}, {5, 0.1f}};
    if (way >= 2) rig.block({0, -0.05f}, {20, 0.1f}, {.filter = {.category = 2}});
    def.filter.mask = 1;
    const Carving made = way == 3 ? carve(rig.world, low, def) : carve(post, low, def);
    BOOST_REQUIRE_EQUAL(made.loose.size(), 1U);
    CHECK_NEAR(made.loose[0].mass(), way == 0 ? 1.75f : 7.75f, 1e-4);
    if (way == 0) continue;
    BOOST_CHECK(carve(post, Box{{3, 1}}, def).loose[0] == post);
    BOOST_CHECK(post.type() == BodyType::dynamic);
  }
  // A sign on an island does not hold it up, and a corner is no hold.
  Rig rig;
  const Body island = rig.block({0, -1}, {10, 2});
  const Body sign = rig.block({4, 0.5f}, {0.2f, 1});
  BOOST_CHECK(carve(island, Circle{0.5f, {4, 0}}).loose.empty());
  fill(island, Box{{2, 2}, {0, 1}});
  BOOST_CHECK(carve(island, Box{{1, 1}, {-0.5f, 0.5f}}).loose.empty());
  BOOST_CHECK_EQUAL(carve(island, Box{{1, 1}, {0.5f, 1.5f}}).loose.size(), 1U);
  BOOST_CHECK(sign.type() == BodyType::fixed);
}

// Against a flood fill of the cells that are left.
BOOST_AUTO_TEST_CASE(in_a_mine_of_tiles_just_the_unsupported_ones_fall) {
  constexpr int n = 24;
  World world;
  const Body ground = world.add_body({.type = BodyType::fixed});
  ground.add_tile_grid({.columns = n, .rows = n, .cells = std::vector<TileId>(n * n, 1)});
  std::vector<bool> solid(n * n, true);
  Random random(5);
  std::size_t fallen = 0;
  for (int dig = 0; dig < 330; ++dig) {
    const int cell = random.integer(n, n * n - 1);
    const int row = cell / n;
    const Vec2 center{static_cast<float>(cell % n) + 0.5f, static_cast<float>(row) + 0.5f};
    const Carving made = carve(ground, Box{{1, 1}, center},
                               {.largest_loose = unlimited, .anchor = Aabb{{0, 0}, {n, 0.5f}}});
    for (const Body piece : made.loose) piece.destroy();
    fallen += made.loose.size();
    solid[cell] = false;
    std::vector<bool> held(n * n);
    for (std::vector<int> open{0}; !open.empty();) {
      const int i = open.back();
      open.pop_back();
      if (i < 0 || i >= n * n || !solid[i] || held[i]) continue;
      held[i] = true;
      open.insert(open.end(), {i - n, i + n, i % n > 0 ? i - 1 : i, i % n < n - 1 ? i + 1 : i});
    }
    solid = held;
    BOOST_REQUIRE_SMALL(area_of(ground) - static_cast<double>(std::ranges::count(held, true)),
                        1e-3);
  }
  BOOST_CHECK_GT(fallen, 10U);
}

BOOST_AUTO_TEST_CASE(a_dynamic_body_loses_mass_and_its_points_move_as_they_did) {
  for (const bool given : {false, true}) {
    Rig rig(frames[0], 0);
    const Body bar = rig.crate({}, {6, 1});
    if (given) bar.set_mass(60);
    const Body hook = rig.ball({0, 5});
    const Joint lost = rig.world.add_joint(RevoluteJointDef{bar, hook, {1, 0}});
    const Joint kept = rig.world.add_joint(RevoluteJointDef{hook, bar, {2.5f, 0}});
    bar.set_velocity({1, 0});
    bar.set_angular_velocity(2);
    const Carving made = carve(rig.world, Box{{1, 3}, {1, 0}});
    BOOST_REQUIRE_EQUAL(made.loose.size(), 1U);
    const float density = given ? 10 : 1;
    CHECK_NEAR(bar.mass(), 3.5f * density, 1e-4);
    CHECK_NEAR(made.loose[0].mass(), 1.5f * density, 1e-4);
    for (const Body piece : {bar, made.loose[0]})
      CHECK_NEAR(distance(piece.velocity_at({2, 0}), {1, 4}), 0, 1e-5);
    BOOST_CHECK(!lost.valid() && kept.b() == made.loose[0]);
    CHECK_NEAR(fill(bar, Box{{2, 1}, {-3, 0}}), 1, 1e-5);
    CHECK_NEAR(bar.mass(), 4.5f * density, 1e-4);
    BOOST_CHECK_EQUAL(fill(bar, Circle{0.2f}), 0);
    carve(bar, Circle{9});
    BOOST_CHECK(!bar.valid());
    rig.run(1);
    BOOST_CHECK_EQUAL(events<Reshaped>(rig.world).size(), 3U);
  }
}

BOOST_AUTO_TEST_CASE(sleepers_fall_into_a_hole_and_those_far_from_it_sleep_on) {
  IN_EVERY_FRAME(frame) {
    Rig rig(frame);
    const Body ground = add_ground(rig);
    carve(ground, disc_at(rig, {1, -6}, 1));
    const Body crate = rig.crate({0, 0.5f});
    const Body far = rig.crate({40, 0.5f});
    const Character hero = add_character(rig.world, {.position = rig.to({1.5f, 0.82f})});
    rig.run(90);
    BOOST_REQUIRE(crate.sleeping() && far.sleeping());
    carve(rig.world, box_at(rig, {0.8f, -0.999f}, {4, 2}), {.filter = {.ignore = crate}});
    BOOST_CHECK(far.sleeping());
    rig.run(60);
    CHECK_NEAR(rig.position(crate).y, -1.5f, 0.02);
    CHECK_NEAR(rig.from(hero.position()).y, -1.2f, 0.03);
    rig.run(60);
    fill(ground, box_at(rig, {0, -2}, {1.4f, 0.5f}));
    rig.run(60);
    CHECK_NEAR(rig.position(crate).y, -1.25f, 0.02);
    const float mound = fill(ground, disc_at(rig, {40, 0}, 2), {.around_bodies = true});
    CHECK_NEAR(mound / frame.unit / frame.unit, 2 * pi - 1, 0.01);
    rig.run(60);
    BOOST_CHECK(far.sleeping() && distance(rig.position(far), {40, 0.5f}) < 0.01f);
  }
}

BOOST_AUTO_TEST_CASE(nothing_catches_on_ground_that_was_carved_flat) {
  // The first six have needles, wedges or faces at 45 degrees just under the surface.
  for (const int level : {24, 27, 46, 56, 82, 401, 1, 2}) {
    Random random(level);
    Rig rig(frames[level < 3 ? level : 0]);
    add_shaved_ground(rig, random);
    for (int run = 0; run < 27; ++run) {
      const float size = std::array{0.1f, 0.5f, 2.0f}[run % 3];
      const float speed =
          std::array{3.0f, 17.0f, 40.0f}[run / 3 % 3] * (run / 9 == 1 ? -1.0f : 1.0f);
      BOOST_TEST_INFO_SCOPE("level " << level << ", run " << run << ", size " << size << ", speed "
                                     << speed);
      const Vec2 from{speed > 0 ? -10.0f : 10.0f, size / 2 - 0.5f};
      const Body slider =
          run < 18 ? rig.crate(from, {size, size}, ice) : rig.ball(from, size / 2, ice);
      rig.run(5);
      slider.set_velocity(rig.to({speed, 0}));
      rig.run(static_cast<int>(60 * 20 / std::abs(speed)));
      CHECK_NEAR(rig.velocity(slider).x / speed, 1, 2e-3);
      CHECK_NEAR(rig.position(slider).y, from.y, 0.003);
      slider.destroy();
    }
    for (const CharacterForm form : {CharacterForm::box, CharacterForm::capsule}) {
      const Character hero = add_character(
          rig.world, {.position = rig.to({-10, 0.32f}), .form = form, .step_height = 0});
      rig.run(10);
      for (int step = 0; step < 200; ++step) {
        hero.set_velocity(rig.to({6, 0}));
        rig.run(1);
        BOOST_REQUIRE(hero.grounded() && !hero.wall());
      }
      CHECK_NEAR(rig.from(hero.position()).x, 10, 0.01);
      hero.destroy();
    }
  }
}

// A chain along the same border has no seams at all.
BOOST_AUTO_TEST_CASE(a_crater_is_as_smooth_as_a_chain) {
  Random random(8);
  for (int i = 0; i < 24; ++i) {
    const float radius = random.uniform(2, 6);
    const float size = random.uniform(0.2f, 1);
    BOOST_TEST_INFO_SCOPE("case " << i << ", radius " << radius << ", size " << size);
    std::array<float, 2> heights{};
    for (const bool chain : {false, true}) {
      Rig rig;
      const Body ground = add_ground(rig, ice);
      for (const float share : {0.5f, 0.8f, 1.0f})
        carve(ground, Circle{radius * share, {1 - share, 0}});
      if (chain) {
        const Body line =
            rig.world.add_body({.type = BodyType::fixed, .position = ground.position()});
        for (const Segment& edge : border(ground))
          line.add_shape(Segment{edge.from, edge.to, true}, ice);
        ground.destroy();
      }
      const Vec2 from{0, size * 0.55f - radius};
      const Body slider =
          i % 2 == 0 ? rig.crate(from, {size, size}, ice) : rig.ball(from, size / 2, ice);
      rig.run(20);
      slider.set_velocity({std::sqrt(10 * radius), 0});
      for (int step = 0; step < 60; ++step) {
        rig.run(1);
        heights[chain] = std::max(heights[chain], slider.position().y + radius - size / 2);
      }
    }
    BOOST_CHECK_GT(heights[0], 0.95f * heights[1]);
    BOOST_CHECK_GT(heights[0], 0.35f * radius);
  }
}

BOOST_AUTO_TEST_SUITE_END()
