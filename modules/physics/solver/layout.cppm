// Which lane of which batch each of a group's constraints has. It holds until the islands change.
module;
#include <array>
#include <cstdint>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics:layout;

import jounce.geometry;
import :bodies;
import :constraints;
import :islands;
import :joints;
import :table;

namespace jounce {

/// Batches that share no body, so that they can be solved at once.
struct Color {
  enum class Kind : std::uint8_t {
    independent,
    overflow,  // these do share bodies, so they must go one after another
    hubs,      // and these share them within a batch too; see hubs.cppm
  };
  Index first;
  Index last;
  Kind kind;
};

/// Each constraint gets its own copy of a body that is not dynamic, so no two lanes write to one.
struct BodyCopy {
  enum class Of : std::uint8_t { body, contact, joint_a, joint_b };
  Index index;
  Of of;
};

struct Layout {
  struct Key {
    std::uint64_t revision = 0;
    Index first_island = 0;
    Index last_island = 0;
    bool operator==(const Key&) const = default;
  };
  struct Batch {
    kernel::Indices constraint;
    kernel::BodyLanes a, b;
    Index count;
  };
  struct Gear {
    Index joint;
    std::array<Index, 3> places;
  };

  Key key;
  std::vector<Batch> contacts, joints;
  std::vector<Color> contact_colors, joint_colors;
  std::vector<Gear> carried_gears;
  /// For each batch of the colour of hubs: each lane's hub. The lane is given a copy in its place.
  std::vector<kernel::Indices> hubs;
  Index first_hub_copy = 0;  // there is one for each lane
  /// They come after the group's own bodies, and fill a whole number of rows with them.
  std::vector<BodyCopy> copies;
  /// Of each of the group's own bodies: in a large island, its contacts with dynamic bodies, up
  /// to 32.
  std::vector<std::uint8_t> neighbours;

  /// Makes each list's capacity at least that of the other's.
  void reserve_like(const Layout& other);
};

/// Constraints that share no body, in the lanes of batches that follow one another.
struct LaneRun {
  Index count = 0;
  Index first_batch = 0;
  Index placed = 0;  // so far
};

/// Working memory for `lay_out`.
struct Coloring {
  std::vector<std::uint32_t> used_colors;
  std::vector<std::uint8_t> color_of;
  // For the constraints that found no colour.
  std::vector<LaneRun> levels;
  std::vector<Index> level_of;    // by constraint
  std::vector<Index> next_level;  // by body

  void reserve_like(const Coloring& other);
};

/// Sorts a group's constraints into colours and lanes, unless `layout` is already that group's.
/// `hub_of` gives the end of a contact that is a hub to the other, or none.
void lay_out(const Bodies& bodies, const Joints& joints, const Islands& islands, const Group& group,
             FunctionRef<Index(const Edge&)> hub_of, Coloring& coloring, Layout& layout);

}  // namespace jounce
