// Vectors of lanes, fetching from windows, and the search for neighbours.

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, block_size> tag;
constexpr hn::RebindToUnsigned<decltype(tag)> word_tag;
constexpr hn::RebindToSigned<decltype(tag)> signed_tag;
constexpr std::uint32_t width = hn::MaxLanes(tag);
using Wide = hn::Vec<decltype(tag)>;
using Words = hn::Vec<decltype(word_tag)>;
using Mask = hn::Mask<decltype(tag)>;

HWY_INLINE Wide all(float value) { return hn::Set(tag, value); }
HWY_INLINE Wide zero() { return hn::Zero(tag); }
HWY_INLINE Wide load(const float* from) { return hn::LoadU(tag, from); }
HWY_INLINE void store(Wide value, float* to) { hn::StoreU(value, tag, to); }
HWY_INLINE Wide only(Mask mask, Wide value) { return hn::IfThenElseZero(mask, value); }
HWY_INLINE Wide positive(Wide value) { return hn::Max(value, zero()); }

constexpr std::uint32_t rows_ahead = 48;

/// The neighbours that a row gives to the lanes from `lane` on.
class Neighbours {
 public:
  HWY_INLINE Neighbours(const Rows& rows, std::uint32_t row, std::uint32_t lane)
      : place_(&rows.rows[row].words[lane]),
        words_(hn::Load(word_tag, place_)),
        window_(rows.windows[row]) {
    // A large fluid's rows come from main memory.
    hwy::Prefetch(&rows.rows[row + rows_ahead]);
  }

  /// Their values. That of a lane with none is some other particle's.
  HWY_INLINE Wide operator()(const float* column) const {
    const float* window = column + window_;
#if HWY_TARGET == HWY_AVX3
    return hn::TwoTablesLookupLanes(tag, load(window), load(window + width),
                                    hn::Indices512<float>{words_.raw});
#elif HWY_TARGET == HWY_AVX2
    // A permutation reads a word's lowest three bits, and a blend its highest.
    const hn::Indices256<float> within{words_.raw};
    const auto part = [&](int k) { return hn::TableLookupLanes(load(window + k * width), within); };
    const Wide odd = hn::BitCast(tag, hn::ShiftLeft<28>(words_));
    const Wide upper = hn::BitCast(tag, hn::ShiftLeft<27>(words_));
    return hn::IfNegativeThenElse(upper, hn::IfNegativeThenElse(odd, part(3), part(2)),
                                  hn::IfNegativeThenElse(odd, part(1), part(0)));
#else
    const auto at = [&](int lane) { return window[place_[lane] & offset_bits]; };
    return hn::Dup128VecFromValues(tag, at(0), at(1), at(2), at(3));
#endif
  }

  [[nodiscard]] HWY_INLINE Mask present() const {
    return hn::RebindMask(tag,
                          hn::And(words_, hn::Set(word_tag, absent_bit)) == hn::Zero(word_tag));
  }

  /// In the gradient's units.
  [[nodiscard]] HWY_INLINE Wide gradient_x() const { return top_of(words_); }
  [[nodiscard]] HWY_INLINE Wide gradient_y() const {
    return top_of(hn::ShiftLeft<gradient_bits>(words_));
  }

  /// The row's words, with this gradient in them. Opposite gradients round to opposites.
  [[nodiscard]] HWY_INLINE Words with_gradient(Wide x, Wide y) const {
    const auto on_top = [](Wide v) {
      return hn::ShiftLeft<32 - gradient_bits>(hn::BitCast(word_tag, hn::NearestInt(v)));
    };
    return hn::Or3(hn::And(words_, hn::Set(word_tag, offset_bits | absent_bit)), on_top(x),
                   hn::ShiftRight<gradient_bits>(on_top(y)));
  }

 private:
  static HWY_INLINE Wide top_of(Words words) {
    return hn::ConvertTo(tag, hn::ShiftRight<32 - gradient_bits>(hn::BitCast(signed_tag, words)));
  }

  const std::uint32_t* place_;
  Words words_;
  std::uint32_t window_;
};

constexpr auto single_bits = [] {
  std::array<std::uint32_t, window_size> bits{};
  for (std::uint32_t k = 0; k < window_size; ++k) bits[k] = 1u << k;
  return bits;
}();

