// Reading the geometry of each lane's shape, and the tolerances that follow from its size.

static_assert(offsetof(Core, count) == offsetof(Quad, y) &&
              offsetof(Core, radius) == offsetof(Quad, z) &&
              offsetof(Core, min_extent) == offsetof(Quad, w));

/// Equal shapes share a core, so often all the lanes have the same one, which is then read once.
class CoreLanes {
 public:
  HWY_INLINE CoreLanes(const CoreStore& store, hn::Vec<decltype(word_tag)> ids)
      : shared_(hn::AllTrue(word_tag, ids == hn::BroadcastLane<0>(ids))) {
    alignas(64) Indices id;
    hn::Store(ids, word_tag, id.data());
    Addresses<const float> heads;
    const auto find = [&](std::uint32_t lane) {
      const Core& core = store.cores[id[lane]];
      heads[lane] = reinterpret_cast<const float*>(&core);
      corners_[lane] = store.corners + std::size_t{4} * core.first;
    };
    find(0);
    if (shared_) {
      head_ = spread(heads[0]);
      return;
    }
    HWY_UNROLL(16)
    for (std::uint32_t lane = 1; lane < width; ++lane) find(lane);
    head_ = gather(heads);
  }

  [[nodiscard]] HWY_INLINE Wide count() const {
    return hn::ConvertTo(tag, hn::BitCast(hn::RebindToSigned<decltype(tag)>(), head_.y));
  }
  [[nodiscard]] HWY_INLINE Wide radius() const { return head_.z; }
  [[nodiscard]] HWY_INLINE Wide min_extent() const { return head_.w; }
  /// The point and its edge's normal. Past a core's end, and up to `max_corners`, it is any other.
  [[nodiscard]] HWY_INLINE Wide4 corner(std::uint32_t i) const {
    return shared_ ? spread(corners_[0] + std::size_t{4} * i) : gather(corners_, 4 * i);
  }

 private:
  static HWY_INLINE Wide4 spread(const float* quad) {
    const Wide blocks = hn::LoadDup128(tag, quad);
    return {hn::Broadcast<0>(blocks), hn::Broadcast<1>(blocks), hn::Broadcast<2>(blocks),
            hn::Broadcast<3>(blocks)};
  }

  Wide4 head_;
  Addresses<const float> corners_;
  bool shared_;
};

struct WideTolerances {
  Wide extent, slop, speculative_distance;
};

/// As `jounce::tolerances_for`, for the thinner of two shapes.
HWY_INLINE WideTolerances tolerances_for(float world_slop, Wide extent_a, Wide extent_b) {
  const Wide least = hn::Min(extent_a, extent_b);
  const Wide extent = pick(least > zero(), least, extent_a + extent_b);
  const Wide slop =
      clamp(extent * all(slop_per_extent), all(world_slop * least_slop_share), all(world_slop));
  return {extent, slop, hn::Max(slop * all(speculative_slops), all(world_slop))};
}
