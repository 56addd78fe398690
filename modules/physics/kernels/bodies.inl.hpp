// Integration, and the pair of bodies that a constraint acts on.

HWY_INLINE Wide load(const Quad* quads, std::size_t i) {
  return hn::LoadU(tag, reinterpret_cast<const float*>(quads) + i);
}
HWY_INLINE void store(Wide value, Quad* quads, std::size_t i) {
  hn::StoreU(value, tag, reinterpret_cast<float*>(quads) + i);
}

// v' = v d + a h + M^-1 J^T p: damping, the external forces, and the warm start, which applies
// the last sub-step's constraint impulses p again. Their sum for a body is what the constraints
// added to its free velocity, so it takes no pass over the constraints.
void integrate_velocities(const SolverData& solver, std::uint32_t first, std::uint32_t last) {
  const SolverData s = solver;
  for (std::size_t i = std::size_t{first} * batch_size; i < std::size_t{last} * batch_size;
       i += width) {
    const Wide velocity = load(s.velocity, i);
    const Wide warm_start = velocity - load(s.free_velocity, i);
    const Wide free_velocity = velocity * load(s.damping, i) + load(s.velocity_change, i);
    store(free_velocity, s.free_velocity, i);
    store(free_velocity + warm_start, s.velocity, i);
  }
}

// Semi-implicit Euler: x' = x + v' h.
void integrate_positions(const SolverData& solver, std::uint32_t first, std::uint32_t last) {
  const SolverData s = solver;
  for (std::size_t i = std::size_t{first} * batch_size; i < std::size_t{last} * batch_size;
       i += width) {
    store(load(s.displacement, i) + load(s.velocity, i) * all(s.time), s.displacement, i);
  }
}

HWY_INLINE Wide4 gather(const Quad* quads, const BodyLanes& bodies, Slice at) {
  return gather(records_at(reinterpret_cast<const std::byte*>(quads), &bodies.offsets[at.first]));
}
HWY_INLINE void scatter(const Wide4& values, Quad* quads, const BodyLanes& bodies, Slice at) {
  scatter(values, records_at(reinterpret_cast<std::byte*>(quads), &bodies.offsets[at.first]));
}

/// A quad of each lane's two bodies, taken from one of the solver's arrays.
class BodyPair {
 public:
  HWY_INLINE BodyPair(const Quad* quads, const BatchBodies& bodies, Slice at)
      : a(gather(quads, bodies.a, at)), b(gather(quads, bodies.b, at)), bodies_(bodies), at_(at) {}

  HWY_INLINE void write(Quad* quads) const {
    scatter(a, quads, bodies_.a, at_);
    scatter(b, quads, bodies_.b, at_);
  }

  [[nodiscard]] HWY_INLINE Wide2 linear() const { return sub(b.xy(), a.xy()); }
  [[nodiscard]] HWY_INLINE Wide angular(Wide angular_a, Wide angular_b) const {
    return angular_b * b.z - angular_a * a.z;
  }

  /// Gives b its linear and angular impulse, and a the opposite of its own.
  HWY_INLINE void apply(Wide2 on_a, Wide angular_a, Wide2 on_b, Wide angular_b) {
    a.x = a.x - on_a.x * at_(bodies_.along_x_a);
    a.y = a.y - on_a.y * at_(bodies_.along_y_a);
    b.x = b.x + on_b.x * at_(bodies_.along_x_b);
    b.y = b.y + on_b.y * at_(bodies_.along_y_b);
    apply_angular(angular_a, angular_b);
  }
  HWY_INLINE void apply_angular(Wide angular_a, Wide angular_b) {
    a.z = a.z - angular_a * at_(bodies_.inverse_inertia_a);
    b.z = b.z + angular_b * at_(bodies_.inverse_inertia_b);
  }

  Wide4 a, b;

 private:
  const BatchBodies& bodies_;
  Slice at_;
};

