// All of this is drawn from the world's state alone, so it rewinds with it.
module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <utility>
module view;

import jounce;
import jounce.media;
import game;

namespace game {
namespace {

constexpr Vec2 frame_meters{2, 2};

int frame_of(Character hero, const movement::Status& status, float now) {
  using movement::Pose;
  switch (status.animation.pose) {
    case Pose::run: {
      // By distance, so that the feet keep pace with the ground.
      const float strides = hero.render_position().x * status.facing / 3;
      return frame::run + static_cast<int>(6 * (strides - std::floor(strides))) % 6;
    }
    case Pose::jump: return status.animation.jump > 1 ? frame::tuck : frame::jump;
    case Pose::fall: return frame::fall;
    case Pose::wall_slide: return frame::slide;
    case Pose::dash: return frame::dash;
    case Pose::land: return frame::land;
    case Pose::climb:
      return static_cast<int>(std::floor(2 * hero.render_position().y)) % 2 == 0 ? frame::jump
                                                                                 : frame::slide;
    case Pose::swim: return std::fmod(now, 0.6f) < 0.3f ? frame::dash : frame::tuck;
    case Pose::hang: return frame::slide;
    case Pose::pull_up:
    case Pose::swing: return frame::jump;
    case Pose::stun: return frame::hurt;
    case Pose::custom:
    case Pose::idle: break;
  }
  return std::fmod(now, 3.0f) > 2.85f ? frame::blink : frame::stand;
}

void draw_hero(media::Screen& screen, const media::SpriteSheet& sheet, Game& game, Character hero,
               Color tint) {
  const Progress& progress = game.progress();
  const World& world = game.world();
  // `movement::status` would add the component if it were missing, and so change the world.
  const auto found = find_component<movement::Status>(hero);
  const movement::Status status = found ? **found : movement::Status{};
  const float now = seconds_since(world, 0);
  int shown = frame_of(hero, status, now);
  // The feet are a sixteenth of the way up a frame.
  media::SpriteDef def{.position = hero.render_position(),
                       .size = frame_meters,
                       .pivot = {0.5f, 15.0f / 16 - hero_size.y / 2 / frame_meters.y},
                       .flip_x = status.facing < 0,
                       .tint = tint};
  if (const auto mishap = find_component<Mishap>(hero)) {
    const float t = seconds_since(world, (*mishap)->step);
    shown = frame::hurt;
    def.position = hero.position() + Vec2{0, 11 * t - gravity / 2 * t * t};
    def.angle = status.facing * 3 * t;
  } else if (progress.mode != Mode::playing) {
    shown = hero.grounded() ? frame::land : frame::cheer;
  } else if (status.animation.pose == movement::Pose::jump && shown == frame::tuck) {
    // A somersault, which ends at the top of the jump.
    const float rise = hero.velocity().y - gravity * seconds_since(world, world.step_count());
    def.angle = status.facing * 2 * pi * std::clamp(rise / 10, 0.0f, 1.0f);
  } else if (status.dashing) {
    for (const float back : {3.0f, 2.0f, 1.0f}) {
      media::SpriteDef ghost = def;
      ghost.position.x -= status.facing * 0.45f * back;
      ghost.tint = {150, 220, 255, static_cast<std::uint8_t>(150 - 40 * back)};
      screen.draw(sheet.frame(shown), ghost);
    }
  }
  screen.draw(sheet.frame(shown), def);
}

/// Its two frames hold two periods of the waves, so any one period of them joins up with itself.
void draw_pool(media::Screen& screen, const media::SpriteSheet& sheet, const Aabb& area, float now,
               Color tint) {
  media::Sprite waves = sheet.frame(frame::water);
  const Vec2 drift{std::floor(std::fmod(std::abs(now) * 40, sheet.frame_size.x - 2)), 0};
  waves.source = Aabb{waves.source->min + drift, waves.source->max + drift};
  const float columns = std::max(1.0f, std::round(area.size().x / frame_meters.x));
  const float width = area.size().x / columns;
  const float top = area.max.y + 0.2f;
  const float bottom = std::max(area.min.y, top - frame_meters.y);
  for (int i = 0; i < static_cast<int>(columns); ++i) {
    screen.draw(waves, {.position = {area.min.x + static_cast<float>(i) * width, top},
                        .size = {width, top - bottom},
                        .pivot = {0, 0},
                        .tint = tint});
  }
  if (bottom == area.min.y) return;
  // The depths are the waves' last rows, stretched.
  waves.source->min.y = waves.source->max.y - 2;
  screen.draw(waves, {.position = {area.min.x, bottom},
                      .size = {area.size().x, bottom - area.min.y},
                      .pivot = {0, 0},
                      .tint = tint});
}

struct Spray {
  int frame;
  Color color;
  int count;
  float seconds;
  float size;
  Vec2 speed;  ///< The most, each way.
  float lift;
  float weight;
};

/// In the order of `Burst::Kind`.
constexpr std::array<Spray, 5> sprays{{
    {},
    {frame::puff, {255, 255, 255, 200}, 6, 0.35f, 0.45f, {3, 0.6f}, 0.9f, 0},
    {frame::star, Color::hex(0xfff3a6), 7, 0.5f, 0.55f, {3, 3}, 1, 4},
    {frame::puff, Color::hex(0xd9f7ff), 12, 0.6f, 0.3f, {3, 2}, 7, 26},
    {frame::star, Color::hex(0xffffff), 8, 0.35f, 0.7f, {5, 5}, 0, 0},
}};

void draw_burst(media::Screen& screen, const media::SpriteSheet& sheet, const Burst& burst,
                float t) {
  const Spray& spray = sprays.at(static_cast<std::size_t>(burst.kind));
  if (t < 0 || t >= spray.seconds) return;
  Random random(burst.step);
  for (int i = 0; i < spray.count; ++i) {
    const float turn = (static_cast<float>(i) + random.uniform()) / static_cast<float>(spray.count);
    const Vec2 way = rotate({random.uniform(0.6f, 1), 0}, 2 * pi * turn);
    const Vec2 velocity{way.x * spray.speed.x, way.y * spray.speed.y + spray.lift};
    const float size = spray.size * random.uniform(0.6f, 1) * (1 - t / spray.seconds);
    screen.draw(sheet.frame(spray.frame),
                {.position = burst.position + velocity * t - Vec2{0, spray.weight / 2 * t * t},
                 .size = {size, size},
                 .tint = spray.color});
  }
}

}  // namespace

void draw_water(media::Screen& screen, const media::SpriteSheet& sheet, World& world, Color tint) {
  for (const Body pool : bodies_with<Pool>(world))
    draw_pool(screen, sheet, component<Pool>(pool)->area, seconds_since(world, 0), tint);
}

void draw_figures(media::Screen& screen, const media::SpriteSheet& sheet, Game& game) {
  World& world = game.world();
  for (const Body plank : bodies_with<Plank>(world)) {
    const float width = component<Plank>(plank)->width;
    screen.draw(sheet.frame(frame::plank), {.position = plank.render_position(),
                                            .size = {3.7f * width, frame_meters.y},
                                            .angle = plank.render_angle()});
  }
  for (const Body link : bodies_with<RopeLink>(world)) {
    const Transform pose = link.render_transform();
    const float end = 0.55f * component<RopeLink>(link)->length;
    for (const auto& [half, color] :
         {std::pair(0.08f, Color::hex(0x5f3828)), std::pair(0.04f, Color::hex(0xf3dca8))}) {
      screen.fill(Points{pose.to_world({-half, -end}), pose.to_world({half, -end}),
                         pose.to_world({half, end}), pose.to_world({-half, end})},
                  color);
    }
  }
  for (const Burst& burst : component<Bursts>(world)->ring)
    draw_burst(screen, sheet, burst, seconds_since(world, burst.step));
  constexpr std::array<Color, max_players> tints{{{255, 255, 255}, {150, 255, 190}}};
  for (std::size_t i = 0; const Player& player : game.progress().players) {
    if (player.hero.valid()) draw_hero(screen, sheet, game, player.hero, tints[i]);
    ++i;
  }
  draw_water(screen, sheet, world, {255, 255, 255, 95});
}

}  // namespace game
