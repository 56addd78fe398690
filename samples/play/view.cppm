/// How the game looks and is controlled, on any screen. Drawing never changes the world.
module;
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>
export module view;

import jounce;
import jounce.media;
import jounce.tiled;
import game;

export namespace game {

/// What the HUD shows that is not in the world.
struct Hud {
  bool prompts = true;  ///< Off where the buttons are on the screen, and name themselves.
  bool gamepad = false;
  bool rewinding = false;
  bool replaying = false;
  bool debug = false;
  bool colliders = false;  ///< Over the art.
  std::string online{};    ///< How the connection is, in a game that has one.
};

void bind_controls(media::Input& input, const Controls& controls);
/// Follows the controls that act on the HUD, and not on the world.
void update_hud(Hud& hud, const media::Input& input);
[[nodiscard]] bool is_replaying(Game& game);

class View {
 public:
  /// It follows a player's hero.
  View(media::Screen& screen, Game& game, std::size_t player = 0);

  /// Moves the camera on by a frame.
  void update(float seconds);
  void draw(const Hud& hud);

 private:
  void draw_layer(std::size_t layer, const Aabb& seen);
  /// False if its image is not to be had.
  bool draw_sprite(const tiled::Sprite& sprite);
  void draw_colliders(const Aabb& seen);

  media::Screen& screen_;
  Game& game_;
  std::size_t player_;
  media::SpriteSheet sheet_;
  const tiled::Map* map_ = nullptr;
  /// As `Map::images`. One that could not be read is empty.
  std::map<const tiled::Map*, std::vector<media::Image>> images_;
  media::FollowCamera camera_;
  /// The bodies that this frame has no picture for, and their layers.
  std::map<std::uint64_t, std::size_t> bare_;
};

/// A game for one, in a player's hands. It takes over all of the input's bindings.
class Sitting {
 public:
  Sitting(media::Screen& screen, media::Input& input, Game& game);

  /// Goes on or rewinds, as the last poll asks, and draws.
  void frame(float seconds);

  Hud hud;

 private:
  const media::Input& input_;
  Game& game_;
  View view_;
};

}  // namespace game

namespace game {

/// The frames of art/hero.png, which are 2 m square.
namespace frame {
// clang-format off
enum Frame : std::uint8_t {
  stand, blink, run, jump = run + 6, tuck, fall, slide, dash, land, hurt, cheer,
  plank, puff, star, coin, panel, water = panel + 2,
};
// clang-format on
}  // namespace frame

/// From the end of a step to the moment that is being drawn.
inline float seconds_since(const World& world, std::uint64_t step) {
  return (static_cast<float>(world.step_count() - step) + world.render_fraction() - 1) *
         world.step_time();
}

void draw_water(media::Screen& screen, const media::SpriteSheet& sheet, World& world, Color tint);
/// What is not in the map's own pictures: bridges, ropes, the hero, a veil of water, and particles.
void draw_figures(media::Screen& screen, const media::SpriteSheet& sheet, Game& game);
void draw_hud(media::Screen& screen, const media::SpriteSheet& sheet, Game& game, const Hud& hud);

}  // namespace game
