#include "float_tour.hpp"

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

import jounce;
using namespace jounce;

namespace {

constexpr float tiny = 3e-40f;  // a denormal number
constexpr Vec2 point{0.7f, 2.1f}, push{0.3f, tiny};
constexpr Ray ray{{-9.1f, 2.3f}, {0.9f, -0.03f}};
constexpr Transform place{{0.1f, 2.2f}, Rotation::from_angle(0.3)};
const CharacterDef hero_def{.position = {-5.3f, 1.1f}};
const Outline outline{{{0.1f, 0}, {2.3f, 0.1f}, {1.1f, 0.7f}, {2.1f, 1.9f}, {0.3f, 1.7f}}};

class Tour {
 public:
  void geometry() {
    const Convex box(Box{.size = {1.1f, 0.7f}, .angle = 0.3f}), ball(Circle{.radius = 0.3f});
    note(mass_properties(box, 0.7f), mass_properties(ball, 0.7f), support(ball, {0.6f, 0.8f}));
    note(combine(mass_properties(box), mass_properties(ball)), contains(box, point));
    note(separation(box, place, ball, {}), separation(ball, {}, box, place));
    note(collide(box, place, box, {point}, 0.1f).normal, raycast(ray, box, place)->point);
    note(shapecast(ball, {}, ray, box, place)->distance);
    note(*time_of_impact(ball, {.travel = point, .turn = 0.3f}, box, {place}, 0.01f, 0.001f));
    note(decompose(outline).size(), convex_hull(outline.points).points.size());
    note(validate(BodyDef{.angle = std::numeric_limits<float>::quiet_NaN()}).has_value());
    note(validate(BodyDef{.linear_damping = -tiny}).has_value());
  }

  void building() {
    const Body ground = world_.add_body({.type = BodyType::fixed, .position = {-20.1f, -1.1f}});
    const TileGrid grid = ground.add_tile_grid(
        {.columns = 60, .rows = 1, .cell_size = {0.7f, 0.9f}, .cells = std::vector<TileId>(60, 1)});
    grid.set_tile({3, 0}, 0);
    note(grid.center_of({7, 0}), *grid.cell_at({0.3f, -0.7f}));
    ground.add_chain({.points = {{3.1f, 3.3f}, {1.7f, 3.1f}, {0.1f, 3.7f}}});
    body_ = world_.add_body({.position = {0.3f, 2.1f}, .angle = 0.7f, .velocity = push});
    shape_ = body_.add_shape(Box{.size = {1.3f, 0.9f}, .center = {0.1f, 0}}, {.density = 0.7f});
    const Body other = world_.add_body({.position = {2.3f, 2.9f}, .angle = -0.3f});
    other.add_outline(outline);
    other.scale(0.7f);
    joint_ = world_.add_joint(PrismaticJointDef{.a = body_, .b = other, .anchor = {1.1f, 2.3f}});
    lift_ = world_.add_body({.type = BodyType::kinematic, .position = {9.1f, 3.3f}});
    Registry(1.1f).add_body(world_, "box", {{"position", Vec2{14.1f, 0.7f}}});
    hero_ = add_character(world_, hero_def);
    particles_ = &world_.add_behavior<Particles>();
    particles_->add_rope({.from = {-15.1f, 6.3f}, .to = {-13.3f, 6.1f}, .segments = 7});
    grab_ = &world_.add_behavior<Grab>();
  }

  void changing() {
    body_.set_mass(1.7f);
    shape_.set_density(1.3f);
    shape_.set_geometry(Box{.size = {1.1f, 0.7f}, .center = {0.1f, 0}});
    body_.teleport({0.1f, 2.2f}, 0.3f);
    body_.apply_force(push, point);
    body_.apply_torque(0.1f);
    body_.apply_impulse(push, point);
    body_.apply_angular_impulse(0.07f);
    body_.set_constant_local_force(push);
    lift_.move_to({9.3f, 3.1f}, 0.1f);
    joint_.set_anchor_a({1.3f, 2.1f});
    joint_.set_spring(Spring{.hertz = 3.3f, .damping_ratio = 0.7f});
    hero_.set_up({0.1f, 0.9f});
    hero_.set_velocity(push);
    hero_.move({0.03f, -0.01f});
    note(hero_.resize({0.7f, 1.3f}), grab_->poke(1, point, push), grab_->press(0, point));
    particles_->teleport(particles_->particles()[3], {-14.3f, 6.7f});
    world_.set_gravity({tiny, -9.7f});
    world_.explode({.center = {1.3f, 1.1f}, .radius = 3.3f, .impulse_per_length = 0.1f});
  }

