// Which parts fall. All fixed bodies make one terrain; any other body stands alone. A family is
// what held together before the cut, and a part is what does after it. A part of the terrain stays
// if it is too large, reaches the anchor, or has a shape that may not be cut. If no part of a
// family stays for the first two reasons, then its heaviest does.
module;
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <variant>
#include <vector>
module jounce.destruction;

import jounce.sets;
import :parts;
import :rings;

namespace jounce::destruction {
namespace {

bool is_terrain(Shape shape) { return shape.body().type() == BodyType::fixed; }

bool is_anchored(Shape shape, const CarveDef& def) {
  if (!def.anchor || !is_terrain(shape)) return false;
  const auto [low, high] = *def.anchor;
  const Ring box{point_of(low), {high.x, low.y}, point_of(high), {low.x, high.y}};
  if (!overlaps(*def.anchor, shape.bounds_from(def.filter.origin))) return false;
  const Body body = shape.body();
  Ring ring = lump_of(shape).ring;
  for (Point& p : ring) {
    const PrecisePoint at = to_world(body, p);
    p = {at.x - def.filter.origin.x, at.y - def.filter.origin.y};
  }
  return gap_between(ring, box) <= 0;
}

/// Calls `visit` with each solid shape that is `wanted` and holds together with this one.
template <class Wanted, class Visit>
void for_each_neighbour(Shape shape, Wanted wanted, Visit visit) {
  const Body body = shape.body();
  const float meter = meter_of(body.world());
  const Lump own = lump_of(shape);
  for (const Shape other :
       shapes_near(body, own.extent, 2 * reach_of(own, meter), is_terrain(shape))) {
    if (other == shape || other.sensor() || !wanted(other)) continue;
    if (hold_together(own, lump_on(body, other), meter)) visit(other);
  }
}

}  // namespace

class LooseParts::Search {
 public:
  explicit Search(LooseParts& owner) : owner_(owner) {
    for (const Seed& seed : owner.seeds_) {
      if (const auto known = part_of(seed.shape)) {
        owner.families_.join(parts_[*known].family, seed.family);
      } else {
        live_.push_back(sets_.add());
        parts_.push_back({.family = seed.family});
        enter(seed.shape, live_.back());
      }
    }
  }

  std::vector<std::vector<Shape>> run() {
    for (bool busy = true; busy;) {
      take_census();
      busy = false;
      for (const std::size_t part : live_) {
        if (sets_.find(part) != part || !is_undecided(parts_[part])) continue;
        spread(part);
        busy = true;
      }
    }
    std::vector<std::vector<Shape>> loose;
    for (const std::size_t i : live_) {
      Part& part = parts_[i];
      const Family& family = family_of(part);
      if (part.is_whole() && !part.held && !part.pinned && (family.held || family.heaviest != i))
        loose.push_back(std::move(part.read));
    }
    return loose;
  }

 private:
  struct Part {
    std::size_t family = 0;
    std::vector<Shape> read{};    // those whose neighbours are all known
    std::vector<Shape> unread{};  // a queue, from `next` on
    std::size_t next = 0;
    double area = 0;
    double weight = 0;
    bool held = false;    // it is too large to fall, or anchored
    bool pinned = false;  // it has a shape that may not be cut

    [[nodiscard]] bool is_whole() const { return next == unread.size(); }
  };

  struct Family {
    bool held = false;
    int unfinished = 0;
    double heaviest_free = -1;  // of the parts that are read whole, and not pinned
    std::optional<std::size_t> heaviest{};
  };

  std::optional<std::size_t> part_of(Shape shape) {
    const auto found = entered_.find(shape.index());
    return found != entered_.end() ? std::optional(sets_.find(found->second)) : std::nullopt;
  }
  Family& family_of(const Part& part) { return census_[owner_.families_.find(part.family)]; }

  void enter(Shape shape, std::size_t into) {
    entered_.emplace(shape.index(), into);
    Part& part = parts_[into];
    part.unread.push_back(shape);
    const float meter = meter_of(shape.body().world());
    const Lump lump = lump_of(shape);
    const double bulk = bulk_of(lump.ring, meter);
    if (!is_terrain(shape)) {
      part.weight += bulk;
      return;
    }
    // A wall or a floor that may not be cut outweighs what hangs on it, however thin it is.
    const bool pins = !owner_.may_cut_(shape);
    part.weight += pins ? dot(lump.extent.size(), lump.extent.size()) : bulk;
    part.area += bulk / (meter * meter);
    part.pinned = part.pinned || pins;
    part.held =
        part.held || part.area > owner_.def_.largest_loose || is_anchored(shape, owner_.def_);
  }

