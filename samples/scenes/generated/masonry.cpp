// Generated towers, walls, arches and heaps.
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

/// Puts up to `most` boxes side by side on a level top, from `left` to `right`.
void add_loads(Site& site, float left, float right, float top, int most) {
  const int loads = site.random.integer(0, most);
  for (int i = 0; i < loads; ++i) {
    const float room = (right - left) / real(loads);
    const float width = std::min(0.9f * room, site.random.uniform(0.6f, 2.5f));
    const float height = width * site.random.uniform(0.5f, 1.2f);
    const float x =
        left + room * (real(i) + 0.5f) + (room - width) * site.random.uniform(-0.4f, 0.4f);
    site.box({{x, top + height / 2}, site.heavy()}, {width, height});
  }
}

enum class Bond : std::uint8_t { running, raking, flemish, rubble, stack };

struct Brickwork {
  Bond bond;
  float height;  ///< Of a brick, whose length is 1.
  float gap;
  float batter = 0;  ///< How far each course steps in, at both ends.
};

Brickwork choose_brickwork(Site& site) {
  Random& random = site.random;
  const Brickwork work{static_cast<Bond>(random.integer(0, 4)), random.uniform(0.3f, 0.8f),
                       random.chance(0.2f) ? 0 : spread(random, 0.003f, 0.05f)};
  site.choose_unit(work.height);
  return work;
}

float brick_length(Site& site, Bond bond, int course, int index) {
  switch (bond) {
    case Bond::running: return index == 0 && course % 2 == 1 ? 0.5f : 1;
    case Bond::raking: return index == 0 ? real(2 + course % 3) / 3 : 1;
    case Bond::flemish: return (index + course) % 2 == 0 ? 1 : 0.5f;
    case Bond::rubble: return site.random.uniform(0.5f, 1.6f);
    default: return 1;
  }
}

void add_brickwork(Site& site, const Brickwork& work, float width, int courses, int most_loads) {
  constexpr float shortest_brick = 0.4f;
  float inset = 0;
  for (int course = 0; course < courses; ++course) {
    inset = work.batter * real(course);
    const float end = width - inset;
    float left = inset;
    for (int index = 0; left < end; ++index) {
      float right = left + brick_length(site, work.bond, course, index);
      if (right > end - shortest_brick) right = end;
      const Vec2 center{(left + right) / 2, (real(course) + 0.5f) * work.height};
      site.box({center, site.density(real(course) / real(courses))},
               {right - left - work.gap, work.height});
      left = right;
    }
  }
  add_loads(site, inset, width - inset, real(courses) * work.height, most_loads);
}

void add_column(Site& site) {
  Random& random = site.random;
  const float height = random.uniform(0.3f, 1.3f);
  site.choose_unit(0.7f * height);
  const int blocks = std::min(site.budget, random.integer(8, 50));
  const float unevenness = random.chance(0.5f) ? 0 : random.uniform(0, 0.3f);
  const float stagger = random.chance(0.2f) ? 0 : spread(random, 0.003f, 0.08f);
  const float taper = random.chance(0.6f) ? 0 : random.uniform(0, 1.5f);
  float top = 0;
  for (int i = 0; i < blocks; ++i) {
    const float along = real(i) / real(blocks);
    const Vec2 size{1 + taper * (1 - along) + unevenness * random.uniform(-1, 1),
                    height * (1 + unevenness * random.uniform(-1, 1))};
    const Vec2 center{stagger * random.uniform(-1, 1), top + size.y / 2};
    site.box({center, site.density(along)}, size);
    top += size.y;
  }
  add_loads(site, -0.5f, 0.5f, top, 1);
}

/// Pillars and planks by turns.
void add_pillars(Site& site) {
  Random& random = site.random;
  const Vec2 pillar{random.uniform(0.12f, 0.5f), 1};
  const float plank = random.uniform(0.1f, 0.3f);
  site.choose_unit(std::min(pillar.x, plank));
  const int across = random.integer(2, 3);
  const int storeys = std::clamp(site.budget / (across + 1), 1, random.integer(4, 14));
  const float pitch = pillar.x + random.uniform(0.3f, 1.2f);
  const float half = pitch * real(across - 1) / 2;
  const float overhang = pillar.x / 2 + random.uniform(0.02f, 0.3f);
  const float stagger = random.uniform(0, 0.02f);
  const bool light_planks = random.chance(0.5f);
  for (int storey = 0; storey < storeys; ++storey) {
    const float floor = real(storey) * (1 + plank);
    const float density = site.density(real(storey) / real(storeys));
    for (int i = 0; i < across; ++i)
      site.box({{pitch * real(i) - half + stagger * random.uniform(-1, 1), floor + 0.5f}, density},
               pillar);
    site.box({{0, floor + 1 + plank / 2}, light_planks ? site.light() : density},
             {2 * (half + overhang), plank});
  }
  add_loads(site, -half, half, real(storeys) * (1 + plank), 1);
}

