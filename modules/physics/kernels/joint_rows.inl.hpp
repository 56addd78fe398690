// The rows that all joints are made of.
//
// A row is a constraint C(x) = 0 with Jacobian J, so that dC/dt = J v, and effective mass
// m = 1 / (J M^-1 J^T). In the biased pass its accumulated impulse becomes
//
//   p' = scale (p - m (J v + rate C)),
//
// with the `Softness` of its spring, or of the joints' own if it is rigid. The relax pass solves
// the rigid rows again with rate 0 and scale 1. Jacobians are measured afresh in each sub-step.

/// The least that 1 - Kxy^2 / (Kxx Kyy) is taken to be: about ten times a float's rounding.
constexpr float min_point_determinant = 1e-6f;

/// (cos, sin) of an angle of at most about pi, from the Taylor series for its half.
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

/// The inverse masses that a joint's effective masses are made from; see `mass_split`.
HWY_INLINE Masses split_masses(const JointBatch& j, Slice at) {
  Masses m(j.bodies, at);
  if ((j.rows & locked) != 0) {
    m.a = {hn::Max(m.a.x, at(j.least_mass_a)), hn::Max(m.a.y, at(j.least_mass_a))};
    m.b = {hn::Max(m.b.x, at(j.least_mass_b)), hn::Max(m.b.y, at(j.least_mass_b))};
  }
  if ((j.rows & crowded) == 0) return m;
  m.a = scale(m.a, at(j.split_a));
  m.b = scale(m.b, at(j.split_b));
  m.angular_a = m.angular_a * at(j.split_a);
  m.angular_b = m.angular_b * at(j.split_b);
  return m;
}

/// A row with J v = dot(b, vb) + angular_b wb - dot(a, va) - angular_a wa.
struct LinearRow {
  Wide2 a;
  Wide angular_a;
  Wide2 b;
  Wide angular_b;

  [[nodiscard]] HWY_INLINE Wide speed(const BodyPair& v) const {
    return dot(b, v.b.xy()) - dot(a, v.a.xy()) + v.angular(angular_a, angular_b);
  }
  HWY_INLINE void apply(BodyPair& v, Wide impulse) const {
    v.apply(scale(a, impulse), angular_a * impulse, scale(b, impulse), angular_b * impulse);
  }
  [[nodiscard]] HWY_INLINE Wide mass(const Masses& m) const {
    return inverse_or_zero(dot(m.a, times(a, a)) + dot(m.b, times(b, b)) +
                           m.angular(angular_a, angular_a, angular_b, angular_b));
  }
};

HWY_INLINE LinearRow load_row(const JacobianLanes& j, Slice at) {
  return {at(j.a_x, j.a_y), at(j.angular_a), at(j.b_x, j.b_y), at(j.angular_b)};
}

HWY_INLINE void store_row(const LinearRow& row, JacobianLanes& j, Slice at) {
  at.set(j.a_x, j.a_y, row.a);
  at.set(j.b_x, j.b_y, row.b);
  at.set(j.angular_a, j.angular_b, {row.angular_a, row.angular_b});
}

/// The coordinate angle b - ratio * angle a.
struct AngularRow {
  Wide ratio;

  [[nodiscard]] HWY_INLINE Wide speed(const BodyPair& v) const { return v.b.z - ratio * v.a.z; }
  HWY_INLINE void apply(BodyPair& v, Wide impulse) const {
    v.apply_angular(ratio * impulse, impulse);
  }
};

template <class Row>
HWY_INLINE void set_impulse(const Row& row, BodyPair& v, Lanes& stored, Slice at, Wide impulse) {
  const Wide change = impulse - at(stored);
  at.set(stored, impulse);
  row.apply(v, change);
}

/// Spring: p' = -(stiffness C + damping v'), where v' = J v + (p' - p) / m, with a bounded impulse.
template <class Row>
HWY_INLINE void solve_spring(const Row& row, DofLanes& f, Slice at, BodyPair& v) {
  const Wide mass = at(f.mass);
  const Wide damping = at(f.spring_damping);
  const Wide share = inverse_or_zero(mass + damping);
  const Wide impulse = damping * share * (at(f.spring_impulse) - mass * row.speed(v)) -
                       mass * share * at(f.spring_stiffness) * (at(f.value) - at(f.spring_target));
  set_impulse(row, v, f.spring_impulse, at,
              clamp(impulse, neg(at(f.spring_max)), at(f.spring_max)));
}

/// A motor aims no farther than the limit that it drives toward, since a strong one would overpower
/// that. From beyond it, it comes back at up to its own speed.
HWY_INLINE Wide speed_within_limit(const SolverData& s, const DofLanes& f, Slice at) {
  const Wide speed = at(f.motor_speed);
  const Wide stop = pick(speed > zero(), at(f.upper), at(f.lower));
  const Wide reaching = (stop - at(f.value)) * all(s.rate);
  return pick(speed == zero(), speed, clamp(reaching, neg(hn::Abs(speed)), hn::Abs(speed)));
}