  void merge(std::size_t a, std::size_t b) {
    const auto size_of = [&](std::size_t i) {
      return parts_[i].read.size() + parts_[i].unread.size();
    };
    if (size_of(a) < size_of(b)) std::swap(a, b);
    Part& kept = parts_[a];
    const Part gone = std::exchange(parts_[b], {});
    kept.read.insert(kept.read.end(), gone.read.begin(), gone.read.end());
    kept.unread.insert(kept.unread.end(),
                       gone.unread.begin() + static_cast<std::ptrdiff_t>(gone.next),
                       gone.unread.end());
    kept.area += gone.area;
    kept.weight += gone.weight;
    kept.pinned = kept.pinned || gone.pinned;
    kept.held = kept.held || gone.held || kept.area > owner_.def_.largest_loose;
    owner_.families_.join(kept.family, gone.family);
    sets_.join(a, b);
  }

  void spread(std::size_t from) {
    Part& part = parts_[from];
    const Shape shape = part.unread[part.next++];
    part.read.push_back(shape);
    for_each_neighbour(
        shape, [&](Shape other) { return part_of(other) != sets_.find(from); },
        [&](Shape other) {
          const auto known = part_of(other);
          known ? merge(sets_.find(from), *known) : enter(other, sets_.find(from));
        });
  }

  void take_census() {
    std::erase_if(live_, [&](std::size_t part) { return sets_.find(part) != part; });
    census_.resize(owner_.families_.size());
    for (const std::size_t i : live_) family_of(parts_[i]) = {};
    for (const std::size_t family : owner_.anchored_)
      census_[owner_.families_.find(family)].held = true;
    for (const std::size_t i : live_) {
      const Part& part = parts_[i];
      Family& family = family_of(part);
      family.held = family.held || part.held;
      family.unfinished += part.is_whole() ? 0 : 1;
      if (part.is_whole() && !part.pinned)
        family.heaviest_free = std::max(family.heaviest_free, part.weight);
      if (!family.heaviest || part.weight > parts_[*family.heaviest].weight) family.heaviest = i;
    }
  }

  /// Whether reading more of it could change what falls.
  bool is_undecided(const Part& part) {
    if (part.is_whole() || part.held) return false;
    const Family& family = family_of(part);
    const bool outweighed = part.weight <= family.heaviest_free;
    return part.pinned ? !family.held && outweighed
                       : family.held || family.unfinished > 1 || outweighed;
  }

  LooseParts& owner_;
  std::vector<Part> parts_;
  DisjointSets<std::size_t> sets_;  // of parts
  std::vector<std::size_t> live_;
  std::vector<Family> census_;
  std::unordered_map<std::uint32_t, std::size_t> entered_;  // only ever looked up
};

LooseParts::LooseParts(std::span<const Shape> doomed, const CarveDef& def,
                       FunctionRef<bool(Shape)> may_cut)
    : def_(def), may_cut_(may_cut), families_(doomed.size()) {
  std::unordered_map<std::uint32_t, std::size_t> places;  // only ever looked up
  for (std::size_t i = 0; i < doomed.size(); ++i) places.emplace(doomed[i].index(), i);
  for (std::size_t i = 0; i < doomed.size(); ++i) {
    if (doomed[i].sensor()) continue;
    if (is_anchored(doomed[i], def)) anchored_.push_back(i);
    const bool may_fall = !is_terrain(doomed[i]) || def.largest_loose > 0;
    const auto is_news = [&](Shape other) {
      const auto place = places.find(other.index());
      return place == places.end() ? may_fall : families_.find(place->second) != families_.find(i);
    };
    for_each_neighbour(doomed[i], is_news, [&](Shape other) {
      const auto place = places.find(other.index());
      place == places.end() ? add(other, i) : families_.join(i, place->second);
    });
  }
}

std::size_t LooseParts::family_of(std::size_t doomed) { return families_.find(doomed); }

void LooseParts::add(Shape shape, std::size_t family) {
  if (!shape.sensor() && (!is_terrain(shape) || def_.largest_loose > 0))
    seeds_.push_back({shape, family});
}

std::vector<std::vector<Shape>> LooseParts::find() { return Search(*this).run(); }

}  // namespace jounce::destruction
