// The owner of the shapes' padded boxes. It finds the pairs whose boxes have come to overlap, and
// the shapes near a query.
module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics:broad_phase;

import jounce.geometry;
import :bodies;
import :body;
import :body_state;
import :box_list;
import :buffers;
import :prefetch;
import :proxy;
import :shapes;
import :sweep_and_prune;
import :swept_shapes;
import :table;
import :transfer;
import :trees;
import :tuning;
import :workers;

namespace jounce {

/// More than a float loses of a coordinate that has been through a few sums to get here.
inline float rounding_at(Vec2 point) {
  return (std::abs(point.x) + std::abs(point.y)) * kernel::rounding_share;
}

class BroadPhase {
 public:
  inline BroadPhase(const Tuning& tuning, const Bodies& bodies, const Shapes& shapes)
      : tuning_(tuning), bodies_(bodies), shapes_(shapes) {}

  [[nodiscard]] inline const Proxy& proxy(Index shape) const { return proxies_[shape]; }
  [[nodiscard]] inline std::span<const Proxy> proxies() const {
    return proxies_.span(0, size_of(proxies_));
  }
  [[nodiscard]] inline const Aabb& box(Index shape) const { return proxies_[shape].box; }

  /// Boxes are floats, measured from here and padded for their rounding.
  [[nodiscard]] inline PrecisePoint origin() const { return origin_; }
  /// One that holds a box which is measured from elsewhere.
  [[nodiscard]] inline Aabb box_from(PrecisePoint origin, const Aabb& box) const {
    const Vec2 shift = origin - origin_;
    return inflate({box.min + shift, box.max + shift}, rounding_at(shift));
  }
  /// Far from the origin, boxes are loose and make needless pairs. So now and then it is moved to
  /// where most of the awake bodies are.
  void follow_crowd(std::uint64_t step);

  /// For a shape that is new, or has new geometry.
  void fit(Index shape);
  void remove(Index shape);
  /// Gives a shape a new box, and has its pairs looked for afresh.
  void refresh(Index shape);
  void refresh_body(Index body);
  /// The same, for a shape whose filter may have changed.
  void refilter(Index shape);
  /// The body has woken, fallen asleep or been disabled.
  void reclassify_body(Index body);

  /// Refreshes those of its boxes that do not hold it, and the path that its velocity now gives.
  void cover(Index body);

  [[nodiscard]] inline const AabbTree& fixed_tree() const { return trees_[Tree::fixed]; }
  inline void update_fixed_tree() { trees_.update(false); }

  /// Between these two, threads may call `follow` for different bodies, and read `fixed_tree`.
  void begin_moves(int workers);
  void end_moves();
  /// Moves the boxes that the `moved` of these bodies have left or will leave in the next step, and
  /// those far too large. Only those that are `foreseen` need boxes that hold the path to come.
  void follow(std::span<const Index> bodies, kernel::LaneSet moved, kernel::LaneSet foreseen,
              int worker);
  /// These ask for the memory that it will need, the first well before the second.
  inline void prefetch_list(Index body) const { shapes_.prefetch_list(body); }
  inline void prepare_to_follow(Index body) const {
    const Index shape = shapes_.first_of(body);
    if (shape == none) return;
    shapes_.prefetch_link(shape);
    prefetch_start(proxies_[shape]);
    prefetch_start(moved_boxes_.old[shape]);
  }
  /// `follow` for one body, on the stepping thread.
  inline void follow(Index body) { follow({&body, 1}, 1, 1, 0); }

  /// A shape's box as the step began, which holds the path that was foreseen for it.
  [[nodiscard]] inline const Aabb& start_box(Index shape) const {
    return moved_boxes_.before(shape, proxies_[shape]);
  }
  /// An obstacle is a body that is not dynamic.
  enum class Among : std::uint8_t { all, obstacles };
  /// Until `end_moves`, this allows so many more calls of the next, from any thread.
  void expect_searches(Among among, Index count);
  /// Visits the shapes that are not fixed, and whose start boxes overlap a box. It may leave out
  /// those that were not asked for.
  void search_start_boxes(const Aabb& box, Among among, FunctionRef<void(Index)> visit) const;

  /// It runs on any thread. `were_apart` says that both bodies are awake, and that the boxes did
  /// not overlap as the solve began.
  using Wanted = FunctionRef<bool(Index a, Index b, bool were_apart)>;
  /// The `wanted` pairs whose boxes have come to overlap, in order.
  std::span<const ShapePair> find_new_pairs(Wanted wanted, Workers& workers);

  /// Every enabled shape is in one of these. Safe from several threads.
  [[nodiscard]] inline const ShapeTrees::All& trees() const { return trees_.current(); }

  void transfer(StateTransfer& parts);
  /// After all owners have been restored.
  void finish_restore();
  /// For saving and loading.
  [[nodiscard]] inline std::span<const Index> move_buffer() const { return move_buffer_; }
  void set_move_buffer(std::vector<Index> shapes);
  inline void set_origin(PrecisePoint origin) { origin_ = origin; }
  inline void put(Index shape, const Proxy& proxy) { proxies_.edit(shape) = proxy; }

 private:
  struct BoxNeeds {
    Aabb box;
    float margin;
  };
  /// Room for contacts to be made ahead of touching, half on each shape, and for the coming step's
  /// path. One that outruns its margin in a step has no use for it.
  [[nodiscard]] BoxNeeds box_needs(Index shape, const BodyState& state, bool foresee = true) const;
  [[nodiscard]] Aabb along_path(const Aabb& now, const BodyState& state) const;
  void list_awake_boxes(BoxList& list, Among among, bool at_start) const;
  void follow_batch(kernel::ShapeBatch& batch, int worker);
  void follow_large(Index shape, bool foresee, int worker);
  void move_box(Index shape, const Aabb& to, int worker);
  void mark(Index shape);
  void make_room_for_moves();
  void take_move_buffer();
  /// Where the awake shapes are looked for.
  enum class Method : std::uint8_t { tree, list, sweep };
  [[nodiscard]] Method choose_method();
  [[nodiscard]] Tree tree_of_mover(Index shape) const;
  void search_by_clusters(Workers& workers, SweepAndPrune::Found found) const;
  void search_trees(Index shape, Method method, int worker, SweepAndPrune::Found found) const;

  const Tuning& tuning_;
  const Bodies& bodies_;
  const Shapes& shapes_;
  PrecisePoint origin_;
  Table<Proxy> proxies_;
  std::vector<Index> move_buffer_;  // what was changed outside the solve

  mutable ShapeTrees trees_{bodies_, shapes_, proxies_};
  SweptShapes swept_;
  SweepAndPrune sweep_;
  std::array<BoxList, 2> awake_lists_;  // by `Among`
  std::array<Index, 2> searches_{};     // likewise, in this step
  bool start_boxes_in_tree_ = false;
  MovedBoxes moved_boxes_;
  std::vector<Index> movers_;
  WorkerLists<Index> worker_movers_;
  std::uint64_t followed_at_ =
      0;  // a revision of the awake list, or 0 once a shape has been removed
  std::vector<ShapePair> pairs_;
  WorkerLists<ShapePair> worker_pairs_;
  std::vector<std::array<Index, 2>> restored_ranges_;
  int calm_steps_ = 0;
  bool after_burst_ = false;
};

}  // namespace jounce
