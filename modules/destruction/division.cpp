// Sharing a body's mass, motion, settings and joints out among its pieces.
module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>
module jounce.destruction;

import :parts;
import :rings;

namespace jounce::destruction {
namespace {

/// The range of `Body::set_mass`.
constexpr float least_mass = 1e-9f;
constexpr float most_mass = 1e15f;
/// A shape with no mass counts as this dense, beside the mean of those that have some.
constexpr float weightless_share = 1e-3f;
/// Leaning the masses toward a given centre leaves each piece at least this much of its own.
constexpr double least_lean = 0.1;
/// A given centre or inertia that differs from the shapes' by less is theirs, but for rounding.
constexpr float same_share = 1e-4f;

/// For a density of 1. A segment is a thin plank.
MassProperties bulk_properties(ConvexView convex, float meter) {
  if (convex.corners.size() != 2 || convex.radius > 0) return mass_properties(convex);
  const Vec2 a = convex.corners[0].point;
  const Vec2 b = convex.corners[1].point;
  const auto mass = static_cast<float>(bulk_of({point_of(a), point_of(b)}, meter));
  return {mass, lerp(a, b, 0.5f), mass * length_squared(b - a) / 12};
}

MassProperties with_mass(const MassProperties& p, float mass) {
  return {mass, p.center, p.mass > 0 ? p.inertia * (mass / p.mass) : 0};
}

/// What some shapes weigh, and what they would if all had a density of 1 a square unit.
struct Heft {
  MassProperties real;
  MassProperties bulk;

