// Vectors of lanes, and moving records into and out of them.

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, batch_size> tag;
constexpr hn::FixedTag<float, 4> quad_tag;
constexpr std::uint32_t width = hn::MaxLanes(tag);
using Wide = hn::Vec<decltype(tag)>;
using Mask = hn::Mask<decltype(tag)>;

HWY_INLINE Wide all(float value) { return hn::Set(tag, value); }
HWY_INLINE Wide zero() { return hn::Zero(tag); }
HWY_INLINE Wide neg(Wide v) { return hn::Neg(v); }
HWY_INLINE Wide pick(Mask mask, Wide yes, Wide no) { return hn::IfThenElse(mask, yes, no); }
HWY_INLINE Wide clamp(Wide v, Wide low, Wide high) { return hn::Min(hn::Max(v, low), high); }
HWY_INLINE Wide inverse_or_zero(Wide v) { return hn::IfThenElseZero(v > zero(), all(1) / v); }

struct Wide2 {
  Wide x, y;
};

HWY_INLINE Wide2 add(Wide2 a, Wide2 b) { return {a.x + b.x, a.y + b.y}; }
HWY_INLINE Wide2 sub(Wide2 a, Wide2 b) { return {a.x - b.x, a.y - b.y}; }
HWY_INLINE Wide2 scale(Wide2 v, Wide s) { return {v.x * s, v.y * s}; }
HWY_INLINE Wide2 times(Wide2 a, Wide2 b) { return {a.x * b.x, a.y * b.y}; }
HWY_INLINE Wide2 perp(Wide2 v) { return {neg(v.y), v.x}; }
HWY_INLINE Wide dot(Wide2 a, Wide2 b) { return a.x * b.x + a.y * b.y; }
HWY_INLINE Wide length(Wide2 v) { return hn::Sqrt(dot(v, v)); }
HWY_INLINE Wide sum_of_sizes(Wide2 v) { return hn::Abs(v.x) + hn::Abs(v.y); }
HWY_INLINE Wide cross(Wide2 a, Wide2 b) { return a.x * b.y - a.y * b.x; }
HWY_INLINE Wide2 rotate(Wide2 by, Wide2 v) {
  return {by.x * v.x - by.y * v.y, by.y * v.x + by.x * v.y};
}
HWY_INLINE Wide2 pick(Mask mask, Wide2 yes, Wide2 no) {
  return {pick(mask, yes.x, no.x), pick(mask, yes.y, no.y)};
}

/// The lanes of a batch that fit in one vector.
struct Slice {
  std::uint32_t first;

  HWY_INLINE Wide operator()(const Lanes& row) const { return hn::Load(tag, &row[first]); }
  HWY_INLINE Wide2 operator()(const Lanes& x, const Lanes& y) const {
    return {(*this)(x), (*this)(y)};
  }
  HWY_INLINE void set(Lanes& row, Wide value) const { hn::Store(value, tag, &row[first]); }
  HWY_INLINE void set(Lanes& x, Lanes& y, Wide2 value) const {
    set(x, value.x);
    set(y, value.y);
  }
  /// As the batch numbers them.
  [[nodiscard]] HWY_INLINE LaneSet lanes(Mask mask) const {
    return static_cast<LaneSet>(hn::BitsFromMask(tag, mask)) << first;
  }
};

struct Wide4 {
  Wide x, y, z, w;

  [[nodiscard]] HWY_INLINE Wide2 xy() const { return {x, y}; }
  [[nodiscard]] HWY_INLINE Wide2 zw() const { return {z, w}; }
};

/// Transposes each 4 x 4 block.
HWY_INLINE Wide4 transpose(const Wide4& m) {
  const hn::Repartition<std::uint64_t, decltype(tag)> pairs;
  const auto a = hn::BitCast(pairs, hn::InterleaveLower(tag, m.x, m.y));
  const auto b = hn::BitCast(pairs, hn::InterleaveUpper(tag, m.x, m.y));
  const auto c = hn::BitCast(pairs, hn::InterleaveLower(tag, m.z, m.w));
  const auto d = hn::BitCast(pairs, hn::InterleaveUpper(tag, m.z, m.w));
  return {hn::BitCast(tag, hn::InterleaveLower(pairs, a, c)),
          hn::BitCast(tag, hn::InterleaveUpper(pairs, a, c)),
          hn::BitCast(tag, hn::InterleaveLower(pairs, b, d)),
          hn::BitCast(tag, hn::InterleaveUpper(pairs, b, d))};
}

template <class T>
using Addresses = std::array<T*, width>;

/// A vector of the quads `block(0)`, `block(1)` and so on.
template <class Block>
HWY_INLINE Wide from_blocks(Block block) {
#if HWY_MAX_BYTES > 32
  const Wide low = hn::InsertBlock<1>(hn::ResizeBitCast(tag, block(0)), block(1));
  return hn::InsertBlock<3>(hn::InsertBlock<2>(low, block(2)), block(3));
#elif HWY_MAX_BYTES > 16
  return hn::Combine(tag, block(1), block(0));
#else
  return block(0);
#endif
}

HWY_INLINE Wide load_row(const Addresses<const float>& from, std::uint32_t row,
                         std::uint32_t offset) {
  return from_blocks([&](std::uint32_t block)
                         HWY_ATTR { return hn::LoadU(quad_tag, from[row + 4 * block] + offset); });
}

