// How far a joint's rigid rows give under their loads. An error that its load does not explain, as
// in a joint that was made open, is not a deflection.

/// The lanes whose anchors are held together rigidly.
HWY_INLINE Mask is_hinged(const JointBatch& j, Slice at) {
  return at(j.point_scale) * at(j.point_rate) > zero();
}

/// K times the point's impulse, times 1 / (h w^2): the gap that its load would come to rest at.
HWY_INLINE Wide point_deflection(const SolverData& s, const JointBatch& j, Slice at) {
  const Masses m = split_masses(j, at);
  const Wide2 p = at(j.point_impulse_x, j.point_impulse_y);
  const Wide2 a = at(j.arm_a_x, j.arm_a_y);
  const Wide2 b = at(j.arm_b_x, j.arm_b_y);
  const Wide2 turning =
      add(scale(a, m.angular_a * cross(a, p)), scale(b, m.angular_b * cross(b, p)));
  const Wide2 speed = add(times(p, add(m.a, m.b)), perp(turning));
  return length(speed) * all(s.rate * s.joint_compliance);
}

/// The same, for a row.
HWY_INLINE Wide row_deflection(const SolverData& s, Wide impulse, Wide mass) {
  return hn::Abs(impulse) * inverse_or_zero(mass) * all(s.rate * s.joint_compliance);
}

/// The most play that a row keeps for good: a share of the distance between its bodies' centres,
/// within two numbers of slops; and in radians.
constexpr float max_play_share = 0.003f;
constexpr float min_play_slops = 0.2f;
constexpr float max_play_slops = 2;
constexpr float max_angular_play = 0.02f;

/// Updates a row's play for its present stiffness, and returns how much of the error the spring is
/// to be spared. Too much play, and an error far beyond what the load explains, are closed by
/// only `joint_recovery_share` in a step. A taut chain would fling its load otherwise.
HWY_INLINE Wide spared_error(const SolverData& s, const JointBatch& j, Slice at, Lanes& play,
                             Wide max_play, Wide error, Wide deflection) {
  const Wide stretch = hn::Max(error - at(play), zero());
  const Wide left = all(1 - s.joint_recovery_share);
  const Wide wanted = hn::Max(error - stretch * at(j.stretch_factor), zero());
  const Wide kept = hn::Min(wanted, max_play) + hn::Max(wanted - max_play, zero()) * left;
  at.set(play, kept);
  return kept + hn::Max(error - wanted - deflection - max_play, zero()) * left;
}

HWY_INLINE void widen_limit(const SolverData& s, const JointBatch& j, Slice at, DofLanes& f,
                            Lanes& play, Wide max_play) {
  const Wide error = at(f.value) - clamp(at(f.value), at(f.lower), at(f.upper));
  const Wide deflection = row_deflection(s, at(f.limit_impulse), at(f.mass));
  const Wide shift =
      hn::CopySign(spared_error(s, j, at, play, max_play, hn::Abs(error), deflection), error);
  const Mask lock = at(f.lower) == at(f.upper);
  at.set(f.lower, at(f.lower) + pick(lock, shift, hn::Min(shift, zero())));
  at.set(f.upper, at(f.upper) + pick(lock, shift, hn::Max(shift, zero())));
}

HWY_INLINE void take_out_play(const SolverData& s, JointBatch& j, Slice at) {
  const Wide2 centers = at(j.offset_x, j.offset_y);
  const Wide max_play = clamp(length(centers) * all(max_play_share), all(min_play_slops * s.slop),
                              all(max_play_slops * s.slop));
  Wide2 error{zero(), zero()};
  Wide deflection = zero();
  if ((j.rows & point) != 0) {
    error = pick(is_hinged(j, at), at(j.point_error_x, j.point_error_y), error);
    deflection = point_deflection(s, j, at);
  }
  if ((j.rows & lateral) != 0) {
    const Wide off_axis = at(j.lateral_error) * at(j.lateral_on);
    error = add(error, scale(at(j.lateral_row.b_x, j.lateral_row.b_y), off_axis));
    deflection = deflection + row_deflection(s, at(j.lateral_impulse), at(j.lateral_mass));
  }
  Wide gap;
  const Wide2 direction = direction_of(error, gap);
  const Wide spared = spared_error(s, j, at, j.gap_play, max_play, gap, deflection);
  at.set(j.offset_x, j.offset_y, sub(at(j.offset_x, j.offset_y), scale(direction, spared)));
  if ((j.rows & angular_limit) != 0)
    widen_limit(s, j, at, j.angular, j.angular_play, all(max_angular_play));
  if ((j.rows & linear_limit) != 0) widen_limit(s, j, at, j.linear, j.linear_play, max_play);
  update_jacobians(s, j, at);
}

/// How far a load has pushed a coordinate past its limit.
HWY_INLINE Wide limit_deflection(const SolverData& s, const DofLanes& f, Slice at) {
  const Wide outside = hn::Max(at(f.lower) - at(f.value), at(f.value) - at(f.upper));
  return clamp(outside, zero(), row_deflection(s, at(f.limit_impulse), at(f.mass)));
}

/// How much farther a spring has given than it would have, had it not been softened.
HWY_INLINE Wide spring_deflection(const DofLanes& f, Slice at) {
  return hn::Abs(at(f.spring_impulse)) * inverse_or_zero(at(f.spring_stiffness)) *
         at(f.spring_shortfall);
}

