// The parts of the testbed.
module;
#include <SDL3/SDL.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>
export module testbed;

import jounce;
import jounce.sdl;
import scenes;
import timeline;

export namespace samples {
using namespace jounce;
using sdl::Window;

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

/// A scene being run, and the mouse tools that act on it.
class Bed {
 public:
  static constexpr std::size_t history_size = 240;
  static constexpr std::size_t timeline_size = 1200;

  Bed(std::size_t first_scene, Vec2 screen, sdl::Input& input, std::uint64_t seed = 0);

  void load(std::size_t index);
  void handle(const SDL_Event& event);
  /// Takes `steps` steps, paused or not.
  void step(int steps);
  /// Runs on, or backward while Z is held.
  void advance(float seconds);
  /// Goes to a step of the timeline, and pauses there.
  void scrub(std::uint64_t to);
  void draw(Window& window);

  const std::vector<scenes::Scene> catalog;
  std::size_t scene = 0;
  std::unique_ptr<World> world;
  Camera camera;
  DrawOptions options;
  std::vector<PhaseTimes> history;
  std::string problem;  ///< The last error, to show.
  Timeline timeline{timeline_size};
  std::string refusal;  ///< Why the timeline could not keep the last step.

 private:
  void press(Vec2 point);
  void draw_ray(Window& window) const;
  void attempt(FunctionRef<void()> action);
  void bind_keys(const scenes::Controls& controls);
  void record();

  sdl::Input& input_;
  float rewind_steps_ = 0;  ///< The part of a step that the last frame of rewinding left over.
  Random random_;
  Grab* grab_ = nullptr;
  Vec2 pointer_;
  std::optional<Vec2> ray_start_;
  std::vector<Shape> flashing_;
  int flash_steps_ = 0;
};

/// A picture of times would differ from run to run, so screenshots leave them out.
void show_panels(Bed& bed, bool with_times);

}  // namespace samples
