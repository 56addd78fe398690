module;
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <source_location>
#include <string>
#include <string_view>
#include <vector>
module bed;

import jounce;
import jounce.media;
import scenes;
import timeline;

namespace samples {
namespace {

constexpr int flash_length = 12;

}  // namespace

Bed::Bed(std::string_view first_scene, media::Screen& screen, media::Input& input, float margin,
         std::uint64_t seed)
    : catalog(scenes::catalog(seed)), screen_(screen), input_(input), margin_(margin) {
  const auto found = std::ranges::find(catalog, first_scene, &scenes::Scene::name);
  if (found == catalog.end())
    Error("there is no scene \"" + std::string(first_scene) + '"').raise();
  options.color_of = [this](Shape shape) -> std::optional<Color> {
    if (character_of(shape.body())) return Color::hex(0xffffff);
    return std::ranges::find(flashing_, shape) != flashing_.end()
               ? std::optional(Color::hex(0xff5d73))
               : std::nullopt;
  };
  load(static_cast<std::size_t>(found - catalog.begin()));
}

void Bed::load(std::size_t index) {
  scene = index;
  const scenes::Scene& chosen = catalog[index];
  ray_start_.reset();
  flashing_.clear();
  history.clear();
  problem.clear();
  timeline = Timeline(timeline_size);
  world = std::make_unique<World>(chosen.world);
  const scenes::Controls controls = scenes::add_controls(*world);
  bind_keys(controls);
  chosen.build(*world, controls);
  grab_ = &world->add_behavior<Grab>(GrabDef{.reach = 0.2f});
  record();
  fit();

  world
      ->on<SensorBegan>([this](const SensorBegan& event) {
        flashing_.push_back(event.sensor_shape);
        flash_steps_ = flash_length;
      })
      .detach();
  world
      ->on<Stepped>([this](const Stepped&) {
        if (--flash_steps_ <= 0) flashing_.clear();
        if (history.size() == history_size) history.erase(history.begin());
        history.push_back(world->statistics().times);
      })
      .detach();
}

void Bed::fit() {
  camera = Camera::fitting(catalog[scene].view, max(screen_.size() - Vec2{margin_, 0}, {100, 100}));
  camera.screen = screen_.size();
  camera.origin = catalog[scene].origin;
  camera.center.x -= margin_ / 2 / camera.pixels_per_unit;
}

void Bed::bind_keys(const scenes::Controls& controls) {
  using media::Key;
  using media::Pad;
  const std::vector<media::Control> down{Key::s, Key::down, Pad::dpad_down, Pad::left_stick_down};
  input_.unbind_all();
  input_.bind(controls.sideways, {Key::a, Key::left, Pad::dpad_left, Pad::left_stick_left},
              {Key::d, Key::right, Pad::dpad_right, Pad::left_stick_right});
  input_.bind(controls.upward, down, {Key::w, Key::up, Pad::dpad_up, Pad::left_stick_up});
  input_.bind(controls.jump, {Key::space, Pad::south});
  input_.bind(controls.dash, {Key::left_shift, Key::right_shift, Pad::west});
  input_.bind(controls.down, down);
}

void Bed::record() {
  try {
    timeline.record(*world);
    refusal.clear();
  } catch (const Error& error) {
    refusal = error.what();
  }
}

void Bed::scrub(std::uint64_t to) {
  world->set_paused(true);
  timeline.seek(*world, to);
  flashing_.clear();
  problem.clear();
  grab_->release(0);  // of whatever it held back then
}

void Bed::attempt(FunctionRef<void()> action) {
  try {
    action();
  } catch (const Error& error) {
    problem = error.what();
    world->set_paused(true);
  }
}

void Bed::step(int steps) {
  attempt([&] {
    for (int i = 0; i < steps; ++i) {
      world->step();
      record();
    }
  });
}

void Bed::advance(float seconds) {
  if (input_.down(media::Key::z)) {
    rewind_steps_ += seconds * world->time_scale() / world->step_time();
    const std::uint64_t now = world->step_count();
    const auto steps = static_cast<std::uint64_t>(rewind_steps_);
    rewind_steps_ -= static_cast<float>(steps);
    return scrub(now - std::min(now, steps));
  }
  attempt([&] {
    if (world->advance(seconds) > 0) record();
  });
}

void Bed::type(media::Key key) {
  if (key == media::Key::p) world->set_paused(!world->paused());
  if (key == media::Key::o) step(1);
  if (key == media::Key::r) attempt([&] { load(scene); });
}

void Bed::point(Vec2 pixel) {
  pointer_ = camera.to_world(pixel);
  attempt([&] { grab_->precise_move(0, camera.origin + pointer_); });
}

bool Bed::grab() {
  bool held = false;
  attempt([&] { held = grab_->precise_press(0, camera.origin + pointer_); });
  return held;
}

void Bed::release() { grab_->release(0); }

void Bed::drop() {
  attempt([&] {
    if (!world->overlap_point(pointer_, {.origin = camera.origin}).empty()) return;
    world->add_body({.position = pointer_, .resolve_overlaps = true, .origin = camera.origin})
        .add_shape(scenes::random_geometry(random_));
  });
}

void Bed::aim(bool on) { ray_start_ = on ? std::optional(pointer_) : std::nullopt; }

void Bed::pan(Vec2 pixels) { camera.center -= Vec2{pixels.x, -pixels.y} / camera.pixels_per_unit; }

void Bed::zoom(Vec2 about, float factor) {
  const Vec2 before = camera.to_world(about);
  camera.pixels_per_unit = std::clamp(camera.pixels_per_unit * factor, 0.1f, 5000.0f);
  camera.center += before - camera.to_world(about);
}

// The ray goes through the pointer, and straight down until that has moved.
void Bed::draw_ray() const {
  if (!ray_start_) return;
  const Ray ray{*ray_start_, pointer_ == *ray_start_ ? Vec2{0, -1} : pointer_ - *ray_start_,
                length(camera.visible().size())};
  const std::optional<QueryHit> hit = world->raycast(ray, {.origin = camera.origin});
  draw_line(screen_, ray.origin,
            ray.origin + normalize(ray.direction) * (hit ? hit->distance : ray.max_distance),
            options.palette.overlay);
  if (!hit) return;
  draw_dot(screen_, hit->point, 7, options.palette.contact);
  draw_line(screen_, hit->point, hit->point + hit->normal * (30 / camera.pixels_per_unit),
            options.palette.contact);
}

void Bed::draw() {
  camera.screen = screen_.size();
  screen_.begin(camera);
  for (const Shape shape : flashing_) {
    if (shape.valid())
      screen_.fill(
          border_of(shape.convex(), shape.body().render_transform_from(camera.origin), camera),
          options.palette.sensor.with_alpha(static_cast<std::uint8_t>(8 * flash_steps_)));
  }
  jounce::draw(*world, screen_, options);
  draw_ray();
}

std::string owner_of(const ScriptInfo& script) {
  if (script.depth > 0) return "-";
  return script.owner == Body{} ? "world" : "body " + std::to_string(script.owner.index());
}

std::string place_of(const std::source_location& where) {
  const std::string_view path = where.file_name();
  return std::string(path.substr(path.find_last_of("/\\") + 1)) + ":" +
         std::to_string(where.line());
}

}  // namespace samples
