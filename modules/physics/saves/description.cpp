// The description of a world in a save: all that a later release needs to build it again.
module;
#include <algorithm>
#include <cstdint>
#include <optional>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/indices.hpp>
#include <range/v3/view/transform.hpp>
#include <span>
#include <utility>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import jounce.check;
import :body_state;
import :field_list;
import :joint_record;
import :saves;
import :slots;
import :table;
import :world_impl;

namespace jounce {
namespace {

using enum SavedFields::Section;

void archive_settings(Archive& archive, WorldImpl& w) {
  WorldDef def = w.tuning.settings;
  SavedFields(description).add(def).archive(archive);
  if (building(archive) && archive.check(validate(def))) apply_settings(w, def);
}

/// What it read, if that is a whole and sound list.
std::optional<Slots> archive_slots(Archive& archive, const Slots& slots) {
  auto generations = ranges::views::indices(slots.end()) |
                     ranges::views::transform([&](Index i) { return slots.generation(i); }) |
                     ranges::to<std::vector<std::uint32_t>>();
  std::vector<Index> free(slots.free().begin(), slots.free().end());
  archive.record([&] { archive(generations, free); });
  if (!building(archive)) return std::nullopt;
  Slots loaded;
  if (loaded.assign(generations, free)) return loaded;
  archive.fail("a list of free handles is wrong");
  return std::nullopt;
}

template <class Owner>
void archive_handles(Archive& archive, Owner& owner) {
  if (std::optional<Slots> loaded = archive_slots(archive, owner.slots()))
    owner.adopt_slots(std::move(*loaded));
}

void archive_joint(Archive& archive, WorldImpl& w, Index joint) {
  constexpr Vec2 no_line{unlimited, unlimited};  // left so by a save that lacks it
  JointRecord j = archive.loading() ? JointRecord{.spring_line_a = no_line} : w.joints[joint];
  JointEdge edge = archive.loading() ? JointEdge() : w.joints.edge(joint);
  SavedFields(description).add(j).add(edge).archive(archive);
  if (!building(archive)) return;
  const auto [a, b] = edge.body;
  const Slots& bodies = w.bodies.slots();
  const auto is_ordered = [](const Limit& limit) { return limit.lower <= limit.upper; };
  Check check("a joint");
  check.count("type", static_cast<int>(j.type), 0, static_cast<int>(JointType::pulley))
      .count("its slide", static_cast<int>(j.linear_kind), 0,
             static_cast<int>(kernel::LinearKind::rack))
      .count("its parts", j.rows, 0, 2 * kernel::pulley - 1)
      .that((a == ground || bodies.alive(a)) && bodies.alive(b) && a != b,
            "its bodies are unknown, or the same")
      .that(edge.carrier == ground || (j.type == JointType::gear && bodies.alive(edge.carrier) &&
                                       edge.carrier != a && edge.carrier != b),
            "its carrier is unknown, or one of its bodies")
      .that(is_ordered(j.angular.limit) && is_ordered(j.linear.limit),
            "a limit's bounds are the wrong way round");
  if (!archive.check(check.error())) return;
  w.joints.put(joint, edge, j);
  if (j.spring_line_a == no_line)
    reset_spring_line(w.joints.edit(joint), w.joints.bodies_of(joint, w.bodies));
}

}  // namespace

void archive_world(Archive& archive) {
  const StandardFloats floats;
  if (archive.error()) return;
  WorldImpl& w = Access::impl_of(archive.world());
  if (archive.loading()) reset_simulation(w);
  archive.record([&] { archive_settings(archive, w); });
  archive(w.step_count);
  archive_handles(archive, w.bodies);
  archive_handles(archive, w.shapes);
  archive_handles(archive, w.joints);
  archive_handles(archive, w.grids);
  const Slots& bodies = w.bodies.slots();
  if (bodies.end() == 0 || bodies.alive(ground) || std::ranges::count(bodies.free(), ground) > 0)
    archive.fail("the first body's handle is not reserved");

  archive_each(archive, bodies, [&](Index body) { archive_body(archive, w, body); });
  w.shapes.slots().for_each([&](Index shape) {
    if (w.shapes.body(shape) == none) archive.fail("a shape is on no body");
  });
  archive_each(archive, w.joints.slots(), [&](Index joint) { archive_joint(archive, w, joint); });
  archive_each(archive, w.grids.slots(), [&](Index grid) { archive_grid(archive, w, grid); });
  w.events.archive(archive);
  // What is half built is not safe to use.
  if (archive.loading() && archive.error()) reset_simulation(w);
}

}  // namespace jounce
