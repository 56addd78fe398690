// Ropes, cloth and blobs. Each checks all that it is given before it adds anything.
module;
#include <initializer_list>
#include <optional>
#include <range/v3/view/sliding.hpp>
#include <string_view>
#include <vector>
module jounce.behavior;

import jounce.check;
import :limits;

namespace jounce {
namespace {

class Builder {
 public:
  Builder(Particles& particles, Check& check, std::initializer_list<Vec2> extremes, float mass,
          float stiffness, float strength)
      : particles_(particles), mass_(mass), stiffness_(stiffness), strength_(strength) {
    World& world = particles.world();
    for (const Vec2 point : extremes)
      check.within("a point of it", point, limits::usable_range * world.range());
    check.within("particle_mass", mass, limits::min_particle_mass, limits::max_particle_mass)
        .within("stiffness", stiffness, 0, 1)
        .positive("strength", strength);
    if (check.error()) world.raise(*check.error());
  }

  void add(Vec2 position, bool pinned) {
    made.particles.push_back(particles_.add(ParticleDef{position, {}, mass_, pinned}));
  }
  void add(const Constraint& constraint) { made.constraints.push_back(particles_.add(constraint)); }
  void link(int a, int b) {
    add(DistanceConstraint{made.particles[a], made.particles[b], {}, stiffness_, strength_});
  }

  SoftBody made;

 private:
  Particles& particles_;
  float mass_, stiffness_, strength_;
};

float share(int part, int whole) { return static_cast<float>(part) / static_cast<float>(whole); }

}  // namespace

SoftBody Particles::add_rope(const RopeDef& def) {
  const StandardFloats floats;
  Builder rope(*this,
               Check("RopeDef")
                   .count("segments", def.segments, 1, 100'000)
                   .within("bending_stiffness", def.bending_stiffness, 0, 1),
               {def.from, def.to}, def.particle_mass, def.stiffness, def.strength);
  for (int i = 0; i <= def.segments; ++i) {
    rope.add(lerp(def.from, def.to, share(i, def.segments)),
             (i == 0 && def.pin_from) || (i == def.segments && def.pin_to));
    if (i > 0) rope.link(i - 1, i);
  }
  if (def.bending_stiffness > 0) {
    for (const auto three : ranges::views::sliding(rope.made.particles, 3))
      rope.add(AngleConstraint{three[0], three[1], three[2], pi, def.bending_stiffness});
  }
  return rope.made;
}

SoftBody Particles::add_cloth(const ClothDef& def) {
  const StandardFloats floats;
  const Vec2 far = def.corner + def.across;
  Builder cloth(*this,
                Check("ClothDef")
                    .count("columns", def.columns, 2, 1000)
                    .count("rows", def.rows, 2, 1000)
                    .count("pin_every", def.pin_every, 0, 1000)
                    .direction("across", def.across)
                    .direction("down", def.down),
                {def.corner, far, def.corner + def.down, far + def.down}, def.particle_mass,
                def.stiffness, def.strength);
  for (int row = 0; row < def.rows; ++row) {
    for (int column = 0; column < def.columns; ++column) {
      cloth.add(def.corner + def.across * share(column, def.columns - 1) +
                    def.down * share(row, def.rows - 1),
                row == 0 && def.pin_every > 0 &&
                    (column % def.pin_every == 0 || column == def.columns - 1));
      const int here = row * def.columns + column;
      if (column > 0) cloth.link(here - 1, here);
      if (row > 0) cloth.link(here - def.columns, here);
    }
  }
  return cloth.made;
}

SoftBody Particles::add_blob(const BlobDef& def) {
  const StandardFloats floats;
  const Vec2 reach{def.radius, def.radius};
  Builder blob(
      *this, Check("BlobDef").positive("radius", def.radius).count("count", def.count, 3, 10'000),
      {def.center - reach, def.center + reach}, def.particle_mass, def.stiffness, unlimited);
  for (int i = 0; i < def.count; ++i)
    blob.add(def.center + rotate({def.radius, 0}, 2 * pi * share(i, def.count)), false);
  for (int i = 0; i < def.count; ++i) blob.link(i, (i + 1) % def.count);
  blob.add(AreaConstraint{blob.made.particles});
  return blob.made;
}

}  // namespace jounce
