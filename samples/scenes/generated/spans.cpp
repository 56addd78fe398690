// Generated frames and bridges.
module;
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <range/v3/view/enumerate.hpp>
#include <vector>
module scenes;

import jounce;

namespace scenes::generator {
namespace {

enum class Joinery : std::uint8_t { dry_slabs, dry_beams, welded, braced };

/// Its posts are 1 high.
struct Frame {
  Joinery joinery;
  int bays;
  float bay, post, slab;

  [[nodiscard]] bool jointed() const {
    return joinery == Joinery::welded || joinery == Joinery::braced;
  }
};

/// Adds a storey on the slab `below`, whose top is at `floor`. Gives its own slab.
int add_storey(Site& site, const Frame& frame, int below, float floor, float density) {
  const float width = frame.bay * real(frame.bays);
  const float level = floor + 1 + frame.slab / 2;
  const Part slab_part{
      .center = {width / 2, level}, .density = density, .jointed = frame.jointed()};
  int slab = 0;
  if (frame.joinery == Joinery::dry_beams) {
    for (int i = 0; i < frame.bays; ++i) {
      const float left = frame.bay * real(i) + (i == 0 ? -frame.post / 2 : 0.005f);
      const float right =
          frame.bay * real(i + 1) + (i + 1 == frame.bays ? frame.post / 2 : -0.005f);
      slab = site.box({{(left + right) / 2, level}, density}, {right - left, frame.slab});
    }
  } else {
    slab = site.box(slab_part, {width + frame.post * site.random.uniform(1, 3), frame.slab});
  }
  for (int i = 0; i <= frame.bays; ++i) {
    const Vec2 foot{frame.bay * real(i), floor};
    const Vec2 head = foot + Vec2{0, 1};
    const int post =
        site.box({.center = (foot + head) / 2, .density = density, .jointed = frame.jointed()},
                 {frame.post, 1});
    if (frame.joinery == Joinery::welded) {
      site.weld(below, post, foot);
      site.weld(post, slab, head);
    } else if (frame.joinery == Joinery::braced) {
      site.hinge(below, post, foot);
      site.hinge(post, slab, head);
      if (i == 0 || (site.redundant && i < frame.bays))
        site.rod(below, slab, foot, head + Vec2{frame.bay, 0});
    }
  }
  return slab;
}

/// The ends of a bridge's planks, which are 1 long. Its slope runs evenly between two angles.
std::vector<Vec2> deck_line(int planks, float steepest, float tilt) {
  std::vector<Vec2> line{{0, 0}};
  for (int i = 0; i < planks; ++i)
    line.push_back(line.back() +
                   rotate({1, 0}, tilt + steepest * (real(2 * i + 1) / real(planks) - 1)));
  return line;
}

/// Triangles of hinged bars under a deck.
void add_truss(Site& site, const std::vector<Vec2>& line, const std::vector<int>& deck,
               float thickness) {
  const float depth = site.random.uniform(0.6f, 1.5f);
  const bool of_rods = site.random.chance(0.4f);
  int last = 0;
  Vec2 last_node;
  for (const auto [i, plank] : ranges::views::enumerate(deck)) {
    const Vec2 node = (line[i] + line[i + 1]) / 2 - Vec2{0, depth};
    const int strut = site.bar(line[i], node, thickness, site.light(), Duty::stay);
    site.hinge(plank, strut, line[i]);
    const auto tie = [&, strut](int other, Vec2 from) {
      if (of_rods) return site.rod(other, strut, from, node);
      const int bar = site.bar(from, node, thickness, site.light(), Duty::stay);
      site.hinge(other, bar, from);
      site.hinge(bar, strut, node);
    };
    tie(plank, line[i + 1]);
    if (i > 0) tie(last, last_node);
    last = strut;
    last_node = node;
  }
}

/// Ropes, taut or slack, from the top of a mast at each end to some of the planks.
void add_stays(Site& site, const std::vector<Vec2>& line, const std::vector<int>& deck) {
  const float mast = real(static_cast<int>(deck.size())) * site.random.uniform(0.15f, 0.5f);
  const float share = site.random.uniform(0.05f, 0.6f);
  const bool taut = site.random.chance(0.5f);
  for (const auto [i, plank] : ranges::views::enumerate(deck)) {
    if (!site.random.chance(share)) continue;
    const Vec2 top = (2 * i < deck.size() ? line.front() : line.back()) + Vec2{0, mast};
    site.rod(Site::ground, plank, top, (line[i] + line[i + 1]) / 2,
             taut ? 0 : site.random.uniform(0.1f, 3));
  }
}

/// Stacks of crates that lie on the planks, and must not fall through.
void add_crates(Site& site, const std::vector<Vec2>& line, float thickness) {
  Random& random = site.random;
  const int planks = static_cast<int>(line.size()) - 1;
  const float share = random.uniform(0.05f, 0.9f);
  const int most = random.integer(1, 3);
  // No deck can hang lower than half its length, and nothing else bounds a crate.
  const float reach = real(planks);
  const Aabb above{{-100 * reach, std::min(0.0f, line.back().y) - 0.6f * reach},
                   {100 * reach, 100 * reach}};
  for (int i = 1; i + 1 < planks; ++i) {
    if (i != planks / 2 && !random.chance(share)) continue;
    const Vec2 along = line[i + 1] - line[i];
    const float side = random.uniform(0.4f, 0.7f);
    const int stacked = random.integer(1, most);
    for (int k = 0; k < stacked; ++k) {
      const Vec2 center =
          line[i] + along / 2 + perp(along) * (thickness / 2 + side * (real(k) + 0.5f));
      const int crate =
          site.box({center, site.any_density(), Duty::bear, reproducible::atan2(along.y, along.x)},
                   {side, side});
      site.keep(crate, Site::ground, above);
    }
  }
}

}  // namespace

void make_frame(Site& site) {
  Random& random = site.random;
  const int storeys =
      std::clamp(static_cast<int>(std::sqrt(real(site.budget) * spread(random, 0.3f, 3))), 1, 16);
  const auto joinery = static_cast<Joinery>(random.integer(0, 3));
  const int bodies_a_bay = joinery == Joinery::dry_beams ? 2 : 1;
  const Frame frame{joinery, std::max(1, site.budget / (storeys * bodies_a_bay) - 2),
                    random.uniform(0.8f, 2), random.uniform(0.12f, 0.4f),
                    random.uniform(0.1f, 0.3f)};
  site.choose_unit(std::min(frame.post, frame.slab));
  const float furnished = random.uniform(0, 0.3f);
  int below = Site::ground;
  for (int storey = 0; storey < storeys; ++storey) {
    const float floor = real(storey) * (1 + frame.slab);
    below = add_storey(site, frame, below, floor, site.density(real(storey) / real(storeys)));
    for (int i = 0; i < frame.bays; ++i) {
      if (!random.chance(furnished)) continue;
      const float side = std::min(0.9f, (frame.bay - frame.post) * random.uniform(0.5f, 0.9f));
      site.box(
          {{frame.bay * (real(i) + 0.5f), floor + 1 + frame.slab + side / 2}, site.any_density()},
          {side, side});
    }
  }
  site.add_floor();
  site.maybe_add_walls();
}

void make_bridge(Site& site) {
  enum class Style : std::uint8_t { hanging, stayed, beam, truss };
  Random& random = site.random;
  const auto style = static_cast<Style>(random.integer(0, 3));
  const bool stiff = style == Style::beam || style == Style::truss;
  const float thickness = random.uniform(0.12f, 0.35f);
  site.choose_unit(thickness);
  const int planks = std::clamp(site.budget / 2, 4, stiff ? 30 : 80);
  const float steepest = stiff || random.chance(0.25f) ? 0 : random.uniform(0.05f, 0.35f);
  const std::vector<Vec2> line =
      deck_line(planks, steepest, random.chance(0.6f) ? 0 : random.uniform(-0.1f, 0.1f));
  const auto join = style == Style::beam ? &Site::weld : &Site::hinge;
  std::vector<int> deck;
  for (int i = 0; i < planks; ++i) {
    deck.push_back(site.bar(line[i], line[i + 1], thickness, site.density(real(i) / real(planks)),
                            stiff ? Duty::stay : Duty::swing));
    (site.*join)(i == 0 ? Site::ground : deck[i - 1], deck[i], line[i]);
  }
  if (stiff && random.chance(0.3f)) {
    site.slider({.a = Site::ground, .b = deck.back(), .anchor = line.back()});
  } else {
    (site.*join)(deck.back(), Site::ground, line.back());
  }
  if (style == Style::truss) add_truss(site, line, deck, thickness);
  if (style == Style::stayed || site.redundant) add_stays(site, line, deck);
  add_crates(site, line, thickness);
  // The banks stand back from the planks' corners.
  const float bank = real(planks);
  site.fix(Aabb{line.front() - Vec2{bank, 1}, line.front() + Vec2{-thickness, thickness / 2}});
  site.fix(Aabb{line.back() + Vec2{thickness, -1}, line.back() + Vec2{bank, thickness / 2}});
}

}  // namespace scenes::generator
