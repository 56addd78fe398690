// Removes ghost collisions. Where a shape rests on a face of a solid that is made of many shapes,
// whatever of that solid lies behind the face's plane cannot be touched. A contact with such a
// buried corner or side is remade against a face that does show, or dropped. This needs no
// knowledge of which shapes are neighbours, so it holds across bodies and while tiles change.
module;
#include <cstdint>
#include <optional>
#include <span>
#include <vector>
module jounce.physics:seams;

import jounce.geometry;
import :bodies;
import :contacts;
import :shapes;
import :table;
import :tuning;
import :workers;

namespace jounce {

struct Plane {
  Vec2 point;
  Vec2 normal;

  [[nodiscard]] inline float height(Vec2 p) const { return dot(p - point, normal); }
};

/// The face of a shape that an outward normal is on, if it is not on a corner.
std::optional<Plane> face_along(ConvexView solid, const Transform& pose, Vec2 normal);

class SeamFilter {
 public:
  /// `slots` has the contacts with points whose body a is not dynamic, or that have seams.
  void run(const Tuning& tuning, const Bodies& bodies, const Shapes& shapes,
           std::span<const Index> slots, Contacts& contacts, Workers& workers);

 private:
  /// A contact of a shape, the visitor, with a solid.
  struct Visit {
    Index slot;
    Index visitor;
    Index solid;
    Index earlier;  // the visitor's visit before this one
    Index count;    // of its visits so far
  };

  /// Links each shape's visits to the solids at one end of their contacts.
  void link(std::span<const Index> slots, const Contacts& contacts, Index solid_end);
  /// Calls `visit` with the slots of each group that may hide each other: those of one solid.
  void for_each_group(Index busy, FunctionRef<void(std::span<const Index>)> visit);

  std::vector<Visit> visits_;
  std::vector<Index> last_;  // by shape: its last visit, unless that is another's
  /// The shapes that make several visits, and where each has its room in `grouped_`.
  std::vector<Index> busy_, starts_;
  std::vector<Index> grouped_;
};

}  // namespace jounce
