module;
#include <algorithm>
#include <optional>
#include <vector>
module scenes;

import jounce;

namespace scenes {

void Rigging::hinge(const Hinge& hinge) {
  stage_->add_hinge(hinge);
  remember(Form::point, hinge.a, hinge.b, hinge.anchor, hinge.anchor);
}

void Rigging::weld(const Weld& weld) {
  stage_->add_weld(weld);
  remember(Form::point, weld.a, weld.b, weld.anchor, weld.anchor);
}

void Rigging::rod(const Rod& rod) {
  stage_->add_rod(rod);
  const float span = distance(rod.anchor_a, rod.anchor_b);
  remember(Form::distance, rod.a, rod.b, rod.anchor_a, rod.anchor_b, {},
           rod.slack ? Limit{0, span + *rod.slack} : Limit{span, span});
}

void Rigging::slider(const Slider& slider) {
  stage_->add_slider(slider);
  remember(Form::line, slider.a, slider.b, slider.anchor, slider.anchor, slider.axis,
           slider.limit.value_or(Limit{}));
}

void Rigging::wheel(const Wheel& wheel) {
  stage_->add_wheel(wheel);
  remember(Form::line, wheel.a, wheel.b, wheel.anchor, wheel.anchor, wheel.axis,
           wheel.limit.value_or(Limit{}));
}

void Rigging::remember(Form form, int a, int b, Vec2 anchor_a, Vec2 anchor_b, Vec2 axis,
                       Limit range) {
  const Transform first = stage_->pose(a);
  ties_.push_back({form, a, b, first.to_local(anchor_a), stage_->pose(b).to_local(anchor_b),
                   inverse(first.rotation) * axis, range});
}

float Rigging::gap(const Tie& tie) const {
  const Vec2 apart =
      stage_->pose(tie.a).to_local(stage_->pose(tie.b).to_world(tie.local_b)) - tie.local_a;
  if (tie.form == Form::point) return length(apart);
  const Vec2 axis = tie.form == Form::line ? tie.local_axis : normalize(apart);
  return distance(apart, axis * std::clamp(dot(apart, axis), tie.range.lower, tie.range.upper));
}

float Rigging::sum_of_gaps() const {
  float sum = 0;
  for (const Tie& tie : ties_) sum += gap(tie);
  return sum;
}

float Rigging::widest_gap() const {
  float widest = 0;
  for (const Tie& tie : ties_) widest = std::max(widest, gap(tie));
  return widest;
}

int Rigging::size() const { return static_cast<int>(ties_.size()); }

double mechanical_energy(const Stage& stage, float gravity) {
  double total = 0;
  for (int body = 0; body < stage.body_count(); ++body) {
    const MassProperties mass = stage.mass(body);
    if (mass.mass == 0) continue;
    const double height = stage.pose(body).to_world(mass.center).y;
    const double spin = stage.spin(body);
    total += mass.mass * (gravity * height + length_squared(stage.velocity(body)) / 2) +
             mass.inertia * spin * spin / 2;
  }
  return total;
}

}  // namespace scenes
