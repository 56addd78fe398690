// The keyboard and the gamepads, read through SDL.
module;
#include <memory>
export module jounce.sdl:input;

import jounce.media;

// SDL's own type, for games that include its headers.
extern "C++" {
union SDL_Event;
}

namespace jounce::sdl {
struct Gamepads;
}

export namespace jounce::sdl {

using media::Control;
using media::InputDef;
using media::Key;
using media::Pad;

/// The keyboard and the gamepads. It takes every event from SDL, so a program has one at a time.
class Input : public media::Input {
 public:
  explicit Input(const InputDef& def = {});
  ~Input() override;

  /// Call it once a frame. It reads the devices and sets all that is bound, so input is right after
  /// a `World::restore` too. False if the player has asked to close the window.
  bool poll();
  /// Shows each event to `take` first, and passes over those for which that is true. A key or
  /// a button is let go all the same.
  bool poll(FunctionRef<bool(const SDL_Event&)> take);

 private:
  void handle(const SDL_Event& event);

  std::unique_ptr<Gamepads> gamepads_;
};

}  // namespace jounce::sdl
