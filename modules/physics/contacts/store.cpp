// The life of a contact.
module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :operations;
import :records;
import :scratch;
import :state;
import :table;

namespace jounce {
namespace {

float mix(Mixing rule, float a, float b) {
  switch (rule) {
    case Mixing::geometric_mean: return a == b ? a : std::sqrt(a * b);
    case Mixing::average: return (a + b) / 2;
    case Mixing::minimum: return std::min(a, b);
    case Mixing::maximum: return std::max(a, b);
    case Mixing::product: break;
  }
  return a * b;
}

void swap_contacts(WorldImpl& s, Index a, Index b) {
  if (a == b) return;
  std::swap(s.pairs[a], s.pairs[b]);
  std::swap(s.patches[a], s.patches[b]);
  s.contact_links.edit(s.pairs[a].link).slot = a;
  s.contact_links.edit(s.pairs[b].link).slot = b;
}

void move_contact(WorldImpl& s, Index from, Index to) {
  if (from == to) return;
  s.pairs[to] = s.pairs[from];
  s.patches[to] = s.patches[from];
  s.contact_links.edit(s.pairs[to].link).slot = to;
}

Index acquire_link(WorldImpl& s) {
  if (s.free_link == none) {
    s.contact_links.grow(s.contact_links.size() + 1);
    return size_of(s.contact_links) - 1;
  }
  return std::exchange(s.free_link, s.contact_links[s.free_link].slot);
}

}  // namespace

void create_contact(WorldImpl& s, Index shape_a, Index shape_b) {
  const auto type_of = [&](Index shape) { return s.motions[s.proxies[shape].body].type; };
  if (type_of(shape_b) < type_of(shape_a)) std::swap(shape_a, shape_b);
  const Index a = s.proxies[shape_a].body;
  const Index b = s.proxies[shape_b].body;
  const Index link = acquire_link(s);
  Pair pair{a, b, shape_a, shape_b, none, none, link, 0, 0, 0};
  const bool sensor = s.shapes[shape_a].sensor || s.shapes[shape_b].sensor;
  set_flag(pair, PairFlag::sensor, sensor);
  set_flag(pair, PairFlag::solid, !sensor && s.is_dynamic(b));
  set_flag(pair, PairFlag::terrain, !s.is_dynamic(a));
  set_flag(pair, PairFlag::watched,
           sensor || s.motions[a].touch_distance > 0 || s.motions[b].touch_distance > 0);
  s.watched_count += has(pair, PairFlag::watched) ? 1 : 0;

  const Index slot = s.active++;
  s.pairs.emplace_back();
  s.patches.emplace_back();
  move_contact(s, slot, size_of(s.pairs) - 1);
  s.pairs[slot] = pair;
  s.patches[slot] = {};
  s.contact_links.edit(link) = {.shape = {shape_a, shape_b}, .slot = slot};
  link_in(s.contact_links, s.bodies.edit(a).contacts, 2 * link);
  link_in(s.contact_links, s.bodies.edit(b).contacts, 2 * link + 1);
  describe_contact(s, slot);
}

void describe_contact(WorldImpl& s, Index slot) {
  Pair& pair = s.pairs[slot];
  const ShapeRecord& a = s.shapes[pair.shape_a];
  const ShapeRecord& b = s.shapes[pair.shape_b];
  pair.core_a = s.proxies[pair.shape_a].core;
  pair.core_b = s.proxies[pair.shape_b].core;
  const Index corners = std::max(s.cores[pair.core_a].count, s.cores[pair.core_b].count);
  const float radius = std::max(s.cores[pair.core_a].radius, s.cores[pair.core_b].radius);
  pair.kind = has(pair, PairFlag::solid) ? kind_of(corners, radius > 0) : no_manifold;
  set_flag(pair, PairFlag::sided, a.one_way || a.one_sided || b.one_way || b.one_sided);
  set_flag(pair, PairFlag::pre_solve, a.pre_solve || b.pre_solve);

  Patch& patch = s.patches[slot];
  patch.friction = mix(s.settings.friction_mixing, a.material.friction, b.material.friction);
  patch.restitution =
      mix(s.settings.restitution_mixing, a.material.restitution, b.material.restitution);
  set_flag(pair, PairFlag::bouncy,
           patch.restitution >= 0.25f && !has(pair, PairFlag::terrain | PairFlag::pre_solve));
  patch.surface_speed = a.material.surface_speed + b.material.surface_speed;
  patch.rolling = std::max(a.material.rolling_resistance, b.material.rolling_resistance) * radius;
}

void destroy_contact(WorldImpl& s, Index slot) {
  if (has(s.pairs[slot], PairFlag::touching)) report_end(s, slot);
  const Pair pair = s.pairs[slot];
  link_out(s.contact_links, s.bodies.edit(pair.body_a).contacts, 2 * pair.link);
  link_out(s.contact_links, s.bodies.edit(pair.body_b).contacts, 2 * pair.link + 1);
  s.contact_links.edit(pair.link).slot = std::exchange(s.free_link, pair.link);
  s.watched_count -= has(pair, PairFlag::watched) ? 1 : 0;
  if (slot < s.active) {
    move_contact(s, --s.active, slot);
    slot = s.active;
  }
  move_contact(s, size_of(s.pairs) - 1, slot);
  s.pairs.pop_back();
  s.patches.pop_back();
}

void activate_contact(WorldImpl& s, Index slot) {
  if (slot >= s.active) swap_contacts(s, slot, s.active++);
}

void deactivate_contact(WorldImpl& s, Index slot) {
  if (slot < s.active) swap_contacts(s, slot, --s.active);
}

}  // namespace jounce
