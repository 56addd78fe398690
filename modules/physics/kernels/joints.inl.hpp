// The parts that all joints are made of. Each is solved in the push pass with its error fed back,
// and the rigid ones again in the relax pass without.

/// (cos, sin) of an angle of at most about pi, from the series for its half.
HWY_INLINE Wide2 rotation_by(Wide angle) {
  const Wide x = clamp(angle * all(0.5f), all(-2), all(2));
  const Wide q = x * x;
  const Wide sine =
      x + x * q *
              (all(-1.0f / 6) +
               q * (all(1.0f / 120) + q * (all(-1.0f / 5040) + q * all(1.0f / 362880))));
  const Wide cosine =
      all(1) +
      q * (all(-0.5f) + q * (all(1.0f / 24) + q * (all(-1.0f / 720) + q * all(1.0f / 40320))));
  return {all(1) - all(2) * sine * sine, all(2) * sine * cosine};
}

/// A coordinate that moves the bodies along directions.
struct LinearRow {
  Wide2 a;
  Wide turn_a;
  Wide2 b;
  Wide turn_b;

  [[nodiscard]] HWY_INLINE Wide speed(const Couple& v) const {
    return dot(b, v.b.xy()) - dot(a, v.a.xy()) + v.angular(turn_a, turn_b);
  }
  HWY_INLINE void apply(Couple& v, Wide impulse) const {
    v.apply(scale(a, impulse), turn_a * impulse, scale(b, impulse), turn_b * impulse);
  }
  [[nodiscard]] HWY_INLINE Wide mass(const Masses& m) const {
    return inverse_or_zero(m.a * dot(a, a) + m.b * dot(b, b) +
                           m.angular(turn_a, turn_a, turn_b, turn_b));
  }
};

HWY_INLINE LinearRow load_row(const JacobianLanes& j, Slice at) {
  return {at(j.a_x, j.a_y), at(j.turn_a), at(j.b_x, j.b_y), at(j.turn_b)};
}

HWY_INLINE void store_row(const LinearRow& row, JacobianLanes& j, Slice at) {
  at.set(j.a_x, j.a_y, row.a);
  at.set(j.b_x, j.b_y, row.b);
  at.set(j.turn_a, j.turn_b, {row.turn_a, row.turn_b});
}

/// The coordinate angle b - ratio * angle a.
struct AngularRow {
  Wide ratio;

  [[nodiscard]] HWY_INLINE Wide speed(const Couple& v) const { return v.b.z - ratio * v.a.z; }
  HWY_INLINE void apply(Couple& v, Wide impulse) const { v.twist(ratio * impulse, impulse); }
};

template <class Row>
HWY_INLINE void set_impulse(const Row& row, Couple& v, Lanes& stored, Slice at, Wide impulse) {
  const Wide change = impulse - at(stored);
  at.set(stored, impulse);
  row.apply(v, change);
}

/// Spring: speed + rate * (value - target) = 0, softly, with a bounded impulse.
template <class Row>
HWY_INLINE void solve_spring(const Row& row, FreedomLanes& f, Slice at, Couple& v) {
  const Wide excess = row.speed(v) + at(f.spring_rate) * (at(f.value) - at(f.spring_target));
  const Wide impulse = at(f.spring_scale) * (at(f.spring_impulse) - at(f.mass) * excess);
  set_impulse(row, v, f.spring_impulse, at,
              clamp(impulse, neg(at(f.spring_max)), at(f.spring_max)));
}

/// Motor: speed = motor speed, with a bounded impulse.
template <class Row>
HWY_INLINE void solve_motor(const Row& row, FreedomLanes& f, Slice at, Couple& v) {
  const Wide impulse = at(f.motor_impulse) - at(f.mass) * (row.speed(v) - at(f.motor_speed));
  set_impulse(row, v, f.motor_impulse, at, clamp(impulse, neg(at(f.motor_max)), at(f.motor_max)));
}

