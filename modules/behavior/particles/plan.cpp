// Turning constraints into the lists that a step runs through.
module;
#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <queue>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>
module jounce.behavior;

import :solver;

namespace jounce {
namespace {

/// How much of its error a constraint removes in a sub-step. That of an implicit spring of angular
/// frequency w is (w h)^2 / (1 + (w h)^2), and w^2 is (2 pi 10 Hz)^2 * stiffness / (1 - stiffness).
float share_of(float stiffness, float substep) {
  constexpr float reference_frequency = 20 * pi;  // rad/s: 10 Hz, at a stiffness of 0.5
  const float pull = stiffness * (reference_frequency * substep) * (reference_frequency * substep);
  return pull / (pull + (1 - stiffness));
}

/// A link waits for any before it that shares a particle, so those are put far apart: the links
/// are coloured greedily, with a bit for each colour at each particle, and sorted by colour.
void order_links(ParticlePlan& plan) {
  std::vector<std::uint32_t> taken(plan.inverse_mass.size());
  std::vector<std::pair<int, Index>> order;
  for (Index i = 0; i < plan.links.size(); ++i) {
    const Link& link = plan.links[i];
    constexpr int overflow_color = 31;  // the last bit of the mask
    const int color = std::min(overflow_color, std::countr_one(taken[link.a] | taken[link.b]));
    taken[link.a] |= 1U << color;
    taken[link.b] |= 1U << color;
    order.emplace_back(color, i);
  }
  std::ranges::sort(order);
  const std::vector<Link> links = plan.links;
  const std::vector<Index> sources = plan.link_sources;
  for (std::size_t i = 0; i < order.size(); ++i) {
    plan.links[i] = links[order[i].second];
    plan.link_sources[i] = sources[order[i].second];
  }
}

struct Edge {
  Index from, to;
  float length;

  auto operator<=>(const Edge&) const = default;
};

/// By Dijkstra's search from all the pins at once.
void find_tethers(ParticlePlan& plan, std::vector<Edge>& edges) {
  std::ranges::sort(edges);
  using Reach = std::tuple<float, Index, Index>;  // how far, to which particle, from which pin
  std::priority_queue<Reach, std::vector<Reach>, std::greater<>> open;
  for (const Index i : plan.live) {
    if (plan.inverse_mass[i] == 0 && plan.constrained[i]) open.emplace(0, i, i);
  }
  std::vector<bool> reached(plan.inverse_mass.size());
  while (!open.empty()) {
    const auto [length, particle, pin] = open.top();
    open.pop();
    if (reached[particle]) continue;
    reached[particle] = true;
    if (plan.inverse_mass[particle] > 0) plan.tethers.push_back({particle, pin, length});
    for (const Edge& edge : std::ranges::equal_range(edges, particle, {}, &Edge::from)) {
      if (!reached[edge.to]) open.emplace(length + edge.length, edge.to, pin);
    }
  }
  std::ranges::sort(plan.tethers, {}, &Tether::particle);
}

void add_link(ParticlePlan& plan, Index index, const DistanceConstraint& link,
              std::vector<Edge>& rigid) {
  const Index a = link.a.index;
  const Index b = link.b.index;
  plan.constrained[a] = plan.constrained[b] = true;
  const float both = plan.inverse_mass[a] + plan.inverse_mass[b];
  if (both == 0) return;
  const float share = share_of(link.stiffness, plan.substep) / both;
  const float length = link.length.value_or(0);
  // The force is share * error / h^2, which reaches the strength at this error.
  const float max_stretch = link.strength * (plan.substep * plan.substep / share);
  plan.links.push_back(
      {a, b, length, share * plan.inverse_mass[a], share * plan.inverse_mass[b], max_stretch});
  plan.link_sources.push_back(index);
  if (link.stiffness == 1 && link.strength == unlimited)
    rigid.insert(rigid.end(), {{a, b, length}, {b, a, length}});
}

}  // namespace

void make_plan(ParticlePlan& plan, ParticleState& state, float substep) {
  const std::size_t count = state.particles.items.size();
  ParticlePlan fresh;
  fresh.revision = state.revision.number = plan.revision + 1;
  fresh.substep = substep;
  plan = std::move(fresh);
  plan.inverse_mass.resize(count);
  plan.constrained.resize(count);
  for (Index i = 0; i < count; ++i) {
    if (state.particles.generations[i] % 2 == 0) continue;
    plan.live.push_back(i);
    const ParticleRecord& particle = state.particles.items[i];
    plan.inverse_mass[i] = particle.pinned ? 0 : 1 / particle.mass;
  }
  std::vector<Edge> rigid;
  for (Index i = 0; i < state.constraints.items.size(); ++i) {
    const Constraint& constraint = state.constraints.items[i];
    if (state.constraints.generations[i] % 2 == 0) continue;
    if (!has_all_particles(state, constraint)) {
      release_slot(state.constraints, i);
    } else if (const auto* link = std::get_if<DistanceConstraint>(&constraint)) {
      add_link(plan, i, *link, rigid);
    } else if (const auto* bend = std::get_if<AngleConstraint>(&constraint)) {
      plan.angles.push_back({i, share_of(bend->stiffness, substep)});
      for (const ParticleId id : {bend->a, bend->corner, bend->b})
        plan.constrained[id.index] = true;
    } else {
      const auto& skin = std::get<AreaConstraint>(constraint);
      plan.areas.push_back({i, share_of(skin.stiffness, substep)});
      for (const ParticleId id : skin.ring) plan.constrained[id.index] = true;
    }
  }
  order_links(plan);
  find_tethers(plan, rigid);
}

}  // namespace jounce