  void add(ConvexView convex, const ShapeDef& def, float meter) {
    bulk = combine(bulk, bulk_properties(convex, meter));
    if (!def.sensor) real = combine(real, mass_properties(convex, def.density / (meter * meter)));
  }
  [[nodiscard]] const MassProperties& either() const { return real.mass > 0 ? real : bulk; }
};

Heft heft_of(Body body) {
  Heft heft;
  for (const Shape shape : body.shapes())
    heft.add(shape.convex(), shape.definition(), meter_of(body.world()));
  return heft;
}

/// The engine gives such a body a mass of 1, and does not turn it.
bool is_weightless(Body body) {
  return body.mass() == 1 && body.inertia() == 0 && heft_of(body).real.mass == 0;
}

MassProperties total_of(std::span<const MassProperties> parts) {
  MassProperties total;
  for (const MassProperties& part : parts) total = combine(total, part);
  return total;
}

// Moves the parts' common centre by `offset`, and keeps their total. A part at d from that centre
// has its mass multiplied by 1 + l.d, which moves the centre by C l, where C is the covariance of
// the d. What that cannot do, as across the line through two parts, is done by moving every part's
// own centre.
void lean(std::span<MassProperties> parts, Vec2 offset) {
  const MassProperties total = total_of(parts);
  double xx = 0;
  double xy = 0;
  double yy = 0;
  for (const MassProperties& part : parts) {
    const Point d = point_of(part.center - total.center);
    const double share = part.mass / total.mass;
    xx += share * d.x * d.x;
    xy += share * d.x * d.y;
    yy += share * d.y * d.y;
  }
  const double floor = 0.01 * (xx + yy);
  xx += floor;
  yy += floor;
  if (const double determinant = xx * yy - xy * xy; parts.size() > 1 && determinant > 0) {
    const Point l =
        Point{yy * offset.x - xy * offset.y, xx * offset.y - xy * offset.x} * (1 / determinant);
    const auto change = [&](const MassProperties& part) {
      return dot(l, point_of(part.center - total.center));
    };
    double loss = 1 - least_lean;
    for (const MassProperties& part : parts) loss = std::max(loss, -change(part));
    for (MassProperties& part : parts) {
      const double factor = 1 + change(part) * (1 - least_lean) / loss;
      part = with_mass(part, static_cast<float>(part.mass * factor));
    }
  }
  const MassProperties leaning = total_of(parts);
  for (MassProperties& part : parts) {
    part = with_mass(part, part.mass * (total.mass / leaning.mass));
    part.center += total.center + offset - leaning.center;
  }
}

Geometry moved(Geometry geometry, Vec2 step) {
  if (auto* circle = std::get_if<Circle>(&geometry)) circle->center += step;
  if (auto* capsule = std::get_if<Capsule>(&geometry)) capsule->center += step;
  if (auto* segment = std::get_if<Segment>(&geometry))
    *segment = {segment->from + step, segment->to + step, segment->one_sided};
  if (auto* polygon = std::get_if<Polygon>(&geometry)) {
    for (Vec2& point : polygon->points) point += step;
  }
  return geometry;
}

/// Terrain is often given no density, and could not then tumble.
void give_weight(Body body) {
  if (!is_weightless(body)) return;
  for (const Shape shape : body.shapes()) shape.set_density(ShapeDef().density);
}

float mass_of(const Results<Body>& bodies) {
  float sum = 0;
  for (const Body body : bodies) sum += body.mass();
  return sum;
}

bool has_axle(Body body) {
  return std::ranges::any_of(body.joints(), [](Joint joint) {
    return joint.type() == JointType::revolute || joint.type() == JointType::wheel ||
           joint.type() == JointType::prismatic;
  });
}

}  // namespace

Division::Division(Body body)
    : offsets_(1),
      def_(body.definition()),
      center_(body.precise_center_of_mass()),
      mass_(def_.mass.value_or(body.mass())),
      inertia_(body.inertia()) {
  pieces_.push_back(body);
  def_.name = {};
  if (def_.mass || is_weightless(body)) natural_ = heft_of(body).either();
}

Body Division::add_piece(std::vector<Patch> patches, BodyType type) {
  World& world = body().world();
  Heft heft;
  for (const Patch& patch : patches) {
    if (type == BodyType::dynamic && !validate(patch.geometry))
      heft.add(Convex(patch.geometry), patch.def, meter_of(world));
  }
  const Vec2 offset = heft.either().center;
  BodyDef def = def_;
  def.type = type;
  def.origin = to_world(body(), point_of(offset));
  def.mass.reset();
  def.sleeping = false;
  const Body piece = world.add_body(def);
  for (Patch& patch : patches) patch.geometry = moved(std::move(patch.geometry), -offset);
  attach(piece, patches);
  if (type != def_.type) give_weight(piece);
  for (const std::string_view tag : body().tags()) piece.add_tag(std::string(tag));
  pieces_.push_back(piece);
  offsets_.push_back(offset);
  return piece;
}

void Division::offer(Shape sensor) const {
  const Body piece = pieces_[pieces_.size() - 1];
  if (piece_at(to_world(body(), lump_of(sensor).extent.center()), unlimited) != piece) return;
  const Patch patch = patch_of(sensor);
  const Geometry geometry = moved(patch.geometry, -offsets_.back());
  if (validate(geometry)) return;
  piece.add_shape(geometry, patch.def);
  destroy(sensor);
}

void Division::loosen() {
  if (body().type() == BodyType::dynamic) return;
  body().set_type(BodyType::dynamic);
  give_weight(body());
}

float Division::share_mass(bool whole) const {
  const bool was_dynamic = def_.type == BodyType::dynamic;
  if (!natural_ && (!was_dynamic || std::ranges::none_of(pieces_, is_weightless))) return 1;
  std::vector<Heft> hefts;
  float real = 0;
  float bulk = 0;
  for (const Body piece : pieces_) {
    real += hefts.emplace_back(heft_of(piece)).real.mass;
    bulk += hefts.back().bulk.mass;
  }
  if (bulk == 0) return 1;
  std::vector<MassProperties> parts;
  for (std::size_t i = 0; i < hefts.size(); ++i) {
    MassProperties& part = parts.emplace_back(hefts[i].either());
    if (hefts[i].real.mass == 0 && real > 0)
      part = with_mass(part, part.mass * weightless_share * real / bulk);
    part.center += offsets_[i];
  }
  const MassProperties now = total_of(parts);
  const MassProperties before = natural_.value_or(now);
  float mass = mass_;
  if (!whole && before.mass > 0) mass = natural_ ? mass_ * (now.mass / before.mass) : now.mass;
  for (MassProperties& part : parts) part = with_mass(part, mass * (part.mass / now.mass));

  // How the body's own centre and inertia differed from those of its shapes.
  const bool known = was_dynamic && before.inertia > 0 && (natural_ || whole);
  const Vec2 offset =
      known ? rounded(to_local(body(), center_)) - (whole ? now : before).center : Vec2{};
  const float heavier =
      known && !def_.fixed_rotation ? inertia_ / with_mass(before, mass_).inertia : 1;
  const bool any_weightless =
      std::ranges::any_of(hefts, [](const Heft& heft) { return heft.real.mass == 0; });
  const bool special =
      known && (any_weightless || std::abs(heavier - 1) > same_share ||
                length(offset) > same_share * std::sqrt(before.inertia / before.mass));
  if (special) lean(parts, offset);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    parts[i].mass = std::clamp(parts[i].mass, least_mass, most_mass);
    parts[i].inertia *= heavier;
    if (special || hefts[i].real.mass == 0) {
      pieces_[i].set_mass_properties(
          {parts[i].mass, parts[i].center - offsets_[i], parts[i].inertia});
    } else {
      pieces_[i].set_mass(parts[i].mass);
    }
  }
  const float inertia = total_of(parts).inertia;
  return special && whole && inertia_ > 0 && inertia > 0 ? inertia_ / inertia : 1;
}

