// The testbed's panels on a desktop.
module;
#include <SDL3/SDL.h>
export module testbed;

import jounce;
import jounce.sdl;
import bed;

export namespace samples {
using namespace jounce;
using sdl::Window;

inline constexpr float panel_width = 290;

/// Dear ImGui, fed by SDL's events and drawn by SDL's renderer.
class Gui {
 public:
  explicit Gui(Window& window);
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  /// True if the event was for a panel.
  static bool take(const SDL_Event& event);
  void begin(float seconds);
  void end();

 private:
  Window& window_;
};

/// A picture of times would differ from run to run, so screenshots leave them out.
void show_panels(Bed& bed, bool with_times);

}  // namespace samples
