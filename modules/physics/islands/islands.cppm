// The owner of islands: the sets of awake bodies that touch or are joined, each with its effort.
// The solver gets them in groups.
module;
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>
module jounce.physics:islands;

import jounce.geometry;
import :bodies;
import :body_state;
import :budget;
import :constraints;
import :contacts;
import :couplings;
import :effort;
import :joints;
import :settings;
import :table;
import :tuning;
import :workers;

namespace jounce {

/// A place in each of the lists of `Islands`, or a number of each.
struct IslandCounts {
  Index body = 0;
  Index contact = 0;
  Index joint = 0;

  [[nodiscard]] inline Index constraints() const { return contact + joint; }
  bool operator==(const IslandCounts&) const = default;
};

/// Enough constraints to fill their batches, and few enough to stay in a core's own cache. Only a
/// group of one island has more.
inline constexpr Index group_size = 1024;

/// Neighbouring islands that are solved together.
struct Group {
  IslandCounts first;
  IslandCounts last;
  Index first_island = 0;
  Index last_island = 0;
  Effort effort{};

  [[nodiscard]] inline Index body_count() const { return last.body - first.body; }
  [[nodiscard]] inline Index constraints() const {
    return last.constraints() - first.constraints();
  }
};

class Islands {
 public:
  /// Sorts the awake bodies and their constraints, unless those are as they were. It also does what
  /// `ContactList::update` and `JointList::update` do.
  void build(const Tuning& tuning, const Contacts& contacts, const Joints& joints,
             Couplings& couplings, Bodies& bodies, std::span<std::uint8_t> outcomes,
             Workers& workers);
  /// Changes whenever the lists of contacts and joints do.
  [[nodiscard]] inline std::uint64_t revision() const { return revision_; }

  [[nodiscard]] inline std::span<const Group> groups() const { return groups_; }
  /// Island by island. Those from `first_free()` on have no constraint, and are in no group.
  [[nodiscard]] inline std::span<const Index> bodies() const { return bodies_; }
  [[nodiscard]] inline std::span<const Index> bodies(const Group& group) const {
    return bodies().subspan(group.first.body, group.body_count());
  }
  [[nodiscard]] inline Index first_free() const { return starts_.back().body; }
  [[nodiscard]] inline std::span<const Edge> contacts(const Group& group) const {
    return std::span(contacts_).first(group.last.contact).subspan(group.first.contact);
  }
  [[nodiscard]] inline std::span<const Edge> joints(const Group& group) const {
    return std::span(joints_).first(group.last.joint).subspan(group.first.joint);
  }
  /// An awake body's place in `bodies()`, given its place in the awake list.
  [[nodiscard]] inline Index place_of(Index awake_index) const { return place_[awake_index]; }
  /// The slots of the contacts that pass impacts on.
  [[nodiscard]] inline std::span<const Index> bouncy() const { return contact_list_.bouncy(); }
  [[nodiscard]] inline Index count() const {
    return constrained_count() + size_of(bodies_) - first_free();
  }
  [[nodiscard]] inline Index contact_count() const { return contact_list_.size(); }

  /// Islands that have a constraint are numbered from 0 up to this, in the order of the groups.
  [[nodiscard]] inline Index constrained_count() const { return size_of(memories_); }
  [[nodiscard]] inline Group alone(Index island, Effort effort) const {
    return {starts_[island], starts_[island + 1], island, island + 1, effort};
  }
  /// What it asked for: the highest levels of any of its bodies, the shortest calm, and their mean
  /// unrest.
  [[nodiscard]] inline const EffortMemory& memory(Index island) const { return memories_[island]; }
  [[nodiscard]] inline const Cost& cost(Index island) const { return costs_[island]; }
  [[nodiscard]] inline const Plan& plan() const { return plan_; }

  /// Calls `visit(first, last)` with each island's places in `bodies()`.
  template <class Visit>
  inline void for_each(Visit visit) const {
    for (std::size_t i = 1; i < starts_.size(); ++i) visit(starts_[i - 1].body, starts_[i].body);
    for (Index i = first_free(); i < size_of(bodies_); ++i) visit(i, i + 1);
  }

 private:
  /// Of an island that has a constraint.
  struct Tally {
    IslandCounts size;
    IslandCounts first;
    EffortMemory memory;
    Effort effort;      // that it is granted
    Index loops = 0;    // the joints that close one
    Index coupled = 0;  // the bodies that are in a coupling
    bool has_carried_gear = false;

    [[nodiscard]] Cost cost() const;
  };

  /// What keeps a body from being free.
  struct Held {
    Index contacts = 0;   // in which it is b
    Index otherwise = 0;  // 1 or 0
  };

  void join_bodies(const Couplings& couplings, Index count);
  void find_islands(const Joints& joints, const Couplings& couplings, Index count);
  void recall_efforts(const Bodies& bodies);
  void grant_efforts(const WorldDef& settings, const Couplings& couplings);
  bool lay_out();
  void add_to_groups(const Tally& island, IslandCounts first, IslandCounts last);
  void sort_by_island(Index count);

  ContactList contact_list_;
  JointList joint_list_;
  std::uint64_t revision_ = 0;

  std::vector<Index> bodies_;
  std::vector<Edge> contacts_, joints_;
  std::vector<IslandCounts> starts_{1};  // and one more, for the end
  std::vector<Group> groups_;
  std::vector<EffortMemory> memories_;
  std::vector<Cost> costs_;
  Plan plan_;

  Forest forest_;
  // By place in the awake list. A body with no constraint is in the island `none`.
  std::vector<Index> island_of_, place_;
  std::vector<Held> held_;
  std::vector<IslandCounts> cursors_;
  std::vector<Tally> tallies_;
  std::vector<Demand> demands_;
};

/// The island of an awake body as things stand now, by a search from it. Marks its members in
/// `reached`, by their places in the awake list.
std::vector<Index> island_of(const Bodies& bodies, const Contacts& contacts, const Joints& joints,
                             Index body, std::vector<bool>& reached);

}  // namespace jounce
