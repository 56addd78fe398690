// Integration, and the pair of bodies that a constraint acts on.

/// Body arrays hold an even number of quads, so a pass over them takes pairs of bodies.
constexpr std::uint32_t floats_per_pair = 8;

HWY_INLINE Wide load(const Quad* quads, std::size_t i) {
  return hn::LoadU(tag, reinterpret_cast<const float*>(quads) + i);
}
HWY_INLINE void store(Wide value, Quad* quads, std::size_t i) {
  hn::StoreU(value, tag, reinterpret_cast<float*>(quads) + i);
}

void accelerate(const Solver& solver, std::uint32_t first, std::uint32_t last) {
  const Solver s = solver;
  for (std::size_t i = std::size_t{first} * floats_per_pair;
       i < std::size_t{last} * floats_per_pair; i += width) {
    const Wide velocity = load(s.velocity, i);
    const Wide warm_start = velocity - load(s.unforced, i);
    const Wide unforced = velocity * load(s.keep, i) + load(s.push, i);
    store(unforced, s.unforced, i);
    store(unforced + warm_start, s.velocity, i);
  }
}

void move(const Solver& solver, std::uint32_t first, std::uint32_t last) {
  const Solver s = solver;
  for (std::size_t i = std::size_t{first} * floats_per_pair;
       i < std::size_t{last} * floats_per_pair; i += width) {
    store(load(s.moved, i) + load(s.velocity, i) * all(s.time), s.moved, i);
  }
}

/// A quad of each lane's two bodies, taken from one of the solver's arrays.
class Couple {
 public:
  HWY_INLINE Couple(const Quad* quads, const Ends& ends, Slice at)
      : a(gather(quads, &ends.a[at.first])),
        b(gather(quads, &ends.b[at.first])),
        ends_(ends),
        at_(at) {}

  HWY_INLINE void write(Quad* quads) const {
    scatter(a, quads, &ends_.a[at_.first]);
    scatter(b, quads, &ends_.b[at_.first]);
  }

  [[nodiscard]] HWY_INLINE Wide2 linear() const { return sub(b.xy(), a.xy()); }
  [[nodiscard]] HWY_INLINE Wide angular(Wide turn_a, Wide turn_b) const {
    return turn_b * b.z - turn_a * a.z;
  }

  /// Gives b its linear and angular impulse, and a the opposite of its own.
  HWY_INLINE void apply(Wide2 on_a, Wide turn_a, Wide2 on_b, Wide turn_b) {
    a.x = a.x - on_a.x * at_(ends_.inverse_mass_a);
    a.y = a.y - on_a.y * at_(ends_.inverse_mass_a);
    b.x = b.x + on_b.x * at_(ends_.inverse_mass_b);
    b.y = b.y + on_b.y * at_(ends_.inverse_mass_b);
    twist(turn_a, turn_b);
  }
  HWY_INLINE void twist(Wide turn_a, Wide turn_b) {
    a.z = a.z - turn_a * at_(ends_.inverse_inertia_a);
    b.z = b.z + turn_b * at_(ends_.inverse_inertia_b);
  }

  Wide4 a, b;

 private:
  const Ends& ends_;
  Slice at_;
};

/// A batch's inverse masses, and the stiffness (inverse effective mass) of rows between them.
struct Masses {
  HWY_INLINE Masses(const Ends& ends, Slice at)
      : a(at(ends.inverse_mass_a)),
        b(at(ends.inverse_mass_b)),
        turn_a(at(ends.inverse_inertia_a)),
        turn_b(at(ends.inverse_inertia_b)) {}

  [[nodiscard]] HWY_INLINE Wide angular(Wide arm_a, Wide other_a, Wide arm_b, Wide other_b) const {
    return turn_a * arm_a * other_a + turn_b * arm_b * other_b;
  }
  [[nodiscard]] HWY_INLINE Wide along(Wide arm_a, Wide other_a, Wide arm_b, Wide other_b) const {
    return a + b + angular(arm_a, other_a, arm_b, other_b);
  }

  Wide a, b, turn_a, turn_b;
};

HWY_INLINE void load_masses(const Solver& s, Ends& ends, Slice at) {
  const Couple masses(s.mass, ends, at);
  at.set(ends.inverse_mass_a, ends.inverse_inertia_a, masses.a.xy());
  at.set(ends.inverse_mass_b, ends.inverse_inertia_b, masses.b.xy());
}

/// Makes a `Pass` out of a function of one slice of one batch.
template <auto Batches, auto Work>
void each_slice(const Solver& solver, std::uint32_t first, std::uint32_t last) {
  const Solver s = solver;
  for (std::uint32_t i = first; i < last; ++i) {
    for (std::uint32_t lane = 0; lane < batch_size; lane += width)
      Work(s, (s.*Batches)[i], Slice{lane});
  }
}
