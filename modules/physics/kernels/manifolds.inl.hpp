// Manifolds between convex cores, by the method of `jounce::collide`, one pair to a lane.
//
// The separating axis test finds the reference edge: the one, of either core, that the other is
// farthest outside of. The other core's edge that most faces it is the incident edge, and that is
// clipped to the reference edge's ends to give two points. The radii are taken off at the end.
//
// All points are taken from b's centre of mass, so they lose no precision far from the origin. A
// core with fewer corners than the batch repeats its first, which never wins a strict comparison
// with itself.

/// B's edge is the reference only if it is better by this many slops. Otherwise two flat faces
/// would take turns, and lose their warm start. If only b has seams, it is the other way round: its
/// faces show where its surface is, and a's would catch on its corners.
constexpr float flip_slops = 0.2f;
struct WideCore {
  std::array<Wide2, max_corners + 1> point;
  std::array<Wide2, max_corners> normal;
  Wide2 center;  // of its body's mass
  Wide radius, min_extent;
  Mask circle;
};

struct WideEdge {
  Wide2 from, to, normal;
};

HWY_INLINE WideEdge pick(Mask mask, const WideEdge& yes, const WideEdge& no) {
  return {pick(mask, yes.from, no.from), pick(mask, yes.to, no.to),
          pick(mask, yes.normal, no.normal)};
}
HWY_INLINE WideEdge edge_of(const WideCore& core, std::uint32_t i) {
  return {core.point[i], core.point[i + 1], core.normal[i]};
}

template <std::uint32_t Corners>
HWY_INLINE void place_core(const Wide4& pose, const CoreLanes& cores, WideCore& out) {
  const Wide2 shift = sub(out.center, rotate(pose.xy(), pose.zw()));
  const Wide count = cores.count();
  out.radius = cores.radius();
  out.min_extent = cores.min_extent();
  out.circle = count == all(1);

  for (std::uint32_t i = 0; i < Corners; ++i) {
    const Wide4 corner = cores.corner(i);
    out.point[i] = add(rotate(pose.xy(), corner.xy()), shift);
    out.normal[i] = rotate(pose.xy(), corner.zw());
  }
  const bool all_whole = hn::AllTrue(tag, count == all(static_cast<float>(Corners)));
  for (std::uint32_t i = 1; i < Corners && !all_whole; ++i) {
    const Mask present = count > all(static_cast<float>(i));
    out.point[i] = pick(present, out.point[i], out.point[0]);
    out.normal[i] = pick(present, out.normal[i], out.normal[0]);
  }
  out.point[Corners] = out.point[0];
}

/// The edge of `a` that `b` is farthest outside of; returns how far.
template <std::uint32_t Corners>
HWY_INLINE Wide max_separation(const WideCore& a, const WideCore& b, WideEdge& edge) {
  Wide widest = all(std::numeric_limits<float>::lowest());
  edge = edge_of(a, 0);
  for (std::uint32_t i = 0; i < Corners; ++i) {
    Wide lowest = dot(a.normal[i], b.point[0]);
    for (std::uint32_t k = 1; k < Corners; ++k)
      lowest = hn::Min(lowest, dot(a.normal[i], b.point[k]));
    const Wide separation = lowest - dot(a.normal[i], a.point[i]);
    edge = pick(separation > widest, edge_of(a, i), edge);
    widest = hn::Max(widest, separation);
  }
  return widest;
}

/// The edge of the other core that most nearly faces against `normal`.
template <std::uint32_t Corners>
HWY_INLINE WideEdge incident_edge(const WideCore& a, const WideCore& b, Mask flipped,
                                  Wide2 normal) {
  WideEdge best = pick(flipped, edge_of(a, 0), edge_of(b, 0));
  Wide least = dot(best.normal, normal);
  for (std::uint32_t i = 1; i < Corners; ++i) {
    const WideEdge edge = pick(flipped, edge_of(a, i), edge_of(b, i));
    const Wide cosine = dot(edge.normal, normal);
    best = pick(cosine < least, edge, best);
    least = hn::Min(least, cosine);
  }
  return best;
}

/// Points on the incident core, and their distances from the core that gives the normal.
struct WideManifold {
  Wide2 normal, point_1, point_2;
  Wide separation_1, separation_2;
};

/// A point in the frame of an edge: along it from its start, and out from it.
HWY_INLINE Wide2 over(const WideEdge& edge, Wide2 point) {
  const Wide2 offset = sub(point, edge.from);
  return {cross(edge.normal, offset), dot(edge.normal, offset)};
}

HWY_INLINE WideManifold clip(const WideEdge& reference, const WideEdge& incident) {
  const Wide span = over(reference, reference.to).x;
  const Wide2 low = over(reference, incident.to);
  const Wide2 high = over(reference, incident.from);
  const Wide slope = (high.y - low.y) * hn::IfThenElseZero(high.x - low.x > all(tiny_length),
                                                           all(1) / (high.x - low.x));
  const Wide start = hn::Max(low.x, zero());
  const Wide end = hn::Min(high.x, span);
  const Wide2 first{start, low.y + slope * (start - low.x)};
  const Wide2 second{end, high.y + slope * (end - high.x)};
  const Mask missed = hn::Or(low.x > span, high.x < zero());
  const auto place = [&](Wide2 local) HWY_ATTR {
    return add(reference.from,
               add(scale(perp(reference.normal), local.x), scale(reference.normal, local.y)));
  };
  return {reference.normal, place(first), place(second), pick(missed, all(no_point), first.y),
          pick(missed, all(no_point), second.y)};
}

