// Pools and heaps sleep, each by itself. Their particles are then in a cloud that no pass reads.
module;
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <vector>
module jounce.fluids;

import jounce.behavior;
import jounce.physics;
import jounce.sets;
import :cloud;
import :state;
import :step;
import :surroundings;

namespace jounce::fluids {
namespace {

/// A swing is slow at its turns, and can end a check's time where it began. So it takes this many
/// quiet checks in a row, which are the world's `sleep_time` apart.
constexpr std::uint32_t quiet_checks_needed = 3;
/// In spacings, between checks: how far one particle may go, and all of them as a root mean square.
/// A faster creep still has cause to move. The world's `sleep_speed` bounds both.
constexpr float max_drift = 0.15f, max_common_drift = 0.035f;

std::uint64_t hash_of_forces(const Context& c) {
  Hasher hasher;
  hasher.add(c.world.gravity() * c.def.gravity_scale, c.def.compression, c.def.filter.category,
             c.def.filter.mask, c.def.filter.group, c.def.allow_sleep,
             c.world.settings().allow_sleep);
  for (const Field* field : fields_for(c)) field->hash(hasher);
  return hasher.value();
}

/// Tells whether the shapes round an island are as they were when it fell asleep.
class Lookout {
 public:
  Lookout(const Context& c, const Cloud& cloud)
      : c_(c), cloud_(cloud), body_travel_(max_body_travel(c.world)) {}

  [[nodiscard]] Results<Shape> shapes_around(const Aabb& bounds) const {
    return c_.world.overlap_aabb(inflate(bounds, c_.scale.support + body_travel_),
                                 {.sensors = true, .origin = c_.def.origin});
  }

  /// Nothing, if one of them is on the move.
  template <class Counts>
  [[nodiscard]] std::optional<std::uint64_t> hash_of(const Results<Shape>& shapes,
                                                     Counts counts) const {
    Hasher hasher;
    for (const Shape shape : shapes) {
      if (!c_.def.filter.meets(shape.filter()) || !counts(shape)) continue;
      const Body body = shape.body();
      const bool falls = body.mass() > 0 && !shape.sensor();
      if (!body.sleeping() && (falls || body.velocity() != Vec2{} || body.angular_velocity() != 0))
        return std::nullopt;
      const Material material = shape.material();
      hasher.add(shape.id(), body.precise_position(), body.angle(), shape.convex().radius,
                 material.friction, material.surface_speed);
      for (const Corner& corner : shape.convex().corners) hasher.add(corner.point);
    }
    return hasher.value();
  }

  template <class Belongs>
  [[nodiscard]] bool reaches(Shape shape, Belongs belongs) const {
    const Body body = shape.body();
    const ConvexView convex = shape.convex();
    const Transform pose = body.transform_from(c_.def.origin);
    const Aabb box = bounds(convex, pose);
    const float extent =
        distance(box.center(), body.precise_center_of_mass() - c_.def.origin) + length(box.size());
    const float travel = (length(body.velocity()) + std::abs(body.angular_velocity()) * extent) *
                         c_.world.step_time();
    bool found = false;
    visit_near(cloud_, {}, c_.scale.support, convex, pose, 1.5f * c_.scale.spacing + travel,
               [&](Index i, Vec2, const Nearest&) {
                 found = cloud_.slot[i] != none && belongs(i);
                 return !found;
               });
    return found;
  }

