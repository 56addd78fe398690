// Whether a pair moves too far in a step for its manifold to be trusted.

struct Approach {
  Wide4 a, b;      // velocity, spin and greatest extent
  Wide2 center_a;  // from b's
  Wide2 normal;    // from a to b
  Wide gap;        // along it
  Mask near;       // it has points
};

// How far the gap can close is bounded in the world's frame, and in that of the larger body. The
// second is the tighter for what rides on something large that turns.
HWY_INLINE void mark_hurried(const ManifoldInput& in, const std::uint32_t* contacts,
                             const Approach& p, const WideTolerances& tolerances) {
  const Wide time = all(in.step_time);
  const Wide2 travel = scale(sub(p.b.xy(), p.a.xy()), time);
  const Wide world_swing = (hn::Abs(p.a.z) * p.a.w + hn::Abs(p.b.z) * p.b.w) * time;
  const Wide harmless = tolerances.slop * all(harmless_slops);
  const Mask moves = sum_of_sizes(travel) + world_swing > harmless;
  if (hn::AllFalse(tag, moves)) return;

  // A fixed body has no extent on record, so it cannot be taken for the smaller.
  const Mask in_b = hn::And(p.b.w > p.a.w, hn::Or(p.a.w > zero(), p.a.z != zero()));
  const Wide turn = pick(in_b, p.b.z, p.a.z) * time;
  const Wide2 seen = add(travel, scale(perp(p.center_a), turn));
  const Wide spin = hn::Abs(p.b.z - p.a.z) * time;
  const Wide swing = spin * pick(in_b, p.a.w, p.b.w);
  const Wide bend =
      hn::Abs(turn) * (sum_of_sizes(seen) + hn::Abs(turn) * sum_of_sizes(p.center_a) * all(0.5f));
  const Wide closing =
      hn::Min(world_swing - dot(travel, p.normal), swing + bend - dot(seen, p.normal));
  const Wide curving =
      hn::IfThenElseZero(p.near, hn::Min(world_swing, swing * spin * all(0.5f) + bend));

  const Wide half_extent = tolerances.extent * all(0.5f);
  const Wide allowance = hn::Min(half_extent, tolerances.speculative_distance * all(2));
  const Mask may_miss = hn::And(hn::And(p.near, p.gap > zero()),
                                closing * all(in.horizon) > hn::Max(p.gap, harmless));
  const Mask hard = hn::Or(closing > hn::Max(p.gap, allowance), curving > allowance);
  const std::uint64_t dangerous =
      hn::BitsFromMask(tag, hn::Max(closing - hn::Max(p.gap, zero()), curving) > half_extent);
  for (std::uint64_t lanes = hn::BitsFromMask(tag, hn::And(moves, hn::Or(may_miss, hard)));
       lanes != 0; lanes &= lanes - 1) {
    const int lane = std::countr_zero(lanes);
    in.status[contacts[lane]] |= (dangerous >> lane & 1) != 0 ? hurried | violent : hurried;
  }
}
