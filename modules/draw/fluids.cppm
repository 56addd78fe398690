module jounce.draw:fluids;

import jounce.physics;
import :debug;
import :renderer;

namespace jounce {

/// Each liquid as a filled surface, and grains one by one.
void draw_fluids(const World& world, Renderer& renderer, const Palette& palette);

}  // namespace jounce
