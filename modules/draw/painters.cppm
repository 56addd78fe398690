// The parts of `draw` that have files of their own.
module jounce.draw:painters;

import jounce.physics;
import :debug;
import :renderer;

namespace jounce {

/// Each liquid as a filled surface, and grains one by one.
void draw_fluids(const World& world, Renderer& renderer, const Palette& palette);
void draw_jellies(const World& world, Renderer& renderer, const DrawOptions& options);

}  // namespace jounce
