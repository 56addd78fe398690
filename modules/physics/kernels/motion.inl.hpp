// Takes bodies from their records into the solver's arrays, and moves them by what it found. The
// rare ones that need more, such as a clamp, are left to solver/integration.cppm.

constexpr hn::RebindToUnsigned<decltype(tag)> word_tag;

HWY_INLINE Mask has_bits(Wide word, std::uint32_t bits, std::uint32_t wanted) {
  return hn::RebindMask(tag, hn::And(hn::BitCast(word_tag, word), hn::Set(word_tag, bits)) ==
                                 hn::Set(word_tag, wanted));
}

HWY_INLINE LaneSet lanes_in_use(std::uint32_t count) { return (LaneSet{1} << count) - 1; }

/// Sure to need no clamp. What is not a number is not.
HWY_INLINE Mask is_within_limits(const MotionInput& in, const Wide4& velocity) {
  return hn::And(dot(velocity.xy(), velocity.xy()) <= all(in.max_speed * in.max_speed),
                 hn::Abs(velocity.z) <= all(in.max_spin));
}

/// What acts on bodies with no lock.
struct Loads {
  HWY_INLINE explicit Loads(const Addresses<const float>& bodies)
      : inverse(gather(bodies, inertia_quad).zw()),
        forces(gather(bodies, body_forces_quad)),
        sizes(gather(bodies, sizes_quad)),
        torque(gather(bodies, last_step_quad).w) {}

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

HWY_INLINE void store_sizes(const MotionInput& in, const Addresses<const float>& bodies,
                            const std::uint32_t* places, Wide max_extent, const Wide4& sizes,
                            Quad* out) {
  const auto to = addresses<float>(reinterpret_cast<std::array<Quad, 2>*>(out), places);
  for (std::uint32_t lane = 0; lane < width; ++lane)
    hwy::CopyBytes<sizeof(Quad)>(bodies[lane], to[lane]);
  // A body with no shapes is taken to be a metre across.
  const Wide half =
      pick(sizes.y < all(std::numeric_limits<float>::max()), sizes.y, all(in.meter / 2));
  scatter({all(2) * half, all(2) * hn::Max(half, max_extent), sizes.w, zero()}, to, 4);
}

LaneSet load_bodies(const MotionInput& in, const BodyBatch& batch, const SolverData& s) {
  LaneSet unusual = 0;
  for (Slice at{0}; at.first < batch.count; at.first += width) {
    const auto bodies = addresses<const float>(in.bodies, &batch.body[at.first]);
    const std::uint32_t* places = &batch.place[at.first];
    const Wide4 motion = gather(bodies, motion_quad);
    const Loads loads(bodies);
    const Wide4 acceleration = loads.acceleration(in);
    const Wide4 gain = over_time(acceleration, in.step_time);
    const Wide4 flags = gather(bodies, flags_quad);
    const Mask plain =
        hn::And(has_bits(flags.y, BodyBits::type_and_lock, BodyBits::dynamic_and_unlocked),
                has_bits(flags.w, BodyBits::controlled, 0));
    const Mask tame = hn::And(
        is_within_limits(in, motion),
        is_within_limits(in, {motion.x + gain.x, motion.y + gain.y, motion.z + gain.z, zero()}));
    unusual |= at.lanes(hn::Not(hn::And(plain, tame)));

    const Wide damping = damping_factor(loads.forces.z, s.time);
    scatter({motion.x, motion.y, motion.z, zero()}, s.velocity, places);
    scatter({loads.inverse.x, loads.inverse.y, loads.inverse.x, loads.inverse.x}, s.mass, places);
    scatter(over_time(acceleration, s.time), s.velocity_change, places);
    scatter({damping, damping, damping_factor(loads.forces.w, s.time), zero()}, s.damping, places);
    store_sizes(in, bodies, places, motion.w, loads.sizes, s.sizes);
  }
  return unusual & lanes_in_use(batch.count);
}

LaneSet find_wild_bodies(const MotionInput& in, const BodyBatch& batch, const Quad* displacement,
                         const Quad* velocity) {
  LaneSet wild = 0;
  for (Slice at{0}; at.first < batch.count; at.first += width) {
    const auto bodies = addresses<const float>(in.bodies, &batch.body[at.first]);
    const Wide4 step = gather(displacement, &batch.place[at.first]);
    const Wide4 acceleration = Loads(bodies).acceleration(in);
    const Mask in_range = hn::And(
        sum_of_sizes(centers_from({}, bodies)) + sum_of_sizes(step.xy()) < all(in.precise_range),
        hn::Abs(step.z) <= all(std::numbers::pi_v<float>));
    const Mask finite = hn::IsFinite(sum_of_sizes(acceleration.xy()) + hn::Abs(acceleration.z));
    const Mask slow = is_within_limits(in, gather(velocity, &batch.place[at.first]));
    wild |= at.lanes(hn::Not(hn::And(hn::And(in_range, finite), slow)));
  }
  return wild & lanes_in_use(batch.count);
}

using Angles = std::array<double, batch_size>;

/// The bits of `Rotation::from_angle`, for the first `count`.
HWY_INLINE void rotations_of(const Angles& angles, std::uint32_t count, Lanes& cosines,
                             Lanes& sines) {
  constexpr hn::Repartition<double, decltype(tag)> doubles;
  constexpr hn::RebindToUnsigned<decltype(doubles)> bits;
  constexpr hn::Rebind<float, decltype(doubles)> floats;
  const auto of = [&](double value) HWY_ATTR { return hn::Set(doubles, value); };
  for (std::uint32_t i = 0; i < count; i += width / 2) {
    auto angle = hn::LoadU(doubles, &angles[i]);
    angle = hn::IfThenElseZero(hn::Abs(angle) < of(1e15), angle);
    const auto round = of(0x1.8p52);  // the sum's lowest bits are then the whole quarters
    const auto rounded = angle * of(2 / std::numbers::pi) + round;
    const auto x = angle - (rounded - round) * of(std::numbers::pi / 2);
    const auto q = x * x;
    const auto s =
        x +
        x * q * (of(-1.0 / 6) + q * (of(1.0 / 120) + q * (of(-1.0 / 5040) + q * of(1.0 / 362880))));
    const auto c =
        of(1) +
        q * (of(-0.5) + q * (of(1.0 / 24) +
                             q * (of(-1.0 / 720) + q * (of(1.0 / 40320) - q * of(1.0 / 3628800)))));
    const auto turned = [&](std::uint64_t quarters) HWY_ATTR {
      return hn::RebindMask(doubles,
                            hn::TestBit(hn::BitCast(bits, rounded), hn::Set(bits, quarters)));
    };
    const auto odd = hn::IfThenElseZero(turned(1), of(1));
    const auto sign = hn::IfThenElse(turned(2), of(-1), of(1));
    hn::StoreU(hn::DemoteTo(floats, sign * (s * (of(1) - odd) + c * odd)), floats, &sines[i]);
    hn::StoreU(hn::DemoteTo(floats, sign * (c * (of(1) - odd) - s * odd)), floats, &cosines[i]);
  }
}

/// As `jounce::displace`.
HWY_INLINE void displace(BodyQuads* bodies, const BodyBatch& batch, const Quad* displacement) {
  Angles angles{};
  for (std::uint32_t lane = 0; lane < batch.count; ++lane) {
    BodyQuads& body = bodies[batch.body[lane]];
    const Quad& step = displacement[batch.place[lane]];
    const std::array center{body.center[0] + step.x, body.center[1] + step.y};
    hwy::CopyBytes<sizeof center>(center.data(), body.center.data());
    hwy::CopyBytes<sizeof(double)>(&body.inertia, &angles[lane]);
    angles[lane] += step.z;
  }
  Lanes cosines;
  Lanes sines;
  rotations_of(angles, batch.count, cosines, sines);
  for (std::uint32_t lane = 0; lane < batch.count; ++lane) {
    if (displacement[batch.place[lane]].z == 0) continue;
    BodyQuads& body = bodies[batch.body[lane]];
    hwy::CopyBytes<sizeof(double)>(&angles[lane], &body.inertia.x);
    body.pose.x = cosines[lane];
    body.pose.y = sines[lane];
  }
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

void move_bodies(const MotionInput& in, const BodyBatch& batch, const Quad* displacement,
                 const Quad* velocity, Moves& moves) {
  moves.strayed = moves.foreseen = moves.rushing = moves.may_be_slow = 0;
  for (Slice at{0}; at.first < batch.count; at.first += width) {
    const auto bodies = addresses<const float>(in.bodies, &batch.body[at.first]);
    const Wide4 step = gather(displacement, &batch.place[at.first]);
    const Wide4 after = gather(velocity, &batch.place[at.first]);
    const Wide4 before = gather(bodies, motion_quad);
    const Wide4 flags = gather(bodies, flags_quad);
    const Wide min_extent = gather(bodies, sizes_quad).y;
    const Wide half_extent = min_extent * all(0.5f);
    const Wide crowded_steps = at(moves.crowded_steps);

    const Mask crowded = crowded_steps > zero();
    const Mask redirected = has_bits(flags.w, BodyBits::redirected, BodyBits::redirected);
    moves.strayed |= at.lanes(
        hn::Or(hn::And(crowded, reach_of(step, before.w) > half_extent),
               hn::AndNot(crowded, has_strayed(in, step, before, min_extent, redirected))));
    // One that will still be crowded after the next step has that step's path checked anyway.
    const Wide travel =
        pick(crowded_steps > all(1), reach_of(over_time(after, in.step_time), before.w),
             all(std::numeric_limits<float>::max()));
    const Mask foreseen = travel > min_extent * all(most_extents_in_swarm);
    moves.foreseen |= at.lanes(foreseen);
    moves.rushing |= at.lanes(hn::AndNot(foreseen, travel > half_extent));
    moves.may_be_slow |=
        at.lanes(hn::And(has_bits(flags.z, BodyBits::allow_sleep, BodyBits::allow_sleep),
                         dot(after.xy(), after.xy()) <= all(in.sleep_speed * in.sleep_speed)));

    at.set(moves.old_x, moves.old_y, before.xy());
    at.set(moves.old_spin, before.z);
    scatter({after.x, after.y, after.z, before.w}, in.bodies, &batch.body[at.first], motion_quad);
    scatter({step.x, step.y, step.z, zero()}, in.bodies, &batch.body[at.first], last_step_quad);
  }
  for (LaneSet* lanes : {&moves.strayed, &moves.foreseen, &moves.rushing, &moves.may_be_slow})
    *lanes &= lanes_in_use(batch.count);
  displace(in.bodies, batch, displacement);
}
