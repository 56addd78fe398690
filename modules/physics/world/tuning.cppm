// A world's settings, and the tolerances that follow from them.
module;
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <type_traits>

#include "../kernels/kernels.hpp"
module jounce.physics:tuning;

import jounce.geometry;
import :field_list;
import :settings;

namespace jounce {

/// Lengths are in the world's units.
struct Tuning {
  WorldDef settings{};  // with gravity resolved
  float dt = 0;
  /// Nearer than this counts as touching. 5 mm: too little to see, and far more than rounding.
  float slop = 0;
  /// Nearer than this makes a contact, so that a body is stopped as it arrives and not after. It
  /// is four slops, which is as far as a body at 1.2 m/s goes in a step at 60 Hz.
  float speculative_distance = 0;
  /// Of lengths, speeds and a body's own coordinates. At 1,000 km a float tells points 6 cm apart.
  float range = 0;
  /// Of positions. At 100,000 km a double tells points 15 nm apart.
  float precise_range = 0;
  /// Half a turn a step. Any more, and the poses no longer say which way the body went.
  float max_angular_speed = 0;
  /// In steps, how far ahead a speculative point acts: the last sub-step looks to the next.
  float horizon = 0;
  float gravity_size = 0;
  Vec2 vertical{};  // the sizes of the parts of gravity's direction
  const kernel::Kernels* kernels = nullptr;
  /// The same, with vectors of at most half a batch.
  const kernel::Kernels* narrow_kernels = nullptr;

  /// The faster for batches with this many lanes in use.
  [[nodiscard]] inline const kernel::Kernels& kernels_for(std::size_t lanes) const {
    return lanes > kernel::batch_size / 2 ? *kernels : *narrow_kernels;
  }
  inline void set_gravity(Vec2 gravity) {
    const Vec2 down = normalize(gravity);
    settings.gravity = gravity;
    gravity_size = length(gravity);
    vertical = {std::abs(down.x), std::abs(down.y)};
  }
};

Tuning tuning_for(const WorldDef& def);

/// Those of `Tuning`, made smaller for thin shapes.
struct Tolerances {
  float slop;
  float speculative_distance;
  /// How much nearer shapes may come in a step without continuous collision. It is an overlap that
  /// a contact will undo the right way.
  float allowance;
};
/// For shapes whose least extent is this. The manifold kernel does the same.
inline Tolerances tolerances_for(const Tuning& tuning, float extent) {
  const float slop = std::clamp(extent * kernel::slop_per_extent,
                                tuning.slop * kernel::least_slop_share, tuning.slop);
  const float speculative = std::max(kernel::speculative_slops * slop, tuning.slop);
  return {slop, speculative, std::min(extent / 2, 2 * speculative)};
}
/// The extent that a pair's tolerances follow. A segment has none, and leaves it to the other.
inline float thinner_of(float a, float b) { return std::min(a, b) > 0 ? std::min(a, b) : a + b; }

/// The settings that affect results. The rest belong to the machine, and no snapshot or save
/// changes them.
template <>
struct Fields<WorldDef> {
  template <class Def>
  static constexpr void list(Def& d, auto& field) {
    using Vector = std::conditional_t<std::is_const_v<Def>, const Vec2, Vec2>;
    field(static_cast<Vector&>(d.gravity), described(0));
    field(d.units_per_meter, described(1));
    field(d.step_rate, described(2));
    field(d.substeps, described(3));
    field(d.allow_sleep, described(4));
    field(d.continuous, described(5));
    field(d.sleep_speed, described(6));
    field(d.sleep_spin, described(7));
    field(d.sleep_time, described(8));
    field(d.contact_hertz, described(9));
    field(d.contact_damping_ratio, described(10));
    field(d.max_push_speed, described(11));
    field(d.bounce_threshold, described(12));
    field(d.hit_threshold, described(13));
    field(d.max_speed, described(14));
    field(d.friction_mixing, described(15));
    field(d.restitution_mixing, described(16));
    field(d.work_budget, described(17));
  }
};

}  // namespace jounce
