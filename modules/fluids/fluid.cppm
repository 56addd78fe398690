// A body of liquid or sand, and the waits for its events.
module;
#include <any>
#include <cstddef>
#include <memory>
#include <optional>
export module jounce.fluids:fluid;

import jounce.physics;
import jounce.script;
import :definitions;

namespace jounce::fluids {
struct FluidState;
struct Workspace;
}  // namespace jounce::fluids

export namespace jounce::fluids {

/// Particles of one size that meet each other, as liquids and as sand. They fall, follow fields,
/// and push and are pushed by bodies and characters. Those of different `Fluid`s do not meet.
///
/// Points are measured from the `origin` of its settings. Lists are in order of id.
class Fluid final : public Configurable<FluidDef> {
 public:
  explicit Fluid(FluidDef def = {});
  ~Fluid() override;

  DropId add(Vec2 position, const DropDef& def = {});
  /// Fills a region, except where there are particles or solid shapes already, and gives how many
  /// it added. At most four million at once.
  std::size_t fill(const Geometry& region, const DropDef& def = {});
  std::size_t fill_outline(const Outline& region, const DropDef& def = {});
  void remove(DropId id);
  /// Removes those whose centres are in the region, and gives how many.
  std::size_t remove_in(const Geometry& region);
  /// Removes every particle. Emitters, drains and watches stay.
  void clear();

  [[nodiscard]] bool valid(DropId id) const;
  [[nodiscard]] Drop drop(DropId id) const;
  void set_velocity(DropId id, Vec2 velocity);
  void set_substance(DropId id, const Substance& substance);
  /// As `World::explode` does to bodies.
  void explode(const Explosion& explosion);
  /// Changes of shapes, gravity and fields wake it by themselves.
  void wake();

  EmitterId add_emitter(const Emitter& emitter);
  void remove(EmitterId id);
  [[nodiscard]] bool valid(EmitterId id) const;
  [[nodiscard]] Emitter emitter(EmitterId id) const;
  void set_emitter(EmitterId id, const Emitter& emitter);

  /// A drain removes the particles that touch it or, if it is a sensor, that enter it.
  void set_drain(Shape shape, bool drains = true);
  /// A watched shape raises `DropEntered` and `DropExited` for each particle.
  void set_watched(Shape shape, bool watched = true);
  /// It changes in each step, and in a restore or a load.
  [[nodiscard]] const FluidEvents& events() const;

  [[nodiscard]] std::size_t count() const;
  [[nodiscard]] Results<Drop> drops() const;
  /// Those whose centres are in the region.
  [[nodiscard]] Results<Drop> overlap(const Geometry& region) const;
  /// Those that touch a shape, or are in a sensor.
  [[nodiscard]] Results<Drop> touching(Shape shape) const;
  [[nodiscard]] std::optional<Drop> closest(Vec2 point, float max_distance = unlimited) const;
  [[nodiscard]] std::optional<DropHit> raycast(const Ray& ray) const;
  [[nodiscard]] Sample sample(Vec2 point) const;
  /// For drawing: visits those in and near a box, in no fixed order, at their render positions.
  void for_each_shown(const Aabb& box, FunctionRef<void(const Drop&)> visit) const;

  [[nodiscard]] float radius() const;
  /// What one particle of liquid fills: 2 sqrt(3) radii squared.
  [[nodiscard]] float drop_area() const;
  [[nodiscard]] FluidStatistics statistics() const;

  void before_solve(World& world) override;
  void after_solve(World& world) override;
  void removed(World& world) override;
  void hash(Hasher& hasher) const override;
  std::optional<Error> snapshot(std::any& slot) const override;
  void restore(const std::any& slot) override;
  void archive(Archive& archive) override;

 private:
  [[nodiscard]] std::optional<Error> problem_with(const FluidDef& def) const override;

  std::unique_ptr<FluidState> state_;
  std::unique_ptr<Workspace> workspace_;
};

// For scripts: the next such event of one of the body's shapes, from any `Fluid`.

[[nodiscard]] scripting::Occurrence<Wetted> wetted(Owner body);
[[nodiscard]] scripting::Occurrence<Dried> dried(Owner body);
/// These need `Fluid::set_watched`.
[[nodiscard]] scripting::Occurrence<DropEntered> drop_entered(Owner body);
[[nodiscard]] scripting::Occurrence<DropExited> drop_exited(Owner body);
/// This needs `Fluid::set_drain`.
[[nodiscard]] scripting::Occurrence<DropRemoved> drained(Owner body);

}  // namespace jounce::fluids
