// The passes over joints.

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
