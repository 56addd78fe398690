// Takes bodies from their records into the solver's arrays, and moves them by what it found. The
// rare ones that need more, such as a clamp, are left to solver/integration.cppm.

/// Sure to need no clamp. What is not a number is not.
HWY_INLINE Mask is_within_limits(const MotionInput& in, const Wide4& velocity) {
  return hn::And(dot(velocity.xy(), velocity.xy()) <= all(in.max_speed * in.max_speed),
                 hn::Abs(velocity.z) <= all(in.max_spin));
}

/// What acts on bodies with no lock.
struct Loads {
  HWY_INLINE Loads(const FirstLine& first, const SecondLine& second)
      : inverse(first[inertia_quad].zw()),
        forces(second[body_forces_quad]),
        sizes(second[sizes_quad]),
        torque(second[last_step_quad].w) {}

  [[nodiscard]] HWY_INLINE Wide4 acceleration(const MotionInput& in) const {
    return {all(in.gravity_x) * sizes.x + forces.x * inverse.x,
            all(in.gravity_y) * sizes.x + forces.y * inverse.x, torque * inverse.y, zero()};
  }

  Wide2 inverse;  // of mass and of inertia
  Wide4 forces, sizes;
  Wide torque;
};

HWY_INLINE Wide4 over_time(const Wide4& rate, float time) {
  return {rate.x * all(time), rate.y * all(time), rate.z * all(time), zero()};
}

/// As `jounce::damping_factor`.
HWY_INLINE Wide damping_factor(Wide damping, float time) {
  const Wide x = damping * all(time);
  return all(1) / (all(1) + x + x * x * all(0.5f));
}

HWY_INLINE void store_sizes(const MotionInput& in, const Wide4& centers,
                            const std::uint32_t* places, Wide max_extent, const Wide4& sizes,
                            Quad* out) {
  const auto to = records_at(reinterpret_cast<std::array<Quad, 2>*>(out), places);
  scatter(centers, to);
  // A body with no shapes is taken to be a metre across.
  const Wide half =
      pick(sizes.y < all(std::numeric_limits<float>::max()), sizes.y, all(in.meter / 2));
  scatter({all(2) * half, all(2) * hn::Max(half, max_extent), sizes.w, zero()}, to, 4);
}

LaneSet load_bodies(const MotionInput& input, const BodyBatch& batch, const SolverData& s) {
  const MotionInput in = input;
  LaneSet unusual = 0;
  for (Slice at{0}; at.first < batch.count; at.first += width) {
    const auto bodies = records_at(in.bodies, &batch.body[at.first]);
    const FirstLine first(bodies);
    const SecondLine second(bodies);
    const Wide4 motion = first[motion_quad];
    const Loads loads(first, second);
    const Wide4 acceleration = loads.acceleration(in);
    const Wide4 gain = over_time(acceleration, in.step_time);
    const Wide4 flags = second[flags_quad];
    const Mask plain =
        hn::And(has_bits(flags.y, BodyBits::type_and_lock, BodyBits::dynamic_and_unlocked),
                has_bits(flags.w, BodyBits::controlled, 0));
    const Mask tame = hn::And(
        is_within_limits(in, motion),
        is_within_limits(in, {motion.x + gain.x, motion.y + gain.y, motion.z + gain.z, zero()}));
    unusual |= at.lanes(hn::Not(hn::And(plain, tame)));

    const Wide damping = damping_factor(loads.forces.z, s.time);
    const std::uint32_t* places = &batch.place[at.first];
    scatter({motion.x, motion.y, motion.z, zero()}, records_at(s.velocity, places));
    scatter({loads.inverse.x, loads.inverse.y, loads.inverse.x, loads.inverse.x},
            records_at(s.mass, places));
    scatter(over_time(acceleration, s.time), records_at(s.velocity_change, places));
    scatter({damping, damping, damping_factor(loads.forces.w, s.time), zero()},
            records_at(s.damping, places));
    store_sizes(in, first[center_quad], places, motion.w, loads.sizes, s.sizes);
  }
  return unusual & lanes_in_use(batch.count);
}

/// Whether its step may be out of range, too fast or not finite.
HWY_INLINE Mask is_wild(const MotionInput& in, const FirstLine& first, const SecondLine& second,
                        const Wide4& step, const Wide4& velocity) {
  const Wide4 acceleration = Loads(first, second).acceleration(in);
  const Wide2 center = centers_from({}, first.rows(center_quad));
  const Mask in_range =
      hn::And(sum_of_sizes(center) + sum_of_sizes(step.xy()) < all(in.precise_range),
              hn::Abs(step.z) <= all(std::numbers::pi_v<float>));
  const Mask finite = hn::IsFinite(sum_of_sizes(acceleration.xy()) + hn::Abs(acceleration.z));
  return hn::Not(hn::And(hn::And(in_range, finite), is_within_limits(in, velocity)));
}

/// As `jounce::displace`.
HWY_INLINE void displace(FirstLine& body, const Wide4& step) {
  const Wide4 center = body[center_quad];
  const Wide2 x = halves_of(add(doubles_of(center.xy()), step.x));
  const Wide2 y = halves_of(add(doubles_of(center.zw()), step.y));
  body.set(center_quad, {x.x, x.y, y.x, y.y});

  const Mask turns = step.z != zero();
  const Wide4 inertia = body[inertia_quad];
  const Wide4 pose = body[pose_quad];
  const WideDouble angle = add(doubles_of(inertia.xy()), step.z);
  const Wide2 halves = pick(turns, halves_of(angle), inertia.xy());
  const Wide2 rotation = pick(turns, rotation_of(angle), pose.xy());
  body.set(inertia_quad, {halves.x, halves.y, inertia.z, inertia.w});
  body.set(pose_quad, {rotation.x, rotation.y, pose.z, pose.w});
}

