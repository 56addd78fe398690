// The forces within a soft body, in each sub-step of the solver.
//
// Its state is the velocities of its nodes, which have all its mass. The solver knows that mass as
// shared among the nodes' bodies and the skin's, and pushes each by itself. So what each body has
// gained is gathered to the nodes as an impulse, and the bodies are then given the nodes' motion
// again. That keeps momentum, and never adds energy (mass splitting: Tonge and others, 2012).
module;
#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <variant>
#include <vector>
module jounce.softbody;

import :anatomy;
import :jellies;

namespace jounce::softbody {
namespace {

/// The damping ratio of the fastest mode. Slower ones get less, in proportion, so this calms the
/// mesh and leaves the wobble. With it, semi-implicit Euler is stable up to h w = 1.64.
constexpr float mesh_damping = 0.2f;
constexpr float max_phase = 1.4f;  // h w
constexpr float max_stride = 4;

/// Damping in proportion to its own mass would never settle a heavy load. So it also has a
/// stiffness that relaxes in this many seconds, as in a standard linear solid. A share k of that
/// damps all faster swings at a rate of k / (1 + k) over this time.
constexpr float relaxation_time = 0.08f;
constexpr float most_passing = 1;
/// A wobble under the sleep speed is too slow to see, and gets this many times the damping. A
/// contact that comes and goes could otherwise feed one for ever.
constexpr float faint_damping = 10;

/// The elastic force is bounded even at no length, so past these stretches it is stopped outright.
constexpr float least_stretch = 0.35f, most_stretch = 2.5f;
constexpr float stretch_past_tearing = 1.25f;
/// Nearer than this, a sub-step may take an element to them.
constexpr float stretch_margin = 0.25f;
/// Seconds in which an error of area is taken out.
constexpr float area_time = 0.02f;
/// Times its stiffness. Past this its area gives, or a press would force its skin through things.
constexpr float max_pressure = 50;
constexpr float tiny = 1e-12f;

/// Lamé's constants, for a sheet: mu, and mu + lambda.
float shear_modulus(const Substance& s) { return s.stiffness / (2 * (1 + s.poisson_ratio)); }
float bulk_modulus(const Substance& s) { return s.stiffness / (2 * (1 - s.poisson_ratio)); }

inline Vec2 rotation_of(Vec2 a, float size) { return size > tiny ? a * (1 / size) : Vec2{1, 0}; }

/// The gradient, by each corner's position, of dot(by.a, a) + dot(by.b, b).
inline std::array<Vec2, 3> by_corner(const Element& element, const Deformation& by) {
  const Vec2 one = times(by.a, element.g1) + times(by.b, conjugate(element.g1));
  const Vec2 two = times(by.a, element.g2) + times(by.b, conjugate(element.g2));
  return {-one - two, one, two};
}

}  // namespace

// An edge that has shrunk since its inertia was set would answer a torque with more than it was
// given, and so its lever is held to what that inertia allows.
Vec2 lever_of(Vec2 along, const Patch& patch) {
  return perp(along) / std::max(length_squared(along), 0.75f * patch.length * patch.length);
}

void Elastic::load(const Record& record, float step_time, float least_rate) {
  anatomy_ = record.anatomy;
  substance_ = record.substance;
  step_time_ = step_time;
  passing_ = std::min(2 * substance_.damping * relaxation_time, most_passing);
  frequency_ =
      std::sqrt(2 * bulk_modulus(substance_) * (1 + passing_)) * std::sqrt(anatomy_->response);
  rate_ = std::max(frequency_ / max_phase, least_rate);
  sleep_speed_ = record.owner.world().settings().sleep_speed;
  touching_ = std::ranges::any_of(record.touches, [](const Touch& one) { return !one.sensor; });
  record.locate(start_);
  nodes_ = record.nodes;
  skin_ = record.skin;
  memories_ = record.memories;
  twisted_ = record.twisted;
  time_ = 0;
}

float Elastic::substep_rate() const { return rate_; }

bool Elastic::store(Record& record) {
  if (std::exchange(anatomy_, nullptr) != record.anatomy || time_ == 0) return false;
  for (Index i = 0; i < size_of(nodes_); ++i) record.nodes[i].velocity = velocities_[i];
  for (Index i = 0; i < size_of(skin_); ++i) record.skin[i].spin = spins_[i];
  const float share = step_time_ / (step_time_ + relaxation_time);
  for (Index i = 0; i < size_of(memories_); ++i) {
    const auto [a, b] = record.anatomy->elements[i].deformation(positions_);
    const float mean = length(a);
    Memory& memory = record.memories[i];
    memory.mean += (mean - memory.mean) * share;
    memory.shear = lerp(memory.shear, times(b, conjugate(rotation_of(a, mean))), share);
  }
  return true;
}

void Elastic::begin(float seconds) {
  time_ = seconds;
  substep_ = 0;
  const int count = std::max(static_cast<int>(std::round(step_time_ / time_)), 1);
  stride_ = static_cast<int>(std::clamp(1 / (rate_ * time_), 1.0f, max_stride));
  while (count % stride_ != 0) --stride_;
  ahead_.resize(nodes_.size());
  positions_.resize(nodes_.size());
  velocities_.resize(nodes_.size());
  impulses_.resize(nodes_.size());
  levers_.resize(skin_.size());
  spins_.resize(skin_.size());
  std::ranges::transform(nodes_, velocities_.begin(), &Node::velocity);
  std::ranges::transform(skin_, spins_.begin(), &Patch::spin);
}

// The damping goes by the velocities that the last sub-step ended with. The bodies' own now hold
// gravity and the warm start, which the stresses are about to balance.
void Elastic::accelerate(std::span<control::CoupledBody> bodies) {
  move(bodies);
  if (substep_ == 0) damp();
  twisted_ ? untwist() : add_stresses();
  ++substep_;
  gather(bodies);
  const float most =
      std::max(most_stretch, stretch_past_tearing * (1 + substance_.tear_strain.value_or(0)));
  for (const auto& [element, unit, shortest, longest] : strained_) {
    if (shortest < least_stretch + stretch_margin)
      limit(*element, {unit.a, -unit.b}, shortest - least_stretch);
    if (longest > most - stretch_margin) limit(*element, {-unit.a, -unit.b}, most - longest);
  }
  if (substance_.keeps_area && !twisted_) keep_area();
  scatter(bodies);
}

void Elastic::constrain(std::span<control::CoupledBody> bodies) {
  move(bodies);
  gather(bodies);
  scatter(bodies);
}

void Elastic::move(std::span<const control::CoupledBody> bodies) {
  for (Index i = 0; i < size_of(positions_); ++i) {
    positions_[i] = start_.points[i] + (bodies[i].travel - bodies[0].travel);
    impulses_[i] = {};
  }
}

/// Takes a share of all motion but that of a rigid body (Müller and others, 2007).
void Elastic::damp() {
  const Anatomy& body = *anatomy_;
  const Vec2 center = body.mean_of(positions_);
  const Vec2 mean = body.mean_of(velocities_);
  const float spin = body.spin_of(positions_, velocities_);
  const auto wobble = [&](Index i) {
    return velocities_[i] - mean - perp(positions_[i] - center) * spin;
  };
  float fastest = 0;
  for (Index i = 0; i < size_of(positions_); ++i)
    fastest = std::max(fastest, length_squared(wobble(i)));
  const bool faint = fastest < sleep_speed_ * sleep_speed_;
  const float rate = substance_.damping * step_time_ * (faint ? faint_damping : 1);
  for (Index i = 0; i < size_of(positions_); ++i)
    impulses_[i] -= wobble(i) * (body.masses[i] * rate / (1 + rate));

  // Rocking that slowly hardly deforms a round one, so it has a resistance to rolling as well.
  if (!touching_ || spin * spin * body.area / pi >= sleep_speed_ * sleep_speed_) return;
  const float share = substance_.damping * step_time_ / (1 + substance_.damping * step_time_);
  for (Index i = 0; i < size_of(positions_); ++i)
    impulses_[i] -= perp(positions_[i] - center) * (spin * share * body.masses[i]);
}

// Corotated linear elasticity. With principal stretches |a| + |b| and |a| - |b|, the energy of a
// unit of area is
//
//   2 (mu + lambda) (|a| - 1)^2 + 2 mu |b|^2,
//
// which is defined for a flat or mirrored triangle too, and leads out of both. The stiffness that
// relaxes has the same energy, measured from the element's memory as that turns with a. A rotation
// changes (a, b) along (i a, i b), so the viscosity acts on what is left of their rates without
// that.
void Elastic::find_stresses() {
  const float lead = time_ * static_cast<float>(stride_ - 1) / 2;
  for (Index i = 0; i < size_of(ahead_); ++i)
    ahead_[i] = positions_[i] + (velocities_[i] - velocities_[0]) * lead;
  stresses_.assign(ahead_.size(), {});
  strained_.clear();
  // If even the most sub-steps are too few, it is as stiff as they allow.
  const float frequency = std::min(frequency_, max_phase / time_);
  const float scale = 4 * time_ * (frequency / frequency_) * (frequency / frequency_);
  const float bulk = bulk_modulus(substance_) * scale;
  const float shear = shear_modulus(substance_) * scale;
  const float lag = 2 * mesh_damping * (1 + passing_) / frequency;
  const Memory* memory = memories_.data();
  for (const Element& element : anatomy_->elements) {
    const auto [a, b] = element.deformation(ahead_);
    const Deformation rate = element.deformation(velocities_);
    const float a2 = length_squared(a), b2 = length_squared(b);
    const float mean = std::sqrt(a2), spread = std::sqrt(b2);
    const Vec2 rotation = rotation_of(a, mean);
    const float spin = (cross(a, rate.a) + cross(b, rate.b)) / (a2 + b2 + tiny);
    const Vec2 lately = times(memory->shear, rotation);
    const float swelling = bulk * (mean - 1 + passing_ * (mean - memory->mean));
    const float twist = shear * passing_ * cross(b, lately) / std::max(mean, least_stretch);
    const Deformation stress{
        (times(rotation, {swelling, twist}) + (rate.a - perp(a) * spin) * (lag * shear)) *
            element.weight,
        (b + (b - lately) * passing_ + (rate.b - perp(b) * spin) * lag) * (shear * element.weight)};
    ++memory;
    const std::array impulses = by_corner(element, stress);
    for (Index k = 0; k < 3; ++k) stresses_[element.nodes[k]] -= impulses[k];
    if (mean - spread < least_stretch + stretch_margin ||
        mean + spread > most_stretch - stretch_margin)
      strained_.push_back(
          {&element, {rotation, b2 > tiny ? b / spread : Vec2{}}, mean - spread, mean + spread});
  }
}

// Contacts often bring several times the sub-steps that the stresses need. A force that is found
// for the middle of a run of sub-steps, and kept through it, is then one longer step of the same
// method. Only the limits need each sub-step.
void Elastic::add_stresses() {
  if (substep_ % stride_ == 0) find_stresses();
  if (stride_ > 1 && !strained_.empty()) {
    stride_ = 1;
    find_stresses();
  }
  for (Index i = 0; i < size_of(stresses_); ++i) impulses_[i] += stresses_[i];
}

// A mesh that has been crushed can be left wound twice round a node, with every element the right
// way out. That is a minimum of the energy above. With one rotation for all, it has none but rest.
void Elastic::untwist() {
  strained_.clear();
  const float softening = std::min(1.0f, max_phase / (time_ * frequency_));
  const float stiffness = 4 * time_ * softening * softening * shear_modulus(substance_);
  Vec2 sum;
  for (const Element& element : anatomy_->elements)
    sum += element.deformation(positions_).a * element.weight;
  const Vec2 rotation = rotation_of(sum, length(sum));
  for (const Element& element : anatomy_->elements) {
    const auto [a, b] = element.deformation(positions_);
    const std::array forces = by_corner(element, {a - rotation, b});
    for (Index k = 0; k < 3; ++k)
      impulses_[element.nodes[k]] -= forces[k] * (stiffness * element.weight);
  }
}

void Elastic::gather(std::span<const control::CoupledBody> bodies) {
  const Anatomy& body = *anatomy_;
  const std::span skin = bodies.subspan(nodes_.size());
  for (Index i = 0; i < size_of(skin); ++i) {
    const Edge& edge = body.edges[i];
    const Vec2 given = (velocities_[edge.from] + velocities_[edge.to]) * 0.5f;
    const Vec2 half = (skin[i].velocity - given) * edge.end_mass;
    const float inertia = edge.end_mass * skin_[i].length * skin_[i].length / 2;
    levers_[i] = lever_of(positions_[edge.to] - positions_[edge.from], skin_[i]);
    const Vec2 couple = levers_[i] * (inertia * (skin[i].angular_velocity - spins_[i]));
    impulses_[edge.from] += half - couple;
    impulses_[edge.to] += half + couple;
  }
  for (Index i = 0; i < size_of(velocities_); ++i) {
    const Vec2 own = (bodies[i].velocity - velocities_[i]) * body.own_masses[i];
    velocities_[i] += (impulses_[i] + own) * body.inverse_masses[i];
  }
}

/// Keeps `slack`, which has this gradient by (a, b), from going below 0, as a contact does a gap.
void Elastic::limit(const Element& element, Deformation gradient, float slack) {
  const std::array jacobian = by_corner(element, gradient);
  const std::span inverse = anatomy_->inverse_masses;
  // Past the limit it is a spring of the fastest mode's frequency, as far as a sub-step allows. One
  // that stiffened as the sub-steps shortened would be pumped by each change of effort.
  const float recovery = std::min(frequency_ * frequency_ * time_, 0.5f / time_);
  float speed = slack * (slack > 0 ? 1 / time_ : recovery);
  float response = 0;
  for (Index k = 0; k < 3; ++k) {
    speed += dot(jacobian[k], velocities_[element.nodes[k]] - velocities_[element.nodes[0]]);
    response += length_squared(jacobian[k]) * inverse[element.nodes[k]];
  }
  if (speed >= 0 || response == 0) return;
  for (Index k = 0; k < 3; ++k)
    velocities_[element.nodes[k]] -= jacobian[k] * (inverse[element.nodes[k]] * speed / response);
}

// One row, C = area - rest area, whose gradient by a node of the border is half the outward normal
// of the chord between its neighbours. It is solved exactly, so it needs no warm start.
void Elastic::keep_area() {
  const Anatomy& body = *anatomy_;
  const auto gradient = [&](const Edge& edge) {
    return perp(positions_[edge.from] - positions_[body.edges[edge.next].to]) * 0.5f;
  };
  const float error =
      std::clamp(body.area_at(positions_) - body.area, -body.area / 10, body.area / 10);
  float speed = error / (area_time + time_);
  float response = 0;
  for (const Edge& edge : body.edges) {
    speed += dot(gradient(edge), velocities_[edge.to] - velocities_[0]);
    response += length_squared(gradient(edge)) * body.inverse_masses[edge.to];
  }
  if (response == 0) return;
  const float most = max_pressure * substance_.stiffness * time_;
  const float impulse = std::clamp(speed / response, -most, most);
  for (const Edge& edge : body.edges)
    velocities_[edge.to] -= gradient(edge) * (body.inverse_masses[edge.to] * impulse);
}

void Elastic::scatter(std::span<control::CoupledBody> bodies) {
  for (Index i = 0; i < size_of(velocities_); ++i) bodies[i].velocity = velocities_[i];
  const std::span skin = bodies.subspan(nodes_.size());
  for (Index i = 0; i < size_of(skin); ++i) {
    const Edge& edge = anatomy_->edges[i];
    skin[i].velocity = (velocities_[edge.from] + velocities_[edge.to]) * 0.5f;
    skin[i].angular_velocity = spins_[i] =
        dot(levers_[i], velocities_[edge.to] - velocities_[edge.from]);
  }
}

std::vector<Vec2> Record::velocities() const {
  std::vector<control::CoupledBody> bodies;
  for_each_body([&](Body body) { bodies.push_back({body.velocity(), body.angular_velocity()}); });
  Elastic elastic;
  elastic.load(*this, 0);
  elastic.begin(1);
  elastic.constrain(bodies);
  std::vector<Vec2> all(nodes.size());
  std::ranges::transform(std::span(bodies).first(nodes.size()), all.begin(),
                         &control::CoupledBody::velocity);
  return all;
}

}  // namespace jounce::softbody
