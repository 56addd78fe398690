// What a pass works out once for each pair of neighbours.

/// Keeps a division by a distance finite. As a share of the spacing.
constexpr float least_distance = 1e-6f;

// The smoothing kernel is Wendland's, w = (1 - q)^4 (1 + 4 q) for q = r / support, scaled so that a
// particle at rest has a fullness, the sum of w over all particles, of 1. Its gradient by the
// position of i is -20 (1 - q)^3 (x_i - x_j) / support^2.
//
// A particle's company is a like sum, of (1 - q^2)^2 over its own substance.
HWY_INLINE void weigh_block(const Columns& c, const Constants& k, std::uint32_t block, Rows& out) {
  const std::uint32_t place = block % blocks_per_chunk;
  const Wide per_support = all(1 / k.support);
  const Wide slope = all(-20 * k.weight / (k.support * k.support * k.gradient_unit));
  const std::uint32_t first = out.first[place], last = out.first[place + 1];
  for (std::uint32_t lane = 0; lane < block_size; lane += width) {
    const std::uint32_t i = block * block_size + lane;
    const Wide x = load(c.middle_x + i), y = load(c.middle_y + i);
    Wide sum = all(1), company = all(1);
    for (std::uint32_t r = first; r < last; ++r) {
      const Neighbours of(out, r, lane);
      const Wide dx = x - of(c.middle_x), dy = y - of(c.middle_y);
      const Wide q = hn::Sqrt(dx * dx + dy * dy) * per_support;
      const Wide rest = only(of.present(), positive(all(1) - q));
      const Wide cube = rest * rest * rest;
      const Wide gx = cube * (slope * dx), gy = cube * (slope * dy);
      sum = sum + cube * (rest * (all(1) + all(4) * q));
      hn::Store(of.with_gradient(gx, gy), word_tag, &out.rows[r].words[lane]);
      if (!k.any_tension) continue;
      const Wide near = only(of(c.substance) == load(c.substance + i), rest * (all(1) + q));
      company = company + near * near;
    }
    store(load(c.fullness + i) + sum * all(k.weight), c.fullness + i);
    if (!k.any_tension) continue;
    store(positive(all(1) - company * all(1 / k.company_at_rest)) * load(c.tension + i),
          c.tautness + i);
  }
}

// A surface has energy: the square of the company that each particle lacks. Its gradient pulls
// particles together there, and leaves those within free to flow, which a pull between all pairs
// would not. Nearer than they rest they push instead, or they would set in stiff, dense layers.
HWY_INLINE void pull_taut(const Columns& c, const Constants& k, const Rows& in, std::uint32_t place,
                          std::uint32_t i, std::uint32_t lane) {
  const Wide x = load(c.middle_x + i), y = load(c.middle_y + i), tautness = load(c.tautness + i);
  constexpr float core_reach = 0.95f, core_strength = 5;
  const Wide per_core = all(1 / (core_reach * core_reach * k.spacing * k.spacing));
  const Wide per_square = all(1 / (k.support * k.support));
  Wide pull_x = zero(), pull_y = zero();
  for (std::uint32_t r = in.first[place]; r < in.first[place + 1]; ++r) {
    const Neighbours of(in, r, lane);
    const Wide dx = of(c.middle_x) - x, dy = of(c.middle_y) - y;
    const Wide square = dx * dx + dy * dy;
    const Wide shape = positive(all(1) - square * per_square) -
                       all(core_strength) * positive(all(1) - square * per_core);
    const Mask counts = hn::And(of.present(), of(c.substance) == load(c.substance + i));
    const Wide pull = only(counts, (tautness + of(c.tautness)) * shape);
    pull_x = pull_x + pull * dx;
    pull_y = pull_y + pull * dy;
  }
  store(pull_x, c.cohesion_x + i);
  store(pull_y, c.cohesion_y + i);
}

void weigh(const Columns& columns, const Constants& constants, std::uint32_t first_block,
           std::uint32_t last_block, Chunk& chunk) {
  const Columns c = columns;  // copies, which no store can change
  const Constants k = constants;
  for (std::uint32_t block = first_block; block < last_block; ++block)
    weigh_block(c, k, block, chunk.liquid);
}

