module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>
module scenes;

import jounce;

namespace scenes::generator {
namespace {

constexpr float smallest_piece = 0.1f;
constexpr float largest_piece = 5;
/// In metres. Engines let shapes overlap by some millimetres, so thinner parts would test only
/// that.
constexpr float least_thickness = 0.03f;
constexpr float greatest_contrast = 1000;
/// The share of structures that are made as large as their kind allows.
constexpr float share_large = 0.03f;

/// Multiplies by a power of `ratio`, to within a part in 2^12 of the exponent, from 0 to 1.
float times_power(float value, float ratio, float exponent) {
  constexpr int digits = 12;
  for (int digit = 0; digit < digits; ++digit) {
    ratio = std::sqrt(ratio);
    exponent *= 2;
    if (exponent < 1) continue;
    value *= ratio;
    exponent -= 1;
  }
  return value;
}

}  // namespace

float spread(Random& random, float low, float high) {
  return times_power(low, high / low, random.uniform());
}

Site::Site(Stage& stage, Random numbers, float gravity)
    : random(numbers), stage_(stage), structure_{.rigging = Rigging(stage), .gravity = gravity} {
  budget = random.chance(share_large) ? random.integer(600, 1500)
                                      : static_cast<int>(spread(random, 5, 400));
  redundant = random.chance(0.4f);
  light_ = spread(random, 0.5f, 500);
  contrast_ = random.chance(0.2f) ? 1 : spread(random, 1, greatest_contrast);
  grading_ = random.chance(0.4f) ? Grading::even : static_cast<Grading>(random.integer(1, 3));
  friction_ = random.uniform(0.4f, 0.9f);
}

void Site::choose_unit(float thinnest) {
  unit_ = spread(random, std::max(smallest_piece, least_thickness / thinnest), largest_piece);
  if (random.chance(0.7f)) origin_ = Vec2{random.uniform(-30, 30), random.uniform(-10, 10)} * unit_;
  stage_.add_body({.type = BodyType::fixed, .position = origin_});
}

float Site::weight() const {
  float mass = 0;
  for (int body = 0; body < stage_.body_count(); ++body) mass += stage_.mass(body).mass;
  return mass * gravity();
}

Aabb Site::extent() const {
  return {(bounds_->min - origin_) / unit_, (bounds_->max - origin_) / unit_};
}

float Site::density(float along) {
  switch (grading_) {
    case Grading::scattered: return any_density();
    case Grading::rising: return times_power(light_, contrast_, along);
    case Grading::falling: return times_power(light_, contrast_, 1 - along);
    default: return light_;
  }
}

void Site::add_shape(int body, const Part& part, const Geometry& geometry, float thickness) {
  const Filter filter{.group = part.jointed ? -1 : 0};
  stage_.add_shape(
      body, geometry,
      {.density = part.density, .material = {.friction = friction_}, .filter = filter});
  structure_.pieces.push_back(
      {body, Convex(geometry), filter, stage_.pose(body), thickness * unit_, part.duty});
  if (body == ground) return;
  const Aabb box = bounds(structure_.pieces.back().shape, stage_.pose(body));
  bounds_ = merge(bounds_.value_or(box), box);
}

void Site::add_part(float length) {
  structure_.jointed_length += length * unit_;
  ++structure_.jointed_parts;
}

int Site::add(const Part& part, const Geometry& geometry, float thickness, float length) {
  const int body = stage_.add_body(
      {.position = world(part.center), .angle = part.angle, .velocity = part.velocity * unit_});
  add_shape(body, part, geometry, thickness);
  if (part.jointed) add_part(length);
  return body;
}

int Site::box(const Part& part, Vec2 size) {
  return add(part, Box{.size = size * unit_}, std::min(size.x, size.y), std::max(size.x, size.y));
}

int Site::ball(const Part& part, float radius) {
  return add(part, Circle{.radius = radius * unit_}, 2 * radius, 2 * radius);
}

int Site::polygon(const Part& part, const Points& corners, float thickness) {
  Polygon scaled;
  for (const Vec2 corner : corners) scaled.points.push_back(corner * unit_);
  return add(part, scaled, thickness, thickness);
}

int Site::bar(Vec2 from, Vec2 to, float thickness, float density, Duty duty) {
  const float angle = reproducible::atan2(to.y - from.y, to.x - from.x);
  return box({(from + to) / 2, density, duty, angle, true}, {distance(from, to), thickness});
}

void Site::extend(int body, const Part& part, Vec2 size) {
  add_shape(body, part, Box{.size = size * unit_, .center = part.center * unit_},
            std::min(size.x, size.y));
}

void Site::fix(const Points& corners) {
  Polygon scaled;
  for (const Vec2 corner : corners) scaled.points.push_back(corner * unit_);
  add_shape(ground, {.duty = Duty::swing}, scaled, 1);
}

void Site::fix(const Aabb& box) {
  extend(ground, {.center = box.center(), .duty = Duty::swing}, box.size());
}

int Site::copies() { return redundant && random.chance(0.25f) ? 2 : 1; }

void Site::hinge(int a, int b, Vec2 at) {
  for (int left = copies(); left > 0; --left) structure_.rigging.hinge({a, b, world(at)});
}

void Site::weld(int a, int b, Vec2 at) {
  for (int left = copies(); left > 0; --left) structure_.rigging.weld({a, b, world(at)});
}

void Site::rod(int a, int b, Vec2 from, Vec2 to, std::optional<float> slack) {
  if (slack.value_or(0) == 0) add_part(distance(from, to));
  if (slack) *slack *= unit_;
  for (int left = copies(); left > 0; --left)
    structure_.rigging.rod({a, b, world(from), world(to), slack});
}

void Site::note(const std::optional<Motor>& motor) {
  if (motor && motor->speed != 0) structure_.has_motor = true;
}

void Site::slider(Slider slider) {
  slider.anchor = world(slider.anchor);
  if (slider.limit) slider.limit = Limit{slider.limit->lower * unit_, slider.limit->upper * unit_};
  if (slider.motor) slider.motor->speed *= unit_;
  note(slider.motor);
  structure_.rigging.slider(slider);
}

void Site::wheel(Wheel wheel) {
  wheel.anchor = world(wheel.anchor);
  if (wheel.limit) wheel.limit = Limit{wheel.limit->lower * unit_, wheel.limit->upper * unit_};
  note(wheel.motor);
  structure_.rigging.wheel(wheel);
}

void Site::keep(int body, int carrier, const Aabb& within) {
  structure_.loads.push_back({body, carrier, {within.min * unit_, within.max * unit_}});
}

void Site::add_floor(float level, float margin) {
  const Aabb built = extent();
  const float right = built.max.x + margin;
  const float depth = random.uniform(1, 3);
  float left = built.min.x - margin;
  const int style = random.integer(0, 2);
  if (style == 1) {
    const float seam = random.uniform(built.min.x, built.max.x);
    fix(Aabb{{left, level - depth}, {seam, level}});
    left = seam;
  } else if (style == 2) {
    const float tile = random.uniform(0.5f, 3);
    while (left + 2 * tile < right) {
      fix(Aabb{{left, level - depth}, {left + tile, level}});
      left += tile;
    }
  }
  fix(Aabb{{left, level - depth}, {right, level}});
}

void Site::maybe_add_walls() {
  const Aabb built = extent();
  for (const bool on_right : {false, true}) {
    if (!random.chance(0.2f)) continue;
    const float gap = random.chance(0.25f) ? 0 : spread(random, 0.002f, 0.1f);
    const float left = on_right ? built.max.x + gap : built.min.x - gap - 1;
    const float top = built.min.y + built.size().y * random.uniform(0.4f, 1.3f);
    fix(Aabb{{left, built.min.y}, {left + 1, top}});
  }
}

Structure Site::finish() {
  structure_.bounds = *bounds_;
  const Vec2 size = bounds_->size();
  structure_.size = structure_.rigging.size() > 0 ? std::max(size.x, size.y) : size.y;
  return std::move(structure_);
}

}  // namespace scenes::generator

