// For writing a controller: code that decides how a body moves over the terrain, and leaves to the
// solver what passes between it and dynamic bodies. `jounce.character` is built on this. And for
// writing a coupling: forces and constraints of your own, inside the solver's sub-steps.
module;
#include <memory>
#include <optional>
#include <span>
export module jounce.physics:control;

import jounce.geometry;
import :body;
import :contact;
import :results;
import :shape;

export namespace jounce::control {

/// Makes a kinematic body controlled or, with no mass, plain again. Forces, impulses, joints and
/// dynamic bodies move a controlled body as they do a dynamic one, but do not turn it. It has no
/// weight, and passes through fixed and kinematic shapes unless it leans on them. Its `type()`
/// stays kinematic, and changing that ends the control. The mass is from 1e-9 to 1e15.
void set_mass(Body body, std::optional<float> mass);

/// What has been applied for the coming solve. Until that begins, it includes the constant forces.
[[nodiscard]] Vec2 pending_force(Body body);
/// The speed of the fastest dynamic or controlled body whose path in the coming step is near its
/// own.
[[nodiscard]] float fastest_neighbour(Body body);
/// The speed of the fastest point of any body: how far round a place to look for what may reach it.
[[nodiscard]] float fastest_point(const World& world);
/// Likewise, of the kinematic bodies that are not controlled.
[[nodiscard]] float fastest_terrain(const World& world);
/// What the filters, the materials and pre-solve would make of a contact between its two shapes.
[[nodiscard]] ContactResponse response_to(const Contact& contact);

/// How a controlled body meets one surface, for one solve.
struct Footing {
  float friction = 0;  ///< 0 to 1,000.
  /// Friction brings the body to this speed over the surface, along (n.y, -n.x) for a normal n.
  float surface_speed = 0;
  float gap = 0;  ///< That it keeps. Up to 1 m.
  /// Of that friction, however hard the two are pressed together. At least 0.
  float max_force = unlimited;
  bool solid = true;  ///< If not, it passes through.
};

/// For `Behavior::before_solve`, as is `lean_on`. Offers each of the body's contacts with a dynamic
/// or controlled one, with its usual footing. Those given nothing back stay as they are.
void adjust_contacts(Body body,
                     FunctionRef<std::optional<Footing>(const Contact&, const Footing&)> adjust);
/// Has the solver keep `contact.body` off the plane through the contact's first point, which moves
/// with `other_shape`. It replaces any plane of the same two shapes.
void lean_on(const Contact& contact, const Footing& footing);

/// The rest are for `Behavior::after_solve`. The contacts that pushed on a body whose contacts were
/// adjusted, whether or not they have been reported yet.
[[nodiscard]] Results<Contact> pushes_on(Body body);
/// How far the step has moved it. A teleport makes it zero.
[[nodiscard]] Vec2 travel_of(Body body);
/// Moves a controlled body as part of that travel, waking nothing. Its joints close as they do
/// after a teleport.
void shift(Body body, Vec2 offset);

/// A body as the solver has it, part way through a step.
struct CoupledBody {
  Vec2 velocity{};  ///< A coupling may change this and the next, and must leave them finite.
  float angular_velocity = 0;  ///< Radians a second.
  Vec2 travel{};               ///< Of its centre of mass, since the solve began.
  float turn = 0;              ///< Likewise, in radians.
};

/// Forces and constraints among any number of bodies that are too stiff to apply once a step, or
/// that no joint describes. The solver may call it on any thread, and other couplings at the same
/// time. It must not use the world, or throw.
class Coupling {
 public:
  Coupling() = default;
  Coupling(const Coupling&) = delete;
  Coupling& operator=(const Coupling&) = delete;
  virtual ~Coupling() = default;

  /// Before the first sub-step, each of which lasts `seconds`. If the solver throws the step away
  /// and solves it again, it begins again here.
  virtual void begin(float seconds) = 0;
  /// In each sub-step, after gravity and before the joints and the contacts.
  virtual void accelerate(std::span<CoupledBody> bodies) = 0;
  /// In each sub-step, after those and before the bodies move; and once more after the last.
  virtual void constrain(std::span<CoupledBody>) {}
};

/// For `Behavior::before_solve`: has the coming solve call the coupling with these bodies, which it
/// wakes. They must be dynamic, enabled and in no other coupling. For that step they are one
/// island, with at least `substep_rate` sub-steps a second whatever the work budget, up to 128
/// times the world's own.
void couple(std::shared_ptr<Coupling> coupling, std::span<const Body> bodies,
            float substep_rate = 0);

}  // namespace jounce::control