/// A batch's inverse masses, and the entries of K = J M^-1 J^T for two rows with these moment arms.
struct Masses {
  HWY_INLINE Masses(const BatchBodies& bodies, Slice at)
      : a(at(bodies.along_x_a, bodies.along_y_a)),
        b(at(bodies.along_x_b, bodies.along_y_b)),
        angular_a(at(bodies.inverse_inertia_a)),
        angular_b(at(bodies.inverse_inertia_b)) {}

  [[nodiscard]] HWY_INLINE Wide angular(Wide arm_a, Wide other_a, Wide arm_b, Wide other_b) const {
    return angular_a * arm_a * other_a + angular_b * arm_b * other_b;
  }
  /// The linear part, for a unit direction. It is exact where no axis is locked.
  [[nodiscard]] HWY_INLINE Wide along(Wide2 direction) const {
    const Wide2 sum = add(a, b);
    return sum.x + (sum.y - sum.x) * (direction.y * direction.y);
  }

  Wide2 a, b;
  Wide angular_a, angular_b;
};

HWY_INLINE void load_masses(const SolverData& s, BatchBodies& bodies, Slice at) {
  const BodyPair masses(s.mass, bodies, at);
  at.set(bodies.along_x_a, bodies.along_y_a, masses.a.zw());
  at.set(bodies.along_x_b, bodies.along_y_b, masses.b.zw());
  at.set(bodies.inverse_inertia_a, bodies.inverse_inertia_b, {masses.a.y, masses.b.y});
}

/// From one offset in a batch up to another.
template <class Batch>
HWY_INLINE void prefetch_rows(const Batch& batch, std::size_t from, std::size_t to) {
  for (; from < to; from += sizeof(Lanes))
    hwy::Prefetch(reinterpret_cast<const std::byte*>(&batch) + from);
}

// The processor foresees little of a walk over batches, since each pass skips some of their rows.
// These ask for memory ahead of the batch `next`, which is followed by `more` others.

template <std::size_t Offset>
HWY_INLINE void prefetch_joints(const SolverData& s, const JointBatch* next, std::uint32_t more) {
  if (s.beyond_cache && more > 0) prefetch_rows(next[1], 0, Offset);
}

template <std::size_t Offset>
HWY_INLINE void prefetch_up_to(const SolverData& s, const ContactBatch* next, std::uint32_t more) {
  if (!s.beyond_cache || more == 0) return;
  prefetch_rows(next[1], 0, Offset);
  if (Offset >= offsetof(ContactBatch, contact) && s.contacts_stiffened)
    prefetch_rows(next[1], offsetof(ContactBatch, recovery_1), sizeof(ContactBatch));
}

HWY_INLINE void prefetch_manifolds(const SolverData& s, const ContactBatch& batch) {
  for (std::uint32_t lane = 0; lane < batch.count; ++lane)
    hwy::Prefetch(&s.manifolds[batch.contact[lane]]);
}
HWY_INLINE void prefetch_all(const SolverData& s, const ContactBatch* next, std::uint32_t more) {
  if (more > 0) prefetch_manifolds(s, next[1]);
  if (more > 1) hwy::Prefetch(&next[2].contact);
  prefetch_up_to<offsetof(ContactBatch, recovery_1)>(s, next, more);
}

/// Makes a `Pass` out of a function of one slice of one batch.
template <auto Batches, auto Work, auto Prefetch>
void each_slice(const SolverData& solver, std::uint32_t first, std::uint32_t last) {
  const SolverData s = solver;
  for (std::uint32_t i = first; i < last; ++i) {
    if (i + 1 < last) Prefetch(s, &(s.*Batches)[i + 1], last - i - 2);
    for (std::uint32_t lane = 0; lane < (s.*Batches)[i].count; lane += width)
      Work(s, (s.*Batches)[i], Slice{lane});
  }
}

template <auto Work, auto Prefetch = prefetch_up_to<offsetof(ContactBatch, recovery_1)>>
constexpr Pass contact_pass = each_slice<&SolverData::contacts, Work, Prefetch>;
/// By default it asks for the rows that a hinge uses.
template <auto Work, std::size_t Offset = offsetof(JointBatch, start_angle)>
constexpr Pass joint_pass = each_slice<&SolverData::joints, Work, prefetch_joints<Offset>>;
