// Two shapes have a contact exactly when their boxes overlap, so a pair is new only if the boxes
// overlap now and did not before. Which method finds a pair makes no difference, because the pairs
// are sorted.
module;
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :body_state;
import :box_list;
import :broad_phase;
import :buffers;
import :proxy;
import :shapes;
import :sweep_and_prune;
import :swept_shapes;
import :table;
import :transfer;
import :trees;
import :workers;

namespace jounce {
namespace {

/// A tree costs about this many times more for each shape that moved than a sweep for each shape.
constexpr std::size_t tree_cost = 10;
/// The awake tree is built again only once it looks as if it will be used for a while.
constexpr int calm_steps_before_tree = 8;
constexpr Index searches_per_task = 256;
/// More new shapes than this are a level being built. The room for their pairs is given back.
constexpr std::size_t shapes_in_burst = 4096;

/// A wider margin moves boxes less often, but makes more pairs that never touch. It follows the
/// shape's size, up to this many metres.
constexpr float max_margin = 0.05f;
constexpr float margins_per_extent = 8;
/// Metres along each axis. Within this of the origin, boxes are padded by at most 4 mm.
constexpr float tight_range = 8192;
constexpr std::uint64_t steps_between_censuses = 16;

}  // namespace

// Each census tries another body as the origin. Moving it costs a pass over every shape, which is
// worth while only if the awake ones are enough to make as many needless pairs.
void BroadPhase::follow_crowd(std::uint64_t step) {
  const std::span awake = bodies_.awake();
  if (step % steps_between_censuses != 1 || awake.empty() ||
      std::uint64_t{awake.size()} * awake.size() < shapes_.slots().count())
    return;
  const auto is_near = [&](PrecisePoint origin, Index body) {
    return inflate({}, tight_range * tuning_.settings.units_per_meter)
        .contains(bodies_[body].center - origin);
  };
  const Index candidate = awake[Random(step).bits() % awake.size()];
  if (is_near(origin_, candidate)) return;
  const auto count_near = [&](PrecisePoint origin) {
    return std::ranges::count_if(awake, [&](Index body) { return is_near(origin, body); });
  };
  if (count_near(bodies_[candidate].center) <= 2 * count_near(origin_)) return;
  origin_ = bodies_[candidate].center;
  shapes_.slots().for_each([&](Index shape) { refresh(shape); });
}

void BroadPhase::fit(Index shape) {
  swept_.note_changed(shapes_[shape].filter);
  proxies_.grow_and_edit(shape).margin = std::min(
      max_margin * tuning_.settings.units_per_meter,
      shapes_.min_extent(shape) / margins_per_extent + tolerances_of(tuning_, shapes_, shape).slop);
  refresh(shape);
}

void BroadPhase::remove(Index shape) {
  followed_at_ = 0;
  swept_.note_changed(shapes_[shape].filter);
  proxies_.edit(shape).queued = false;
  mark(shape);
}

void BroadPhase::refresh(Index shape) {
  const auto [needed, margin] = box_needs(shape, bodies_[shapes_.body(shape)]);
  proxies_.edit(shape).box = inflate(needed, margin);
  mark(shape);
  if (!std::exchange(proxies_.edit(shape).queued, true)) move_buffer_.push_back(shape);
}

void BroadPhase::refilter(Index shape) {
  swept_.note_changed(shapes_[shape].filter);
  refresh(shape);
}

void BroadPhase::refresh_body(Index body) {
  shapes_.for_each_of(body, [&](Index shape) { refresh(shape); });
}

void BroadPhase::reclassify_body(Index body) {
  shapes_.for_each_of(body, [&](Index shape) { mark(shape); });
}

void BroadPhase::cover(Index body) {
  shapes_.for_each_of(body, [&](Index shape) {
    const float pad = tolerances_of(tuning_, shapes_, shape).speculative_distance / 2;
    if (!inflate(box(shape), pad).contains(box_needs(shape, bodies_[body]).box)) refresh(shape);
  });
}

void BroadPhase::expect_searches(Among among, Index count) {
  if (among == Among::all && start_boxes_in_tree_) return;
  const auto i = static_cast<std::size_t>(among);
  const bool listed = searches_[i] > 0;
  searches_[i] += count;
  if (among == Among::all && (trees_.keeps_awake() || searches_[i] > BoxList::scans_per_tree)) {
    trees_.fit_awake([&](Index shape) { return start_box(shape); });
    start_boxes_in_tree_ = true;
    return;
  }
  if (!listed) list_awake_boxes(awake_lists_[i], among, true);
  awake_lists_[i].expect(count);
}

void BroadPhase::search_start_boxes(const Aabb& box, Among among,
                                    FunctionRef<void(Index)> visit) const {
  trees_[Tree::asleep].overlapping(box, visit);
  if (among == Among::all && start_boxes_in_tree_)
    return trees_[Tree::awake].overlapping(box, visit);
  awake_lists_[static_cast<std::size_t>(among)].overlapping(box, visit);
}

void BroadPhase::begin_moves(int workers) {
  trees_.update(false);
  start_boxes_in_tree_ = !trees_.all_awake_marked();
  searches_ = {};
  make_room_for_moves();
  worker_movers_.prepare(workers);
}

void BroadPhase::end_moves() {
  followed_at_ = bodies_.awake_revision();
  make_room(movers_, shapes_.slots().end());
  worker_movers_.drain_into(movers_);
  if (movers_.empty()) return;
  if (trees_.all_awake_marked() || movers_.size() * tree_cost > bodies_.awake().size())
    return trees_.mark_all_awake();
  for (const Index shape : movers_) mark(shape);
}

std::span<const ShapePair> BroadPhase::find_new_pairs(Wanted wanted, Workers& workers) {
  if (std::exchange(after_burst_, move_buffer_.size() > shapes_in_burst)) {
    pairs_ = std::vector<ShapePair>();
    worker_pairs_ = {};
  }
  take_move_buffer();
  if (movers_.empty()) return {};

  const Method method = choose_method();
  worker_pairs_.prepare(workers.count());
  const auto found = [&](Index a, Index b, int worker) {
    if (wanted(a, b, false)) worker_pairs_.add(worker, {a, b});
  };
  if (method == Method::sweep) {
    const auto swept = [&](Index a, Index b, int worker) {
      const bool fresh =
          std::max(moved_boxes_.move[a], moved_boxes_.move[b]) == MovedBoxes::Move::from_nowhere;
      if (wanted(a, b, !fresh)) worker_pairs_.add(worker, {a, b});
    };
    sweep_.run({swept_.list(bodies_, shapes_), proxies(), moved_boxes_}, *tuning_.kernels, workers,
               swept);
  }
  const bool by_clusters = method == Method::sweep && swept_.has_all();
  if (by_clusters) search_by_clusters(workers, found);
  workers.for_each(size_of(movers_), searches_per_task, [&](Index first, Index last, int worker) {
    for (const Index shape : std::span(movers_).first(last).subspan(first)) {
      if (!by_clusters || tree_of_mover(shape) != Tree::awake)
        search_trees(shape, method, worker, found);
    }
  });
  for (const Index shape : movers_) moved_boxes_.move[shape] = MovedBoxes::Move::none;
  movers_.clear();

  pairs_.clear();
  worker_pairs_.drain_into(pairs_);
  sort_unique(pairs_);
  return pairs_;
}

void BroadPhase::transfer(StateTransfer& parts) {
  restored_ranges_.clear();
  parts.watching(proxies_, [&](std::size_t first, std::size_t last) {
    restored_ranges_.push_back({static_cast<Index>(first), static_cast<Index>(last)});
  });
  parts(origin_, move_buffer_);
}

void BroadPhase::finish_restore() {
  trees_.mark_all_awake();
  for (const auto& [first, last] : restored_ranges_) {
    for (Index shape = first; shape < last; ++shape) {
      if (!trees_.is_filed_as_awake(shape)) mark(shape);
    }
  }
}

void BroadPhase::set_move_buffer(std::vector<Index> shapes) {
  proxies_.grow(shapes_.slots().end());
  move_buffer_ = std::move(shapes);
  std::erase_if(move_buffer_, [&](Index shape) { return shape >= proxies_.size(); });
}

void BroadPhase::list_awake_boxes(BoxList& list, Among among, bool at_start) const {
  list.clear();
  Index left = among == Among::all ? size_of(bodies_.awake()) : bodies_.awake_kinematic_count();
  for (const Index body : bodies_.awake()) {
    if (left == 0) return;
    if (among == Among::obstacles && (bodies_.is_crowded(body) || bodies_.is_dynamic(body)))
      continue;
    --left;
    shapes_.for_each_of(
        body, [&](Index shape) { list.add(shape, at_start ? start_box(shape) : box(shape)); });
  }
}

/// Also brings what that method searches up to date.
BroadPhase::Method BroadPhase::choose_method() {
  std::size_t awake_movers = 0;
  for (const Index shape : movers_) awake_movers += tree_of_mover(shape) == Tree::awake ? 1 : 0;
  const bool calm = awake_movers * tree_cost <= bodies_.awake().size();
  calm_steps_ = calm ? calm_steps_ + 1 : 0;
  const bool spares_tree =
      !calm || (trees_.all_awake_marked() && calm_steps_ < calm_steps_before_tree);
  if (spares_tree && calm && movers_.size() <= BoxList::scans_per_tree) {
    trees_.update(false);
    list_awake_boxes(awake_lists_[0], Among::all, false);
    return Method::list;
  }
  trees_.update(!spares_tree || awake_movers < movers_.size());
  return spares_tree && awake_movers > 0 ? Method::sweep : Method::tree;
}

void BroadPhase::mark(Index shape) {
  if (shape < proxies_.size()) proxies_.edit(shape);  // so that a restore knows to look at it
  trees_.mark(shape);
}

void BroadPhase::make_room_for_moves() {
  grow_to(moved_boxes_.old, shapes_.slots().end());
  grow_to(moved_boxes_.move, shapes_.slots().end());
}

/// Its shapes count as having come from nowhere.
void BroadPhase::take_move_buffer() {
  make_room_for_moves();
  for (const Index shape : move_buffer_) {
    if (!proxies_[shape].queued) continue;
    proxies_.edit(shape).queued = false;
    moved_boxes_.old[shape] = empty_box;
    if (!moved_boxes_.has_moved(shape)) movers_.push_back(shape);
    moved_boxes_.move[shape] = MovedBoxes::Move::from_nowhere;
  }
  move_buffer_.clear();
}

/// What the solve moved is awake, unless a hook has changed something since.
Tree BroadPhase::tree_of_mover(Index shape) const {
  const bool followed = moved_boxes_.move[shape] == MovedBoxes::Move::followed;
  return followed && followed_at_ == bodies_.awake_revision() ? Tree::awake
                                                              : trees_.tree_for(shape);
}

// Most of a heap is near nothing that rests, which one search then shows for many shapes.
void BroadPhase::search_by_clusters(Workers& workers, SweepAndPrune::Found found) const {
  if (trees_[Tree::fixed].size() + trees_[Tree::asleep].size() == 0) return;
  sweep_.for_each_cluster(
      moved_boxes_, workers, [&](const Aabb& bounds, std::span<const Index> shapes, int worker) {
        const auto consider = [&](Index other) {
          const Aabb resting = box(other);
          for (const Index shape : shapes) {
            if (gap_between(box(shape), resting) <= 0 &&
                (moved_boxes_.has_moved(other) || !overlaps(moved_boxes_.old[shape], resting)))
              found(shape, other, worker);
          }
        };
        trees_[Tree::fixed].overlapping(bounds, consider);
        trees_[Tree::asleep].overlapping(bounds, consider);
      });
}

void BroadPhase::search_trees(Index shape, Method method, int worker,
                              SweepAndPrune::Found found) const {
  const Tree own = tree_of_mover(shape);
  if (own == Tree::neither) return;
  const Aabb& old = moved_boxes_.old[shape];
  const auto consider = [&](Index other) {
    // Of two movers in one tree, only the lower reports the pair.
    const bool known = moved_boxes_.has_moved(other)
                           ? other < shape && trees_.tree_for(other) == own
                           : overlaps(old, box(other));
    if (!known) found(shape, other, worker);
  };
  if (own != Tree::fixed) trees_[Tree::fixed].overlapping(box(shape), consider);
  trees_[Tree::asleep].overlapping(box(shape), consider);
  if (method == Method::list) return awake_lists_[0].overlapping(box(shape), consider);
  if (own != Tree::awake || method != Method::sweep)
    trees_[Tree::awake].overlapping(box(shape), consider);
}

}  // namespace jounce
