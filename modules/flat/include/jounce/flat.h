// Jounce's flat interface. docs/flat.md explains it. Generated from modules/flat/description.
//
// A function gives a status, and puts its result through its last parameters. One that fails has
// changed nothing. A pointer that it hands back is good until the same function is next called on
// that world, or the world is destroyed. One thread at a time may use a world.
//
// A world is one integer. Any other handle is two, an index and a generation; two zeros mean none.
// A Vec2 or a Point is x and y. Bits are the low and the high half of 64, and -1 sets all of a half.
// Strings are UTF-8. Angles are in radians, and times in seconds.
//
// A definition is an array of doubles: each key is followed by its value. What is left out keeps
// its default, which is the value in the key's note, or else zero. So NULL and 0 mean all the
// defaults. A negated key, with no value, unsets an optional field. A list or a string is its
// length and then its items or bytes, and a definition within a list or under one key is its size
// and then its numbers. JOUNCE_KEY_NAME_* stands for the keys of another definition, with that
// prefix; if that is optional, JOUNCE_KEY_NAME alone turns it on.
//
// A result with several fields is a row of doubles, or NULL for none. In it, an optional number
// that is not set is NaN. A list of rows lies end to end, and `count` is how many items a list has.
#ifndef JOUNCE_FLAT_H
#define JOUNCE_FLAT_H

#include <float.h>
#include <stdbool.h>
#include <stdint.h>

#ifndef JOUNCE_API
#define JOUNCE_API
#endif

