// The owner of joints: their definitions, their warm starts, and each body's list of them.
module;
#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics:joints;

import jounce.geometry;
import :adjacency;
import :bodies;
import :body_state;
import :handle;
import :joint;
import :joint_record;
import :slots;
import :table;
import :transfer;

namespace jounce {

class Joints {
 public:
  inline explicit Joints(WorldImpl* world) : world_(world) {}

  inline Index add(const JointEdge& edge, const JointRecord& record) {
    const Index joint = slots_.acquire();
    put(joint, edge, record);
    return joint;
  }
  inline void remove(Index joint) {
    unlink(joint);
    slots_.release(joint);
  }
  inline void replace(Index joint, const JointEdge& edge, const JointRecord& record) {
    unlink(joint);
    put(joint, edge, record);
  }
  [[nodiscard]] inline const Slots& slots() const { return slots_; }
  [[nodiscard]] inline Joint handle(Index joint) const {
    return Access::handle<Joint>(world_, slots_, joint);
  }

  inline const JointRecord& operator[](Index joint) const { return records_[joint]; }
  /// Threads may edit different joints at once.
  inline JointRecord& edit(Index joint) { return records_.edit(joint); }
  [[nodiscard]] inline const kernel::JointQuads* quads() const {
    return reinterpret_cast<const kernel::JointQuads*>(records_.data());
  }
  [[nodiscard]] inline const JointEdge& edge(Index joint) const { return graph_[joint]; }
  inline void set_collide(Index joint, bool collide) { graph_.edit(joint).collide = collide; }

  [[nodiscard]] inline const Adjacency<JointEdge>& graph() const { return graph_; }
  /// Calls `visit(joint, other body)`, which may destroy the joint that it is given.
  template <class Visit>
  inline void for_each_of(Index body, Visit visit) const {
    graph_.for_each(body,
                    [&](Index joint, Index end) { visit(joint, graph_[joint].body[1 - end]); });
  }
  [[nodiscard]] inline JointBodies bodies_of(Index joint, const Bodies& bodies) const {
    const JointEdge& ends = graph_[joint];
    return {bodies[ends.body[0]], bodies[ends.body[1]], bodies[ends.carrier]};
  }
  [[nodiscard]] inline bool any_carried() const { return carried_count_ > 0; }
  /// Calls `visit(joint)` with each gear that the body carries, in order of index, since a save
  /// does not keep the order of this list. It may destroy that joint.
  template <class Visit>
  inline void for_each_carried_by(Index body, Visit visit) const {
    SmallVector<Index, 4> gears;
    carried_.for_each(body, [&](Index joint, Index) { gears.push_back(joint); });
    std::sort(gears.begin(), gears.end());
    for (const Index joint : gears) visit(joint);
  }

  /// Notes that a body's joints may have been opened, other than by its motion.
  inline void note_displaced(Index body) {
    if (graph_.degree(body) > 0) displaced_.push_back(body);
  }
  [[nodiscard]] inline std::span<const Index> displaced() const { return displaced_; }
  inline void clear_displaced() { displaced_.clear(); }
  inline void set_displaced(std::vector<Index> bodies) { displaced_ = std::move(bodies); }

  /// Whether a joint between these bodies keeps them from colliding.
  [[nodiscard]] inline bool prevent_collision(Index a, Index b) const {
    if (graph_.degree(b) < graph_.degree(a)) std::swap(a, b);
    return none != graph_.find(a, [&](Index joint, Index end) {
      return graph_[joint].body[1 - end] == b && !graph_[joint].collide;
    });
  }

  /// Changes whenever the joints of a body may have, or whether those count.
  [[nodiscard]] inline std::uint64_t revision() const { return revision_; }
  /// The body has been enabled or disabled, or has changed its type.
  inline void note_changed(Index body) {
    if (graph_.degree(body) + carried_.degree(body) > 0) ++revision_;
  }

  inline void transfer(StateTransfer& parts) {
    if (parts.restoring()) ++revision_;
    parts(slots_, graph_, records_, carried_, carried_count_, displaced_);
  }
  /// For loading: replaces the handles of an empty world, whose joints are then `put`.
  inline void adopt_slots(Slots slots) { slots_ = std::move(slots); }
  inline void put(Index joint, const JointEdge& edge, const JointRecord& record) {
    ++revision_;
    records_.put(joint, record);
    graph_.edit(joint) = edge;
    for (const Index end : {0U, 1U}) graph_.link(joint, end, edge.body[end]);
    if (edge.carrier == ground) return;
    carried_.edit(joint) = {};
    carried_.link(joint, 0, edge.carrier);
    ++carried_count_;
  }
  /// Makes it the first in a body's list, if it is one of that body's.
  inline void bring_to_front(Index joint, Index body) {
    ++revision_;
    for (const Index end : {0U, 1U}) {
      if (graph_[joint].body[end] == body) graph_.bring_to_front(joint, end, body);
    }
  }

 private:
  inline void unlink(Index joint) {
    ++revision_;
    for (const Index end : {0U, 1U}) graph_.unlink(joint, end, graph_[joint].body[end]);
    if (graph_[joint].carrier == ground) return;
    carried_.unlink(joint, 0, graph_[joint].carrier);
    --carried_count_;
  }

  WorldImpl* world_;
  Slots slots_;
  Adjacency<JointEdge> graph_;
  Table<JointRecord> records_;
  Adjacency<std::monostate> carried_;
  Index carried_count_ = 0;
  std::vector<Index> displaced_;
  std::uint64_t revision_ = 0;  // no part of the state
};

}  // namespace jounce
