// The camera, and the map's layers.
module;
#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>
module view;

import jounce;
import jounce.media;
import jounce.tiled;
import game;

namespace game {
namespace {

/// Each of the map's layers has these of the screen's.
enum Depth : std::uint8_t { water, colliders, pictures, figures, depths };

int order_of(std::size_t layer, Depth depth) { return static_cast<int>(layer) * depths + depth; }

/// The one with the player's object, or else the last.
std::size_t hero_layer(const tiled::Map& map) {
  const auto is_player = [](const tiled::Object& object) {
    return tiled::same_name(object.class_name, "player");
  };
  std::size_t layer = 0;
  while (layer + 1 < map.layers.size() &&
         std::ranges::none_of(map.layers[layer].objects, is_player))
    ++layer;
  return layer;
}

std::vector<media::Image> load_images(media::Screen& screen, const tiled::Map& map) {
  std::vector<media::Image> images(map.images.size());
  const bool pixel_art = map.cell_size.y < 32;
  for (std::size_t i = 0; i < images.size(); ++i) {
    try {
      const tiled::Image& image = map.images[i];
      const media::ImageDef def{!pixel_art, image.transparent};
      images[i] = image.embedded.empty() ? screen.load_image(image.path, def)
                                         : screen.decode_image(image.embedded, def);
    } catch (const Error& error) {
      std::fprintf(stderr, "play: drawing colliders in place of an image. %s\n", error.what());
    }
  }
  return images;
}

void restyle(tiled::Sprite& sprite, const Look& look, const tiled::Map& map) {
  const std::size_t other = sprite.tile + static_cast<std::size_t>(look.frame);
  if (look.frame != 0 && other < map.tiles.size() &&
      map.tiles[other].tileset == map.tiles[sprite.tile].tileset) {
    sprite.image = map.tiles[other].image;
    sprite.source = map.tiles[other].source;
  }
  sprite.center += look.shift + Vec2{0, sprite.size.y * (look.height - 1) / 2};
  sprite.size.y *= look.height;
  sprite.flip_x = sprite.flip_x != look.mirrored;
  sprite.tint.a = static_cast<std::uint8_t>(static_cast<float>(sprite.tint.a) * look.opacity);
}

void write_text(media::Screen& screen, const tiled::Object& object, const tiled::Placement& place) {
  const float size = 0.75f * object.text.size / place.pixels_per_unit;
  if (size <= 0) return;
  const bool light = object.text.color.g > 128;
  std::string words = object.text.words;
  std::ranges::replace(words, '\n', ' ');
  screen.write(words, {.position = place.to_world(object.position),
                       .size = size,
                       .align = media::Align::center,
                       .color = object.text.color,
                       .outline = Color::hex(light ? 0x2b2145 : 0xffffff)});
}

}  // namespace

View::View(media::Screen& screen, Game& game, std::size_t player)
    : screen_(screen),
      game_(game),
      player_(player),
      sheet_{screen.load_image(GAME_FOLDER "/art/hero.png"), {160, 160}} {
  update(0);
}

void View::update(float seconds) {
  const Stage& stage = game_.stage();
  if (std::exchange(map_, stage.map) != stage.map) {
    if (!images_.contains(map_)) images_[map_] = load_images(screen_, *map_);
    camera_ = media::FollowCamera({.view_height = 18,
                                   .dead_zone = {2, 4},
                                   .lag = std::chrono::milliseconds(220),
                                   .bounds = stage.bounds});
  }
  // It looks ahead of the hero, and a little above.
  const Character hero = game_.hero(player_);
  const float lead = 2 + 0.3f * std::clamp(hero.velocity().x, -8.0f, 8.0f);
  camera_.follow(hero.render_position() + Vec2{lead, 2}, seconds);
}

bool View::draw_sprite(const tiled::Sprite& sprite) {
  if (!sprite.image) return false;
  const media::Image& image = images_[map_][*sprite.image];
  const Aabb source{sprite.source.min, min(sprite.source.max, image.size())};
  if (!Aabb{{}, image.size()}.contains(source) || source.size().x <= 0 || source.size().y <= 0)
    return false;
  if (sprite.size.x > 0 && sprite.size.y > 0) {
    screen_.draw({image, source}, {.position = sprite.center,
                                   .size = sprite.size,
                                   .angle = sprite.angle,
                                   .flip_x = sprite.flip_x,
                                   .flip_y = sprite.flip_y,
                                   .tint = sprite.tint});
  }
  return true;
}

void View::draw_layer(std::size_t layer, const Aabb& seen) {
  const tiled::Level& level = game_.stage().level;
  const auto bare = [&](Body body) { bare_[body.id()] = layer; };
  const Seconds now(std::max(0.0f, seconds_since(game_.world(), 0)));
  screen_.set_layer({.order = order_of(layer, pictures)});
  bool tiles_missing = false;
  for (tiled::Sprite& sprite : tiled::sprites(*map_, level, layer, seen, now)) {
    const auto body = sprite.object != nullptr ? level.find_body(sprite.object->id) : std::nullopt;
    if (const auto look = body ? find_component<Look>(*body) : std::nullopt)
      restyle(sprite, **look, *map_);
    if (draw_sprite(sprite)) continue;
    if (body) bare(*body);
    tiles_missing = true;
  }
  for (const tiled::Level::Terrain& terrain : level.terrain)
    if (tiles_missing && terrain.layer == layer) bare(terrain.body);

  const tiled::Layer& source = map_->layers[layer];
  for (const tiled::Level::Thing& thing : level.things) {
    if (thing.layer != layer) continue;
    const tiled::Object& object = source.objects[thing.object];
    if (object.visible && object.tile.empty()) bare(thing.body);
  }
  // A map's words would show through the banners.
  if (game_.progress().mode == Mode::cleared || game_.progress().mode == Mode::won) return;
  screen_.set_layer({order_of(layer, pictures), source.parallax,
                     level.placement.to_world(map_->parallax_origin)});
  for (const tiled::Object& object : source.objects) {
    if (object.visible && object.kind == tiled::ObjectKind::text)
      write_text(screen_, object, level.placement);
  }
}

void View::draw_colliders(const Aabb& seen) {
  for (const Shape shape : game_.world().overlap_aabb(seen, {.sensors = true})) {
    const Body body = shape.body();
    const auto found = bare_.find(body.id());
    if (found == bare_.end() || shape.filter().mask == 0 || find_component<Pool>(body)) continue;
    const Palette palette;
    Color color = body.type() == BodyType::fixed ? palette.fixed : palette.dynamic;
    if (shape.sensor()) color = palette.sensor;
    screen_.set_layer({.order = order_of(found->second, colliders)});
    const Points border = border_of(shape.convex(), body.render_transform(), screen_.camera());
    screen_.fill(border, color.with_alpha(shape.sensor() ? 130 : 200));
    screen_.stroke(border, true, color);
  }
}

void View::draw(const Hud& hud) {
  const Camera camera = camera_.camera(screen_.size());
  screen_.begin(camera, map_->background.value_or(Color::hex(0x27304d)));
  // A look can take a picture a little way from its body.
  const Aabb seen = inflate(camera.visible(), 1);
  bare_.clear();
  for (std::size_t layer = 0; layer < map_->layers.size(); ++layer)
    if (map_->layers[layer].visible) draw_layer(layer, seen);
  draw_colliders(seen);
  const std::vector<tiled::Level::Terrain>& terrain = game_.stage().level.terrain;
  screen_.set_layer({.order = order_of(terrain.empty() ? 0 : terrain[0].layer, water)});
  draw_water(screen_, sheet_, game_.world(), {255, 255, 255});
  screen_.set_layer({.order = order_of(hero_layer(*map_), figures)});
  draw_figures(screen_, sheet_, game_);

  const int top = order_of(map_->layers.size() + 1, water);
  screen_.set_layer({.order = top});
  if (hud.debug) {
    const Aabb all = camera.visible();
    screen_.fill(Points{all.min, {all.max.x, all.min.y}, all.max, {all.min.x, all.max.y}},
                 Color::hex(0x1b1e28).with_alpha(170));
    jounce::draw(game_.world(), screen_, {.velocities = true, .contacts = true, .normals = true});
  }
  if (hud.colliders && !hud.debug)
    jounce::draw(game_.world(), screen_,
                 {.joints = false, .water = false, .palette = {.fixed = Color::hex(0xff2fb0)}});
  // The HUD is laid out for 16 by 9, and shrinks to fit a narrower window.
  const float least_width = hud.prompts ? 1100 : 780;
  const float height = std::max(720.0f, least_width * camera.screen.y / camera.screen.x);
  screen_.set_layer({.order = top + 1, .screen_height = height});
  draw_hud(screen_, sheet_, game_, hud);
}

}  // namespace game