#ifdef __cplusplus
extern "C" {
#else
/// A definition and its size, as two arguments. It evaluates each number once.
#define JOUNCE_DEF(...) \
  (const double[]){__VA_ARGS__}, (int32_t)(sizeof((const double[]){__VA_ARGS__}) / sizeof(double))
#endif

#define JOUNCE_OK 0
#define JOUNCE_BAD_ARGUMENT 1
#define JOUNCE_STALE_HANDLE 2  ///< What a handle named has been destroyed, or never was.
#define JOUNCE_MOVE_FAILED 3  ///< A character's move could not go on, and ended. The step was taken.
#define JOUNCE_OUT_OF_MEMORY 4  ///< After this or the next, destroy the world.
#define JOUNCE_SYSTEM_ERROR 5

/// A distance, a force or a bound that is never reached.
#define JOUNCE_UNLIMITED FLT_MAX

#define JOUNCE_ROW_SIZE 0  ///< The column that says how many numbers a row has. Later releases add more.
#define JOUNCE_ROW_TYPE 1  ///< Of an event or a drawing command. Pass over those that you do not know.

/// Why the last call that failed on this thread did so. It is good until the next one fails.
JOUNCE_API const char* jounce_error_message(void);
/// Such as "1.2.3".
JOUNCE_API const char* jounce_version(void);

// ---- Enumerations

/// Mixing. How the friction or restitution of two materials becomes that of their contact.
#define JOUNCE_MIXING_GEOMETRIC_MEAN 0
#define JOUNCE_MIXING_AVERAGE 1
#define JOUNCE_MIXING_MINIMUM 2
#define JOUNCE_MIXING_MAXIMUM 3
#define JOUNCE_MIXING_PRODUCT 4

/// BodyType. A fixed body never moves by itself, and a kinematic one moves as it is told.
#define JOUNCE_BODY_TYPE_FIXED 0
#define JOUNCE_BODY_TYPE_KINEMATIC 1
#define JOUNCE_BODY_TYPE_DYNAMIC 2

/// AxisLock. The axes of the world along which a body cannot move.
#define JOUNCE_AXIS_LOCK_NONE 0
#define JOUNCE_AXIS_LOCK_X 1
#define JOUNCE_AXIS_LOCK_Y 2
#define JOUNCE_AXIS_LOCK_BOTH 3

/// GeometryType.
#define JOUNCE_GEOMETRY_TYPE_CIRCLE 0
#define JOUNCE_GEOMETRY_TYPE_BOX 1
#define JOUNCE_GEOMETRY_TYPE_TRIANGLE 2
#define JOUNCE_GEOMETRY_TYPE_POLYGON 3
#define JOUNCE_GEOMETRY_TYPE_CAPSULE 4
#define JOUNCE_GEOMETRY_TYPE_SEGMENT 5

/// JointType.
#define JOUNCE_JOINT_TYPE_REVOLUTE 0
#define JOUNCE_JOINT_TYPE_DISTANCE 1
#define JOUNCE_JOINT_TYPE_PRISMATIC 2
#define JOUNCE_JOINT_TYPE_WHEEL 3
#define JOUNCE_JOINT_TYPE_WELD 4
#define JOUNCE_JOINT_TYPE_MOTOR 5
#define JOUNCE_JOINT_TYPE_MOUSE 6
#define JOUNCE_JOINT_TYPE_FILTER 7
#define JOUNCE_JOINT_TYPE_FRICTION 8
#define JOUNCE_JOINT_TYPE_GEAR 9
#define JOUNCE_JOINT_TYPE_PULLEY 10

/// EventType.
#define JOUNCE_EVENT_TYPE_CONTACT_BEGAN 0
#define JOUNCE_EVENT_TYPE_CONTACT_ENDED 1
#define JOUNCE_EVENT_TYPE_HIT 2
#define JOUNCE_EVENT_TYPE_SENSOR_BEGAN 3
#define JOUNCE_EVENT_TYPE_SENSOR_ENDED 4
#define JOUNCE_EVENT_TYPE_BODY_ADDED 5
#define JOUNCE_EVENT_TYPE_BODY_REMOVED 6
#define JOUNCE_EVENT_TYPE_BODY_SLEPT 7
#define JOUNCE_EVENT_TYPE_BODY_WOKE 8
#define JOUNCE_EVENT_TYPE_BODY_FAILED 9
#define JOUNCE_EVENT_TYPE_JOINT_BROKE 10
#define JOUNCE_EVENT_TYPE_STEPPED 11

/// CharacterForm.
#define JOUNCE_CHARACTER_FORM_BOX 0
#define JOUNCE_CHARACTER_FORM_CAPSULE 1

/// Pose.
#define JOUNCE_POSE_IDLE 0
#define JOUNCE_POSE_RUN 1
#define JOUNCE_POSE_JUMP 2
#define JOUNCE_POSE_FALL 3
#define JOUNCE_POSE_WALL_SLIDE 4
#define JOUNCE_POSE_DASH 5
#define JOUNCE_POSE_LAND 6
#define JOUNCE_POSE_CLIMB 7
#define JOUNCE_POSE_SWIM 8
#define JOUNCE_POSE_HANG 9
#define JOUNCE_POSE_PULL_UP 10
#define JOUNCE_POSE_SWING 11
#define JOUNCE_POSE_STUN 12
#define JOUNCE_POSE_CUSTOM 13

/// DrawType.
#define JOUNCE_DRAW_TYPE_FILL 0
#define JOUNCE_DRAW_TYPE_STROKE 1
#define JOUNCE_DRAW_TYPE_TEXT 2

// ---- Definitions, and the keys that each takes

// WorldDef. Lengths are in the world's units, and their defaults scale with `units_per_meter`.
//   JOUNCE_KEY_GRAVITY: Vec2. 10 m/s^2 along -y.
//   JOUNCE_KEY_UNITS_PER_METER: float. 1. It scales every tolerance, and cannot change.
//   JOUNCE_KEY_STEP_RATE: float. 60 steps a second.
//   JOUNCE_KEY_SUBSTEPS: int. 4: the least for each step. Strained islands take more.
//   JOUNCE_KEY_THREADS: int. 1: the most that a step uses. WebAssembly always uses one.
//   JOUNCE_KEY_ALLOW_SLEEP: bool. True.
//   JOUNCE_KEY_CONTINUOUS: bool. True. Keeps fast bodies from passing through things.
//   JOUNCE_KEY_SLEEP_SPEED: float. 0.05 m/s.
//   JOUNCE_KEY_SLEEP_SPIN: float. 0.5 radians a second.
//   JOUNCE_KEY_SLEEP_TIME: float. 0.5 seconds under both speeds, after which an island sleeps.
//   JOUNCE_KEY_CONTACT_HERTZ: float. 30.
//   JOUNCE_KEY_CONTACT_DAMPING_RATIO: float. 10.
//   JOUNCE_KEY_MAX_PUSH_SPEED: float. 3 m/s: how fast overlapping shapes may be parted.
//   JOUNCE_KEY_BOUNCE_THRESHOLD: float. 1 m/s. Slower impacts do not bounce.
//   JOUNCE_KEY_HIT_THRESHOLD: float. 1 m/s. Slower impacts raise no hit.
//   JOUNCE_KEY_MAX_SPEED: float. 400 m/s.
//   JOUNCE_KEY_FRICTION_MIXING: Mixing. The geometric mean.
//   JOUNCE_KEY_RESTITUTION_MIXING: Mixing. The maximum.
//   JOUNCE_KEY_WORK_BUDGET: int. 120,000 contacts times sub-steps: the most spent on strained
//       islands.

// Explosion. A blast that pushes each shape away from its centre.
//   JOUNCE_KEY_CENTER: Vec2.
//   JOUNCE_KEY_RADIUS: needed, float. It has full strength this far.
//   JOUNCE_KEY_FALLOFF: float. It fades to nothing over this much more.
//   JOUNCE_KEY_IMPULSE_PER_LENGTH: needed, float. For each unit of width that a shape shows.
//       Negative pulls.
//   JOUNCE_KEY_MASK: Bits. The categories that it pushes. All.
//   JOUNCE_KEY_ORIGIN: Point. That `center` is measured from.

// BodyDef. What is left out is zero or false, unless it says otherwise.
//   JOUNCE_KEY_TYPE: BodyType. Dynamic.
//   JOUNCE_KEY_POSITION: Vec2. Of its own origin.
//   JOUNCE_KEY_ANGLE: float. Radians.
//   JOUNCE_KEY_VELOCITY: Vec2.
//   JOUNCE_KEY_ANGULAR_VELOCITY: float.
//   JOUNCE_KEY_MASS: optional float. Replaces the mass that its shapes' densities give.
//   JOUNCE_KEY_LINEAR_DAMPING: float. 1 removes about 63% of the speed each second.
//   JOUNCE_KEY_ANGULAR_DAMPING: float.
//   JOUNCE_KEY_GRAVITY_SCALE: float. 1.
//   JOUNCE_KEY_FIXED_ROTATION: bool.
//   JOUNCE_KEY_ALLOW_SLEEP: bool. True.
//   JOUNCE_KEY_SLEEPING: bool.
//   JOUNCE_KEY_ENABLED: bool. True.
//   JOUNCE_KEY_RESOLVE_OVERLAPS: bool. Moves it clear whenever a shape is added, until its first
//       step.
//   JOUNCE_KEY_TOUCH_DISTANCE: float. It counts as touching whatever is this near.
//   JOUNCE_KEY_NAME: string. Up to 63 bytes.
//   JOUNCE_KEY_USER_ID: Bits. Yours. It is saved and rolled back.
//   JOUNCE_KEY_CARE: float. 1: how much its contacts and joints giving way matters.
//   JOUNCE_KEY_ORIGIN: Point. That `position` is measured from. For large worlds.
//   JOUNCE_KEY_AXIS_LOCK: AxisLock.
//   JOUNCE_KEY_DOMINANCE: int. Of two dynamic bodies, the one with more is not pushed. -127 to 127.

// MassProperties. A mass, and how it is spread.
//   JOUNCE_KEY_MASS: needed, float.
//   JOUNCE_KEY_CENTER: Vec2. In the body's frame.
//   JOUNCE_KEY_INERTIA: needed, float. About the centre.

// Circle.
//   JOUNCE_KEY_RADIUS: needed, float.
//   JOUNCE_KEY_CENTER: Vec2.

// Box.
//   JOUNCE_KEY_SIZE: needed, Vec2. Full width and height.
//   JOUNCE_KEY_CENTER: Vec2.
//   JOUNCE_KEY_ANGLE: float.
//   JOUNCE_KEY_RADIUS: float. Rounds the corners off, inside `size`.

// Triangle. In either winding.
//   JOUNCE_KEY_A: needed, Vec2.
//   JOUNCE_KEY_B: needed, Vec2.
//   JOUNCE_KEY_C: needed, Vec2.

// Polygon.
//   JOUNCE_KEY_POINTS: needed, list of Vec2. The corners of a convex polygon, in either winding.
//   JOUNCE_KEY_RADIUS: float. Grows it outward, with round corners.

// Capsule. Lies along x, until it is turned by `angle`.
//   JOUNCE_KEY_LENGTH: needed, float. Between the centres of the caps.
//   JOUNCE_KEY_RADIUS: needed, float.
//   JOUNCE_KEY_CENTER: Vec2.
//   JOUNCE_KEY_ANGLE: float.

// Segment. A line with no thickness and no mass.
//   JOUNCE_KEY_FROM: needed, Vec2.
//   JOUNCE_KEY_TO: needed, Vec2.
//   JOUNCE_KEY_ONE_SIDED: bool. With d = to - from, stops only what is on the side (d.y, -d.x).

// Geometry. A convex shape, in the frame of whatever carries it. Its type comes first, and then the
// keys of that:
//   JOUNCE_GEOMETRY_TYPE_CIRCLE: Circle
//   JOUNCE_GEOMETRY_TYPE_BOX: Box
//   JOUNCE_GEOMETRY_TYPE_TRIANGLE: Triangle
//   JOUNCE_GEOMETRY_TYPE_POLYGON: Polygon
//   JOUNCE_GEOMETRY_TYPE_CAPSULE: Capsule
//   JOUNCE_GEOMETRY_TYPE_SEGMENT: Segment

// Material. What a surface is like.
//   JOUNCE_KEY_FRICTION: float. 0.6.
//   JOUNCE_KEY_RESTITUTION: float. The share of the approach speed that a bounce gives back.
//   JOUNCE_KEY_ROLLING_RESISTANCE: float.
//   JOUNCE_KEY_SURFACE_SPEED: float. A conveyor: with an outward normal n, it runs along (n.y,
//       -n.x).
//   JOUNCE_KEY_ID: int. Yours, for footsteps and the like.
//   JOUNCE_KEY_FRICTION_MIXING: optional Mixing. Replaces the world's rule.
//   JOUNCE_KEY_RESTITUTION_MIXING: optional Mixing. Likewise.

// Filter. Two shapes meet only if each one's mask has a bit of the other's category.
//   JOUNCE_KEY_CATEGORY: Bits. 1.
//   JOUNCE_KEY_MASK: Bits. All.
//   JOUNCE_KEY_GROUP: int. Shapes of one positive group always meet, and of one negative group
//       never.

// ShapeDef.
//   JOUNCE_KEY_DENSITY: float. 1: mass per square metre, whatever the world's units.
//   JOUNCE_KEY_MATERIAL_*: Material.
//   JOUNCE_KEY_FILTER_*: Filter.
//   JOUNCE_KEY_SENSOR: bool. Reports overlaps and stops nothing.
//   JOUNCE_KEY_ONE_WAY: bool. Stops only what comes down on it from the side `one_way_normal`.
//   JOUNCE_KEY_ONE_WAY_NORMAL: Vec2. In the body's frame. Against gravity.
//   JOUNCE_KEY_USER_ID: Bits. Yours. It is saved and rolled back.
//   JOUNCE_KEY_MAX_IMPULSE: float. What hits it harder goes on through. Unlimited.

// Chain. A line of segments.
//   JOUNCE_KEY_POINTS: needed, list of Vec2.
//   JOUNCE_KEY_LOOP: bool. Joins the last point to the first.
//   JOUNCE_KEY_ONE_SIDED: bool. True. A loop that winds from +x to +y faces outward.
//   JOUNCE_KEY_MATERIALS: list of Material. One for each segment, or none.

// Outline. A region that may be concave and have holes. No ring may cross or touch itself or
// another.
//   JOUNCE_KEY_POINTS: needed, list of Vec2.
//   JOUNCE_KEY_HOLES: list of list of Vec2.

// TileDef. One kind of tile.
//   JOUNCE_KEY_GEOMETRY: optional Geometry. From the cell's least corner. The whole cell.
//   JOUNCE_KEY_SHAPE_*: ShapeDef.

// TileGridDef.
//   JOUNCE_KEY_COLUMNS: needed, int. Along +x.
//   JOUNCE_KEY_ROWS: needed, int. Along +y.
//   JOUNCE_KEY_CELL_SIZE: Vec2. One metre square.
//   JOUNCE_KEY_CORNER: Vec2. The least corner of cell (0, 0), in the body's frame.
//   JOUNCE_KEY_TILES: list of TileDef. One solid kind.
//   JOUNCE_KEY_CELLS: list of int. Row by row: 0 is empty, and n is the nth of `tiles`. All empty.

// Spring. A spring is given by its frequency or by its stiffness.
//   JOUNCE_KEY_HERTZ: float. 1, unless the joint has a default of its own.
//   JOUNCE_KEY_DAMPING_RATIO: float. 1, likewise. 0 rings on, and 1 just fails to overshoot.
//   JOUNCE_KEY_REST: float. The angle or translation at which it is relaxed.
//   JOUNCE_KEY_STIFFNESS: optional float. Replaces `hertz`: newtons a metre, or torque a radian.
//   JOUNCE_KEY_DAMPING: optional float. Replaces `damping_ratio`.

// Limit. Bounds on an angle, a translation or a length. One that is left out is unlimited.
//   JOUNCE_KEY_LOWER: float.
//   JOUNCE_KEY_UPPER: float.

// Motor. With a speed of 0, a motor is friction in the joint.
//   JOUNCE_KEY_SPEED: float. Radians or units a second.
//   JOUNCE_KEY_MAX_FORCE: float. A torque on a turning joint. Unlimited.

// LocalAnchors. Replaces a definition's anchors, and puts its axis in a's frame.
//   JOUNCE_KEY_A: Vec2.
//   JOUNCE_KEY_B: Vec2.
//   JOUNCE_KEY_ANGLE: float. b's angle less a's, when the joint's angle is 0.

// Strength. Past either of these, the joint breaks. One that is left out is unlimited.
//   JOUNCE_KEY_FORCE: float.
//   JOUNCE_KEY_TORQUE: float.

// RevoluteJointDef. A hinge.
//   JOUNCE_KEY_BODY_A: needed, Body.
//   JOUNCE_KEY_BODY_B: needed, Body.
//   JOUNCE_KEY_STRENGTH_*: Strength.
//   JOUNCE_KEY_COLLIDE_CONNECTED: bool. Whether the two bodies collide with each other.
//   JOUNCE_KEY_LOCAL_*: optional LocalAnchors.
//   JOUNCE_KEY_ORIGIN: Point. That its points are measured from. For large worlds.
//   JOUNCE_KEY_ANCHOR: Vec2.
//   JOUNCE_KEY_SPRING_*: optional Spring.
//   JOUNCE_KEY_LIMIT_*: optional Limit.
//   JOUNCE_KEY_MOTOR_*: optional Motor.

// DistanceJointDef. A rigid rod. With a spring, a limit (a rope) or a motor, its length is free but
// for those.
//   JOUNCE_KEY_BODY_A: needed, Body.
//   JOUNCE_KEY_BODY_B: needed, Body.
//   JOUNCE_KEY_STRENGTH_*: Strength.
//   JOUNCE_KEY_COLLIDE_CONNECTED: bool. Whether the two bodies collide with each other.
//   JOUNCE_KEY_LOCAL_*: optional LocalAnchors.
//   JOUNCE_KEY_ORIGIN: Point. That its points are measured from. For large worlds.
//   JOUNCE_KEY_ANCHOR_A: Vec2.
//   JOUNCE_KEY_ANCHOR_B: Vec2.
//   JOUNCE_KEY_LENGTH: optional float. The distance between the anchors.
//   JOUNCE_KEY_SPRING_*: optional Spring.
//   JOUNCE_KEY_LIMIT_*: optional Limit.
//   JOUNCE_KEY_MOTOR_*: optional Motor.

// PrismaticJointDef. A slider: b moves along an axis that is fixed to a, and does not turn.
//   JOUNCE_KEY_BODY_A: needed, Body.
//   JOUNCE_KEY_BODY_B: needed, Body.
//   JOUNCE_KEY_STRENGTH_*: Strength.
//   JOUNCE_KEY_COLLIDE_CONNECTED: bool. Whether the two bodies collide with each other.
//   JOUNCE_KEY_LOCAL_*: optional LocalAnchors.
//   JOUNCE_KEY_ORIGIN: Point. That its points are measured from. For large worlds.
//   JOUNCE_KEY_ANCHOR: Vec2.
//   JOUNCE_KEY_AXIS: Vec2. +x.
//   JOUNCE_KEY_SPRING_*: optional Spring.
//   JOUNCE_KEY_LIMIT_*: optional Limit.
//   JOUNCE_KEY_MOTOR_*: optional Motor.

// WheelJointDef. A wheel b on a chassis a. Its spring, of 4 Hz, and its limit act along the axis.
//   JOUNCE_KEY_BODY_A: needed, Body.
//   JOUNCE_KEY_BODY_B: needed, Body.
//   JOUNCE_KEY_STRENGTH_*: Strength.
//   JOUNCE_KEY_COLLIDE_CONNECTED: bool. Whether the two bodies collide with each other.
//   JOUNCE_KEY_LOCAL_*: optional LocalAnchors.
//   JOUNCE_KEY_ORIGIN: Point. That its points are measured from. For large worlds.
//   JOUNCE_KEY_ANCHOR: Vec2.
//   JOUNCE_KEY_AXIS: Vec2. +y.
//   JOUNCE_KEY_SPRING_*: optional Spring.
//   JOUNCE_KEY_LIMIT_*: optional Limit.
//   JOUNCE_KEY_MOTOR_*: optional Motor.

// WeldJointDef. Holds two bodies together: rigidly, but for the parts that are given a spring.
//   JOUNCE_KEY_BODY_A: needed, Body.
//   JOUNCE_KEY_BODY_B: needed, Body.
//   JOUNCE_KEY_STRENGTH_*: Strength.
//   JOUNCE_KEY_COLLIDE_CONNECTED: bool. Whether the two bodies collide with each other.
//   JOUNCE_KEY_LOCAL_*: optional LocalAnchors.
//   JOUNCE_KEY_ORIGIN: Point. That its points are measured from. For large worlds.
//   JOUNCE_KEY_ANCHOR: Vec2.
//   JOUNCE_KEY_LINEAR_SPRING_*: optional Spring.
//   JOUNCE_KEY_ANGULAR_SPRING_*: optional Spring.

// MotorJointDef. Drives b's origin to an offset in a's frame, and b to an angle from a's.
//   JOUNCE_KEY_BODY_A: needed, Body.
//   JOUNCE_KEY_BODY_B: needed, Body.
//   JOUNCE_KEY_STRENGTH_*: Strength.
//   JOUNCE_KEY_COLLIDE_CONNECTED: bool. Whether the two bodies collide with each other.
//   JOUNCE_KEY_OFFSET: optional Vec2. As they stand now.
//   JOUNCE_KEY_ANGLE: optional float. Likewise.
//   JOUNCE_KEY_SPRING_*: Spring. 5 Hz.
//   JOUNCE_KEY_MAX_FORCE: float. Unlimited.
//   JOUNCE_KEY_MAX_TORQUE: float. Unlimited.

// MouseJointDef. Pulls a point of a body toward a target in the world, which starts at that point.
//   JOUNCE_KEY_BODY: needed, Body.
//   JOUNCE_KEY_ANCHOR: Vec2.
//   JOUNCE_KEY_SPRING_*: Spring. 5 Hz.
//   JOUNCE_KEY_MAX_FORCE: float. Unlimited.
//   JOUNCE_KEY_STRENGTH_*: Strength.
//   JOUNCE_KEY_ORIGIN: Point. That `anchor` is measured from.

// FilterJointDef. Only keeps two bodies from colliding.
//   JOUNCE_KEY_BODY_A: needed, Body.
//   JOUNCE_KEY_BODY_B: needed, Body.

// FrictionJointDef. Dry friction at b's centre of mass, as from a floor a that is seen from above.
//   JOUNCE_KEY_BODY_A: needed, Body.
//   JOUNCE_KEY_BODY_B: needed, Body.
//   JOUNCE_KEY_STRENGTH_*: Strength.
//   JOUNCE_KEY_COLLIDE_CONNECTED: bool. Whether the two bodies collide with each other.
//   JOUNCE_KEY_MAX_FORCE: float.
//   JOUNCE_KEY_MAX_TORQUE: float.

// GearJointDef. Makes b turn by `-ratio` times what a turns or, as a rack, slide that far along an
// axis.
//   JOUNCE_KEY_BODY_A: needed, Body.
//   JOUNCE_KEY_BODY_B: needed, Body.
//   JOUNCE_KEY_STRENGTH_*: Strength.
//   JOUNCE_KEY_COLLIDE_CONNECTED: bool. Whether the two bodies collide with each other.
//   JOUNCE_KEY_RATIO: float. 1.
//   JOUNCE_KEY_RACK_AXIS: optional Vec2.
//   JOUNCE_KEY_CARRIER: Body. A third body that both ride on. The world.

// PulleyJointDef. A rope from each anchor over a fixed point of the world.
//   JOUNCE_KEY_BODY_A: needed, Body.
//   JOUNCE_KEY_BODY_B: needed, Body.
//   JOUNCE_KEY_STRENGTH_*: Strength.
//   JOUNCE_KEY_COLLIDE_CONNECTED: bool. Whether the two bodies collide with each other.
//   JOUNCE_KEY_LOCAL_*: optional LocalAnchors.
//   JOUNCE_KEY_ORIGIN: Point. That its points are measured from. For large worlds.
//   JOUNCE_KEY_ANCHOR_A: Vec2.
//   JOUNCE_KEY_ANCHOR_B: Vec2.
//   JOUNCE_KEY_PULLEY_A: needed, Vec2.
//   JOUNCE_KEY_PULLEY_B: needed, Vec2.
//   JOUNCE_KEY_RATIO: float. 1. The length on a's side plus this times that on b's side cannot
//       grow.

// JointDef. Its type comes first, and then the keys of that:
//   JOUNCE_JOINT_TYPE_REVOLUTE: RevoluteJointDef
//   JOUNCE_JOINT_TYPE_DISTANCE: DistanceJointDef
//   JOUNCE_JOINT_TYPE_PRISMATIC: PrismaticJointDef
//   JOUNCE_JOINT_TYPE_WHEEL: WheelJointDef
//   JOUNCE_JOINT_TYPE_WELD: WeldJointDef
//   JOUNCE_JOINT_TYPE_MOTOR: MotorJointDef
//   JOUNCE_JOINT_TYPE_MOUSE: MouseJointDef
//   JOUNCE_JOINT_TYPE_FILTER: FilterJointDef
//   JOUNCE_JOINT_TYPE_FRICTION: FrictionJointDef
//   JOUNCE_JOINT_TYPE_GEAR: GearJointDef
//   JOUNCE_JOINT_TYPE_PULLEY: PulleyJointDef

// QueryFilter. Which shapes a query sees.
//   JOUNCE_KEY_MASK: Bits. Shapes with one of these category bits. All.
//   JOUNCE_KEY_IGNORE: Body.
//   JOUNCE_KEY_SENSORS: bool. Whether sensors count.
//   JOUNCE_KEY_SKIP_INSIDE: bool. Whether a cast passes over the shapes that it begins inside.
//   JOUNCE_KEY_SKIP_GRAZING: bool. Whether a shape that is cast passes what it only rests on or
//       slides along.

// CharacterDef.
//   JOUNCE_KEY_POSITION: Vec2. Of its centre.
//   JOUNCE_KEY_SIZE: Vec2. 0.8 by 1.6 m.
//   JOUNCE_KEY_FORM: CharacterForm. A box.
//   JOUNCE_KEY_MAX_SLOPE: float. The steepest ground, in radians. 50 degrees.
//   JOUNCE_KEY_STEP_HEIGHT: optional float. It walks up this much. 0.3 m.
//   JOUNCE_KEY_SNAP_DISTANCE: optional float. It keeps to ground that drops this much. 0.3 m.
//   JOUNCE_KEY_MIN_STEP_WIDTH: optional float. A narrower ledge is not a step. 0.05 m.
//   JOUNCE_KEY_STEP_ON_DYNAMIC: bool. Whether it steps up onto low dynamic bodies, or pushes them.
//   JOUNCE_KEY_CORNER_CORRECTION: optional float. A jump slips round a corner that it clips by this
//       much. 0.15 m.
//   JOUNCE_KEY_SKIN: optional float. The gap that it keeps from everything. 0.01 m.
//   JOUNCE_KEY_UP: Vec2. Against gravity.
//   JOUNCE_KEY_TOP_DOWN: bool. No gravity and no ground: everything is a wall to slide along.
//   JOUNCE_KEY_GRAVITY_SCALE: float. 1.
//   JOUNCE_KEY_MASS: optional float. As a box of density 1.
//   JOUNCE_KEY_PUSH_FORCE: optional float. The most that it pushes with. Its mass times 60 m/s^2.
//   JOUNCE_KEY_KEEP_PLATFORM_VELOCITY: bool. On leaving moving ground. True.
//   JOUNCE_KEY_MATERIAL_*: Material.
//   JOUNCE_KEY_FILTER_*: Filter.
//   JOUNCE_KEY_NAME: string.
//   JOUNCE_KEY_USER_ID: Bits. That of its body.
//   JOUNCE_KEY_ORIGIN: Point. That `position` is measured from. For large worlds.
//   JOUNCE_KEY_CRUSH_FORCE: optional float. A harder squeeze crushes it. Its mass times 3,000
//       m/s^2.

// RunDef.
//   JOUNCE_KEY_SPEED: optional float. At full stick. 8 m/s.
//   JOUNCE_KEY_ACCELERATION: optional float. 60 m/s^2.
//   JOUNCE_KEY_FRICTION: optional float. How fast it stops with no input. 60 m/s^2.
//   JOUNCE_KEY_AIR_CONTROL: float. The share of the acceleration that works in the air. 0.6.
//   JOUNCE_KEY_AIR_FRICTION: float. The share of the friction that does. 0.2.
//   JOUNCE_KEY_MOMENTUM: float. How much of the friction is spared one who is over `speed`. 0.8.

// JumpDef.
//   JOUNCE_KEY_SPEEDS: list of float. One for each jump between landings.
//   JOUNCE_KEY_HEIGHTS: list of float. In place of `speeds`. With neither, one jump of 2.5 m.
//   JOUNCE_KEY_COYOTE_TIME: Seconds. It can still jump this long after leaving the ground. 0.1.
//   JOUNCE_KEY_BUFFER: Seconds. A press counts this long before it can jump. 0.1.
//   JOUNCE_KEY_RELEASE_CUT: float. The share of its rise that is left when the button is let go.
//       0.5.
//   JOUNCE_KEY_FALL_GRAVITY: float. Multiplies gravity on the way down. 1.
//   JOUNCE_KEY_APEX_GRAVITY: float. Multiplies it near the top of a held jump. 1.
//   JOUNCE_KEY_APEX_SPEED: optional float. What counts as near the top. 2 m/s.
//   JOUNCE_KEY_MAX_FALL_SPEED: optional float. 30 m/s.

// WallDef.
//   JOUNCE_KEY_SLIDE_SPEED: optional float. The fastest that it falls while pushing on a wall. 3
//       m/s.
//   JOUNCE_KEY_JUMP_SPEED: optional float. Upward. 14 m/s.
//   JOUNCE_KEY_KICK_SPEED: optional float. Away from the wall. 8 m/s.
//   JOUNCE_KEY_KICK_TIME: Seconds. The stick does nothing for this long. 0.15.
//   JOUNCE_KEY_BUFFER: Seconds. 0.1.

// DashDef.
//   JOUNCE_KEY_SPEED: optional float. 20 m/s.
//   JOUNCE_KEY_DURATION: Seconds. 0.15.
//   JOUNCE_KEY_COOLDOWN: Seconds. 0.4.
//   JOUNCE_KEY_AIR_DASHES: int. Between landings. 1.
//   JOUNCE_KEY_BUFFER: Seconds. 0.1.

// CrouchDef.
//   JOUNCE_KEY_HEIGHT: float. As a share of its standing height. 0.55.
//   JOUNCE_KEY_SPEED: float. As a share of its running speed. 0.4.

// LadderDef.
//   JOUNCE_KEY_SPEED: optional float. 4 m/s.
//   JOUNCE_KEY_JUMP_SPEED: optional float. On jumping off. 9 m/s.

// SwimDef.
//   JOUNCE_KEY_SPEED: optional float. 4 m/s.
//   JOUNCE_KEY_DRAG: float. How fast it comes to that speed, as a share a second. 4.
//   JOUNCE_KEY_LIFT: float. The share of its weight that swimming bears. 1.
//   JOUNCE_KEY_LEAP_SPEED: optional float. From the surface. 11 m/s.

// LedgeDef.
//   JOUNCE_KEY_REACH: optional float. 0.25 m.
//   JOUNCE_KEY_CLIMB_SPEED: optional float. 5 m/s.
//   JOUNCE_KEY_JUMP_SPEED: optional float. On jumping off. 11 m/s.

// SwingDef.
//   JOUNCE_KEY_REACH: optional float. 0.4 m.
//   JOUNCE_KEY_ACCELERATION: optional float. With which the stick works up a swing. 8 m/s^2.
//   JOUNCE_KEY_JUMP_SPEED: optional float. Added on letting go. 6 m/s.
//   JOUNCE_KEY_PAUSE: Seconds. Before it takes hold again. 0.4.

// CarryDef.
//   JOUNCE_KEY_REACH: optional float. 0.5 m.
//   JOUNCE_KEY_MAX_MASS: float. As a multiple of its own. 2.
//   JOUNCE_KEY_THROW_VELOCITY: optional Vec2. Ahead and upward. 8 and 5 m/s.

// KnockbackDef.
//   JOUNCE_KEY_STUN: Seconds. 0.4.
//   JOUNCE_KEY_FRICTION: optional float. How fast it slows on the ground. 20 m/s^2.

// TopDownDef.
//   JOUNCE_KEY_SPEED: optional float. 6 m/s.
//   JOUNCE_KEY_ACCELERATION: optional float. 50 m/s^2.

// Camera. Which part of the world a picture shows. It sets what is left out, and how fine the arcs
// are.
//   JOUNCE_KEY_CENTER: Vec2.
//   JOUNCE_KEY_PIXELS_PER_UNIT: float. 20.
//   JOUNCE_KEY_SCREEN: Vec2. In pixels. 1280 by 720.
//   JOUNCE_KEY_Y_DOWN: bool. Whether the world's +y is down the screen.
//   JOUNCE_KEY_ORIGIN: Point. That `center` is measured from. For large worlds.

// DrawOptions. What to draw. The first four are on.
//   JOUNCE_KEY_SHAPES: bool.
//   JOUNCE_KEY_JOINTS: bool.
//   JOUNCE_KEY_PARTICLES: bool.
//   JOUNCE_KEY_WATER: bool.
//   JOUNCE_KEY_BOUNDS: bool.
//   JOUNCE_KEY_VELOCITIES: bool.
//   JOUNCE_KEY_CONTACTS: bool.
//   JOUNCE_KEY_NORMALS: bool.
//   JOUNCE_KEY_IMPULSES: bool.
//   JOUNCE_KEY_CENTERS: bool.
//   JOUNCE_KEY_ISLANDS: bool.
//   JOUNCE_KEY_NAMES: bool.

#define JOUNCE_KEY_A 15861268
#define JOUNCE_KEY_ACCELERATION 9949277
#define JOUNCE_KEY_AIR_CONTROL 15991559
#define JOUNCE_KEY_AIR_DASHES 14122286
#define JOUNCE_KEY_AIR_FRICTION 11634023
#define JOUNCE_KEY_ALLOW_SLEEP 12457845
#define JOUNCE_KEY_ANCHOR 10581733
#define JOUNCE_KEY_ANCHOR_A 15632591
#define JOUNCE_KEY_ANCHOR_B 15730898
#define JOUNCE_KEY_ANGLE 14068258
#define JOUNCE_KEY_ANGULAR_DAMPING 12678611
#define JOUNCE_KEY_ANGULAR_SPRING 9355072
#define JOUNCE_KEY_ANGULAR_SPRING_DAMPING 9792485
#define JOUNCE_KEY_ANGULAR_SPRING_DAMPING_RATIO 9569999
#define JOUNCE_KEY_ANGULAR_SPRING_HERTZ 16613799
#define JOUNCE_KEY_ANGULAR_SPRING_REST 8580571
#define JOUNCE_KEY_ANGULAR_SPRING_STIFFNESS 14054439
#define JOUNCE_KEY_ANGULAR_VELOCITY 9885462
#define JOUNCE_KEY_APEX_GRAVITY 10666852
#define JOUNCE_KEY_APEX_SPEED 9348019
#define JOUNCE_KEY_AXIS 11965910
#define JOUNCE_KEY_AXIS_LOCK 13563981
#define JOUNCE_KEY_B 15959574
#define JOUNCE_KEY_BODY 15586620
#define JOUNCE_KEY_BODY_A 15925031
#define JOUNCE_KEY_BODY_B 15826725
#define JOUNCE_KEY_BOUNCE_THRESHOLD 9328103
#define JOUNCE_KEY_BOUNDS 10398549
#define JOUNCE_KEY_BUFFER 12627854
#define JOUNCE_KEY_C 15926806
#define JOUNCE_KEY_CARE 12817323
#define JOUNCE_KEY_CARRIER 15438350
#define JOUNCE_KEY_CATEGORY 15177633
#define JOUNCE_KEY_CELL_SIZE 12218949
#define JOUNCE_KEY_CELLS 15508837
#define JOUNCE_KEY_CENTER 8570402
#define JOUNCE_KEY_CENTERS 14248008
#define JOUNCE_KEY_CLIMB_SPEED 9943068
#define JOUNCE_KEY_COLLIDE_CONNECTED 12245413
#define JOUNCE_KEY_COLUMNS 12933517
#define JOUNCE_KEY_CONTACT_DAMPING_RATIO 16179153
#define JOUNCE_KEY_CONTACT_HERTZ 15775243
#define JOUNCE_KEY_CONTACTS 15167068
#define JOUNCE_KEY_CONTINUOUS 10546041
#define JOUNCE_KEY_COOLDOWN 12774483
#define JOUNCE_KEY_CORNER 9577744
#define JOUNCE_KEY_CORNER_CORRECTION 9879000
#define JOUNCE_KEY_COYOTE_TIME 15180687
#define JOUNCE_KEY_CRUSH_FORCE 16188659
#define JOUNCE_KEY_DAMPING 14528732
#define JOUNCE_KEY_DAMPING_RATIO 16056971
#define JOUNCE_KEY_DENSITY 12147842
#define JOUNCE_KEY_DOMINANCE 16181882
#define JOUNCE_KEY_DRAG 14435846
#define JOUNCE_KEY_DURATION 9949310
#define JOUNCE_KEY_ENABLED 8485337
#define JOUNCE_KEY_FALL_GRAVITY 16690433
#define JOUNCE_KEY_FALLOFF 14997854
#define JOUNCE_KEY_FILTER_CATEGORY 14903510
#define JOUNCE_KEY_FILTER_GROUP 12011524
#define JOUNCE_KEY_FILTER_MASK 10899785
#define JOUNCE_KEY_FIXED_ROTATION 13048968
#define JOUNCE_KEY_FORCE 12375236
#define JOUNCE_KEY_FORM 10497123
#define JOUNCE_KEY_FRICTION 13798897
#define JOUNCE_KEY_FRICTION_MIXING 13620058
#define JOUNCE_KEY_FROM 13297344
#define JOUNCE_KEY_GEOMETRY 9778882
#define JOUNCE_KEY_GRAVITY 15271167
#define JOUNCE_KEY_GRAVITY_SCALE 14940751
#define JOUNCE_KEY_GROUP 11525263
#define JOUNCE_KEY_HEIGHT 15392477
#define JOUNCE_KEY_HEIGHTS 13981399
#define JOUNCE_KEY_HERTZ 16765681
#define JOUNCE_KEY_HIT_THRESHOLD 8887203
#define JOUNCE_KEY_HOLES 11342900
#define JOUNCE_KEY_ID 10198069
#define JOUNCE_KEY_IGNORE 12525452
#define JOUNCE_KEY_IMPULSE_PER_LENGTH 16738085
#define JOUNCE_KEY_IMPULSES 16314262
#define JOUNCE_KEY_INERTIA 15122824
#define JOUNCE_KEY_ISLANDS 9138336
#define JOUNCE_KEY_JOINTS 16776015
#define JOUNCE_KEY_JUMP_SPEED 11446409
#define JOUNCE_KEY_KEEP_PLATFORM_VELOCITY 9954579
#define JOUNCE_KEY_KICK_SPEED 12764117
#define JOUNCE_KEY_KICK_TIME 11213209
#define JOUNCE_KEY_LEAP_SPEED 8828256
#define JOUNCE_KEY_LENGTH 12707867
#define JOUNCE_KEY_LIFT 16475053
#define JOUNCE_KEY_LIMIT 10055020
#define JOUNCE_KEY_LIMIT_LOWER 9766681
#define JOUNCE_KEY_LIMIT_UPPER 14742619
#define JOUNCE_KEY_LINEAR_DAMPING 10217924
#define JOUNCE_KEY_LINEAR_SPRING 10625175
#define JOUNCE_KEY_LINEAR_SPRING_DAMPING 9591378
#define JOUNCE_KEY_LINEAR_SPRING_DAMPING_RATIO 13617086
#define JOUNCE_KEY_LINEAR_SPRING_HERTZ 9826345
#define JOUNCE_KEY_LINEAR_SPRING_REST 14711645
#define JOUNCE_KEY_LINEAR_SPRING_STIFFNESS 15778136
#define JOUNCE_KEY_LOCAL 13509043
#define JOUNCE_KEY_LOCAL_A 13060383
#define JOUNCE_KEY_LOCAL_ANGLE 10961926
#define JOUNCE_KEY_LOCAL_B 13158690
#define JOUNCE_KEY_LOOP 15660964
#define JOUNCE_KEY_LOWER 14323330
#define JOUNCE_KEY_MASK 15973282
#define JOUNCE_KEY_MASS 15711132
#define JOUNCE_KEY_MATERIAL_FRICTION 9316400
#define JOUNCE_KEY_MATERIAL_FRICTION_MIXING 10885298
#define JOUNCE_KEY_MATERIAL_ID 15973455
#define JOUNCE_KEY_MATERIAL_RESTITUTION 13502655
#define JOUNCE_KEY_MATERIAL_RESTITUTION_MIXING 13372211
#define JOUNCE_KEY_MATERIAL_ROLLING_RESISTANCE 14280971
#define JOUNCE_KEY_MATERIAL_SURFACE_SPEED 13064164
#define JOUNCE_KEY_MATERIALS 8952262
#define JOUNCE_KEY_MAX_FALL_SPEED 14400431
#define JOUNCE_KEY_MAX_FORCE 15955143
#define JOUNCE_KEY_MAX_IMPULSE 13486986
#define JOUNCE_KEY_MAX_MASS 9708269
#define JOUNCE_KEY_MAX_PUSH_SPEED 15684488
#define JOUNCE_KEY_MAX_SLOPE 13187655
#define JOUNCE_KEY_MAX_SPEED 11729765
#define JOUNCE_KEY_MAX_TORQUE 8712291
#define JOUNCE_KEY_MIN_STEP_WIDTH 16125240
#define JOUNCE_KEY_MOMENTUM 16600088
#define JOUNCE_KEY_MOTOR 15038530
#define JOUNCE_KEY_MOTOR_MAX_FORCE 9946950
#define JOUNCE_KEY_MOTOR_SPEED 11147001
#define JOUNCE_KEY_NAME 13016286
#define JOUNCE_KEY_NAMES 15954616
#define JOUNCE_KEY_NORMALS 8872803
#define JOUNCE_KEY_OFFSET 9069673
#define JOUNCE_KEY_ONE_SIDED 13874547
#define JOUNCE_KEY_ONE_WAY 15003573
#define JOUNCE_KEY_ONE_WAY_NORMAL 15097364
#define JOUNCE_KEY_ORIGIN 15515597
#define JOUNCE_KEY_PARTICLES 15693789
#define JOUNCE_KEY_PAUSE 12075625
#define JOUNCE_KEY_PIXELS_PER_UNIT 8635400
#define JOUNCE_KEY_POINTS 14568115
#define JOUNCE_KEY_POSITION 13215655
#define JOUNCE_KEY_PULLEY_A 10137243
#define JOUNCE_KEY_PULLEY_B 10235549
#define JOUNCE_KEY_PUSH_FORCE 14433821
#define JOUNCE_KEY_RACK_AXIS 15456239
#define JOUNCE_KEY_RADIUS 8838438
#define JOUNCE_KEY_RATIO 14715151
#define JOUNCE_KEY_REACH 10911400
#define JOUNCE_KEY_RELEASE_CUT 15635053
#define JOUNCE_KEY_RESOLVE_OVERLAPS 10527333
#define JOUNCE_KEY_REST 16080542
#define JOUNCE_KEY_RESTITUTION 16436519
#define JOUNCE_KEY_RESTITUTION_MIXING 9938086
#define JOUNCE_KEY_ROLLING_RESISTANCE 13280031
#define JOUNCE_KEY_ROWS 9771993
#define JOUNCE_KEY_SCREEN 11199142
#define JOUNCE_KEY_SENSOR 12704539
#define JOUNCE_KEY_SENSORS 11529095
#define JOUNCE_KEY_SHAPE_DENSITY 13765825
#define JOUNCE_KEY_SHAPE_FILTER_CATEGORY 16758261
#define JOUNCE_KEY_SHAPE_FILTER_GROUP 15925887
#define JOUNCE_KEY_SHAPE_FILTER_MASK 11339890
#define JOUNCE_KEY_SHAPE_MATERIAL_FRICTION 8444104
#define JOUNCE_KEY_SHAPE_MATERIAL_FRICTION_MIXING 15537825
#define JOUNCE_KEY_SHAPE_MATERIAL_ID 16420282
#define JOUNCE_KEY_SHAPE_MATERIAL_RESTITUTION 9726908
#define JOUNCE_KEY_SHAPE_MATERIAL_RESTITUTION_MIXING 15179052
#define JOUNCE_KEY_SHAPE_MATERIAL_ROLLING_RESISTANCE 9623684
#define JOUNCE_KEY_SHAPE_MATERIAL_SURFACE_SPEED 11248831
#define JOUNCE_KEY_SHAPE_MAX_IMPULSE 10133859
#define JOUNCE_KEY_SHAPE_ONE_WAY 12543856
#define JOUNCE_KEY_SHAPE_ONE_WAY_NORMAL 15878054
#define JOUNCE_KEY_SHAPE_SENSOR 15133554
#define JOUNCE_KEY_SHAPE_USER_ID 16527530
#define JOUNCE_KEY_SHAPES 14165904
#define JOUNCE_KEY_SIZE 9556076
#define JOUNCE_KEY_SKIN 10073522
#define JOUNCE_KEY_SKIP_GRAZING 11895330
#define JOUNCE_KEY_SKIP_INSIDE 13023749
#define JOUNCE_KEY_SLEEP_SPEED 12035693
#define JOUNCE_KEY_SLEEP_SPIN 15066417
#define JOUNCE_KEY_SLEEP_TIME 13765997
#define JOUNCE_KEY_SLEEPING 10136469
#define JOUNCE_KEY_SLIDE_SPEED 9582376
#define JOUNCE_KEY_SNAP_DISTANCE 10581754
#define JOUNCE_KEY_SPEED 12435555
#define JOUNCE_KEY_SPEEDS 11492705
#define JOUNCE_KEY_SPRING 11663513
#define JOUNCE_KEY_SPRING_DAMPING 10228330
#define JOUNCE_KEY_SPRING_DAMPING_RATIO 9722069
#define JOUNCE_KEY_SPRING_HERTZ 9638185
#define JOUNCE_KEY_SPRING_REST 11529166
#define JOUNCE_KEY_SPRING_STIFFNESS 14833987
#define JOUNCE_KEY_STEP_HEIGHT 9412829
#define JOUNCE_KEY_STEP_ON_DYNAMIC 14410766
#define JOUNCE_KEY_STEP_RATE 12907122
#define JOUNCE_KEY_STIFFNESS 10792904
#define JOUNCE_KEY_STRENGTH_FORCE 14264383
#define JOUNCE_KEY_STRENGTH_TORQUE 11707140
#define JOUNCE_KEY_STUN 15644271
#define JOUNCE_KEY_SUBSTEPS 15830728
#define JOUNCE_KEY_SURFACE_SPEED 12463276
#define JOUNCE_KEY_THREADS 8774474
#define JOUNCE_KEY_THROW_VELOCITY 11677831
#define JOUNCE_KEY_TILES 16550188
#define JOUNCE_KEY_TO 10560164
#define JOUNCE_KEY_TOP_DOWN 9120781
#define JOUNCE_KEY_TORQUE 10723250
#define JOUNCE_KEY_TOUCH_DISTANCE 12949339
#define JOUNCE_KEY_TYPE 11047928
#define JOUNCE_KEY_UNITS_PER_METER 10606195
#define JOUNCE_KEY_UP 10592645
#define JOUNCE_KEY_UPPER 8734261
#define JOUNCE_KEY_USER_ID 8934318
#define JOUNCE_KEY_VELOCITIES 12844771
#define JOUNCE_KEY_VELOCITY 10041870
#define JOUNCE_KEY_WATER 10806093
#define JOUNCE_KEY_WORK_BUDGET 15688285
#define JOUNCE_KEY_Y_DOWN 12710864

// ---- Rows, and their columns

/// WorldDef. Lengths are in the world's units, and their defaults scale with `units_per_meter`.
#define JOUNCE_WORLD_DEF_GRAVITY 1  ///< Vec2. 10 m/s^2 along -y.
#define JOUNCE_WORLD_DEF_UNITS_PER_METER 3  ///< float. 1. It scales every tolerance, and cannot change.
#define JOUNCE_WORLD_DEF_STEP_RATE 4  ///< float. 60 steps a second.
#define JOUNCE_WORLD_DEF_SUBSTEPS 5  ///< int. 4: the least for each step. Strained islands take more.
#define JOUNCE_WORLD_DEF_THREADS 6  ///< int. 1: the most that a step uses. WebAssembly always uses one.
#define JOUNCE_WORLD_DEF_ALLOW_SLEEP 7  ///< bool. True.
#define JOUNCE_WORLD_DEF_CONTINUOUS 8  ///< bool. True. Keeps fast bodies from passing through things.
#define JOUNCE_WORLD_DEF_SLEEP_SPEED 9  ///< float. 0.05 m/s.
#define JOUNCE_WORLD_DEF_SLEEP_SPIN 10  ///< float. 0.5 radians a second.
#define JOUNCE_WORLD_DEF_SLEEP_TIME 11  ///< float. 0.5 seconds under both speeds, after which an island sleeps.
#define JOUNCE_WORLD_DEF_CONTACT_HERTZ 12  ///< float. 30.
#define JOUNCE_WORLD_DEF_CONTACT_DAMPING_RATIO 13  ///< float. 10.
#define JOUNCE_WORLD_DEF_MAX_PUSH_SPEED 14  ///< float. 3 m/s: how fast overlapping shapes may be parted.
#define JOUNCE_WORLD_DEF_BOUNCE_THRESHOLD 15  ///< float. 1 m/s. Slower impacts do not bounce.
#define JOUNCE_WORLD_DEF_HIT_THRESHOLD 16  ///< float. 1 m/s. Slower impacts raise no hit.
#define JOUNCE_WORLD_DEF_MAX_SPEED 17  ///< float. 400 m/s.
#define JOUNCE_WORLD_DEF_FRICTION_MIXING 18  ///< Mixing. The geometric mean.
#define JOUNCE_WORLD_DEF_RESTITUTION_MIXING 19  ///< Mixing. The maximum.
#define JOUNCE_WORLD_DEF_WORK_BUDGET 20  ///< int. 120,000 contacts times sub-steps: the most spent on strained islands.

/// Statistics. Counts of what a world holds.
#define JOUNCE_STATISTICS_BODIES 1  ///< double.
#define JOUNCE_STATISTICS_AWAKE 2  ///< double.
#define JOUNCE_STATISTICS_ASLEEP 3  ///< double.
#define JOUNCE_STATISTICS_SHAPES 4  ///< double.
#define JOUNCE_STATISTICS_JOINTS 5  ///< double.
#define JOUNCE_STATISTICS_PAIRS 6  ///< double. Of shapes near each other.
#define JOUNCE_STATISTICS_CONTACTS 7  ///< double. That the last step solved.
#define JOUNCE_STATISTICS_ISLANDS 8  ///< double. That the last step solved.
#define JOUNCE_STATISTICS_SHORT_OF_BUDGET 9  ///< bool. The work budget did not cover what some island needed.

/// Bounds. A box along the world's axes.
#define JOUNCE_BOUNDS_MIN 1  ///< Point.
#define JOUNCE_BOUNDS_MAX 3  ///< Point.

/// Material. What a surface is like.
#define JOUNCE_MATERIAL_FRICTION 1  ///< float. 0.6.
#define JOUNCE_MATERIAL_RESTITUTION 2  ///< float. The share of the approach speed that a bounce gives back.
#define JOUNCE_MATERIAL_ROLLING_RESISTANCE 3  ///< float.
#define JOUNCE_MATERIAL_SURFACE_SPEED 4  ///< float. A conveyor: with an outward normal n, it runs along (n.y, -n.x).
#define JOUNCE_MATERIAL_ID 5  ///< int. Yours, for footsteps and the like.
#define JOUNCE_MATERIAL_FRICTION_MIXING 6  ///< optional Mixing. Replaces the world's rule.
#define JOUNCE_MATERIAL_RESTITUTION_MIXING 7  ///< optional Mixing. Likewise.

/// Filter. Two shapes meet only if each one's mask has a bit of the other's category.
#define JOUNCE_FILTER_CATEGORY 1  ///< Bits. 1.
#define JOUNCE_FILTER_MASK 3  ///< Bits. All.
#define JOUNCE_FILTER_GROUP 5  ///< int. Shapes of one positive group always meet, and of one negative group never.

/// Convex. A shape as the engine keeps it: one corner for a circle, and two for a capsule or a
/// segment.
#define JOUNCE_CONVEX_RADIUS 1  ///< float.
#define JOUNCE_CONVEX_CORNERS 2  ///< list of Vec2. In the body's frame.

/// Cell.
#define JOUNCE_CELL_COLUMN 1  ///< int.
#define JOUNCE_CELL_ROW 2  ///< int.

/// Spring. A spring is given by its frequency or by its stiffness.
#define JOUNCE_SPRING_HERTZ 1  ///< float. 1, unless the joint has a default of its own.
#define JOUNCE_SPRING_DAMPING_RATIO 2  ///< float. 1, likewise. 0 rings on, and 1 just fails to overshoot.
#define JOUNCE_SPRING_REST 3  ///< float. The angle or translation at which it is relaxed.
#define JOUNCE_SPRING_STIFFNESS 4  ///< optional float. Replaces `hertz`: newtons a metre, or torque a radian.
#define JOUNCE_SPRING_DAMPING 5  ///< optional float. Replaces `damping_ratio`.

/// Limit. Bounds on an angle, a translation or a length. One that is left out is unlimited.
#define JOUNCE_LIMIT_LOWER 1  ///< float.
#define JOUNCE_LIMIT_UPPER 2  ///< float.

/// Motor. With a speed of 0, a motor is friction in the joint.
#define JOUNCE_MOTOR_SPEED 1  ///< float. Radians or units a second.
#define JOUNCE_MOTOR_MAX_FORCE 2  ///< float. A torque on a turning joint. Unlimited.

/// Strength. Past either of these, the joint breaks. One that is left out is unlimited.
#define JOUNCE_STRENGTH_FORCE 1  ///< float.
#define JOUNCE_STRENGTH_TORQUE 2  ///< float.

/// ContactBegan.
#define JOUNCE_CONTACT_BEGAN_BODY_A 2  ///< Body.
#define JOUNCE_CONTACT_BEGAN_BODY_B 4  ///< Body.
#define JOUNCE_CONTACT_BEGAN_SHAPE_A 6  ///< Shape.
#define JOUNCE_CONTACT_BEGAN_SHAPE_B 8  ///< Shape.
#define JOUNCE_CONTACT_BEGAN_POINT 10  ///< Point.
#define JOUNCE_CONTACT_BEGAN_NORMAL 12  ///< Vec2. From a toward b.
#define JOUNCE_CONTACT_BEGAN_SPEED 14  ///< float. Of approach, along the normal.

/// ContactEnded. Follows every contact that began, whatever parts the shapes. Falling asleep does
/// not.
#define JOUNCE_CONTACT_ENDED_BODY_A 2  ///< Body.
#define JOUNCE_CONTACT_ENDED_BODY_B 4  ///< Body.
#define JOUNCE_CONTACT_ENDED_SHAPE_A 6  ///< Shape.
#define JOUNCE_CONTACT_ENDED_SHAPE_B 8  ///< Shape.

/// Hit. An impact faster than the world's `hit_threshold`.
#define JOUNCE_HIT_BODY_A 2  ///< Body.
#define JOUNCE_HIT_BODY_B 4  ///< Body.
#define JOUNCE_HIT_SHAPE_A 6  ///< Shape.
#define JOUNCE_HIT_SHAPE_B 8  ///< Shape.
#define JOUNCE_HIT_POINT 10  ///< Point.
#define JOUNCE_HIT_NORMAL 12  ///< Vec2. From a toward b.
#define JOUNCE_HIT_SPEED 14  ///< float. Of approach, along the normal.
#define JOUNCE_HIT_IMPULSE 15  ///< float.

/// SensorBegan.
#define JOUNCE_SENSOR_BEGAN_SENSOR 2  ///< Body.
#define JOUNCE_SENSOR_BEGAN_VISITOR 4  ///< Body.
#define JOUNCE_SENSOR_BEGAN_SENSOR_SHAPE 6  ///< Shape.
#define JOUNCE_SENSOR_BEGAN_VISITOR_SHAPE 8  ///< Shape.

/// SensorEnded.
#define JOUNCE_SENSOR_ENDED_SENSOR 2  ///< Body.
#define JOUNCE_SENSOR_ENDED_VISITOR 4  ///< Body.
#define JOUNCE_SENSOR_ENDED_SENSOR_SHAPE 6  ///< Shape.
#define JOUNCE_SENSOR_ENDED_VISITOR_SHAPE 8  ///< Shape.

/// BodyAdded.
#define JOUNCE_BODY_ADDED_BODY 2  ///< Body.

/// BodyRemoved.
#define JOUNCE_BODY_REMOVED_BODY 2  ///< Body.

/// BodySlept.
#define JOUNCE_BODY_SLEPT_BODY 2  ///< Body.

/// BodyWoke.
#define JOUNCE_BODY_WOKE_BODY 2  ///< Body.

/// BodyFailed. The body's state became non-finite or left the world's range, so it was disabled.
#define JOUNCE_BODY_FAILED_BODY 2  ///< Body.

/// JointBroke.
#define JOUNCE_JOINT_BROKE_JOINT 2  ///< Joint. Already destroyed.
#define JOUNCE_JOINT_BROKE_BODY_A 4  ///< optional Body. A mouse joint has none.
#define JOUNCE_JOINT_BROKE_BODY_B 6  ///< Body.
#define JOUNCE_JOINT_BROKE_FORCE 8  ///< Vec2.
#define JOUNCE_JOINT_BROKE_TORQUE 10  ///< float.

/// Stepped. The last event of every step.
#define JOUNCE_STEPPED_STEP 2  ///< double. 1 for the first.

// WorldEvent. JOUNCE_ROW_TYPE says whose columns it has:
//   JOUNCE_EVENT_TYPE_CONTACT_BEGAN: ContactBegan
//   JOUNCE_EVENT_TYPE_CONTACT_ENDED: ContactEnded
//   JOUNCE_EVENT_TYPE_HIT: Hit
//   JOUNCE_EVENT_TYPE_SENSOR_BEGAN: SensorBegan
//   JOUNCE_EVENT_TYPE_SENSOR_ENDED: SensorEnded
//   JOUNCE_EVENT_TYPE_BODY_ADDED: BodyAdded
//   JOUNCE_EVENT_TYPE_BODY_REMOVED: BodyRemoved
//   JOUNCE_EVENT_TYPE_BODY_SLEPT: BodySlept
//   JOUNCE_EVENT_TYPE_BODY_WOKE: BodyWoke
//   JOUNCE_EVENT_TYPE_BODY_FAILED: BodyFailed
//   JOUNCE_EVENT_TYPE_JOINT_BROKE: JointBroke
//   JOUNCE_EVENT_TYPE_STEPPED: Stepped

/// QueryHit. A shape that a cast met or that a search found nearest.
#define JOUNCE_QUERY_HIT_BODY 1  ///< Body.
#define JOUNCE_QUERY_HIT_SHAPE 3  ///< Shape.
#define JOUNCE_QUERY_HIT_POINT 5  ///< Point. On the shape.
#define JOUNCE_QUERY_HIT_NORMAL 7  ///< Vec2. Out of the shape.
#define JOUNCE_QUERY_HIT_DISTANCE 9  ///< float.
#define JOUNCE_QUERY_HIT_INSIDE 10  ///< bool. The query began inside the shape.

/// Contact. Two shapes that touch, as one of their bodies sees it.
#define JOUNCE_CONTACT_BODY 1  ///< Body.
#define JOUNCE_CONTACT_OTHER 3  ///< Body.
#define JOUNCE_CONTACT_SHAPE 5  ///< Shape.
#define JOUNCE_CONTACT_OTHER_SHAPE 7  ///< Shape.
#define JOUNCE_CONTACT_NORMAL 9  ///< Vec2. From `other` toward `body`.
#define JOUNCE_CONTACT_IMPULSE 11  ///< float. Along the normal, over the last step.
#define JOUNCE_CONTACT_POINTS 12  ///< list of Point.

/// Separation. How two shapes lie to each other.
#define JOUNCE_SEPARATION_DISTANCE 1  ///< float. Negative when they overlap.
#define JOUNCE_SEPARATION_NORMAL 2  ///< Vec2. From a toward b.
#define JOUNCE_SEPARATION_POINT_A 4  ///< Point.
#define JOUNCE_SEPARATION_POINT_B 6  ///< Point.

/// Surface. Something that a character is up against.
#define JOUNCE_SURFACE_BODY 1  ///< Body.
#define JOUNCE_SURFACE_SHAPE 3  ///< Shape.
#define JOUNCE_SURFACE_POINT 5  ///< Point.
#define JOUNCE_SURFACE_NORMAL 7  ///< Vec2. Out of the surface.
#define JOUNCE_SURFACE_VELOCITY 9  ///< Vec2. Of the surface, a conveyor's included.

/// MoveResult. What would become of a movement.
#define JOUNCE_MOVE_RESULT_MOVEMENT 1  ///< Vec2.
#define JOUNCE_MOVE_RESULT_GROUNDED 3  ///< bool.
#define JOUNCE_MOVE_RESULT_AT_WALL 4  ///< bool.
#define JOUNCE_MOVE_RESULT_AT_CEILING 5  ///< bool.
#define JOUNCE_MOVE_RESULT_CRUSHED 6  ///< bool.
#define JOUNCE_MOVE_RESULT_HITS 7  ///< list of Surface. The first eight, in order.

/// MoveStatus. What a character's moves are doing.
#define JOUNCE_MOVE_STATUS_POSE 1  ///< Pose. What to draw. It is kept once `start_animate` has been called.
#define JOUNCE_MOVE_STATUS_CARRYING 2  ///< bool. Likewise.
#define JOUNCE_MOVE_STATUS_JUMPS 3  ///< int. Used since the last landing.
#define JOUNCE_MOVE_STATUS_FACING 4  ///< float. -1 or 1: the last way that it ran.
#define JOUNCE_MOVE_STATUS_DASHING 5  ///< bool.
#define JOUNCE_MOVE_STATUS_CROUCHING 6  ///< bool.
#define JOUNCE_MOVE_STATUS_WALL_SLIDING 7  ///< bool.

/// DrawFill. A convex polygon to fill.
#define JOUNCE_DRAW_FILL_RGB 2  ///< int. 0xRRGGBB.
#define JOUNCE_DRAW_FILL_ALPHA 3  ///< float. 0 to 1.
#define JOUNCE_DRAW_FILL_POINTS 4  ///< list of Point.

/// DrawStroke. A line about a pixel wide.
#define JOUNCE_DRAW_STROKE_RGB 2  ///< int. 0xRRGGBB.
#define JOUNCE_DRAW_STROKE_ALPHA 3  ///< float. 0 to 1.
#define JOUNCE_DRAW_STROKE_CLOSED 4  ///< bool.
#define JOUNCE_DRAW_STROKE_POINTS 5  ///< list of Point.

/// DrawText.
#define JOUNCE_DRAW_TEXT_RGB 2  ///< int. 0xRRGGBB.
#define JOUNCE_DRAW_TEXT_ALPHA 3  ///< float. 0 to 1.
#define JOUNCE_DRAW_TEXT_POINT 4  ///< Point.
#define JOUNCE_DRAW_TEXT_TEXT 6  ///< string.

// DrawCommand. JOUNCE_ROW_TYPE says whose columns it has:
//   JOUNCE_DRAW_TYPE_FILL: DrawFill
//   JOUNCE_DRAW_TYPE_STROKE: DrawStroke
//   JOUNCE_DRAW_TYPE_TEXT: DrawText

// ---- World. Owns bodies, joints and characters, and steps them.

JOUNCE_API bool jounce_world_valid(int32_t world);
/// Makes an empty world. `def`: WorldDef. Result: World.
JOUNCE_API int32_t jounce_world_create(const double* def, int32_t def_size, int32_t* result);
/// Frees it, with all that it owns.
JOUNCE_API int32_t jounce_world_destroy(int32_t world);
/// One fixed tick of `step_time`.
JOUNCE_API int32_t jounce_world_step(int32_t world);
#ifndef __EMSCRIPTEN__
/// Takes as many steps as a frame's time calls for, at most 100 ms' worth before time scaling, and
/// gives how many. The time left over sets the render poses.
JOUNCE_API int32_t jounce_world_advance(int32_t world, float seconds, int32_t* result);
#endif
/// Affects only `advance`.
JOUNCE_API int32_t jounce_world_paused(int32_t world, bool* result);
JOUNCE_API int32_t jounce_world_set_paused(int32_t world, bool paused);
/// Affects only `advance`. From 0 to 100.
JOUNCE_API int32_t jounce_world_time_scale(int32_t world, float* result);
JOUNCE_API int32_t jounce_world_set_time_scale(int32_t world, float time_scale);
/// How far the render poses are from the step before the last (0) to the last (1).
JOUNCE_API int32_t jounce_world_render_fraction(int32_t world, float* result);
JOUNCE_API int32_t jounce_world_set_render_fraction(int32_t world, float render_fraction);
/// In seconds.
JOUNCE_API int32_t jounce_world_step_time(int32_t world, float* result);
JOUNCE_API int32_t jounce_world_step_count(int32_t world, double* result);
/// Setting it wakes every body.
JOUNCE_API int32_t jounce_world_gravity(int32_t world, float result[2]);
JOUNCE_API int32_t jounce_world_set_gravity(int32_t world, float gravity_x, float gravity_y);
/// Result: WorldDef.
JOUNCE_API int32_t jounce_world_settings(int32_t world, const double** result);
/// Lays changes over its present settings. `changes`: WorldDef.
JOUNCE_API int32_t jounce_world_set_settings(int32_t world, const double* changes,
    int32_t changes_size);
/// Result: Statistics.
JOUNCE_API int32_t jounce_world_statistics(int32_t world, const double** result);
/// A hash of all that can affect later steps. The same calls give the same one everywhere.
JOUNCE_API int32_t jounce_world_state_hash(int32_t world, int32_t result[2]);
/// Destroys every body, and so every shape, joint and character.
JOUNCE_API int32_t jounce_world_clear(int32_t world);
/// `explosion`: Explosion.
JOUNCE_API int32_t jounce_world_explode(int32_t world, const double* explosion,
    int32_t explosion_size);
/// Five numbers for each body that has been added or has moved since the last such call, or moved
/// in the last step: its index, its generation, and the x, y and angle to draw it at. After a
/// restore or a load, that is every body.
JOUNCE_API int32_t jounce_world_moved_poses(int32_t world, const double** result, int32_t* count);
/// Copies its state, with that of its characters, their moves and their input. Result: Snapshot.
JOUNCE_API int32_t jounce_world_snapshot(int32_t world, int32_t result[2]);
/// Handles from before the snapshot are valid again. Later ones are stale until the same calls make
/// them again.
JOUNCE_API int32_t jounce_world_restore(int32_t world, const int32_t snapshot[2]);
/// A save, which any platform and any later release can load.
JOUNCE_API int32_t jounce_world_save(int32_t world, const char** result, int32_t* count);
/// Makes it the world that was saved, with the same handles.
JOUNCE_API int32_t jounce_world_load(int32_t world, const char* save, int32_t save_size);
#ifndef __EMSCRIPTEN__
/// If writing fails or is interrupted, the old file stays whole.
JOUNCE_API int32_t jounce_world_save_file(int32_t world, const char* path);
#endif
#ifndef __EMSCRIPTEN__
JOUNCE_API int32_t jounce_world_load_file(int32_t world, const char* path);
#endif
/// `def`: BodyDef. Result: Body.
JOUNCE_API int32_t jounce_world_add_body(int32_t world, const double* def, int32_t def_size,
    int32_t result[2]);
/// In order of index. Result: list of Body.
JOUNCE_API int32_t jounce_world_bodies(int32_t world, const int32_t** result, int32_t* count);
/// Result: list of Body.
JOUNCE_API int32_t jounce_world_bodies_tagged(int32_t world, const char* tag,
    const int32_t** result, int32_t* count);
/// The first body with this name. Result: optional Body.
JOUNCE_API int32_t jounce_world_find_body(int32_t world, const char* name, int32_t result[2]);
/// `def`: JointDef. Result: Joint.
JOUNCE_API int32_t jounce_world_add_joint(int32_t world, const double* def, int32_t def_size,
    int32_t result[2]);
/// Result: list of Joint.
JOUNCE_API int32_t jounce_world_joints(int32_t world, const int32_t** result, int32_t* count);
/// The events of the last step, or of all the steps of the last `advance`, in order. Bit n of
/// `types` asks for the event type n. Result: list of WorldEvent.
JOUNCE_API int32_t jounce_world_events(int32_t world, int32_t types_low, int32_t types_high,
    const double** result, int32_t* count);
/// The first shape along a ray. The direction may have any length. `filter`: QueryFilter. Result:
/// optional QueryHit.
JOUNCE_API int32_t jounce_world_raycast(int32_t world, double origin_x, double origin_y,
    float direction_x, float direction_y, float max_distance, const double* filter,
    int32_t filter_size, const double** result);
/// `filter`: QueryFilter. Result: list of QueryHit.
JOUNCE_API int32_t jounce_world_raycast_all(int32_t world, double origin_x, double origin_y,
    float direction_x, float direction_y, float max_distance, const double* filter,
    int32_t filter_size, const double** result, int32_t* count);
/// The origin of the geometry's frame follows the ray. `geometry`: Geometry. `filter`: QueryFilter.
/// Result: optional QueryHit.
JOUNCE_API int32_t jounce_world_shapecast(int32_t world, const double* geometry,
    int32_t geometry_size, double origin_x, double origin_y, float direction_x, float direction_y,
    float max_distance, const double* filter, int32_t filter_size, const double** result);
/// `geometry`: Geometry. `filter`: QueryFilter. Result: list of QueryHit.
JOUNCE_API int32_t jounce_world_shapecast_all(int32_t world, const double* geometry,
    int32_t geometry_size, double origin_x, double origin_y, float direction_x, float direction_y,
    float max_distance, const double* filter, int32_t filter_size, const double** result,
    int32_t* count);
/// Moves a body's solid shapes from where they are, and gives the first that they would meet.
/// `filter`: QueryFilter. Result: optional QueryHit.
JOUNCE_API int32_t jounce_world_bodycast(int32_t world, const int32_t body[2], float direction_x,
    float direction_y, float max_distance, const double* filter, int32_t filter_size,
    const double** result);
/// `filter`: QueryFilter. Result: optional QueryHit.
JOUNCE_API int32_t jounce_world_closest(int32_t world, double point_x, double point_y,
    float max_distance, const double* filter, int32_t filter_size, const double** result);
/// `filter`: QueryFilter. Result: list of Shape.
JOUNCE_API int32_t jounce_world_overlap_point(int32_t world, double point_x, double point_y,
    const double* filter, int32_t filter_size, const int32_t** result, int32_t* count);
/// The shapes whose own bounds overlap the box. `filter`: QueryFilter. Result: list of Shape.
JOUNCE_API int32_t jounce_world_overlap_aabb(int32_t world, double min_x, double min_y,
    double max_x, double max_y, const double* filter, int32_t filter_size, const int32_t** result,
    int32_t* count);
/// `geometry`: Geometry. `filter`: QueryFilter. Result: list of Shape.
JOUNCE_API int32_t jounce_world_overlap_shape(int32_t world, const double* geometry,
    int32_t geometry_size, double position_x, double position_y, float angle, const double* filter,
    int32_t filter_size, const int32_t** result, int32_t* count);
/// Every pair of shapes that touch or are about to, once each. Result: list of Contact.
JOUNCE_API int32_t jounce_world_contacts(int32_t world, const double** result, int32_t* count);
/// `def`: CharacterDef. Result: Character.
JOUNCE_API int32_t jounce_world_add_character(int32_t world, const double* def, int32_t def_size,
    int32_t result[2]);
/// Result: list of Character.
JOUNCE_API int32_t jounce_world_characters(int32_t world, const int32_t** result, int32_t* count);
/// Result: Axis.
JOUNCE_API int32_t jounce_world_add_axis(int32_t world, int32_t result[2]);
/// Result: Button.
JOUNCE_API int32_t jounce_world_add_button(int32_t world, int32_t result[2]);
/// What the camera can see, at the render poses. The points are in the world. `camera`: Camera.
/// `options`: DrawOptions. Result: list of DrawCommand.
JOUNCE_API int32_t jounce_world_draw(int32_t world, const double* camera, int32_t camera_size,
    const double* options, int32_t options_size, const double** result, int32_t* count);

// ---- Snapshot. A world's whole state between two steps. Snapshots share what did not change
// between them.

JOUNCE_API bool jounce_snapshot_valid(int32_t world, const int32_t snapshot[2]);
JOUNCE_API int32_t jounce_snapshot_destroy(int32_t world, const int32_t snapshot[2]);
/// Takes it again, reusing its memory.
JOUNCE_API int32_t jounce_snapshot_retake(int32_t world, const int32_t snapshot[2]);
/// The world's step count when it was taken.
JOUNCE_API int32_t jounce_snapshot_step_count(int32_t world, const int32_t snapshot[2],
    double* result);

// ---- Body. A rigid body. Points and vectors are in the world's frame unless they are called
// local.

JOUNCE_API bool jounce_body_valid(int32_t world, const int32_t body[2]);
/// Its shapes, joints and scripts go with it.
JOUNCE_API int32_t jounce_body_destroy(int32_t world, const int32_t body[2]);
/// Setting it is a teleport.
JOUNCE_API int32_t jounce_body_position(int32_t world, const int32_t body[2], double result[2]);
JOUNCE_API int32_t jounce_body_set_position(int32_t world, const int32_t body[2], double position_x,
    double position_y);
/// In radians, counting whole turns. Setting it is a teleport.
JOUNCE_API int32_t jounce_body_angle(int32_t world, const int32_t body[2], float* result);
JOUNCE_API int32_t jounce_body_set_angle(int32_t world, const int32_t body[2], float angle);
/// Puts it there at once, and wakes it and what it touched.
JOUNCE_API int32_t jounce_body_teleport(int32_t world, const int32_t body[2], double position_x,
    double position_y, float angle);
/// Teleports it to a nearby place where it overlaps nothing. False if it found none.
JOUNCE_API int32_t jounce_body_resolve_overlaps(int32_t world, const int32_t body[2], bool* result);
/// Where to draw it: between its last two steps, by the world's render fraction.
JOUNCE_API int32_t jounce_body_render_position(int32_t world, const int32_t body[2],
    double result[2]);
JOUNCE_API int32_t jounce_body_render_angle(int32_t world, const int32_t body[2], float* result);
JOUNCE_API int32_t jounce_body_to_world(int32_t world, const int32_t body[2], float local_point_x,
    float local_point_y, double result[2]);
JOUNCE_API int32_t jounce_body_to_local(int32_t world, const int32_t body[2], double point_x,
    double point_y, float result[2]);
/// Result: Bounds.
JOUNCE_API int32_t jounce_body_bounds(int32_t world, const int32_t body[2], const double** result);
/// Stretches its shapes, tile grids and joint anchors along its own axes. Negative mirrors.
JOUNCE_API int32_t jounce_body_scale(int32_t world, const int32_t body[2], float factors_x,
    float factors_y);
/// Of its centre of mass.
JOUNCE_API int32_t jounce_body_velocity(int32_t world, const int32_t body[2], float result[2]);
JOUNCE_API int32_t jounce_body_set_velocity(int32_t world, const int32_t body[2], float velocity_x,
    float velocity_y);
JOUNCE_API int32_t jounce_body_angular_velocity(int32_t world, const int32_t body[2],
    float* result);
JOUNCE_API int32_t jounce_body_set_angular_velocity(int32_t world, const int32_t body[2],
    float angular_velocity);
JOUNCE_API int32_t jounce_body_velocity_at(int32_t world, const int32_t body[2], double point_x,
    double point_y, float result[2]);
/// Gives a kinematic body the velocity that takes it there in the coming step.
JOUNCE_API int32_t jounce_body_move_to(int32_t world, const int32_t body[2], double position_x,
    double position_y);
JOUNCE_API int32_t jounce_body_move_to_pose(int32_t world, const int32_t body[2], double position_x,
    double position_y, float angle);
/// Acts in every step until it is changed.
JOUNCE_API int32_t jounce_body_constant_force(int32_t world, const int32_t body[2],
    float result[2]);
JOUNCE_API int32_t jounce_body_set_constant_force(int32_t world, const int32_t body[2],
    float constant_force_x, float constant_force_y);
/// Likewise, and turns with the body.
JOUNCE_API int32_t jounce_body_constant_local_force(int32_t world, const int32_t body[2],
    float result[2]);
JOUNCE_API int32_t jounce_body_set_constant_local_force(int32_t world, const int32_t body[2],
    float constant_local_force_x, float constant_local_force_y);
JOUNCE_API int32_t jounce_body_constant_torque(int32_t world, const int32_t body[2], float* result);
JOUNCE_API int32_t jounce_body_set_constant_torque(int32_t world, const int32_t body[2],
    float constant_torque);
/// Acts in the next step alone.
JOUNCE_API int32_t jounce_body_apply_force(int32_t world, const int32_t body[2], float force_x,
    float force_y);
JOUNCE_API int32_t jounce_body_apply_force_at(int32_t world, const int32_t body[2], float force_x,
    float force_y, double point_x, double point_y);
JOUNCE_API int32_t jounce_body_apply_torque(int32_t world, const int32_t body[2], float torque);
JOUNCE_API int32_t jounce_body_apply_impulse(int32_t world, const int32_t body[2], float impulse_x,
    float impulse_y);
JOUNCE_API int32_t jounce_body_apply_impulse_at(int32_t world, const int32_t body[2],
    float impulse_x, float impulse_y, double point_x, double point_y);
JOUNCE_API int32_t jounce_body_apply_angular_impulse(int32_t world, const int32_t body[2],
    float impulse);
/// Lets it fall through the one-way shapes that it is on.
JOUNCE_API int32_t jounce_body_drop_through(int32_t world, const int32_t body[2]);
/// 0 unless it is dynamic or a character's.
JOUNCE_API int32_t jounce_body_mass(int32_t world, const int32_t body[2], float* result);
JOUNCE_API int32_t jounce_body_set_mass(int32_t world, const int32_t body[2], float mass);
/// About the centre of mass. 0 if it cannot turn.
JOUNCE_API int32_t jounce_body_inertia(int32_t world, const int32_t body[2], float* result);
JOUNCE_API int32_t jounce_body_center_of_mass(int32_t world, const int32_t body[2],
    double result[2]);
/// `properties`: MassProperties.
JOUNCE_API int32_t jounce_body_set_mass_properties(int32_t world, const int32_t body[2],
    const double* properties, int32_t properties_size);
/// Goes back to its shapes' densities.
JOUNCE_API int32_t jounce_body_reset_mass(int32_t world, const int32_t body[2]);
JOUNCE_API int32_t jounce_body_sleeping(int32_t world, const int32_t body[2], bool* result);
/// Wakes its whole island.
JOUNCE_API int32_t jounce_body_wake(int32_t world, const int32_t body[2]);
/// Puts its whole island to sleep.
JOUNCE_API int32_t jounce_body_sleep(int32_t world, const int32_t body[2]);
/// Result: BodyType.
JOUNCE_API int32_t jounce_body_type(int32_t world, const int32_t body[2], int32_t* result);
/// `type`: BodyType.
JOUNCE_API int32_t jounce_body_set_type(int32_t world, const int32_t body[2], int32_t type);
/// A disabled body takes no part in steps or queries.
JOUNCE_API int32_t jounce_body_enabled(int32_t world, const int32_t body[2], bool* result);
JOUNCE_API int32_t jounce_body_set_enabled(int32_t world, const int32_t body[2], bool enabled);
JOUNCE_API int32_t jounce_body_linear_damping(int32_t world, const int32_t body[2], float* result);
JOUNCE_API int32_t jounce_body_set_linear_damping(int32_t world, const int32_t body[2],
    float linear_damping);
JOUNCE_API int32_t jounce_body_angular_damping(int32_t world, const int32_t body[2], float* result);
JOUNCE_API int32_t jounce_body_set_angular_damping(int32_t world, const int32_t body[2],
    float angular_damping);
JOUNCE_API int32_t jounce_body_gravity_scale(int32_t world, const int32_t body[2], float* result);
JOUNCE_API int32_t jounce_body_set_gravity_scale(int32_t world, const int32_t body[2],
    float gravity_scale);
JOUNCE_API int32_t jounce_body_fixed_rotation(int32_t world, const int32_t body[2], bool* result);
JOUNCE_API int32_t jounce_body_set_fixed_rotation(int32_t world, const int32_t body[2],
    bool fixed_rotation);
/// Result: AxisLock.
JOUNCE_API int32_t jounce_body_axis_lock(int32_t world, const int32_t body[2], int32_t* result);
/// `axis_lock`: AxisLock.
JOUNCE_API int32_t jounce_body_set_axis_lock(int32_t world, const int32_t body[2],
    int32_t axis_lock);
JOUNCE_API int32_t jounce_body_dominance(int32_t world, const int32_t body[2], int32_t* result);
JOUNCE_API int32_t jounce_body_set_dominance(int32_t world, const int32_t body[2],
    int32_t dominance);
JOUNCE_API int32_t jounce_body_allow_sleep(int32_t world, const int32_t body[2], bool* result);
JOUNCE_API int32_t jounce_body_set_allow_sleep(int32_t world, const int32_t body[2],
    bool allow_sleep);
JOUNCE_API int32_t jounce_body_care(int32_t world, const int32_t body[2], float* result);
JOUNCE_API int32_t jounce_body_set_care(int32_t world, const int32_t body[2], float care);
JOUNCE_API int32_t jounce_body_name(int32_t world, const int32_t body[2], const char** result);
JOUNCE_API int32_t jounce_body_set_name(int32_t world, const int32_t body[2], const char* name);
/// Yours. It is saved and rolled back.
JOUNCE_API int32_t jounce_body_user_id(int32_t world, const int32_t body[2], int32_t result[2]);
JOUNCE_API int32_t jounce_body_set_user_id(int32_t world, const int32_t body[2],
    int32_t user_id_low, int32_t user_id_high);
/// Tags are words of 1 to 63 bytes that any number of bodies can share.
JOUNCE_API int32_t jounce_body_has_tag(int32_t world, const int32_t body[2], const char* tag,
    bool* result);
JOUNCE_API int32_t jounce_body_add_tag(int32_t world, const int32_t body[2], const char* tag);
JOUNCE_API int32_t jounce_body_remove_tag(int32_t world, const int32_t body[2], const char* tag);
/// Result: list of string.
JOUNCE_API int32_t jounce_body_tags(int32_t world, const int32_t body[2],
    const char* const** result, int32_t* count);
/// `geometry`: Geometry. `def`: ShapeDef. Result: Shape.
JOUNCE_API int32_t jounce_body_add_shape(int32_t world, const int32_t body[2],
    const double* geometry, int32_t geometry_size, const double* def, int32_t def_size,
    int32_t result[2]);
/// Gives its segments. `chain`: Chain. `def`: ShapeDef. Result: list of Shape.
JOUNCE_API int32_t jounce_body_add_chain(int32_t world, const int32_t body[2], const double* chain,
    int32_t chain_size, const double* def, int32_t def_size, const int32_t** result,
    int32_t* count);
/// Gives its convex pieces. `outline`: Outline. `def`: ShapeDef. Result: list of Shape.
JOUNCE_API int32_t jounce_body_add_outline(int32_t world, const int32_t body[2],
    const double* outline, int32_t outline_size, const double* def, int32_t def_size,
    const int32_t** result, int32_t* count);
/// `def`: TileGridDef. Result: TileGrid.
JOUNCE_API int32_t jounce_body_add_tile_grid(int32_t world, const int32_t body[2],
    const double* def, int32_t def_size, int32_t result[2]);
/// Result: list of Shape.
JOUNCE_API int32_t jounce_body_shapes(int32_t world, const int32_t body[2], const int32_t** result,
    int32_t* count);
/// Result: list of Joint.
JOUNCE_API int32_t jounce_body_joints(int32_t world, const int32_t body[2], const int32_t** result,
    int32_t* count);
/// What it touched in the last step. Result: list of Contact.
JOUNCE_API int32_t jounce_body_contacts(int32_t world, const int32_t body[2], const double** result,
    int32_t* count);
/// Where a dynamic body would fly, bounce and roll if it set off at this velocity: its position now
/// and after each step. It changes nothing. `filter`: QueryFilter. Result: list of Point.
JOUNCE_API int32_t jounce_body_predict_path(int32_t world, const int32_t body[2], float velocity_x,
    float velocity_y, float seconds, const double* filter, int32_t filter_size,
    const double** result, int32_t* count);
/// The character that it is, if it is one. Result: optional Character.
JOUNCE_API int32_t jounce_body_character(int32_t world, const int32_t body[2], int32_t result[2]);

// ---- Shape. A convex piece of a body. Changing one wakes whatever touches it.

JOUNCE_API bool jounce_shape_valid(int32_t world, const int32_t shape[2]);
JOUNCE_API int32_t jounce_shape_destroy(int32_t world, const int32_t shape[2]);
/// Result: Body.
JOUNCE_API int32_t jounce_shape_body(int32_t world, const int32_t shape[2], int32_t result[2]);
/// Result: Convex.
JOUNCE_API int32_t jounce_shape_convex(int32_t world, const int32_t shape[2],
    const double** result);
/// Also updates the body's mass. `geometry`: Geometry.
JOUNCE_API int32_t jounce_shape_set_geometry(int32_t world, const int32_t shape[2],
    const double* geometry, int32_t geometry_size);
/// Result: Bounds.
JOUNCE_API int32_t jounce_shape_bounds(int32_t world, const int32_t shape[2],
    const double** result);
JOUNCE_API int32_t jounce_shape_contains(int32_t world, const int32_t shape[2], double point_x,
    double point_y, bool* result);
JOUNCE_API int32_t jounce_shape_density(int32_t world, const int32_t shape[2], float* result);
JOUNCE_API int32_t jounce_shape_set_density(int32_t world, const int32_t shape[2], float density);
/// Result: Material.
JOUNCE_API int32_t jounce_shape_material(int32_t world, const int32_t shape[2],
    const double** result);
/// Lays changes over its present material. `changes`: Material.
JOUNCE_API int32_t jounce_shape_set_material(int32_t world, const int32_t shape[2],
    const double* changes, int32_t changes_size);
/// Result: Filter.
JOUNCE_API int32_t jounce_shape_filter(int32_t world, const int32_t shape[2],
    const double** result);
/// Lays changes over its present filter. `changes`: Filter.
JOUNCE_API int32_t jounce_shape_set_filter(int32_t world, const int32_t shape[2],
    const double* changes, int32_t changes_size);
JOUNCE_API int32_t jounce_shape_max_impulse(int32_t world, const int32_t shape[2], float* result);
JOUNCE_API int32_t jounce_shape_set_max_impulse(int32_t world, const int32_t shape[2],
    float max_impulse);
/// Yours. It is saved and rolled back.
JOUNCE_API int32_t jounce_shape_user_id(int32_t world, const int32_t shape[2], int32_t result[2]);
JOUNCE_API int32_t jounce_shape_set_user_id(int32_t world, const int32_t shape[2],
    int32_t user_id_low, int32_t user_id_high);
JOUNCE_API int32_t jounce_shape_sensor(int32_t world, const int32_t shape[2], bool* result);
JOUNCE_API int32_t jounce_shape_one_way(int32_t world, const int32_t shape[2], bool* result);
/// For a sensor, the shapes in it; for any other shape, the sensors that it is in. Result: list of
/// Shape.
JOUNCE_API int32_t jounce_shape_overlaps(int32_t world, const int32_t shape[2],
    const int32_t** result, int32_t* count);
/// Result: Separation.
JOUNCE_API int32_t jounce_shape_separation(int32_t world, const int32_t shape[2],
    const int32_t other[2], const double** result);

// ---- TileGrid. A grid of tiles on a body.

JOUNCE_API bool jounce_tile_grid_valid(int32_t world, const int32_t tile_grid[2]);
JOUNCE_API int32_t jounce_tile_grid_destroy(int32_t world, const int32_t tile_grid[2]);
/// Result: Body.
JOUNCE_API int32_t jounce_tile_grid_body(int32_t world, const int32_t tile_grid[2],
    int32_t result[2]);
JOUNCE_API int32_t jounce_tile_grid_columns(int32_t world, const int32_t tile_grid[2],
    int32_t* result);
JOUNCE_API int32_t jounce_tile_grid_rows(int32_t world, const int32_t tile_grid[2],
    int32_t* result);
JOUNCE_API int32_t jounce_tile_grid_tile(int32_t world, const int32_t tile_grid[2], int32_t column,
    int32_t row, int32_t* result);
JOUNCE_API int32_t jounce_tile_grid_set_tile(int32_t world, const int32_t tile_grid[2],
    int32_t column, int32_t row, int32_t tile);
/// The cell at a point of the world, if the point is on the grid. Result: optional Cell.
JOUNCE_API int32_t jounce_tile_grid_cell_at(int32_t world, const int32_t tile_grid[2],
    double point_x, double point_y, const double** result);
JOUNCE_API int32_t jounce_tile_grid_center_of(int32_t world, const int32_t tile_grid[2],
    int32_t column, int32_t row, double result[2]);

// ---- Joint. A joint of any type. A setting that its type does not have is refused.

JOUNCE_API bool jounce_joint_valid(int32_t world, const int32_t joint[2]);
JOUNCE_API int32_t jounce_joint_destroy(int32_t world, const int32_t joint[2]);
/// Result: JointType.
JOUNCE_API int32_t jounce_joint_type(int32_t world, const int32_t joint[2], int32_t* result);
/// A mouse joint has none. Result: optional Body.
JOUNCE_API int32_t jounce_joint_body_a(int32_t world, const int32_t joint[2], int32_t result[2]);
/// Result: Body.
JOUNCE_API int32_t jounce_joint_body_b(int32_t world, const int32_t joint[2], int32_t result[2]);
JOUNCE_API int32_t jounce_joint_anchor_a(int32_t world, const int32_t joint[2], double result[2]);
JOUNCE_API int32_t jounce_joint_set_anchor_a(int32_t world, const int32_t joint[2],
    double anchor_a_x, double anchor_a_y);
JOUNCE_API int32_t jounce_joint_anchor_b(int32_t world, const int32_t joint[2], double result[2]);
JOUNCE_API int32_t jounce_joint_set_anchor_b(int32_t world, const int32_t joint[2],
    double anchor_b_x, double anchor_b_y);
JOUNCE_API int32_t jounce_joint_set_local_anchors(int32_t world, const int32_t joint[2],
    float on_a_x, float on_a_y, float on_b_x, float on_b_y);
/// How far b has turned from a, counting whole turns.
JOUNCE_API int32_t jounce_joint_angle(int32_t world, const int32_t joint[2], float* result);
JOUNCE_API int32_t jounce_joint_angular_speed(int32_t world, const int32_t joint[2], float* result);
/// Along its axis if it has one, on a's side of a pulley, or else between the anchors.
JOUNCE_API int32_t jounce_joint_translation(int32_t world, const int32_t joint[2], float* result);
/// The rate of change of the translation.
JOUNCE_API int32_t jounce_joint_speed(int32_t world, const int32_t joint[2], float* result);
/// What it exerted on b at the end of the last step.
JOUNCE_API int32_t jounce_joint_force(int32_t world, const int32_t joint[2], float result[2]);
JOUNCE_API int32_t jounce_joint_torque(int32_t world, const int32_t joint[2], float* result);
/// On a weld joint this is the angular spring. Result: optional Spring.
JOUNCE_API int32_t jounce_joint_spring(int32_t world, const int32_t joint[2],
    const double** result);
/// Lays changes over its spring, or over the defaults if it has none. `changes`: Spring.
JOUNCE_API int32_t jounce_joint_set_spring(int32_t world, const int32_t joint[2],
    const double* changes, int32_t changes_size);
JOUNCE_API int32_t jounce_joint_remove_spring(int32_t world, const int32_t joint[2]);
/// Of a weld joint. `spring`: Spring.
JOUNCE_API int32_t jounce_joint_set_linear_spring(int32_t world, const int32_t joint[2],
    const double* spring, int32_t spring_size);
JOUNCE_API int32_t jounce_joint_remove_linear_spring(int32_t world, const int32_t joint[2]);
/// Result: optional Limit.
JOUNCE_API int32_t jounce_joint_limit(int32_t world, const int32_t joint[2], const double** result);
/// Lays changes over its limit, or over the defaults if it has none. `changes`: Limit.
JOUNCE_API int32_t jounce_joint_set_limit(int32_t world, const int32_t joint[2],
    const double* changes, int32_t changes_size);
JOUNCE_API int32_t jounce_joint_remove_limit(int32_t world, const int32_t joint[2]);
/// Result: optional Motor.
JOUNCE_API int32_t jounce_joint_motor(int32_t world, const int32_t joint[2], const double** result);
/// Lays changes over its motor, or over the defaults if it has none. `changes`: Motor.
JOUNCE_API int32_t jounce_joint_set_motor(int32_t world, const int32_t joint[2],
    const double* changes, int32_t changes_size);
JOUNCE_API int32_t jounce_joint_remove_motor(int32_t world, const int32_t joint[2]);
/// Result: Strength.
JOUNCE_API int32_t jounce_joint_strength(int32_t world, const int32_t joint[2],
    const double** result);
/// Lays changes over its present strength. `changes`: Strength.
JOUNCE_API int32_t jounce_joint_set_strength(int32_t world, const int32_t joint[2],
    const double* changes, int32_t changes_size);
/// Of a distance joint.
JOUNCE_API int32_t jounce_joint_set_length(int32_t world, const int32_t joint[2], float length);
/// Of a gear or pulley joint.
JOUNCE_API int32_t jounce_joint_set_ratio(int32_t world, const int32_t joint[2], float ratio);
/// Of a mouse joint.
JOUNCE_API int32_t jounce_joint_set_target(int32_t world, const int32_t joint[2], double target_x,
    double target_y);
/// Of a motor joint.
JOUNCE_API int32_t jounce_joint_set_offset(int32_t world, const int32_t joint[2], float offset_x,
    float offset_y, float angle);
JOUNCE_API int32_t jounce_joint_set_max_force(int32_t world, const int32_t joint[2], float force);
JOUNCE_API int32_t jounce_joint_set_max_torque(int32_t world, const int32_t joint[2], float torque);
JOUNCE_API int32_t jounce_joint_collide_connected(int32_t world, const int32_t joint[2],
    bool* result);
JOUNCE_API int32_t jounce_joint_set_collide_connected(int32_t world, const int32_t joint[2],
    bool collide_connected);
/// Yours. It is saved and rolled back.
JOUNCE_API int32_t jounce_joint_user_id(int32_t world, const int32_t joint[2], int32_t result[2]);
JOUNCE_API int32_t jounce_joint_set_user_id(int32_t world, const int32_t joint[2],
    int32_t user_id_low, int32_t user_id_high);

// ---- Axis. A stick or a pair of keys. Each step latches it. It lasts as long as its world.

JOUNCE_API bool jounce_axis_valid(int32_t world, const int32_t axis[2]);
/// Clamped to between -1 and 1.
JOUNCE_API int32_t jounce_axis_set(int32_t world, const int32_t axis[2], float value);
/// As of the last step.
JOUNCE_API int32_t jounce_axis_value(int32_t world, const int32_t axis[2], float* result);

// ---- Button. Each step latches it. It lasts as long as its world.

JOUNCE_API bool jounce_button_valid(int32_t world, const int32_t button[2]);
/// A press counts even if it is released again before the next step.
JOUNCE_API int32_t jounce_button_set(int32_t world, const int32_t button[2], bool down);
/// As of the last step.
JOUNCE_API int32_t jounce_button_down(int32_t world, const int32_t button[2], bool* result);

// ---- Character. Falls, slides and collides by itself, once a step. It has the same two integers
// as its body.

JOUNCE_API bool jounce_character_valid(int32_t world, const int32_t character[2]);
JOUNCE_API int32_t jounce_character_destroy(int32_t world, const int32_t character[2]);
/// Result: Body.
JOUNCE_API int32_t jounce_character_body(int32_t world, const int32_t character[2],
    int32_t result[2]);
/// Result: Shape.
JOUNCE_API int32_t jounce_character_shape(int32_t world, const int32_t character[2],
    int32_t result[2]);
/// Of its centre. Setting it is a teleport.
JOUNCE_API int32_t jounce_character_position(int32_t world, const int32_t character[2],
    double result[2]);
JOUNCE_API int32_t jounce_character_set_position(int32_t world, const int32_t character[2],
    double position_x, double position_y);
JOUNCE_API int32_t jounce_character_render_position(int32_t world, const int32_t character[2],
    double result[2]);
JOUNCE_API int32_t jounce_character_size(int32_t world, const int32_t character[2],
    float result[2]);
/// Keeps its feet where they are. False, and no change, if there is no room.
JOUNCE_API int32_t jounce_character_resize(int32_t world, const int32_t character[2], float size_x,
    float size_y, bool* result);
JOUNCE_API int32_t jounce_character_up(int32_t world, const int32_t character[2], float result[2]);
JOUNCE_API int32_t jounce_character_set_up(int32_t world, const int32_t character[2], float up_x,
    float up_y);
JOUNCE_API int32_t jounce_character_right(int32_t world, const int32_t character[2],
    float result[2]);
JOUNCE_API int32_t jounce_character_top_down(int32_t world, const int32_t character[2],
    bool* result);
/// Its own, apart from that of the ground.
JOUNCE_API int32_t jounce_character_velocity(int32_t world, const int32_t character[2],
    float result[2]);
JOUNCE_API int32_t jounce_character_set_velocity(int32_t world, const int32_t character[2],
    float velocity_x, float velocity_y);
JOUNCE_API int32_t jounce_character_mass(int32_t world, const int32_t character[2], float* result);
JOUNCE_API int32_t jounce_character_set_mass(int32_t world, const int32_t character[2], float mass);
JOUNCE_API int32_t jounce_character_push_force(int32_t world, const int32_t character[2],
    float* result);
JOUNCE_API int32_t jounce_character_set_push_force(int32_t world, const int32_t character[2],
    float push_force);
JOUNCE_API int32_t jounce_character_gravity_scale(int32_t world, const int32_t character[2],
    float* result);
JOUNCE_API int32_t jounce_character_set_gravity_scale(int32_t world, const int32_t character[2],
    float gravity_scale);
/// Adds to the movement of the coming step.
JOUNCE_API int32_t jounce_character_move(int32_t world, const int32_t character[2],
    float movement_x, float movement_y);
/// It changes nothing. Result: MoveResult.
JOUNCE_API int32_t jounce_character_try_move(int32_t world, const int32_t character[2],
    float movement_x, float movement_y, const double** result);
/// If it stands on a one-way shape, it falls through.
JOUNCE_API int32_t jounce_character_drop_through(int32_t world, const int32_t character[2]);
JOUNCE_API int32_t jounce_character_grounded(int32_t world, const int32_t character[2],
    bool* result);
/// Result: optional Surface.
JOUNCE_API int32_t jounce_character_ground(int32_t world, const int32_t character[2],
    const double** result);
/// Result: optional Surface.
JOUNCE_API int32_t jounce_character_wall(int32_t world, const int32_t character[2],
    const double** result);
/// Result: optional Surface.
JOUNCE_API int32_t jounce_character_ceiling(int32_t world, const int32_t character[2],
    const double** result);
JOUNCE_API int32_t jounce_character_crushed(int32_t world, const int32_t character[2],
    bool* result);
/// Result: MoveStatus.
JOUNCE_API int32_t jounce_character_status(int32_t world, const int32_t character[2],
    const double** result);
/// `def`: RunDef.
JOUNCE_API int32_t jounce_character_start_run(int32_t world, const int32_t character[2],
    const int32_t stick[2], const double* def, int32_t def_size);
/// `def`: JumpDef.
JOUNCE_API int32_t jounce_character_start_jump(int32_t world, const int32_t character[2],
    const int32_t button[2], const double* def, int32_t def_size);
/// Slows a fall while the stick is held toward a wall. `def`: WallDef.
JOUNCE_API int32_t jounce_character_start_wall_slide(int32_t world, const int32_t character[2],
    const int32_t stick[2], const double* def, int32_t def_size);
/// Give it the same button as the jump. `def`: WallDef.
JOUNCE_API int32_t jounce_character_start_wall_jump(int32_t world, const int32_t character[2],
    const int32_t button[2], const double* def, int32_t def_size);
/// `def`: DashDef.
JOUNCE_API int32_t jounce_character_start_dash(int32_t world, const int32_t character[2],
    const int32_t button[2], const double* def, int32_t def_size);
/// `def`: CrouchDef.
JOUNCE_API int32_t jounce_character_start_crouch(int32_t world, const int32_t character[2],
    const int32_t button[2], const double* def, int32_t def_size);
/// Drops through a one-way platform at each press.
JOUNCE_API int32_t jounce_character_start_drop_through(int32_t world, const int32_t character[2],
    const int32_t button[2]);
/// Climbs the sensors of bodies that are tagged "ladder". `def`: LadderDef.
JOUNCE_API int32_t jounce_character_start_ladder(int32_t world, const int32_t character[2],
    const int32_t stick_x[2], const int32_t stick_y[2], const int32_t leap[2], const double* def,
    int32_t def_size);
/// Swims in the sensors of bodies that are tagged "water". `def`: SwimDef.
JOUNCE_API int32_t jounce_character_start_swim(int32_t world, const int32_t character[2],
    const int32_t stick_x[2], const int32_t stick_y[2], const int32_t leap[2], const double* def,
    int32_t def_size);
/// Catches an edge that it falls past with the stick held toward it. `def`: LedgeDef.
JOUNCE_API int32_t jounce_character_start_ledge(int32_t world, const int32_t character[2],
    const int32_t stick_x[2], const int32_t stick_y[2], const int32_t leap[2], const double* def,
    int32_t def_size);
/// Catches a dynamic body that is tagged "rope". `def`: SwingDef.
JOUNCE_API int32_t jounce_character_start_rope_swing(int32_t world, const int32_t character[2],
    const int32_t stick_x[2], const int32_t stick_y[2], const int32_t leap[2], const double* def,
    int32_t def_size);
/// A press lifts the dynamic body in front of it, and the next throws that. `def`: CarryDef.
JOUNCE_API int32_t jounce_character_start_carry(int32_t world, const int32_t character[2],
    const int32_t button[2], const double* def, int32_t def_size);
/// Moves a character that is `top_down`. `def`: TopDownDef.
JOUNCE_API int32_t jounce_character_start_top_down(int32_t world, const int32_t character[2],
    const int32_t stick_x[2], const int32_t stick_y[2], const double* def, int32_t def_size);
/// Keeps the pose in its status. Start it after the other moves.
JOUNCE_API int32_t jounce_character_start_animate(int32_t world, const int32_t character[2]);
/// Sends it off at a velocity, with no control until the stun is over. `def`: KnockbackDef.
JOUNCE_API int32_t jounce_character_knock_back(int32_t world, const int32_t character[2],
    float velocity_x, float velocity_y, const double* def, int32_t def_size);
/// Stops it and its moves for a while. `duration`: Seconds.
JOUNCE_API int32_t jounce_character_hit_stop(int32_t world, const int32_t character[2],
    float duration);
/// Ends all its moves.
JOUNCE_API int32_t jounce_character_stop_moves(int32_t world, const int32_t character[2]);

#ifdef __cplusplus
}
#endif
#endif
