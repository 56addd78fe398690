module;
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

void JounceStage::destroy(int body) { bodies_[body].destroy(); }
void JounceStage::move_to(int body, Vec2 position) { bodies_[body].move_to(position); }
void JounceStage::step() { world_.step(); }
int JounceStage::body_count() const { return static_cast<int>(bodies_.size()); }
bool JounceStage::exists(int body) const { return bodies_[body].valid(); }
Transform JounceStage::pose(int body) const { return bodies_[body].transform(); }
Vec2 JounceStage::velocity(int body) const { return bodies_[body].velocity(); }
float JounceStage::spin(int body) const { return bodies_[body].angular_velocity(); }

Census JounceStage::census() const {
  const Statistics statistics = world_.statistics();
  return {statistics.awake, statistics.contacts};
}

}  // namespace scenes
