// What the tests of soft bodies share. Include it after `import rig`.
#pragma once

namespace soft {
using namespace rig;
using softbody::Jelly;
using softbody::JellyDef;

/// The outline, and the definition's position, velocity and spacing, are in metres with y up.
inline Jelly add(Rig& s, Outline outline, JellyDef def = {}) {
  for (Vec2& point : outline.points) point = s.to(point);
  for (Points& hole : outline.holes) {
    for (Vec2& point : hole) point = s.to(point);
  }
  def.position = s.to(def.position);
  def.velocity = s.to(def.velocity);
  def.angle = s.turn(def.angle);
  if (def.spacing) *def.spacing *= s.frame.unit;
  return softbody::add_jelly(s.world, outline, def);
}

inline Outline slab(Vec2 size) {
  const Vec2 half = size / 2;
  return {{-half, {half.x, -half.y}, half, {-half.x, half.y}}};
}

/// Every other corner is at the second radius.
inline Outline star(int corners, float radius, float every_other) {
  Outline outline;
  for (int i = 0; i < corners; ++i)
    outline.points.push_back(rotate({i % 2 == 0 ? radius : every_other, 0},
                                    2 * pi * static_cast<float>(i) / static_cast<float>(corners)));
  return outline;
}
inline Outline disc(float radius) { return star(48, radius, radius); }
inline Outline tyre(float radius) { return {disc(radius).points, {disc(0.6f * radius).points}}; }

inline Vec2 size_of(const Rig& s, Jelly jelly) { return jelly.bounds().size() / s.frame.unit; }

/// True if everything is asleep within that many steps.
inline bool settles(World& world, int steps) {
  do world.step();
  while (world.statistics().awake > 0 && --steps > 0);
  return steps > 0;
}

/// How far the deepest node of one soft body is inside another.
inline float deepest_overlap(const World& world) {
  float deepest = 0;
  for (const Jelly host : softbody::jellies(world)) {
    for (const Jelly other : softbody::jellies(world)) {
      if (other == host || !overlaps(host.bounds(), other.bounds())) continue;
      for (const Body patch : other.skin()) {
        if (!host.contains(patch.position())) continue;
        float depth = unlimited;
        for (const Body edge : host.skin())
          depth =
              std::min(depth, std::abs(separation(edge.shapes()[0], patch.shapes()[0]).distance));
        deepest = std::max(deepest, depth);
      }
    }
  }
  return deepest;
}

}  // namespace soft
