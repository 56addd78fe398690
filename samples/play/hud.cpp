// The score, the keys and the banners.
module;
#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
module view;

import jounce;
import jounce.media;
import jounce.tiled;
import game;

namespace game {
namespace {

constexpr Color ink = Color::hex(0x2b2145);
constexpr Color paper = Color::hex(0xfffaf2);
constexpr Color gold = Color::hex(0xffd23f);
constexpr Color ice = Color::hex(0x8fe3ff);

struct Prompt {
  std::string_view keys;
  std::string_view pad;
  std::string_view action;
};

constexpr std::array<Prompt, 7> prompts{{{"A D  ← →", "Stick", "Run"},
                                         {"Space", "A", "Jump x3"},
                                         {"Shift", "X", "Dash"},
                                         {"W S", "↑ ↓", "Climb"},
                                         {"E", "B", "Carry"},
                                         {"R", "LB", "Rewind"},
                                         {"Tab", "Back", "Debug"}}};

std::uint8_t alpha_of(float share) {
  return static_cast<std::uint8_t>(255 * std::clamp(share, 0.0f, 1.0f));
}

std::string clock_of(float seconds) {
  const int whole = static_cast<int>(std::max(0.0f, seconds));
  return std::to_string(whole / 60) + (whole % 60 < 10 ? ":0" : ":") + std::to_string(whole % 60);
}

class Painter {
 public:
  Painter(media::Screen& screen, const media::SpriteSheet& sheet, Game& game)
      : screen_(screen),
        sheet_(sheet),
        game_(game),
        progress_(game.progress()),
        size_(screen.camera().visible().size()) {}

  void score() {
    const Score& score = progress_.score;
    const std::string coins =
        std::to_string(score.coins) + " / " + std::to_string(score.coins_offered);
    panel({20, 40}, {media::text_width(coins, 18) + 66, 44}, ink.with_alpha(170));
    screen_.draw(sheet_.frame(frame::coin), {.position = {44, 40}, .size = {32, 32}});
    screen_.write(coins, {.position = {70, 40}, .size = 18, .color = paper});

    const tiled::Map& map = *game_.stage().map;
    const std::string place =
        map.properties.text("title", map.path.stem().string()) + "   " + clock_of(time_played());
    const float width = media::text_width(place, 15) + 36;
    panel({size_.x - 20 - width, 40}, {width, 44}, ink.with_alpha(170));
    screen_.write(place, {.position = {size_.x - 2 - width, 40}, .size = 15, .color = paper});
  }

  void keys(bool gamepad, bool can_rewind) {
    std::vector shown(prompts.begin(), prompts.end());
    if (!can_rewind)
      std::erase_if(shown, [](const Prompt& p) { return std::string_view(p.action) == "Rewind"; });
    constexpr float size = 12;
    constexpr float gap = 26;
    const auto key_of = [&](const Prompt& prompt) { return gamepad ? prompt.pad : prompt.keys; };
    const auto cap_width = [&](const Prompt& p) { return media::text_width(key_of(p), size) + 18; };
    const auto width_of = [&](const Prompt& prompt) {
      return cap_width(prompt) + 9 + media::text_width(prompt.action, size) + gap;
    };
    float width = -gap;
    for (const Prompt& prompt : shown) width += width_of(prompt);
    Vec2 at{(size_.x - width) / 2, size_.y - 28};
    panel(at - Vec2{8, 0}, {width + 24, 38}, ink.with_alpha(190));
    for (const Prompt& prompt : shown) {
      panel(at, {cap_width(prompt), 24}, paper);
      screen_.write(key_of(prompt), {.position = at + Vec2{9, 0}, .size = size, .color = ink});
      screen_.write(prompt.action, {at + Vec2{cap_width(prompt) + 9, 0}, size, {}, paper});
      at.x += width_of(prompt);
    }
  }

