// Contact constraints.
//
// With n the normal from a to b, and ra and rb from the centres of mass to a point, the separation
// there is C = dot(pb - pa, n). The normal and the arms are held for the step, so
//
//   dC/dt = J v = dot(vb - va, n) + cross(rb, n) wb - cross(ra, n) wa,
//   K = J M^-1 J^T = 1/ma + 1/mb + cross(ra, n)^2 / Ia + cross(rb, n)^2 / Ib,
//
// and J times the displacements gives the separation after each sub-step. Each point's accumulated
// impulse p solves a complementarity problem:
//
//   J v + bias + compliance p >= 0,   p >= 0,   and one of the two is 0.
//
// A speculative point, one that is still apart, has bias = C / h and no compliance: it may just
// close in this sub-step. A point that overlaps is a soft constraint in the biased pass; see
// `Softness`. The relax pass, after the bodies have moved, solves again with no bias and so takes
// out the speed that the spring put in (Catto, "Solver2D", 2024).

/// The least that 1 - K12^2 / (K11 K22) is taken to be. It is 0 for a body that cannot turn, whose
/// two points are redundant, and a float keeps about four digits of it at this size.
constexpr float min_block_determinant = 1e-3f;
/// Spare lanes join two massless bodies. This is below K for the heaviest body, and keeps them
/// finite.
constexpr float min_inverse_mass = 1e-16f;

struct PointRow {
  Wide bias;
  Wide scale{};  // K / (K + compliance), in the biased pass
};

HWY_INLINE void apply_normal(const ContactBatch& c, Slice at, BodyPair& bodies, Wide first,
                             Wide second) {
  const Wide2 impulse = scale(at(c.normal_x, c.normal_y), first + second);
  bodies.apply(impulse, at(c.arm_a1) * first + at(c.arm_a2) * second, impulse,
               at(c.arm_b1) * first + at(c.arm_b2) * second);
}

HWY_INLINE void apply_friction(const ContactBatch& c, Slice at, BodyPair& bodies, Wide amount) {
  const Wide2 impulse = scale(perp(at(c.normal_x, c.normal_y)), amount);
  bodies.apply(impulse, at(c.tangent_arm_a) * amount, impulse, at(c.tangent_arm_b) * amount);
}

/// J times the bodies' velocities or displacements, at both points.
HWY_INLINE Wide2 normal_rates(const ContactBatch& c, Slice at, const BodyPair& bodies) {
  const Wide linear = dot(bodies.linear(), at(c.normal_x, c.normal_y));
  return {linear + bodies.angular(at(c.arm_a1), at(c.arm_b1)),
          linear + bodies.angular(at(c.arm_a2), at(c.arm_b2))};
}

HWY_INLINE bool is_special(const SolverData& s, const ContactBatch& c) {
  return s.has_special && c.special;
}

HWY_INLINE SpecialLanes& special_of(const SolverData& s, const ContactBatch& c) {
  return s.specials[&c - s.contacts];
}

/// Cuts the changes in two impulses down, to keep the step's total within the contact's most.
HWY_INLINE Wide2 within_max_impulse(const SolverData& s, const ContactBatch& c, Slice at, Wide2 old,
                                    Wide2 change) {
  const Wide left = hn::Max(at(special_of(s, c).max_impulse) - at(c.total_impulse), zero());
  const Wide2 wanted = add(old, change);
  const Wide sum = wanted.x + wanted.y;
  return pick(sum > left, sub(scale(wanted, left * inverse_or_zero(sum)), old), change);
}

