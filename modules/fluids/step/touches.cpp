// What particles touch: drains, and the events of a step.
module;
#include <algorithm>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>
module jounce.fluids;

import jounce.physics;
import jounce.script;
import :cloud;
import :state;
import :step;
import :surroundings;

namespace jounce::fluids {
namespace {

/// What has been touched stays so out to this many times the distance, so that it does not flicker.
constexpr float letting_go = 1.5f;

auto key_of(const Visit& visit) {
  return std::pair(visit.shape.id(), std::uint64_t{visit.drop.index} << 32 | visit.drop.generation);
}

template <class T>
void raise(std::vector<T>& list, const T& event) {
  list.push_back(event);
  if (event.body.valid()) emit(event.body, event);
}

class Reporter {
 public:
  explicit Reporter(const Context& c) : c_(c), state_(c.state), touch_(touch_distance(c.scale)) {}

  void report() {
    std::erase_if(state_.roles, [](const Role& role) { return !role.shape.valid(); });
    std::vector<Shape> shapes = c_.work.surroundings.sensors;
    if (!shapes.empty()) measure_travel();
    for (const Obstacle& obstacle : c_.work.surroundings.obstacles)
      shapes.push_back(obstacle.shape);
    const bool at_rest =
        state_.substeps == 0 && state_.awake.size() == 0 && state_.asleep.size() > 0;
    if (at_rest) return;
    for (const Wetness& wetness : state_.wet) shapes.push_back(wetness.shape);
    std::ranges::sort(shapes, {}, &Shape::id);
    shapes.erase(std::ranges::unique(shapes).begin(), shapes.end());
    for (const Shape shape : shapes) look_at(shape);
    state_.wet = std::move(wet_);
    report_visits();
    for (const auto& [shape, id] : drained_) {
      if (state_.slots[id.index].generation != id.generation) continue;
      raise(state_.events.removed, {shape, shape.body(), state_.drop_of(id.index)});
      state_.remove(id.index);
    }
  }

 private:
  void measure_travel() {
    const Cloud& cloud = state_.awake;
    PassColumns& columns = c_.work.columns;
    for (Index i = 0; i < cloud.size(); ++i) {
      const Vec2 travel = cloud.position(i) - state_.slots[cloud.slot[i]].previous;
      columns.dx[i] = travel.x;
      columns.dy[i] = travel.y;
    }
    travel_.measure(cloud, columns.dx.data(), columns.dy.data(), 1);
  }

  /// Calls `visit(cloud, particle, whether it is really touching)` until that gives false.
  template <class Visitor>
  void visit_touching(Shape shape, Visitor visit) const {
    if (!shape.valid() || !shape.body().enabled() || !c_.def.filter.meets(shape.filter())) return;
    const ConvexView convex = shape.convex();
    const Transform pose = shape.body().transform_from(c_.def.origin);
    const bool sensor = shape.sensor();
    const float margin = sensor ? 0 : touch_ * letting_go;
    bool goes_on = true;
    for (const Cloud* cloud : {&state_.awake, &state_.asleep}) {
      const bool swept = sensor && cloud == &state_.awake;
      visit_near(
          *cloud, swept ? travel_ : still_, c_.scale.support, convex, pose, margin,
          [&](Index i, Vec2 local, const Nearest& near) {
            if (near.distance > margin && !passed_through(convex, pose, cloud->slot[i], local))
              return true;
            return goes_on = visit(*cloud, i, sensor || near.distance <= touch_);
          });
      if (!goes_on) return;
    }
  }

  /// Whether it both came into a sensor and left it within the step.
  [[nodiscard]] bool passed_through(ConvexView convex, const Transform& pose, Index slot,
                                    Vec2 local) const {
    const Vec2 from = pose.to_local(state_.slots[slot].previous);
    const std::optional hit = raycast({from, local - from, distance(from, local)}, convex);
    return hit && !hit->inside;
  }

  void look_at(Shape shape) {
    const auto known = std::ranges::lower_bound(state_.roles, shape.id(), {},
                                                [](const Role& r) { return r.shape.id(); });
    const Role role = known != state_.roles.end() && known->shape == shape ? *known : Role{};
    const auto before = std::ranges::equal_range(state_.wet, shape.id(), {},
                                                 [](const Wetness& w) { return w.shape.id(); });
    const std::size_t first = wet_.size();
    std::bitset<max_substances> found;
    visit_touching(shape, [&](const Cloud& cloud, Index i, bool touching) {
      const DropId id = state_.id_of(cloud.slot[i]);
      if (role.drains && touching) drained_.emplace_back(shape, id);
      if (role.watched) {
        const Visit visit{shape, shape.body(), id};
        if (touching || std::ranges::binary_search(state_.visits, key_of(visit), {}, key_of))
          visits_.push_back(visit);
      }
      if (!found[cloud.substance[i]]) {
        const Substance& substance = state_.substances[cloud.substance[i]];
        const bool was = std::ranges::find(before, substance, &Wetness::substance) != before.end();
        if (was || touching) {
          found.set(cloud.substance[i]);
          wet_.push_back({shape, shape.body(), substance});
          if (!was) raise(state_.events.wetted, {shape, shape.body(), state_.drop_of(id.index)});
        }
      }
      return role.drains || role.watched || wet_.size() - first < state_.substances.size();
    });
    for (const Wetness& was : before) {
      if (std::ranges::find(wet_.begin() + static_cast<std::ptrdiff_t>(first), wet_.end(),
                            was.substance, &Wetness::substance) == wet_.end())
        raise(state_.events.dried, {shape, was.body, was.substance});
    }
  }

  void report_visits() {
    std::ranges::sort(visits_, {}, key_of);
    std::vector<Visit> left, came;
    std::ranges::set_difference(state_.visits, visits_, std::back_inserter(left), {}, key_of,
                                key_of);
    std::ranges::set_difference(visits_, state_.visits, std::back_inserter(came), {}, key_of,
                                key_of);
    for (const Visit& visit : left)
      raise(state_.events.exited, {visit.shape, visit.body, visit.drop});
    for (const Visit& visit : came)
      raise(state_.events.entered, {visit.shape, visit.body, state_.drop_of(visit.drop.index)});
    state_.visits = std::move(visits_);
  }

  const Context& c_;
  FluidState& state_;
  float touch_;
  Reach travel_, still_;
  std::vector<Wetness> wet_;
  std::vector<Visit> visits_;
  std::vector<std::pair<Shape, DropId>> drained_;
};

}  // namespace

void report_touches(const Context& c) { Reporter(c).report(); }

scripting::Occurrence<Wetted> wetted(Owner body) { return received<Wetted>(body); }
scripting::Occurrence<Dried> dried(Owner body) { return received<Dried>(body); }
scripting::Occurrence<DropEntered> drop_entered(Owner body) { return received<DropEntered>(body); }
scripting::Occurrence<DropExited> drop_exited(Owner body) { return received<DropExited>(body); }
scripting::Occurrence<DropRemoved> drained(Owner body) { return received<DropRemoved>(body); }

}  // namespace jounce::fluids
