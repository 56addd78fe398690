// Finding the bodies that a behavior acts on, at a cost that goes by their number.
module;
#include <algorithm>
#include <cstdint>
#include <iterator>
#include <map>
#include <string>
#include <utility>
#include <vector>
module jounce.behavior;

import jounce.check;
import :box_index;
import :targets;

namespace jounce {
namespace {

bool moves_freely(Body body) { return body.mass() > 0 && body.enabled(); }

/// Those that have mass and are enabled, once each and in order of index.
Results<Body> acted_on(const World& world, Results<Body> bodies) {
  const auto unfit = std::ranges::remove_if(bodies, [&](Body body) {
    return !body.valid() || &body.world() != &world || !moves_freely(body);
  });
  std::ranges::sort(bodies.begin(), unfit.begin(), {}, &Body::index);
  Results<Body> kept;
  std::unique_copy(bodies.begin(), unfit.begin(), std::back_inserter(kept));
  return kept;
}

}  // namespace

bool Targets::includes(Body body) const {
  return everything() || std::ranges::find(bodies, body) != bodies.end() ||
         (!tag.empty() && body.has_tag(tag));
}

Results<Body> Targets::in(const World& world) const {
  const StandardFloats floats;
  if (everything()) return world.bodies_where(moves_freely);
  Results<Body> found = tag.empty() ? Results<Body>() : world.bodies_tagged(tag);
  std::ranges::copy(bodies, std::back_inserter(found));
  return acted_on(world, std::move(found));
}

Results<Body> TargetIndex::within(const World& world, const Targets& targets, const Aabb& region,
                                  FunctionRef<Aabb(Body)> box_of) {
  Results<Body> found;
  for (const Body body : targets.bodies) {
    if (body.valid() && overlaps(region, box_of(body))) found.push_back(body);
  }
  if (has_group(targets)) {
    if (searches_++ < fresh_readings) groups_.clear();
    auto group = groups_.find(targets.tag);
    if (group == groups_.end()) {
      Results<Body> bodies = Targets{.tag = targets.tag}.in(world);
      std::vector<Aabb> boxes(bodies.size());
      std::ranges::transform(bodies, boxes.begin(), box_of);
      group =
          groups_.emplace(targets.tag, Group{std::move(bodies), BoxIndex(std::move(boxes))}).first;
    }
    for (const std::uint32_t i : group->second.boxes.meeting(region)) {
      const Body body = group->second.bodies[i];
      if (body.valid() && (targets.tag.empty() || body.has_tag(targets.tag))) found.push_back(body);
    }
  }
  return acted_on(world, std::move(found));
}

}  // namespace jounce
