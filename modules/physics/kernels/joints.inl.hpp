// The passes over joints.

HWY_INLINE Mask load_hinge(const JointSources& from, const SolverData& s, JointBatch& j, Slice at) {
  const auto quad = [](std::size_t offset) {
    return static_cast<std::uint32_t>(offset / sizeof(float));
  };
  const Line<> joint(records_at(from.joints, &j.joint[at.first]));
  const FirstLine a(records_at(from.bodies, &from.body_a[at.first]));
  const FirstLine b(records_at(from.bodies, &from.body_b[at.first]));
  const auto arm = [](const Wide4& pose, Wide2 anchor)
                       HWY_ATTR { return rotate(pose.xy(), sub(anchor, pose.zw())); };
  const Wide4 anchors = joint[quad(offsetof(JointQuads, anchors))];
  at.set(j.start_a_x, j.start_a_y, arm(a[pose_quad], anchors.xy()));
  at.set(j.start_b_x, j.start_b_y, arm(b[pose_quad], anchors.zw()));
  at.set(j.offset_x, j.offset_y, between_centers(b.rows(center_quad), a.rows(center_quad)));

  // How many times softer, in frequency, it is than when it was last solved.
  const Mask stored = at.mask(j.stored);
  const Wide4 play = joint[quad(offsetof(JointQuads, play))];
  const Wide slowing =
      pick(play.x > zero(), play.x * all(s.time) / all(s.joint_stiffening), all(1));
  // A row that is softened keeps its energy and not its force, which in a redundant joint may be
  // far more than any load.
  const Wide warm_time = all(s.time) / hn::Max(slowing, all(1));
  if ((j.rows & (any_angular | any_linear | lateral)) != 0) at.set(j.warm_time, warm_time);
  if ((j.rows & stiffened) != 0) {
    // The stretch keeps its force as the spring stiffens, and its energy as it softens. Neither way
    // does its energy rise.
    at.set(j.stretch_factor, j.gap_play, {hn::Min(slowing, slowing * slowing), play.y});
    at.set(j.angular_play, j.linear_play, play.zw());
  }

  if ((j.rows & point) != 0) {
    constexpr std::uint32_t point_bit = std::uint32_t{point} << joint_rows_shift;
    const Mask hinged =
        hn::And(stored, has_bits(joint[quad(offsetof(JointQuads, kind))].x, point_bit, point_bit));
    at.set(j.point_rate, j.point_scale,
           {all(s.joint.rate), hn::IfThenElseZero(hinged, all(s.joint.scale))});
    at.set(j.point_max, all(std::numeric_limits<float>::max() * s.time));
    at.set(j.point_impulse_x, j.point_impulse_y,
           scale(joint[quad(offsetof(JointQuads, forces))].xy(),
                 hn::IfThenElseZero(stored, warm_time)));
  }
  return hn::Max(dot(anchors.xy(), anchors.xy()), dot(anchors.zw(), anchors.zw())) >
         all(far_anchor * far_anchor);
}

LaneSet load_hinges(const JointSources& from, const SolverData& s, JointBatch& j) {
  LaneSet far = 0;
  for (Slice at{0}; at.first < j.count; at.first += width)
    far |= at.lanes(load_hinge(from, s, j, at));
  return far & j.stored;
}

HWY_INLINE void warm_joint(const SolverData& s, const JointBatch& j, Slice at) {
  BodyPair free_velocity(s.free_velocity, j.bodies, at);
  apply_turning_rows(j, at, free_velocity, all(-1));
  if ((j.rows & any_angular) != 0)
    AngularRow{at(j.angular_ratio)}.apply(free_velocity, neg(dof_impulse(j.angular, at)));
  free_velocity.write(s.free_velocity);
}

HWY_INLINE void add_to_totals(const SolverData&, JointBatch& j, Slice at) {
  if ((j.rows & breakable) == 0) return;
  Wide2 total = at(j.total_x, j.total_y);
  if ((j.rows & point) != 0) total = add(total, at(j.point_impulse_x, j.point_impulse_y));
  if ((j.rows & any_linear) != 0)
    total = add(total, scale(at(j.linear_row.b_x, j.linear_row.b_y), dof_impulse(j.linear, at)));
  if ((j.rows & lateral) != 0)
    total = add(total, scale(at(j.lateral_row.b_x, j.lateral_row.b_y), at(j.lateral_impulse)));
  at.set(j.total_x, j.total_y, total);
  if ((j.rows & any_angular) != 0)
    at.set(j.total_torque, at(j.total_torque) + dof_impulse(j.angular, at));
}

HWY_INLINE void prepare_joint(const SolverData& s, JointBatch& j, Slice at) {
  load_masses(s, j.bodies, at);
  update_jacobians(s, j, at);
  if ((j.rows & any_angular) != 0) {
    const Wide ratio = at(j.angular_ratio);
    at.set(j.angular.mass,
           inverse_or_zero(split_masses(j, at).angular(ratio, ratio, all(1), all(1))));
  }
  if ((j.rows & stiffened) != 0) take_out_play(s, j, at);
  if ((j.rows & breakable) != 0) {
    at.set(j.total_x, j.total_y, {zero(), zero()});
    at.set(j.total_torque, zero());
  }
  warm_joint(s, j, at);
}

// The next warm start must act along the new Jacobians, so `free_velocity` takes up the difference.
HWY_INLINE void turn_joint(const SolverData& s, JointBatch& j, Slice at) {
  BodyPair free_velocity(s.free_velocity, j.bodies, at);
  BodyPair shift = free_velocity;
  shift.a = shift.b = {zero(), zero(), zero(), zero()};
  apply_turning_rows(j, at, shift, all(1));
  update_jacobians(s, j, at);
  apply_turning_rows(j, at, shift, all(-1));
  free_velocity.a = {free_velocity.a.x + shift.a.x, free_velocity.a.y + shift.a.y,
                     free_velocity.a.z + shift.a.z, zero()};
  free_velocity.b = {free_velocity.b.x + shift.b.x, free_velocity.b.y + shift.b.y,
                     free_velocity.b.z + shift.b.z, zero()};
  free_velocity.write(s.free_velocity);
}

HWY_INLINE void relax_joint(const SolverData& s, JointBatch& j, Slice at) {
  turn_joint(s, j, at);
  solve_joint<false>(s, j, at);
  add_to_totals(s, j, at);
}

HWY_INLINE void measure_joint(const SolverData& s, JointBatch& j, Slice at) {
  measure_deflection(s, j, at);
  if ((j.rows & shifted) == 0) return;
  const Wide2 turn = rotation_by(gather(s.displacement, j.bodies.b, at).z);
  at.set(j.shift_x, j.shift_y, rotate(turn, at(j.shift_x, j.shift_y)));
}

constexpr Pass measure_joints = joint_pass<measure_joint>;
constexpr Pass prepare_joints = joint_pass<prepare_joint, 0>;  // they have just been loaded
constexpr Pass solve_joints = joint_pass<solve_joint<true>, offsetof(JointBatch, start_a_x)>;
constexpr Pass relax_joints = joint_pass<relax_joint>;
constexpr Pass turn_joints = joint_pass<turn_joint>;
constexpr Pass sum_joints = joint_pass<add_to_totals>;
constexpr Pass warm_joints = joint_pass<warm_joint>;
