// The two halves of a sub-step. With the gradients g_ij of a pass held still, a liquid obeys
//
//     d strain_i / dt = sum_j g_ij . (v_i - v_j),    density_i dv_i / dt = -sum_j (p_i + p_j) g_ij.
//
// Each is the other's transpose, so pressure keeps momentum and makes no energy.

struct Acceleration {
  Wide x, y;
};

/// Gives the rate of strain. Viscosity resists each pair's approach, so it spares rigid turning.
template <bool mixed>
HWY_INLINE Wide strain_rate(const Columns& c, const Constants& k, const Rows& in,
                            std::uint32_t place, std::uint32_t i, std::uint32_t lane,
                            Acceleration& a) {
  const Wide vx = load(c.vx + i), vy = load(c.vy + i), viscosity = load(c.viscosity + i);
  Wide rate = zero(), drag_x = zero(), drag_y = zero();
  for (std::uint32_t r = in.first[place]; r < in.first[place + 1]; ++r) {
    const Neighbours of(in, r, lane);
    const Wide gx = of.gradient_x(), gy = of.gradient_y();
    Wide closing = gx * (vx - of(c.vx)) + gy * (vy - of(c.vy));
    rate = rate + closing;
    if constexpr (mixed) closing = closing * hn::Min(viscosity, of(c.viscosity));
    drag_x = drag_x - closing * gx;
    drag_y = drag_y - closing * gy;
  }
  const Wide scale = load(c.inverse_density + i) * (mixed ? all(1) : viscosity) *
                     all(k.gradient_unit) * all(k.gradient_unit);
  // In a clump, its many neighbours would make it unstable.
  constexpr float most_fullness = 1.5f;
  const Wide calm =
      scale * (all(most_fullness) / hn::Max(all(most_fullness), load(c.fullness + i)));
  a = {drag_x * calm, drag_y * calm};
  return rate * all(k.gradient_unit) + load(c.wall_rate + i);
}

// The pressure is that of a spring, part of which relaxes (a standard linear solid). That damps the
// long sound waves that would make deep water bounce, which viscosity hardly touches.
HWY_INLINE void update_pressure(const Columns& c, const Constants& k, std::uint32_t i, Wide rate,
                                bool begins_stage) {
  const Wide crowding = hn::Max(all(1), load(c.fullness + i) - all(k.usual_crowding));
  const Wide feels = all(1) / (crowding * crowding * crowding), felt = rate * feels;
  Wide stress = hn::Min(load(c.stress + i) + felt * all(k.stiffness * k.substep),
                        all(k.stiffness * k.max_strain));
  if (begins_stage) {
    const Wide strain = load(c.fullness + i) - all(1) - rate * all(k.stage_time / 2);
    stress = mended(stress, strain, k.stiffness, feels, k.stage_time, k);
  }
  const Wide before = load(c.relaxed + i);
  const Wide relaxed = before + (positive(stress) - before) * all(k.relaxation);
  store(stress, c.stress + i);
  store(relaxed, c.relaxed + i);
  const Wide damping = only(stress > zero(), felt * all(k.bulk_damping));
  store(positive(stress - relaxed * all(k.relaxed_share) + damping), c.pressure + i);
}

// Each contact is a damped spring along its normal, and another along its tangent that slips at
// Coulomb's limit (Cundall and Strack, 1979). Both grains work it out, with the same bits.
HWY_INLINE void add_contacts(const Columns& c, const Constants& k, Chunk& chunk,
                             std::uint32_t place, std::uint32_t i, std::uint32_t lane,
                             bool begins_pass, Acceleration& a) {
  const Wide vx = load(c.vx + i), vy = load(c.vy + i);
  const Rows& in = chunk.grains;
  const Wide winding = all(k.grain_stiffness * k.substep), damping = all(k.grain_damping);
  const Wide pressing = begins_pass ? zero() : winding;
  for (std::uint32_t r = in.first[place]; r < in.first[place + 1]; ++r) {
    const Neighbours of(in, r, lane);
    GrainContacts& contact = chunk.contacts[r];
    const Wide nx = load(&contact.normal_x[lane]), ny = load(&contact.normal_y[lane]);
    const Wide ux = vx - of(c.vx), uy = vy - of(c.vy);
    const Wide parting = ux * nx + uy * ny, sliding = uy * nx - ux * ny;
    const Wide spring = load(&contact.spring[lane]) - parting * pressing;
    const Wide push = only(spring > zero(), positive(spring - parting * damping));
    const Wide most = push * load(&contact.friction[lane]);
    const Wide wound = load(&contact.shear[lane]) + sliding * winding;
    const Wide held = hn::Min(hn::Max(wound, hn::Neg(most)), most);
    const Wide drag = hn::Min(hn::Max(held + sliding * damping, hn::Neg(most)), most);
    store(spring, &contact.spring[lane]);
    store(held, &contact.shear[lane]);
    const Wide share = load(&contact.share[lane]);
    a.x = a.x + (push * nx + drag * ny) * share;
    a.y = a.y + (push * ny - drag * nx) * share;
  }
}