/// The impulse, never negative, that keeps `gap` from going below 0, as at a contact.
template <bool Push>
HWY_INLINE Wide stop_impulse(const Solver& s, Wide gap, Wide unstopped, Wide mass) {
  const Wide reaching = unstopped - mass * hn::Max(gap, zero()) * all(s.rate);
  if (!Push) return hn::Max(reaching, zero());
  const Wide springy = all(s.joint.scale) * (unstopped - mass * gap * all(s.joint.rate));
  return hn::Max(pick(gap > zero(), reaching, springy), zero());
}

/// Limit: lower <= value <= upper. At most one of the two stops pushes, so they share an impulse.
template <bool Push, class Row>
HWY_INLINE void solve_limit(const Solver& s, const Row& row, FreedomLanes& f, Slice at, Couple& v) {
  const Wide mass = at(f.mass);
  const Wide halting = at(f.limit_impulse) - mass * row.speed(v);
  const Wide up = stop_impulse<Push>(s, at(f.value) - at(f.lower), halting, mass);
  const Wide down = stop_impulse<Push>(s, at(f.upper) - at(f.value), neg(halting), mass);
  set_impulse(row, v, f.limit_impulse, at, up - down);
}

template <bool Push, class Row>
HWY_INLINE void solve_freedom(const Solver& s, const Row& row, FreedomLanes& f, Slice at, Couple& v,
                              bool spring, bool motor, bool limit) {
  if (Push && spring) solve_spring(row, f, at, v);
  if (motor) solve_motor(row, f, at, v);
  if (limit) solve_limit<Push>(s, row, f, at, v);
}

/// Side: dot(perp(axis), anchor b - anchor a) = 0.
template <bool Push>
HWY_INLINE void solve_side(const Solver& s, JointBatch& j, Slice at, Couple& v) {
  const LinearRow row = load_row(j.side_row, at);
  const Wide excess = Push ? row.speed(v) + all(s.joint.rate) * at(j.side_error) : row.speed(v);
  const Wide impulse = at(j.side_impulse) - at(j.side_mass) * excess;
  set_impulse(row, v, j.side_impulse, at, Push ? impulse * all(s.joint.scale) : impulse);
}

HWY_INLINE void apply_at_anchors(const JointBatch& j, Slice at, Couple& v, Wide2 impulse) {
  v.apply(impulse, cross(at(j.arm_a_x, j.arm_a_y), impulse), impulse,
          cross(at(j.arm_b_x, j.arm_b_y), impulse));
}

/// Point: anchor b - anchor a = 0, both axes at once, with a bounded impulse.
template <bool Push>
HWY_INLINE void solve_point(JointBatch& j, Slice at, Couple& v) {
  Wide2 excess = add(v.linear(), perp(sub(scale(at(j.arm_b_x, j.arm_b_y), v.b.z),
                                          scale(at(j.arm_a_x, j.arm_a_y), v.a.z))));
  if (Push) excess = add(excess, scale(at(j.point_error_x, j.point_error_y), at(j.point_rate)));
  const Wide2 old = at(j.point_impulse_x, j.point_impulse_y);
  Wide2 impulse = sub(old, {dot(at(j.point_mass_xx, j.point_mass_xy), excess),
                            dot(at(j.point_mass_xy, j.point_mass_yy), excess)});
  impulse =
      Push ? scale(impulse, at(j.point_scale)) : pick(at(j.point_rigid) > zero(), impulse, old);

  const Wide most = at(j.point_max);
  const Mask too_strong = dot(impulse, impulse) > most * most;
  if (!hn::AllFalse(tag, too_strong))
    impulse = pick(too_strong, scale(impulse, most / hn::Sqrt(dot(impulse, impulse))), impulse);
  at.set(j.point_impulse_x, j.point_impulse_y, impulse);
  apply_at_anchors(j, at, v, sub(impulse, old));
}

