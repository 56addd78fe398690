// Generated chains, nets and cranes.
module;
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>
module scenes;

import jounce;

namespace scenes::generator {
namespace {

/// A point of a body, from which more can hang.
struct Hook {
  int body;
  Vec2 at;
};

enum class Linkage : std::uint8_t { hinges, rods, ropes };

struct Strand {
  Linkage linkage;
  int links;  ///< Each 1 long.
  float thickness;
  float angle;     ///< From straight down.
  float turn = 0;  ///< From the first link to the last.
};

Linkage choose_linkage(Random& random) {
  return random.chance(0.6f) ? Linkage::hinges : static_cast<Linkage>(random.integer(1, 2));
}

void tie(Site& site, Linkage linkage, const Hook& a, const Hook& b) {
  if (linkage == Linkage::hinges) site.hinge(a.body, b.body, (a.at + b.at) / 2);
  if (linkage == Linkage::rods) site.rod(a.body, b.body, a.at, b.at);
  if (linkage == Linkage::ropes) site.rod(a.body, b.body, a.at, b.at, 0.0f);
}

/// Hinged bars, or beads on rods or ropes. Gives the far end of each link.
std::vector<Hook> add_strand(Site& site, Hook hook, const Strand& strand) {
  std::vector<Hook> ends;
  for (int i = 0; i < strand.links; ++i) {
    const float along = real(i) / real(strand.links);
    const Vec2 end = hook.at + rotate({0, -1}, strand.angle + strand.turn * along);
    const float density = site.density(along);
    if (strand.linkage == Linkage::hinges) {
      ends.push_back({site.bar(hook.at, end, strand.thickness, density, Duty::swing), end});
      site.hinge(hook.body, ends.back().body, hook.at);
    } else {
      ends.push_back({site.ball({end, density, Duty::swing, 0, true}, strand.thickness), end});
      tie(site, strand.linkage, hook, ends.back());
    }
    hook = ends.back();
  }
  return ends;
}

/// A heavy ball or box, hinged at its edge and lying `angle` from straight down.
void add_weight(Site& site, const Hook& hook, float angle) {
  const float half = site.random.uniform(0.3f, 1.2f);
  const Part part{hook.at + rotate({0, -half}, angle), site.heavy(), Duty::swing, angle, true};
  const int weight =
      site.random.chance(0.5f) ? site.ball(part, half) : site.box(part, {2 * half, 2 * half});
  site.hinge(hook.body, weight, hook.at);
}

/// Pieces 1 long, welded in a line from `hook`, or hinged to it. Gives the far end.
Hook add_boom(Site& site, Hook hook, Vec2 along, int pieces, float thickness, bool hinged = false) {
  for (int i = 0; i < pieces; ++i) {
    const int piece = site.bar(hook.at, hook.at + along, thickness, site.light(), Duty::stay);
    if (hinged && i == 0) {
      site.hinge(hook.body, piece, hook.at);
    } else {
      site.weld(hook.body, piece, hook.at);
    }
    hook = {piece, hook.at + along};
  }
  return hook;
}

/// A carriage that runs back along a level jib from its tip, driven or braked.
Hook add_trolley(Site& site, const Hook& tip, float travel, float force) {
  const int trolley = site.box({tip.at, site.light(), Duty::swing, 0, true}, {0.8f, 0.5f});
  const float speed = site.random.chance(0.6f) ? -site.random.uniform(0.1f, 0.6f) : 0;
  site.slider({.a = tip.body,
               .b = trolley,
               .anchor = tip.at,
               .limit = Limit{-travel, 0},
               .motor = Motor{speed, force}});
  return {trolley, tip.at};
}

}  // namespace

void make_chain(Site& site) {
  Random& random = site.random;
  const bool both_ends = random.chance(0.25f);
  Strand strand{choose_linkage(random), std::clamp(site.budget, 2, 200), random.uniform(0.1f, 0.4f),
                random.uniform(0, radians(110))};
  strand.turn = both_ends             ? 2 * (pi / 2 - strand.angle) + random.uniform(-0.3f, 0.3f)
                : random.chance(0.5f) ? 0
                                      : random.uniform(-1, 1);
  site.choose_unit(strand.thickness);
  const std::vector<Hook> ends = add_strand(site, {Site::ground, {}}, strand);
  const auto any_end = [&] { return ends[random.integer(0, strand.links - 1)]; };
  if (both_ends) {
    site.hinge(ends.back().body, Site::ground, ends.back().at);
  } else if (random.chance(0.85f)) {
    add_weight(site, ends.back(), strand.angle + strand.turn);
  }
  for (int left = random.integer(both_ends ? 1 : 0, 2); left > 0; --left)
    add_weight(site, any_end(), 0);
  if (site.redundant) {
    const Hook held = any_end();
    site.rod(Site::ground, held.body, {0, 1}, held.at,
             real(strand.links) * random.uniform(0.01f, 0.5f));
  }
  const Aabb built = site.extent();
  if (random.chance(0.25f))
    site.add_floor(built.min.y - real(strand.links) * random.uniform(0, 0.5f),
                   real(strand.links + 4));
  if (random.chance(0.25f)) {
    const float face = built.min.x - random.uniform(0.01f, 2);
    site.fix(Aabb{{face - 2, -real(strand.links + 4)}, {face, 1}});
  }
}

void make_net(Site& site) {
  Random& random = site.random;
  const Linkage linkage = choose_linkage(random);
  const float radius = random.uniform(0.15f, 0.45f);
  site.choose_unit(2 * radius);
  const int columns =
      std::max(2, static_cast<int>(std::sqrt(real(site.budget) * spread(random, 0.4f, 3))));
  const int rows = std::max(2, site.budget / columns);
  const int peg_spacing = random.chance(0.5f) ? columns : random.integer(1, columns);
  const bool one_corner = random.chance(0.15f);
  const Rotation slant =
      Rotation::from_angle(random.chance(0.5f) ? 0 : random.uniform(-0.6f, 0.6f));
  std::vector<Hook> knots;
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) {
      const Vec2 at = slant * Vec2{real(x), real(-y)};
      const Hook knot{
          site.ball({at, site.density(real(y) / real(rows)), Duty::swing, 0, true}, radius), at};
      if (x > 0) tie(site, linkage, knots.back(), knot);
      if (y > 0) tie(site, linkage, knots[knots.size() - columns], knot);
      if (x > 0 && y > 0 && site.redundant && random.chance(0.3f))
        tie(site, Linkage::ropes, knots[knots.size() - columns - 1], knot);
      const bool peg = x == 0 || (!one_corner && (x % peg_spacing == 0 || x == columns - 1));
      if (y == 0 && peg) site.hinge(Site::ground, knot.body, at);
      knots.push_back(knot);
    }
  }
  for (int left = random.integer(0, 3); left > 0; --left)
    add_weight(site, knots[knots.size() - random.integer(1, columns)], 0);
  site.maybe_add_walls();
}