/// Motor: J v = speed, with a bounded impulse.
template <class Row>
HWY_INLINE void solve_motor(const Row& row, DofLanes& f, Slice at, BodyPair& v, Wide speed) {
  const Wide impulse = at(f.motor_impulse) - at(f.mass) * (row.speed(v) - speed);
  set_impulse(row, v, f.motor_impulse, at, clamp(impulse, neg(at(f.motor_max)), at(f.motor_max)));
}

/// The impulse, never negative, that keeps `separation` from going below 0, as at a contact.
/// `halting` would stop it dead. While it is open, the old impulse must still leak away as the
/// spring's would: where the row holds far more than its own mass, nothing else would take it off
/// in time, and it would go on pushing the bodies apart.
template <bool Biased>
HWY_INLINE Wide stop_impulse(const SolverData& s, Wide separation, Wide old, Wide halting,
                             Wide mass) {
  const Wide reaching = halting - mass * hn::Max(separation, zero()) * all(s.rate);
  if (!Biased) return hn::Max(reaching, zero());
  const Wide leak = hn::Max(old, zero()) * all(1 - s.joint.scale);
  const Wide soft = all(s.joint.scale) * (halting - mass * separation * all(s.joint.rate));
  return hn::Max(pick(separation > zero(), reaching - leak, soft), zero());
}

/// Limit: lower <= value <= upper. At most one of the two stops pushes, so they share an impulse.
/// A lock is a plain equality. As two stops it would be relaxed in one direction only, and would
/// lose half of the damping that keeps it stable.
template <bool Biased, class Row>
HWY_INLINE void solve_limit(const SolverData& s, const Row& row, DofLanes& f, Slice at,
                            BodyPair& v) {
  const Wide mass = at(f.mass);
  const Wide old = at(f.limit_impulse);
  const Wide halting = old - mass * row.speed(v);
  const Wide up = stop_impulse<Biased>(s, at(f.value) - at(f.lower), old, halting, mass);
  const Wide down =
      stop_impulse<Biased>(s, at(f.upper) - at(f.value), neg(old), neg(halting), mass);
  const Wide locking =
      Biased
          ? all(s.joint.scale) * (halting - mass * (at(f.value) - at(f.lower)) * all(s.joint.rate))
          : halting;
  set_impulse(row, v, f.limit_impulse, at, pick(at(f.lower) == at(f.upper), locking, up - down));
}

template <bool Biased, class Row>
HWY_INLINE void solve_dof(const SolverData& s, const Row& row, DofLanes& f, Slice at, BodyPair& v,
                          bool spring, bool motor, bool limit) {
  if (Biased && spring) solve_spring(row, f, at, v);
  if (motor) solve_motor(row, f, at, v, limit ? speed_within_limit(s, f, at) : at(f.motor_speed));
  if (limit) solve_limit<Biased>(s, row, f, at, v);
}

/// Point on line: C = dot(perp(axis), d), where d runs from anchor a to anchor b. The axis turns
/// with a, so a's moment arm reaches to b's anchor: cross(ra + d, perp(axis)).
template <bool Biased>
HWY_INLINE void solve_lateral(const SolverData& s, JointBatch& j, Slice at, BodyPair& v) {
  const LinearRow row = load_row(j.lateral_row, at);
  const Wide residual =
      Biased ? row.speed(v) + all(s.joint.rate) * at(j.lateral_error) : row.speed(v);
  const Wide impulse = at(j.lateral_impulse) - at(j.lateral_mass) * residual;
  set_impulse(row, v, j.lateral_impulse, at, Biased ? impulse * all(s.joint.scale) : impulse);
}

HWY_INLINE void apply_at_anchors(const JointBatch& j, Slice at, BodyPair& v, Wide2 impulse) {
  v.apply(impulse, cross(at(j.arm_a_x, j.arm_a_y), impulse), impulse,
          cross(at(j.arm_b_x, j.arm_b_y), impulse));
}

HWY_INLINE Wide2 anchor_velocity(const JointBatch& j, Slice at, const BodyPair& v) {
  return add(v.linear(), perp(sub(scale(at(j.arm_b_x, j.arm_b_y), v.b.z),
                                  scale(at(j.arm_a_x, j.arm_a_y), v.a.z))));
}

HWY_INLINE Wide2 times_point_mass(const JointBatch& j, Slice at, Wide2 v) {
  return {dot(at(j.point_mass_xx, j.point_mass_xy), v),
          dot(at(j.point_mass_xy, j.point_mass_yy), v)};
}

