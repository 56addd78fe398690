// Draws soft bodies, filled, in the place of their many shapes.
module;
#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>
module jounce.draw;

import jounce.softbody;
import :painters;

namespace jounce {

void draw_jellies(const World& world, Renderer& renderer, const DrawOptions& options) {
  const Camera camera = renderer.camera();
  for (const softbody::Jelly jelly : softbody::jellies(world)) {
    const Aabb box = jelly.bounds(camera.origin);
    // Its render pose lags by up to a step.
    if (!overlaps(inflate(box, length(box.size()) / 2), camera.visible())) continue;
    const softbody::Mesh mesh = jelly.mesh(camera.origin);
    Color color = jelly.sleeping() ? options.palette.sleeping : options.palette.particle;
    if (options.color_of) color = options.color_of(jelly.skin()[0].shapes()[0]).value_or(color);
    for (const auto& [a, b, c] : mesh.triangles)
      renderer.fill(std::array{mesh.points[a], mesh.points[b], mesh.points[c]},
                    color.with_alpha(110));
    for (const std::vector<std::uint32_t>& border : mesh.borders) {
      Points ring;
      for (const std::uint32_t node : border) ring.push_back(mesh.points[node]);
      renderer.stroke(ring, true, color);
    }
  }
}

}  // namespace jounce
