/// A function for each concept page, and what those share.
module;
#include <string_view>
export module pages;

import jounce;
import picture;

using namespace jounce;
using namespace picture;

export namespace pages {

/// The arguments of `main`, which say where the pictures go.
struct Output {
  int argc = 0;
  char** argv = nullptr;

  void write(Picture& picture, std::string_view name) const { picture.write(argc, argv, name); }
};

void step(const Output& output);
void bodies(const Output& output);
void filtering(const Output& output);
void events(const Output& output);
void scripts(const Output& output);
void rollback(const Output& output);

}  // namespace pages

namespace pages {

Body add_block(World& world, Vec2 center, Vec2 size, const ShapeDef& def = {}) {
  const Body block = world.add_body({.type = BodyType::fixed, .position = center});
  block.add_shape(Box{.size = size}, def);
  return block;
}

Body add_ball(World& world, const BodyDef& body, float radius, const ShapeDef& def = {}) {
  const Body ball = world.add_body(body);
  ball.add_shape(Circle{.radius = radius}, def);
  return ball;
}

void run(World& world, int steps) {
  for (int i = 0; i < steps; ++i) world.step();
}

/// The number of the step that is running, or of the last one, as a time on a `Timeline`.
float now(const World& world) { return static_cast<float>(world.step_count()); }

/// A panel of named lanes, numbered from the top, along which time runs to the right.
class Timeline {
 public:
  struct Layout {
    float height = 0;  ///< Of the picture's panels. The first three are in pixels.
    float left = 0;    ///< The room for the lanes' names.
    float lane = 0;    ///< From one lane to the next.
    float duration = 0;
  };

  Timeline(Picture& picture, std::string_view caption, const Layout& layout)
      : panel(picture.panel({{}, {width, layout.height}}, caption, true)), layout_(layout) {}

  [[nodiscard]] Vec2 at(int lane, float time) const {
    return {layout_.left + time / layout_.duration * (width - margin - layout_.left),
            top + layout_.lane * (static_cast<float>(lane) + 0.5f)};
  }

  void name(int lane, std::string_view words, Color color = ink) {
    panel.renderer().text({8, at(lane, 0).y + 4}, words, color);
    panel.line(at(lane, 0), at(lane, layout_.duration), faint.with_alpha(60));
  }
  void bar(int lane, float from, float to, Color color, std::string_view words = {}) {
    panel.box({at(lane, from) + Vec2{1, -8}, at(lane, to) + Vec2{-1, 8}}, color.with_alpha(110));
    if (!words.empty()) panel.label(at(lane, (from + to) / 2), words);
  }
  void mark(int lane, float time, Color color, std::string_view words = {}) {
    panel.box({at(lane, time) - Vec2{1.5f, 8}, at(lane, time) + Vec2{1.5f, 8}}, color);
    if (!words.empty()) panel.renderer().text(at(lane, time) + Vec2{6, 4}, words, color);
  }
  /// A line across all the lanes, with its words at the foot.
  void tick(float time, std::string_view words = {}) {
    const float x = at(0, time).x;
    panel.line({x, top}, {x, layout_.height - 24}, faint.with_alpha(60));
    if (!words.empty()) note(time, words);
  }
  void note(float time, std::string_view words) {
    panel.label({at(0, time).x, layout_.height - 13}, words, faint);
  }

  Panel& panel;

 private:
  static constexpr float width = 720, margin = 30, top = 28;

  Layout layout_;
};

}  // namespace pages