void link_liquid(std::uint32_t block, std::span<const Window> windows, Chunk& chunk) {
  make_rows(windows, &Window::near, block % blocks_per_chunk, chunk.liquid);
}

/// What a spring should push with now, given what it was known to and the strain that is measured,
/// `seconds` after the last time. What that adds, it adds slowly, at the stiffness that it `feels`.
/// So particles that were made on top of each other seep apart and do not explode, and a change of
/// stiffness jolts nothing.
HWY_INLINE Wide mended(Wide known, Wide strain, float stiffness, Wide feels, float seconds,
                       const Constants& k) {
  const Wide measured = strain * all(stiffness);
  const Wide more =
      hn::Max((measured - positive(known)) * all(std::min(1.0f, k.mending_rate * seconds)),
              all(k.least_mending_rate * seconds * stiffness));
  return hn::Min(hn::Min(measured, all(k.max_strain * stiffness)), positive(known) + more * feels);
}

void link_grains(const Columns& c, const Constants& k, std::uint32_t block,
                 std::span<const Window> windows, std::span<const Bonds, block_size> bonds,
                 Chunk& chunk) {
  const std::uint32_t place = block % blocks_per_chunk;
  Rows& out = chunk.grains;
  make_rows(windows, &Window::grains, place, out);
  if (out.first[place] == out.first[place + 1]) return;
  chunk.contacts.resize(std::max(chunk.contacts.size(), out.rows.size()));
  struct BondLanes {
    Window::Bits other;
    Lanes spring, shear;
  };
  std::array<BondLanes, std::tuple_size_v<Bonds>> known;
  for (std::uint32_t lane = 0; lane < block_size; ++lane) {
    for (std::uint32_t b = 0; b < known.size(); ++b) {
      known[b].other[lane] = bonds[lane][b].other;
      known[b].shear[lane] = bonds[lane][b].shear;
      known[b].spring[lane] = bonds[lane][b].spring;
    }
  }
  for (std::uint32_t lane = 0; lane < block_size; lane += width) {
    const std::uint32_t i = block * block_size + lane;
    Wide touching = zero();
    for (std::uint32_t r = out.first[place]; r < out.first[place + 1]; ++r) {
      const Neighbours of(out, r, lane);
      const Mask present = of.present();
      const Wide dx = load(c.x + i) - of(c.x), dy = load(c.y + i) - of(c.y);
      const Wide distance = hn::Sqrt(dx * dx + dy * dy);
      const Wide inverse = only(present, all(1) / (distance + all(least_distance * k.spacing)));
      const Wide overlap = hn::IfThenElse(
          present, load(c.grain_radius + i) + of(c.grain_radius) - distance, all(-k.spacing));
      const Words other = hn::BitCast(word_tag, of(reinterpret_cast<const float*>(c.slot)));
      Wide spring = zero(), shear = zero();
      for (const BondLanes& bond : known) {
        const Mask same = hn::RebindMask(tag, other == hn::LoadU(word_tag, &bond.other[lane]));
        shear = hn::IfThenElse(same, load(&bond.shear[lane]), shear);
        spring = hn::IfThenElse(same, load(&bond.spring[lane]), spring);
      }
      spring = mended(spring, overlap * all(1 / k.spacing), k.grain_stiffness * k.spacing, all(1),
                      k.pass_time, k);
      GrainContacts& contact = chunk.contacts[r];
      store(dx * inverse, &contact.normal_x[lane]);
      store(dy * inverse, &contact.normal_y[lane]);
      store(spring, &contact.spring[lane]);
      store(shear, &contact.shear[lane]);
      store(only(present, hn::Min(load(c.friction + i), of(c.friction))), &contact.friction[lane]);
      const Wide share = load(c.inverse_density + i) / of(c.inverse_density);
      store(only(present, hn::Min(all(1), share)), &contact.share[lane]);
      touching = touching + only(overlap > zero(), all(1));
    }
    // In a clump, more contacts than a disc can have share the stiffness of that many.
    const Wide most = all(std::tuple_size_v<Bonds>);
    if (hn::AllFalse(tag, touching > most)) continue;
    for (std::uint32_t r = out.first[place]; r < out.first[place + 1]; ++r) {
      float* const share = &chunk.contacts[r].share[lane];
      store(load(share) * (most / hn::Max(most, touching)), share);
    }
  }
}