  void destroying() {
    using namespace destruction;
    const Body rock = world_.add_body({.position = {0.1f, 30.3f}, .angular_velocity = 0.7f});
    rock.add_shape(Capsule{.length = 5.1f, .radius = 1.3f});
    make_breakable(rock, {.impulse = 1.1f, .generations = 2});
    note(carve(rock, Circle{0.7f, {1.1f, 31.3f}}).area, fill(rock, outline, {.place = {{0, 31}}}));
    note(border(rock)[0].to, slice(rock, {-1.1f, 0}, {-1.1f, 1})[1].velocity());
    note(shatter(rock, point)[1].mass(), fracture(rock, point, {.burst = 0.3f})[1].velocity());
    note(rock.definition().angle, rock.shapes()[0].thickness());
  }

  void reading() {
    note(body_.position(), body_.angle(), body_.transform(), body_.center_of_mass());
    note(body_.to_world(point), body_.to_local(point), body_.velocity_at(point), body_.bounds());
    note(body_.mass(), body_.inertia(), body_.precise_position(), body_.next_sweep());
    note(body_.render_transform(), body_.render_angle(), body_.precise_render_position());
    note(shape_.bounds(), shape_.contains(point), separation(shape_, hero_.shape()));
    note(joint_.anchor_a(), joint_.anchor_b(), joint_.angle(), joint_.translation(),
         joint_.speed());
    note(hero_.velocity(), hero_.position(), hero_.try_move({0.3f, -0.7f}).movement);
    const ParticleId bead = particles_->particles()[2];
    note(particles_->render_position(bead), particles_->precise_position(bead));
    for (const Contact& contact : world_.contacts()) note(contact.normal);
  }

  void flowing() {
    auto& fluid = world_.add_behavior<fluids::Fluid>(fluids::FluidDef{.radius = 0.07f});
    fluid.fill(Circle{0.7f, {0.1f, 40.3f}}, {.velocity = {0.3f, 0.1f}});
    fluid.fill_outline({.points = {{1.1f, 40}, {2.3f, 40.1f}, {1.7f, 41.3f}}},
                       {.substance = fluids::sand});
    fluid.set_velocity(fluid.add({0.1f, 41.1f}), {700.1f, 0.3f});
    fluid.explode({.center = {0.3f, 40.1f}, .falloff = 0.7f, .impulse_per_length = 1.3f});
    note(fluid.drop_area(), fluid.sample({0.3f, 40.7f}).velocity, fluid.closest({9, 40})->position);
    note(fluid.raycast({{-3, 40.1f}, {1, 0.1f}})->normal,
         fluid.remove_in(Circle{0.3f, {0.1f, 40}}));
    world_.step();
    note(world_.state_hash());
  }

  void querying() {
    const Circle ball{.radius = 0.3f};
    note(world_.raycast(ray)->point, world_.raycast_all(ray)[0].distance);
    note(world_.shapecast(ball, ray)->point, world_.closest({7.7f, 7.1f})->point);
    note(world_.bodycast(body_, {0.1f, -0.9f})->distance, world_.overlap_point(point).size());
    note(world_.overlap_shape(ball, place).size(), world_.predict_path(body_).poses[9]);
    std::array<std::optional<QueryHit>, 1> hits;
    world_.raycast_batch(std::array{ray}, hits);
    note(hits[0]->normal);
  }

  void soft_bodies() {
    const softbody::Jelly jelly = softbody::add_jelly(
        world_, outline, {.position = {17.1f, 3.3f}, .angle = 0.3f, .spacing = 0.7f});
    jelly.apply_impulse(push, {17.3f, 3.7f});
    jelly.apply_force(push);
    jelly.set_angular_velocity(0.3f);
    jelly.teleport({17.3f, 3.1f}, 0.1f);
    note(jelly.center(), jelly.angle(), jelly.velocity(), jelly.angular_velocity(), jelly.area());
    note(jelly.strain(), jelly.bounds(), jelly.mesh().points[1], jelly.outline().points[1]);
    note(jelly.pin(point).anchor_a(), jelly.cut({9.1f, 3.1f}, {19.3f, 3.3f}).size());
  }

  void stepping() {
    const Snapshot past = world_.snapshot();
    world_.step();
    world_.restore(past);
    note(world_.advance(0.07f), world_.state_hash());
    World loaded;
    load(loaded, save_bytes(world_, {}, {.partial = true}));
    loaded.step();
    note(loaded.state_hash());
  }

  std::vector<std::byte> results;

 private:
  template <class... T>
  void note(const T&... values) {
    for (const auto bytes : {std::span<const std::byte>(std::as_bytes(std::span(&values, 1)))...})
      results.insert(results.end(), bytes.begin(), bytes.end());
  }

  World world_;
  Body body_, lift_;
  Shape shape_;
  Joint joint_;
  Character hero_;
  Particles* particles_ = nullptr;
  Grab* grab_ = nullptr;
};

}  // namespace

std::vector<std::byte> tour_of_the_api() {
  Tour tour;
  tour.geometry();
  tour.building();
  tour.changing();
  tour.destroying();
  tour.soft_bodies();
  tour.stepping();
  tour.flowing();
  tour.reading();
  tour.querying();
  return tour.results;
}