HWY_INLINE Wide widest_gap(const SolverData& s, const JointBatch& j, Slice at) {
  Wide gap = zero();
  if ((j.rows & point) != 0) {
    const Wide2 error = at(j.point_error_x, j.point_error_y);
    const Wide apart = length(error);
    gap = hn::IfThenElseZero(is_hinged(j, at), hn::Min(apart, point_deflection(s, j, at)));
    if ((j.rows & point_spring) != 0) gap = gap + apart * at(j.point_shortfall);
  }
  if ((j.rows & linear_spring) != 0) gap = hn::Max(gap, spring_deflection(j.linear, at));
  if ((j.rows & linear_limit) != 0) gap = hn::Max(gap, limit_deflection(s, j.linear, at));
  if ((j.rows & lateral) == 0) return gap;
  return hn::Max(gap, hn::Min(hn::Abs(at(j.lateral_error)),
                              row_deflection(s, at(j.lateral_impulse), at(j.lateral_mass))));
}

/// How fast each body swings on the joint: the turning of its arm on a hinge, or that of a rod or a
/// taut rope. A hinge with a motor, a damper or a lock is no pendulum, and does not count.
HWY_INLINE Wide2 swing_speeds(const SolverData& s, const JointBatch& j, Slice at) {
  const BodyPair v(s.velocity, j.bodies, at);
  Wide2 swing{zero(), zero()};
  if ((j.rows & point) != 0) {
    Mask free = is_hinged(j, at);
    if ((j.rows & any_angular) != 0) {
      const Wide resistance = at(j.angular.motor_max) + at(j.angular.spring_damping);
      free =
          hn::And(free, hn::And(resistance == zero(), at(j.angular.lower) < at(j.angular.upper)));
    }
    const auto on_arm = [&](Wide2 arm, Wide speed) HWY_ATTR {
      return hn::IfThenElseZero(hn::And(free, dot(arm, arm) > all(s.slop * s.slop)),
                                hn::Abs(speed));
    };
    swing = {on_arm(at(j.arm_a_x, j.arm_a_y), v.a.z), on_arm(at(j.arm_b_x, j.arm_b_y), v.b.z)};
  }
  if ((j.rows & linear_limit) == 0) return swing;
  const Mask taut = hn::And(at(j.linear_kind) == all(static_cast<float>(LinearKind::distance)),
                            at(j.linear.limit_impulse) != zero());
  const Wide across = cross(at(j.linear_row.b_x, j.linear_row.b_y), anchor_velocity(j, at, v));
  const Wide turning = hn::Abs(across) / hn::Max(at(j.linear.value), all(s.slop));
  return pick(taut, {turning, turning}, swing);
}

/// An error of the sub-step is closed against the joint's whole force, which makes energy. So it
/// weighs this much more than a contact's deflection.
constexpr float substep_error_weight = 8;

// The direct solver leaves no error of its own. One that is there came of a sub-step too long for
// what a contact did, or for how far a body turned. So it counts with the contacts' deflections,
// which only more sub-steps reduce.
HWY_INLINE void measure_substep_error(const SolverData& s, const JointBatch& j, Slice at,
                                      Wide deflection) {
  Wide error = zero();
  if ((j.rows & point) != 0) {
    const Wide2 apart = at(j.point_error_x, j.point_error_y);
    error = hn::IfThenElseZero(is_hinged(j, at), length(apart));
  }
  if ((j.rows & linear_limit) != 0) {
    const Wide value = at(j.linear.value);
    error = hn::Max(error, hn::Max(at(j.linear.lower) - value, value - at(j.linear.upper)));
  }
  if ((j.rows & lateral) != 0)
    error = hn::Max(error, hn::Abs(at(j.lateral_error)) * at(j.lateral_on));
  error = (error - deflection) * all(substep_error_weight);
  BodyPair most(s.contact_deflection, j.bodies, at);
  most.a.x = hn::Max(most.a.x, error);
  most.b.x = hn::Max(most.b.x, error);
  most.write(s.contact_deflection);
}

HWY_INLINE void measure_deflection(const SolverData& s, const JointBatch& j, Slice at) {
  Wide gap = widest_gap(s, j, at);
  if (s.joint_stiffening > 1) measure_substep_error(s, j, at, gap);
  const Wide2 swing = swing_speeds(s, j, at);
  Wide past_limit = zero();
  Wide past_lock = zero();
  if ((j.rows & angular_limit) != 0) {
    past_limit = limit_deflection(s, j.angular, at);
    past_lock = hn::IfThenElseZero(at(j.angular.lower) == at(j.angular.upper), past_limit);
  }
  if ((j.rows & shifted) != 0) {
    const Wide2 shift = at(j.shift_x, j.shift_y);
    gap = gap + past_lock * length(shift);  // at the anchors
  }
  if ((j.rows & angular_spring) != 0)
    past_lock = hn::Max(past_lock, spring_deflection(j.angular, at));
  const auto with = [&](const Wide4& most, Wide speed) HWY_ATTR {
    return Wide4{hn::Max(most.x, gap), hn::Max(most.y, past_lock), hn::Max(most.z, past_limit),
                 hn::Max(most.w, speed)};
  };
  BodyPair most(s.joint_deflection, j.bodies, at);
  most.a = with(most.a, swing.x);
  most.b = with(most.b, swing.y);
  most.write(s.joint_deflection);
}
