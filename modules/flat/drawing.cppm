// Debug drawing, kept as a list in place of being drawn.
module;
#include <string>
#include <variant>
#include <vector>
module jounce.flat:drawing;

import jounce;

namespace jounce::flat {

struct Painted {
  int rgb = 0;
  float alpha = 1;
};

struct DrawFill : Painted {
  std::vector<PrecisePoint> points{};
};

struct DrawStroke : Painted {
  bool closed = false;
  std::vector<PrecisePoint> points{};
};

struct DrawText : Painted {
  PrecisePoint point{};
  std::string text{};
};

using DrawCommand = std::variant<DrawFill, DrawStroke, DrawText>;

std::vector<DrawCommand> drawing_of(const World& world, const Camera& camera,
                                    const DrawOptions& options);

}  // namespace jounce::flat
