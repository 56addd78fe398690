// Measuring joints and energy from poses and velocities, so that no engine is its own judge.
module;
#include <cstdint>
#include <vector>
export module scenes:rigging;

import jounce;
import :stage;

export namespace scenes {

/// Adds joints to a stage, and remembers where their anchors are.
class Rigging {
 public:
  explicit Rigging(Stage& stage) : stage_(&stage) {}

  void hinge(const Hinge& hinge);
  void weld(const Weld& weld);
  void rod(const Rod& rod);
  void slider(const Slider& slider);
  void wheel(const Wheel& wheel);

  /// A gap is how far an anchor is from any place that its joint allows.
  [[nodiscard]] float sum_of_gaps() const;
  [[nodiscard]] float widest_gap() const;
  [[nodiscard]] int size() const;

 private:
  enum class Form : std::uint8_t { point, distance, line };
  struct Tie {
    Form form;
    int a, b;
    Vec2 local_a, local_b;
    Vec2 local_axis;
    Limit range;  ///< Of the distance, or along the line.
  };

  void remember(Form form, int a, int b, Vec2 anchor_a, Vec2 anchor_b, Vec2 axis = {},
                Limit range = {});
  [[nodiscard]] float gap(const Tie& tie) const;

  Stage* stage_;
  std::vector<Tie> ties_;
};

/// Kinetic and gravitational, of all bodies, with gravity along -y. Springs are not counted.
double mechanical_energy(const Stage& stage, float gravity);

}  // namespace scenes