/// Where a corner is nearer to a corner than the clipped points are, round shapes meet at a point.
HWY_INLINE void meet_at_corners(WideManifold& m, const WideEdge& reference,
                                const WideEdge& incident, Mask apart, Wide tolerance) {
  const Wide span = over(reference, reference.to).x;
  Wide2 low = over(reference, incident.to);
  Wide2 high = over(reference, incident.from);
  low.x = low.x - clamp(low.x, zero(), span);
  high.x = high.x - clamp(high.x, zero(), span);
  const Mask low_nearer = dot(low, low) < dot(high, high);
  const Wide2 offset = pick(low_nearer, low, high);
  const Wide distance = length(offset);
  const Mask behind = hn::And(span == zero(), offset.y < zero());  // circles, dead in line
  const Mask nearer =
      hn::Or(behind, distance + tolerance < hn::Min(m.separation_1, m.separation_2));
  const Mask corner = hn::And(hn::And(apart, distance > all(tiny_length)), nearer);

  const Wide2 unit = scale(offset, all(1) / distance);
  m.normal =
      pick(corner, add(scale(perp(reference.normal), unit.x), scale(reference.normal, unit.y)),
           m.normal);
  m.point_1 = pick(corner, pick(low_nearer, incident.to, incident.from), m.point_1);
  m.separation_1 = pick(corner, distance, m.separation_1);
  m.separation_2 = pick(corner, all(no_point), m.separation_2);
}

/// Writes the manifolds. Each old force goes to the nearer of the new points, so no ids are needed.
HWY_INLINE void store_manifolds(const ManifoldInput& in, const std::uint32_t* contacts,
                                const WideManifold& m, Mask flipped, const WideCore& a,
                                const WideCore& b, Wide speculative_distance) {
  const Mask single = m.separation_2 >= all(no_point);
  const Wide2 normal = pick(flipped, scale(m.normal, all(-1)), m.normal);
  const Wide separation_1 = m.separation_1 - (a.radius + b.radius);
  const Wide separation_2 = pick(single, all(no_point), m.separation_2 - (a.radius + b.radius));
  const Wide separation = hn::Min(separation_1, separation_2);
  const Mask touching = separation <= speculative_distance;
  const Wide arm_1 = cross(m.point_1, normal);
  const Wide arm_2 = pick(single, arm_1, cross(m.point_2, normal));
  const Wide arm_shift = cross(a.center, normal);
  const Wide core_height = dot(pick(separation_2 < separation_1, m.point_2, m.point_1), normal);
  const Wide tangent_arm_b =
      pick(flipped, core_height + a.radius + separation, core_height - b.radius);

  const auto manifolds = records_at(in.manifolds, contacts);
  Line<> line(manifolds);
  const Wide4 old_arms = line[arms_quad];
  const Wide4 forces = line[forces_quad];
  const Wide4 tangent_arms = line[tangent_quad];
  const Wide persists = hn::IfThenElseZero(
      hn::And(touching, dot(line[normal_quad].xy(), normal) > all(min_warm_start_cosine)), all(1));
  const Mask first_moves = hn::Abs(old_arms.y - arm_2) < hn::Abs(old_arms.y - arm_1);
  const Mask second_stays = hn::Abs(old_arms.w - arm_2) < hn::Abs(old_arms.w - arm_1);
  const Wide force_1 =
      hn::IfThenZeroElse(first_moves, forces.x) + hn::IfThenZeroElse(second_stays, forces.y);
  const Wide force_2 =
      hn::IfThenElseZero(first_moves, forces.x) + hn::IfThenElseZero(second_stays, forces.y);

  line.set(normal_quad, {normal.x, normal.y, separation_1, separation_2});
  line.set(arms_quad, {arm_1 - arm_shift, arm_1, arm_2 - arm_shift, arm_2});
  line.set(tangent_quad, {tangent_arm_b - separation - dot(a.center, normal), tangent_arm_b,
                          tangent_arms.z, tangent_arms.w});
  line.set(forces_quad,
           {force_1 * persists, force_2 * persists, forces.z * persists, forces.w * persists});
  line.write(manifolds);

  alignas(64) Indices counts;
  hn::Store(hn::ConvertTo(word_tag, hn::IfThenElseZero(touching, pick(single, all(1), all(2)))),
            word_tag, counts.data());
  ContactPair* pairs = in.pairs;
  HWY_UNROLL(16)
  for (std::uint32_t lane = 0; lane < width; ++lane)
    pairs[contacts[lane]].point_count = static_cast<std::uint8_t>(counts[lane]);
}

