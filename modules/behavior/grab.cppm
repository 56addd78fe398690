// Dragging, throwing and poking things with a pointer.
module;
#include <cstdint>
#include <optional>
#include <span>
#include <vector>
export module jounce.behavior:grab;

import jounce.physics;
import :field;
import :particles;

export namespace jounce {

/// The settings of `Grab`.
struct GrabDef {
  Spring spring{.hertz = 5, .damping_ratio = 0.7f};  ///< Between a pointer and the body it holds.
  /// That a pointer can give a body. By default 1,000 m/s^2. 0 to 1e12.
  std::optional<float> max_acceleration{};
  std::optional<float> max_throw_speed{};  ///< By default 30 m/s. At least 0.
  std::optional<float> reach{};  ///< How far a pointer may miss by. By default 0.1 m. At least 0.
  Targets targets{};
};

[[nodiscard]] std::optional<Error> validate(const GrabDef& def);

/// Something that a pointer did.
struct GrabEvent {
  enum class Kind : std::uint8_t {
    grabbed,
    missed,  ///< A press on nothing.
    dragged,
    released,  ///< Also when what it held is destroyed.
    poked,
  };

  Kind kind = Kind::grabbed;
  int pointer = 0;
  Vec2 point{};
  Vec2 velocity{};        ///< The pointer's; on release, that of the throw; for a poke, the change.
  Body body{};            ///< One of these two is what it acted on.
  ParticleId particle{};  ///< Of the `Particles` in which it is `valid`.
  PrecisePoint precise_point{};
};

}  // namespace jounce

namespace jounce {

struct Grip {
  int pointer = 0;
  PrecisePoint point{};
  PrecisePoint last_point{};  // at the last step
  Vec2 velocity{};
  Body body{};
  Joint joint{};
  ParticleId particle{};
  bool was_pinned = false;
};

struct Grips {
  std::vector<Grip> grips{};
  std::vector<GrabEvent> pending{};
  std::vector<GrabEvent> events{};
};

}  // namespace jounce

export namespace jounce {

/// Lets a mouse or fingers handle bodies and particles. A pointer is any number of your choosing,
/// and points are in the world.
class Grab final : public Stateful<Grips, Configurable<GrabDef>> {
 public:
  explicit Grab(GrabDef def = {});

  /// Takes hold of what is at the point, after letting go of anything else. False if nothing is.
  bool press(int pointer, Vec2 point);
  /// These two do nothing for a pointer that holds nothing. Letting go while moving throws.
  void move(int pointer, Vec2 point);
  void release(int pointer);
  /// Strikes what is at the point, as hard as would change its velocity by this much. False if
  /// nothing is there.
  bool poke(int pointer, Vec2 point, Vec2 velocity);

  /// Their counterparts for large worlds.
  bool precise_press(int pointer, PrecisePoint point);
  void precise_move(int pointer, PrecisePoint point);
  bool precise_poke(int pointer, PrecisePoint point, Vec2 velocity);

  [[nodiscard]] bool holding(int pointer) const;
  /// What happened before the last step, in order. The view dangles once the next step begins, and
  /// after a restore or a load.
  [[nodiscard]] inline std::span<const GrabEvent> events() const { return data.events; }

  void before_step(World& world) override;
  void removed(World& world) override;
  void archive(Archive& archive) override;
};

}  // namespace jounce
