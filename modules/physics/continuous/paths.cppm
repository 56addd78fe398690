// Where each body is at each time of a step, from 0 to 1. A path is straight until it is bent.
module;
#include <vector>
module jounce.physics:paths;

import jounce.geometry;
import :bodies;
import :body_state;
import :integration;
import :table;
import :tuning;

namespace jounce {

class Paths {
 public:
  /// Steady motion from one time to another. Places are measured from the body's present pose.
  struct Leg {
    float start = 0;
    float end = 1;
    Twist place{};  // at the start
    Twist rate{};   // for a whole step
    Index earlier = none;

    [[nodiscard]] inline Twist at(float time) const { return place + rate * (time - start); }
  };

  inline Paths(const Tuning& tuning, const Bodies& bodies) : tuning_(tuning), bodies_(bodies) {}

  /// Before the solve: every body goes on at its velocity.
  inline void look_ahead() { reset(true); }
  /// After it: every body has come along its last displacement.
  inline void look_back() { reset(false); }
  /// From this time to the end, the body moves at this rate.
  void bend(Index body, float time, const Twist& rate);

  [[nodiscard]] inline bool is_bent(Index body) const { return last_leg_[body] != none; }
  [[nodiscard]] inline Leg leg_at(Index body, float time) const {
    Index leg = last_leg_[body];
    if (leg == none) {
      const BodyState& state = bodies_[body];
      if (ahead_) return {.rate = coasting_displacement(tuning_, state)};
      return {.place = displacement_of(state) * -1, .rate = displacement_of(state)};
    }
    while (legs_[leg].start > time) leg = legs_[leg].earlier;
    return legs_[leg];
  }
  /// A point near a body's path, to measure from.
  [[nodiscard]] inline PrecisePoint origin_for(Index body) const { return bodies_[body].center; }
  /// Along one leg, from one time to another.
  [[nodiscard]] Sweep sweep(PrecisePoint origin, Index body, const Leg& leg, float from,
                            float to) const;
  [[nodiscard]] inline Transform pose(PrecisePoint origin, Index body, float time) const {
    return sweep(origin, body, leg_at(body, time), time, time).start;
  }
  /// The most that the distance between two bodies' shapes can change after a time.
  [[nodiscard]] float relative_reach(Index a, Index b, float from) const;
  /// Round all that a shape of the body passes over after a time.
  [[nodiscard]] Aabb swept_box(PrecisePoint origin, Index body, ConvexView shape, float from) const;

 private:
  void reset(bool ahead);

  const Tuning& tuning_;
  const Bodies& bodies_;
  bool ahead_ = true;
  std::vector<Leg> legs_;
  std::vector<Index> last_leg_;  // by body
  std::vector<Index> bent_;
};

}  // namespace jounce