/// The body at one end of each lane's pair.
struct PairBodies {
  const BodyQuads* bodies;
  const ContactPair* pairs;
  const std::uint32_t* contacts;
  std::uint32_t ContactPair::* end;

  HWY_INLINE const float* operator[](std::uint32_t lane) const {
    return reinterpret_cast<const float*>(bodies + pairs[contacts[lane]].*end);
  }
};

template <std::uint32_t Corners>
void manifold_lanes(const ManifoldInput& in, const std::uint32_t* contacts, bool rounded) {
  const auto pairs = records_at(in.pairs, contacts);
  const auto bodies_at = [&](std::uint32_t ContactPair::* end) HWY_ATTR {
    return FirstLine(PairBodies{in.bodies, in.pairs, contacts, end});
  };
  static_assert(offsetof(ContactPair, flags) - offsetof(ContactPair, core_a) == offsetof(Quad, w));
  const Wide4 tail = gather(pairs, offsetof(ContactPair, core_a) / sizeof(float));
  const FirstLine body_a = bodies_at(&ContactPair::body_a);
  const FirstLine body_b = bodies_at(&ContactPair::body_b);

  WideCore a;
  WideCore b;
  a.center = between_centers(body_a.rows(center_quad), body_b.rows(center_quad));
  b.center = {zero(), zero()};
  place_core<Corners>(body_a[pose_quad], {in.store, bits_of(tail.x)}, a);
  place_core<Corners>(body_b[pose_quad], {in.store, bits_of(tail.y)}, b);
  if (!rounded) a.circle = b.circle = hn::MaskFalse(tag);

  WideEdge edge_a;
  WideEdge edge_b;
  const Wide separation_a = max_separation<Corners>(a, b, edge_a);
  const Wide separation_b = max_separation<Corners>(b, a, edge_b);
  const WideTolerances tolerances = tolerances_for(in.slop, a.min_extent, b.min_extent);
  const Wide tolerance = tolerances.slop * all(flip_slops);
  const Mask prefers_b = has_bits(tail.w, terrain_flag | seams_a_flag | seams_b_flag, seams_b_flag);
  const Mask b_is_better = separation_b > separation_a + pick(prefers_b, neg(tolerance), tolerance);
  const Mask flipped = hn::AndNot(b.circle, hn::Or(a.circle, b_is_better));
  const WideEdge reference = pick(flipped, edge_b, edge_a);
  const WideEdge incident = incident_edge<Corners>(a, b, flipped, reference.normal);

  WideManifold manifold = clip(reference, incident);
  if (rounded) {
    const Mask apart = hn::Or(hn::And(a.circle, b.circle),
                              pick(flipped, separation_b, separation_a) > neg(tolerance));
    meet_at_corners(manifold, reference, incident, apart, tolerance);
    manifold.separation_2 = pick(hn::Or(a.circle, b.circle), all(no_point), manifold.separation_2);
  }
  store_manifolds(in, contacts, manifold, flipped, a, b, tolerances.speculative_distance);

  const Wide radii = a.radius + b.radius;
  const Wide nearest = hn::Min(manifold.separation_1, manifold.separation_2) - radii;
  const Wide along_axis = pick(flipped, separation_b, separation_a) - radii;
  const Mask near = nearest <= tolerances.speculative_distance;
  // Only a round corner gives a normal that is not the axis, and it gives the true distance too.
  const Mask on_axis =
      hn::And(manifold.normal.x == reference.normal.x, manifold.normal.y == reference.normal.y);
  mark_hurried(in, contacts,
               {body_a[motion_quad], body_b[motion_quad], a.center,
                pick(flipped, scale(manifold.normal, all(-1)), manifold.normal),
                pick(hn::AndNot(near, on_axis), along_axis, nearest), near},
               tolerances);
}

void make_manifolds(const ManifoldInput& in, const std::uint32_t* contacts, std::uint32_t count,
                    std::uint32_t corners, bool rounded) {
  using Kernel = void (*)(const ManifoldInput&, const std::uint32_t*, bool);
  constexpr std::array<Kernel, max_corners + 1> by_corners{
      manifold_lanes<2>, manifold_lanes<2>, manifold_lanes<2>, manifold_lanes<4>, manifold_lanes<4>,
      manifold_lanes<5>, manifold_lanes<8>, manifold_lanes<8>, manifold_lanes<8>};
  const Kernel kernel = by_corners[corners];
  std::uint32_t done = 0;
  for (; done + width <= count; done += width) {
    for (std::uint32_t next = done + width; next < std::min(done + 2 * width, count); ++next) {
      hwy::Prefetch(in.bodies + in.pairs[contacts[next]].body_a);
      hwy::Prefetch(in.bodies + in.pairs[contacts[next]].body_b);
    }
    kernel(in, contacts + done, rounded);
  }
  if (done == count) return;
  Indices tail;  // spare lanes repeat the last pair, and write the same result
  for (std::uint32_t lane = 0; lane < width; ++lane)
    tail[lane] = contacts[std::min(done + lane, count - 1)];
  kernel(in, tail.data(), rounded);
}
