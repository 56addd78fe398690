// The most that the behaviors' definitions accept. No game comes near these. They catch mistakes,
// and keep the products that a step forms within a float, which ends at 3e38.
module jounce.behavior:limits;

namespace jounce::limits {

inline constexpr float rate = 1e6f;        // per second: damping, drag and frequency
inline constexpr float ratio = 1e6f;       // of gravity, or of critical damping
inline constexpr float density = 1e9f;     // per square metre
inline constexpr float radius = 1e9f;      // in the world's units
inline constexpr float magnitude = 1e12f;  // of a length, a velocity or an acceleration
inline constexpr float friction = 1000;
inline constexpr float restitution = 10;
inline constexpr float min_particle_mass = 1e-9f, max_particle_mass = 1e15f;
/// The share of the world's range that may be asked for, so that what is built around it still
/// fits.
inline constexpr float usable_range = 0.999f;

}  // namespace jounce::limits
