module;
#include <array>
#include <cstddef>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :batches;
import :buffers;
import :islands;
import :layout;
import :table;

namespace jounce {
namespace {

constexpr std::array body_arrays{
    &Batches::velocity,        &Batches::free_velocity, &Batches::displacement,      &Batches::mass,
    &Batches::velocity_change, &Batches::damping,       &Batches::contact_deflection};

/// Batches are large, so they get little room to spare, and the old ones are not copied.
template <class Batch>
void make_batch_room(std::vector<Batch>& batches, std::size_t count) {
  constexpr std::size_t spare_divisor = 32;
  if (batches.capacity() < count) {
    batches = std::vector<Batch>();
    batches.reserve(count + count / spare_divisor + 1);
  }
  if (batches.size() < count) batches.resize(count);
}

}  // namespace

void Batches::fit(const Group& group, const Layout& layout, bool any_special) {
  fit_bodies(group, group.body_count() + size_of(layout.copies));
  make_batch_room(contacts, layout.contacts.size());
  if (any_special) make_batch_room(specials, layout.contacts.size());
  make_batch_room(joints, layout.joints.size());
}

void Batches::fit_bodies(const Group& group, Index count) {
  body_count = count;
  for (const auto quads : body_arrays) grow_to(this->*quads, count);
  if (group.last.joint > group.first.joint) grow_to(joint_deflection, count);
  grow_to(sizes, group.body_count());
  grow_to(ballast, group.body_count());
  grow_to(peak_loads, group.body_count());
  grow_to(memories, group.body_count());
  grow_to(island_memories, group.last_island - group.first_island);
}

void Batches::reserve_like(const Batches& other) {
  for (const auto quads : body_arrays) reserve_lists_like(*this, other, quads);
  reserve_lists_like(*this, other, &Batches::joint_deflection, &Batches::gears, &Batches::sizes,
                     &Batches::ballast, &Batches::peak_loads, &Batches::memories,
                     &Batches::island_memories, &Batches::contacts, &Batches::specials,
                     &Batches::joints);
}

}  // namespace jounce
