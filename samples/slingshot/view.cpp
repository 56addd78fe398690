// The picture, all of it from convex polygons and text. It only reads the world.
module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>
module slingshot;

import jounce;
import jounce.media;

namespace slingshot {
namespace {

using media::Align;
using media::Screen;

constexpr Color ink = Color::hex(0x2b2145), paper = Color::hex(0xfffaf2);
constexpr Color gold = Color::hex(0xffd166), flame = Color::hex(0xff6b2c);
constexpr Color leather = Color::hex(0x5a2e26), timber = Color::hex(0x8a5533);

Color mix(Color from, Color to, float share) {
  const auto one = [&](float a, float b) {
    return static_cast<std::uint8_t>(a + (b - a) * std::clamp(share, 0.0f, 1.0f));
  };
  return {one(from.r, to.r), one(from.g, to.g), one(from.b, to.b), one(from.a, to.a)};
}

void disc(Screen& out, Vec2 center, float radius, Color color) {
  std::array<Vec2, 32> ring;
  for (std::size_t i = 0; i < ring.size(); ++i)
    ring[i] = center + rotate({radius, 0}, static_cast<float>(i) * pi / 16);
  out.fill(ring, color);
}

void bar(Screen& out, Vec2 from, Vec2 to, float width, Color color) {
  const Vec2 side = perp(normalize(to - from)) * (width / 2);
  out.fill(std::array{from - side, to - side, to + side, from + side}, color);
}

void rounded_bar(Screen& out, Vec2 from, Vec2 to, float width, Color color) {
  bar(out, from, to, width, color);
  for (const Vec2 end : {from, to}) disc(out, end, width / 2, color);
}

/// From a line down to the bottom of the picture.
void below(Screen& out, Vec2 from, Vec2 to, Color color) {
  const float bottom = std::min({out.camera().visible().min.y, from.y, to.y});
  to.x += 1 / out.camera().pixels_per_unit;  // so that no seam shows beside the next
  out.fill(std::array{from, Vec2{from.x, bottom}, Vec2{to.x, bottom}, to}, color);
}

void draw_backdrop(Screen& out, float time) {
  const Aabb view = out.camera().visible();
  constexpr Color night = Color::hex(0x33397a), rose = Color::hex(0xc9739a),
                  glow = Color::hex(0xffd29d);
  for (int band = 0; band < 96; ++band) {
    const float y = 0.2f * static_cast<float>(band);
    const Color color = y < 7 ? mix(glow, rose, (y - 2) / 5) : mix(rose, night, (y - 7) / 10);
    const float top = band == 95 ? view.max.y : y + 0.3f;
    out.fill(
        std::array<Vec2, 4>{
            {{view.min.x, y}, {view.max.x, y}, {view.max.x, top}, {view.min.x, top}}},
        color);
  }
  Random random(7);
  for (int star = 0; star < 120; ++star) {
    const Vec2 place{random.uniform(-6, 32), random.uniform(8, 36)};
    draw_dot(out, place, 2, mix(paper.with_alpha(0), paper, (place.y - 8) / 12));
  }
  for (const float radius : {3.2f, 2.4f, 1.8f}) disc(out, {8, 4.6f}, radius, paper.with_alpha(26));
  disc(out, {8, 4.6f}, 1.3f, Color::hex(0xfff3cf));
  for (int cloud = 0; cloud < 7; ++cloud) {
    const Vec2 at{std::fmod(random.uniform(0, 48) + time / 6, 48.0f) - 11, random.uniform(6, 10)};
    const Color color = mix(Color::hex(0xf3b5ae), Color::hex(0xbf82ab), (at.y - 6) / 4);
    rounded_bar(out, at, at + Vec2{random.uniform(2, 3.5f), 0}, 0.4f, color);
    rounded_bar(out, at + Vec2{0.7f, 0.3f}, at + Vec2{1.6f, 0.3f}, 0.5f, color);
  }
  for (const float range : {0.0f, 1.0f, 2.0f}) {
    const auto ridge = [&](int column) {
      const float x = view.min.x + view.size().x * static_cast<float>(column) / 80;
      return Vec2{x, 3.4f - 1.2f * range + 0.7f * std::sin(x / 3.1f + 2.4f * range + 1.6f) +
                         0.25f * std::sin(x / 1.1f + 5 * range)};
    };
    for (int column = 0; column < 80; ++column)
      below(out, ridge(column), ridge(column + 1),
            mix(Color::hex(0xcf93a6), Color::hex(0x62588f), range / 2));
  }
}

void draw_ground(Screen& out, const Level& level) {
  std::vector<Vec2> line{{-200, level.ground.front().y}};
  line.insert(line.end(), level.ground.begin(), level.ground.end());
  line.push_back({200, level.ground.back().y});
  for (const float depth : {0.0f, 0.9f, 2.1f, 3.8f, 6.0f}) {
    const auto sunk = [&](Vec2 p) {
      return depth > 0 ? Vec2{p.x, std::min(p.y, 0.0f) - depth} : p;
    };
    for (std::size_t i = 1; i < line.size(); ++i)
      below(out, sunk(line[i - 1]), sunk(line[i]), mix(Color::hex(0x69454a), ink, depth / 6));
  }
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Vec2 inward = perp(normalize(line[i] - line[i - 1])) * -0.11f;
    const bool dry = std::min(line[i - 1].y, line[i].y) >= 0 && inward.y < -0.08f;
    rounded_bar(out, line[i - 1] + inward, line[i] + inward, 0.24f,
                Color::hex(dry ? 0x6fae5c : 0x8d6660));
  }
}

/// Parallel lines within a shape. They are fixed in its body's frame.
void hatch(Screen& out, ConvexView shape, const Transform& place, Vec2 along, float spacing,
           Color color) {
  for (int line = -16; line < 16; ++line) {
    const Vec2 start = perp(along) * (spacing * (static_cast<float>(line) + 0.5f));
    float from = -100, to = 100;
    for (const Corner& corner : shape.corners) {
      const float room = dot(corner.point - start, corner.normal) - 0.06f;
      const float rate = dot(along, corner.normal);
      if (rate > 1e-4f) {
        to = std::min(to, room / rate);
      } else if (rate < -1e-4f) {
        from = std::max(from, room / rate);
      } else if (room < 0) {
        to = -100;
      }
    }
    if (from < to)
      bar(out, place.to_world(start + along * from), place.to_world(start + along * to), 0.03f,
          color);
  }
}

void draw_block(Screen& out, Shape shape, Stuff stuff) {
  const Color color = stuff == Stuff::wood    ? Color::hex(0xdc9a55)
                      : stuff == Stuff::glass ? Color::hex(0xbdf2f5).with_alpha(150)
                      : stuff == Stuff::stone ? Color::hex(0xa9adbd)
                                              : Color::hex(0x54506b);
  const Transform place = shape.body().render_transform();
  const Points border = border_of(shape.convex(), place, out.camera());
  const Color edge = stuff == Stuff::glass ? paper : mix(color, ink, 0.65f);
  out.fill(border, color);
  if (stuff == Stuff::wood)
    hatch(out, shape.convex(), place, {1, 0}, 0.13f, mix(color, leather, 0.3f));
  if (stuff == Stuff::glass) hatch(out, shape.convex(), place, {0.8f, 0.6f}, 0.45f, paper);
  if (stuff == Stuff::stone || stuff == Stuff::rock)
    hatch(out, shape.convex(), place, {0, 1}, 0.6f, mix(color, ink, 0.35f));
  out.stroke(border, true, edge);
}

void draw_ball(Screen& out, Vec2 center, float radius) {
  disc(out, center, radius, ink);
  disc(out, center, 0.86f * radius, Color::hex(0x5c6b8a));
  disc(out, center + Vec2{-0.3f, 0.3f} * radius, 0.26f * radius, Color::hex(0xb4c2dc));
}

/// Its flames rise whichever way it has rolled.
void draw_ember(Screen& out, Body body, float time) {
  const Transform place = body.render_transform();
  const Vec2 center = place.position;
  const float phase = 9 * time + static_cast<float>(body.index());
  for (const float radius : {0.95f, 0.7f}) disc(out, center, radius, gold.with_alpha(34));
  for (const float size : {ember_radius, 0.7f * ember_radius}) {
    const Color color = size == ember_radius ? flame : gold;
    for (const float x : {-0.55f, 0.0f, 0.55f}) {
      const Vec2 tip{1.2f * x + 0.15f * std::sin(phase + 4 * x),
                     2 - 1.1f * std::abs(x) + 0.2f * std::sin(1.3f * phase + 7 * x)};
      out.fill(std::array{center + Vec2{x - 0.45f, 0} * size, center + Vec2{x + 0.45f, 0} * size,
                          center + tip * size},
               color);
    }
    disc(out, center, size, color);
  }
  for (const float side : {-1.0f, 1.0f}) {
    disc(out, place.to_world({0.14f * side - 0.03f, 0}), 0.06f, ink);
    bar(out, place.to_world({0.05f * side - 0.03f, 0.08f}),
        place.to_world({0.25f * side - 0.03f, 0.17f}), 0.05f, ink);
  }
  bar(out, place.to_world({-0.11f, -0.16f}), place.to_world({0.05f, -0.16f}), 0.04f, ink);
}

void draw_bodies(Screen& out, const World& world, float time) {
  for (const Body body : world.bodies()) {
    for (const Shape shape : body.shapes()) {
      switch (const auto stuff = static_cast<Stuff>(shape.material().id)) {
        case Stuff::earth: break;
        case Stuff::ball: draw_ball(out, body.render_position(), ball_radius); break;
        case Stuff::ember: draw_ember(out, body, time); break;
        default: draw_block(out, shape, stuff);
      }
    }
  }
}

void draw_sling(Screen& out, const Progress& progress, std::optional<Vec2> pull, Vec2 gravity) {
  const bool loaded = progress.mode == Mode::aiming;
  const Vec2 held = pouch + (loaded && pull ? *pull * 1.9f : Vec2{});
  const Vec2 fork{pouch.x, 1.3f}, left = pouch + Vec2{-0.5f, 0.15f},
                                  right = pouch + Vec2{0.5f, 0.15f};
  rounded_bar(out, fork, right, 0.22f, mix(timber, ink, 0.25f));
  bar(out, right, held, 0.1f, leather);
  if (loaded) draw_ball(out, held, ball_radius);
  bar(out, left, held, 0.1f, leather);
  rounded_bar(out, {pouch.x, 0}, fork, 0.3f, timber);
  rounded_bar(out, fork, left, 0.24f, timber);
  for (int spare = loaded ? 1 : 0; spare < progress.shots; ++spare)
    draw_ball(out,
              {pouch.x - 0.2f - 0.75f * static_cast<float>(progress.shots - spare), ball_radius},
              ball_radius);
  if (!loaded || !pull) return;
  for (int dot = 1; dot <= 16; ++dot) {
    const float t = 0.05f * static_cast<float>(dot);
    const Vec2 at = pouch + launch_velocity(*pull) * t + gravity * (t * t / 2);
    disc(out, at, 0.14f - 0.07f * t, ink.with_alpha(120));
    disc(out, at, 0.11f - 0.07f * t, paper);
  }
}

void draw_awards(Screen& out, const World& world, const Progress& progress) {
  for (const Award& award : progress.awards) {
    const float age = static_cast<float>(world.step_count() - award.step) * world.step_time();
    if (age >= 1) continue;
    const bool large = award.points >= 500;
    const auto faded = [&](Color color) { return mix(color, color.with_alpha(0), 3 * age - 2); };
    for (int puff = 0; large && puff < 7; ++puff)
      disc(out, award.position + rotate({std::sqrt(age), 0}, 0.9f * static_cast<float>(puff)),
           0.35f * (1 - age), paper.with_alpha(190));
    out.write(std::to_string(award.points), {.position = award.position + Vec2{0, 0.5f + age},
                                             .size = large ? 0.5f : 0.28f,
                                             .align = Align::center,
                                             .color = faded(large ? gold : paper),
                                             .outline = faded(ink)});
  }
}

void draw_hud(Screen& out, const Progress& progress, bool rewinding, bool prompts) {
  // However the screen is turned, it is at least 560 units wide.
  const float height = std::max(400.0f, 560 * out.size().y / out.size().x);
  const float width = height * out.size().x / out.size().y;
  out.set_layer({.order = 1, .screen_height = height});
  const auto say = [&](std::string_view words, Vec2 at, float size, Align align, Color color) {
    out.write(words,
              {.position = at, .size = size, .align = align, .color = color, .outline = ink});
  };
  const Level& level = levels()[progress.level];
  say(std::to_string(progress.level + 1) + ". " + std::string(level.name), {16, 24}, 15,
      Align::left, paper);
  say(std::to_string(progress.score), {width - 16, 24}, 18, Align::right, gold);
  if (progress.shots == level.shots) say(level.hint, {16, 50}, 11, Align::left, paper);
  if (prompts)
    say("Hold R to rewind. Backspace restarts.", {16, height - 14}, 8, Align::left, paper);

  const Vec2 middle{width / 2, 0.3f * height};
  if (rewinding) {
    bar(out, {0, height / 2}, {width, height / 2}, height, Color::hex(0x8fe3ff).with_alpha(40));
    say("← ← Rewinding", middle, 18, Align::center, paper);
  } else if (progress.mode == Mode::won || progress.mode == Mode::lost) {
    const bool won = progress.mode == Mode::won, last = progress.level + 1 == std::ssize(levels());
    bar(out, {0, middle.y}, {width, middle.y}, 96, ink.with_alpha(190));
    say(!won   ? "Out of shots"
        : last ? "Every ember is out!"
               : "All out!",
        middle - Vec2{0, 14}, 26, Align::center, won ? gold : flame);
    say(std::string(prompts ? "Click" : "Tap") + (!won   ? " to try again, or rewind"
                                                  : last ? " for a new game"
                                                         : " for the next level"),
        middle + Vec2{0, 26}, 12, Align::center, paper);
  }
}

}  // namespace

void Sitting::draw(bool rewinding) const {
  const World& world = game.world;
  const Progress& progress = *game.progress;
  const float time = static_cast<float>(world.step_count()) * world.step_time();
  // Of the room that a tall screen has to spare, most goes to the sky.
  Camera camera = Camera::fitting(field, screen_.size());
  camera.center.y += 0.2f * (camera.visible().size().y - field.size().y);
  screen_.begin(camera, Color::hex(0xffd29d));
  draw_backdrop(screen_, time);
  draw_sling(screen_, progress, pull, world.gravity());
  draw_bodies(screen_, world, time);
  jounce::draw(world, screen_,
               {.shapes = false, .palette = {.water = Color::hex(0x35b5f2).with_alpha(190)}});
  draw_ground(screen_, levels()[progress.level]);
  draw_awards(screen_, world, progress);
  draw_hud(screen_, progress, rewinding, prompts);
}

}  // namespace slingshot
