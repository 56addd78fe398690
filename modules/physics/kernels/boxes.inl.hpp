// The padded boxes of shapes that have moved, by the rules of `BroadPhase::box_needs`.

struct WideBox {
  Wide2 min, max;

  [[nodiscard]] HWY_INLINE Wide2 size() const { return sub(max, min); }
  [[nodiscard]] HWY_INLINE WideBox moved(Wide2 by) const { return {add(min, by), add(max, by)}; }
  [[nodiscard]] HWY_INLINE WideBox inflated(Wide margin) const {
    return {sub(min, {margin, margin}), add(max, {margin, margin})};
  }
  [[nodiscard]] HWY_INLINE WideBox merged(const WideBox& other) const {
    return {{hn::Min(min.x, other.min.x), hn::Min(min.y, other.min.y)},
            {hn::Max(max.x, other.max.x), hn::Max(max.y, other.max.y)}};
  }
  [[nodiscard]] HWY_INLINE Mask contains(const WideBox& other) const {
    return hn::And(hn::And(min.x <= other.min.x, min.y <= other.min.y),
                   hn::And(other.max.x <= max.x, other.max.y <= max.y));
  }
};

HWY_INLINE WideBox turned_bounds(const CoreLanes& cores, Wide2 rotation) {
  const auto most_corners =
      std::min(static_cast<std::uint32_t>(hn::ReduceMax(tag, cores.count())), max_corners);
  const Wide2 first = rotate(rotation, cores.corner(0).xy());
  WideBox box{first, first};
  for (std::uint32_t i = 1; i < most_corners; ++i) {
    const Wide2 point = pick(cores.count() > all(static_cast<float>(i)),
                             rotate(rotation, cores.corner(i).xy()), first);
    box = box.merged({point, point});
  }
  return box;
}

// The middle of the box goes nearly in a line, and the shape turns about that.
HWY_INLINE WideBox along_path(const WideBox& now, Wide2 center, const Wide4& motion,
                              float step_time) {
  constexpr float pi = std::numbers::pi_v<float>;
  const Wide4 coasting = over_time(motion, step_time);
  const Wide2 arm = sub(scale(add(now.min, now.max), all(0.5f)), center);
  const Wide turn = hn::IfThenElseZero(motion.w > zero(), clamp(coasting.z, all(-pi), all(pi)));
  const Wide swing =
      hn::Min(motion.w, length(now.size()) * all(0.5f)) * hn::Min(hn::Abs(turn), all(1));
  return now.merged(now.moved(add(coasting.xy(), scale(perp(arm), turn))))
      .inflated(swing + length(arm) * turn * turn * all(0.5f));
}

HWY_INLINE Mask fit_box(const BoxInput& in, ShapeBatch& batch, Slice at) {
  const auto bodies = records_at(in.bodies, &batch.body[at.first]);
  const FirstLine body(bodies);
  const Wide2 center = centers_from(in.origin, body.rows(center_quad));
  const Wide4 pose = body[pose_quad];
  const Wide4 motion = body[motion_quad];
  const CoreLanes cores(in.store, hn::Load(word_tag, &batch.core[at.first]));
  batch.large |= at.lanes(cores.count() > all(max_corners));
  const Wide2 position = sub(center, rotate(pose.xy(), pose.zw()));
  WideBox needed = turned_bounds(cores, pose.xy()).moved(position).inflated(cores.radius());

  const auto proxies = records_at(in.proxies, &batch.shape[at.first]);
  const Wide own_margin = gather(proxies, 2).z;
  const Wide pad =
      tolerances_for(in.slop, cores.min_extent(), all(std::numeric_limits<float>::max()))
          .speculative_distance *
      all(0.5f);
  const Wide speed = sum_of_sizes(motion.xy()) + hn::Abs(motion.z) * motion.w;
  const Mask fast = hn::And(at.mask(batch.foreseen), speed * all(in.step_time) > pad);
  Wide margin = own_margin;
  if (!hn::AllFalse(tag, fast)) {
    const WideBox path = along_path(needed, center, motion, in.step_time);
    const Wide2 travel = sub(path.size(), needed.size());
    margin =
        hn::IfThenZeroElse(hn::And(fast, hn::Max(travel.x, travel.y) > all(2) * margin), margin);
    needed = {pick(fast, path.min, needed.min), pick(fast, path.max, needed.max)};
  }
  needed = needed.inflated(pad + gather(bodies, sizes_quad).z +
                           sum_of_sizes(position) * all(rounding_share));

  const WideBox fitted = needed.inflated(margin);
  at.set(batch.min_x, batch.min_y, fitted.min);
  at.set(batch.max_x, batch.max_y, fitted.max);
  const Wide4 sides = gather(proxies);
  const WideBox old{sides.xy(), sides.zw()};
  const Wide2 spare = sub(old.size(), needed.size());
  return hn::Not(
      hn::And(old.contains(needed), spare.x + spare.y <= all(most_spare_margins) * own_margin));
}

LaneSet fit_boxes(const BoxInput& in, ShapeBatch& batch) {
  LaneSet replaced = batch.large = 0;
  for (Slice at{0}; at.first < batch.count; at.first += width)
    replaced |= at.lanes(fit_box(in, batch, at));
  batch.large &= lanes_in_use(batch.count);
  return replaced & lanes_in_use(batch.count) & ~batch.large;
}
