// What the makers of generated structures build with.
module;
#include <cstdint>
#include <optional>
#include <vector>
export module scenes:site;

import jounce;
import :generated;
import :stage;

namespace scenes::generator {

constexpr float real(int number) { return static_cast<float>(number); }

/// As likely in one octave as in another. It takes only square roots, which are exact everywhere.
float spread(Random& random, float low, float high);

struct Part {
  Vec2 center{};
  float density = 1;
  Duty duty = Duty::stay;
  float angle = 0;
  bool jointed = false;  ///< Jointed parts pass through each other, since they meet at their ends.
  Vec2 velocity{};
};

/// A stage, and the choices that a whole structure shares. Its lengths are in units of a typical
/// piece, from an origin on the ground. Draw at most one random number in a call's arguments.
class Site {
 public:
  static constexpr int ground = 0;

  Site(Stage& stage, Random numbers, float gravity);

  /// Picks the typical piece's size. Call it first, with the least thickness that will be used.
  void choose_unit(float thinnest);
  [[nodiscard]] float unit() const { return unit_; }
  [[nodiscard]] float gravity() const { return structure_.gravity; }
  /// Of all the bodies so far, in newtons.
  [[nodiscard]] float weight() const;
  /// Around all that can move so far.
  [[nodiscard]] Aabb extent() const;

  /// The least density, the greatest, and that of a piece a share of the way through a structure.
  [[nodiscard]] float light() const { return light_; }
  [[nodiscard]] float heavy() const { return light_ * contrast_; }
  float density(float along);
  float any_density() { return spread(random, light(), heavy()); }

  int box(const Part& part, Vec2 size);
  int ball(const Part& part, float radius);
  /// With its corners about the part's centre.
  int polygon(const Part& part, const Points& corners, float thickness);
  /// A jointed box from one point to another.
  int bar(Vec2 from, Vec2 to, float thickness, float density, Duty duty);
  /// Adds a box to a body, in that body's frame.
  void extend(int body, const Part& part, Vec2 size);
  void fix(const Points& corners);
  void fix(const Aabb& box);

  /// In a structure with redundant joints, some of these are made twice.
  void hinge(int a, int b, Vec2 at);
  void weld(int a, int b, Vec2 at);
  void rod(int a, int b, Vec2 from, Vec2 to, std::optional<float> slack = {});
  /// A motor's speed is in radians or units a second, and its force in newton metres or newtons.
  void slider(Slider slider);
  void wheel(Wheel wheel);
  void keep(int body, int carrier, const Aabb& within);

  /// A floor whose top is at `level`, in one piece or with seams, `margin` past the structure.
  void add_floor(float level = 0, float margin = 4);
  /// Sometimes puts a wall close beside the structure, on one side or both.
  void maybe_add_walls();
  Structure finish();

  Random random;
  int budget = 0;  ///< About how many bodies to use, where the kind can take so many.
  bool redundant = false;

 private:
  enum class Grading : std::uint8_t { even, scattered, rising, falling };

  [[nodiscard]] Vec2 world(Vec2 point) const { return origin_ + point * unit_; }
  int add(const Part& part, const Geometry& geometry, float thickness, float length);
  void add_shape(int body, const Part& part, const Geometry& geometry, float thickness);
  void add_part(float length);
  void note(const std::optional<Motor>& motor);
  int copies();

  Stage& stage_;
  Structure structure_;
  std::optional<Aabb> bounds_;
  Vec2 origin_;
  float unit_ = 1;
  float light_ = 1;
  float contrast_ = 1;
  float friction_ = 0;
  Grading grading_ = Grading::even;
};

void make_tower(Site& site);
void make_frame(Site& site);
void make_wall(Site& site);
void make_arch(Site& site);
void make_heap(Site& site);
void make_chain(Site& site);
void make_net(Site& site);
void make_crane(Site& site);
void make_bridge(Site& site);
void make_vehicle(Site& site);

}  // namespace scenes::generator
