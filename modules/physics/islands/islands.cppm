// The owner of islands: the sets of awake bodies that touch or are joined, each with its effort.
// The solver gets them in groups.
module;
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>
module jounce.physics:islands;

import jounce.geometry;
import :bodies;
import :contacts;
import :joints;
import :table;
import :tuning;

namespace jounce {

/// A contact or a joint to solve. Its ends are places in a list of awake bodies, or `none` where
/// the body is not dynamic.
struct Edge {
  Index index;
  Index a;
  Index b;
};

/// A place in each of the lists of `Islands`, or a number of each.
struct IslandCounts {
  Index body = 0;
  Index contact = 0;
  Index joint = 0;

  [[nodiscard]] inline Index constraints() const { return contact + joint; }
};

/// What each level multiplies the world's sub-steps, and the frequency of its contacts, by.
inline constexpr std::array effort_of_level{1.0f, 1.5f,  2.0f,  3.0f,  4.0f, 6.0f,
                                            8.0f, 12.0f, 16.0f, 24.0f, 32.0f};

/// Neighbouring islands that are solved together.
struct Group {
  IslandCounts first;
  IslandCounts last;
  int level = 0;

  [[nodiscard]] inline Index body_count() const { return last.body - first.body; }
  [[nodiscard]] inline Index constraints() const {
    return last.constraints() - first.constraints();
  }
};

class Islands {
 public:
  /// Sorts the awake bodies and their constraints. It restarts the sleep time of what is beside
  /// moving terrain, and gives each contact the outcome that it has unless the solver finds
  /// another.
  void build(const Tuning& tuning, const Contacts& contacts, const Joints& joints, Bodies& bodies,
             std::span<std::uint8_t> outcomes);

  [[nodiscard]] inline std::span<const Group> groups() const { return groups_; }
  /// Island by island. Those from `first_free()` on have no constraint, and are in no group.
  [[nodiscard]] inline std::span<const Index> bodies() const { return bodies_; }
  [[nodiscard]] inline Index first_free() const { return starts_.back().body; }
  [[nodiscard]] inline std::span<const Edge> contacts(const Group& group) const {
    return std::span(contacts_).first(group.last.contact).subspan(group.first.contact);
  }
  [[nodiscard]] inline std::span<const Edge> joints(const Group& group) const {
    return std::span(joints_).first(group.last.joint).subspan(group.first.joint);
  }
  /// The slots of the contacts that pass impacts on.
  [[nodiscard]] inline std::span<const Index> bouncy() const { return bouncy_; }
  [[nodiscard]] inline Index count() const { return size_of(tallies_); }
  [[nodiscard]] inline Index contact_count() const { return contact_count_; }

  /// Calls `visit(first, last)` with each island's places in `bodies()`.
  template <class Visit>
  inline void for_each(Visit visit) const {
    for (std::size_t i = 1; i < starts_.size(); ++i) visit(starts_[i - 1].body, starts_[i].body);
    for (Index i = first_free(); i < size_of(bodies_); ++i) visit(i, i + 1);
  }

  struct Tally {
    IslandCounts size;
    int level = 0;
    int last_level = 0;  // the highest that any of its bodies had in the last step
    Index welds = 0;
    Index anchors = 0;     // joints to terrain
    Index supports = 0;    // contacts with terrain
    float min_extent = 0;  // summed
    float mass = 0;
    float heaviest = 0;
    float inverse_lightest = 0;
  };

 private:
  void list_contacts(const Contacts& contacts, Bodies& bodies, std::span<std::uint8_t> outcomes);
  void list_joints(const Joints& joints, Bodies& bodies);
  void tally(const Joints& joints, Index body_count);
  void choose_levels(const Tuning& tuning, const Bodies& bodies);
  void lay_out();
  void sort_edges(std::span<const Edge> unsorted, Index IslandCounts::* cursor,
                  std::vector<Edge>& sorted);

  std::vector<Index> bodies_;
  std::vector<Edge> contacts_, joints_;
  std::vector<IslandCounts> starts_{1};  // and one more, for the end
  std::vector<Group> groups_;
  std::vector<Index> bouncy_;
  Index contact_count_ = 0;

  std::vector<Edge> unsorted_contacts_, unsorted_joints_;
  std::vector<Index> parent_, island_of_, place_;  // by place in the awake list
  std::vector<Tally> tallies_;
};

/// The island of an awake body as things stand now, by a search from it. Marks its members in
/// `reached`, by their places in the awake list.
std::vector<Index> island_of(const Bodies& bodies, const Contacts& contacts, const Joints& joints,
                             Index body, std::vector<bool>& reached);

}  // namespace jounce