void Division::share_forces() const {
  const Vec2 force = body().constant_force();
  const Vec2 local_force = body().constant_local_force();
  const float torque = body().constant_torque();
  if (force == Vec2{} && local_force == Vec2{} && torque == 0) return;
  const float total = mass_of(pieces_);
  for (const Body piece : pieces_) {
    const float share = piece.mass() / total;
    piece.set_constant_force(force * share);
    piece.set_constant_local_force(local_force * share);
    piece.set_constant_torque(torque * share);
  }
}

Body Division::piece_at(PrecisePoint point, float reach) const {
  Body best = body();
  for (const Body piece : pieces_) {
    const auto hit = piece == body() ? std::nullopt : nearest_solid(piece, point, unlimited);
    if (!hit || hit->distance >= reach) continue;
    best = piece;
    reach = hit->distance;
  }
  return best != body() && nearest_solid(body(), point, reach) ? body() : best;
}

/// These have no anchor, and bear on the whole body, so each piece gets its own.
void Division::copy_joint(Joint joint) const {
  World& world = body().world();
  if (joint.type() == JointType::filter) {
    const Body other = joint.a() == body() ? joint.b() : joint.a();
    for (const Body piece : pieces_) {
      if (piece != body())
        world.add_joint(FilterJointDef{other, piece}).set_user_data(joint.user_data());
    }
    return;
  }
  const float total = mass_of(pieces_);
  if (joint.b() != body() || total == 0) return;
  const float force = joint.max_force();
  const float torque = joint.max_torque();
  joint.replace_body(body(), body());
  for (const Body piece : pieces_) {
    const Joint own =
        piece == body() ? joint
                        : world.add_joint(FrictionJointDef{joint.a(), piece, 0, 0, joint.strength(),
                                                           joint.collide_connected()});
    // A floor's force goes by the weight, and its torque by the weight times the size.
    const float share = piece.mass() / total;
    own.set_max_force(force * share);
    own.set_max_torque(torque * share * std::sqrt(share));
    own.set_user_data(joint.user_data());
  }
}

void Division::share_joint(Joint joint, float reach) const {
  const JointType type = joint.type();
  if (type == JointType::filter || type == JointType::friction) return copy_joint(joint);
  if (type == JointType::gear || type == JointType::motor) return;
  const Body piece = piece_at(anchor_on(body(), joint), reach);
  if (piece != body()) joint.replace_body(body(), piece);
}

/// A gear goes with its axle, and a carrier's place with the wheels that ride on it.
void Division::share_gear(Joint gear, float reach) const {
  const Body* turning = std::ranges::find_if(pieces_, has_axle);
  Body piece = turning != pieces_.end() ? *turning : body();
  if (gear.carrier() == body()) piece = piece_at(gear.a().precise_center_of_mass(), reach);
  gear.replace_body(body(), piece);
}

void Division::finish(bool whole, float reach) {
  const float spin = def_.angular_velocity * share_mass(whole);
  const float range = body().world().range();
  for (const Body piece : pieces_) {
    if (piece.type() != BodyType::dynamic) continue;
    const Vec2 velocity = def_.velocity + perp(piece.precise_center_of_mass() - center_) * spin;
    piece.set_velocity(clamp_length(velocity, range / 2));
    piece.set_angular_velocity(spin);
  }
  if (pieces_.size() == 1 && def_.type != BodyType::dynamic) return;

  if (def_.type == BodyType::dynamic) share_forces();
  const Results<Joint> joints = body().joints();
  for (const Joint joint : joints) share_joint(joint, reach);
  for (const Joint joint : joints) {
    if (joint.type() == JointType::gear) share_gear(joint, reach);
  }
  for (const Joint gear : body().carried_gears()) share_gear(gear, reach);
  for (std::size_t i = 1; i < pieces_.size(); ++i)
    report(SplitOff{body(), pieces_[i], offsets_[i]});
}

}  // namespace jounce::destruction