HWY_INLINE void store_row(Wide value, const Addresses<float>& to, std::uint32_t row,
                          std::uint32_t offset) {
  hn::StoreU(hn::ExtractBlock<0>(value), quad_tag, to[row] + offset);
#if HWY_MAX_BYTES > 16
  hn::StoreU(hn::ExtractBlock<1>(value), quad_tag, to[row + 4] + offset);
#endif
#if HWY_MAX_BYTES > 32
  hn::StoreU(hn::ExtractBlock<2>(value), quad_tag, to[row + 8] + offset);
  hn::StoreU(hn::ExtractBlock<3>(value), quad_tag, to[row + 12] + offset);
#endif
}

/// Four consecutive floats from each lane's address.
HWY_INLINE Wide4 gather(const Addresses<const float>& from, std::uint32_t offset = 0) {
  return transpose({load_row(from, 0, offset), load_row(from, 1, offset), load_row(from, 2, offset),
                    load_row(from, 3, offset)});
}

HWY_INLINE void scatter(const Wide4& values, const Addresses<float>& to, std::uint32_t offset = 0) {
  const Wide4 rows = transpose(values);
  store_row(rows.x, to, 0, offset);
  store_row(rows.y, to, 1, offset);
  store_row(rows.z, to, 2, offset);
  store_row(rows.w, to, 3, offset);
}

template <class Float, class Record>
HWY_INLINE Addresses<Float> addresses(Record* records, const std::uint32_t* indices) {
  Addresses<Float> result;
  HWY_UNROLL(16)
  for (std::uint32_t lane = 0; lane < width; ++lane)
    result[lane] = reinterpret_cast<Float*>(records + indices[lane]);
  return result;
}

template <class Record>
HWY_INLINE Wide4 gather(const Record* records, const std::uint32_t* indices,
                        std::uint32_t offset = 0) {
  return gather(addresses<const float>(records, indices), offset);
}

template <class Record>
HWY_INLINE void scatter(const Wide4& values, Record* records, const std::uint32_t* indices,
                        std::uint32_t offset = 0) {
  scatter(values, addresses<float>(records, indices), offset);
}

/// From each point b to a, both being doubles. The subtraction is the only work in double
/// precision.
HWY_INLINE Wide2 between_centers(const Addresses<const float>& a, const Addresses<const float>& b) {
  constexpr hn::FixedTag<double, 2> point_tag;
  constexpr hn::Half<decltype(quad_tag)> step_tag;
  const auto step = [&](std::uint32_t lane) HWY_ATTR {
    const auto center = [&](const float* body) HWY_ATTR {
      return hn::LoadU(point_tag, reinterpret_cast<const double*>(body));
    };
    return hn::DemoteTo(step_tag, center(a[lane]) - center(b[lane]));
  };
  const auto half_of_lanes = [&](std::uint32_t lane) HWY_ATTR {
    return from_blocks([&](std::uint32_t block) HWY_ATTR {
      return hn::Combine(quad_tag, step(lane + 2 * block + 1), step(lane + 2 * block));
    });
  };
  const Wide low = half_of_lanes(0);
  const Wide high = half_of_lanes(width / 2);
  return {hn::ConcatEven(tag, high, low), hn::ConcatOdd(tag, high, low)};
}

HWY_INLINE Wide2 centers_from(const std::array<double, 2>& origin,
                              const Addresses<const float>& bodies) {
  Addresses<const float> origins;
  origins.fill(reinterpret_cast<const float*>(origin.data()));
  return between_centers(bodies, origins);
}

/// Where each quad of a body begins, in floats.
constexpr std::uint32_t pose_quad = offsetof(BodyQuads, pose) / sizeof(float);
constexpr std::uint32_t motion_quad = offsetof(BodyQuads, motion) / sizeof(float);
constexpr std::uint32_t inertia_quad = offsetof(BodyQuads, inertia) / sizeof(float);
constexpr std::uint32_t last_step_quad = offsetof(BodyQuads, last_step) / sizeof(float);
constexpr std::uint32_t body_forces_quad = offsetof(BodyQuads, forces) / sizeof(float);
constexpr std::uint32_t sizes_quad = offsetof(BodyQuads, sizes) / sizeof(float);
constexpr std::uint32_t flags_quad = offsetof(BodyQuads, flags) / sizeof(float);

/// Where each quad of a `ContactManifold` begins, in floats.
constexpr std::uint32_t normal_quad = offsetof(ContactManifold, normal_x) / sizeof(float);
constexpr std::uint32_t arms_quad = offsetof(ContactManifold, arm_a1) / sizeof(float);
constexpr std::uint32_t tangent_quad = offsetof(ContactManifold, tangent_arm_a) / sizeof(float);
constexpr std::uint32_t forces_quad = offsetof(ContactManifold, normal_force_1) / sizeof(float);
static_assert(normal_quad == 0 && arms_quad == 4 && tangent_quad == 8 && forces_quad == 12 &&
              sizeof(ContactManifold) == 4 * sizeof(Quad));
static_assert(batch_size % width == 0 && width % 4 == 0, "a vector is whole quads of a batch");

/// Units. A shorter vector has no direction: its square is near the least normal float.
constexpr float tiny_length = 1e-12f;