 private:
  const Context& c_;
  const Cloud& cloud_;
  float body_travel_;
};

constexpr auto every_shape = [](Shape) { return true; };

void watch_shapes(const Context& c) {
  const Lookout lookout(c, c.state.asleep);
  for (Island& island : c.state.islands) {
    if (island.waking) continue;
    const Results<Shape> shapes = lookout.shapes_around(island.bounds);
    const std::optional around = lookout.hash_of(shapes, every_shape);
    if (around == island.around) continue;
    const auto belongs = [&](Index i) {
      return c.state.slots[c.state.asleep.slot[i]].island == island.id;
    };
    island.waking = lookout.hash_of(shapes, [&](Shape shape) {
      return lookout.reaches(shape, belongs);
    }) != island.near;
    island.around = around.value_or(0);
  }
}

void watch_particles(const Context& c) {
  const Cloud& awake = c.state.awake;
  const Cloud& asleep = c.state.asleep;
  const float dt = c.world.step_time();
  c.work.reach.measure(awake, awake.vx.data(), awake.vy.data(), dt);
  for (const Island& island : c.state.islands) {
    awake.for_each_near(inflate(island.bounds, c.scale.support + c.work.reach.most), [&](Index i) {
      if (island.waking) return;
      const Vec2 at = awake.position(i);
      const Aabb path = extend({at, at}, awake.velocity(i) * dt);
      asleep.for_each_near(inflate(path, c.scale.support), [&](Index j) {
        const Vec2 other = asleep.position(j);
        if (distance(other, min(max(other, path.min), path.max)) < wake_distance(c.scale))
          c.state.disturb(asleep.slot[j]);
      });
    });
  }
}

/// Runs of particles with no gap along a row, joined to those that they meet in the next row.
class Pools {
 public:
  explicit Pools(const Cloud& cloud) {
    constexpr std::int32_t gap = cells_per_support;
    std::size_t above = 0;  // the first run of the last row that the next may meet
    std::int32_t last_row = 0;
    for (const GridRow& row : cloud.rows()) {
      const std::size_t first = runs.size();
      if (row.row != last_row + 1) above = first;
      for (Index i = row.first; i < row.last; i = runs.back().last) {
        Index end = i + 1;
        while (end < row.last && cloud.cell(end) - cloud.cell(end - 1) <= gap) ++end;
        const Index own = pools_.add();
        runs.push_back({i, end});
        while (above < first && cloud.cell(runs[above].last - 1) < cloud.cell(i) - gap) ++above;
        for (std::size_t k = above;
             k < first && cloud.cell(runs[k].first) <= cloud.cell(end - 1) + gap; ++k)
          pools_.unite(static_cast<Index>(k), own);
      }
      above = first;
      last_row = row.row;
    }
  }

  /// Its first run.
  Index pool_of(Index run) { return pools_.find(run); }

  std::vector<Run> runs;

