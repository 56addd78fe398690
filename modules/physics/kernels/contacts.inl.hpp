// Contact constraints. For each point, with J its Jacobian and v the bodies' velocities:
//
//   J v + bias + give * impulse >= 0,   impulse >= 0,   and one of the two is 0.
//
// A point with a gap has bias = gap / time and no give, so it may just close the gap. One that
// overlaps is a spring in the push pass. The relax pass, after the bodies have moved, takes out
// the speed that the spring put in (Catto, "Solver2D", 2024).

struct PointRow {
  Wide bias;
  Wide give;
};

HWY_INLINE void apply_normal(const ContactBatch& c, Slice at, Couple& bodies, Wide first,
                             Wide second) {
  const Wide2 impulse = scale(at(c.normal_x, c.normal_y), first + second);
  bodies.apply(impulse, at(c.arm_a1) * first + at(c.arm_a2) * second, impulse,
               at(c.arm_b1) * first + at(c.arm_b2) * second);
}

HWY_INLINE void apply_friction(const ContactBatch& c, Slice at, Couple& bodies, Wide amount) {
  const Wide2 impulse = scale(perp(at(c.normal_x, c.normal_y)), amount);
  bodies.apply(impulse, at(c.depth_a) * amount, impulse, at(c.depth_b) * amount);
}

/// J times the couple's velocities or displacements, at both points.
HWY_INLINE Wide2 parting(const ContactBatch& c, Slice at, const Couple& bodies) {
  const Wide linear = dot(bodies.linear(), at(c.normal_x, c.normal_y));
  return {linear + bodies.angular(at(c.arm_a1), at(c.arm_b1)),
          linear + bodies.angular(at(c.arm_a2), at(c.arm_b2))};
}

// Both points at once, exactly. Clamping the first impulse of the unconstrained solution, then
// solving for the second and for the first again, covers the four cases of the complementarity
// problem. The determinant is padded, because the points of a body that cannot turn are redundant.
template <bool Soft>
HWY_INLINE void solve_normal(ContactBatch& c, Slice at, Couple& bodies, PointRow one,
                             PointRow two) {
  const Wide old_1 = at(c.impulse_1);
  const Wide old_2 = at(c.impulse_2);
  const Wide k11 = Soft ? at(c.k11) + one.give : at(c.k11);
  const Wide k22 = Soft ? at(c.k22) + two.give : at(c.k22);
  const Wide k12 = at(c.k12);
  const Wide mass_1 = all(1) / k11;
  const Wide mass_2 = all(1) / k22;
  const Wide link_1 = k12 * mass_1;
  const Wide link_2 = k12 * mass_2;
  const Wide gain = all(1) / hn::Max(all(1) - link_1 * link_2, all(1e-3f));

  const Wide2 speed = parting(c, at, bodies);
  const Wide excess_1 = (speed.x + (Soft ? one.bias + one.give * old_1 : one.bias)) * mass_1;
  const Wide excess_2 = (speed.y + (Soft ? two.bias + two.give * old_2 : two.bias)) * mass_2;
  const Wide guess = hn::Max((link_1 * excess_2 - excess_1) * gain, neg(old_1));
  const Wide second = neg(hn::Min(excess_2 + link_2 * guess, old_2));
  const Wide first = neg(hn::Min(excess_1 + link_1 * second, old_1));

  at.set(c.impulse_1, old_1 + first);
  at.set(c.impulse_2, old_2 + second);
  apply_normal(c, at, bodies, first, second);
}

HWY_INLINE void solve_friction(ContactBatch& c, Slice at, Couple& bodies) {
  const Wide load = at(c.impulse_1) + at(c.impulse_2);
  const Wide slip = cross(at(c.normal_x, c.normal_y), bodies.linear()) +
                    bodies.angular(at(c.depth_a), at(c.depth_b)) + at(c.surface_speed);
  const Wide grip = at(c.friction) * load;
  const Wide old = at(c.friction_impulse);
  const Wide impulse = clamp(old - slip * at(c.friction_mass), neg(grip), grip);
  at.set(c.friction_impulse, impulse);
  apply_friction(c, at, bodies, impulse - old);
  if (!c.rolls) return;

  const Wide drag = at(c.rolling) * load;
  const Wide inertia = inverse_or_zero(at(c.ends.inverse_inertia_a) + at(c.ends.inverse_inertia_b));
  const Wide before = at(c.rolling_impulse);
  const Wide after = clamp(before - (bodies.b.z - bodies.a.z) * inertia, neg(drag), drag);
  at.set(c.rolling_impulse, after);
  bodies.twist(after - before, after - before);
}

HWY_INLINE void warm_contact(const Solver& s, const ContactBatch& c, Slice at) {
  Couple unforced(s.unforced, c.ends, at);
  apply_normal(c, at, unforced, neg(at(c.impulse_1)), neg(at(c.impulse_2)));
  apply_friction(c, at, unforced, neg(at(c.friction_impulse)));
  unforced.twist(neg(at(c.rolling_impulse)), neg(at(c.rolling_impulse)));
  unforced.write(s.unforced);
}

