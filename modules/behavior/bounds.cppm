// Walls that keep bodies within a region.
module;
#include <optional>
#include <string_view>
export module jounce.behavior:bounds;

import jounce.physics;
import :field;

export namespace jounce {

/// The settings of `Bounds`.
struct BoundsDef {
  Aabb region{{-10, -10}, {10, 10}};  ///< Each side is above 0, up to 1e8.
  /// Holds at the walls, whatever the material of what meets them. 0 to 10.
  float restitution = 0;
  float friction = 0.6f;  ///< Likewise. 0 to 1,000.
  Filter filter{};
  Targets targets{};  ///< Other bodies pass through; characters and particles go by `filter` alone.
  PrecisePoint origin{};  ///< That `region` is measured from. For large worlds.
};

[[nodiscard]] std::optional<Error> validate(const BoundsDef& def);

}  // namespace jounce

namespace jounce {
struct Walls {
  Body body{};
};
}  // namespace jounce

export namespace jounce {

/// Walls round a region. A body that gets outside, as by a teleport, is brought back.
class Bounds final : public Stateful<Walls, Configurable<BoundsDef>> {
 public:
  explicit Bounds(BoundsDef def = {});
  /// The fixed body that events name. Each change of settings makes a new one, at the next step.
  [[nodiscard]] inline Body walls() const { return data.body; }

  void before_step(World& world) override;
  [[nodiscard]] inline bool depends_on_tag(std::string_view tag) const override {
    return settings().targets.tag == tag;
  }
  void pre_solve(const Contact& contact, ContactResponse& response) override;
  [[nodiscard]] inline std::optional<Body> pre_solve_body() const override { return data.body; }

 private:
  [[nodiscard]] bool stops(Body body) const;
  void changing() override;
  [[nodiscard]] std::optional<Error> problem_with(const BoundsDef& def) const override;
};

}  // namespace jounce
