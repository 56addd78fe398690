// Types of bodies, geometries and behaviors, by name.
module;
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
export module jounce.factory:registry;

import jounce.script;
import :options;

export namespace jounce {

// A type knows the options that it and its ancestors have defaults for, and no others. Its own
// defaults override theirs, and their set-ups run before its own.

/// A type of body, for `Registry::define_body`.
struct BodyFactory {
  std::string extends = "body";  ///< The name of its parent type.
  Options defaults{};
  /// It may destroy the body, as a marker that only spawns something else does.
  std::function<void(Body, const Options&)> set_up{};
  std::vector<Script<> (*)(Body)> scripts{};  ///< Started on each body, after all its set-ups.
  std::vector<Resumable<> (*)(Body)> resumable_scripts{};  ///< And then these.
};

/// A type of geometry, for `Registry::define_geometry`.
struct GeometryFactory {
  std::string extends{};  ///< The name of its parent type, if it has one.
  Options defaults{};
  /// Sets the geometry, or changes the one that its parent made.
  std::function<void(Geometry&, const Options&)> set_up{};
  /// In place of `set_up`: the shape's farthest point along a unit direction.
  std::function<Vec2(Vec2, const Options&)> support{};
};

/// A type of behavior, for `Registry::define_behavior`. It needs `add` or a parent.
struct BehaviorFactory {
  std::string extends{};  ///< The name of its parent type, if it has one.
  Options defaults{};
  /// Adds the behavior to the world. Without one, that of the nearest ancestor does.
  std::function<Behavior&(World&, const Options&)> add{};
  std::function<void(Behavior&, const Options&)> set_up{};
};

/// Types by name. It begins with the stock ones, and any number of worlds may use it. An unknown
/// name or option is an `Error` that lists the known ones.
class Registry {
 public:
  /// The stock types' default sizes are scaled by this. 0.001 to 10,000.
  explicit Registry(float units_per_meter = 1);

  /// These add a type, or replace it. Its parent must be there, and not descend from it. Each
  /// geometry is also a body type of that name, which has it as its shape.
  void define_body(std::string_view name, BodyFactory factory);
  void define_geometry(std::string_view name, GeometryFactory factory);
  void define_behavior(std::string_view name, BehaviorFactory factory);

  /// If a set-up throws, what was being made is taken out of the world again.
  Body add_body(World& world, std::string_view type, const Options& options = {}) const;
  [[nodiscard]] Geometry make_geometry(std::string_view type, const Options& options = {}) const;
  Behavior& add_behavior(World& world, std::string_view type, const Options& options = {}) const;

  /// `add_body` in two halves, for bodies whose options name each other: begin them all, bare, and
  /// then finish each, which runs its set-ups and starts its scripts.
  Body begin_body(World& world, std::string_view type, const Options& options = {}) const;
  void finish_body(Body body, std::string_view type, const Options& options = {}) const;
  /// What is wrong with the name or the options, as far as can be told without running a set-up.
  [[nodiscard]] std::optional<Error> validate_body(std::string_view type,
                                                   const Options& options) const;

  /// These are in alphabetical order.
  [[nodiscard]] std::vector<std::string> body_names() const;
  [[nodiscard]] std::vector<std::string> geometry_names() const;
  [[nodiscard]] std::vector<std::string> behavior_names() const;
  /// Every option that a type knows.
  [[nodiscard]] Options body_defaults(std::string_view type) const;

 private:
  std::map<std::string, BodyFactory, std::less<>> bodies_;
  std::map<std::string, GeometryFactory, std::less<>> geometries_;
  std::map<std::string, BehaviorFactory, std::less<>> behaviors_;
};

/// The shape that a body type's options ask for: `density`, `friction`, `restitution`, `sensor` and
/// `one_way`. For a set-up that adds shapes of its own.
[[nodiscard]] ShapeDef shape_def(const Options& options);

}  // namespace jounce

namespace jounce {

void define_stock_types(Registry& registry, float meter);

}  // namespace jounce