HWY_INLINE void set_point_impulse(JointBatch& j, Slice at, BodyPair& v, Wide2 impulse) {
  const Wide most = at(j.point_max);
  const Mask too_strong = dot(impulse, impulse) > most * most;
  if (!hn::AllFalse(tag, too_strong))
    impulse = pick(too_strong, scale(impulse, most / length(impulse)), impulse);
  apply_at_anchors(j, at, v, sub(impulse, at(j.point_impulse_x, j.point_impulse_y)));
  at.set(j.point_impulse_x, j.point_impulse_y, impulse);
}

/// Point to point, both axes at once, with a bounded impulse:
///
///   C = xb + rb - xa - ra,   J v = vb + wb perp(rb) - va - wa perp(ra),
///   K = (1/ma + 1/mb) I + perp(ra) perp(ra)^T / Ia + perp(rb) perp(rb)^T / Ib.
template <bool Biased>
HWY_INLINE void solve_point(JointBatch& j, Slice at, BodyPair& v) {
  Wide2 residual = anchor_velocity(j, at, v);
  if (Biased)
    residual = add(residual, scale(at(j.point_error_x, j.point_error_y), at(j.point_rate)));
  const Wide2 old = at(j.point_impulse_x, j.point_impulse_y);
  const Wide2 exact = sub(old, times_point_mass(j, at, residual));
  const Wide2 impulse = Biased ? scale(exact, at(j.point_scale)) : exact;
  set_point_impulse(j, at, v, pick(at(j.point_scale) > zero(), impulse, old));
}

/// A spring between the anchors: p' = -(stiffness C + damping v'), where v' = J v + K (p' - p).
/// With M the inverse of K, that is (M + damping) (p' - p) = -M (p + stiffness C + damping J v).
HWY_INLINE void solve_point_spring(JointBatch& j, Slice at, BodyPair& v) {
  const Wide2 old = at(j.point_impulse_x, j.point_impulse_y);
  const Wide damping = at(j.point_damping);
  const Wide2 unbalanced =
      add(add(old, scale(at(j.point_error_x, j.point_error_y), at(j.point_stiffness))),
          scale(anchor_velocity(j, at, v), damping));

  // Both sides are divided by about the matrix's trace, which keeps its determinant in range.
  const Wide unit = inverse_or_zero(at(j.point_mass_xx) + at(j.point_mass_yy) + damping);
  const Wide xx = (at(j.point_mass_xx) + damping) * unit;
  const Wide yy = (at(j.point_mass_yy) + damping) * unit;
  const Wide xy = at(j.point_mass_xy) * unit;
  const Wide2 right = times_point_mass(j, at, scale(unbalanced, unit));
  const Wide2 change = scale({yy * right.x - xy * right.y, xx * right.y - xy * right.x},
                             inverse_or_zero(xx * yy - xy * xy));
  set_point_impulse(j, at, v, pick(at(j.point_scale) > zero(), old, sub(old, change)));
}

template <bool Biased>
HWY_INLINE void solve_joint(const SolverData& s, JointBatch& j, Slice at) {
  const auto has = [rows = j.rows](JointRow row) { return (rows & row) != 0; };
  BodyPair v(s.velocity, j.bodies, at);
  if (has(any_angular))
    solve_dof<Biased>(s, AngularRow{at(j.angular_ratio)}, j.angular, at, v, has(angular_spring),
                      has(angular_motor), has(angular_limit));
  if (has(any_linear))
    solve_dof<Biased>(s, load_row(j.linear_row, at), j.linear, at, v, has(linear_spring),
                      has(linear_motor), has(linear_limit));
  if (Biased && has(point_spring)) solve_point_spring(j, at, v);
  if (has(lateral)) solve_lateral<Biased>(s, j, at, v);
  if (has(point)) solve_point<Biased>(j, at, v);
  v.write(s.velocity);
}

HWY_INLINE Wide dof_impulse(const DofLanes& f, Slice at) {
  return at(f.spring_impulse) + at(f.motor_impulse) + at(f.limit_impulse);
}

/// Applies `sign` times the impulses of the rows whose Jacobians turn with the bodies.
HWY_INLINE void apply_turning_rows(const JointBatch& j, Slice at, BodyPair& v, Wide sign) {
  if ((j.rows & point) != 0)
    apply_at_anchors(j, at, v, scale(at(j.point_impulse_x, j.point_impulse_y), sign));
  if ((j.rows & any_linear) != 0)
    load_row(j.linear_row, at).apply(v, dof_impulse(j.linear, at) * sign);
  if ((j.rows & lateral) != 0) load_row(j.lateral_row, at).apply(v, at(j.lateral_impulse) * sign);
}

HWY_INLINE Wide2 direction_of(Wide2 v, Wide& size) {
  size = length(v);
  return scale(v, hn::IfThenElseZero(size > all(tiny_length), all(1) / size));
}