namespace scenes {
namespace {

using namespace generator;

struct Kind {
  std::string_view name;
  void (*make)(Site&);
};

constexpr std::array<Kind, 10> kinds{{{"tower", make_tower},
                                      {"frame", make_frame},
                                      {"wall", make_wall},
                                      {"arch", make_arch},
                                      {"heap", make_heap},
                                      {"chain", make_chain},
                                      {"net", make_net},
                                      {"crane", make_crane},
                                      {"bridge", make_bridge},
                                      {"vehicle", make_vehicle}}};

WorldDef draw_world(Random& random) {
  const float gravity = spread(random, 5, 50);
  return {.gravity = {0, -gravity}, .allow_sleep = random.chance(0.5f)};
}

}  // namespace

std::vector<std::string_view> generated_kinds() {
  std::vector<std::string_view> names(kinds.size());
  std::ranges::transform(kinds, names.begin(), &Kind::name);
  return names;
}

WorldDef generated_world(std::uint64_t seed) {
  Random random(seed);
  return draw_world(random);
}

Structure generate(Stage& stage, std::uint64_t seed) {
  Random random(seed);
  const float gravity = -draw_world(random).gravity.y;
  const Kind& kind = kinds[seed % kinds.size()];
  Site site(stage, random, gravity);
  kind.make(site);
  Structure structure = site.finish();
  structure.kind = kind.name;
  return structure;
}

}  // namespace scenes