HWY_INLINE void prepare_contact(const Solver& s, ContactBatch& c, Slice at) {
  load_masses(s, c.ends, at);
  const auto patch = addresses<const float>(s.patches, &c.contact[at.first]);
  const Wide4 normal = gather(patch, patch_normal);
  const Wide4 arms = gather(patch, patch_arms);
  const Wide4 depths = gather(patch, patch_depths);
  const Wide4 forces = gather(patch, patch_forces);
  const Wide4 extras = gather(patch, patch_extras);
  at.set(c.normal_x, c.normal_y, normal.xy());
  at.set(c.gap_1, c.gap_2, normal.zw());
  at.set(c.start_gap_1, c.start_gap_2, normal.zw());
  at.set(c.arm_a1, c.arm_b1, arms.xy());
  at.set(c.arm_a2, c.arm_b2, arms.zw());
  at.set(c.depth_a, c.depth_b, depths.xy());
  at.set(c.friction, depths.z);
  at.set(c.surface_speed, c.rolling, extras.xy());
  at.set(c.impulse_1, c.impulse_2, scale(forces.xy(), all(s.time)));
  at.set(c.friction_impulse, c.rolling_impulse, scale(forces.zw(), all(s.time)));
  at.set(c.total, zero());
  c.rolls = (at.first > 0 && c.rolls) || !hn::AllFalse(tag, extras.y > zero());

  // Spare lanes join two massless bodies; the floor keeps them finite.
  const Masses m(c.ends, at);
  at.set(c.k11, hn::Max(m.along(arms.x, arms.x, arms.y, arms.y), all(1e-16f)));
  at.set(c.k22, hn::Max(m.along(arms.z, arms.z, arms.w, arms.w), all(1e-16f)));
  at.set(c.k12, m.along(arms.x, arms.z, arms.y, arms.w));
  at.set(c.friction_mass, inverse_or_zero(m.along(depths.x, depths.x, depths.y, depths.y)));
  at.set(c.approach_1, c.approach_2,
         scale(parting(c, at, Couple(s.velocity, c.ends, at)), all(-1)));
  warm_contact(s, c, at);
}

HWY_INLINE PointRow springy(const Solver& s, Wide gap, Wide k) {
  const Mask open = gap > zero();
  return {pick(open, gap * all(s.rate), hn::Max(gap * all(s.contact.rate), all(-s.max_push_speed))),
          hn::IfThenZeroElse(open, k * all(1 / s.contact.scale - 1))};
}

HWY_INLINE Wide closing_bias(const Solver& s, Wide gap) {
  return hn::Max(gap, zero()) * all(s.rate);
}

HWY_INLINE void push_contact(const Solver& s, ContactBatch& c, Slice at) {
  Couple bodies(s.velocity, c.ends, at);
  solve_normal<true>(c, at, bodies, springy(s, at(c.gap_1), at(c.k11)),
                     springy(s, at(c.gap_2), at(c.k22)));
  solve_friction(c, at, bodies);
  bodies.write(s.velocity);
}

HWY_INLINE void relax_contact(const Solver& s, ContactBatch& c, Slice at) {
  const Wide2 gap =
      add(at(c.start_gap_1, c.start_gap_2), parting(c, at, Couple(s.moved, c.ends, at)));
  at.set(c.gap_1, c.gap_2, gap);
  Couple bodies(s.velocity, c.ends, at);
  solve_normal<false>(c, at, bodies, {closing_bias(s, gap.x), zero()},
                      {closing_bias(s, gap.y), zero()});
  solve_friction(c, at, bodies);
  bodies.write(s.velocity);
  at.set(c.total, at(c.total) + at(c.impulse_1) + at(c.impulse_2));
}

/// The approach speed at a point that the step pushed on and left touching, and otherwise 0.
HWY_INLINE Wide impact_speed(const Solver& s, Wide approach, Wide gap, Wide total) {
  return hn::IfThenElseZero(hn::And(total > zero(), gap < all(s.margin)), approach);
}

