// Drawing a world, to see what the physics sees.
module;
#include <functional>
#include <optional>
export module jounce.draw:debug;

import jounce.physics;
import :renderer;

export namespace jounce {

/// The colours that `draw` uses.
struct Palette {
  Color dynamic = Color::hex(0xf2a65a);
  Color kinematic = Color::hex(0x6cb4ee);
  Color fixed = Color::hex(0x7fb685);
  Color sleeping = Color::hex(0x8d93a5);
  Color sensor = Color::hex(0xf7e463);  ///< Drawn dashed, and not filled.
  Color joint = Color::hex(0x64dfdf);
  Color contact = Color::hex(0xff5d73);
  Color particle = Color::hex(0xf4acb7);
  Color water = Color::hex(0x4ea8de);
  Color overlay = Color::hex(0xd9c5ff);  ///< For boxes, normals, velocities, centres and names.
  Color sand = Color::hex(0xdcc07a);
};

/// What `draw` shows.
struct DrawOptions {
  bool shapes = true;
  bool joints = true;
  bool particles = true;
  bool water = true;
  bool bounds = false;
  bool velocities = false;  ///< As far as a fifth of a second would take each body.
  bool contacts = false;
  bool normals = false;   ///< Of contacts.
  bool impulses = false;  ///< Of contacts, as lines whose lengths are on a log scale.
  bool centers = false;   ///< Of mass.
  bool islands = false;   ///< A box round each.
  bool names = false;
  Palette palette{};
  /// Gives a shape a colour of your own, in place of the palette's.
  std::function<std::optional<Color>(Shape)> color_of{};
  bool fluids = true;  ///< Liquids, in the palette's `water`, and sand. They lie under the shapes.
};

/// Draws what the renderer's camera can see of a world, at its render poses.
void draw(const World& world, Renderer& renderer, const DrawOptions& options = {});

}  // namespace jounce