struct Vault {
  int stones;
  float half_angle;
  float inner, outer;  ///< Radii.

  /// From the circle's centre, at a joint numbered from the left.
  [[nodiscard]] Vec2 at(int joint, float radius) const {
    return rotate({0, radius}, half_angle * (1 - 2 * real(joint) / real(stones)));
  }
};

void add_vault(Site& site, const Vault& vault, Vec2 center, bool graded) {
  for (int i = 0; i < vault.stones; ++i) {
    Points corners{vault.at(i, vault.inner), vault.at(i + 1, vault.inner),
                   vault.at(i + 1, vault.outer), vault.at(i, vault.outer)};
    const Vec2 middle = (corners[0] + corners[1] + corners[2] + corners[3]) / 4;
    for (Vec2& corner : corners) corner -= middle;
    const float rise = 1 - std::abs(real(2 * i + 1) / real(vault.stones) - 1);
    site.polygon({center + middle, graded ? site.density(rise) : site.light()}, corners,
                 std::min(distance(corners[0], corners[1]), vault.outer - vault.inner));
  }
}

void add_pyramid(Site& site) {
  Random& random = site.random;
  const float height = random.uniform(0.4f, 1.2f);
  site.choose_unit(height);
  const int base = std::max(2, static_cast<int>(std::sqrt(2 * real(site.budget))));
  const int rows = random.chance(0.6f) ? base : random.integer((base + 1) / 2, base);
  const float gap = random.chance(0.3f) ? 0 : spread(random, 0.005f, 0.3f);
  for (int row = 0; row < rows; ++row) {
    for (int i = 0; i < base - row; ++i) {
      const float x = (real(i) + real(row) / 2) * (1 + gap) + gap * random.uniform(-0.3f, 0.3f);
      site.box({{x, (real(row) + 0.5f) * height}, site.density(real(row) / real(rows))},
               {1, height});
    }
  }
  const float inset = real(rows - 1) / 2 * (1 + gap);
  add_loads(site, inset - 0.5f, real(base - 1) * (1 + gap) - inset + 0.5f, real(rows) * height,
            std::min(3, base - rows + 1));
  site.add_floor();
  site.maybe_add_walls();
}

/// Round logs, whose lowest row lies between two chocks.
void add_logs(Site& site) {
  site.choose_unit(1);
  const int base = std::max(2, static_cast<int>(std::sqrt(2 * real(site.budget))));
  const float rise = std::sqrt(0.75f);
  for (int row = 0; row < base; ++row) {
    for (int i = 0; i < base - row; ++i) {
      const Vec2 center{real(i) + real(row + 1) / 2, 0.5f + rise * real(row)};
      site.ball({center, site.density(real(row) / real(base)), Duty::roll}, 0.5f);
    }
  }
  const float chock = site.random.uniform(0.7f, real(base));
  for (const float left : {-1.0f, real(base)}) site.fix(Aabb{{left, 0}, {left + 1, chock}});
  site.add_floor();
}

