// What a world derives from its simulation, and the working memory of its phases. All of it keeps
// its capacity, so that a warm step allocates nothing.
module;
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <mutex>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics:scratch;

import jounce.geometry;
import :table;

namespace jounce {

/// Makes room for `size` items, with some to spare so that slow growth rarely allocates.
template <class T>
inline void make_room(std::vector<T>& items, std::size_t size) {
  if (size > items.capacity()) items.reserve(size + size / 4);
}

/// Makes at least `size` items usable, and leaves them as they were.
template <class T>
inline void grow_to(std::vector<T>& items, std::size_t size) {
  if (size <= items.size()) return;
  make_room(items, size);
  items.resize(items.capacity());
}

/// Calls `visit(i)` for each of the first `count` bytes that is not 0. Most are, so it skips by
/// words.
template <class Visit>
inline void for_each_marked(const std::vector<std::uint8_t>& marks, Index count, Visit visit) {
  for (Index first = 0; first < count; first += 8) {
    std::uint64_t word = 1;
    if (first + 8 <= count) std::memcpy(&word, &marks[first], sizeof word);
    if (word == 0) continue;
    for (Index i = first; i < first + 8 && i < count; ++i) {
      if (marks[i] != 0) visit(i);
    }
  }
}

enum class Home : std::uint8_t { fixed, asleep, awake, nowhere };

/// A tree of shapes' boxes for each `Home`, brought up to date only when someone looks.
struct ShapeIndex {
  std::array<AabbTree, 3> trees;
  std::vector<Index> changed;
  std::vector<std::uint8_t> listed;  // in `changed`
  std::vector<AabbTree::Item> items;
  bool awake_stale = false;  // too much has moved for `changed` to be kept for the awake tree
  int calm_steps = 0;
  std::atomic<bool> ready{true};
  std::mutex mutex;

  inline const AabbTree& operator[](Home home) const {
    return trees[static_cast<std::size_t>(home)];
  }
};

struct SweepScratch {
  struct Entry {
    std::uint32_t key;
    Index item;  // with the top bit set in the strip where it begins
  };
  std::vector<Entry> entries, sorted;
  std::vector<AabbTree::Item> items;
  std::vector<Index> shape;
  std::vector<std::int32_t> key, last_key, first_strip;
  std::array<std::vector<float>, 4> box, old;
};

/// A contact or a joint to solve. Its ends are places in a list of awake bodies, or `none` where
/// the body is not dynamic.
struct Edge {
  Index index;
  Index a;
  Index b;
};

/// Where an island's bodies, contacts and joints begin in the lists of `Islands`.
struct IslandStart {
  Index body = 0;
  Index contact = 0;
  Index joint = 0;
};

/// What each level multiplies the world's sub-steps, and the frequency of its contacts, by.
inline constexpr std::array effort_of_level{1.0f, 1.5f,  2.0f,  3.0f,  4.0f, 6.0f,
                                            8.0f, 12.0f, 16.0f, 24.0f, 32.0f};

/// Neighbouring islands that are solved together.
struct Group {
  IslandStart first;
  IslandStart last;
  int level = 0;

  [[nodiscard]] inline Index constraints() const {
    return last.contact - first.contact + last.joint - first.joint;
  }
};

struct Islands {
  std::vector<Index> bodies;  // island by island; those with no constraint come last
  std::vector<Edge> contacts, joints;
  std::vector<IslandStart> starts;  // and one more, for the end
  std::vector<Group> groups;
  Index first_free = 0;  // in `bodies`
  std::vector<std::uint8_t> sleepy;

  struct Tally {
    IslandStart size;
    int level = 0;
    int last_level = 0;  // the highest that any of its bodies had in the last step
    Index welds = 0;
    Index anchors = 0;    // joints to terrain
    Index supports = 0;   // contacts with terrain
    float thickness = 0;  // summed
    float mass = 0;
    float heaviest = 0;
    float inverse_lightest = 0;
  };
  std::vector<Edge> loose_contacts, loose_joints;
  Index contact_count = 0;
  std::vector<Index> bouncy;  // slots
  std::vector<Index> parent, island_of, place;
  std::vector<Tally> tallies;
};

/// Batches that share no body, so that they can be solved at once.
struct Stage {
  Index first;
  Index last;
  bool terrain;
  bool serial;  // these do share bodies, so they must go one after another
};

struct GroupScratch {
  std::vector<kernel::Quad> velocity, unforced, moved, mass, push, keep;
  std::vector<kernel::ContactBatch> contacts;
  std::vector<kernel::JointBatch> joints;
  std::vector<Stage> contact_stages, joint_stages;
  std::vector<std::uint32_t> used_colors;
  std::vector<std::uint8_t> color;
  Index body_count = 0;
};

struct alignas(64) WorkerScratch {
  GroupScratch group;
  std::vector<std::uint64_t> found;  // pairs of shapes
  std::vector<Index> movers, fast, failed, broken;
};

struct Scratch {
  std::vector<WorkerScratch> workers;
  GroupScratch team;  // for a group that all the workers solve together
  SweepScratch sweep;
  Islands islands;

  std::vector<Aabb> old_box;         // of each shape that is in `movers`
  std::vector<std::uint8_t> moving;  // whether it is
  std::vector<Index> movers, fast, failed, list;
  std::vector<std::uint64_t> found;
  std::vector<std::uint8_t> status;  // of each active contact
  std::vector<Index> terrain, first_terrain, next_terrain;
  struct Impact {
    Index slot;
    float speed;
    float impulse;
  };
  std::vector<Impact> impacts;
  int oversized_steps = 0;
  bool any_look_ahead = false;

  /// Moves one of the workers' lists into `all`. Every worker is left with room for the whole,
  /// since any of them may get it next time.
  template <class T>
  inline void collect(std::vector<T> WorkerScratch::* part, std::vector<T>& all) {
    for (WorkerScratch& worker : workers)
      all.insert(all.end(), (worker.*part).begin(), (worker.*part).end());
    for (WorkerScratch& worker : workers) {
      (worker.*part).clear();
      make_room(worker.*part, all.size());
    }
  }
};

}  // namespace jounce
