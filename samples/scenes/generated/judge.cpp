module;
#include <algorithm>
#include <cmath>
#include <string>
#include <vector>
module scenes;

import jounce;

namespace scenes {
namespace {

/// Long enough for the tallest and slowest towers to lean past the limits.
constexpr int run_steps = 8 * 60;
/// Odd, so that a shaking from step to step is seen at both of its ends.
constexpr int steps_between_looks = 3;

// These part what has fallen from what has only sagged: each is plain to the eye.
constexpr float share_of_structure = 0.05f;
constexpr float share_of_piece = 0.25f;
constexpr float most_tilt = radians(10);

std::string percent(float share) { return std::to_string(std::lround(100 * share)) + "%"; }

std::string piece_fault(const Stage& stage, const Structure& structure) {
  constexpr float least_cosine = reproducible::cos(most_tilt);
  for (const Piece& piece : structure.pieces) {
    if (piece.duty != Duty::stay && piece.duty != Duty::roll) continue;
    const Transform now = stage.pose(piece.body);
    const float allowed =
        std::max(share_of_structure * structure.size, share_of_piece * piece.thickness);
    if (!(distance(now.position, piece.start.position) <= allowed))
      return "body " + std::to_string(piece.body) + " moved";
    if (piece.duty == Duty::stay &&
        (inverse(piece.start.rotation) * now.rotation).cos < least_cosine)
      return "body " + std::to_string(piece.body) + " tipped";
  }
  return "";
}

std::string joint_fault(const Structure& structure) {
  if (structure.rigging.size() == 0) return "";
  const float stretch = structure.rigging.sum_of_gaps() / structure.jointed_length;
  if (!(stretch < share_of_structure)) return "joints stretched " + percent(stretch);
  const float mean_part = structure.jointed_length / static_cast<float>(structure.jointed_parts);
  const float widest = structure.rigging.widest_gap() / mean_part;
  return widest < share_of_piece ? "" : "a joint opened by " + percent(widest) + " of a part";
}

std::string load_fault(const Stage& stage, const Structure& structure) {
  for (const Load& load : structure.loads) {
    if (!load.within.contains(stage.pose(load.carrier).to_local(stage.pose(load.body).position)))
      return "load " + std::to_string(load.body) + " came off";
  }
  return "";
}

std::string fault_now(const Stage& stage, const Structure& structure) {
  std::string fault = piece_fault(stage, structure);
  if (fault.empty()) fault = joint_fault(structure);
  if (fault.empty()) fault = load_fault(stage, structure);
  return fault;
}

}  // namespace

float deepest_overlap(const Stage& stage, const Structure& structure, bool only_loose) {
  struct Placed {
    const Piece* piece;
    Transform pose;
    Aabb box;
  };
  std::vector<Placed> placed;
  placed.reserve(structure.pieces.size());
  for (const Piece& piece : structure.pieces) {
    const Transform pose = stage.pose(piece.body);
    placed.push_back({&piece, pose, bounds(piece.shape, pose)});
  }
  float deepest = 0;
  for (const Placed& one : placed) {
    const Piece& a = *one.piece;
    if (only_loose && a.duty != Duty::bear) continue;
    for (const Placed& other : placed) {
      const Piece& b = *other.piece;
      if (!overlaps(one.box, other.box) || a.body == b.body || !a.filter.meets(b.filter)) continue;
      const Manifold touch = collide(a.shape, one.pose, b.shape, other.pose, 0);
      for (const ManifoldPoint& point : touch.points)
        deepest = std::max(deepest, -point.separation / std::min(a.thickness, b.thickness));
    }
  }
  return deepest;
}

Verdict judge(Stage& stage, const Structure& structure) {
  double weight = 0;
  for (int body = 0; body < stage.body_count(); ++body)
    weight += stage.mass(body).mass * structure.gravity;
  const double start = mechanical_energy(stage, structure.gravity);
  Verdict verdict;
  for (int step = steps_between_looks; step <= run_steps; step += steps_between_looks) {
    stage.run(steps_between_looks);
    const double rise = mechanical_energy(stage, structure.gravity) - start;
    verdict.energy_rise = std::max(verdict.energy_rise, rise / (weight * structure.size));
    if (!verdict.fault.empty()) continue;
    verdict.fault = fault_now(stage, structure);
    if (!verdict.fault.empty()) verdict.fault += " by step " + std::to_string(step);
  }
  if (verdict.fault.empty()) {
    const float crushed = deepest_overlap(stage, structure, true);
    if (crushed >= share_of_piece) verdict.fault = "a piece is crushed by " + percent(crushed);
  }
  return verdict;
}

}  // namespace scenes
