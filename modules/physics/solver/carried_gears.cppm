// Gears whose wheels ride on a third body. Each is one row over three bodies, which no batch can
// hold, so they are solved one by one before the other joints. With r the ratio and c the carrier:
//
//   wheels   C = (angle b - angle c) + r (angle a - angle c)
//   a rack   C = dot(xb - xc, axis) + r (angle a - angle c),   where the axis turns with c
//
// The Jacobian is held for the step, which is exact for wheels.
module;
#include <algorithm>
#include <array>

#include "../kernels/kernels.hpp"
module jounce.physics:carried_gears;

import jounce.geometry;
import :bodies;
import :integration;
import :joints;
import :table;

namespace jounce {

class CarriedGear {
 public:
  /// `places` are those of a, b and the carrier in the solver's arrays.
  CarriedGear(const Bodies& bodies, const Joints& joints, Index joint, std::array<Index, 3> places);

  /// Once the solver's arrays are filled.
  void prepare(const kernel::SolverData& data);
  /// Takes its impulse out of the free velocities.
  void warm_start(const kernel::SolverData& data) const;
  void solve(const kernel::SolverData& data);
  void relax(const kernel::SolverData& data);
  /// Adds its error to its bodies' deflections.
  void measure(const kernel::SolverData& data) const;
  /// True if the joint breaks.
  bool store(const kernel::SolverData& data, float step_rate, Joints& joints) const;

  [[nodiscard]] inline Index joint() const { return joint_; }
  /// The place of one of its dynamic bodies.
  [[nodiscard]] inline Index first_place() const { return std::ranges::min(places_); }

 private:
  [[nodiscard]] float times(const kernel::Quad* quads) const;
  void apply(const kernel::SolverData& data, kernel::Quad* quads, float impulse) const;

  Index joint_;
  std::array<Index, 3> places_;
  std::array<Twist, 3> jacobian_{};
  bool rack_;
  float start_error_;
  float mass_ = 0;
  float impulse_;  // a force, until it is prepared
  float total_impulse_ = 0;
};

}  // namespace jounce
