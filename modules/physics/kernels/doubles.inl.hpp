// The doubles of a body: its centre and its angle.

constexpr hn::Repartition<double, decltype(tag)> double_tag;
constexpr hn::Half<decltype(tag)> half_tag;
using Doubles = hn::Vec<decltype(double_tag)>;

/// A double for each lane.
struct WideDouble {
  Doubles lower, upper;
};

/// From the two halves of each, as a quad holds them.
HWY_INLINE WideDouble doubles_of(Wide2 halves) {
  return {hn::BitCast(double_tag, hn::InterleaveWholeLower(tag, halves.x, halves.y)),
          hn::BitCast(double_tag, hn::InterleaveWholeUpper(tag, halves.x, halves.y))};
}
HWY_INLINE Wide2 halves_of(const WideDouble& v) {
  const Wide lower = hn::BitCast(tag, v.lower);
  const Wide upper = hn::BitCast(tag, v.upper);
  return {hn::ConcatEven(tag, upper, lower), hn::ConcatOdd(tag, upper, lower)};
}

HWY_INLINE WideDouble add(const WideDouble& a, Wide b) {
  return {a.lower + hn::PromoteLowerTo(double_tag, b), a.upper + hn::PromoteUpperTo(double_tag, b)};
}
HWY_INLINE Wide rounded(Doubles lower, Doubles upper) {
  return hn::Combine(tag, hn::DemoteTo(half_tag, upper), hn::DemoteTo(half_tag, lower));
}

/// From each point b to a, given their rows. The subtraction is the only work in double precision.
HWY_INLINE Wide2 between_centers(const Wide4& a, const Wide4& b) {
  const auto step = [](Wide to, Wide from) HWY_ATTR {
    return hn::BitCast(double_tag, to) - hn::BitCast(double_tag, from);
  };
  const Wide low = rounded(step(a.x, b.x), step(a.y, b.y));
  const Wide high = rounded(step(a.z, b.z), step(a.w, b.w));
  const Wide2 by_rows{hn::ConcatEven(tag, high, low), hn::ConcatOdd(tag, high, low)};
  if constexpr (width == 4) return by_rows;
  const auto lane = hn::Iota(word_tag, 0);
  const auto order =
      hn::IndicesFromVec(tag, hn::And(lane, hn::Set(word_tag, 3)) * hn::Set(word_tag, width / 4) +
                                  hn::ShiftRight<2>(lane));
  return {hn::TableLookupLanes(by_rows.x, order), hn::TableLookupLanes(by_rows.y, order)};
}

HWY_INLINE Wide2 centers_from(const std::array<double, 2>& origin, const Wide4& rows) {
  const Wide each = hn::BitCast(tag, hn::LoadDup128(double_tag, origin.data()));
  return between_centers(rows, {each, each, each, each});
}

/// As `jounce::sine_cosine`.
HWY_INLINE void cosine_and_sine(Doubles angle, Doubles& cosine, Doubles& sine) {
  constexpr hn::RebindToUnsigned<decltype(double_tag)> bits;
  const auto of = [](double value) HWY_ATTR { return hn::Set(double_tag, value); };
  angle = hn::IfThenElseZero(hn::Abs(angle) < of(1e15), angle);
  const auto round = of(0x1.8p52);  // the sum's lowest bits are then the whole quarters
  const auto whole = angle * of(2 / std::numbers::pi) + round;
  const auto x = angle - (whole - round) * of(std::numbers::pi / 2);
  const auto q = x * x;
  const auto s =
      x +
      x * q * (of(-1.0 / 6) + q * (of(1.0 / 120) + q * (of(-1.0 / 5040) + q * of(1.0 / 362880))));
  const auto c =
      of(1) +
      q * (of(-0.5) + q * (of(1.0 / 24) +
                           q * (of(-1.0 / 720) + q * (of(1.0 / 40320) - q * of(1.0 / 3628800)))));
  const auto turned = [&](std::uint64_t quarters) HWY_ATTR {
    return hn::RebindMask(double_tag,
                          hn::TestBit(hn::BitCast(bits, whole), hn::Set(bits, quarters)));
  };
  const auto odd = hn::IfThenElseZero(turned(1), of(1));
  const auto sign = hn::IfThenElse(turned(2), of(-1), of(1));
  sine = sign * (s * (of(1) - odd) + c * odd);
  cosine = sign * (c * (of(1) - odd) - s * odd);
}

/// The bits of `Rotation::from_angle`.
HWY_INLINE Wide2 rotation_of(const WideDouble& angle) {
  WideDouble cosine;
  WideDouble sine;
  cosine_and_sine(angle.lower, cosine.lower, sine.lower);
  cosine_and_sine(angle.upper, cosine.upper, sine.upper);
  return {rounded(cosine.lower, cosine.upper), rounded(sine.lower, sine.upper)};
}
