/// The game for two, over UDP.
module;
#include <cstdint>
#include <string>
export module online;

import jounce.sdl;
import game;

export namespace game {

struct OnlineDef {
  std::string host{};  ///< A port, or an address and a port; or else `join`.
  std::string join{};
  std::string password{};
  bool debug = false;
  std::uint64_t steps =
      0;  ///< For which a host with no window plays by itself, once it has a guest.
};

/// Until the player leaves. An `Error` if the game ends for any other reason.
void play_online(sdl::Window& window, Game& game, const OnlineDef& def);

}  // namespace game
