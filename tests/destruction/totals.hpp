// What the tests of destruction measure. Include it after importing the rig.
#pragma once

/// Of the shapes that are not sensors, in square units.
inline double area_of(jounce::Body body) {
  double sum = 0;
  for (const jounce::Shape shape : body.shapes())
    sum += shape.sensor() ? 0 : mass_properties(shape.convex()).mass;
  return sum;
}

/// Sums over bodies. The angular momentum is about `origin`.
struct Totals {
  double area = 0;
  double mass = 0;
  jounce::Vec2 momentum;
  double angular_momentum = 0;
  double energy = 0;

  explicit Totals(const jounce::Results<jounce::Body>& bodies, jounce::PrecisePoint origin = {}) {
    for (const jounce::Body body : bodies) {
      const jounce::Vec2 own = body.velocity() * body.mass();
      const float spin = body.angular_velocity();
      area += area_of(body);
      mass += body.mass();
      momentum += own;
      angular_momentum +=
          cross(body.precise_center_of_mass() - origin, own) + body.inertia() * spin;
      energy += (dot(own, body.velocity()) + body.inertia() * spin * spin) / 2;
    }
  }
};