/// Odd shapes that drop a little way into a bin, and must stay in it.
void add_rubble(Site& site) {
  Random& random = site.random;
  const float least = random.uniform(0.5f, 1);
  site.choose_unit(least / 2);
  const int columns =
      std::max(2, static_cast<int>(std::sqrt(real(site.budget) * spread(random, 0.4f, 4))));
  const int rows = std::max(2, site.budget / columns);
  // Each piece fits a circle of diameter 1, so cells of this side keep them apart.
  constexpr float cell = 1.05f;
  const Aabb bin{{0, 0}, {cell * (real(columns) + 0.5f), cell * real(rows + 2)}};
  for (int i = 0; i < columns * rows; ++i) {
    const int row = i / columns;
    const Vec2 place{real(i % columns) + 0.5f + random.uniform(0, 0.04f) + 0.45f * real(row % 2),
                     real(row) + 0.5f};
    const Part part{place * cell, site.density(real(row) / real(rows)), Duty::bear,
                    random.uniform(-pi, pi)};
    const float radius = random.uniform(least, 1) / 2;
    const int sides = random.integer(2, 7);
    Points corners;
    for (int k = 0; k < sides; ++k)
      corners.push_back(rotate({radius, 0}, 2 * pi * real(k) / real(sides)));
    const int body = sides == 2 ? site.ball(part, radius)
                                : site.polygon(part, corners,
                                               radius * (1 + reproducible::cos(pi / real(sides))));
    site.keep(body, Site::ground, bin);
  }
  for (const float left : {-1.0f, bin.max.x}) site.fix(Aabb{{left, 0}, {left + 1, bin.max.y}});
  site.add_floor();
}

}  // namespace

void make_tower(Site& site) {
  const int style = site.random.integer(0, 2);
  if (style == 0) add_column(site);
  if (style == 1) add_pillars(site);
  if (style == 2) {
    const Brickwork work = choose_brickwork(site);
    const int width = site.random.integer(2, 6);
    add_brickwork(site, work, real(width), std::clamp(site.budget / width, 3, 70), 1);
  }
  site.add_floor();
  site.maybe_add_walls();
}

void make_wall(Site& site) {
  Brickwork work = choose_brickwork(site);
  const int width =
      std::max(3, static_cast<int>(std::sqrt(real(site.budget) * spread(site.random, 0.5f, 5))));
  const int courses = std::max(2, site.budget / width);
  if (site.random.chance(0.3f))
    work.batter = site.random.uniform(0, std::min(0.25f, real(width - 2) / real(2 * courses)));
  add_brickwork(site, work, real(width), courses, 3);
  site.add_floor();
  site.maybe_add_walls();
}

void make_arch(Site& site) {
  Random& random = site.random;
  const int stones = 2 * random.integer(2, std::clamp(site.budget / 2, 2, 20)) + 1;
  const int spans = std::clamp(site.budget / stones, 1, random.integer(1, 6));
  const float half_angle = radians(random.uniform(25, 85));
  // The ring is one unit deep, and must be deeper for its radius the more of a circle it makes.
  const float inner = 1 / (random.uniform(0.16f, 0.4f) * half_angle);
  const Vault vault{stones, half_angle, inner, inner + 1};
  site.choose_unit(std::min(1.0f, 2 * half_angle * inner / real(stones)));
  const Vec2 low = vault.at(stones, vault.inner);
  const Vec2 high = vault.at(stones, vault.outer);
  const float pier = 2 * (high.x - low.x) + random.uniform(0.2f, 1.5f);
  const float springing = pier * random.uniform(0.3f, 2);
  const float shoulder = springing + high.y - low.y;
  const float pitch = 2 * low.x + pier;
  // Only a shallow arch can carry weights that are far from even.
  const bool shallow = half_angle < radians(50);
  for (int span = 0; span <= spans; ++span) {
    const float x = pitch * real(span);
    const float top = pier / 2 - (high.x - low.x);
    Points corners{{-pier / 2, 0},  {pier / 2, 0},    {pier / 2, springing},
                   {top, shoulder}, {-top, shoulder}, {-pier / 2, springing}};
    if (span == 0 || span == spans) {
      for (Vec2& corner : corners) corner.x += x;
      site.fix(corners);
    } else {
      site.polygon({{x, 0}, site.heavy()}, corners, std::min(pier, shoulder));
    }
    if (span == spans) break;
    const Vec2 center{x + pitch / 2, springing - low.y};
    add_vault(site, vault, center, shallow);
    if (!random.chance(0.5f)) continue;
    const Vec2 key = vault.at(stones / 2 + 1, vault.outer);
    const float width = key.x * random.uniform(1, 2);
    const Vec2 size{width, width * random.uniform(0.5f, 1.2f)};
    site.box({center + Vec2{0, key.y + size.y / 2}, shallow ? site.heavy() : site.light()}, size);
  }
  site.add_floor();
}

void make_heap(Site& site) {
  const int style = site.random.integer(0, 4);
  if (style == 0) add_logs(site);
  if (style == 1 || style == 2) add_pyramid(site);
  if (style > 2) add_rubble(site);
}

}  // namespace scenes::generator
