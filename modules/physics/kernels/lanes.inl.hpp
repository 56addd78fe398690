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

// Integers are moved with the floats of their records, and so are held as floats.
constexpr hn::RebindToUnsigned<decltype(tag)> word_tag;

HWY_INLINE auto bits_of(Wide word) { return hn::BitCast(word_tag, word); }
HWY_INLINE Mask has_bits(Wide word, std::uint32_t bits, std::uint32_t wanted) {
  return hn::RebindMask(
      tag, hn::And(bits_of(word), hn::Set(word_tag, bits)) == hn::Set(word_tag, wanted));
}
HWY_INLINE Wide without_bits(Wide word, std::uint32_t bits) {
  return hn::BitCast(tag, hn::And(bits_of(word), hn::Set(word_tag, ~bits)));
}

HWY_INLINE LaneSet lanes_in_use(std::uint32_t count) { return (LaneSet{1} << count) - 1; }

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
  [[nodiscard]] HWY_INLINE Mask mask(LaneSet set) const {
    const auto own = hn::Shl(hn::Set(word_tag, 1), hn::Iota(word_tag, 0));
    return hn::RebindMask(tag, hn::TestBit(hn::Set(word_tag, set >> first), own));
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

/// Likewise, but each is worked out where it is used, since there are too few registers for all.
template <class Record>
struct LaneRecords {
  Record* records;
  const std::uint32_t* indices;

  HWY_INLINE auto* operator[](std::uint32_t lane) const {
    using Float = std::conditional_t<std::is_const_v<Record>, const float, float>;
    return reinterpret_cast<Float*>(records + indices[lane]);
  }
};
template <class Record>
HWY_INLINE LaneRecords<Record> records_at(Record* records, const std::uint32_t* indices) {
  return {records, indices};
}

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

/// A row holds the same quad of every fourth lane, so transposing four rows gives its floats.
HWY_INLINE Wide load_row(const auto& from, std::uint32_t row, std::uint32_t offset) {
  return from_blocks([&](std::uint32_t block)
                         HWY_ATTR { return hn::LoadU(quad_tag, from[row + 4 * block] + offset); });
}

HWY_INLINE void store_row(Wide value, const auto& to, std::uint32_t row, std::uint32_t offset) {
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
HWY_INLINE Wide4 gather(const auto& from, std::uint32_t offset = 0) {
  return transpose({load_row(from, 0, offset), load_row(from, 1, offset), load_row(from, 2, offset),
                    load_row(from, 3, offset)});
}

HWY_INLINE void scatter(const Wide4& values, const auto& to, std::uint32_t offset = 0) {
  const Wide4 rows = transpose(values);
  store_row(rows.x, to, 0, offset);
  store_row(rows.y, to, 1, offset);
  store_row(rows.z, to, 2, offset);
  store_row(rows.w, to, 3, offset);
}

#if HWY_MAX_BYTES > 32
/// Transposes the quads of four vectors.
HWY_INLINE Wide4 transpose_blocks(const Wide4& m) {
  const Wide a = hn::InterleaveEvenBlocks(tag, m.x, m.y);
  const Wide b = hn::InterleaveOddBlocks(tag, m.x, m.y);
  const Wide c = hn::InterleaveEvenBlocks(tag, m.z, m.w);
  const Wide d = hn::InterleaveOddBlocks(tag, m.z, m.w);
  return {hn::ConcatLowerLower(tag, c, a), hn::ConcatLowerLower(tag, d, b),
          hn::ConcatUpperUpper(tag, c, a), hn::ConcatUpperUpper(tag, d, b)};
}
#endif

/// The cache line of each lane's record that begins at the float `First`. Moving it whole costs
/// little more than moving one of its quads.
template <std::uint32_t First = 0>
class Line {
 public:
  HWY_INLINE explicit Line(const auto& from) {
    const Wide4 a = load(from, 0);
    const Wide4 b = load(from, 1);
    const Wide4 c = load(from, 2);
    const Wide4 d = load(from, 3);
    rows_ = {
        {{a.x, b.x, c.x, d.x}, {a.y, b.y, c.y, d.y}, {a.z, b.z, c.z, d.z}, {a.w, b.w, c.w, d.w}}};
  }

  /// Quads are named by where they begin in the record.
  [[nodiscard]] HWY_INLINE Wide4 operator[](std::uint32_t quad) const {
    return transpose(rows(quad));
  }
  [[nodiscard]] HWY_INLINE const Wide4& rows(std::uint32_t quad) const {
    return rows_[(quad - First) / 4];
  }
  HWY_INLINE void set(std::uint32_t quad, const Wide4& values) {
    rows_[(quad - First) / 4] = transpose(values);
  }

  HWY_INLINE void write(const auto& to) const {
    const auto& [a, b, c, d] = rows_;
    store({a.x, b.x, c.x, d.x}, to, 0);
    store({a.y, b.y, c.y, d.y}, to, 1);
    store({a.z, b.z, c.z, d.z}, to, 2);
    store({a.w, b.w, c.w, d.w}, to, 3);
  }

 private:
  /// One row of each of the four quads.
  static HWY_INLINE Wide4 load(const auto& from, std::uint32_t row) {
#if HWY_MAX_BYTES > 32
    return transpose_blocks(
        {hn::LoadU(tag, from[row] + First), hn::LoadU(tag, from[row + 4] + First),
         hn::LoadU(tag, from[row + 8] + First), hn::LoadU(tag, from[row + 12] + First)});
#else
    return {load_row(from, row, First), load_row(from, row, First + 4),
            load_row(from, row, First + 8), load_row(from, row, First + 12)};
#endif
  }

  static HWY_INLINE void store(const Wide4& quads, const auto& to, std::uint32_t row) {
#if HWY_MAX_BYTES > 32
    const Wide4 lines = transpose_blocks(quads);
    hn::StoreU(lines.x, tag, to[row] + First);
    hn::StoreU(lines.y, tag, to[row + 4] + First);
    hn::StoreU(lines.z, tag, to[row + 8] + First);
    hn::StoreU(lines.w, tag, to[row + 12] + First);
#else
    store_row(quads.x, to, row, First);
    store_row(quads.y, to, row, First + 4);
    store_row(quads.z, to, row, First + 8);
    store_row(quads.w, to, row, First + 12);
#endif
  }

  std::array<Wide4, 4> rows_;
};

/// Where each quad of a body begins, in floats.
constexpr std::uint32_t center_quad = offsetof(BodyQuads, center) / sizeof(float);
constexpr std::uint32_t pose_quad = offsetof(BodyQuads, pose) / sizeof(float);
constexpr std::uint32_t motion_quad = offsetof(BodyQuads, motion) / sizeof(float);
constexpr std::uint32_t inertia_quad = offsetof(BodyQuads, inertia) / sizeof(float);
constexpr std::uint32_t last_step_quad = offsetof(BodyQuads, last_step) / sizeof(float);
constexpr std::uint32_t body_forces_quad = offsetof(BodyQuads, forces) / sizeof(float);
constexpr std::uint32_t sizes_quad = offsetof(BodyQuads, sizes) / sizeof(float);
constexpr std::uint32_t flags_quad = offsetof(BodyQuads, flags) / sizeof(float);

using FirstLine = Line<center_quad>;
using SecondLine = Line<last_step_quad>;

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
