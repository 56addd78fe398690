// What a body may meet when it has left the path that its boxes were made for.
module;
#include <vector>
module jounce.physics:strays;

import jounce.geometry;
import :bodies;
import :body_state;
import :broad_phase;
import :contact_filter;
import :contacts;
import :paths;
import :shapes;
import :table;
import :workers;

namespace jounce {

class Strays {
 public:
  inline Strays(const Bodies& bodies, const Shapes& shapes, const Contacts& contacts,
                const ContactFilter& filter, const Paths& paths, BroadPhase& broad_phase)
      : bodies_(bodies),
        shapes_(shapes),
        contacts_(contacts),
        filter_(filter),
        paths_(paths),
        broad_phase_(broad_phase) {}

  void clear();
  /// Takes out the bodies that are sure to stay in a crowd and near no obstacle. In a heap that
  /// flows, that is nearly all.
  void drop_harmless(std::vector<Index>& bodies, Workers& workers);
  /// Takes note of a body's path from a time on.
  void track(Index body, float from);
  /// Visits each shape that may collide with one of a tracked body's and come near its path, with
  /// the slot of their contact or none. One that stays in a crowd looks for no dynamic body. Safe
  /// from several threads.
  void for_each_near(Index shape, FunctionRef<void(Index other, Index slot)> visit) const;

 private:
  /// Whether it goes so far outside its start box that it could be deep in a body that it has no
  /// contact with.
  [[nodiscard]] bool goes_far(Index shape) const;
  [[nodiscard]] bool stays_in_crowd(Index shape, const Aabb& path) const;
  [[nodiscard]] bool is_harmless(Index body) const;
  /// Whether a circle round a body's centre has stayed outside one face of the obstacle.
  [[nodiscard]] bool clears(const BodyState& body, float radius, Index obstacle) const;
  void for_each_obstacle(Index shape, FunctionRef<void(Index, Index)> visit) const;

  const Bodies& bodies_;
  const Shapes& shapes_;
  const Contacts& contacts_;
  const ContactFilter& filter_;
  const Paths& paths_;
  BroadPhase& broad_phase_;
  std::vector<Aabb> path_boxes_;  // by shape
  AabbTree far_;                  // those that go far
  std::vector<Index> in_tree_;
};

}  // namespace jounce