HWY_INLINE Wide max_slip_squared(const Columns& c, const Rows& in, std::uint32_t place,
                                 std::uint32_t i, std::uint32_t lane) {
  const Wide vx = load(c.vx + i), vy = load(c.vy + i);
  Wide most = zero();
  for (std::uint32_t r = in.first[place]; r < in.first[place + 1]; ++r) {
    const Neighbours of(in, r, lane);
    const Wide ux = vx - of(c.vx), uy = vy - of(c.vy);
    most = hn::Max(most, only(of.present(), ux * ux + uy * uy));
  }
  return most;
}

void measure(const Columns& columns, const Constants& constants, std::uint32_t first_block,
             std::uint32_t last_block, Start start, Chunk& chunk) {
  const bool begins_pass = start == Start::pass;
  const Columns c = columns;
  const Constants k = constants;
  for (std::uint32_t block = first_block; block < last_block; ++block) {
    const std::uint32_t place = block % blocks_per_chunk;
    for (std::uint32_t lane = 0; lane < block_size; lane += width) {
      const std::uint32_t i = block * block_size + lane;
      Acceleration a{zero(), zero()};
      if (k.any_liquid) {
        const Wide rate = k.mixed ? strain_rate<true>(c, k, chunk.liquid, place, i, lane, a)
                                  : strain_rate<false>(c, k, chunk.liquid, place, i, lane, a);
        update_pressure(c, k, i, rate, start != Start::substep);
      }
      if (k.any_grains) add_contacts(c, k, chunk, place, i, lane, begins_pass, a);
      if (k.any_tension && start != Start::substep) pull_taut(c, k, chunk.liquid, place, i, lane);
      if (k.any_tension) a = {a.x + load(c.cohesion_x + i), a.y + load(c.cohesion_y + i)};
      store(a.x + load(c.field_x + i), c.ax + i);
      store(a.y + load(c.field_y + i), c.ay + i);
      if (!k.measures_slip || !begins_pass) continue;
      Wide slip = load(&chunk.max_slip_squared[lane]);
      if (k.any_liquid) slip = hn::Max(slip, max_slip_squared(c, chunk.liquid, place, i, lane));
      if (k.any_grains) slip = hn::Max(slip, max_slip_squared(c, chunk.grains, place, i, lane));
      store(slip, &chunk.max_slip_squared[lane]);
    }
  }
}

void accelerate(const Columns& columns, const Constants& k, std::uint32_t first_block,
                std::uint32_t last_block, const Chunk& chunk) {
  const Columns c = columns;
  const Rows& in = chunk.liquid;
  const Wide h = all(k.substep);
  for (std::uint32_t block = first_block; block < last_block; ++block) {
    const std::uint32_t place = block % blocks_per_chunk;
    for (std::uint32_t lane = 0; lane < block_size; lane += width) {
      const std::uint32_t i = block * block_size + lane;
      const Wide pressure = load(c.pressure + i);
      Wide push_x = zero(), push_y = zero();
      for (std::uint32_t r = in.first[place]; k.any_liquid && r < in.first[place + 1]; ++r) {
        const Neighbours of(in, r, lane);
        const Wide both = pressure + of(c.pressure);
        push_x = push_x - both * of.gradient_x();
        push_y = push_y - both * of.gradient_y();
      }
      const Wide scale = load(c.inverse_density + i) * all(k.gradient_unit);
      const Wide vx = load(c.vx + i) + (load(c.ax + i) + push_x * scale) * h;
      const Wide vy = load(c.vy + i) + (load(c.ay + i) + push_y * scale) * h;
      store(vx, c.vx + i);
      store(vy, c.vy + i);
      store(load(c.dx + i) + vx * h, c.dx + i);
      store(load(c.dy + i) + vy * h, c.dy + i);
    }
  }
}
