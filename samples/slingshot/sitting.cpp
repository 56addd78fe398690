// What the pointer and the keys do.
module;
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
module slingshot;

import jounce;
import jounce.media;
import timeline;

namespace slingshot {
namespace {

constexpr std::size_t steps_kept = 20 * 60;
constexpr float rewind_speed = 2;
/// A full pull, as a share of the screen's shorter side.
constexpr float full_drag = 0.25f;
constexpr float least_pull = 0.15f;

}  // namespace

Sitting::Sitting(media::Screen& screen, const media::Input& input, int level)
    : game(level), screen_(screen), input_(input), timeline_(steps_kept) {
  timeline_.record(game.world);
}

void Sitting::press(Vec2 pixel) {
  const Mode mode = game.progress->mode;
  if (mode == Mode::won || mode == Mode::lost) return game.go_on();
  grip_ = pixel;
}

void Sitting::move(Vec2 pixel) {
  if (!grip_) return;
  const Vec2 drag = (pixel - *grip_) / (full_drag * std::min(screen_.size().x, screen_.size().y));
  pull.reset();
  if (length(drag) >= least_pull) pull = Vec2{drag.x, -drag.y} / std::max(1.0f, length(drag));
}

void Sitting::release() {
  if (pull) game.shoot(*pull);
  cancel();
}

void Sitting::cancel() {
  grip_.reset();
  pull.reset();
}

void Sitting::frame(float seconds) {
  World& world = game.world;
  const bool rewinding = input_.down(media::Key::r);
  if (input_.pressed(media::Key::backspace)) game.restart();
  if (rewinding) {
    const auto steps =
        static_cast<std::uint64_t>(std::ceil(rewind_speed * seconds / world.step_time() - 0.5f));
    timeline_.seek(world,
                   world.step_count() - std::clamp<std::uint64_t>(steps, 1, world.step_count()));
  } else if (world.advance(seconds) > 0) {
    timeline_.record(world);
  }
  draw(rewinding);
}

}  // namespace slingshot
