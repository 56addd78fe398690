// Saving a simulation and loading it. Each function does both, so the two cannot drift apart: it
// copies what is there, archives the copy, and on loading checks the copy and builds from it.
// docs/save-format.md lists the values in the same order.
module;
#include <cstdint>
#include <optional>
#include <vector>
module jounce.physics:saves;

import jounce.geometry;
import :archive;
import :records;
import :state;
import :table;

namespace jounce {

/// Whether this is a load, and all is well so far.
inline bool building(const Archive& archive) { return archive.loading() && !archive.error(); }

inline bool is_live(const Slots& slots, Index i) { return i < slots.end() && slots.alive(i); }

/// A record for each slot that is in use, in order.
template <class Contents>
inline void archive_each(Archive& archive, const Slots& slots, Contents contents) {
  const bool found = archive.record([&] {
    slots.for_each([&](Index i) {
      if (!archive.record([&] { contents(i); }))
        archive.fail("a list is shorter than the save says");
    });
  });
  if (!found && slots.count() > 0) archive.fail("a list is missing");
}

/// A shape's geometry and properties.
struct SavedShape {
  void archive(Archive& archive);

  std::vector<Corner> corners;
  float radius = 0;
  ShapeRecord record;
};

SavedShape saved_shape(const WorldImpl& s, Index core, const ShapeRecord& record);
void archive_body(Archive& archive, WorldImpl& s, Index body);
void archive_grid(Archive& archive, WorldImpl& s, Index grid);

}  // namespace jounce
