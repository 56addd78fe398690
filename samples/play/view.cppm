/// How the game looks. Nothing here changes the world.
module;
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>
export module view;

import jounce;
import jounce.sdl;
import jounce.tiled;
import game;

export namespace game {

/// What the HUD shows that is not in the world.
struct Hud {
  bool gamepad = false;
  bool rewinding = false;
  bool replaying = false;
  bool debug = false;
  std::string online{};  ///< How the connection is, in a game that has one.
};

void bind_controls(sdl::Input& input, const Controls& controls);

class View {
 public:
  /// It follows a player's hero.
  View(sdl::Window& window, Game& game, std::size_t player = 0);

  /// Moves the camera on by a frame.
  void update(float seconds);
  void draw(const Hud& hud);

 private:
  void draw_layer(std::size_t layer, const Aabb& seen);
  /// False if its image is not to be had.
  bool draw_sprite(const tiled::Sprite& sprite);
  void draw_colliders(const Aabb& seen);

  sdl::Window& window_;
  Game& game_;
  std::size_t player_;
  sdl::SpriteSheet sheet_;
  const tiled::Map* map_ = nullptr;
  /// As `Map::images`. One that could not be read is empty.
  std::map<const tiled::Map*, std::vector<sdl::Image>> images_;
  sdl::FollowCamera camera_;
  /// The bodies that this frame has no picture for, and their layers.
  std::map<std::uint64_t, std::size_t> bare_;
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

void draw_water(sdl::Window& window, const sdl::SpriteSheet& sheet, World& world, Color tint);
/// What is not in the map's own pictures: bridges, ropes, the hero, a veil of water, and particles.
void draw_figures(sdl::Window& window, const sdl::SpriteSheet& sheet, Game& game);
void draw_hud(sdl::Window& window, const sdl::SpriteSheet& sheet, Game& game, const Hud& hud);

}  // namespace game