template <bool Push>
HWY_INLINE void solve_joint(const Solver& s, JointBatch& j, Slice at) {
  const auto has = [parts = j.parts](Part part) { return (parts & part) != 0; };
  Couple v(s.velocity, j.ends, at);
  if (has(any_turn))
    solve_freedom<Push>(s, AngularRow{at(j.turn_ratio)}, j.turn, at, v, has(turn_spring),
                        has(turn_motor), has(turn_limit));
  if (has(any_slide))
    solve_freedom<Push>(s, load_row(j.slide_row, at), j.slide, at, v, has(slide_spring),
                        has(slide_motor), has(slide_limit));
  if (has(side)) solve_side<Push>(s, j, at, v);
  if (has(point)) solve_point<Push>(j, at, v);
  v.write(s.velocity);
}

HWY_INLINE Wide total_impulse(const FreedomLanes& f, Slice at) {
  return at(f.spring_impulse) + at(f.motor_impulse) + at(f.limit_impulse);
}

/// Applies `sign` times the impulses of the rows whose Jacobians turn with the bodies.
HWY_INLINE void apply_turning_rows(const JointBatch& j, Slice at, Couple& v, Wide sign) {
  if ((j.parts & point) != 0)
    apply_at_anchors(j, at, v, scale(at(j.point_impulse_x, j.point_impulse_y), sign));
  if ((j.parts & any_slide) != 0)
    load_row(j.slide_row, at).apply(v, total_impulse(j.slide, at) * sign);
  if ((j.parts & side) != 0) load_row(j.side_row, at).apply(v, at(j.side_impulse) * sign);
}

HWY_INLINE Wide2 direction_of(Wide2 v, Wide& size) {
  size = hn::Sqrt(dot(v, v));
  return scale(v, hn::IfThenElseZero(size > all(1e-12f), all(1) / size));
}

HWY_INLINE void measure_slide(JointBatch& j, Slice at, const Couple& moved, Wide2 apart,
                              Wide2 turned_axis) {
  const auto is = [&](Slide kind)
                      HWY_ATTR { return at(j.slide_kind) == all(static_cast<float>(kind)); };
  const Wide2 arm_a = at(j.arm_a_x, j.arm_a_y);
  const Wide2 arm_b = at(j.arm_b_x, j.arm_b_y);
  const Wide2 lever_a = add(arm_a, apart);
  const Masses m(j.ends, at);

  Wide length;
  const Wide2 axis = pick(is(Slide::distance), direction_of(apart, length), turned_axis);
  LinearRow row{axis, cross(lever_a, axis), axis, cross(arm_b, axis)};
  Wide value = dot(apart, axis);
  if ((j.parts & pulley) != 0) {
    const Wide ratio = at(j.slide_ratio);
    Wide length_a;
    Wide length_b;
    const Wide2 up = scale(
        direction_of(add(add(at(j.rope_a_x, j.rope_a_y), moved.a.xy()), arm_a), length_a), all(-1));
    const Wide2 down = scale(
        direction_of(add(add(at(j.rope_b_x, j.rope_b_y), moved.b.xy()), arm_b), length_b), ratio);
    const Mask rope = is(Slide::pulley);
    const Mask rack = is(Slide::rack);
    row = {pick(rope, up, pick(rack, Wide2{zero(), zero()}, row.a)),
           pick(rope, cross(arm_a, up), pick(rack, neg(ratio), row.turn_a)),
           pick(rope, down, pick(rack, at(j.axis_x, j.axis_y), row.b)),
           pick(rope, cross(arm_b, down), hn::IfThenZeroElse(rack, row.turn_b))};
    value = pick(rope, length_a + ratio * length_b,
                 pick(rack, at(j.start_slide) + row.speed(moved), value));
  }
  store_row(row, j.slide_row, at);
  at.set(j.slide.value, j.slide.mass, {value, row.mass(m)});

  const Wide2 across = perp(turned_axis);
  const LinearRow side_row{across, cross(lever_a, across), across, cross(arm_b, across)};
  store_row(side_row, j.side_row, at);
  at.set(j.side_error, j.side_mass, {dot(apart, across), side_row.mass(m) * at(j.side_on)});
}

