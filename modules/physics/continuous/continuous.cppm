// Continuous collision.
module;
#include <cmath>
#include <optional>
#include <span>
#include <vector>
module jounce.physics:continuous;

import jounce.geometry;
import :bodies;
import :body_state;
import :broad_phase;
import :contact_filter;
import :contacts;
import :event_queue;
import :shapes;
import :table;
import :tuning;

namespace jounce {

/// Whether motion of this size could take a body too deep for its contacts to get it out right.
inline bool is_fast(const BodyState& body, Vec2 delta_position, float delta_angle) {
  const float spare = body.min_extent / 2 - std::abs(delta_angle) * body.max_extent;
  return spare < 0 || length_squared(delta_position) > spare * spare;
}

Aabb swept_box(ConvexView shape, const Sweep& sweep, float max_extent);

/// If there is a bullet, stretches the boxes of fast bodies over their paths, and says so.
bool sweep_bullet_boxes(const Tuning& tuning, const Shapes& shapes, Bodies& bodies,
                        BroadPhase& broad_phase);
/// Gives a contact with no points those that it will have at a bullet's time of impact.
void speculate_at_impact(const Tuning& tuning, const Bodies& bodies, const Shapes& shapes,
                         Contacts& contacts, Index slot);

/// Follows the path that the solve gave a body, against fixed shapes and sensors.
class PathSweeper {
 public:
  inline PathSweeper(const Tuning& tuning, const Bodies& bodies, const Shapes& shapes,
                     const BroadPhase& broad_phase, const Contacts& contacts,
                     const ContactFilter& filter)
      : tuning_(tuning),
        bodies_(bodies),
        shapes_(shapes),
        broad_phase_(broad_phase),
        contacts_(contacts),
        filter_(filter) {}

  /// The share of its last step that a body can make without going into a fixed shape.
  [[nodiscard]] float clear_fraction(Index body) const;
  /// Raises a beginning and an end for each sensor that one of these bodies went right through.
  void report_crossings(std::span<const Index> fast, EventQueue& events);

 private:
  [[nodiscard]] std::optional<float> stop_time(Index wall, Index shape, const Sweep& sweep) const;
  [[nodiscard]] bool passes_through(Index wall, Index shape, const Separation& at,
                                    float start_distance) const;
  [[nodiscard]] bool crossed(Index shape, const Sweep& sweep, Index other) const;

  const Tuning& tuning_;
  const Bodies& bodies_;
  const Shapes& shapes_;
  const BroadPhase& broad_phase_;
  const Contacts& contacts_;
  const ContactFilter& filter_;
  std::vector<ShapePair> crossings_;
};

}  // namespace jounce
