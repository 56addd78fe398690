// The hash of a simulation: field by field, so that padding and addresses stay out of it.
module;
#include <cstdint>
#include <span>
#include <string_view>
#include <variant>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :field_list;
import :grids;
import :slots;
import :table;
import :world_impl;

namespace jounce {
namespace {

class SimulationHasher {
 public:
  explicit SimulationHasher(const WorldImpl& w) : w_(w) {}

  std::uint64_t run() {
    hasher_.add(w_.step_count, w_.contacts.active_count(), w_.events.pending().size());
    add_(w_.tuning.settings);
    hasher_.add(w_.broad_phase.origin());
    for (const Slots* slots :
         {&w_.bodies.slots(), &w_.shapes.slots(), &w_.joints.slots(), &w_.grids.slots()})
      add_slots(*slots);
    w_.bodies.slots().for_each([&](Index body) { add_body(body); });
    w_.shapes.slots().for_each([&](Index shape) { add_shape(shape); });
    for (Index slot = 0; slot < w_.contacts.count(); ++slot) {
      add_(w_.contacts.pair(slot));
      if (w_.contacts.pair(slot).point_count > 0) add_(w_.contacts.manifold(slot));
    }
    w_.joints.slots().for_each([&](Index joint) {
      add_(w_.joints.edge(joint));
      add_(w_.joints[joint]);
    });
    add_(w_.joints.displaced());
    w_.grids.slots().for_each([&](Index grid) { add_grid(grid); });
    for (const Event& event : w_.events.pending()) hasher_.add(event.index());
    return hasher_.value();
  }

 private:
  void add_slots(const Slots& slots) {
    for (Index i = 0; i < slots.end(); ++i) hasher_.add(slots.generation(i));
    for (const Index i : slots.free()) hasher_.add(i);
  }

  void add_body(Index body) {
    add_(w_.bodies[body]);
    hasher_.add(w_.shapes.first_of(body), w_.bodies.awake_index(body));
    add_(w_.bodies[body].flags);
    w_.contacts.for_each_of(body, [&](Index slot, Index) { hasher_.add(slot); });
    add_(w_.labels.name(body));
    w_.labels.for_each_tag(body, [&](std::string_view tag) { add_(tag); });
    hasher_.add(w_.joints.graph().first_key(body), w_.sleep.next_asleep(body));
    add_(w_.bodies.record(body));
    add_(w_.bodies.effort(body));
    add_(w_.bodies.rest(body));
    hasher_.add(w_.bodies.crowded_steps(body), w_.bodies.creep(body));
  }

  void add_shape(Index shape) {
    hasher_.add(w_.shapes.body(shape));
    add_(w_.broad_phase.proxy(shape));
    add_(w_.shapes[shape]);

    add_core(w_.shapes.core(shape));
    if (w_.shapes[shape].thickened) hasher_.add(w_.shapes.min_extent(shape));
  }

  void add_core(Index core) {
    const ConvexView convex = w_.shapes.cores().view(core);
    hasher_.add(convex.radius);
    for (const Corner& corner : convex.corners) hasher_.add(corner.point);
  }

  void add_grid(Index grid) {
    add_(w_.grids[grid]);
    for (const GridCell& cell : w_.grids.cells(grid)) hasher_.add(cell.tile);
    for (const TileKind& kind : w_.grids.kinds(grid)) {
      add_(kind.shape);

      if (kind.core != none) add_core(kind.core);
    }
  }

  const WorldImpl& w_;
  Hasher hasher_;
  FieldHasher add_{hasher_};
};

}  // namespace

std::uint64_t hash_simulation(const WorldImpl& w) { return SimulationHasher(w).run(); }

}  // namespace jounce