/// Brings the arms, errors and effective masses up to date with how far the bodies have moved.
HWY_INLINE void measure_joint(const Solver& s, JointBatch& j, Slice at) {
  const Couple moved(s.moved, j.ends, at);
  const Wide2 turn_a = rotation_by(moved.a.z);
  const Wide2 a = rotate(turn_a, at(j.start_a_x, j.start_a_y));
  const Wide2 b = rotate(rotation_by(moved.b.z), at(j.start_b_x, j.start_b_y));
  const Wide2 apart = add(add(at(j.offset_x, j.offset_y), moved.linear()), sub(b, a));
  at.set(j.arm_a_x, j.arm_a_y, a);
  at.set(j.arm_b_x, j.arm_b_y, b);

  if ((j.parts & point) != 0) {
    // Dividing by the diagonal first keeps the determinant in range for any mass.
    const Masses m(j.ends, at);
    const Wide x = inverse_or_zero(m.along(a.y, a.y, b.y, b.y));
    const Wide y = inverse_or_zero(m.along(a.x, a.x, b.x, b.x));
    const Wide link = m.angular(a.x, a.y, b.x, b.y);
    const Wide gain = all(1) / hn::Max(all(1) - (link * x) * (link * y), all(1e-6f));
    at.set(j.point_mass_xx, j.point_mass_yy, {x * gain, y * gain});
    at.set(j.point_mass_xy, link * x * y * gain);
    at.set(j.point_error_x, j.point_error_y, apart);
  }
  if ((j.parts & any_turn) != 0)
    at.set(j.turn.value, at(j.start_angle) + AngularRow{at(j.turn_ratio)}.speed(moved));
  if ((j.parts & (any_slide | side)) != 0)
    measure_slide(j, at, moved, apart, rotate(turn_a, at(j.axis_x, j.axis_y)));
}

HWY_INLINE void warm_joint(const Solver& s, const JointBatch& j, Slice at) {
  Couple unforced(s.unforced, j.ends, at);
  apply_turning_rows(j, at, unforced, all(-1));
  if ((j.parts & any_turn) != 0)
    AngularRow{at(j.turn_ratio)}.apply(unforced, neg(total_impulse(j.turn, at)));
  unforced.write(s.unforced);
}

HWY_INLINE void prepare_joint(const Solver& s, JointBatch& j, Slice at) {
  load_masses(s, j.ends, at);
  measure_joint(s, j, at);
  if ((j.parts & any_turn) != 0) {
    const Wide ratio = at(j.turn_ratio);
    at.set(j.turn.mass, inverse_or_zero(Masses(j.ends, at).angular(ratio, ratio, all(1), all(1))));
  }
  warm_joint(s, j, at);
}

// The next warm start must act along the new Jacobians, so `unforced` takes up the difference.
HWY_INLINE void relax_joint(const Solver& s, JointBatch& j, Slice at) {
  Couple unforced(s.unforced, j.ends, at);
  Couple shift = unforced;
  shift.a = shift.b = {zero(), zero(), zero(), zero()};
  apply_turning_rows(j, at, shift, all(1));
  measure_joint(s, j, at);
  apply_turning_rows(j, at, shift, all(-1));
  unforced.a = {unforced.a.x + shift.a.x, unforced.a.y + shift.a.y, unforced.a.z + shift.a.z,
                zero()};
  unforced.b = {unforced.b.x + shift.b.x, unforced.b.y + shift.b.y, unforced.b.z + shift.b.z,
                zero()};
  unforced.write(s.unforced);
  solve_joint<false>(s, j, at);
}

constexpr Pass prepare_joints = each_slice<&Solver::joints, prepare_joint>;
constexpr Pass push_joints = each_slice<&Solver::joints, solve_joint<true>>;
constexpr Pass relax_joints = each_slice<&Solver::joints, relax_joint>;
constexpr Pass warm_joints = each_slice<&Solver::joints, warm_joint>;
