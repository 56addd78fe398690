/// The sample platformer, apart from its window. It is in metres with y up, and a tile is a metre.
/// All that changes is in one world, so a snapshot rewinds the whole game.
module;
#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>
export module game;

import jounce;
import jounce.tiled;
import timeline;

export namespace game {
using namespace jounce;

struct Controls {
  Axis run{};
  Button jump{};
  Button dash{};
  Button down{};
  Axis climb{};
  Button grab{};
};

inline constexpr std::size_t max_players = 2;

struct Player {
  Controls controls{};
  std::optional<Button> present{};  ///< For one who comes and goes: down while they play.
  Character hero{};                 ///< Stale or empty while they do not.
};

enum class Mode : std::uint8_t { playing, cleared, won };

struct Score {
  int coins = 0;
  int coins_offered = 0;  ///< By the levels so far.
  int stomps = 0;
  int mishaps = 0;
};

/// A component of the world.
struct Progress {
  std::size_t level = 0;
  InlineVector<Player, max_players> players{};
  Vec2 checkpoint{};
  Score score{};
  Mode mode = Mode::playing;
  std::uint64_t game_began = 0;  ///< A step, as are the next two.
  std::uint64_t level_began = 0;
  std::uint64_t mode_began = 0;
};

// The components through which scripts tell the view what to draw.

/// Changes the picture that the map gives a body.
struct Look {
  int frame = 0;     ///< Shows the tile that is this many after its own.
  float height = 1;  ///< Squashes it toward its base.
  float opacity = 1;
  Vec2 shift{};
  bool mirrored = false;
};

/// A hero has this while it is out of play.
struct Mishap {
  std::uint64_t step = 0;
};

struct Plank {
  float width = 0;
};

struct RopeLink {
  float length = 0;
};

struct Pool {
  Aabb area{};
};

struct Burst {
  enum class Kind : std::uint8_t { none, dust, sparkle, splash, pop };
  Kind kind = Kind::none;
  Vec2 position{};
  std::uint64_t step = 0;
};

/// The latest few, as a component of the world. Their particles fly backward when time does.
struct Bursts {
  std::array<Burst, 24> ring{};
  std::size_t next = 0;
};

inline constexpr Vec2 hero_size{0.7f, 1.15f};
inline constexpr float gravity = 40;

/// The level that a world is in.
struct Stage {
  const tiled::Map* map = nullptr;
  tiled::Level level{};
  Aabb bounds{};
};

/// A pure function of its first map and of its controls, step by step.
class Game {
 public:
  static constexpr int rewind_seconds = 10;

  /// Reads the map, and those that follow it by their `next` property.
  explicit Game(const std::filesystem::path& first_map, bool two_players = false);

  /// These are as the world's own, and keep what they did for `rewind`.
  void step();
  void advance(float seconds);
  /// Goes back by this much of the game's time, or as far as it can.
  void rewind(float seconds);
  /// How far back it can go.
  [[nodiscard]] float seconds_kept() const;

  [[nodiscard]] World& world() { return world_; }
  [[nodiscard]] const Controls& controls() const { return progress_->players[0].controls; }
  /// A player's, or the first player's if that one is not playing.
  [[nodiscard]] Character hero(std::size_t player = 0) const;
  [[nodiscard]] const Progress& progress() const { return *progress_; }
  [[nodiscard]] const Stage& stage() const;
  [[nodiscard]] std::size_t level_count() const { return maps_.size(); }
  /// Tells games of other maps apart.
  [[nodiscard]] std::string name() const;
  /// What the maps' author should know.
  [[nodiscard]] const std::vector<std::string>& notices() const { return notices_; }

 private:
  std::vector<tiled::Map> maps_;
  std::vector<std::string> notices_;
  World world_;
  State<Progress> progress_;
  samples::Timeline timeline_;
  float rewind_steps_ = 0;  ///< The part of a step that the last rewind left over.
};

/// All that a save of the game holds.
SaveTypes save_types();

/// Plays a game as a player would, through its controls, by the `cue` objects of its maps.
class Pilot {
 public:
  /// Sets the controls for the coming step.
  void steer(Game& game) { steer(game, game.controls(), game.hero()); }
  void steer(Game& game, const Controls& controls, Character hero);

 private:
  std::uint64_t level_began_ = 0;
  std::size_t next_ = 0;  ///< Among the level's things.
  float jump_left_ = 0;
};

}  // namespace game

namespace game {

/// The shapes of maps are of category 1.
namespace category {
inline constexpr std::uint64_t solid = 1;
inline constexpr std::uint64_t hero = 2;
inline constexpr std::uint64_t enemy = 4;
inline constexpr std::uint64_t water = 8;
inline constexpr std::uint64_t trigger = 16;
}  // namespace category

// Signals to the hero.
struct Hurt {};
struct Launch {
  float height = 0;
};
/// To a body, when a hero comes to stand on it.
struct Trodden {
  Character by{};
};
/// To the world.
struct GoalReached {};

/// One step of a pilot's route: what to do when the hero, or the watched body, is in the area.
struct Cue {
  enum class When : std::uint8_t { always, grounded, falling, wall, still, carrying };
  Aabb area{};
  Body watch{};
  When when = When::always;
  float run = 0;
  float jump = 0;  ///< For how many seconds to hold it.
  bool dash = false;
  bool down = false;
  float up = 0;
  bool grab = false;
};

State<Progress> progress_of(Owner owner);
void set_mode(Owner owner, Mode mode);
void burst(Owner owner, Burst::Kind kind, Vec2 position);

/// The classes that a map's objects can have.
Registry classes();
/// Gives a world its maps, which must outlive it.
void keep_maps(World& world, std::span<const tiled::Map> maps);
std::size_t level_count(const World& world);
/// Replaces all that is in the world with the level that its `Progress` names.
void enter_stage(World& world);
const Stage& stage_of(const World& world);
void add_hero(World& world, Player& player, Vec2 position);
bool any_hero_in(Owner owner, const Aabb& area);
void add_stage_types(SaveTypes& types);

using scripting::each_step;
using scripting::Loop;
using scripting::once;

/// `abyss` is the height below which the hero is lost.
Resumable<> live(Character me, Controls controls, float abyss);
Resumable<> cheer(Character me);

Resumable<> coin(Body me);
Resumable<> enemy(Body me, float speed, float reach);
Resumable<> hazard(Body me);
Resumable<> spring(Body me, float height);
Resumable<> crumbling(Body me);
Resumable<> plate(Body me, Body gate);
/// `push` is the sideways speed that it sets off with.
Resumable<> boulder(Body me, Body zone, float push, Seconds wait, Seconds lasts);
Resumable<> checkpoint(Body me);
Resumable<> goal(Body me);

}  // namespace game