HWY_INLINE bool store_contact(const Solver& s, const ContactBatch& c, Slice at) {
  const Wide total = at(c.total);
  const Wide gap = hn::Min(at(c.gap_1), at(c.gap_2));
  const Wide speed = hn::Max(impact_speed(s, at(c.approach_1), at(c.gap_1), total),
                             impact_speed(s, at(c.approach_2), at(c.gap_2), total));

  Patch discard;
  Addresses<float> patch = addresses<float>(s.patches, &c.contact[at.first]);
  for (std::uint32_t lane = std::max(c.count, at.first) - at.first; lane < width; ++lane)
    patch[lane] = &discard.normal_x;
  const Wide rate = all(s.rate);
  scatter({at(c.impulse_1) * rate, at(c.impulse_2) * rate, at(c.friction_impulse) * rate,
           at(c.rolling_impulse) * rate},
          patch, patch_forces);
  scatter({at(c.surface_speed), at(c.rolling), speed, total}, patch, patch_extras);

  const std::uint64_t pushed = hn::BitsFromMask(tag, total > zero());
  const std::uint64_t is_close = pushed | hn::BitsFromMask(tag, gap <= all(s.slop));
  const std::uint64_t is_near = pushed | hn::BitsFromMask(tag, gap <= all(s.margin));
  const std::uint64_t is_hit = hn::BitsFromMask(tag, speed > all(s.hit_threshold));
  const std::uint64_t is_fast = hn::BitsFromMask(tag, speed > all(s.bounce_threshold));
  bool bounces = false;
  for (std::uint32_t lane = 0; lane < width && at.first + lane < c.count; ++lane) {
    const std::uint32_t contact = c.contact[at.first + lane];
    const std::uint64_t touched = s.outcomes[contact];
    const std::uint64_t change =
        (touched & ~(is_near >> lane)) * ended | (~touched & is_close >> lane & 1) * began;
    s.outcomes[contact] = static_cast<std::uint8_t>(change | (is_hit >> lane & 1) * hit);
    if ((is_fast >> lane & 1) != 0) bounces |= s.patches[contact].restitution > 0;
  }
  return bounces;
}

bool store_contacts(const Solver& s, std::uint32_t first, std::uint32_t last) {
  bool bounces = false;
  for (std::uint32_t i = first; i < last; ++i) {
    for (std::uint32_t lane = 0; lane < batch_size; lane += width)
      bounces |= store_contact(s, s.contacts[i], Slice{lane});
  }
  return bounces;
}

// The sub-steps have stopped the bodies; now they get the speed to leave with. Energy gives the
// speed at the surface from that at the start, v^2 + 2 a gap, and then the speed to have at the
// present gap, so that the rebound does not depend on where in the step the impact fell.
HWY_INLINE Wide bounce_bias(const Solver& s, Wide speed, Wide start_gap, Wide gap, Wide restitution,
                            Wide fall) {
  const Wide at_surface = speed * speed + all(2) * fall * start_gap;
  const Wide leaving =
      hn::Sqrt(hn::Max(restitution * restitution * at_surface - all(2) * fall * gap, zero()));
  return pick(hn::And(speed > all(s.bounce_threshold), restitution > zero()), neg(leaving),
              closing_bias(s, gap));
}

/// Leaves each point's bias for the bounce passes in place of its approach speed.
HWY_INLINE void aim_bounce(const Solver& s, ContactBatch& c, Slice at) {
  const Wide restitution = gather(s.patches, &c.contact[at.first], patch_depths).w;
  const Couple masses(s.mass, c.ends, at);
  const Wide fall = dot(sub(masses.a.zw(), masses.b.zw()), at(c.normal_x, c.normal_y));
  const Wide speed_1 = impact_speed(s, at(c.approach_1), at(c.gap_1), at(c.total));
  const Wide speed_2 = impact_speed(s, at(c.approach_2), at(c.gap_2), at(c.total));
  at.set(c.approach_1, bounce_bias(s, speed_1, at(c.start_gap_1), at(c.gap_1), restitution, fall));
  at.set(c.approach_2, bounce_bias(s, speed_2, at(c.start_gap_2), at(c.gap_2), restitution, fall));
  at.set(c.total, at(c.total) - at(c.impulse_1) - at(c.impulse_2));
}

HWY_INLINE void bounce_contact(const Solver& s, ContactBatch& c, Slice at) {
  Couple bodies(s.velocity, c.ends, at);
  solve_normal<false>(c, at, bodies, {at(c.approach_1), zero()}, {at(c.approach_2), zero()});
  solve_friction(c, at, bodies);
  bodies.write(s.velocity);
}

void store_bounces(const Solver& s, std::uint32_t first, std::uint32_t last) {
  for (std::uint32_t i = first; i < last; ++i) {
    const ContactBatch& c = s.contacts[i];
    for (std::uint32_t lane = 0; lane < c.count; ++lane) {
      s.patches[c.contact[lane]].impulse = c.total[lane] + c.impulse_1[lane] + c.impulse_2[lane];
    }
  }
}

constexpr Pass prepare_contacts = each_slice<&Solver::contacts, prepare_contact>;
constexpr Pass push_contacts = each_slice<&Solver::contacts, push_contact>;
constexpr Pass relax_contacts = each_slice<&Solver::contacts, relax_contact>;
constexpr Pass aim_bounces = each_slice<&Solver::contacts, aim_bounce>;
constexpr Pass bounce_contacts = each_slice<&Solver::contacts, bounce_contact>;
constexpr Pass warm_contacts = each_slice<&Solver::contacts, warm_contact>;
