/// A slingshot game: put out the embers, by a blow or by water. The whole game is one `World`, and
/// its rules are scripts, so a snapshot rewinds all of it.
module;
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>
export module slingshot;

import jounce;
import jounce.media;
import timeline;

export namespace slingshot {
using namespace jounce;

/// What the camera always shows, in metres.
inline constexpr Aabb field{{0, -3}, {26, 11.5f}};
/// Where a shot begins.
inline constexpr Vec2 pouch{3.5f, 2.4f};
inline constexpr float ball_radius = 0.36f, ember_radius = 0.42f;

/// A shape's `Material::id`, which its pieces inherit.
enum class Stuff : std::uint8_t { earth, rock, wood, glass, stone, ball, ember };

struct Level {
  std::string_view name;
  std::string_view hint;
  int shots;
  std::vector<Vec2> ground;  ///< Its surface, from left to right.
  void (*build)(World& world, fluids::Fluid& water);
  std::vector<Vec2> solution;  ///< Pulls that win it, one in every `steps_per_shot`.
};

inline constexpr int steps_per_shot = 180;

[[nodiscard]] std::span<const Level> levels();

enum class Mode : std::uint8_t { aiming, reloading, won, lost };

/// Points that rise from where they were scored.
struct Award {
  Vec2 position{};
  int points = 0;
  std::uint64_t step = 0;
};

/// All that the rules keep. It is a state of the world, so it is hashed and rolled back.
struct Progress {
  int level = 0;
  int score = 0;
  int shots = 0;
  int embers = 0;
  Mode mode = Mode::aiming;
  scripting::Vector<Award> awards{};
};

struct Controls {
  Axis pull_x, pull_y;
  Button let_go, go_on, restart;
};

/// A pull is how far the pouch is drawn back, and counts up to a length of 1.
[[nodiscard]] Vec2 launch_velocity(Vec2 pull);

class Game {
 public:
  /// Levels count from 0.
  explicit Game(int level = 0);

  /// These act in the next step, if the rules are waiting for them.
  void shoot(Vec2 pull) const;
  void go_on() const;
  void restart() const;

  /// Takes steps, and shoots the level's solution at its times.
  void demonstrate(int steps);

  World world;
  const State<Progress> progress;

 private:
  Controls controls_;
};

/// A game in front of a player: the pointer, the keys, rewinding and the picture.
class Sitting {
 public:
  Sitting(media::Screen& screen, const media::Input& input, int level);

  /// The mouse or a finger, in pixels. A drag can begin anywhere.
  void press(Vec2 pixel);
  void move(Vec2 pixel);
  void release();
  /// Ends a drag with no shot.
  void cancel();

  /// Goes on, or back while R is down, and draws.
  void frame(float seconds);

  Game game;
  std::optional<Vec2> pull;  ///< While it is enough for a shot.
  bool prompts = true;       ///< Whether to name the keys.

 private:
  void draw(bool rewinding) const;

  media::Screen& screen_;
  const media::Input& input_;
  samples::Timeline timeline_;
  std::optional<Vec2> grip_;
};

}  // namespace slingshot

namespace slingshot {

/// Empties the world, and builds a level in it.
void build(World& world, const Level& level);
ShapeDef made_of(Stuff stuff);

}  // namespace slingshot