// The block solver: both points at once, exactly. Each row is divided by its diagonal entry, so
//
//   d1 + coupling_1 d2 = -residual_1,   coupling_2 d1 + d2 = -residual_2
//
// for the changes d in the impulses. Clamping d1 of the unconstrained solution, then solving for d2
// and for d1 again, covers the four cases of the complementarity problem.
template <bool Soft>
HWY_INLINE void solve_normal(const SolverData& s, ContactBatch& c, Slice at, BodyPair& bodies,
                             PointRow one, PointRow two) {
  const Wide old_1 = at(c.impulse_1);
  const Wide old_2 = at(c.impulse_2);
  const Wide mass_1 = Soft ? at(c.mass_1) * one.scale : at(c.mass_1);
  const Wide mass_2 = Soft ? at(c.mass_2) * two.scale : at(c.mass_2);
  const Wide k12 = at(c.k12);
  const Wide coupling_1 = k12 * mass_1;
  const Wide coupling_2 = k12 * mass_2;
  const Wide gain = all(1) / hn::Max(all(1) - coupling_1 * coupling_2, all(min_block_determinant));

  const Wide2 speed = normal_rates(c, at, bodies);
  Wide residual_1 = (speed.x + one.bias) * mass_1;
  Wide residual_2 = (speed.y + two.bias) * mass_2;
  if (Soft) {
    residual_1 = residual_1 + (all(1) - one.scale) * old_1;
    residual_2 = residual_2 + (all(1) - two.scale) * old_2;
  }
  const Wide guess = hn::Max((coupling_1 * residual_2 - residual_1) * gain, neg(old_1));
  const Wide second = neg(hn::Min(residual_2 + coupling_2 * guess, old_2));
  const Wide first = neg(hn::Min(residual_1 + coupling_1 * second, old_1));

  Wide2 change{first, second};
  if (HWY_UNLIKELY(is_special(s, c))) change = within_max_impulse(s, c, at, {old_1, old_2}, change);
  at.set(c.impulse_1, c.impulse_2, add({old_1, old_2}, change));
  apply_normal(c, at, bodies, change.x, change.y);
}

HWY_INLINE Wide slip_speed(const SolverData& s, const ContactBatch& c, Slice at,
                           const BodyPair& bodies) {
  return cross(at(c.normal_x, c.normal_y), bodies.linear()) +
         bodies.angular(at(c.tangent_arm_a), at(c.tangent_arm_b)) +
         (s.has_surfaces ? at(special_of(s, c).surface_speed) : zero());
}

// Coulomb friction. With t = perp(n), the slip is J v + surface speed, where J is as above with t
// in place of n. Both points lie on a line along t, so they have the same J, and one row serves
// both, bounded by friction times the sum of their normal impulses. Rolling resistance is a row
// wb - wa = 0, bounded likewise. The biased pass leaves both out: they have no position to correct,
// and the warm start carries them through it.
HWY_INLINE void solve_friction(const SolverData& s, ContactBatch& c, Slice at, BodyPair& bodies) {
  const Wide normal_impulse = at(c.impulse_1) + at(c.impulse_2);
  const Wide slip = slip_speed(s, c, at, bodies);
  Wide max_friction = at(c.friction) * normal_impulse;
  if (HWY_UNLIKELY(is_special(s, c)))
    max_friction = hn::Min(max_friction, at(special_of(s, c).max_friction));
  const Wide old = at(c.friction_impulse);
  const Wide impulse = clamp(old - slip * at(c.friction_mass), neg(max_friction), max_friction);
  at.set(c.friction_impulse, impulse);
  apply_friction(c, at, bodies, impulse - old);
  if (!c.rolls) return;

  const Wide max_torque = at(special_of(s, c).rolling_resistance) * normal_impulse;
  const Wide inertia =
      inverse_or_zero(at(c.bodies.inverse_inertia_a) + at(c.bodies.inverse_inertia_b));
  const Wide before = at(c.rolling_impulse);
  const Wide after =
      clamp(before - (bodies.b.z - bodies.a.z) * inertia, neg(max_torque), max_torque);
  at.set(c.rolling_impulse, after);
  bodies.apply_angular(after - before, after - before);
}

