// Bodies that shatter by themselves, and the news of all that is destroyed.
module;
#include <optional>
#include <span>
#include <tuple>
#include <vector>
export module jounce.destruction:breaking;

import jounce.script;

export namespace jounce::destruction {

/// For `make_breakable`.
struct BreakableDef {
  /// It shatters when another body gives it this much, in a blow or in one step of pressing on it.
  /// That is all the momentum that the other loses to it. Above 0.
  float impulse = 0;
  int pieces = 8;      ///< As in `FractureDef`.
  float focus = 0.7f;  ///< Likewise.
  float burst = 0;     ///< Likewise.
  /// With 2 its pieces can shatter too, and so on, up to 16. A piece takes `impulse` times the
  /// square root of its share of the mass.
  int generations = 1;
  std::optional<float> thinnest{};  ///< As in `SliceDef`.
};

[[nodiscard]] std::optional<Error> validate(const BreakableDef& def);

/// Sets the `max_impulse` of the body's shapes, so add those first. The pieces of a fixed or
/// kinematic body are dynamic. What is sliced or carved off it is as breakable as it is.
void make_breakable(Body body, const BreakableDef& def);
/// If it is breakable, this also lifts its shapes' `max_impulse`.
void make_unbreakable(Body body);
/// The body's definition, if it is breakable.
[[nodiscard]] std::optional<BreakableDef> breakable(Body body);
/// Shatters a breakable body now, as a blow at this point would: for a blast, or for damage that
/// you count yourself. Gives its pieces, the largest first.
Results<Body> shatter(Body body, Vec2 point, PrecisePoint origin = {});

/// A breakable body gave way. It is now its own largest piece.
struct Shattered {
  Body body{};
  Body other{};  ///< What broke it. Empty after `shatter`.
  Vec2 point{};
  Vec2 normal{};      ///< From `other` toward `body`.
  float impulse = 0;  ///< That it took.
  float speed = 0;    ///< Of approach. 0 if it was crushed.
  int pieces = 0;     ///< With itself.
  PrecisePoint precise_point{};
};

/// Slicing, fracturing, shattering or carving made a body out of a part of another.
struct SplitOff {
  Body body{};
  Body piece{};  ///< The same as `body` if that was fixed and all of it came loose.
  /// Added to a point of the piece's frame, this gives the point of the body's frame that it was.
  Vec2 offset{};
};

/// A body was carved or filled.
struct Reshaped {
  Body body{};
  Aabb region{};   ///< Around the brush, in the body's frame.
  float area = 0;  ///< That it gained: negative for a carve.
};

/// These wait for the next of each, for a body or, given the world, for any. They can also feed an
/// `Inbox`.
[[nodiscard]] inline auto shattered(Owner body) { return received<Shattered>(body); }
[[nodiscard]] inline auto split_off(Owner body) { return received<SplitOff>(body); }
[[nodiscard]] inline auto reshaped(Owner body) { return received<Reshaped>(body); }

}  // namespace jounce::destruction

namespace jounce::destruction {

struct Breakable {
  Body body{};
  BreakableDef def{};
};

/// What a blow gave in the last step, which may not have been all of it.
struct BlowSoFar {
  Body body{};
  Body other{};  // empty for the terrain
  float impulse = 0;
  float speed = 0;
};

using News = std::tuple<std::vector<Shattered>, std::vector<SplitOff>, std::vector<Reshaped>>;

struct Records {
  std::vector<Breakable> breakables{};  // in order of index
  std::vector<BlowSoFar> blows{};       // likewise
  News coming{};
  News last{};
};

struct Clerk;

}  // namespace jounce::destruction

export namespace jounce::destruction {

/// Keeps the breakable bodies and the events. A world gets one when it first needs it, and saves
/// know it by name. It acts after each step's callbacks, and before its scripts.
class DestructionSystem final : public Stateful<Records> {
 public:
  DestructionSystem();

  template <class T>
  [[nodiscard]] std::span<const T> events() const {
    return std::get<std::vector<T>>(data.last);
  }

  void after_step(World& world) override;
  void archive(Archive& archive) override;

 private:
  friend Clerk;
};

/// The last step's `Shattered`, `SplitOff` or `Reshaped` events. What happens between steps, or in
/// the scripts at the end of one, is reported by the next. The view dangles once the world steps
/// again, is restored or is loaded.
template <class T>
[[nodiscard]] std::span<const T> events(const World& world) {
  const DestructionSystem* system = world.find_behavior<DestructionSystem>();
  return system != nullptr ? system->events<T>() : std::span<const T>();
}

}  // namespace jounce::destruction