HWY_INLINE Words members_within(const Columns& c, const Window& window, Wide x, Wide y,
                                float reach) {
  constexpr std::uint32_t at_once = 4;
  const float* const xs = c.x + window.first;
  const float* const ys = c.y + window.first;
  const auto bit_if = [&](std::uint32_t j) {
    const Wide dx = all(xs[j]) - x, dy = all(ys[j]) - y;
    const Mask holds = dx * dx + dy * dy < all(reach * reach);
    return hn::IfThenElseZero(hn::RebindMask(word_tag, holds), hn::Set(word_tag, single_bits[j]));
  };
  Words bits = hn::Zero(word_tag);
  for (std::uint32_t j = 0; j < window.count; j += at_once)
    bits = hn::Or(bits,
                  hn::Or(hn::Or(bit_if(j), bit_if(j + 1)), hn::Or(bit_if(j + 2), bit_if(j + 3))));
  return hn::And(bits, hn::Set(word_tag, ~0u >> (window_size - window.count)));
}

HWY_INLINE std::uint32_t grains_in(const Columns& c, const Window& window) {
  std::uint32_t bits = 0;
  for (std::uint32_t k = 0; k < window_size; k += width) {
    const Mask is_grain = load(c.grain_radius + window.first + k) > zero();
    bits |= static_cast<std::uint32_t>(hn::BitsFromMask(tag, is_grain)) << k;
  }
  return bits;
}

void find_neighbours(const Columns& c, const Constants& k, std::uint32_t block, std::uint32_t lanes,
                     std::span<Window> windows) {
  const Words none = hn::Zero(word_tag);
  for (std::uint32_t lane = 0; lane < block_size; lane += width) {
    const std::uint32_t i = block * block_size + lane;
    const Wide x = load(c.x + i), y = load(c.y + i);
    const auto live = hn::Iota(word_tag, lane) < hn::Set(word_tag, lanes);
    const auto is_grain = hn::RebindMask(word_tag, load(c.grain_radius + i) > zero());
    for (Window& window : windows) {
      const Words own = hn::Iota(word_tag, i) - hn::Set(word_tag, window.first);
      const Words self = hn::IfThenElseZero(
          own < hn::Set(word_tag, window_size),
          hn::Shl(hn::Set(word_tag, 1), hn::And(own, hn::Set(word_tag, window_size - 1))));
      const Words others = hn::IfThenElseZero(live, hn::Not(self));
      Words near = none, grains = none;
      if (k.any_grains) {
        grains =
            hn::And(others, hn::IfThenElseZero(is_grain, hn::Set(word_tag, grains_in(c, window))));
      }
      if (k.any_liquid)
        near = hn::And(hn::AndNot(grains, others), members_within(c, window, x, y, k.support));
      if (!hn::AllTrue(word_tag, grains == none))
        grains = hn::And(grains, members_within(c, window, x, y, k.grain_reach));
      hn::Store(near, word_tag, &window.near[lane]);
      hn::Store(grains, word_tag, &window.grains[lane]);
    }
  }
}

/// Turns the bits of a block's windows into rows.
HWY_INLINE void make_rows(std::span<const Window> windows, Window::Bits Window::* which,
                          std::uint32_t place, Rows& out) {
  std::uint32_t count = out.first[place];
  const std::uint32_t limit = count + max_rows_per_block;
  if (out.rows.size() < limit + rows_ahead) {
    out.rows.resize(limit + limit / 8 + rows_ahead);
    out.windows.resize(out.rows.size());
  }
  Row* const rows = out.rows.data();
  std::uint32_t* const firsts = out.windows.data();
  const Words none = hn::Zero(word_tag);
  for (const Window& window : windows) {
    std::array<Words, block_size / width> left;
    for (std::uint32_t part = 0; part < left.size(); ++part)
      left[part] = hn::Load(word_tag, &(window.*which)[part * width]);
    for (; count < limit; ++count) {
      Words any = none;
      for (const Words bits : left) any = hn::Or(any, bits);
      if (hn::AllTrue(word_tag, any == none)) break;
      firsts[count] = window.first;
      for (std::uint32_t part = 0; part < left.size(); ++part) {
        // With no bit set, the count is 32, which is the absent bit.
        hn::Store(hn::TrailingZeroCount(left[part]), word_tag, &rows[count].words[part * width]);
        left[part] = hn::And(left[part], left[part] - hn::Set(word_tag, 1));
      }
    }
  }
  out.first[place + 1] = count;
}
