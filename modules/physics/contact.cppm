// Contacts, as a game reads and adjusts them.
export module jounce.physics:contact;

import jounce.geometry;
import :body;
import :handle;
import :shape;

export namespace jounce {

/// Two shapes that touch, as one of their bodies sees it.
struct Contact {
  Body body{};
  Body other{};
  Shape shape{};
  Shape other_shape{};
  Vec2 normal{};  ///< From `other` toward `body`.
  InlineVector<ManifoldPoint, 2> points{};
  float impulse = 0;  ///< Along the normal, over the last step.
  InlineVector<PrecisePoint, 2> precise_points{};
};

/// What a pre-solve function may change about a contact, for this step only.
struct ContactResponse {
  bool enabled = true;            ///< If not, the shapes pass through each other.
  float friction = 0;             ///< At first that of the two materials, mixed. 0 to 1,000.
  float restitution = 0;          ///< Likewise. 0 to 10.
  float surface_speed = 0;        ///< As in `Material`, for the two surfaces together.
  float max_impulse = unlimited;  ///< As in `ShapeDef`.
};

}  // namespace jounce
