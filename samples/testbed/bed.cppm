/// The testbed, apart from its window and its panels.
module;
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <source_location>
#include <string>
#include <string_view>
#include <vector>
export module bed;

import jounce;
import jounce.media;
import scenes;
import timeline;

export namespace samples {
using namespace jounce;

/// A scene being run, and the tools that act on it. These take places in the screen's pixels.
class Bed {
 public:
  static constexpr std::size_t history_size = 240;
  static constexpr std::size_t timeline_size = 1200;

  /// A panel covers `margin` pixels at the screen's left. `seed` is that of the generated scene.
  Bed(std::string_view first_scene, media::Screen& screen, media::Input& input, float margin = 0,
      std::uint64_t seed = 0);

  void load(std::size_t index);
  /// Shows the whole scene.
  void fit();
  /// Takes `steps` steps, paused or not.
  void step(int steps);
  /// Runs on, or backward while Z is held.
  void advance(float seconds);
  /// Goes to a step of the timeline, and pauses there.
  void scrub(std::uint64_t to);
  void draw();

  /// P pauses, O takes a step and R restarts.
  void type(media::Key key);
  /// Moves the pointer, with what it holds.
  void point(Vec2 pixel);
  /// These act at the pointer. `grab` is false if there is nothing to take hold of.
  bool grab();
  void release();
  /// Adds a random shape, if there is room.
  void drop();
  /// Starts or ends a ray, which goes from here through the pointer.
  void aim(bool on);
  void pan(Vec2 pixels);
  void zoom(Vec2 about, float factor);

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
  void draw_ray() const;
  void attempt(FunctionRef<void()> action);
  void bind_keys(const scenes::Controls& controls);
  void record();

  media::Screen& screen_;
  media::Input& input_;
  float margin_;
  float rewind_steps_ = 0;  ///< The part of a step that the last frame of rewinding left over.
  Random random_;
  Grab* grab_ = nullptr;
  Vec2 pointer_;
  std::optional<Vec2> ray_start_;
  std::vector<Shape> flashing_;
  int flash_steps_ = 0;
};

struct Overlay {
  const char* name;
  bool DrawOptions::* shown;
};

inline constexpr std::array<Overlay, 9> overlays{{{"joints", &DrawOptions::joints},
                                                  {"AABBs", &DrawOptions::bounds},
                                                  {"velocities", &DrawOptions::velocities},
                                                  {"contacts", &DrawOptions::contacts},
                                                  {"normals", &DrawOptions::normals},
                                                  {"impulses", &DrawOptions::impulses},
                                                  {"mass centres", &DrawOptions::centers},
                                                  {"islands", &DrawOptions::islands},
                                                  {"names", &DrawOptions::names}}};

/// "world" or "body 3", or a dash for a branch of a script.
std::string owner_of(const ScriptInfo& script);
/// Its file's name and its line.
std::string place_of(const std::source_location& where);

}  // namespace samples