 private:
  DisjointSets<Index> pools_;
};

struct Survey {
  Index count = 0;
  std::uint32_t quiet_checks = quiet_checks_needed;
  float worst = 0, squares = 0;
  Aabb bounds{};
  std::uint32_t island = 0;
};

/// The island that a quiet pool may become, unless something is moving in it.
std::optional<Island> island_for(const Context& c, const Lookout& lookout, const Survey& pool,
                                 FunctionRef<bool(Index)> belongs) {
  const Results<Shape> shapes = lookout.shapes_around(pool.bounds);
  std::vector<Body> held;
  const std::optional near = lookout.hash_of(shapes, [&](Shape shape) {
    if (!lookout.reaches(shape, belongs)) return false;
    held.push_back(shape.body());
    return true;
  });
  if (!near) return std::nullopt;
  const Island island{++c.state.islands_made, pool.bounds, c.state.effort.rate,
                      lookout.hash_of(shapes, every_shape).value_or(0), *near};
  for (const Body body : held) {
    if (Coupling* coupling = c.state.coupling_of(body)) coupling->island = island.id;
  }
  return island;
}

}  // namespace

Results<Field*> fields_for(const Context& c) {
  Results<Field*> fields;
  for (Field* field : c.world.behaviors<Field>()) {
    if (field->targets().includes(c.def.tag)) fields.push_back(field);
  }
  return fields;
}

void wake_islands(const Context& c) {
  FluidState& state = c.state;
  if (state.islands.empty()) return;
  c.tidy(state.awake);
  c.tidy(state.asleep);
  if (state.forces != hash_of_forces(c)) {
    for (Island& island : state.islands) island.waking = true;
  }
  watch_shapes(c);
  watch_particles(c);
  if (std::ranges::none_of(state.islands, &Island::waking)) return;

  const auto wakes = [&](std::uint32_t id) {
    const auto island = std::ranges::lower_bound(state.islands, id, {}, &Island::id);
    return island == state.islands.end() || island->waking;
  };
  for (Index i = 0; i < state.asleep.size(); ++i) {
    Slot& slot = state.slots[state.asleep.slot[i]];
    if (!wakes(slot.island)) continue;
    slot.island = slot.quiet_checks = 0;
    state.awake.push_back(state.asleep[i]);
    state.asleep.remove(i);
  }
  for (Coupling& coupling : state.couplings) {
    if (coupling.island != 0 && wakes(coupling.island)) coupling.island = 0;
  }
  for (const Island& island : state.islands) {
    if (island.waking) state.effort.insist(island.rate);
  }
  std::erase_if(state.islands, [](const Island& island) { return island.waking; });
  c.tidy(state.asleep);
}

void put_islands_to_sleep(const Context& c) {
  const WorldDef& settings = c.world.settings();
  FluidState& state = c.state;
  Cloud& cloud = state.awake;
  const auto interval = static_cast<std::uint64_t>(
      std::clamp(std::round(settings.sleep_time * settings.step_rate), 1.0f, 1e9f));
  if (!c.def.allow_sleep || !settings.allow_sleep || c.world.step_count() % interval != 0 ||
      cloud.size() == 0)
    return;
  c.tidy(cloud);
  Pools pools(cloud);
  std::vector<Index> pool_of(cloud.size());
  std::vector<Survey> surveys(pools.runs.size());
  for (Index run = 0; run < pools.runs.size(); ++run) {
    const Index pool = pools.pool_of(run);
    Survey& survey = surveys[pool];
    for (Index i = pools.runs[run].first; i < pools.runs[run].last; ++i) {
      Slot& slot = state.slots[cloud.slot[i]];
      const Vec2 at = cloud.position(i);
      const float square = length_squared(at - slot.anchor);
      slot.anchor = at;
      pool_of[i] = pool;
      survey.bounds = survey.count++ == 0 ? Aabb{at, at} : merge(survey.bounds, {at, at});
      survey.worst = std::max(survey.worst, square);
      survey.squares += square;
      survey.quiet_checks = std::min(survey.quiet_checks, slot.quiet_checks + 1);
    }
  }

  const float slow = settings.sleep_speed * settings.sleep_time;
  const Lookout lookout(c, cloud);
  const std::uint64_t forces = hash_of_forces(c);
  for (Index pool = 0; pool < surveys.size(); ++pool) {
    Survey& survey = surveys[pool];
    if (survey.count == 0) continue;
    const float common = std::sqrt(survey.squares / static_cast<float>(survey.count));
    if (std::sqrt(survey.worst) > std::min(slow, max_drift * c.scale.spacing) ||
        common > std::min(slow, max_common_drift * c.scale.spacing))
      survey.quiet_checks = 0;
    if (survey.quiet_checks < quiet_checks_needed ||
        (!state.islands.empty() && forces != state.forces))
      continue;
    const std::optional island =
        island_for(c, lookout, survey, [&](Index i) { return pool_of[i] == pool; });
    if (!island) continue;
    survey.island = island->id;
    state.islands.push_back(*island);
    state.forces = forces;
  }
  for (Index i = 0; i < cloud.size(); ++i) {
    const Survey& survey = surveys[pool_of[i]];
    Slot& slot = state.slots[cloud.slot[i]];
    slot.quiet_checks = survey.quiet_checks;
    slot.island = survey.island;
    if (slot.island == 0) continue;
    slot.previous = slot.anchor;
    cloud.set_velocity(i, {});
    state.asleep.push_back(cloud[i]);
    cloud.remove(i);
  }
  c.tidy(cloud);
  c.tidy(state.asleep);
}

}  // namespace jounce::fluids
