// The code of docs/recipes/own-renderer.md: sprites and debug drawing, as lists of vertices.
#include <array>
#include <cmath>
#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

import jounce;
import picture;
using namespace jounce;
using picture::expect;

struct Vertex {
  Vec2 pixel{};
  Color color{};
};

struct Sprite {
  Body body{};
  Vec2 size{};  // in the world's units
};

std::array<Vec2, 4> corners_on_screen(const Sprite& sprite, const Camera& camera) {
  const Transform pose = sprite.body.render_transform();
  const Vec2 half = sprite.size / 2;
  std::array<Vec2, 4> corners{{{-half.x, half.y}, half, {half.x, -half.y}, -half}};
  for (Vec2& corner : corners) corner = camera.to_screen(pose.to_world(corner));
  return corners;
}

class DebugMesh final : public Renderer {
 public:
  explicit DebugMesh(const Camera& view) : view_(view) {}

  [[nodiscard]] Camera camera() const override { return view_; }
  void fill(std::span<const Vec2> polygon, Color color) override {
    for (std::size_t i = 2; i < polygon.size(); ++i) {
      for (const Vec2 point : {polygon[0], polygon[i - 1], polygon[i]})
        triangles.push_back({view_.to_screen(point), color});
    }
  }
  void stroke(std::span<const Vec2> points, bool closed, Color color) override {
    for (std::size_t i = closed ? 0 : 1; i < points.size(); ++i) {
      for (const Vec2 point : {points[i == 0 ? points.size() - 1 : i - 1], points[i]})
        lines.push_back({view_.to_screen(point), color});
    }
  }
  void text(Vec2, std::string_view, Color) override {}  // only for `DrawOptions::names`

  std::vector<Vertex> triangles;  // in threes
  std::vector<Vertex> lines;      // in twos

 private:
  Camera view_;
};

/// Draws where a steady body is in each frame of a 144 Hz display, by both of its positions.
void show_smoothness(picture::Panel& panel) {
  World world;
  const Body body = world.add_body({.type = BodyType::kinematic, .velocity = {60, 0}});
  world.advance(1.0f / 60);
  for (int frame = 0; frame < 20; ++frame) {
    const float before = body.render_position().x;
    world.advance(1.0f / 144);
    expect(std::abs(body.render_position().x - before - 60.0f / 144) < 1e-3f,
           "the render position moves as far in every frame");
    const float x = static_cast<float>(frame) * 0.6f;
    panel.dot({x, body.position().x}, picture::red);
    panel.dot({x, body.render_position().x}, picture::green);
  }
  panel.label({3.4f, 7.5f}, "position()", picture::red);
  panel.label({8, 2.2f}, "render_position()", picture::green);
  panel.label({6, -0.4f}, "frames, at 144 a second", picture::faint);
}

int main(int argc, char** argv) {
  World world;
  world.add_body({.type = BodyType::fixed, .position = {0, -0.3f}})
      .add_shape(Box{.size = {5.4f, 0.6f}});
  const Body crate = world.add_body({.position = {-1, 2}, .angle = 0.5f});
  crate.add_shape(Box{.size = {1.4f, 1.4f}});
  const Body ball = world.add_body({.position = {1.3f, 0.8f}, .angle = 0.3f});
  ball.add_shape(Circle{.radius = 0.8f});
  const std::array sprites{Sprite{crate, {1.4f, 1.4f}}, Sprite{ball, {1.6f, 1.6f}}};

  const Camera camera{.center = {0, 1.7f}, .pixels_per_unit = 40, .screen = {238, 220}};
  world.advance(1.0f / 144);  // the frame's time
  DebugMesh mesh(camera);
  draw(world, mesh, {.contacts = true});

  // The panels stand in for a graphics API: they are given nothing but pixels.
  picture::Picture sheet(220, 3);
  picture::Panel& quads = sheet.panel({{}, camera.screen}, "sprites' corners", true);
  for (const Sprite& sprite : sprites) {
    const std::array corners = corners_on_screen(sprite, camera);
    quads.renderer().stroke(corners, true, picture::orange);
    quads.dot(corners[0]);
    expect(distance(camera.to_world(lerp(corners[0], corners[2], 0.5f)),
                    sprite.body.render_position()) < 1e-3f,
           "a sprite is centred on its body");
  }
  picture::Panel& debug = sheet.panel({{}, camera.screen}, "DebugMesh's triangles and lines", true);
  for (std::size_t i = 0; i < mesh.triangles.size(); i += 3) {
    const Vertex* first = &mesh.triangles[i];
    debug.renderer().stroke(std::array{first[0].pixel, first[1].pixel, first[2].pixel}, true,
                            first->color);
  }
  for (std::size_t i = 0; i < mesh.lines.size(); i += 2)
    debug.line(mesh.lines[i].pixel, mesh.lines[i + 1].pixel, mesh.lines[i].color);
  expect(!mesh.triangles.empty() && !mesh.lines.empty(), "the world was drawn into the mesh");
  show_smoothness(sheet.panel({{-1, -1.2f}, {12.4f, 11.5f}}, "distance moved"));
  sheet.write(argc, argv, "own-renderer.svg");
}
