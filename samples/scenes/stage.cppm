// Scenes that any engine can run, so that Jounce can be measured beside a peer.
module;
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
export module scenes:stage;

import jounce;

export namespace scenes {
using namespace jounce;

struct Hinge {
  int a = 0;
  int b = 0;
  Vec2 anchor{};
  std::optional<Spring> spring{};
  std::optional<Limit> limit{};
  std::optional<Motor> motor{};
};

struct Weld {
  int a = 0;
  int b = 0;
  Vec2 anchor{};
};

/// Keeps two anchors as far apart as they are now.
struct Rod {
  int a = 0;
  int b = 0;
  Vec2 anchor_a{};
  Vec2 anchor_b{};
  /// Makes it a rope, which is this much longer than that distance.
  std::optional<float> slack{};
};

struct Slider {
  int a = 0;
  int b = 0;
  Vec2 anchor{};
  Vec2 axis{1, 0};  ///< Of unit length.
  std::optional<Limit> limit{};
  std::optional<Motor> motor{};
};

/// A wheel b, sprung along an axis of a chassis a.
struct Wheel {
  int a = 0;
  int b = 0;
  Vec2 anchor{};
  Vec2 axis{0, 1};  ///< Of unit length.
  Spring spring{};
  std::optional<Limit> limit{};
  std::optional<Motor> motor{};
};

struct Census {
  std::size_t awake = 0;
  std::size_t contacts = 0;
};

/// The little of an engine that the measured scenes need. Bodies are numbered from 0 as they come.
class Stage {
 public:
  Stage() = default;
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  virtual ~Stage() = default;

  virtual int add_body(const BodyDef& def) = 0;
  virtual void add_shape(int body, const Geometry& geometry, const ShapeDef& def) = 0;
  virtual void add_loop(int body, const Points& points, const Material& material) = 0;
  virtual void add_hinge(const Hinge& hinge) = 0;
  virtual void add_weld(const Weld& weld) = 0;
  virtual void add_rod(const Rod& rod) = 0;
  virtual void add_slider(const Slider& slider) = 0;
  virtual void add_wheel(const Wheel& wheel) = 0;
  /// At the centre of mass, for one step.
  virtual void apply_force(int body, Vec2 force) = 0;
  /// The inertia scales to match.
  virtual void set_mass(int body, float mass) = 0;
  virtual void destroy(int body) = 0;
  virtual void move_to(int body, Vec2 position) = 0;
  virtual void step() = 0;

  [[nodiscard]] virtual int body_count() const = 0;
  [[nodiscard]] virtual bool exists(int body) const = 0;
  [[nodiscard]] virtual Transform pose(int body) const = 0;
  [[nodiscard]] virtual Vec2 velocity(int body) const = 0;
  [[nodiscard]] virtual float spin(int body) const = 0;
  /// The centre is in the body's frame. The mass is 0 unless the body is dynamic.
  [[nodiscard]] virtual MassProperties mass(int body) const = 0;
  [[nodiscard]] virtual Census census() const = 0;

  /// A body of one shape.
  int add(const BodyDef& body, const Geometry& geometry, const ShapeDef& shape = {}) {
    const int added = add_body(body);
    add_shape(added, geometry, shape);
    return added;
  }
  void run(int steps) {
    for (int i = 0; i < steps; ++i) step();
  }
};

class JounceStage : public Stage {
 public:
  explicit JounceStage(World& world) : world_(world) {}

  int add_body(const BodyDef& def) override;
  void add_shape(int body, const Geometry& geometry, const ShapeDef& def) override;
  void add_loop(int body, const Points& points, const Material& material) override;
  void add_hinge(const Hinge& hinge) override;
  void add_weld(const Weld& weld) override;
  void add_rod(const Rod& rod) override;
  void add_slider(const Slider& slider) override;
  void add_wheel(const Wheel& wheel) override;
  void apply_force(int body, Vec2 force) override;
  void set_mass(int body, float mass) override;
  void destroy(int body) override;
  void move_to(int body, Vec2 position) override;
  void step() override;
  [[nodiscard]] int body_count() const override;
  [[nodiscard]] bool exists(int body) const override;
  [[nodiscard]] Transform pose(int body) const override;
  [[nodiscard]] Vec2 velocity(int body) const override;
  [[nodiscard]] float spin(int body) const override;
  [[nodiscard]] MassProperties mass(int body) const override;
  [[nodiscard]] Census census() const override;

 private:
  World& world_;
  std::vector<Body> bodies_;
};

/// What a scene does before each step, given the step's number from 0.
using Director = std::function<void(Stage&, int step)>;

struct SpeedScene {
  std::string_view name;
  int steps;
  WorldDef world;
  Aabb view;
  /// A size below 1 gives a smaller scene of the same kind, for tests.
  Director (*build)(Stage&, float size);
  /// What is wrong with the outcome at full size, or nothing: a fast wrong result must not count.
  std::string (*fault)(const Stage&);
  /// For a scene with joints: how far apart the two anchors of any of them are, at full size.
  float (*widest_gap)(const Stage&) = nullptr;
};

/// The ten scenes that Box2D and Rapier both benchmark.
std::vector<SpeedScene> standard_scenes();
/// Small, quiet and oddly shaped worlds.
std::vector<SpeedScene> unusual_scenes();

/// Eleven capsules and ten hinges, about 1.7 m tall, standing at `feet`. Gives its first body.
int add_ragdoll(Stage& stage, Vec2 feet, int group);

}  // namespace scenes
