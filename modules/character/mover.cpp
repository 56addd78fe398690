module;
#include <algorithm>
#include <cmath>
#include <optional>
module jounce.character;

import jounce.check;
import :motor;

namespace jounce::movement {
namespace {

constexpr float min_ground_cosine = 0.6427f;  // cos 50 degrees, a character's default `max_slope`

std::optional<Contact> ground_contact(Body body, Vec2 up) {
  for (const Contact& contact : body.contacts()) {
    if (dot(contact.normal, up) >= min_ground_cosine) return contact;
  }
  return std::nullopt;
}

}  // namespace

Mover::Mover(Character character) : body_(character.body()), character_(character) {}

Mover::Mover(Body body) : body_(body), character_(character_of(body)) {
  if (!character_ && body.type() != BodyType::dynamic)
    body.world().raise(Error("movement: the body is neither dynamic nor a character"));
}

Vec2 Mover::up() const {
  const StandardFloats floats;
  if (character_) return character_->up();
  const Vec2 down = body_.world().gravity();
  return floats.settled(down == Vec2{} ? Vec2{0, 1} : normalize(-down));
}

bool Mover::grounded() const {
  const StandardFloats floats;
  return floats.settled(character_ ? character_->grounded()
                                   : ground_contact(body_, up()).has_value());
}

float Mover::wall_side() const {
  const StandardFloats floats;
  const auto side = [&](Vec2 normal) { return dot(normal, right_of(up())) > 0 ? -1.0f : 1.0f; };
  if (character_) {
    const std::optional<Surface> wall = character_->wall();
    return wall ? side(wall->normal) : 0;
  }
  for (const Contact& contact : body_.contacts()) {
    if (std::abs(dot(contact.normal, up())) < min_ground_cosine) return side(contact.normal);
  }
  return 0;
}

float Mover::gravity() const {
  const StandardFloats floats;
  return floats.settled(length(body_.world().gravity()) *
                        (character_ ? character_->gravity_scale() : body_.gravity_scale()));
}

float Mover::meters(float length) const {
  const StandardFloats floats;
  return floats.settled(length * body_.world().settings().units_per_meter);
}

Vec2 Mover::velocity() const {
  const StandardFloats floats;
  if (character_) return character_->velocity();
  const std::optional<Contact> ground = ground_contact(body_, up());
  return floats.settled(
      body_.velocity() -
      (ground ? ground->other.precise_velocity_at(ground->precise_points[0]) : Vec2{}));
}

float Mover::run_speed() const {
  const StandardFloats floats;
  return floats.settled(dot(velocity(), right_of(up())));
}
float Mover::rise_speed() const {
  const StandardFloats floats;
  return floats.settled(dot(velocity(), up()));
}
float Mover::carried_speed() const {
  const StandardFloats floats;
  return floats.settled(character_ ? dot(character_->carried_velocity(), right_of(up())) : 0);
}
bool Mover::top_down() const { return character_ && character_->top_down(); }

// A step moves it by the mean of its first and last velocity.
void Mover::fly(float run_speed, float rise_speed) const {
  const StandardFloats floats;
  const bool falls = !top_down() && (rise_speed > 0 || !grounded());
  set_run_speed(run_speed);
  set_rise_speed(rise_speed + (falls ? gravity() * body_.world().step_time() / 2 : 0));
}

void Mover::set_run_speed(float speed) const {
  const StandardFloats floats;
  set_speed(right_of(up()), speed);
}
void Mover::set_rise_speed(float speed) const {
  const StandardFloats floats;
  set_speed(up(), speed);
}

void Mover::set_speed(Vec2 axis, float speed) const {
  const StandardFloats floats;
  const Vec2 now = velocity();
  if (character_) return character_->set_velocity(perp(axis) * dot(now, perp(axis)) + axis * speed);
  // Leaving alone a body that is as good as still lets it sleep.
  constexpr float negligible_speed = 1e-3f;  // m/s
  const float change = speed - dot(now, axis);
  if (std::abs(change) > meters(negligible_speed))
    body_.set_velocity(body_.velocity() + axis * change);
}

void Mover::accelerate(float target, float acceleration, float seconds) const {
  const StandardFloats floats;
  const float speed = run_speed();
  if (speed == target || acceleration <= 0) return;
  const float change = std::clamp(target - speed, -acceleration * seconds, acceleration * seconds);
  set_run_speed(change == target - speed ? target : speed + change);
  // The step will move it at its new speed throughout, though it took this long to get there.
  const float time_taken = std::abs(change) / acceleration;
  if (character_) character_->move(character_->right() * (-change * time_taken / 2));
}

}  // namespace jounce::movement