// The linear coordinate, with d from anchor a to anchor b, and u a unit vector along each rope:
//
//   along an axis   C = dot(d, axis)
//   distance        C = |d|, which is the same with the axis along d
//   pulley          C = length a + ratio length b,   J v = dot(ua, va) + ratio dot(ub, vb) + ...
//   rack            C = dot(xb, axis) + ratio angle a
HWY_INLINE void update_linear_rows(JointBatch& j, Slice at, const BodyPair& displacement,
                                   Wide2 apart, Wide2 turned_axis) {
  const auto is = [&](LinearKind kind)
                      HWY_ATTR { return at(j.linear_kind) == all(static_cast<float>(kind)); };
  const Wide2 arm_a = at(j.arm_a_x, j.arm_a_y);
  const Wide2 arm_b = at(j.arm_b_x, j.arm_b_y);
  const Wide2 lever_a = add(arm_a, apart);
  const Masses m = split_masses(j, at);

  Wide distance;
  const Wide2 axis = pick(is(LinearKind::distance), direction_of(apart, distance), turned_axis);
  LinearRow row{axis, cross(lever_a, axis), axis, cross(arm_b, axis)};
  Wide value = dot(apart, axis);
  if ((j.rows & pulley) != 0) {
    const Wide ratio = at(j.linear_ratio);
    Wide length_a;
    Wide length_b;
    const Wide2 up = scale(
        direction_of(add(add(at(j.rope_a_x, j.rope_a_y), displacement.a.xy()), arm_a), length_a),
        all(-1));
    const Wide2 down = scale(
        direction_of(add(add(at(j.rope_b_x, j.rope_b_y), displacement.b.xy()), arm_b), length_b),
        ratio);
    const Mask rope = is(LinearKind::pulley);
    const Mask rack = is(LinearKind::rack);
    row = {pick(rope, up, pick(rack, Wide2{zero(), zero()}, row.a)),
           pick(rope, cross(arm_a, up), pick(rack, neg(ratio), row.angular_a)),
           pick(rope, down, pick(rack, at(j.axis_x, j.axis_y), row.b)),
           pick(rope, cross(arm_b, down), hn::IfThenZeroElse(rack, row.angular_b))};
    value = pick(rope, length_a + ratio * length_b,
                 pick(rack, at(j.start_translation) + row.speed(displacement), value));
  }
  store_row(row, j.linear_row, at);
  at.set(j.linear.value, j.linear.mass, {value, row.mass(m)});

  const Wide2 across = perp(turned_axis);
  const LinearRow lateral_row{across, cross(lever_a, across), across, cross(arm_b, across)};
  store_row(lateral_row, j.lateral_row, at);
  at.set(j.lateral_error, j.lateral_mass,
         {dot(apart, across), lateral_row.mass(m) * at(j.lateral_on)});
}

/// Brings the arms, errors and effective masses up to date with how far the bodies have moved.
HWY_INLINE void update_jacobians(const SolverData& s, JointBatch& j, Slice at) {
  const BodyPair displacement(s.displacement, j.bodies, at);
  const Wide2 rotation_a = rotation_by(displacement.a.z);
  const Wide2 a = rotate(rotation_a, at(j.start_a_x, j.start_a_y));
  const Wide2 b = rotate(rotation_by(displacement.b.z), at(j.start_b_x, j.start_b_y));
  const Wide2 apart = add(add(at(j.offset_x, j.offset_y), displacement.linear()), sub(b, a));
  at.set(j.arm_a_x, j.arm_a_y, a);
  at.set(j.arm_b_x, j.arm_b_y, b);

  if ((j.rows & point) != 0) {
    // Dividing by the diagonal first keeps the determinant in range for any mass.
    const Masses m = split_masses(j, at);
    const Wide x = inverse_or_zero(m.a.x + m.b.x + m.angular(a.y, a.y, b.y, b.y));
    const Wide y = inverse_or_zero(m.a.y + m.b.y + m.angular(a.x, a.x, b.x, b.x));
    const Wide coupling = m.angular(a.x, a.y, b.x, b.y);
    const Wide gain =
        all(1) / hn::Max(all(1) - (coupling * x) * (coupling * y), all(min_point_determinant));
    at.set(j.point_mass_xx, j.point_mass_yy, {x * gain, y * gain});
    at.set(j.point_mass_xy, coupling * x * y * gain);
    at.set(j.point_error_x, j.point_error_y, apart);
  }
  if ((j.rows & any_angular) != 0)
    at.set(j.angular.value,
           at(j.start_angle) + AngularRow{at(j.angular_ratio)}.speed(displacement));
  if ((j.rows & (any_linear | lateral)) != 0)
    update_linear_rows(j, at, displacement, apart, rotate(rotation_a, at(j.axis_x, j.axis_y)));
}