/// The farthest that a displacement takes a corner of the body.
HWY_INLINE Wide reach_of(const Wide4& displacement, Wide max_extent) {
  return length(displacement.xy()) + hn::Abs(displacement.z) * max_extent;
}

/// Whether it has ended so far from where it was expected that it may have met something on the
/// way. That is half of its allowance, since the other may be as far out.
HWY_INLINE Mask has_strayed(const MotionInput& in, const Wide4& step, const Wide4& before,
                            Wide min_extent, Mask redirected) {
  const Wide4 expected = over_time(before, in.step_time);
  const Wide2 off = pick(redirected, step.xy(), sub(step.xy(), expected.xy()));
  const Wide spare = hn::Min(min_extent * all(0.25f), all(2 * in.speculative_distance)) -
                     hn::Abs(pick(redirected, step.z, step.z - expected.z)) * before.w;
  return hn::Or(spare<zero(), dot(off, off)> spare * spare);
}

/// Says what follows from each body's step. `before` and `after` are its velocities.
HWY_INLINE void judge_moves(const MotionInput& in, const Wide4& step, const Wide4& before,
                            const Wide4& after, Wide min_extent, Mask redirected, Slice at,
                            Moves& moves) {
  const Wide half_extent = min_extent * all(0.5f);
  const Wide crowded_steps = at(moves.crowded_steps);
  const Mask crowded = crowded_steps > zero();
  const Wide gone = reach_of(step, before.w);
  const Wide coming = reach_of(over_time(after, in.step_time), before.w);
  moves.strayed |=
      at.lanes(hn::Or(hn::And(crowded, gone > half_extent),
                      hn::AndNot(crowded, has_strayed(in, step, before, min_extent, redirected))));
  // One that will still be crowded after the next step has that step's path checked anyway.
  const Wide travel = pick(crowded_steps > all(1), coming, all(std::numeric_limits<float>::max()));
  const Mask foreseen = travel > min_extent * all(most_extents_in_swarm);
  moves.foreseen |= at.lanes(foreseen);
  moves.rushing |= at.lanes(hn::AndNot(foreseen, travel > half_extent));

  const Wide expected = reach_of(over_time(before, in.step_time), before.w);
  const Wide creep = hn::Max(gone, hn::Max(expected, coming)) * all(1 / in.still_distance);
  at.set(moves.creep, pick(creep < all(1), creep, all(1)));
  at.set(moves.old_x, moves.old_y, before.xy());
  at.set(moves.old_spin, before.z);
}

void move_bodies(const MotionInput& input, const BodyBatch& batch, const Steps& steps,
                 Moves& moves) {
  const MotionInput in = input;
  moves.strayed = moves.foreseen = moves.rushing = moves.may_be_slow = moves.pushed = 0;
  for (Slice at{0}; at.first < batch.count; at.first += width) {
    const auto bodies = records_at(in.bodies, &batch.body[at.first]);
    const auto displacements = records_at(steps.displacements, &batch.place[at.first]);
    const auto velocities = records_at(steps.velocities, &batch.place[at.first]);
    FirstLine first(bodies);
    SecondLine second(bodies);
    Wide4 step = gather(displacements);
    Wide4 after = gather(velocities);
    if (const LaneSet wild = at.lanes(is_wild(in, first, second, step, after)); wild != 0)
        [[unlikely]] {
      steps.tame(steps.context, wild & lanes_in_use(batch.count));
      step = gather(displacements);
      after = gather(velocities);
    }

    const Wide4 before = first[motion_quad];
    const Wide4 flags = second[flags_quad];
    judge_moves(in, step, before, after, second[sizes_quad].y,
                has_bits(flags.w, BodyBits::redirected, BodyBits::redirected), at, moves);
    const Mask may_be_slow =
        hn::And(has_bits(flags.z, BodyBits::allow_sleep, BodyBits::allow_sleep),
                dot(after.xy(), after.xy()) <= all(in.squared_sleep_speed));
    moves.may_be_slow |= at.lanes(may_be_slow);
    moves.pushed |= at.lanes(has_bits(flags.w, BodyBits::pushed, BodyBits::pushed));

    const Wide4 forces = second[body_forces_quad];
    second.set(last_step_quad, {step.x, step.y, step.z, zero()});
    second.set(body_forces_quad, {zero(), zero(), forces.z, forces.w});
    second.set(flags_quad, {hn::IfThenElseZero(may_be_slow, flags.x), flags.y,
                            without_bits(flags.z, BodyBits::depenetrating),
                            without_bits(flags.w, BodyBits::redirected | BodyBits::pushed)});
    second.write(bodies);
    first.set(motion_quad, {after.x, after.y, after.z, before.w});
    displace(first, step);
    first.write(bodies);
  }
  for (LaneSet* lanes : {&moves.strayed, &moves.foreseen, &moves.rushing, &moves.may_be_slow})
    *lanes &= lanes_in_use(batch.count);
}