/// Takes the impulses out of the free velocity, so that `integrate_velocities` applies them.
HWY_INLINE void warm_contact(const SolverData& s, const ContactBatch& c, Slice at) {
  BodyPair free_velocity(s.free_velocity, c.bodies, at);
  apply_normal(c, at, free_velocity, neg(at(c.impulse_1)), neg(at(c.impulse_2)));
  apply_friction(c, at, free_velocity, neg(at(c.friction_impulse)));
  free_velocity.apply_angular(neg(at(c.rolling_impulse)), neg(at(c.rolling_impulse)));
  free_velocity.write(s.free_velocity);
}

// A stiffer spring with the same overlap would push harder, and throw what it bears. So in a
// stiffened island only the overlap that a point's load explains, K f / w^2, acts on the spring in
// full. The rest is fed to it a sub-step at a time, as fast as an unstiffened contact takes it out.
struct Overlap {
  Wide separation;  // that the spring sees
  Wide recovery;    // by which that falls in each sub-step, as the bodies part
};

HWY_INLINE Overlap overlap_for_spring(const SolverData& s, Wide separation, Wide force, Wide k) {
  const Wide unexplained = hn::Max(neg(separation) - force * k * all(s.contact_compliance), zero());
  const Wide recovery =
      hn::Min(unexplained * all(s.contact_recovery_rate), all(s.max_recovery_speed));
  return {separation + unexplained - recovery * all(1 / s.contact.rate),
          recovery * all(s.recovery_time)};
}

// A limb that has got right into another is pushed out one way, and the next limb the other way,
// against their joint. Friction would grip with that force, and hold them so for good. A stiffened
// contact would tear the joint open, so it pushes only as hard as an ordinary one.
HWY_INLINE Mask is_tangled(const SolverData& s, const ContactBatch& c, Slice at, Wide2 separation) {
  const BodyPair depths(s.damping, c.bodies, at);
  const Wide depth = hn::Min(depths.a.w, depths.b.w);
  return hn::And(depth > zero(), neg(hn::Min(separation.x, separation.y)) > depth);
}

// An overlap that a joint keeps from opening would be wound up into a force that tears it.
HWY_INLINE Mask is_jointed(const SolverData& s, const ContactBatch& c, Slice at) {
  const BodyPair depths(s.damping, c.bodies, at);
  return hn::Max(depths.a.w, depths.b.w) > zero();
}

