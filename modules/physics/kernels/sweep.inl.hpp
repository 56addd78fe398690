// Sweep and prune: each box is tested against those that follow it, a vector at a time.

HWY_INLINE Mask overlapping(const std::array<const float*, 4>& box, std::uint32_t one,
                            std::uint32_t many) {
  const Mask in_x = hn::And(hn::LoadU(tag, box[0] + many) <= all(box[2][one]),
                            hn::LoadU(tag, box[2] + many) >= all(box[0][one]));
  const Mask in_y = hn::And(hn::LoadU(tag, box[1] + many) <= all(box[3][one]),
                            hn::LoadU(tag, box[3] + many) >= all(box[1][one]));
  return hn::And(in_x, in_y);
}

void sweep(const SweepInput& input, std::uint32_t first, std::uint32_t last,
           void (*found)(void*, std::uint32_t, std::uint32_t), void* context) {
  const SweepInput in = input;
  const hn::RebindToSigned<decltype(tag)> ints;
  for (std::uint32_t i = first; i < last; ++i) {
    const auto last_key = hn::Set(ints, in.last_key[i]);
    const auto begins_here = hn::Set(ints, in.first_strip[i]);
    std::uint32_t j = i + 1;
    do {
      // Boxes that share several strips are reported only from the first of them.
      const auto first_shared =
          hn::MaskFromVec(hn::Or(hn::LoadU(ints, in.first_strip + j), begins_here));
      const Mask eligible =
          hn::RebindMask(tag, hn::AndNot(hn::LoadU(ints, in.key + j) > last_key, first_shared));
      const Mask is_new =
          hn::AndNot(overlapping(in.old, i, j), hn::And(eligible, overlapping(in.box, i, j)));
      for (std::uint64_t bits = hn::BitsFromMask(tag, is_new); bits != 0; bits &= bits - 1) {
        found(context, i, j + static_cast<std::uint32_t>(std::countr_zero(bits)));
      }
      j += width;
    } while (in.key[j - 1] <= in.last_key[i]);
  }
}