  void rewinding() {
    wash(Color::hex(0x3a6fe8).with_alpha(60));
    line("<< Rewinding", 36, 18, ice);
    const float left = game_.seconds_kept() / Game::rewind_seconds;
    panel({size_.x / 2 - 124, 68}, {248, 16}, ink.with_alpha(190));
    panel({size_.x / 2 - 120, 68}, {8 + 232 * std::min(1.0f, left), 8}, ice);
  }

  void banner() {
    const World& world = game_.world();
    const float in_mode = seconds_since(world, progress_.mode_began);
    const bool last = progress_.level + 1 == game_.level_count();
    if (progress_.mode == Mode::cleared) {
      line(last ? "You made it!" : "Level clear!", size_.y / 3, 48, gold);
      if (!last) wash(ink.with_alpha(alpha_of((in_mode - 1.6f) / 0.35f)));
    } else if (progress_.mode == Mode::won) {
      const Score& score = progress_.score;
      wash(ink.with_alpha(alpha_of(std::min(0.5f, in_mode))));
      line("You made it!", size_.y / 3, 48, gold);
      line("Coins " + std::to_string(score.coins) + "     Stomps " + std::to_string(score.stomps) +
               "     Mishaps " + std::to_string(score.mishaps) + "     Time " +
               clock_of(time_played()),
           size_.y / 3 + 76, 20, paper);
      line("Jump to play again", size_.y / 3 + 130, 16, ice);
    } else if (progress_.level > 0) {
      wash(ink.with_alpha(alpha_of(1 - seconds_since(world, progress_.level_began) / 0.35f)));
    }
  }

  void line(std::string_view words, float y, float size, Color color) {
    screen_.write(words, {{size_.x / 2, y}, size, media::Align::center, color, ink});
  }

 private:
  [[nodiscard]] float time_played() const {
    const World& world = game_.world();
    const float stopped =
        progress_.mode == Mode::won ? seconds_since(world, progress_.mode_began) : 0;
    return seconds_since(world, progress_.game_began) - stopped;
  }

  void wash(Color color) {
    if (color.a > 0) screen_.fill(Points{{0, 0}, {size_.x, 0}, size_, {0, size_.y}}, color);
  }

  /// A rounded box, from the middle of its left side: the frame's two halves, and its centre line
  /// stretched between them.
  void panel(Vec2 left, Vec2 size, Color color) {
    const Aabb whole = *sheet_.frame(frame::panel).source;
    const float middle = whole.center().x;
    const float end = size.y / 2;
    const std::array from{whole.min.x, middle - 1, middle + 1, whole.max.x};
    const std::array to{0.0f, end, std::max(end, size.x - end), size.x};
    for (const int i : {0, 1, 2}) {
      screen_.draw({sheet_.image, Aabb{{from[i], whole.min.y}, {from[i + 1], whole.max.y}}},
                   {.position = left + Vec2{to[i], 0},
                    .size = {std::max(0.0f, to[i + 1] - to[i]), size.y},
                    .pivot = {0, 0.5f},
                    .tint = color});
    }
  }

  media::Screen& screen_;
  const media::SpriteSheet& sheet_;
  Game& game_;
  const Progress& progress_;
  Vec2 size_;
};

}  // namespace

void draw_hud(media::Screen& screen, const media::SpriteSheet& sheet, Game& game, const Hud& hud) {
  Painter painter(screen, sheet, game);
  painter.banner();
  if (hud.rewinding) {
    painter.rewinding();
  } else if (hud.replaying) {
    painter.line("Replay", 40, 18, gold);
  } else if (!hud.online.empty()) {
    painter.line(hud.online, 40, 14, paper);
  }
  painter.score();
  if (hud.prompts) painter.keys(hud.gamepad, hud.online.empty());
  if (hud.debug) {
    const Statistics statistics = game.world().statistics();
    painter.line(std::to_string(statistics.bodies) + " bodies, " +
                     std::to_string(statistics.awake) + " awake, " +
                     std::to_string(list_scripts(game.world()).size()) + " scripts, step " +
                     std::to_string(game.world().step_count()),
                 100, 13, paper);
  }
}

}  // namespace game