HWY_INLINE void prepare_contact(const SolverData& s, ContactBatch& c, Slice at) {
  if (!is_special(s, c)) load_masses(s, c.bodies, at);
  const Line<> manifold(records_at(s.manifolds, &c.contact[at.first]));
  const Wide4 normal = manifold[normal_quad];
  const Wide4 arms = manifold[arms_quad];
  const Wide4 tangent_arms = manifold[tangent_quad];
  const Wide4 forces = manifold[forces_quad];
  at.set(c.normal_x, c.normal_y, normal.xy());

  at.set(c.arm_a1, c.arm_b1, arms.xy());
  at.set(c.arm_a2, c.arm_b2, arms.zw());
  at.set(c.tangent_arm_a, c.tangent_arm_b, tangent_arms.xy());
  const Mask tangled = s.has_joints ? is_tangled(s, c, at, normal.zw()) : hn::MaskFalse(tag);
  at.set(c.friction, hn::IfThenZeroElse(tangled, tangent_arms.z));
  at.set(c.impulse_1, c.impulse_2, scale(forces.xy(), all(s.time)));
  at.set(c.friction_impulse, c.rolling_impulse, scale(forces.zw(), all(s.time)));
  at.set(c.total_impulse, zero());
  c.rolls = at.first > 0 && c.rolls;
  if (s.has_surfaces) {
    const Wide4 extras = gather(records_at(s.extras, &c.contact[at.first]));
    at.set(special_of(s, c).surface_speed, special_of(s, c).rolling_resistance, extras.xy());
    c.rolls = c.rolls || !hn::AllFalse(tag, extras.y > zero());
  }

  const Masses m(c.bodies, at);
  const Wide least = is_special(s, c) ? at(special_of(s, c).least_k) : zero();
  const Wide linear = hn::Max(m.along(normal.xy()), hn::Max(least, all(min_inverse_mass)));
  const Wide k11 = linear + m.angular(arms.x, arms.x, arms.y, arms.y);
  const Wide k22 = linear + m.angular(arms.z, arms.z, arms.w, arms.w);
  at.set(c.mass_1, c.mass_2, {all(1) / k11, all(1) / k22});
  at.set(c.k12, linear + m.angular(arms.x, arms.z, arms.y, arms.w));
  Wide2 separation = normal.zw();
  if (s.contacts_stiffened) {
    const Wide softening = all(s.contact_recovery_rate / s.contact.rate);
    const Overlap one = overlap_for_spring(s, separation.x, forces.x, k11);
    const Overlap two = overlap_for_spring(s, separation.y, forces.y, k22);
    separation =
        pick(tangled, scale(separation, softening * softening), {one.separation, two.separation});
    at.set(c.recovery_1, c.recovery_2,
           pick(s.has_joints ? is_jointed(s, c, at) : hn::MaskFalse(tag), {zero(), zero()},
                {one.recovery, two.recovery}));
  }
  at.set(c.separation_1, c.separation_2, separation);
  at.set(c.start_separation_1, c.start_separation_2, separation);
  at.set(c.friction_mass, inverse_or_zero(hn::Max(m.along(perp(normal.xy())), least) +
                                          m.angular(tangent_arms.x, tangent_arms.x, tangent_arms.y,
                                                    tangent_arms.y)));
  at.set(c.approach_1, c.approach_2,
         scale(normal_rates(c, at, BodyPair(s.velocity, c.bodies, at)), all(-1)));
  warm_contact(s, c, at);
}

HWY_INLINE PointRow soft(const SolverData& s, Wide separation) {
  const Mask open = separation > zero();
  return {pick(open, separation * all(s.rate),
               hn::Max(separation * all(s.contact.rate), all(-s.max_push_speed))),
          pick(open, all(1), all(s.contact.scale))};
}

HWY_INLINE Wide speculative_bias(const SolverData& s, Wide separation) {
  return hn::Max(separation, zero()) * all(s.rate);
}

HWY_INLINE void solve_contact(const SolverData& s, ContactBatch& c, Slice at) {
  BodyPair bodies(s.velocity, c.bodies, at);
  solve_normal<true>(s, c, at, bodies, soft(s, at(c.separation_1)), soft(s, at(c.separation_2)));
  bodies.write(s.velocity);
}

/// Slops a second: 2 cm/s. A contact that slips slower counts as sliding only in proportion.
constexpr float sliding_slops = 4;

// A point's deflection is what its load would come to rest at, K f / w^2, which is known before the
// point has got there. One that has only just met does not count: stopping an impact is not a load.
HWY_INLINE void measure_contact(const SolverData& s, const ContactBatch& c, Slice at, Wide2 before,
                                Wide slip) {
  const Wide first = hn::IfThenElseZero(before.x < zero(), at(c.impulse_1) / at(c.mass_1));
  const Wide second = hn::IfThenElseZero(before.y < zero(), at(c.impulse_2) / at(c.mass_2));
  const Wide deflection = hn::Max(first, second) * all(s.rate * s.nominal_compliance);
  const Wide x = hn::Abs(at(c.normal_x)) * deflection;
  const Wide y = hn::Abs(at(c.normal_y)) * deflection;
  const Wide span =
      hn::IfThenElseZero(hn::Min(first, second) > zero(), hn::Abs(at(c.arm_b1) - at(c.arm_b2)));
  BodyPair most(s.contact_deflection, c.bodies, at);
  most.a = {hn::Max(most.a.x, x), hn::Max(most.a.y, y), hn::Max(most.a.z, span), most.a.w};
  most.b = {hn::Max(most.b.x, x), hn::Max(most.b.y, y), hn::Max(most.b.z, span),
            most.b.w + hn::Min(hn::Abs(slip) * all(1 / (sliding_slops * s.slop)), all(1))};
  most.write(s.contact_deflection);
}