void make_crane(Site& site) {
  Random& random = site.random;
  const float thickness = random.uniform(0.2f, 0.6f);
  site.choose_unit(thickness / 2);
  const int height = std::clamp(site.budget / 3, 4, random.integer(8, 30));
  const int reach = random.integer(2, height);
  const bool luffed = random.chance(0.5f);
  const Hook head = add_boom(site, {Site::ground, {}}, {0, 1}, height, 1.5f * thickness);
  const Hook peak = add_boom(site, head, {0, 1}, 1 + reach / 4, thickness);
  const Vec2 along = rotate({1, 0}, luffed ? random.uniform(0, 0.9f) : 0);
  Hook tip = add_boom(site, head, along, reach, thickness, luffed);
  if (luffed || site.redundant) site.rod(peak.body, tip.body, peak.at, tip.at, 0.0f);
  if (random.chance(0.6f)) {
    const Hook tail = add_boom(site, head, {-1, 0}, 1 + reach / 3, thickness);
    const int counterweight = site.box({tail.at, site.any_density(), Duty::stay, 0, true}, {1, 1});
    site.weld(tail.body, counterweight, tail.at);
    if (site.redundant) site.rod(peak.body, tail.body, peak.at, tail.at);
  }
  if (random.chance(0.4f)) site.rod(Site::ground, peak.body, {-real(height) / 2, 0}, peak.at, 0.0f);
  if (!luffed && random.chance(0.6f)) {
    const float heavy_piece = site.heavy() * site.unit() * site.unit() * site.gravity();
    tip = add_trolley(site, tip, real(reach - 1), heavy_piece * random.uniform(1, 10));
  }
  // The cable leaves room over the floor for the largest weight.
  const Strand cable{choose_linkage(random), random.integer(1, height - 3), thickness / 2,
                     random.chance(0.3f) ? 0 : random.uniform(-1.2f, 1.2f)};
  add_weight(site, add_strand(site, tip, cable).back(), cable.angle);
  site.add_floor();
}

}  // namespace scenes::generator
