// The world: making things, stepping, events, queries and snapshots.
module;
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <variant>
export module jounce.physics:world;

import jounce.fields;
import jounce.geometry;
import :behavior;
import :body;
import :contact;
import :events;
import :handle;
import :joint;
import :joint_defs;
import :query;
import :results;
import :settings;
import :shape;
import :snapshot;

export namespace jounce {

/// Owns bodies, joints and behaviors, and steps them. The same calls give the same bits, whatever
/// the thread count, instruction set, compiler and build type. Between steps, any number of
/// threads may call its const functions at once.
class World {
 public:
  World();
  explicit World(const WorldDef& def);
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World();

  Body add_body(const BodyDef& def);
  Joint add_joint(const JointDef& def);
  /// Destroys every body, and so every shape and joint. Settings, behaviors, subscriptions and the
  /// world's own scripts stay.
  void clear();
  void explode(const Explosion& explosion);

  /// Lists of bodies are in order of index.
  [[nodiscard]] Results<Body> bodies() const;
  [[nodiscard]] Results<Body> bodies_tagged(std::string_view tag) const;
  /// Those with a shape that covers the point.
  [[nodiscard]] Results<Body> bodies_at(Vec2 point, const QueryFilter& filter = {}) const;
  [[nodiscard]] Results<Body> bodies_where(FunctionRef<bool(Body)> predicate) const;
  [[nodiscard]] Results<Joint> joints() const;
  /// Every pair of shapes that touch or are about to, once each.
  [[nodiscard]] Results<Contact> contacts() const;
  /// The awake bodies, in lists of those that move and sleep as one.
  [[nodiscard]] Results<Results<Body>> islands() const;
  /// The first body with this name.
  [[nodiscard]] std::optional<Body> find_body(std::string_view name) const;

  /// One fixed tick of `step_time()`.
  void step();
  /// Takes as many steps as a frame's time calls for, at most 100 ms' worth before time scaling,
  /// and returns how many. The time left over sets the bodies' render poses.
  int advance(float seconds);
  /// These two affect only `advance`. The scale is from 0 to 100.
  void set_paused(bool paused);
  void set_time_scale(float scale);
  [[nodiscard]] bool paused() const;
  [[nodiscard]] float time_scale() const;
  /// How far the render poses are from the step before the last (0) to the last (1).
  [[nodiscard]] float render_fraction() const;
  /// For a game that calls `step` by a clock of its own. The next step sets it back to 1.
  void set_render_fraction(float fraction);
  /// In seconds: one over `WorldDef::step_rate`.
  [[nodiscard]] float step_time() const;
  /// The steps begun so far.
  [[nodiscard]] std::uint64_t step_count() const;

  [[nodiscard]] const WorldDef& settings() const;
  void set_settings(const WorldDef& def);
  /// The greatest length, or distance covered in a second: 1,000 km, in its units.
  [[nodiscard]] float range() const;
  /// Nothing may be put farther than this from the origin along an axis: 100,000 km, in its units.
  [[nodiscard]] float precise_range() const;
  [[nodiscard]] Vec2 gravity() const;
  /// Wakes every body.
  void set_gravity(Vec2 gravity);

  /// Decides whether two shapes that pass their filters may meet. It is asked when they come near.
  void set_pair_filter(std::function<bool(Shape, Shape)> filter);
  /// Adjusts each contact of a shape that has `pre_solve` set, in every step. Both functions run
  /// on the stepping thread, and must not change the world.
  void set_pre_solve(std::function<void(const Contact&, ContactResponse&)> pre_solve);

  /// The last step's events, in order. These views dangle once the next step has its own events,
  /// before its callbacks run, and after a restore or a load: copy the events to keep them.
  [[nodiscard]] std::span<const Event> events() const;
  template <class T>
  [[nodiscard]] auto events() const {
    if constexpr (std::same_as<T, BodyMoved>) {
      return moved();
    } else {
      return EventView<T>(events());
    }
  }
  /// Calls `callback` with each event of type T, at the end of the step. It may change the world.
  template <class T, std::invocable<const T&> Callback>
  Subscription on(Callback callback, const SubscriptionDef& def = {}) {
    std::size_t kind = std::variant_size_v<Event>;
    if constexpr (!std::same_as<T, BodyMoved>) kind = Event(T{}).index();
    return subscribe(kind, def, [callback = std::move(callback)](const void* event) mutable {
      callback(*static_cast<const T*>(event));
    });
  }

