module;
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>
module jounce.fluids;

import jounce.physics;
import :cloud;
import :state;
import :surroundings;

namespace jounce::fluids {
namespace {

/// The world is asked for shapes once for each square of this many rows that has particles.
constexpr int tile_shift = 3;
/// The share of its mean squares that a coupling keeps from one step to the next.
constexpr float memory = 0.7f;
/// A proxy is at most this many times as heavy as its body.
constexpr float max_holding = 1e4f;
/// Seconds, over which the force on a body is averaged.
constexpr float force_smoothing_time = 0.15f;
/// A sleeping body wakes when the mean force on it has changed by this share of its load, or the
/// force of one step by ten times that.
constexpr float waking_share = 0.04f;

Axes velocity_of(Body body) {
  return {body.velocity().x, body.velocity().y, body.angular_velocity()};
}

/// With the torque as a force at the body's edge.
float size_of(const Axes& force, float extent) {
  return length({force[0], force[1]}) + (extent > 0 ? std::abs(force[2]) / extent : 0);
}

Axes difference(const Axes& a, const Axes& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }

bool is_finite(const Axes& axes) {
  return std::ranges::all_of(axes, [](float value) { return std::isfinite(value); });
}

}  // namespace

Nearest nearest(ConvexView shape, Vec2 point) {
  const std::size_t count = shape.corners.size();
  std::size_t best = 0;
  float outside = dot(point - shape.corners[0].point, shape.corners[0].normal);
  for (std::size_t k = 1; k < count; ++k) {
    const float separation = dot(point - shape.corners[k].point, shape.corners[k].normal);
    if (separation > outside) outside = separation, best = k;
  }
  const Corner& from = shape.corners[best];
  const Vec2 to = shape.corners[best + 1 == count ? 0 : best + 1].point;
  const Vec2 edge = to - from.point;
  const bool before = dot(point - from.point, edge) <= 0, after = dot(point - to, edge) >= 0;
  if ((count > 2 && outside <= 0) || (!before && !after))
    return {outside - shape.radius, from.normal};
  const Vec2 away = point - (before ? from.point : to);
  const float size = length(away);
  return {size - shape.radius, size > 0 ? away / size : from.normal};
}

void Reach::measure(const Cloud& cloud, const float* x, const float* y, float factor) {
  of_row.clear();
  most = 0;
  for (const GridRow& row : cloud.rows()) {
    // The bits of floats that are not negative are in their order, and compilers vectorise this.
    std::int32_t square = 0;
    for (Index i = row.first; i < row.last; ++i)
      square = std::max(square, std::bit_cast<std::int32_t>(x[i] * x[i] + y[i] * y[i]));
    of_row.push_back(std::sqrt(std::bit_cast<float>(square)) * factor);
    most = std::max(most, of_row.back());
  }
}

void Proxy::arrive() {
  if (travel == Axes{}) {
    to = from;
    return;
  }
  const Rotation rotation = Rotation::from_angle(travel[2]) * from.rotation;
  to = {center() + Vec2{travel[0], travel[1]} - rotation * local_center, rotation};
}

void Surroundings::begin(const Fluid& fluid, FluidState& state) {
  fluid_ = &fluid;
  state_ = &state;
  body_travel_ = max_body_travel(fluid.world());
  solved_ = false;
  proxies.clear();
  obstacles.clear();
  sensors.clear();
  known_shapes_.clear();
  known_bodies_.clear();
}

void Surroundings::gather(const Cloud& cloud, const Reach& reach, float margin, float elapsed) {
  constexpr int cell_shift = tile_shift + 2;
  static_assert(cells_per_support == 4);
  const float support = Scale(*fluid_).support;
  const float cell = support / cells_per_support;
  tiles_.clear();
  for (const GridRow& row : cloud.rows()) {
    const float more = margin + reach.of_row[&row - cloud.rows().data()] + body_travel_;
    const float low = static_cast<float>(row.row) * support;
    for (Index i = row.first; i < row.last;) {
      const std::int32_t column = cloud.cell(i) >> cell_shift;
      const Index end = cloud.lower_bound({i, row.last}, (column + 1) * (1 << cell_shift));
      const Aabb box{{cloud.x[i] - cell, low}, {cloud.x[end - 1] + cell, low + support}};
      tiles_.push_back({row.row >> tile_shift, column, inflate(box, more)});
      i = end;
    }
  }
  const auto key = [](const Tile& tile) { return std::pair(tile.row, tile.column); };
  std::ranges::sort(tiles_, {}, key);
  const QueryFilter filter{.sensors = true, .origin = fluid_->settings().origin};
  for (auto tile = tiles_.begin(); tile != tiles_.end();) {
    Aabb box = tile->box;
    for (const auto first = key(*tile); tile != tiles_.end() && key(*tile) == first; ++tile)
      box = merge(box, tile->box);
    for (const Shape shape : fluid_->world().overlap_aabb(box, filter)) {
      if (known_shapes_.insert(shape).second) add(shape, elapsed);
    }
  }
}

void Surroundings::add(Shape shape, float elapsed) {
  if (!fluid_->settings().filter.meets(shape.filter())) return;
  if (shape.sensor()) return sensors.push_back(shape);
  const Body body = shape.body();
  const auto [known, is_new] = known_bodies_.try_emplace(body, static_cast<Index>(proxies.size()));
  if (is_new) proxies.push_back(proxy_of(body, elapsed));
  Proxy& proxy = proxies[known->second];
  const ConvexView convex = shape.convex();
  for (const Corner& corner : convex.corners)
    proxy.extent =
        std::max(proxy.extent, distance(corner.point, proxy.local_center) + convex.radius);
  std::optional<Vec2> side = shape.solid_side();
  if (side) side = inverse(body.transform().rotation) * *side;
  obstacles.push_back({shape, convex, known->second, shape.material(), side, shape.one_way()});
}

Proxy Surroundings::proxy_of(Body body, float elapsed) const {
  const World& world = fluid_->world();
  Proxy proxy{.body = body,
              .massive = body.mass() > 0,
              .local_center = body.precise_to_local(body.precise_center_of_mass()),
              .from = body.transform_from(fluid_->settings().origin),
              .start_velocity = velocity_of(body)};
  proxy.moves = proxy.massive && !body.sleeping();
  proxy.velocity = proxy.start_velocity;
  for (const std::size_t k : {0u, 1u, 2u}) proxy.travel[k] = proxy.velocity[k] * elapsed;
  proxy.arrive();
  proxy.travel = {};
  if (solved_) {
    std::swap(proxy.from, proxy.to);  // it has been taken back to where it came from
    return proxy;
  }
  proxy.from = proxy.to;
  if (!proxy.moves) return proxy;

  const AxisLock lock = body.axis_lock();
  const auto along = [&](AxisLock axis) {
    return lock == axis || lock == AxisLock::both ? 0 : 1 / body.mass();
  };
  proxy.free_mobility = {along(AxisLock::x), along(AxisLock::y),
                         body.inertia() > 0 ? 1 / body.inertia() : 0};
  proxy.mobility = proxy.free_mobility;
  const Vec2 weight = body.type() == BodyType::dynamic
                          ? world.gravity() * (body.gravity_scale() * body.mass())
                          : Vec2{};
  const Vec2 force = weight + control::pending_force(body);
  proxy.external = {force.x * proxy.mobility[0], force.y * proxy.mobility[1], 0};
  const Coupling* coupling = state_->coupling_of(body);
  if (coupling == nullptr) return proxy;

  // What holds a body can push back no harder than the body is loaded. More than that was a blow,
  // which will not come again.
  const float radius = std::sqrt(body.inertia() / body.mass());
  const float load = size_of(coupling->force, radius) + length(force);
  for (const std::size_t k : {0u, 1u, 2u}) {
    const float answer =
        coupling->drive[k] > 0 ? std::sqrt(coupling->response[k] / coupling->drive[k]) : 1;
    const float share = std::clamp(2 * answer, 1 / max_holding, 1.0f);
    proxy.mobility[k] *= share;
    const float known = proxy.external[k] * share;
    const float measured = coupling->acceleration[k] - coupling->force[k] * proxy.mobility[k];
    const float most = load * (k == 2 ? radius : 1) * proxy.mobility[k];
    proxy.external[k] = std::clamp(measured, known - most, known + most);
  }
  return proxy;
}

void Surroundings::hand_over() {
  FluidState& state = *state_;
  const World& world = fluid_->world();
  const float dt = world.step_time();
  const float smoothing = std::min(1.0f, dt / force_smoothing_time);
  std::vector<Coupling> kept;
  for (const Proxy& proxy : proxies) {
    const Axes force{proxy.impulse[0] / dt, proxy.impulse[1] / dt, proxy.impulse[2] / dt};
    if (!proxy.massive || !proxy.touched || !is_finite(force)) continue;
    Coupling coupling{.body = proxy.body, .acceleration = proxy.external};
    if (Coupling* known = state.coupling_of(proxy.body)) {
      coupling = *known;
      known->island = none;  // marks it as handed on
    }
    coupling.island = 0;
    for (const std::size_t k : {0u, 1u, 2u}) {
      const float change = (force[k] - coupling.force[k]) * proxy.free_mobility[k];
      if (proxy.moves) coupling.drive[k] = memory * coupling.drive[k] + change * change;
      coupling.mean_force[k] += (force[k] - coupling.mean_force[k]) * smoothing;
    }
    coupling.force = force;
    const float load =
        length(world.gravity()) * proxy.body.mass() * std::abs(proxy.body.gravity_scale()) +
        size_of(coupling.resting_force, proxy.extent);
    const auto changed = [&](const Axes& now, float share) {
      return size_of(difference(now, coupling.resting_force), proxy.extent) > share * load;
    };
    if (proxy.moves) {
      coupling.resting_force = coupling.mean_force;
    } else if (changed(coupling.mean_force, waking_share) || changed(force, 10 * waking_share)) {
      proxy.body.wake();
    }
    proxy.body.apply_force({force[0], force[1]}, Wake::no);
    proxy.body.apply_torque(force[2], Wake::no);
    if (is_finite(coupling.drive)) kept.push_back(coupling);
  }
  for (const Coupling& coupling : state.couplings) {
    if (coupling.island == none || !coupling.body.valid()) continue;
    if (coupling.island != 0) {
      kept.push_back(coupling);
    } else if (coupling.resting_force != Axes{}) {
      coupling.body.wake();  // what held it up has gone
    }
  }
  std::ranges::sort(kept, {}, [](const Coupling& coupling) { return coupling.body.id(); });
  state.couplings = std::move(kept);
}

void Surroundings::catch_up() {
  FluidState& state = *state_;
  const float dt = fluid_->world().step_time();
  const float spacing = Scale(*fluid_).spacing;
  solved_ = true;
  body_travel_ = max_body_travel(fluid_->world());
  obstacles.clear();
  known_shapes_.clear();
  for (Proxy& proxy : proxies) {
    if (!proxy.body.valid()) continue;
    const Axes velocity = velocity_of(proxy.body);
    if (Coupling* coupling = state.coupling_of(proxy.body); coupling && proxy.moves) {
      for (const std::size_t k : {0u, 1u, 2u}) {
        const float acceleration = (velocity[k] - proxy.start_velocity[k]) / dt;
        const float change = acceleration - coupling->acceleration[k];
        coupling->response[k] =
            std::min(memory * coupling->response[k] + change * change, unlimited);
        coupling->acceleration[k] = acceleration;
      }
    }
    const float expected = proxy.top_speed();
    proxy.velocity = proxy.start_velocity;
    const float began = proxy.top_speed();
    proxy.velocity = velocity;
    proxy.to = proxy.body.transform_from(fluid_->settings().origin);
    // A teleport is not a motion, and sweeps nothing along.
    const float plausible = 2 * (began + expected + proxy.top_speed()) * dt + spacing;
    if (distance(proxy.center(), proxy.to.to_world(proxy.local_center)) > plausible)
      proxy.from = proxy.to;
  }
}

}  // namespace jounce::fluids