template <bool Measure>
HWY_INLINE void relax_contact(const SolverData& s, ContactBatch& c, Slice at) {
  const Wide2 before = at(c.separation_1, c.separation_2);
  if (s.contacts_stiffened)
    at.set(c.start_separation_1, c.start_separation_2,
           sub(at(c.start_separation_1, c.start_separation_2), at(c.recovery_1, c.recovery_2)));
  const Wide2 separation = add(at(c.start_separation_1, c.start_separation_2),
                               normal_rates(c, at, BodyPair(s.displacement, c.bodies, at)));
  at.set(c.separation_1, c.separation_2, separation);
  BodyPair bodies(s.velocity, c.bodies, at);
  solve_normal<false>(s, c, at, bodies, {speculative_bias(s, separation.x)},
                      {speculative_bias(s, separation.y)});
  solve_friction(s, c, at, bodies);
  bodies.write(s.velocity);
  const Wide impulse = at(c.impulse_1) + at(c.impulse_2);
  at.set(c.total_impulse,
         at(c.total_impulse) + (Measure ? impulse * all(s.last_substep_counts_as) : impulse));
  if (Measure) measure_contact(s, c, at, before, slip_speed(s, c, at, bodies));
}

/// If the step pushed on a contact, the approach speed at each point that it left touching, and
/// otherwise 0. A blow through a body that gives can leave the two apart; the nearer point then
/// counts.
HWY_INLINE Wide2 impact_speeds(const SolverData& s, const ContactBatch& c, Slice at) {
  const Wide2 separation = at(c.separation_1, c.separation_2);
  const Wide nearest = hn::Min(separation.x, separation.y);
  const Wide near = all(s.speculative_distance);
  const Wide within = pick(nearest < near, near, nearest + all(s.slop));
  const Mask pushed = at(c.total_impulse) > zero();
  return {hn::IfThenElseZero(hn::And(pushed, separation.x < within), at(c.approach_1)),
          hn::IfThenElseZero(hn::And(pushed, separation.y < within), at(c.approach_2))};
}

/// The records of the lanes that are stored. The others are given a spare.
template <class Record>
HWY_INLINE Addresses<float> stored_records(Record* records, const ContactBatch& c, Slice at,
                                           Record& spare) {
  Addresses<float> found;
  for (std::uint32_t lane = at.first; lane < at.first + width; ++lane)
    found[lane - at.first] =
        reinterpret_cast<float*>((c.stored >> lane & 1) != 0 ? &records[c.contact[lane]] : &spare);
  return found;
}

// The next step may keep the manifold of bodies that are still. So one that has changed by no more
// than they could make it takes its new separations.
HWY_INLINE void write_results(const SolverData& s, const ContactBatch& c, Slice at, Wide2 start,
                              Wide2 end, Wide speed, const auto& manifolds, const auto& extras) {
  const Wide rate = all(s.rate);
  scatter({at(c.impulse_1) * rate, at(c.impulse_2) * rate, at(c.friction_impulse) * rate,
           at(c.rolling_impulse) * rate},
          manifolds, forces_quad);
  const Wide2 surface =
      s.has_surfaces ? at(special_of(s, c).surface_speed, special_of(s, c).rolling_resistance)
                     : Wide2{zero(), zero()};
  scatter({surface.x, surface.y, speed, at(c.total_impulse)}, extras);

  const Mask barely =
      hn::Max(hn::Abs(end.x - start.x), hn::Abs(end.y - start.y)) <= all(3 * still_slops * s.slop);
  if (hn::AllFalse(tag, barely)) return;
  const Wide2 kept = pick(barely, end, start);
  scatter({at(c.normal_x), at(c.normal_y), kept.x, kept.y}, manifolds, normal_quad);
}