  /// The nearest hit. Queries see the world as it is now, and several threads may make them while
  /// nothing changes it. Casts pass through one-way shapes and one-sided segments from behind.
  /// Lists of hits are sorted by distance, and lists of shapes by index.
  [[nodiscard]] std::optional<QueryHit> raycast(const Ray& ray,
                                                const QueryFilter& filter = {}) const;
  /// The same for many rays, on the world's threads. `hits` has a place for each ray. A filter with
  /// an `accept` function keeps the work on the caller's thread.
  void raycast_batch(std::span<const Ray> rays, std::span<std::optional<QueryHit>> hits,
                     const QueryFilter& filter = {}) const;
  /// Every hit, and not only the nearest.
  [[nodiscard]] Results<QueryHit> raycast_all(const Ray& ray, const QueryFilter& filter = {}) const;
  /// The origin of the geometry's frame follows the ray.
  [[nodiscard]] std::optional<QueryHit> shapecast(const Geometry& geometry, const Ray& ray,
                                                  const QueryFilter& filter = {}) const;
  [[nodiscard]] Results<QueryHit> shapecast_all(const Geometry& geometry, const Ray& ray,
                                                const QueryFilter& filter = {}) const;
  /// Moves a body's solid shapes from where they are, as with `skip_grazing`, and gives the first
  /// that they would collide with.
  [[nodiscard]] std::optional<QueryHit> bodycast(Body body, Vec2 direction,
                                                 float max_distance = unlimited,
                                                 const QueryFilter& filter = {}) const;
  /// Where a dynamic body would fly, bounce and roll, under gravity, its constant forces and the
  /// fields. Kinematic bodies keep their velocities, and all others stand as if fixed. Joints,
  /// scripts and pre-solve are left out. It changes nothing.
  [[nodiscard]] PredictedPath predict_path(Body body, const PredictionDef& def = {}) const;
  /// The shapes that cover the point.
  [[nodiscard]] Results<Shape> overlap_point(Vec2 point, const QueryFilter& filter = {}) const;
  /// The shapes whose own bounds overlap the box.
  [[nodiscard]] Results<Shape> overlap_aabb(const Aabb& box, const QueryFilter& filter = {}) const;
  /// The shapes that overlap a geometry that is put at `place`.
  [[nodiscard]] Results<Shape> overlap_shape(const Geometry& geometry, const Transform& place = {},
                                             const QueryFilter& filter = {}) const;
  /// The nearest shape within `max_distance`, and its nearest point.
  [[nodiscard]] std::optional<QueryHit> closest(Vec2 point, float max_distance = unlimited,
                                                const QueryFilter& filter = {}) const;

  /// Makes a T that the world owns. One added in a hook first runs in the next phase.
  template <std::derived_from<Behavior> T, class... Args>
  T& add_behavior(Args&&... args) {
    auto behavior = std::make_shared<T>(std::forward<Args>(args)...);
    adopt(behavior, behavior_type<T>());
    return *behavior;
  }
  /// A behavior that calls `hook(world)` at one phase. Snapshots copy a mutable lambda.
  template <std::invocable<World&> Hook>
  Behavior& add_behavior(Phase phase, Hook hook, const HookDef& def = {}) {
    return add_behavior<HookBehavior<Hook>>(phase, std::move(hook), def);
  }
  /// The behaviors that were added as a T or whose `Family` is T, in the order that they run.
  template <std::derived_from<Behavior> T = Behavior>
  [[nodiscard]] Results<T*> behaviors() const {
    Results<T*> found;
    for (Behavior* behavior : behaviors_with(&fields::key_of<T>))
      found.push_back(static_cast<T*>(behavior));
    return found;
  }
  /// The first of those, or null.
  template <std::derived_from<Behavior> T>
  [[nodiscard]] T* find_behavior() const {
    return static_cast<T*>(behavior_with(&fields::key_of<T>));
  }
  /// Safe from any hook, its own included.
  void remove_behavior(Behavior& behavior);

  /// Copies the state of the world and of its behaviors and scripts. Filter functions, the clock
  /// of `advance`, and subscriptions that no script holds are not part of it.
  [[nodiscard]] Snapshot snapshot();
  /// The same, reusing a snapshot's memory.
  void snapshot(Snapshot& into);
  /// Handles from before the snapshot are valid again. Later ones are stale until the same calls
  /// make them again.
  void restore(const Snapshot& snapshot);

  /// Lends a behavior the world's threads: calls `work(first, last)` for pieces of up to `grain`
  /// that cover 0 to `count`, in any order, and returns when all have returned. Where the pieces
  /// are cut depends on the threads. The work may query the world. It must not change it, or throw.
  /// `count` is up to 2^30, and `grain` from 1 to 2^30.
  void parallel_for(std::size_t count, std::size_t grain,
                    FunctionRef<void(std::size_t first, std::size_t last)> work) const;

  [[nodiscard]] Statistics statistics() const;
  /// A hash of all that can affect later steps.
  [[nodiscard]] std::uint64_t state_hash() const;
  /// Reports misuse as the world itself does: through `on_error` if there is one, or by throwing.
  [[noreturn]] void raise(const Error& error) const;

 private:
  friend Access;
  [[nodiscard]] std::span<const BodyMoved> moved() const;
  Subscription subscribe(std::size_t kind, const SubscriptionDef& def,
                         std::function<void(const void*)> call);
  void adopt(std::shared_ptr<Behavior> behavior, const BehaviorType& type);
  [[nodiscard]] Results<Behavior*> behaviors_with(const void* key) const;
  [[nodiscard]] Behavior* behavior_with(const void* key) const;

  std::unique_ptr<WorldImpl> state_;
};

/// The distance and nearest points between two shapes of a world.
[[nodiscard]] Separation separation(Shape a, Shape b);
[[nodiscard]] Separation separation_from(PrecisePoint origin, Shape a, Shape b);

}  // namespace jounce
