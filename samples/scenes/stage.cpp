module;
#include <optional>
#include <vector>
module scenes;

import jounce;

namespace scenes {

int JounceStage::add_body(const BodyDef& def) {
  bodies_.push_back(world_.add_body(def));
  return body_count() - 1;
}

void JounceStage::add_shape(int body, const Geometry& geometry, const ShapeDef& def) {
  bodies_[body].add_shape(geometry, def);
}

void JounceStage::add_loop(int body, const Points& points, const Material& material) {
  bodies_[body].add_chain({.points = points, .loop = true}, {.material = material});
}

void JounceStage::add_hinge(const Hinge& hinge) {
  world_.add_joint(RevoluteJointDef{.a = bodies_[hinge.a],
                                    .b = bodies_[hinge.b],
                                    .anchor = hinge.anchor,
                                    .spring = hinge.spring,
                                    .limit = hinge.limit,
                                    .motor = hinge.motor});
}

void JounceStage::add_weld(const Weld& weld) {
  world_.add_joint(WeldJointDef{.a = bodies_[weld.a], .b = bodies_[weld.b], .anchor = weld.anchor});
}

void JounceStage::add_rod(const Rod& rod) {
  DistanceJointDef def{
      .a = bodies_[rod.a], .b = bodies_[rod.b], .anchor_a = rod.anchor_a, .anchor_b = rod.anchor_b};
  if (rod.slack) def.limit = Limit{0, distance(rod.anchor_a, rod.anchor_b) + *rod.slack};
  world_.add_joint(def);
}

void JounceStage::add_slider(const Slider& slider) {
  world_.add_joint(PrismaticJointDef{.a = bodies_[slider.a],
                                     .b = bodies_[slider.b],
                                     .anchor = slider.anchor,
                                     .axis = slider.axis,
                                     .limit = slider.limit,
                                     .motor = slider.motor});
}

void JounceStage::add_wheel(const Wheel& wheel) {
  world_.add_joint(WheelJointDef{.a = bodies_[wheel.a],
                                 .b = bodies_[wheel.b],
                                 .anchor = wheel.anchor,
                                 .axis = wheel.axis,
                                 .spring = wheel.spring,
                                 .limit = wheel.limit,
                                 .motor = wheel.motor});
}

void JounceStage::apply_force(int body, Vec2 force) { bodies_[body].apply_force(force); }
void JounceStage::set_mass(int body, float mass) { bodies_[body].set_mass(mass); }
void JounceStage::destroy(int body) { bodies_[body].destroy(); }
void JounceStage::move_to(int body, Vec2 position) { bodies_[body].move_to(position); }
void JounceStage::step() { world_.step(); }
int JounceStage::body_count() const { return static_cast<int>(bodies_.size()); }
bool JounceStage::exists(int body) const { return bodies_[body].valid(); }
Transform JounceStage::pose(int body) const { return bodies_[body].transform(); }
Vec2 JounceStage::velocity(int body) const { return bodies_[body].velocity(); }
float JounceStage::spin(int body) const { return bodies_[body].angular_velocity(); }

MassProperties JounceStage::mass(int body) const {
  const Body& found = bodies_[body];
  return {found.mass(), found.to_local(found.center_of_mass()), found.inertia()};
}

Census JounceStage::census() const {
  const Statistics statistics = world_.statistics();
  return {statistics.awake, statistics.contacts};
}

}  // namespace scenes