/// Keeps the impulses as forces, which suit any length of sub-step, and says what has changed. A
/// contact begins within the slop and ends beyond the speculative distance, so it does not flicker.
HWY_INLINE bool store_contact(const SolverData& s, const ContactBatch& c, Slice at) {
  const auto manifolds = records_at(s.manifolds, &c.contact[at.first]);
  const Wide total_impulse = at(c.total_impulse);
  Wide2 start = at(c.start_separation_1, c.start_separation_2);
  Wide2 apart = at(c.separation_1, c.separation_2);
  // A stiffened spring is shown only a part of the overlap, but all of it counts as touching.
  if (s.contacts_stiffened) {
    const Wide2 change = sub(apart, start);
    start = gather(manifolds, normal_quad).zw();
    apart = add(start, change);
  }
  const Wide separation = hn::Min(apart.x, apart.y);
  const Wide2 speeds = impact_speeds(s, c, at);
  const Wide speed = hn::Max(speeds.x, speeds.y);

  const LaneSet stored = c.stored >> at.first & lanes_in_use(width);
  if (stored == lanes_in_use(width)) {
    write_results(s, c, at, start, apart, speed, manifolds,
                  records_at(s.extras, &c.contact[at.first]));
  } else {
    ContactManifold no_manifold;
    ContactExtras no_extras;
    write_results(s, c, at, start, apart, speed, stored_records(s.manifolds, c, at, no_manifold),
                  stored_records(s.extras, c, at, no_extras));
  }

  const std::uint64_t pushed = hn::BitsFromMask(tag, total_impulse > zero());
  const std::uint64_t is_close = pushed | hn::BitsFromMask(tag, separation <= all(s.slop));
  const std::uint64_t is_near =
      pushed | hn::BitsFromMask(tag, separation <= all(s.speculative_distance));
  const std::uint64_t is_hit = hn::BitsFromMask(tag, speed > all(s.hit_threshold));
  const std::uint64_t is_fast = hn::BitsFromMask(tag, speed > all(s.bounce_threshold));
  std::uint64_t touched = 0;
  for (std::uint32_t lane = 0; lane < width; ++lane)
    touched |= std::uint64_t{s.outcomes[c.contact[at.first + lane]] == held} << lane;
  const std::uint64_t ends = touched & ~is_near;
  const std::uint64_t begins = ~touched & is_close;
  for (std::uint64_t rest = stored & (ends | begins | is_hit); rest != 0; rest &= rest - 1) {
    const int lane = std::countr_zero(rest);
    s.outcomes[c.contact[at.first + lane]] = static_cast<std::uint8_t>(
        (ends >> lane & 1) * ended | (begins >> lane & 1) * began | (is_hit >> lane & 1) * hit);
  }
  for (std::uint64_t rest = stored & is_fast; rest != 0; rest &= rest - 1) {
    if (s.manifolds[c.contact[at.first + std::countr_zero(rest)]].restitution > 0) return true;
  }
  return false;
}

HWY_INLINE void prefetch_for_store(const SolverData& s, std::uint32_t i, std::uint32_t last) {
  if (i + 1 == last) return;
  const ContactBatch& next = s.contacts[i + 1];
  if (s.beyond_cache) prefetch_manifolds(s, next);
  for (std::uint32_t lane = 0; lane < next.count; ++lane)
    hwy::Prefetch(&s.extras[next.contact[lane]]);
  if (!s.beyond_cache || i + 2 >= last) return;
  const ContactBatch& batch = s.contacts[i + 2];
  hwy::Prefetch(&batch);
  prefetch_rows(batch, offsetof(ContactBatch, normal_x), offsetof(ContactBatch, arm_a1));
  prefetch_rows(batch, offsetof(ContactBatch, separation_1), offsetof(ContactBatch, tangent_arm_a));
  prefetch_rows(batch, offsetof(ContactBatch, friction_impulse),
                offsetof(ContactBatch, recovery_1));
}

bool store_contacts(const SolverData& solver, std::uint32_t first, std::uint32_t last) {
  const SolverData s = solver;
  bool bounces = false;
  for (std::uint32_t i = first; i < last; ++i) {
    prefetch_for_store(s, i, last);
    for (std::uint32_t lane = 0; lane < s.contacts[i].count; lane += width)
      bounces |= store_contact(s, s.contacts[i], Slice{lane});
  }
  return bounces;
}

// The sub-steps have stopped the bodies; now they get the speed to leave with. Energy gives the
// speed at the surface from that at the start, v^2 + 2 a separation, and then the speed to have at
// the present separation, so that the rebound does not depend on where in the step the impact fell.
HWY_INLINE Wide bounce_bias(const SolverData& s, Wide speed, Wide start_separation, Wide separation,
                            Wide restitution, Wide acceleration) {
  const Wide at_surface = speed * speed + all(2) * acceleration * start_separation;
  const Wide leaving = hn::Sqrt(
      hn::Max(restitution * restitution * at_surface - all(2) * acceleration * separation, zero()));
  return pick(hn::And(speed > all(s.bounce_threshold), restitution > zero()), neg(leaving),
              speculative_bias(s, separation));
}

/// Leaves each point's bias for the bounce passes in place of its approach speed.
HWY_INLINE void aim_bounce(const SolverData& s, ContactBatch& c, Slice at) {
  const Wide restitution = gather(records_at(s.manifolds, &c.contact[at.first]), tangent_quad).w;
  const Wide acceleration =
      dot(BodyPair(s.velocity_change, c.bodies, at).linear(), at(c.normal_x, c.normal_y)) *
      all(-s.rate);
  const Wide2 speeds = impact_speeds(s, c, at);
  at.set(c.approach_1, bounce_bias(s, speeds.x, at(c.start_separation_1), at(c.separation_1),
                                   restitution, acceleration));
  at.set(c.approach_2, bounce_bias(s, speeds.y, at(c.start_separation_2), at(c.separation_2),
                                   restitution, acceleration));
  at.set(c.total_impulse, at(c.total_impulse) - at(c.impulse_1) - at(c.impulse_2));
}

HWY_INLINE void bounce_contact(const SolverData& s, ContactBatch& c, Slice at) {
  BodyPair bodies(s.velocity, c.bodies, at);
  solve_normal<false>(s, c, at, bodies, {at(c.approach_1)}, {at(c.approach_2)});
  solve_friction(s, c, at, bodies);
  bodies.write(s.velocity);
}

void store_bounces(const SolverData& s, std::uint32_t first, std::uint32_t last) {
  for (std::uint32_t i = first; i < last; ++i) {
    const ContactBatch& c = s.contacts[i];
    for (std::uint32_t lane = 0; lane < c.count; ++lane) {
      if ((c.stored >> lane & 1) == 0) continue;
      s.extras[c.contact[lane]].normal_impulse =
          c.total_impulse[lane] + c.impulse_1[lane] + c.impulse_2[lane];
    }
  }
}

constexpr Pass prepare_contacts = contact_pass<prepare_contact, prefetch_all>;
constexpr Pass solve_contacts =
    contact_pass<solve_contact, prefetch_up_to<offsetof(ContactBatch, tangent_arm_a)>>;
constexpr Pass relax_contacts =
    contact_pass<relax_contact<false>, prefetch_up_to<offsetof(ContactBatch, contact)>>;
constexpr Pass measure_contacts =
    contact_pass<relax_contact<true>, prefetch_up_to<offsetof(ContactBatch, contact)>>;
constexpr Pass aim_bounces = contact_pass<aim_bounce>;
constexpr Pass bounce_contacts = contact_pass<bounce_contact>;
constexpr Pass warm_contacts = contact_pass<warm_contact>;
