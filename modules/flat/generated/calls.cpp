// Generated from modules/flat/description by ./run bindings.
module;
#include <chrono>
#include <concepts>
#include <coroutine>
#include <cstdint>
#include <filesystem>
#include <forward_list>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <variant>
#include <vector>

#include "../exports.hpp"
module jounce.flat;

import jounce;
import :adapters;
import :arguments;
import :drawing;
import :host;
import :reader;
import :worlds;
import :writer;

#define NAMED(key) case key: return #key;

namespace jounce::flat {
using namespace movement;

static_assert(static_cast<int>(Mixing::geometric_mean) == JOUNCE_MIXING_GEOMETRIC_MEAN);
static_assert(static_cast<int>(Mixing::average) == JOUNCE_MIXING_AVERAGE);
static_assert(static_cast<int>(Mixing::minimum) == JOUNCE_MIXING_MINIMUM);
static_assert(static_cast<int>(Mixing::maximum) == JOUNCE_MIXING_MAXIMUM);
static_assert(static_cast<int>(Mixing::product) == JOUNCE_MIXING_PRODUCT);
static_assert(static_cast<int>(BodyType::fixed) == JOUNCE_BODY_TYPE_FIXED);
static_assert(static_cast<int>(BodyType::kinematic) == JOUNCE_BODY_TYPE_KINEMATIC);
static_assert(static_cast<int>(BodyType::dynamic) == JOUNCE_BODY_TYPE_DYNAMIC);
static_assert(static_cast<int>(AxisLock::none) == JOUNCE_AXIS_LOCK_NONE);
static_assert(static_cast<int>(AxisLock::x) == JOUNCE_AXIS_LOCK_X);
static_assert(static_cast<int>(AxisLock::y) == JOUNCE_AXIS_LOCK_Y);
static_assert(static_cast<int>(AxisLock::both) == JOUNCE_AXIS_LOCK_BOTH);
static_assert(static_cast<int>(JointType::revolute) == JOUNCE_JOINT_TYPE_REVOLUTE);
static_assert(static_cast<int>(JointType::distance) == JOUNCE_JOINT_TYPE_DISTANCE);
static_assert(static_cast<int>(JointType::prismatic) == JOUNCE_JOINT_TYPE_PRISMATIC);
static_assert(static_cast<int>(JointType::wheel) == JOUNCE_JOINT_TYPE_WHEEL);
static_assert(static_cast<int>(JointType::weld) == JOUNCE_JOINT_TYPE_WELD);
static_assert(static_cast<int>(JointType::motor) == JOUNCE_JOINT_TYPE_MOTOR);
static_assert(static_cast<int>(JointType::mouse) == JOUNCE_JOINT_TYPE_MOUSE);
static_assert(static_cast<int>(JointType::filter) == JOUNCE_JOINT_TYPE_FILTER);
static_assert(static_cast<int>(JointType::friction) == JOUNCE_JOINT_TYPE_FRICTION);
static_assert(static_cast<int>(JointType::gear) == JOUNCE_JOINT_TYPE_GEAR);
static_assert(static_cast<int>(JointType::pulley) == JOUNCE_JOINT_TYPE_PULLEY);
static_assert(static_cast<int>(CharacterForm::box) == JOUNCE_CHARACTER_FORM_BOX);
static_assert(static_cast<int>(CharacterForm::capsule) == JOUNCE_CHARACTER_FORM_CAPSULE);
static_assert(static_cast<int>(Pose::idle) == JOUNCE_POSE_IDLE);
static_assert(static_cast<int>(Pose::run) == JOUNCE_POSE_RUN);
static_assert(static_cast<int>(Pose::jump) == JOUNCE_POSE_JUMP);
static_assert(static_cast<int>(Pose::fall) == JOUNCE_POSE_FALL);
static_assert(static_cast<int>(Pose::wall_slide) == JOUNCE_POSE_WALL_SLIDE);
static_assert(static_cast<int>(Pose::dash) == JOUNCE_POSE_DASH);
static_assert(static_cast<int>(Pose::land) == JOUNCE_POSE_LAND);
static_assert(static_cast<int>(Pose::climb) == JOUNCE_POSE_CLIMB);
static_assert(static_cast<int>(Pose::swim) == JOUNCE_POSE_SWIM);
static_assert(static_cast<int>(Pose::hang) == JOUNCE_POSE_HANG);
static_assert(static_cast<int>(Pose::pull_up) == JOUNCE_POSE_PULL_UP);
static_assert(static_cast<int>(Pose::swing) == JOUNCE_POSE_SWING);
static_assert(static_cast<int>(Pose::stun) == JOUNCE_POSE_STUN);
static_assert(static_cast<int>(Pose::custom) == JOUNCE_POSE_CUSTOM);
std::string_view key_name(std::int32_t key) {
  switch (key) {
    NAMED(JOUNCE_KEY_A)
    NAMED(JOUNCE_KEY_ACCELERATION)
    NAMED(JOUNCE_KEY_AIR_CONTROL)
    NAMED(JOUNCE_KEY_AIR_DASHES)
    NAMED(JOUNCE_KEY_AIR_FRICTION)
    NAMED(JOUNCE_KEY_ALLOW_SLEEP)
    NAMED(JOUNCE_KEY_ANCHOR)
    NAMED(JOUNCE_KEY_ANCHOR_A)
    NAMED(JOUNCE_KEY_ANCHOR_B)
    NAMED(JOUNCE_KEY_ANGLE)
    NAMED(JOUNCE_KEY_ANGULAR_DAMPING)
    NAMED(JOUNCE_KEY_ANGULAR_SPRING)
    NAMED(JOUNCE_KEY_ANGULAR_SPRING_DAMPING)
    NAMED(JOUNCE_KEY_ANGULAR_SPRING_DAMPING_RATIO)
    NAMED(JOUNCE_KEY_ANGULAR_SPRING_HERTZ)
    NAMED(JOUNCE_KEY_ANGULAR_SPRING_REST)
    NAMED(JOUNCE_KEY_ANGULAR_SPRING_STIFFNESS)
    NAMED(JOUNCE_KEY_ANGULAR_VELOCITY)
    NAMED(JOUNCE_KEY_APEX_GRAVITY)
    NAMED(JOUNCE_KEY_APEX_SPEED)
    NAMED(JOUNCE_KEY_AXIS)
    NAMED(JOUNCE_KEY_AXIS_LOCK)
    NAMED(JOUNCE_KEY_B)
    NAMED(JOUNCE_KEY_BODY)
    NAMED(JOUNCE_KEY_BODY_A)
    NAMED(JOUNCE_KEY_BODY_B)
    NAMED(JOUNCE_KEY_BOUNCE_THRESHOLD)
    NAMED(JOUNCE_KEY_BOUNDS)
    NAMED(JOUNCE_KEY_BUFFER)
    NAMED(JOUNCE_KEY_C)
    NAMED(JOUNCE_KEY_CARE)
    NAMED(JOUNCE_KEY_CARRIER)
    NAMED(JOUNCE_KEY_CATEGORY)
    NAMED(JOUNCE_KEY_CELL_SIZE)
    NAMED(JOUNCE_KEY_CELLS)
    NAMED(JOUNCE_KEY_CENTER)
    NAMED(JOUNCE_KEY_CENTERS)
    NAMED(JOUNCE_KEY_CLIMB_SPEED)
    NAMED(JOUNCE_KEY_COLLIDE_CONNECTED)
    NAMED(JOUNCE_KEY_COLUMNS)
    NAMED(JOUNCE_KEY_CONTACT_DAMPING_RATIO)
    NAMED(JOUNCE_KEY_CONTACT_HERTZ)
    NAMED(JOUNCE_KEY_CONTACTS)
    NAMED(JOUNCE_KEY_CONTINUOUS)
    NAMED(JOUNCE_KEY_COOLDOWN)
    NAMED(JOUNCE_KEY_CORNER)
    NAMED(JOUNCE_KEY_CORNER_CORRECTION)
    NAMED(JOUNCE_KEY_COYOTE_TIME)
    NAMED(JOUNCE_KEY_CRUSH_FORCE)
    NAMED(JOUNCE_KEY_DAMPING)
    NAMED(JOUNCE_KEY_DAMPING_RATIO)
    NAMED(JOUNCE_KEY_DENSITY)
    NAMED(JOUNCE_KEY_DOMINANCE)
    NAMED(JOUNCE_KEY_DRAG)
    NAMED(JOUNCE_KEY_DURATION)
    NAMED(JOUNCE_KEY_ENABLED)
    NAMED(JOUNCE_KEY_FALL_GRAVITY)
    NAMED(JOUNCE_KEY_FALLOFF)
    NAMED(JOUNCE_KEY_FILTER_CATEGORY)
    NAMED(JOUNCE_KEY_FILTER_GROUP)
    NAMED(JOUNCE_KEY_FILTER_MASK)
    NAMED(JOUNCE_KEY_FIXED_ROTATION)
    NAMED(JOUNCE_KEY_FORCE)
    NAMED(JOUNCE_KEY_FORM)
    NAMED(JOUNCE_KEY_FRICTION)
    NAMED(JOUNCE_KEY_FRICTION_MIXING)
    NAMED(JOUNCE_KEY_FROM)
    NAMED(JOUNCE_KEY_GEOMETRY)
    NAMED(JOUNCE_KEY_GRAVITY)
    NAMED(JOUNCE_KEY_GRAVITY_SCALE)
    NAMED(JOUNCE_KEY_GROUP)
    NAMED(JOUNCE_KEY_HEIGHT)
    NAMED(JOUNCE_KEY_HEIGHTS)
    NAMED(JOUNCE_KEY_HERTZ)
    NAMED(JOUNCE_KEY_HIT_THRESHOLD)
    NAMED(JOUNCE_KEY_HOLES)
    NAMED(JOUNCE_KEY_ID)
    NAMED(JOUNCE_KEY_IGNORE)
    NAMED(JOUNCE_KEY_IMPULSE_PER_LENGTH)
    NAMED(JOUNCE_KEY_IMPULSES)
    NAMED(JOUNCE_KEY_INERTIA)
    NAMED(JOUNCE_KEY_ISLANDS)
    NAMED(JOUNCE_KEY_JOINTS)
    NAMED(JOUNCE_KEY_JUMP_SPEED)
    NAMED(JOUNCE_KEY_KEEP_PLATFORM_VELOCITY)
    NAMED(JOUNCE_KEY_KICK_SPEED)
    NAMED(JOUNCE_KEY_KICK_TIME)
    NAMED(JOUNCE_KEY_LEAP_SPEED)
    NAMED(JOUNCE_KEY_LENGTH)
    NAMED(JOUNCE_KEY_LIFT)
    NAMED(JOUNCE_KEY_LIMIT)
    NAMED(JOUNCE_KEY_LIMIT_LOWER)
    NAMED(JOUNCE_KEY_LIMIT_UPPER)
    NAMED(JOUNCE_KEY_LINEAR_DAMPING)
    NAMED(JOUNCE_KEY_LINEAR_SPRING)
    NAMED(JOUNCE_KEY_LINEAR_SPRING_DAMPING)
    NAMED(JOUNCE_KEY_LINEAR_SPRING_DAMPING_RATIO)
    NAMED(JOUNCE_KEY_LINEAR_SPRING_HERTZ)
    NAMED(JOUNCE_KEY_LINEAR_SPRING_REST)
    NAMED(JOUNCE_KEY_LINEAR_SPRING_STIFFNESS)
    NAMED(JOUNCE_KEY_LOCAL)
    NAMED(JOUNCE_KEY_LOCAL_A)
    NAMED(JOUNCE_KEY_LOCAL_ANGLE)
    NAMED(JOUNCE_KEY_LOCAL_B)
    NAMED(JOUNCE_KEY_LOOP)
    NAMED(JOUNCE_KEY_LOWER)
    NAMED(JOUNCE_KEY_MASK)
    NAMED(JOUNCE_KEY_MASS)
    NAMED(JOUNCE_KEY_MATERIAL_FRICTION)
    NAMED(JOUNCE_KEY_MATERIAL_FRICTION_MIXING)
    NAMED(JOUNCE_KEY_MATERIAL_ID)
    NAMED(JOUNCE_KEY_MATERIAL_RESTITUTION)
    NAMED(JOUNCE_KEY_MATERIAL_RESTITUTION_MIXING)
    NAMED(JOUNCE_KEY_MATERIAL_ROLLING_RESISTANCE)
    NAMED(JOUNCE_KEY_MATERIAL_SURFACE_SPEED)
    NAMED(JOUNCE_KEY_MATERIALS)
    NAMED(JOUNCE_KEY_MAX_FALL_SPEED)
    NAMED(JOUNCE_KEY_MAX_FORCE)
    NAMED(JOUNCE_KEY_MAX_IMPULSE)
    NAMED(JOUNCE_KEY_MAX_MASS)
    NAMED(JOUNCE_KEY_MAX_PUSH_SPEED)
    NAMED(JOUNCE_KEY_MAX_SLOPE)
    NAMED(JOUNCE_KEY_MAX_SPEED)
    NAMED(JOUNCE_KEY_MAX_TORQUE)
    NAMED(JOUNCE_KEY_MIN_STEP_WIDTH)
    NAMED(JOUNCE_KEY_MOMENTUM)
    NAMED(JOUNCE_KEY_MOTOR)
    NAMED(JOUNCE_KEY_MOTOR_MAX_FORCE)
    NAMED(JOUNCE_KEY_MOTOR_SPEED)
    NAMED(JOUNCE_KEY_NAME)
    NAMED(JOUNCE_KEY_NAMES)
    NAMED(JOUNCE_KEY_NORMALS)
    NAMED(JOUNCE_KEY_OFFSET)
    NAMED(JOUNCE_KEY_ONE_SIDED)
    NAMED(JOUNCE_KEY_ONE_WAY)
    NAMED(JOUNCE_KEY_ONE_WAY_NORMAL)
    NAMED(JOUNCE_KEY_ORIGIN)
    NAMED(JOUNCE_KEY_PARTICLES)
    NAMED(JOUNCE_KEY_PAUSE)
    NAMED(JOUNCE_KEY_PIXELS_PER_UNIT)
    NAMED(JOUNCE_KEY_POINTS)
    NAMED(JOUNCE_KEY_POSITION)
    NAMED(JOUNCE_KEY_PULLEY_A)
    NAMED(JOUNCE_KEY_PULLEY_B)
    NAMED(JOUNCE_KEY_PUSH_FORCE)
    NAMED(JOUNCE_KEY_RACK_AXIS)
    NAMED(JOUNCE_KEY_RADIUS)
    NAMED(JOUNCE_KEY_RATIO)
    NAMED(JOUNCE_KEY_REACH)
    NAMED(JOUNCE_KEY_RELEASE_CUT)
    NAMED(JOUNCE_KEY_RESOLVE_OVERLAPS)
    NAMED(JOUNCE_KEY_REST)
    NAMED(JOUNCE_KEY_RESTITUTION)
    NAMED(JOUNCE_KEY_RESTITUTION_MIXING)
    NAMED(JOUNCE_KEY_ROLLING_RESISTANCE)
    NAMED(JOUNCE_KEY_ROWS)
    NAMED(JOUNCE_KEY_SCREEN)
    NAMED(JOUNCE_KEY_SENSOR)
    NAMED(JOUNCE_KEY_SENSORS)
    NAMED(JOUNCE_KEY_SHAPE_DENSITY)
    NAMED(JOUNCE_KEY_SHAPE_FILTER_CATEGORY)
    NAMED(JOUNCE_KEY_SHAPE_FILTER_GROUP)
    NAMED(JOUNCE_KEY_SHAPE_FILTER_MASK)
    NAMED(JOUNCE_KEY_SHAPE_MATERIAL_FRICTION)
    NAMED(JOUNCE_KEY_SHAPE_MATERIAL_FRICTION_MIXING)
    NAMED(JOUNCE_KEY_SHAPE_MATERIAL_ID)
    NAMED(JOUNCE_KEY_SHAPE_MATERIAL_RESTITUTION)
    NAMED(JOUNCE_KEY_SHAPE_MATERIAL_RESTITUTION_MIXING)
    NAMED(JOUNCE_KEY_SHAPE_MATERIAL_ROLLING_RESISTANCE)
    NAMED(JOUNCE_KEY_SHAPE_MATERIAL_SURFACE_SPEED)
    NAMED(JOUNCE_KEY_SHAPE_MAX_IMPULSE)
    NAMED(JOUNCE_KEY_SHAPE_ONE_WAY)
    NAMED(JOUNCE_KEY_SHAPE_ONE_WAY_NORMAL)
    NAMED(JOUNCE_KEY_SHAPE_SENSOR)
    NAMED(JOUNCE_KEY_SHAPE_USER_ID)
    NAMED(JOUNCE_KEY_SHAPES)
    NAMED(JOUNCE_KEY_SIZE)
    NAMED(JOUNCE_KEY_SKIN)
    NAMED(JOUNCE_KEY_SKIP_GRAZING)
    NAMED(JOUNCE_KEY_SKIP_INSIDE)
    NAMED(JOUNCE_KEY_SLEEP_SPEED)
    NAMED(JOUNCE_KEY_SLEEP_SPIN)
    NAMED(JOUNCE_KEY_SLEEP_TIME)
    NAMED(JOUNCE_KEY_SLEEPING)
    NAMED(JOUNCE_KEY_SLIDE_SPEED)
    NAMED(JOUNCE_KEY_SNAP_DISTANCE)
    NAMED(JOUNCE_KEY_SPEED)
    NAMED(JOUNCE_KEY_SPEEDS)
    NAMED(JOUNCE_KEY_SPRING)
    NAMED(JOUNCE_KEY_SPRING_DAMPING)
    NAMED(JOUNCE_KEY_SPRING_DAMPING_RATIO)
    NAMED(JOUNCE_KEY_SPRING_HERTZ)
    NAMED(JOUNCE_KEY_SPRING_REST)
    NAMED(JOUNCE_KEY_SPRING_STIFFNESS)
    NAMED(JOUNCE_KEY_STEP_HEIGHT)
    NAMED(JOUNCE_KEY_STEP_ON_DYNAMIC)
    NAMED(JOUNCE_KEY_STEP_RATE)
    NAMED(JOUNCE_KEY_STIFFNESS)
    NAMED(JOUNCE_KEY_STRENGTH_FORCE)
    NAMED(JOUNCE_KEY_STRENGTH_TORQUE)
    NAMED(JOUNCE_KEY_STUN)
    NAMED(JOUNCE_KEY_SUBSTEPS)
    NAMED(JOUNCE_KEY_SURFACE_SPEED)
    NAMED(JOUNCE_KEY_THREADS)
    NAMED(JOUNCE_KEY_THROW_VELOCITY)
    NAMED(JOUNCE_KEY_TILES)
    NAMED(JOUNCE_KEY_TO)
    NAMED(JOUNCE_KEY_TOP_DOWN)
    NAMED(JOUNCE_KEY_TORQUE)
    NAMED(JOUNCE_KEY_TOUCH_DISTANCE)
    NAMED(JOUNCE_KEY_TYPE)
    NAMED(JOUNCE_KEY_UNITS_PER_METER)
    NAMED(JOUNCE_KEY_UP)
    NAMED(JOUNCE_KEY_UPPER)
    NAMED(JOUNCE_KEY_USER_ID)
    NAMED(JOUNCE_KEY_VELOCITIES)
    NAMED(JOUNCE_KEY_VELOCITY)
    NAMED(JOUNCE_KEY_WATER)
    NAMED(JOUNCE_KEY_WORK_BUDGET)
    NAMED(JOUNCE_KEY_Y_DOWN)
    default: return {};
  }
}
void lay(Reader& in, WorldDef& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_GRAVITY: def.gravity = in.get<Vec2>(); break;
    case JOUNCE_KEY_UNITS_PER_METER: def.units_per_meter = in.get<float>(); break;
    case JOUNCE_KEY_STEP_RATE: def.step_rate = in.get<float>(); break;
    case JOUNCE_KEY_SUBSTEPS: in.whole(def.substeps); break;
    case JOUNCE_KEY_THREADS: in.whole(def.threads); break;
    case JOUNCE_KEY_ALLOW_SLEEP: def.allow_sleep = in.get<bool>(); break;
    case JOUNCE_KEY_CONTINUOUS: def.continuous = in.get<bool>(); break;
    case JOUNCE_KEY_SLEEP_SPEED: def.sleep_speed = in.get<float>(); break;
    case JOUNCE_KEY_SLEEP_SPIN: def.sleep_spin = in.get<float>(); break;
    case JOUNCE_KEY_SLEEP_TIME: def.sleep_time = in.get<float>(); break;
    case JOUNCE_KEY_CONTACT_HERTZ: def.contact_hertz = in.get<float>(); break;
    case JOUNCE_KEY_CONTACT_DAMPING_RATIO: def.contact_damping_ratio = in.get<float>(); break;
    case JOUNCE_KEY_MAX_PUSH_SPEED: def.max_push_speed = in.get<float>(); break;
    case JOUNCE_KEY_BOUNCE_THRESHOLD: def.bounce_threshold = in.get<float>(); break;
    case JOUNCE_KEY_HIT_THRESHOLD: def.hit_threshold = in.get<float>(); break;
    case JOUNCE_KEY_MAX_SPEED: def.max_speed = in.get<float>(); break;
    case JOUNCE_KEY_FRICTION_MIXING: def.friction_mixing = choice<Mixing>(in.number(), 5, "Mixing"); break;
    case JOUNCE_KEY_RESTITUTION_MIXING: def.restitution_mixing = choice<Mixing>(in.number(), 5, "Mixing"); break;
    case JOUNCE_KEY_WORK_BUDGET: in.whole(def.work_budget); break;
    default: in.refuse_key("WorldDef");
  }
}
void lay(Reader& in, Explosion& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_CENTER: def.center = in.get<Vec2>(); break;
    case JOUNCE_KEY_RADIUS: def.radius = in.get<float>(); break;
    case JOUNCE_KEY_FALLOFF: def.falloff = in.get<float>(); break;
    case JOUNCE_KEY_IMPULSE_PER_LENGTH: def.impulse_per_length = in.get<float>(); break;
    case JOUNCE_KEY_MASK: def.mask = in.get<std::uint64_t>(); break;
    case JOUNCE_KEY_ORIGIN: def.origin = in.get<PrecisePoint>(); break;
    default: in.refuse_key("Explosion");
  }
}
void lay(Reader& in, BodyDef& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_TYPE: def.type = choice<BodyType>(in.number(), 3, "BodyType"); break;
    case JOUNCE_KEY_POSITION: def.position = in.get<Vec2>(); break;
    case JOUNCE_KEY_ANGLE: def.angle = in.get<float>(); break;
    case JOUNCE_KEY_VELOCITY: def.velocity = in.get<Vec2>(); break;
    case JOUNCE_KEY_ANGULAR_VELOCITY: def.angular_velocity = in.get<float>(); break;
    case JOUNCE_KEY_MASS: def.mass = in.get<float>(); break;
    case -JOUNCE_KEY_MASS: def.mass.reset(); break;
    case JOUNCE_KEY_LINEAR_DAMPING: def.linear_damping = in.get<float>(); break;
    case JOUNCE_KEY_ANGULAR_DAMPING: def.angular_damping = in.get<float>(); break;
    case JOUNCE_KEY_GRAVITY_SCALE: def.gravity_scale = in.get<float>(); break;
    case JOUNCE_KEY_FIXED_ROTATION: def.fixed_rotation = in.get<bool>(); break;
    case JOUNCE_KEY_ALLOW_SLEEP: def.allow_sleep = in.get<bool>(); break;
    case JOUNCE_KEY_SLEEPING: def.sleeping = in.get<bool>(); break;
    case JOUNCE_KEY_ENABLED: def.enabled = in.get<bool>(); break;
    case JOUNCE_KEY_RESOLVE_OVERLAPS: def.resolve_overlaps = in.get<bool>(); break;
    case JOUNCE_KEY_TOUCH_DISTANCE: def.touch_distance = in.get<float>(); break;
    case JOUNCE_KEY_NAME: def.name = in.text(); break;
    case JOUNCE_KEY_USER_ID: def.user_data = in.get<std::uint64_t>(); break;
    case JOUNCE_KEY_CARE: def.care = in.get<float>(); break;
    case JOUNCE_KEY_ORIGIN: def.origin = in.get<PrecisePoint>(); break;
    case JOUNCE_KEY_AXIS_LOCK: def.axis_lock = choice<AxisLock>(in.number(), 4, "AxisLock"); break;
    case JOUNCE_KEY_DOMINANCE: in.whole(def.dominance); break;
    default: in.refuse_key("BodyDef");
  }
}
void lay(Reader& in, RevoluteJointDef& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_BODY_A: def.a = in.handle<Body>("body"); break;
    case JOUNCE_KEY_BODY_B: def.b = in.handle<Body>("body"); break;
    case JOUNCE_KEY_STRENGTH_FORCE: def.strength.force = in.get<float>(); break;
    case JOUNCE_KEY_STRENGTH_TORQUE: def.strength.torque = in.get<float>(); break;
    case JOUNCE_KEY_COLLIDE_CONNECTED: def.collide_connected = in.get<bool>(); break;
    case JOUNCE_KEY_LOCAL: engaged(def.local); break;
    case -JOUNCE_KEY_LOCAL: def.local.reset(); break;
    case JOUNCE_KEY_LOCAL_A: engaged(def.local).a = in.get<Vec2>(); break;
    case JOUNCE_KEY_LOCAL_B: engaged(def.local).b = in.get<Vec2>(); break;
    case JOUNCE_KEY_LOCAL_ANGLE: engaged(def.local).angle = in.get<float>(); break;
    case JOUNCE_KEY_ORIGIN: def.origin = in.get<PrecisePoint>(); break;
    case JOUNCE_KEY_ANCHOR: def.anchor = in.get<Vec2>(); break;
    case JOUNCE_KEY_SPRING: engaged(def.spring); break;
    case -JOUNCE_KEY_SPRING: def.spring.reset(); break;
    case JOUNCE_KEY_SPRING_HERTZ: engaged(def.spring).hertz = in.get<float>(); break;
    case JOUNCE_KEY_SPRING_DAMPING_RATIO: engaged(def.spring).damping_ratio = in.get<float>(); break;
    case JOUNCE_KEY_SPRING_REST: engaged(def.spring).target = in.get<float>(); break;
    case JOUNCE_KEY_SPRING_STIFFNESS: engaged(def.spring).stiffness = in.get<float>(); break;
    case -JOUNCE_KEY_SPRING_STIFFNESS: engaged(def.spring).stiffness.reset(); break;
    case JOUNCE_KEY_SPRING_DAMPING: engaged(def.spring).damping = in.get<float>(); break;
    case -JOUNCE_KEY_SPRING_DAMPING: engaged(def.spring).damping.reset(); break;
    case JOUNCE_KEY_LIMIT: engaged(def.limit); break;
    case -JOUNCE_KEY_LIMIT: def.limit.reset(); break;
    case JOUNCE_KEY_LIMIT_LOWER: engaged(def.limit).lower = in.get<float>(); break;
    case JOUNCE_KEY_LIMIT_UPPER: engaged(def.limit).upper = in.get<float>(); break;
    case JOUNCE_KEY_MOTOR: engaged(def.motor); break;
    case -JOUNCE_KEY_MOTOR: def.motor.reset(); break;
    case JOUNCE_KEY_MOTOR_SPEED: engaged(def.motor).speed = in.get<float>(); break;
    case JOUNCE_KEY_MOTOR_MAX_FORCE: engaged(def.motor).max_force = in.get<float>(); break;
    default: in.refuse_key("RevoluteJointDef");
  }
}
void lay(Reader& in, DistanceJointDef& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_BODY_A: def.a = in.handle<Body>("body"); break;
    case JOUNCE_KEY_BODY_B: def.b = in.handle<Body>("body"); break;
    case JOUNCE_KEY_STRENGTH_FORCE: def.strength.force = in.get<float>(); break;
    case JOUNCE_KEY_STRENGTH_TORQUE: def.strength.torque = in.get<float>(); break;
    case JOUNCE_KEY_COLLIDE_CONNECTED: def.collide_connected = in.get<bool>(); break;
    case JOUNCE_KEY_LOCAL: engaged(def.local); break;
    case -JOUNCE_KEY_LOCAL: def.local.reset(); break;
    case JOUNCE_KEY_LOCAL_A: engaged(def.local).a = in.get<Vec2>(); break;
    case JOUNCE_KEY_LOCAL_B: engaged(def.local).b = in.get<Vec2>(); break;
    case JOUNCE_KEY_LOCAL_ANGLE: engaged(def.local).angle = in.get<float>(); break;
    case JOUNCE_KEY_ORIGIN: def.origin = in.get<PrecisePoint>(); break;
    case JOUNCE_KEY_ANCHOR_A: def.anchor_a = in.get<Vec2>(); break;
    case JOUNCE_KEY_ANCHOR_B: def.anchor_b = in.get<Vec2>(); break;
    case JOUNCE_KEY_LENGTH: def.length = in.get<float>(); break;
    case -JOUNCE_KEY_LENGTH: def.length.reset(); break;
    case JOUNCE_KEY_SPRING: engaged(def.spring); break;
    case -JOUNCE_KEY_SPRING: def.spring.reset(); break;
    case JOUNCE_KEY_SPRING_HERTZ: engaged(def.spring).hertz = in.get<float>(); break;
    case JOUNCE_KEY_SPRING_DAMPING_RATIO: engaged(def.spring).damping_ratio = in.get<float>(); break;
    case JOUNCE_KEY_SPRING_REST: engaged(def.spring).target = in.get<float>(); break;
    case JOUNCE_KEY_SPRING_STIFFNESS: engaged(def.spring).stiffness = in.get<float>(); break;
    case -JOUNCE_KEY_SPRING_STIFFNESS: engaged(def.spring).stiffness.reset(); break;
    case JOUNCE_KEY_SPRING_DAMPING: engaged(def.spring).damping = in.get<float>(); break;
    case -JOUNCE_KEY_SPRING_DAMPING: engaged(def.spring).damping.reset(); break;
    case JOUNCE_KEY_LIMIT: engaged(def.limit); break;
    case -JOUNCE_KEY_LIMIT: def.limit.reset(); break;
    case JOUNCE_KEY_LIMIT_LOWER: engaged(def.limit).lower = in.get<float>(); break;
    case JOUNCE_KEY_LIMIT_UPPER: engaged(def.limit).upper = in.get<float>(); break;
    case JOUNCE_KEY_MOTOR: engaged(def.motor); break;
    case -JOUNCE_KEY_MOTOR: def.motor.reset(); break;
    case JOUNCE_KEY_MOTOR_SPEED: engaged(def.motor).speed = in.get<float>(); break;
    case JOUNCE_KEY_MOTOR_MAX_FORCE: engaged(def.motor).max_force = in.get<float>(); break;
    default: in.refuse_key("DistanceJointDef");
  }
}
void lay(Reader& in, PrismaticJointDef& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_BODY_A: def.a = in.handle<Body>("body"); break;
    case JOUNCE_KEY_BODY_B: def.b = in.handle<Body>("body"); break;
    case JOUNCE_KEY_STRENGTH_FORCE: def.strength.force = in.get<float>(); break;
    case JOUNCE_KEY_STRENGTH_TORQUE: def.strength.torque = in.get<float>(); break;
    case JOUNCE_KEY_COLLIDE_CONNECTED: def.collide_connected = in.get<bool>(); break;
    case JOUNCE_KEY_LOCAL: engaged(def.local); break;
    case -JOUNCE_KEY_LOCAL: def.local.reset(); break;
    case JOUNCE_KEY_LOCAL_A: engaged(def.local).a = in.get<Vec2>(); break;
    case JOUNCE_KEY_LOCAL_B: engaged(def.local).b = in.get<Vec2>(); break;
    case JOUNCE_KEY_LOCAL_ANGLE: engaged(def.local).angle = in.get<float>(); break;
    case JOUNCE_KEY_ORIGIN: def.origin = in.get<PrecisePoint>(); break;
    case JOUNCE_KEY_ANCHOR: def.anchor = in.get<Vec2>(); break;
    case JOUNCE_KEY_AXIS: def.axis = in.get<Vec2>(); break;
    case JOUNCE_KEY_SPRING: engaged(def.spring); break;
    case -JOUNCE_KEY_SPRING: def.spring.reset(); break;
    case JOUNCE_KEY_SPRING_HERTZ: engaged(def.spring).hertz = in.get<float>(); break;
    case JOUNCE_KEY_SPRING_DAMPING_RATIO: engaged(def.spring).damping_ratio = in.get<float>(); break;
    case JOUNCE_KEY_SPRING_REST: engaged(def.spring).target = in.get<float>(); break;
    case JOUNCE_KEY_SPRING_STIFFNESS: engaged(def.spring).stiffness = in.get<float>(); break;
    case -JOUNCE_KEY_SPRING_STIFFNESS: engaged(def.spring).stiffness.reset(); break;
    case JOUNCE_KEY_SPRING_DAMPING: engaged(def.spring).damping = in.get<float>(); break;
    case -JOUNCE_KEY_SPRING_DAMPING: engaged(def.spring).damping.reset(); break;
    case JOUNCE_KEY_LIMIT: engaged(def.limit); break;
    case -JOUNCE_KEY_LIMIT: def.limit.reset(); break;
    case JOUNCE_KEY_LIMIT_LOWER: engaged(def.limit).lower = in.get<float>(); break;
    case JOUNCE_KEY_LIMIT_UPPER: engaged(def.limit).upper = in.get<float>(); break;
    case JOUNCE_KEY_MOTOR: engaged(def.motor); break;
    case -JOUNCE_KEY_MOTOR: def.motor.reset(); break;
    case JOUNCE_KEY_MOTOR_SPEED: engaged(def.motor).speed = in.get<float>(); break;
    case JOUNCE_KEY_MOTOR_MAX_FORCE: engaged(def.motor).max_force = in.get<float>(); break;
    default: in.refuse_key("PrismaticJointDef");
  }
}
void lay(Reader& in, WheelJointDef& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_BODY_A: def.a = in.handle<Body>("body"); break;
    case JOUNCE_KEY_BODY_B: def.b = in.handle<Body>("body"); break;
    case JOUNCE_KEY_STRENGTH_FORCE: def.strength.force = in.get<float>(); break;
    case JOUNCE_KEY_STRENGTH_TORQUE: def.strength.torque = in.get<float>(); break;
    case JOUNCE_KEY_COLLIDE_CONNECTED: def.collide_connected = in.get<bool>(); break;
    case JOUNCE_KEY_LOCAL: engaged(def.local); break;
    case -JOUNCE_KEY_LOCAL: def.local.reset(); break;
    case JOUNCE_KEY_LOCAL_A: engaged(def.local).a = in.get<Vec2>(); break;
    case JOUNCE_KEY_LOCAL_B: engaged(def.local).b = in.get<Vec2>(); break;
    case JOUNCE_KEY_LOCAL_ANGLE: engaged(def.local).angle = in.get<float>(); break;
    case JOUNCE_KEY_ORIGIN: def.origin = in.get<PrecisePoint>(); break;
    case JOUNCE_KEY_ANCHOR: def.anchor = in.get<Vec2>(); break;
    case JOUNCE_KEY_AXIS: def.axis = in.get<Vec2>(); break;
    case JOUNCE_KEY_SPRING: engaged(def.spring); break;
    case -JOUNCE_KEY_SPRING: def.spring.reset(); break;
    case JOUNCE_KEY_SPRING_HERTZ: engaged(def.spring).hertz = in.get<float>(); break;
    case JOUNCE_KEY_SPRING_DAMPING_RATIO: engaged(def.spring).damping_ratio = in.get<float>(); break;
    case JOUNCE_KEY_SPRING_REST: engaged(def.spring).target = in.get<float>(); break;
    case JOUNCE_KEY_SPRING_STIFFNESS: engaged(def.spring).stiffness = in.get<float>(); break;
    case -JOUNCE_KEY_SPRING_STIFFNESS: engaged(def.spring).stiffness.reset(); break;
    case JOUNCE_KEY_SPRING_DAMPING: engaged(def.spring).damping = in.get<float>(); break;
    case -JOUNCE_KEY_SPRING_DAMPING: engaged(def.spring).damping.reset(); break;
    case JOUNCE_KEY_LIMIT: engaged(def.limit); break;
    case -JOUNCE_KEY_LIMIT: def.limit.reset(); break;
    case JOUNCE_KEY_LIMIT_LOWER: engaged(def.limit).lower = in.get<float>(); break;
    case JOUNCE_KEY_LIMIT_UPPER: engaged(def.limit).upper = in.get<float>(); break;
    case JOUNCE_KEY_MOTOR: engaged(def.motor); break;
    case -JOUNCE_KEY_MOTOR: def.motor.reset(); break;
    case JOUNCE_KEY_MOTOR_SPEED: engaged(def.motor).speed = in.get<float>(); break;
    case JOUNCE_KEY_MOTOR_MAX_FORCE: engaged(def.motor).max_force = in.get<float>(); break;
    default: in.refuse_key("WheelJointDef");
  }
}
void lay(Reader& in, WeldJointDef& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_BODY_A: def.a = in.handle<Body>("body"); break;
    case JOUNCE_KEY_BODY_B: def.b = in.handle<Body>("body"); break;
    case JOUNCE_KEY_STRENGTH_FORCE: def.strength.force = in.get<float>(); break;
    case JOUNCE_KEY_STRENGTH_TORQUE: def.strength.torque = in.get<float>(); break;
    case JOUNCE_KEY_COLLIDE_CONNECTED: def.collide_connected = in.get<bool>(); break;
    case JOUNCE_KEY_LOCAL: engaged(def.local); break;
    case -JOUNCE_KEY_LOCAL: def.local.reset(); break;
    case JOUNCE_KEY_LOCAL_A: engaged(def.local).a = in.get<Vec2>(); break;
    case JOUNCE_KEY_LOCAL_B: engaged(def.local).b = in.get<Vec2>(); break;
    case JOUNCE_KEY_LOCAL_ANGLE: engaged(def.local).angle = in.get<float>(); break;
    case JOUNCE_KEY_ORIGIN: def.origin = in.get<PrecisePoint>(); break;
    case JOUNCE_KEY_ANCHOR: def.anchor = in.get<Vec2>(); break;
    case JOUNCE_KEY_LINEAR_SPRING: engaged(def.linear_spring); break;
    case -JOUNCE_KEY_LINEAR_SPRING: def.linear_spring.reset(); break;
    case JOUNCE_KEY_LINEAR_SPRING_HERTZ: engaged(def.linear_spring).hertz = in.get<float>(); break;
    case JOUNCE_KEY_LINEAR_SPRING_DAMPING_RATIO: engaged(def.linear_spring).damping_ratio = in.get<float>(); break;
    case JOUNCE_KEY_LINEAR_SPRING_REST: engaged(def.linear_spring).target = in.get<float>(); break;
    case JOUNCE_KEY_LINEAR_SPRING_STIFFNESS: engaged(def.linear_spring).stiffness = in.get<float>(); break;
    case -JOUNCE_KEY_LINEAR_SPRING_STIFFNESS: engaged(def.linear_spring).stiffness.reset(); break;
    case JOUNCE_KEY_LINEAR_SPRING_DAMPING: engaged(def.linear_spring).damping = in.get<float>(); break;
    case -JOUNCE_KEY_LINEAR_SPRING_DAMPING: engaged(def.linear_spring).damping.reset(); break;
    case JOUNCE_KEY_ANGULAR_SPRING: engaged(def.angular_spring); break;
    case -JOUNCE_KEY_ANGULAR_SPRING: def.angular_spring.reset(); break;
    case JOUNCE_KEY_ANGULAR_SPRING_HERTZ: engaged(def.angular_spring).hertz = in.get<float>(); break;
    case JOUNCE_KEY_ANGULAR_SPRING_DAMPING_RATIO: engaged(def.angular_spring).damping_ratio = in.get<float>(); break;
    case JOUNCE_KEY_ANGULAR_SPRING_REST: engaged(def.angular_spring).target = in.get<float>(); break;
    case JOUNCE_KEY_ANGULAR_SPRING_STIFFNESS: engaged(def.angular_spring).stiffness = in.get<float>(); break;
    case -JOUNCE_KEY_ANGULAR_SPRING_STIFFNESS: engaged(def.angular_spring).stiffness.reset(); break;
    case JOUNCE_KEY_ANGULAR_SPRING_DAMPING: engaged(def.angular_spring).damping = in.get<float>(); break;
    case -JOUNCE_KEY_ANGULAR_SPRING_DAMPING: engaged(def.angular_spring).damping.reset(); break;
    default: in.refuse_key("WeldJointDef");
  }
}
void lay(Reader& in, MotorJointDef& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_BODY_A: def.a = in.handle<Body>("body"); break;
    case JOUNCE_KEY_BODY_B: def.b = in.handle<Body>("body"); break;
    case JOUNCE_KEY_STRENGTH_FORCE: def.strength.force = in.get<float>(); break;
    case JOUNCE_KEY_STRENGTH_TORQUE: def.strength.torque = in.get<float>(); break;
    case JOUNCE_KEY_COLLIDE_CONNECTED: def.collide_connected = in.get<bool>(); break;
    case JOUNCE_KEY_OFFSET: def.offset = in.get<Vec2>(); break;
    case -JOUNCE_KEY_OFFSET: def.offset.reset(); break;
    case JOUNCE_KEY_ANGLE: def.angle = in.get<float>(); break;
    case -JOUNCE_KEY_ANGLE: def.angle.reset(); break;
    case JOUNCE_KEY_SPRING_HERTZ: def.spring.hertz = in.get<float>(); break;
    case JOUNCE_KEY_SPRING_DAMPING_RATIO: def.spring.damping_ratio = in.get<float>(); break;
    case JOUNCE_KEY_SPRING_REST: def.spring.target = in.get<float>(); break;
    case JOUNCE_KEY_SPRING_STIFFNESS: def.spring.stiffness = in.get<float>(); break;
    case -JOUNCE_KEY_SPRING_STIFFNESS: def.spring.stiffness.reset(); break;
    case JOUNCE_KEY_SPRING_DAMPING: def.spring.damping = in.get<float>(); break;
    case -JOUNCE_KEY_SPRING_DAMPING: def.spring.damping.reset(); break;
    case JOUNCE_KEY_MAX_FORCE: def.max_force = in.get<float>(); break;
    case JOUNCE_KEY_MAX_TORQUE: def.max_torque = in.get<float>(); break;
    default: in.refuse_key("MotorJointDef");
  }
}
void lay(Reader& in, MouseJointDef& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_BODY: def.body = in.handle<Body>("body"); break;
    case JOUNCE_KEY_ANCHOR: def.anchor = in.get<Vec2>(); break;
    case JOUNCE_KEY_SPRING_HERTZ: def.spring.hertz = in.get<float>(); break;
    case JOUNCE_KEY_SPRING_DAMPING_RATIO: def.spring.damping_ratio = in.get<float>(); break;
    case JOUNCE_KEY_SPRING_REST: def.spring.target = in.get<float>(); break;
    case JOUNCE_KEY_SPRING_STIFFNESS: def.spring.stiffness = in.get<float>(); break;
    case -JOUNCE_KEY_SPRING_STIFFNESS: def.spring.stiffness.reset(); break;
    case JOUNCE_KEY_SPRING_DAMPING: def.spring.damping = in.get<float>(); break;
    case -JOUNCE_KEY_SPRING_DAMPING: def.spring.damping.reset(); break;
    case JOUNCE_KEY_MAX_FORCE: def.max_force = in.get<float>(); break;
    case JOUNCE_KEY_STRENGTH_FORCE: def.strength.force = in.get<float>(); break;
    case JOUNCE_KEY_STRENGTH_TORQUE: def.strength.torque = in.get<float>(); break;
    case JOUNCE_KEY_ORIGIN: def.origin = in.get<PrecisePoint>(); break;
    default: in.refuse_key("MouseJointDef");
  }
}
void lay(Reader& in, FilterJointDef& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_BODY_A: def.a = in.handle<Body>("body"); break;
    case JOUNCE_KEY_BODY_B: def.b = in.handle<Body>("body"); break;
    default: in.refuse_key("FilterJointDef");
  }
}
void lay(Reader& in, FrictionJointDef& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_BODY_A: def.a = in.handle<Body>("body"); break;
    case JOUNCE_KEY_BODY_B: def.b = in.handle<Body>("body"); break;
    case JOUNCE_KEY_STRENGTH_FORCE: def.strength.force = in.get<float>(); break;
    case JOUNCE_KEY_STRENGTH_TORQUE: def.strength.torque = in.get<float>(); break;
    case JOUNCE_KEY_COLLIDE_CONNECTED: def.collide_connected = in.get<bool>(); break;
    case JOUNCE_KEY_MAX_FORCE: def.max_force = in.get<float>(); break;
    case JOUNCE_KEY_MAX_TORQUE: def.max_torque = in.get<float>(); break;
    default: in.refuse_key("FrictionJointDef");
  }
}
void lay(Reader& in, GearJointDef& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_BODY_A: def.a = in.handle<Body>("body"); break;
    case JOUNCE_KEY_BODY_B: def.b = in.handle<Body>("body"); break;
    case JOUNCE_KEY_STRENGTH_FORCE: def.strength.force = in.get<float>(); break;
    case JOUNCE_KEY_STRENGTH_TORQUE: def.strength.torque = in.get<float>(); break;
    case JOUNCE_KEY_COLLIDE_CONNECTED: def.collide_connected = in.get<bool>(); break;
    case JOUNCE_KEY_RATIO: def.ratio = in.get<float>(); break;
    case JOUNCE_KEY_RACK_AXIS: def.rack_axis = in.get<Vec2>(); break;
    case -JOUNCE_KEY_RACK_AXIS: def.rack_axis.reset(); break;
    case JOUNCE_KEY_CARRIER: def.carrier = in.handle<Body>("body"); break;
    default: in.refuse_key("GearJointDef");
  }
}
void lay(Reader& in, PulleyJointDef& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_BODY_A: def.a = in.handle<Body>("body"); break;
    case JOUNCE_KEY_BODY_B: def.b = in.handle<Body>("body"); break;
    case JOUNCE_KEY_STRENGTH_FORCE: def.strength.force = in.get<float>(); break;
    case JOUNCE_KEY_STRENGTH_TORQUE: def.strength.torque = in.get<float>(); break;
    case JOUNCE_KEY_COLLIDE_CONNECTED: def.collide_connected = in.get<bool>(); break;
    case JOUNCE_KEY_LOCAL: engaged(def.local); break;
    case -JOUNCE_KEY_LOCAL: def.local.reset(); break;
    case JOUNCE_KEY_LOCAL_A: engaged(def.local).a = in.get<Vec2>(); break;
    case JOUNCE_KEY_LOCAL_B: engaged(def.local).b = in.get<Vec2>(); break;
    case JOUNCE_KEY_LOCAL_ANGLE: engaged(def.local).angle = in.get<float>(); break;
    case JOUNCE_KEY_ORIGIN: def.origin = in.get<PrecisePoint>(); break;
    case JOUNCE_KEY_ANCHOR_A: def.anchor_a = in.get<Vec2>(); break;
    case JOUNCE_KEY_ANCHOR_B: def.anchor_b = in.get<Vec2>(); break;
    case JOUNCE_KEY_PULLEY_A: def.pulley_a = in.get<Vec2>(); break;
    case JOUNCE_KEY_PULLEY_B: def.pulley_b = in.get<Vec2>(); break;
    case JOUNCE_KEY_RATIO: def.ratio = in.get<float>(); break;
    default: in.refuse_key("PulleyJointDef");
  }
}
void lay(Reader& in, JointDef& def) {
  switch (choice<int>(in.number(), 11, "JointType")) {
    default: return lay(in, def.emplace<RevoluteJointDef>());
    case 1: return lay(in, def.emplace<DistanceJointDef>());
    case 2: return lay(in, def.emplace<PrismaticJointDef>());
    case 3: return lay(in, def.emplace<WheelJointDef>());
    case 4: return lay(in, def.emplace<WeldJointDef>());
    case 5: return lay(in, def.emplace<MotorJointDef>());
    case 6: return lay(in, def.emplace<MouseJointDef>());
    case 7: return lay(in, def.emplace<FilterJointDef>());
    case 8: return lay(in, def.emplace<FrictionJointDef>());
    case 9: return lay(in, def.emplace<GearJointDef>());
    case 10: return lay(in, def.emplace<PulleyJointDef>());
  }
}
void lay(Reader& in, QueryFilter& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_MASK: def.mask = in.get<std::uint64_t>(); break;
    case JOUNCE_KEY_IGNORE: def.ignore = in.handle<Body>("body"); break;
    case JOUNCE_KEY_SENSORS: def.sensors = in.get<bool>(); break;
    case JOUNCE_KEY_SKIP_INSIDE: def.skip_inside = in.get<bool>(); break;
    case JOUNCE_KEY_SKIP_GRAZING: def.skip_grazing = in.get<bool>(); break;
    default: in.refuse_key("QueryFilter");
  }
}
void lay(Reader& in, Circle& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_RADIUS: def.radius = in.get<float>(); break;
    case JOUNCE_KEY_CENTER: def.center = in.get<Vec2>(); break;
    default: in.refuse_key("Circle");
  }
}
void lay(Reader& in, Box& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_SIZE: def.size = in.get<Vec2>(); break;
    case JOUNCE_KEY_CENTER: def.center = in.get<Vec2>(); break;
    case JOUNCE_KEY_ANGLE: def.angle = in.get<float>(); break;
    case JOUNCE_KEY_RADIUS: def.radius = in.get<float>(); break;
    default: in.refuse_key("Box");
  }
}
void lay(Reader& in, Triangle& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_A: def.a = in.get<Vec2>(); break;
    case JOUNCE_KEY_B: def.b = in.get<Vec2>(); break;
    case JOUNCE_KEY_C: def.c = in.get<Vec2>(); break;
    default: in.refuse_key("Triangle");
  }
}
void lay(Reader& in, Polygon& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_POINTS: in.list(def.points, [&](auto& item0) { item0 = in.get<Vec2>(); }); break;
    case JOUNCE_KEY_RADIUS: def.radius = in.get<float>(); break;
    default: in.refuse_key("Polygon");
  }
}
void lay(Reader& in, Capsule& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_LENGTH: def.length = in.get<float>(); break;
    case JOUNCE_KEY_RADIUS: def.radius = in.get<float>(); break;
    case JOUNCE_KEY_CENTER: def.center = in.get<Vec2>(); break;
    case JOUNCE_KEY_ANGLE: def.angle = in.get<float>(); break;
    default: in.refuse_key("Capsule");
  }
}
void lay(Reader& in, Segment& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_FROM: def.from = in.get<Vec2>(); break;
    case JOUNCE_KEY_TO: def.to = in.get<Vec2>(); break;
    case JOUNCE_KEY_ONE_SIDED: def.one_sided = in.get<bool>(); break;
    default: in.refuse_key("Segment");
  }
}
void lay(Reader& in, Geometry& def) {
  switch (choice<int>(in.number(), 6, "GeometryType")) {
    default: return lay(in, def.emplace<Circle>());
    case 1: return lay(in, def.emplace<Box>());
    case 2: return lay(in, def.emplace<Triangle>());
    case 3: return lay(in, def.emplace<Polygon>());
    case 4: return lay(in, def.emplace<Capsule>());
    case 5: return lay(in, def.emplace<Segment>());
  }
}
void lay(Reader& in, CharacterDef& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_POSITION: def.position = in.get<Vec2>(); break;
    case JOUNCE_KEY_SIZE: def.size = in.get<Vec2>(); break;
    case JOUNCE_KEY_FORM: def.form = choice<CharacterForm>(in.number(), 2, "CharacterForm"); break;
    case JOUNCE_KEY_MAX_SLOPE: def.max_slope = in.get<float>(); break;
    case JOUNCE_KEY_STEP_HEIGHT: def.step_height = in.get<float>(); break;
    case -JOUNCE_KEY_STEP_HEIGHT: def.step_height.reset(); break;
    case JOUNCE_KEY_SNAP_DISTANCE: def.snap_distance = in.get<float>(); break;
    case -JOUNCE_KEY_SNAP_DISTANCE: def.snap_distance.reset(); break;
    case JOUNCE_KEY_MIN_STEP_WIDTH: def.min_step_width = in.get<float>(); break;
    case -JOUNCE_KEY_MIN_STEP_WIDTH: def.min_step_width.reset(); break;
    case JOUNCE_KEY_STEP_ON_DYNAMIC: def.step_on_dynamic = in.get<bool>(); break;
    case JOUNCE_KEY_CORNER_CORRECTION: def.corner_correction = in.get<float>(); break;
    case -JOUNCE_KEY_CORNER_CORRECTION: def.corner_correction.reset(); break;
    case JOUNCE_KEY_SKIN: def.skin = in.get<float>(); break;
    case -JOUNCE_KEY_SKIN: def.skin.reset(); break;
    case JOUNCE_KEY_UP: def.up = in.get<Vec2>(); break;
    case JOUNCE_KEY_TOP_DOWN: def.top_down = in.get<bool>(); break;
    case JOUNCE_KEY_GRAVITY_SCALE: def.gravity_scale = in.get<float>(); break;
    case JOUNCE_KEY_MASS: def.mass = in.get<float>(); break;
    case -JOUNCE_KEY_MASS: def.mass.reset(); break;
    case JOUNCE_KEY_PUSH_FORCE: def.push_force = in.get<float>(); break;
    case -JOUNCE_KEY_PUSH_FORCE: def.push_force.reset(); break;
    case JOUNCE_KEY_KEEP_PLATFORM_VELOCITY: def.keep_platform_velocity = in.get<bool>(); break;
    case JOUNCE_KEY_MATERIAL_FRICTION: def.material.friction = in.get<float>(); break;
    case JOUNCE_KEY_MATERIAL_RESTITUTION: def.material.restitution = in.get<float>(); break;
    case JOUNCE_KEY_MATERIAL_ROLLING_RESISTANCE: def.material.rolling_resistance = in.get<float>(); break;
    case JOUNCE_KEY_MATERIAL_SURFACE_SPEED: def.material.surface_speed = in.get<float>(); break;
    case JOUNCE_KEY_MATERIAL_ID: in.whole(def.material.id); break;
    case JOUNCE_KEY_MATERIAL_FRICTION_MIXING: def.material.friction_mixing = choice<Mixing>(in.number(), 5, "Mixing"); break;
    case -JOUNCE_KEY_MATERIAL_FRICTION_MIXING: def.material.friction_mixing.reset(); break;
    case JOUNCE_KEY_MATERIAL_RESTITUTION_MIXING: def.material.restitution_mixing = choice<Mixing>(in.number(), 5, "Mixing"); break;
    case -JOUNCE_KEY_MATERIAL_RESTITUTION_MIXING: def.material.restitution_mixing.reset(); break;
    case JOUNCE_KEY_FILTER_CATEGORY: def.filter.category = in.get<std::uint64_t>(); break;
    case JOUNCE_KEY_FILTER_MASK: def.filter.mask = in.get<std::uint64_t>(); break;
    case JOUNCE_KEY_FILTER_GROUP: in.whole(def.filter.group); break;
    case JOUNCE_KEY_NAME: def.name = in.text(); break;
    case JOUNCE_KEY_USER_ID: def.user_data = in.get<std::uint64_t>(); break;
    case JOUNCE_KEY_ORIGIN: def.origin = in.get<PrecisePoint>(); break;
    case JOUNCE_KEY_CRUSH_FORCE: def.crush_force = in.get<float>(); break;
    case -JOUNCE_KEY_CRUSH_FORCE: def.crush_force.reset(); break;
    default: in.refuse_key("CharacterDef");
  }
}
void lay(Reader& in, Camera& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_CENTER: def.center = in.get<Vec2>(); break;
    case JOUNCE_KEY_PIXELS_PER_UNIT: def.pixels_per_unit = in.get<float>(); break;
    case JOUNCE_KEY_SCREEN: def.screen = in.get<Vec2>(); break;
    case JOUNCE_KEY_Y_DOWN: def.y_down = in.get<bool>(); break;
    case JOUNCE_KEY_ORIGIN: def.origin = in.get<PrecisePoint>(); break;
    default: in.refuse_key("Camera");
  }
}
void lay(Reader& in, DrawOptions& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_SHAPES: def.shapes = in.get<bool>(); break;
    case JOUNCE_KEY_JOINTS: def.joints = in.get<bool>(); break;
    case JOUNCE_KEY_PARTICLES: def.particles = in.get<bool>(); break;
    case JOUNCE_KEY_WATER: def.water = in.get<bool>(); break;
    case JOUNCE_KEY_BOUNDS: def.bounds = in.get<bool>(); break;
    case JOUNCE_KEY_VELOCITIES: def.velocities = in.get<bool>(); break;
    case JOUNCE_KEY_CONTACTS: def.contacts = in.get<bool>(); break;
    case JOUNCE_KEY_NORMALS: def.normals = in.get<bool>(); break;
    case JOUNCE_KEY_IMPULSES: def.impulses = in.get<bool>(); break;
    case JOUNCE_KEY_CENTERS: def.centers = in.get<bool>(); break;
    case JOUNCE_KEY_ISLANDS: def.islands = in.get<bool>(); break;
    case JOUNCE_KEY_NAMES: def.names = in.get<bool>(); break;
    default: in.refuse_key("DrawOptions");
  }
}
void lay(Reader& in, MassProperties& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_MASS: def.mass = in.get<float>(); break;
    case JOUNCE_KEY_CENTER: def.center = in.get<Vec2>(); break;
    case JOUNCE_KEY_INERTIA: def.inertia = in.get<float>(); break;
    default: in.refuse_key("MassProperties");
  }
}
void lay(Reader& in, ShapeDef& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_DENSITY: def.density = in.get<float>(); break;
    case JOUNCE_KEY_MATERIAL_FRICTION: def.material.friction = in.get<float>(); break;
    case JOUNCE_KEY_MATERIAL_RESTITUTION: def.material.restitution = in.get<float>(); break;
    case JOUNCE_KEY_MATERIAL_ROLLING_RESISTANCE: def.material.rolling_resistance = in.get<float>(); break;
    case JOUNCE_KEY_MATERIAL_SURFACE_SPEED: def.material.surface_speed = in.get<float>(); break;
    case JOUNCE_KEY_MATERIAL_ID: in.whole(def.material.id); break;
    case JOUNCE_KEY_MATERIAL_FRICTION_MIXING: def.material.friction_mixing = choice<Mixing>(in.number(), 5, "Mixing"); break;
    case -JOUNCE_KEY_MATERIAL_FRICTION_MIXING: def.material.friction_mixing.reset(); break;
    case JOUNCE_KEY_MATERIAL_RESTITUTION_MIXING: def.material.restitution_mixing = choice<Mixing>(in.number(), 5, "Mixing"); break;
    case -JOUNCE_KEY_MATERIAL_RESTITUTION_MIXING: def.material.restitution_mixing.reset(); break;
    case JOUNCE_KEY_FILTER_CATEGORY: def.filter.category = in.get<std::uint64_t>(); break;
    case JOUNCE_KEY_FILTER_MASK: def.filter.mask = in.get<std::uint64_t>(); break;
    case JOUNCE_KEY_FILTER_GROUP: in.whole(def.filter.group); break;
    case JOUNCE_KEY_SENSOR: def.sensor = in.get<bool>(); break;
    case JOUNCE_KEY_ONE_WAY: def.one_way = in.get<bool>(); break;
    case JOUNCE_KEY_ONE_WAY_NORMAL: def.one_way_normal = in.get<Vec2>(); break;
    case JOUNCE_KEY_USER_ID: def.user_data = in.get<std::uint64_t>(); break;
    case JOUNCE_KEY_MAX_IMPULSE: def.max_impulse = in.get<float>(); break;
    default: in.refuse_key("ShapeDef");
  }
}
void lay(Reader& in, Material& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_FRICTION: def.friction = in.get<float>(); break;
    case JOUNCE_KEY_RESTITUTION: def.restitution = in.get<float>(); break;
    case JOUNCE_KEY_ROLLING_RESISTANCE: def.rolling_resistance = in.get<float>(); break;
    case JOUNCE_KEY_SURFACE_SPEED: def.surface_speed = in.get<float>(); break;
    case JOUNCE_KEY_ID: in.whole(def.id); break;
    case JOUNCE_KEY_FRICTION_MIXING: def.friction_mixing = choice<Mixing>(in.number(), 5, "Mixing"); break;
    case -JOUNCE_KEY_FRICTION_MIXING: def.friction_mixing.reset(); break;
    case JOUNCE_KEY_RESTITUTION_MIXING: def.restitution_mixing = choice<Mixing>(in.number(), 5, "Mixing"); break;
    case -JOUNCE_KEY_RESTITUTION_MIXING: def.restitution_mixing.reset(); break;
    default: in.refuse_key("Material");
  }
}
void lay(Reader& in, Chain& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_POINTS: in.list(def.points, [&](auto& item0) { item0 = in.get<Vec2>(); }); break;
    case JOUNCE_KEY_LOOP: def.loop = in.get<bool>(); break;
    case JOUNCE_KEY_ONE_SIDED: def.one_sided = in.get<bool>(); break;
    case JOUNCE_KEY_MATERIALS: in.list(def.materials, [&](auto& item0) { item0 = in.group<Material>(); }); break;
    default: in.refuse_key("Chain");
  }
}
void lay(Reader& in, Outline& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_POINTS: in.list(def.points, [&](auto& item0) { item0 = in.get<Vec2>(); }); break;
    case JOUNCE_KEY_HOLES: in.list(def.holes, [&](auto& item0) { in.list(item0, [&](auto& item1) { item1 = in.get<Vec2>(); }); }); break;
    default: in.refuse_key("Outline");
  }
}
void lay(Reader& in, TileDef& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_GEOMETRY: def.geometry = in.group<Geometry>(); break;
    case -JOUNCE_KEY_GEOMETRY: def.geometry.reset(); break;
    case JOUNCE_KEY_SHAPE_DENSITY: def.shape.density = in.get<float>(); break;
    case JOUNCE_KEY_SHAPE_MATERIAL_FRICTION: def.shape.material.friction = in.get<float>(); break;
    case JOUNCE_KEY_SHAPE_MATERIAL_RESTITUTION: def.shape.material.restitution = in.get<float>(); break;
    case JOUNCE_KEY_SHAPE_MATERIAL_ROLLING_RESISTANCE: def.shape.material.rolling_resistance = in.get<float>(); break;
    case JOUNCE_KEY_SHAPE_MATERIAL_SURFACE_SPEED: def.shape.material.surface_speed = in.get<float>(); break;
    case JOUNCE_KEY_SHAPE_MATERIAL_ID: in.whole(def.shape.material.id); break;
    case JOUNCE_KEY_SHAPE_MATERIAL_FRICTION_MIXING: def.shape.material.friction_mixing = choice<Mixing>(in.number(), 5, "Mixing"); break;
    case -JOUNCE_KEY_SHAPE_MATERIAL_FRICTION_MIXING: def.shape.material.friction_mixing.reset(); break;
    case JOUNCE_KEY_SHAPE_MATERIAL_RESTITUTION_MIXING: def.shape.material.restitution_mixing = choice<Mixing>(in.number(), 5, "Mixing"); break;
    case -JOUNCE_KEY_SHAPE_MATERIAL_RESTITUTION_MIXING: def.shape.material.restitution_mixing.reset(); break;
    case JOUNCE_KEY_SHAPE_FILTER_CATEGORY: def.shape.filter.category = in.get<std::uint64_t>(); break;
    case JOUNCE_KEY_SHAPE_FILTER_MASK: def.shape.filter.mask = in.get<std::uint64_t>(); break;
    case JOUNCE_KEY_SHAPE_FILTER_GROUP: in.whole(def.shape.filter.group); break;
    case JOUNCE_KEY_SHAPE_SENSOR: def.shape.sensor = in.get<bool>(); break;
    case JOUNCE_KEY_SHAPE_ONE_WAY: def.shape.one_way = in.get<bool>(); break;
    case JOUNCE_KEY_SHAPE_ONE_WAY_NORMAL: def.shape.one_way_normal = in.get<Vec2>(); break;
    case JOUNCE_KEY_SHAPE_USER_ID: def.shape.user_data = in.get<std::uint64_t>(); break;
    case JOUNCE_KEY_SHAPE_MAX_IMPULSE: def.shape.max_impulse = in.get<float>(); break;
    default: in.refuse_key("TileDef");
  }
}
void lay(Reader& in, TileGridDef& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_COLUMNS: in.whole(def.columns); break;
    case JOUNCE_KEY_ROWS: in.whole(def.rows); break;
    case JOUNCE_KEY_CELL_SIZE: def.cell_size = in.get<Vec2>(); break;
    case JOUNCE_KEY_CORNER: def.origin = in.get<Vec2>(); break;
    case JOUNCE_KEY_TILES: in.list(def.tiles, [&](auto& item0) { item0 = in.group<TileDef>(); }); break;
    case JOUNCE_KEY_CELLS: in.list(def.cells, [&](auto& item0) { in.whole(item0); }); break;
    default: in.refuse_key("TileGridDef");
  }
}
void lay(Reader& in, Filter& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_CATEGORY: def.category = in.get<std::uint64_t>(); break;
    case JOUNCE_KEY_MASK: def.mask = in.get<std::uint64_t>(); break;
    case JOUNCE_KEY_GROUP: in.whole(def.group); break;
    default: in.refuse_key("Filter");
  }
}
void lay(Reader& in, Spring& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_HERTZ: def.hertz = in.get<float>(); break;
    case JOUNCE_KEY_DAMPING_RATIO: def.damping_ratio = in.get<float>(); break;
    case JOUNCE_KEY_REST: def.target = in.get<float>(); break;
    case JOUNCE_KEY_STIFFNESS: def.stiffness = in.get<float>(); break;
    case -JOUNCE_KEY_STIFFNESS: def.stiffness.reset(); break;
    case JOUNCE_KEY_DAMPING: def.damping = in.get<float>(); break;
    case -JOUNCE_KEY_DAMPING: def.damping.reset(); break;
    default: in.refuse_key("Spring");
  }
}
void lay(Reader& in, Limit& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_LOWER: def.lower = in.get<float>(); break;
    case JOUNCE_KEY_UPPER: def.upper = in.get<float>(); break;
    default: in.refuse_key("Limit");
  }
}
void lay(Reader& in, Motor& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_SPEED: def.speed = in.get<float>(); break;
    case JOUNCE_KEY_MAX_FORCE: def.max_force = in.get<float>(); break;
    default: in.refuse_key("Motor");
  }
}
void lay(Reader& in, Strength& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_FORCE: def.force = in.get<float>(); break;
    case JOUNCE_KEY_TORQUE: def.torque = in.get<float>(); break;
    default: in.refuse_key("Strength");
  }
}
void lay(Reader& in, RunDef& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_SPEED: def.speed = in.get<float>(); break;
    case -JOUNCE_KEY_SPEED: def.speed.reset(); break;
    case JOUNCE_KEY_ACCELERATION: def.acceleration = in.get<float>(); break;
    case -JOUNCE_KEY_ACCELERATION: def.acceleration.reset(); break;
    case JOUNCE_KEY_FRICTION: def.friction = in.get<float>(); break;
    case -JOUNCE_KEY_FRICTION: def.friction.reset(); break;
    case JOUNCE_KEY_AIR_CONTROL: def.air_control = in.get<float>(); break;
    case JOUNCE_KEY_AIR_FRICTION: def.air_friction = in.get<float>(); break;
    case JOUNCE_KEY_MOMENTUM: def.momentum = in.get<float>(); break;
    default: in.refuse_key("RunDef");
  }
}
void lay(Reader& in, JumpDef& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_SPEEDS: in.list(def.speeds, [&](auto& item0) { item0 = in.get<float>(); }); break;
    case JOUNCE_KEY_HEIGHTS: in.list(def.heights, [&](auto& item0) { item0 = in.get<float>(); }); break;
    case JOUNCE_KEY_COYOTE_TIME: def.coyote_time = in.get<Seconds>(); break;
    case JOUNCE_KEY_BUFFER: def.buffer = in.get<Seconds>(); break;
    case JOUNCE_KEY_RELEASE_CUT: def.release_cut = in.get<float>(); break;
    case JOUNCE_KEY_FALL_GRAVITY: def.fall_gravity = in.get<float>(); break;
    case JOUNCE_KEY_APEX_GRAVITY: def.apex_gravity = in.get<float>(); break;
    case JOUNCE_KEY_APEX_SPEED: def.apex_speed = in.get<float>(); break;
    case -JOUNCE_KEY_APEX_SPEED: def.apex_speed.reset(); break;
    case JOUNCE_KEY_MAX_FALL_SPEED: def.max_fall_speed = in.get<float>(); break;
    case -JOUNCE_KEY_MAX_FALL_SPEED: def.max_fall_speed.reset(); break;
    default: in.refuse_key("JumpDef");
  }
}
void lay(Reader& in, WallDef& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_SLIDE_SPEED: def.slide_speed = in.get<float>(); break;
    case -JOUNCE_KEY_SLIDE_SPEED: def.slide_speed.reset(); break;
    case JOUNCE_KEY_JUMP_SPEED: def.jump_speed = in.get<float>(); break;
    case -JOUNCE_KEY_JUMP_SPEED: def.jump_speed.reset(); break;
    case JOUNCE_KEY_KICK_SPEED: def.kick_speed = in.get<float>(); break;
    case -JOUNCE_KEY_KICK_SPEED: def.kick_speed.reset(); break;
    case JOUNCE_KEY_KICK_TIME: def.kick_time = in.get<Seconds>(); break;
    case JOUNCE_KEY_BUFFER: def.buffer = in.get<Seconds>(); break;
    default: in.refuse_key("WallDef");
  }
}
void lay(Reader& in, DashDef& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_SPEED: def.speed = in.get<float>(); break;
    case -JOUNCE_KEY_SPEED: def.speed.reset(); break;
    case JOUNCE_KEY_DURATION: def.duration = in.get<Seconds>(); break;
    case JOUNCE_KEY_COOLDOWN: def.cooldown = in.get<Seconds>(); break;
    case JOUNCE_KEY_AIR_DASHES: in.whole(def.air_dashes); break;
    case JOUNCE_KEY_BUFFER: def.buffer = in.get<Seconds>(); break;
    default: in.refuse_key("DashDef");
  }
}
void lay(Reader& in, CrouchDef& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_HEIGHT: def.height = in.get<float>(); break;
    case JOUNCE_KEY_SPEED: def.speed = in.get<float>(); break;
    default: in.refuse_key("CrouchDef");
  }
}
void lay(Reader& in, LadderDef& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_SPEED: def.speed = in.get<float>(); break;
    case -JOUNCE_KEY_SPEED: def.speed.reset(); break;
    case JOUNCE_KEY_JUMP_SPEED: def.jump_speed = in.get<float>(); break;
    case -JOUNCE_KEY_JUMP_SPEED: def.jump_speed.reset(); break;
    default: in.refuse_key("LadderDef");
  }
}
void lay(Reader& in, SwimDef& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_SPEED: def.speed = in.get<float>(); break;
    case -JOUNCE_KEY_SPEED: def.speed.reset(); break;
    case JOUNCE_KEY_DRAG: def.drag = in.get<float>(); break;
    case JOUNCE_KEY_LIFT: def.lift = in.get<float>(); break;
    case JOUNCE_KEY_LEAP_SPEED: def.leap_speed = in.get<float>(); break;
    case -JOUNCE_KEY_LEAP_SPEED: def.leap_speed.reset(); break;
    default: in.refuse_key("SwimDef");
  }
}
void lay(Reader& in, LedgeDef& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_REACH: def.reach = in.get<float>(); break;
    case -JOUNCE_KEY_REACH: def.reach.reset(); break;
    case JOUNCE_KEY_CLIMB_SPEED: def.climb_speed = in.get<float>(); break;
    case -JOUNCE_KEY_CLIMB_SPEED: def.climb_speed.reset(); break;
    case JOUNCE_KEY_JUMP_SPEED: def.jump_speed = in.get<float>(); break;
    case -JOUNCE_KEY_JUMP_SPEED: def.jump_speed.reset(); break;
    default: in.refuse_key("LedgeDef");
  }
}
void lay(Reader& in, SwingDef& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_REACH: def.reach = in.get<float>(); break;
    case -JOUNCE_KEY_REACH: def.reach.reset(); break;
    case JOUNCE_KEY_ACCELERATION: def.acceleration = in.get<float>(); break;
    case -JOUNCE_KEY_ACCELERATION: def.acceleration.reset(); break;
    case JOUNCE_KEY_JUMP_SPEED: def.jump_speed = in.get<float>(); break;
    case -JOUNCE_KEY_JUMP_SPEED: def.jump_speed.reset(); break;
    case JOUNCE_KEY_PAUSE: def.pause = in.get<Seconds>(); break;
    default: in.refuse_key("SwingDef");
  }
}
void lay(Reader& in, CarryDef& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_REACH: def.reach = in.get<float>(); break;
    case -JOUNCE_KEY_REACH: def.reach.reset(); break;
    case JOUNCE_KEY_MAX_MASS: def.max_mass = in.get<float>(); break;
    case JOUNCE_KEY_THROW_VELOCITY: def.throw_velocity = in.get<Vec2>(); break;
    case -JOUNCE_KEY_THROW_VELOCITY: def.throw_velocity.reset(); break;
    default: in.refuse_key("CarryDef");
  }
}
void lay(Reader& in, TopDownDef& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_SPEED: def.speed = in.get<float>(); break;
    case -JOUNCE_KEY_SPEED: def.speed.reset(); break;
    case JOUNCE_KEY_ACCELERATION: def.acceleration = in.get<float>(); break;
    case -JOUNCE_KEY_ACCELERATION: def.acceleration.reset(); break;
    default: in.refuse_key("TopDownDef");
  }
}
void lay(Reader& in, KnockbackDef& def) {
  while (in.more()) switch (in.key()) {
    case JOUNCE_KEY_STUN: def.stun = in.get<Seconds>(); break;
    case JOUNCE_KEY_FRICTION: def.friction = in.get<float>(); break;
    case -JOUNCE_KEY_FRICTION: def.friction.reset(); break;
    default: in.refuse_key("KnockbackDef");
  }
}
void put(Writer& out, const WorldDef& value) {
  out.pair(Vec2{value.gravity});
  out.number(value.units_per_meter);
  out.number(value.step_rate);
  out.number(value.substeps);
  out.number(value.threads);
  out.number(value.allow_sleep);
  out.number(value.continuous);
  out.number(value.sleep_speed);
  out.number(value.sleep_spin);
  out.number(value.sleep_time);
  out.number(value.contact_hertz);
  out.number(value.contact_damping_ratio);
  out.number(value.max_push_speed);
  out.number(value.bounce_threshold);
  out.number(value.hit_threshold);
  out.number(value.max_speed);
  out.number(value.friction_mixing);
  out.number(value.restitution_mixing);
  out.number(value.work_budget);
}
void put(Writer& out, const Statistics& value) {
  out.number(value.bodies);
  out.number(value.awake);
  out.number(value.asleep);
  out.number(value.shapes);
  out.number(value.joints);
  out.number(value.pairs);
  out.number(value.contacts);
  out.number(value.islands);
  out.number(value.short_of_budget);
}
void put(Writer& out, const ContactBegan& value) {
  out.pair(id_of(value.a));
  out.pair(id_of(value.b));
  out.pair(id_of(value.shape_a));
  out.pair(id_of(value.shape_b));
  out.pair(PrecisePoint{value.precise_point});
  out.pair(Vec2{value.normal});
  out.number(value.speed);
}
void put(Writer& out, const ContactEnded& value) {
  out.pair(id_of(value.a));
  out.pair(id_of(value.b));
  out.pair(id_of(value.shape_a));
  out.pair(id_of(value.shape_b));
}
void put(Writer& out, const Hit& value) {
  out.pair(id_of(value.a));
  out.pair(id_of(value.b));
  out.pair(id_of(value.shape_a));
  out.pair(id_of(value.shape_b));
  out.pair(PrecisePoint{value.precise_point});
  out.pair(Vec2{value.normal});
  out.number(value.speed);
  out.number(value.impulse);
}
void put(Writer& out, const SensorBegan& value) {
  out.pair(id_of(value.sensor));
  out.pair(id_of(value.visitor));
  out.pair(id_of(value.sensor_shape));
  out.pair(id_of(value.visitor_shape));
}
void put(Writer& out, const SensorEnded& value) {
  out.pair(id_of(value.sensor));
  out.pair(id_of(value.visitor));
  out.pair(id_of(value.sensor_shape));
  out.pair(id_of(value.visitor_shape));
}
void put(Writer& out, const BodyAdded& value) {
  out.pair(id_of(value.body));
}
void put(Writer& out, const BodyRemoved& value) {
  out.pair(id_of(value.body));
}
void put(Writer& out, const BodySlept& value) {
  out.pair(id_of(value.body));
}
void put(Writer& out, const BodyWoke& value) {
  out.pair(id_of(value.body));
}
void put(Writer& out, const BodyFailed& value) {
  out.pair(id_of(value.body));
}
void put(Writer& out, const JointBroke& value) {
  out.pair(id_of(value.joint));
  out.pair(id_of(value.a));
  out.pair(id_of(value.b));
  out.pair(Vec2{value.force});
  out.number(value.torque);
}
void put(Writer& out, const Stepped& value) {
  out.number(value.step);
}
void put(Writer& out, const Event& value) {
  static_assert(std::same_as<std::variant_alternative_t<0, Event>, ContactBegan>);
  static_assert(std::same_as<std::variant_alternative_t<1, Event>, ContactEnded>);
  static_assert(std::same_as<std::variant_alternative_t<2, Event>, Hit>);
  static_assert(std::same_as<std::variant_alternative_t<3, Event>, SensorBegan>);
  static_assert(std::same_as<std::variant_alternative_t<4, Event>, SensorEnded>);
  static_assert(std::same_as<std::variant_alternative_t<5, Event>, BodyAdded>);
  static_assert(std::same_as<std::variant_alternative_t<6, Event>, BodyRemoved>);
  static_assert(std::same_as<std::variant_alternative_t<7, Event>, BodySlept>);
  static_assert(std::same_as<std::variant_alternative_t<8, Event>, BodyWoke>);
  static_assert(std::same_as<std::variant_alternative_t<9, Event>, BodyFailed>);
  static_assert(std::same_as<std::variant_alternative_t<10, Event>, JointBroke>);
  static_assert(std::same_as<std::variant_alternative_t<11, Event>, Stepped>);
  out.number(value.index());
  std::visit([&](const auto& one) { put(out, one); }, value);
}
void put(Writer& out, const Found& value) {
  out.pair(id_of(value.hit.body));
  out.pair(id_of(value.hit.shape));
  out.pair(PrecisePoint{value.point});
  out.pair(Vec2{value.hit.normal});
  out.number(value.hit.distance);
  out.number(value.hit.inside);
}
void put(Writer& out, const Contact& value) {
  out.pair(id_of(value.body));
  out.pair(id_of(value.other));
  out.pair(id_of(value.shape));
  out.pair(id_of(value.other_shape));
  out.pair(Vec2{value.normal});
  out.number(value.impulse);
  out.number(value.precise_points.size()); for (const auto& item0 : value.precise_points) { out.pair(PrecisePoint{item0}); }
}
void put(Writer& out, const DrawFill& value) {
  out.number(value.rgb);
  out.number(value.alpha);
  out.number(value.points.size()); for (const auto& item0 : value.points) { out.pair(PrecisePoint{item0}); }
}
void put(Writer& out, const DrawStroke& value) {
  out.number(value.rgb);
  out.number(value.alpha);
  out.number(value.closed);
  out.number(value.points.size()); for (const auto& item0 : value.points) { out.pair(PrecisePoint{item0}); }
}
void put(Writer& out, const DrawText& value) {
  out.number(value.rgb);
  out.number(value.alpha);
  out.pair(PrecisePoint{value.point});
  out.text(value.text);
}
void put(Writer& out, const DrawCommand& value) {
  static_assert(std::same_as<std::variant_alternative_t<0, DrawCommand>, DrawFill>);
  static_assert(std::same_as<std::variant_alternative_t<1, DrawCommand>, DrawStroke>);
  static_assert(std::same_as<std::variant_alternative_t<2, DrawCommand>, DrawText>);
  out.number(value.index());
  std::visit([&](const auto& one) { put(out, one); }, value);
}
void put(Writer& out, const Region& value) {
  out.pair(PrecisePoint{value.min});
  out.pair(PrecisePoint{value.max});
}
void put(Writer& out, const Core& value) {
  out.number(value.radius);
  out.number(value.corners.size()); for (const auto& item0 : value.corners) { out.pair(Vec2{item0}); }
}
void put(Writer& out, const Material& value) {
  out.number(value.friction);
  out.number(value.restitution);
  out.number(value.rolling_resistance);
  out.number(value.surface_speed);
  out.number(value.id);
  out.number(value.friction_mixing);
  out.number(value.restitution_mixing);
}
void put(Writer& out, const Filter& value) {
  out.pair(std::uint64_t{value.category});
  out.pair(std::uint64_t{value.mask});
  out.number(value.group);
}
void put(Writer& out, const Gap& value) {
  out.number(value.distance);
  out.pair(Vec2{value.normal});
  out.pair(PrecisePoint{value.point_a});
  out.pair(PrecisePoint{value.point_b});
}
void put(Writer& out, const Cell& value) {
  out.number(value.column);
  out.number(value.row);
}
void put(Writer& out, const Spring& value) {
  out.number(value.hertz);
  out.number(value.damping_ratio);
  out.number(value.target);
  out.number(value.stiffness);
  out.number(value.damping);
}
void put(Writer& out, const Limit& value) {
  out.number(value.lower);
  out.number(value.upper);
}
void put(Writer& out, const Motor& value) {
  out.number(value.speed);
  out.number(value.max_force);
}
void put(Writer& out, const Strength& value) {
  out.number(value.force);
  out.number(value.torque);
}
void put(Writer& out, const Surface& value) {
  out.pair(id_of(value.body));
  out.pair(id_of(value.shape));
  out.pair(PrecisePoint{value.precise_point});
  out.pair(Vec2{value.normal});
  out.pair(Vec2{value.velocity});
}
void put(Writer& out, const MoveResult& value) {
  out.pair(Vec2{value.movement});
  out.number(value.ground.has_value());
  out.number(value.wall.has_value());
  out.number(value.ceiling.has_value());
  out.number(value.crushed);
  out.number(value.hits.size()); for (const auto& item0 : value.hits) { out.row(item0); }
}
void put(Writer& out, const Status& value) {
  out.number(value.animation.pose);
  out.number(value.animation.carrying);
  out.number(value.jumps);
  out.number(value.facing);
  out.number(value.dashing);
  out.number(value.crouching);
  out.number(value.wall_sliding);
}
extern "C" {
bool jounce_world_valid(int32_t c_world) { return find_host(c_world) != nullptr; }
int32_t jounce_world_create(const double* c_def, int32_t c_def_size, int32_t* c_result) {
  return attempt(__func__, [&] {
    require(c_result, "result");
    Reader def_in(nullptr, c_def, c_def_size, "def");
    const auto def = Changes<WorldDef>(def_in);
    *c_result = add_world(def.over({.units_per_meter = def.over({}).units_per_meter}));
  });
}
int32_t jounce_world_destroy(int32_t c_world) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    remove_world(host);
  });
}
int32_t jounce_world_step(int32_t c_world) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    host.step();
  });
}
#ifndef __EMSCRIPTEN__
int32_t jounce_world_advance(int32_t c_world, float c_seconds, int32_t* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto seconds = float{c_seconds};
    give(c_result, host.advance(seconds));
  });
}
#endif
int32_t jounce_world_paused(int32_t c_world, bool* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    World& self = host.world();
    give(c_result, self.paused());
  });
}
int32_t jounce_world_set_paused(int32_t c_world, bool c_paused) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    World& self = host.world();
    const auto paused = bool{c_paused};
    self.set_paused(paused);
  });
}
int32_t jounce_world_time_scale(int32_t c_world, float* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    World& self = host.world();
    give(c_result, self.time_scale());
  });
}
int32_t jounce_world_set_time_scale(int32_t c_world, float c_time_scale) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    World& self = host.world();
    const auto time_scale = float{c_time_scale};
    self.set_time_scale(time_scale);
  });
}
int32_t jounce_world_render_fraction(int32_t c_world, float* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    World& self = host.world();
    give(c_result, self.render_fraction());
  });
}
int32_t jounce_world_set_render_fraction(int32_t c_world, float c_render_fraction) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    World& self = host.world();
    const auto render_fraction = float{c_render_fraction};
    self.set_render_fraction(render_fraction);
  });
}
int32_t jounce_world_step_time(int32_t c_world, float* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    World& self = host.world();
    give(c_result, self.step_time());
  });
}
int32_t jounce_world_step_count(int32_t c_world, double* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    World& self = host.world();
    give(c_result, self.step_count());
  });
}
int32_t jounce_world_gravity(int32_t c_world, float c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    World& self = host.world();
    give(c_result, self.gravity());
  });
}
int32_t jounce_world_set_gravity(int32_t c_world, float c_gravity_x, float c_gravity_y) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    World& self = host.world();
    const auto gravity = Vec2{c_gravity_x, c_gravity_y};
    self.set_gravity(gravity);
  });
}
int32_t jounce_world_settings(int32_t c_world, const double** c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    World& self = host.world();
    host.results().give_row(c_result, self.settings());
  });
}
int32_t jounce_world_set_settings(int32_t c_world, const double* c_changes, int32_t c_changes_size) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    World& self = host.world();
    Reader changes_in(&host, c_changes, c_changes_size, "changes");
    const auto changes = Changes<WorldDef>(changes_in);
    self.set_settings(changes.over(self.settings()));
  });
}
int32_t jounce_world_statistics(int32_t c_world, const double** c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    World& self = host.world();
    host.results().give_row(c_result, self.statistics());
  });
}
int32_t jounce_world_state_hash(int32_t c_world, int32_t c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    World& self = host.world();
    give(c_result, self.state_hash());
  });
}
int32_t jounce_world_clear(int32_t c_world) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    World& self = host.world();
    self.clear();
  });
}
int32_t jounce_world_explode(int32_t c_world, const double* c_explosion, int32_t c_explosion_size) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    World& self = host.world();
    Reader explosion_in(&host, c_explosion, c_explosion_size, "explosion");
    const auto explosion = definition<Explosion>(explosion_in);
    self.explode(explosion);
  });
}
int32_t jounce_world_moved_poses(int32_t c_world, const double** c_result, int32_t* c_count) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    require(c_count, "count");
    host.results().give_numbers(c_result, c_count, host.moved_poses());
  });
}
int32_t jounce_world_snapshot(int32_t c_world, int32_t c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    give(c_result, id_of(host.add_snapshot()));
  });
}
int32_t jounce_world_restore(int32_t c_world, const int32_t c_snapshot[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto snapshot = host.live<SnapshotHandle>(c_snapshot, "snapshot");
    host.restore(snapshot);
  });
}
int32_t jounce_world_save(int32_t c_world, const char** c_result, int32_t* c_count) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    require(c_count, "count");
    World& self = host.world();
    host.results().give_bytes(c_result, c_count, save_bytes(self));
  });
}
int32_t jounce_world_load(int32_t c_world, const char* c_save, int32_t c_save_size) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto save = bytes_from(c_save, c_save_size, "save");
    host.load(save);
  });
}
#ifndef __EMSCRIPTEN__
int32_t jounce_world_save_file(int32_t c_world, const char* c_path) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    World& self = host.world();
    const auto path = string_from(c_path, "path");
    save(self, path_of(path));
  });
}
#endif
#ifndef __EMSCRIPTEN__
int32_t jounce_world_load_file(int32_t c_world, const char* c_path) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto path = string_from(c_path, "path");
    host.load(path_of(path));
  });
}
#endif
int32_t jounce_world_add_body(int32_t c_world, const double* c_def, int32_t c_def_size, int32_t c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    World& self = host.world();
    Reader def_in(&host, c_def, c_def_size, "def");
    const auto def = definition<BodyDef>(def_in);
    give(c_result, id_of(host.moving(self.add_body(def))));
  });
}
int32_t jounce_world_bodies(int32_t c_world, const int32_t** c_result, int32_t* c_count) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    require(c_count, "count");
    World& self = host.world();
    host.results().give_handles(c_result, c_count, self.bodies());
  });
}
int32_t jounce_world_bodies_tagged(int32_t c_world, const char* c_tag, const int32_t** c_result, int32_t* c_count) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    require(c_count, "count");
    World& self = host.world();
    const auto tag = string_from(c_tag, "tag");
    host.results().give_handles(c_result, c_count, self.bodies_tagged(tag));
  });
}
int32_t jounce_world_find_body(int32_t c_world, const char* c_name, int32_t c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    World& self = host.world();
    const auto name = string_from(c_name, "name");
    give(c_result, id_of(self.find_body(name)));
  });
}
int32_t jounce_world_add_joint(int32_t c_world, const double* c_def, int32_t c_def_size, int32_t c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    World& self = host.world();
    Reader def_in(&host, c_def, c_def_size, "def");
    const auto def = definition<JointDef>(def_in);
    give(c_result, id_of(self.add_joint(def)));
  });
}
int32_t jounce_world_joints(int32_t c_world, const int32_t** c_result, int32_t* c_count) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    require(c_count, "count");
    World& self = host.world();
    host.results().give_handles(c_result, c_count, self.joints());
  });
}
int32_t jounce_world_events(int32_t c_world, int32_t c_types_low, int32_t c_types_high, const double** c_result, int32_t* c_count) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    require(c_count, "count");
    const auto types = bits_from(c_types_low, c_types_high);
    host.results().give_list(c_result, c_count, host.events(types), [](Writer& out, const auto& item) { out.row(item); });
  });
}
int32_t jounce_world_raycast(int32_t c_world, double c_origin_x, double c_origin_y, float c_direction_x, float c_direction_y, float c_max_distance, const double* c_filter, int32_t c_filter_size, const double** c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    World& self = host.world();
    const auto origin = PrecisePoint{c_origin_x, c_origin_y};
    const auto direction = Vec2{c_direction_x, c_direction_y};
    const auto max_distance = float{c_max_distance};
    Reader filter_in(&host, c_filter, c_filter_size, "filter");
    const auto filter = definition<QueryFilter>(filter_in);
    host.results().give_row(c_result, found(origin, self.raycast({{}, direction, max_distance}, at(origin, filter))));
  });
}
int32_t jounce_world_raycast_all(int32_t c_world, double c_origin_x, double c_origin_y, float c_direction_x, float c_direction_y, float c_max_distance, const double* c_filter, int32_t c_filter_size, const double** c_result, int32_t* c_count) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    require(c_count, "count");
    World& self = host.world();
    const auto origin = PrecisePoint{c_origin_x, c_origin_y};
    const auto direction = Vec2{c_direction_x, c_direction_y};
    const auto max_distance = float{c_max_distance};
    Reader filter_in(&host, c_filter, c_filter_size, "filter");
    const auto filter = definition<QueryFilter>(filter_in);
    host.results().give_list(c_result, c_count, found(origin, self.raycast_all({{}, direction, max_distance}, at(origin, filter))), [](Writer& out, const auto& item) { out.row(item); });
  });
}
int32_t jounce_world_shapecast(int32_t c_world, const double* c_geometry, int32_t c_geometry_size, double c_origin_x, double c_origin_y, float c_direction_x, float c_direction_y, float c_max_distance, const double* c_filter, int32_t c_filter_size, const double** c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    World& self = host.world();
    Reader geometry_in(&host, c_geometry, c_geometry_size, "geometry");
    const auto geometry = definition<Geometry>(geometry_in);
    const auto origin = PrecisePoint{c_origin_x, c_origin_y};
    const auto direction = Vec2{c_direction_x, c_direction_y};
    const auto max_distance = float{c_max_distance};
    Reader filter_in(&host, c_filter, c_filter_size, "filter");
    const auto filter = definition<QueryFilter>(filter_in);
    host.results().give_row(c_result, found(origin, self.shapecast(geometry, {{}, direction, max_distance}, at(origin, filter))));
  });
}
int32_t jounce_world_shapecast_all(int32_t c_world, const double* c_geometry, int32_t c_geometry_size, double c_origin_x, double c_origin_y, float c_direction_x, float c_direction_y, float c_max_distance, const double* c_filter, int32_t c_filter_size, const double** c_result, int32_t* c_count) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    require(c_count, "count");
    World& self = host.world();
    Reader geometry_in(&host, c_geometry, c_geometry_size, "geometry");
    const auto geometry = definition<Geometry>(geometry_in);
    const auto origin = PrecisePoint{c_origin_x, c_origin_y};
    const auto direction = Vec2{c_direction_x, c_direction_y};
    const auto max_distance = float{c_max_distance};
    Reader filter_in(&host, c_filter, c_filter_size, "filter");
    const auto filter = definition<QueryFilter>(filter_in);
    host.results().give_list(c_result, c_count, found(origin, self.shapecast_all(geometry, {{}, direction, max_distance}, at(origin, filter))), [](Writer& out, const auto& item) { out.row(item); });
  });
}
int32_t jounce_world_bodycast(int32_t c_world, const int32_t c_body[2], float c_direction_x, float c_direction_y, float c_max_distance, const double* c_filter, int32_t c_filter_size, const double** c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    World& self = host.world();
    const auto body = host.live<Body>(c_body, "body");
    const auto direction = Vec2{c_direction_x, c_direction_y};
    const auto max_distance = float{c_max_distance};
    Reader filter_in(&host, c_filter, c_filter_size, "filter");
    const auto filter = definition<QueryFilter>(filter_in);
    host.results().give_row(c_result, found(body.precise_position(), self.bodycast(body, direction, max_distance, at(body.precise_position(), filter))));
  });
}
int32_t jounce_world_closest(int32_t c_world, double c_point_x, double c_point_y, float c_max_distance, const double* c_filter, int32_t c_filter_size, const double** c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    World& self = host.world();
    const auto point = PrecisePoint{c_point_x, c_point_y};
    const auto max_distance = float{c_max_distance};
    Reader filter_in(&host, c_filter, c_filter_size, "filter");
    const auto filter = definition<QueryFilter>(filter_in);
    host.results().give_row(c_result, found(point, self.closest({}, max_distance, at(point, filter))));
  });
}
int32_t jounce_world_overlap_point(int32_t c_world, double c_point_x, double c_point_y, const double* c_filter, int32_t c_filter_size, const int32_t** c_result, int32_t* c_count) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    require(c_count, "count");
    World& self = host.world();
    const auto point = PrecisePoint{c_point_x, c_point_y};
    Reader filter_in(&host, c_filter, c_filter_size, "filter");
    const auto filter = definition<QueryFilter>(filter_in);
    host.results().give_handles(c_result, c_count, self.overlap_point({}, at(point, filter)));
  });
}
int32_t jounce_world_overlap_aabb(int32_t c_world, double c_min_x, double c_min_y, double c_max_x, double c_max_y, const double* c_filter, int32_t c_filter_size, const int32_t** c_result, int32_t* c_count) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    require(c_count, "count");
    World& self = host.world();
    const auto min = PrecisePoint{c_min_x, c_min_y};
    const auto max = PrecisePoint{c_max_x, c_max_y};
    Reader filter_in(&host, c_filter, c_filter_size, "filter");
    const auto filter = definition<QueryFilter>(filter_in);
    host.results().give_handles(c_result, c_count, self.overlap_aabb({{}, max - min}, at(min, filter)));
  });
}
int32_t jounce_world_overlap_shape(int32_t c_world, const double* c_geometry, int32_t c_geometry_size, double c_position_x, double c_position_y, float c_angle, const double* c_filter, int32_t c_filter_size, const int32_t** c_result, int32_t* c_count) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    require(c_count, "count");
    World& self = host.world();
    Reader geometry_in(&host, c_geometry, c_geometry_size, "geometry");
    const auto geometry = definition<Geometry>(geometry_in);
    const auto position = PrecisePoint{c_position_x, c_position_y};
    const auto angle = float{c_angle};
    Reader filter_in(&host, c_filter, c_filter_size, "filter");
    const auto filter = definition<QueryFilter>(filter_in);
    host.results().give_handles(c_result, c_count, self.overlap_shape(geometry, turned(angle), at(position, filter)));
  });
}
int32_t jounce_world_contacts(int32_t c_world, const double** c_result, int32_t* c_count) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    require(c_count, "count");
    World& self = host.world();
    host.results().give_list(c_result, c_count, self.contacts(), [](Writer& out, const auto& item) { out.row(item); });
  });
}
int32_t jounce_world_add_character(int32_t c_world, const double* c_def, int32_t c_def_size, int32_t c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    World& self = host.world();
    Reader def_in(&host, c_def, c_def_size, "def");
    const auto def = definition<CharacterDef>(def_in);
    give(c_result, id_of(host.moving(add_character(self, def))));
  });
}
int32_t jounce_world_characters(int32_t c_world, const int32_t** c_result, int32_t* c_count) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    require(c_count, "count");
    World& self = host.world();
    host.results().give_handles(c_result, c_count, characters_of(self));
  });
}
int32_t jounce_world_add_axis(int32_t c_world, int32_t c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    World& self = host.world();
    give(c_result, id_of(add_axis(self)));
  });
}
int32_t jounce_world_add_button(int32_t c_world, int32_t c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    World& self = host.world();
    give(c_result, id_of(add_button(self)));
  });
}
int32_t jounce_world_draw(int32_t c_world, const double* c_camera, int32_t c_camera_size, const double* c_options, int32_t c_options_size, const double** c_result, int32_t* c_count) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    require(c_count, "count");
    World& self = host.world();
    Reader camera_in(&host, c_camera, c_camera_size, "camera");
    const auto camera = definition<Camera>(camera_in);
    Reader options_in(&host, c_options, c_options_size, "options");
    const auto options = definition<DrawOptions>(options_in);
    host.results().give_list(c_result, c_count, drawing_of(self, camera, options), [](Writer& out, const auto& item) { out.row(item); });
  });
}
bool jounce_snapshot_valid(int32_t c_world, const int32_t c_snapshot[2]) { return is_valid<SnapshotHandle>(c_world, c_snapshot); }
int32_t jounce_snapshot_destroy(int32_t c_world, const int32_t c_snapshot[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<SnapshotHandle>(c_snapshot, "snapshot");
    host.remove_snapshot(self);
  });
}
int32_t jounce_snapshot_retake(int32_t c_world, const int32_t c_snapshot[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<SnapshotHandle>(c_snapshot, "snapshot");
    host.world().snapshot(*self.snapshot);
  });
}
int32_t jounce_snapshot_step_count(int32_t c_world, const int32_t c_snapshot[2], double* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<SnapshotHandle>(c_snapshot, "snapshot");
    give(c_result, self.snapshot->step_count());
  });
}
bool jounce_body_valid(int32_t c_world, const int32_t c_body[2]) { return is_valid<Body>(c_world, c_body); }
int32_t jounce_body_destroy(int32_t c_world, const int32_t c_body[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    self.destroy();
  });
}
int32_t jounce_body_position(int32_t c_world, const int32_t c_body[2], double c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Body>(c_body, "body");
    give(c_result, self.precise_position());
  });
}
int32_t jounce_body_set_position(int32_t c_world, const int32_t c_body[2], double c_position_x, double c_position_y) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    const auto position = PrecisePoint{c_position_x, c_position_y};
    host.moving(self).precise_teleport(position);
  });
}
int32_t jounce_body_angle(int32_t c_world, const int32_t c_body[2], float* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Body>(c_body, "body");
    give(c_result, self.angle());
  });
}
int32_t jounce_body_set_angle(int32_t c_world, const int32_t c_body[2], float c_angle) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    const auto angle = float{c_angle};
    host.moving(self).precise_teleport(self.precise_position(), angle);
  });
}
int32_t jounce_body_teleport(int32_t c_world, const int32_t c_body[2], double c_position_x, double c_position_y, float c_angle) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    const auto position = PrecisePoint{c_position_x, c_position_y};
    const auto angle = float{c_angle};
    host.moving(self).precise_teleport(position, angle);
  });
}
int32_t jounce_body_resolve_overlaps(int32_t c_world, const int32_t c_body[2], bool* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Body>(c_body, "body");
    give(c_result, host.moving(self).resolve_overlaps());
  });
}
int32_t jounce_body_render_position(int32_t c_world, const int32_t c_body[2], double c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Body>(c_body, "body");
    give(c_result, self.precise_render_position());
  });
}
int32_t jounce_body_render_angle(int32_t c_world, const int32_t c_body[2], float* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Body>(c_body, "body");
    give(c_result, self.render_angle());
  });
}
int32_t jounce_body_to_world(int32_t c_world, const int32_t c_body[2], float c_local_point_x, float c_local_point_y, double c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Body>(c_body, "body");
    const auto local_point = Vec2{c_local_point_x, c_local_point_y};
    give(c_result, self.precise_to_world(local_point));
  });
}
int32_t jounce_body_to_local(int32_t c_world, const int32_t c_body[2], double c_point_x, double c_point_y, float c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Body>(c_body, "body");
    const auto point = PrecisePoint{c_point_x, c_point_y};
    give(c_result, self.precise_to_local(point));
  });
}
int32_t jounce_body_bounds(int32_t c_world, const int32_t c_body[2], const double** c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Body>(c_body, "body");
    host.results().give_row(c_result, region_of(self, self.precise_position()));
  });
}
int32_t jounce_body_scale(int32_t c_world, const int32_t c_body[2], float c_factors_x, float c_factors_y) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    const auto factors = Vec2{c_factors_x, c_factors_y};
    self.scale(factors);
  });
}
int32_t jounce_body_velocity(int32_t c_world, const int32_t c_body[2], float c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Body>(c_body, "body");
    give(c_result, self.velocity());
  });
}
int32_t jounce_body_set_velocity(int32_t c_world, const int32_t c_body[2], float c_velocity_x, float c_velocity_y) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    const auto velocity = Vec2{c_velocity_x, c_velocity_y};
    self.set_velocity(velocity);
  });
}
int32_t jounce_body_angular_velocity(int32_t c_world, const int32_t c_body[2], float* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Body>(c_body, "body");
    give(c_result, self.angular_velocity());
  });
}
int32_t jounce_body_set_angular_velocity(int32_t c_world, const int32_t c_body[2], float c_angular_velocity) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    const auto angular_velocity = float{c_angular_velocity};
    self.set_angular_velocity(angular_velocity);
  });
}
int32_t jounce_body_velocity_at(int32_t c_world, const int32_t c_body[2], double c_point_x, double c_point_y, float c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Body>(c_body, "body");
    const auto point = PrecisePoint{c_point_x, c_point_y};
    give(c_result, self.precise_velocity_at(point));
  });
}
int32_t jounce_body_move_to(int32_t c_world, const int32_t c_body[2], double c_position_x, double c_position_y) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    const auto position = PrecisePoint{c_position_x, c_position_y};
    self.precise_move_to(position);
  });
}
int32_t jounce_body_move_to_pose(int32_t c_world, const int32_t c_body[2], double c_position_x, double c_position_y, float c_angle) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    const auto position = PrecisePoint{c_position_x, c_position_y};
    const auto angle = float{c_angle};
    self.precise_move_to(position, angle);
  });
}
int32_t jounce_body_constant_force(int32_t c_world, const int32_t c_body[2], float c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Body>(c_body, "body");
    give(c_result, self.constant_force());
  });
}
int32_t jounce_body_set_constant_force(int32_t c_world, const int32_t c_body[2], float c_constant_force_x, float c_constant_force_y) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    const auto constant_force = Vec2{c_constant_force_x, c_constant_force_y};
    self.set_constant_force(constant_force);
  });
}
int32_t jounce_body_constant_local_force(int32_t c_world, const int32_t c_body[2], float c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Body>(c_body, "body");
    give(c_result, self.constant_local_force());
  });
}
int32_t jounce_body_set_constant_local_force(int32_t c_world, const int32_t c_body[2], float c_constant_local_force_x, float c_constant_local_force_y) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    const auto constant_local_force = Vec2{c_constant_local_force_x, c_constant_local_force_y};
    self.set_constant_local_force(constant_local_force);
  });
}
int32_t jounce_body_constant_torque(int32_t c_world, const int32_t c_body[2], float* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Body>(c_body, "body");
    give(c_result, self.constant_torque());
  });
}
int32_t jounce_body_set_constant_torque(int32_t c_world, const int32_t c_body[2], float c_constant_torque) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    const auto constant_torque = float{c_constant_torque};
    self.set_constant_torque(constant_torque);
  });
}
int32_t jounce_body_apply_force(int32_t c_world, const int32_t c_body[2], float c_force_x, float c_force_y) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    const auto force = Vec2{c_force_x, c_force_y};
    self.apply_force(force);
  });
}
int32_t jounce_body_apply_force_at(int32_t c_world, const int32_t c_body[2], float c_force_x, float c_force_y, double c_point_x, double c_point_y) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    const auto force = Vec2{c_force_x, c_force_y};
    const auto point = PrecisePoint{c_point_x, c_point_y};
    self.precise_apply_force(force, point);
  });
}
int32_t jounce_body_apply_torque(int32_t c_world, const int32_t c_body[2], float c_torque) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    const auto torque = float{c_torque};
    self.apply_torque(torque);
  });
}
int32_t jounce_body_apply_impulse(int32_t c_world, const int32_t c_body[2], float c_impulse_x, float c_impulse_y) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    const auto impulse = Vec2{c_impulse_x, c_impulse_y};
    self.apply_impulse(impulse);
  });
}
int32_t jounce_body_apply_impulse_at(int32_t c_world, const int32_t c_body[2], float c_impulse_x, float c_impulse_y, double c_point_x, double c_point_y) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    const auto impulse = Vec2{c_impulse_x, c_impulse_y};
    const auto point = PrecisePoint{c_point_x, c_point_y};
    self.precise_apply_impulse(impulse, point);
  });
}
int32_t jounce_body_apply_angular_impulse(int32_t c_world, const int32_t c_body[2], float c_impulse) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    const auto impulse = float{c_impulse};
    self.apply_angular_impulse(impulse);
  });
}
int32_t jounce_body_drop_through(int32_t c_world, const int32_t c_body[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    self.drop_through();
  });
}
int32_t jounce_body_mass(int32_t c_world, const int32_t c_body[2], float* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Body>(c_body, "body");
    give(c_result, self.mass());
  });
}
int32_t jounce_body_set_mass(int32_t c_world, const int32_t c_body[2], float c_mass) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    const auto mass = float{c_mass};
    self.set_mass(mass);
  });
}
int32_t jounce_body_inertia(int32_t c_world, const int32_t c_body[2], float* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Body>(c_body, "body");
    give(c_result, self.inertia());
  });
}
int32_t jounce_body_center_of_mass(int32_t c_world, const int32_t c_body[2], double c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Body>(c_body, "body");
    give(c_result, self.precise_center_of_mass());
  });
}
int32_t jounce_body_set_mass_properties(int32_t c_world, const int32_t c_body[2], const double* c_properties, int32_t c_properties_size) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    Reader properties_in(&host, c_properties, c_properties_size, "properties");
    const auto properties = definition<MassProperties>(properties_in);
    self.set_mass_properties(properties);
  });
}
int32_t jounce_body_reset_mass(int32_t c_world, const int32_t c_body[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    self.reset_mass();
  });
}
int32_t jounce_body_sleeping(int32_t c_world, const int32_t c_body[2], bool* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Body>(c_body, "body");
    give(c_result, self.sleeping());
  });
}
int32_t jounce_body_wake(int32_t c_world, const int32_t c_body[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    self.wake();
  });
}
int32_t jounce_body_sleep(int32_t c_world, const int32_t c_body[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    self.sleep();
  });
}
int32_t jounce_body_type(int32_t c_world, const int32_t c_body[2], int32_t* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Body>(c_body, "body");
    *c_result = static_cast<int>(self.type());
  });
}
int32_t jounce_body_set_type(int32_t c_world, const int32_t c_body[2], int32_t c_type) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    const auto type = choice<BodyType>(c_type, 3, "BodyType");
    self.set_type(type);
  });
}
int32_t jounce_body_enabled(int32_t c_world, const int32_t c_body[2], bool* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Body>(c_body, "body");
    give(c_result, self.enabled());
  });
}
int32_t jounce_body_set_enabled(int32_t c_world, const int32_t c_body[2], bool c_enabled) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    const auto enabled = bool{c_enabled};
    self.set_enabled(enabled);
  });
}
int32_t jounce_body_linear_damping(int32_t c_world, const int32_t c_body[2], float* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Body>(c_body, "body");
    give(c_result, self.linear_damping());
  });
}
int32_t jounce_body_set_linear_damping(int32_t c_world, const int32_t c_body[2], float c_linear_damping) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    const auto linear_damping = float{c_linear_damping};
    self.set_linear_damping(linear_damping);
  });
}
int32_t jounce_body_angular_damping(int32_t c_world, const int32_t c_body[2], float* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Body>(c_body, "body");
    give(c_result, self.angular_damping());
  });
}
int32_t jounce_body_set_angular_damping(int32_t c_world, const int32_t c_body[2], float c_angular_damping) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    const auto angular_damping = float{c_angular_damping};
    self.set_angular_damping(angular_damping);
  });
}
int32_t jounce_body_gravity_scale(int32_t c_world, const int32_t c_body[2], float* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Body>(c_body, "body");
    give(c_result, self.gravity_scale());
  });
}
int32_t jounce_body_set_gravity_scale(int32_t c_world, const int32_t c_body[2], float c_gravity_scale) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    const auto gravity_scale = float{c_gravity_scale};
    self.set_gravity_scale(gravity_scale);
  });
}
int32_t jounce_body_fixed_rotation(int32_t c_world, const int32_t c_body[2], bool* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Body>(c_body, "body");
    give(c_result, self.fixed_rotation());
  });
}
int32_t jounce_body_set_fixed_rotation(int32_t c_world, const int32_t c_body[2], bool c_fixed_rotation) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    const auto fixed_rotation = bool{c_fixed_rotation};
    self.set_fixed_rotation(fixed_rotation);
  });
}
int32_t jounce_body_axis_lock(int32_t c_world, const int32_t c_body[2], int32_t* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Body>(c_body, "body");
    *c_result = static_cast<int>(self.axis_lock());
  });
}
int32_t jounce_body_set_axis_lock(int32_t c_world, const int32_t c_body[2], int32_t c_axis_lock) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    const auto axis_lock = choice<AxisLock>(c_axis_lock, 4, "AxisLock");
    self.set_axis_lock(axis_lock);
  });
}
int32_t jounce_body_dominance(int32_t c_world, const int32_t c_body[2], int32_t* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Body>(c_body, "body");
    give(c_result, self.dominance());
  });
}
int32_t jounce_body_set_dominance(int32_t c_world, const int32_t c_body[2], int32_t c_dominance) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    const auto dominance = int{c_dominance};
    self.set_dominance(dominance);
  });
}
int32_t jounce_body_allow_sleep(int32_t c_world, const int32_t c_body[2], bool* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Body>(c_body, "body");
    give(c_result, self.allow_sleep());
  });
}
int32_t jounce_body_set_allow_sleep(int32_t c_world, const int32_t c_body[2], bool c_allow_sleep) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    const auto allow_sleep = bool{c_allow_sleep};
    self.set_allow_sleep(allow_sleep);
  });
}
int32_t jounce_body_care(int32_t c_world, const int32_t c_body[2], float* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Body>(c_body, "body");
    give(c_result, self.care());
  });
}
int32_t jounce_body_set_care(int32_t c_world, const int32_t c_body[2], float c_care) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    const auto care = float{c_care};
    self.set_care(care);
  });
}
int32_t jounce_body_name(int32_t c_world, const int32_t c_body[2], const char** c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Body>(c_body, "body");
    host.results().give_text(c_result, self.name());
  });
}
int32_t jounce_body_set_name(int32_t c_world, const int32_t c_body[2], const char* c_name) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    const auto name = string_from(c_name, "name");
    self.set_name(name);
  });
}
int32_t jounce_body_user_id(int32_t c_world, const int32_t c_body[2], int32_t c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Body>(c_body, "body");
    give(c_result, self.user_data());
  });
}
int32_t jounce_body_set_user_id(int32_t c_world, const int32_t c_body[2], int32_t c_user_id_low, int32_t c_user_id_high) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    const auto user_id = bits_from(c_user_id_low, c_user_id_high);
    self.set_user_data(user_id);
  });
}
int32_t jounce_body_has_tag(int32_t c_world, const int32_t c_body[2], const char* c_tag, bool* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Body>(c_body, "body");
    const auto tag = string_from(c_tag, "tag");
    give(c_result, self.has_tag(tag));
  });
}
int32_t jounce_body_add_tag(int32_t c_world, const int32_t c_body[2], const char* c_tag) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    const auto tag = string_from(c_tag, "tag");
    self.add_tag(tag);
  });
}
int32_t jounce_body_remove_tag(int32_t c_world, const int32_t c_body[2], const char* c_tag) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Body>(c_body, "body");
    const auto tag = string_from(c_tag, "tag");
    self.remove_tag(tag);
  });
}
int32_t jounce_body_tags(int32_t c_world, const int32_t c_body[2], const char* const** c_result, int32_t* c_count) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    require(c_count, "count");
    const auto self = host.live<Body>(c_body, "body");
    host.results().give_strings(c_result, c_count, self.tags());
  });
}
int32_t jounce_body_add_shape(int32_t c_world, const int32_t c_body[2], const double* c_geometry, int32_t c_geometry_size, const double* c_def, int32_t c_def_size, int32_t c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Body>(c_body, "body");
    Reader geometry_in(&host, c_geometry, c_geometry_size, "geometry");
    const auto geometry = definition<Geometry>(geometry_in);
    Reader def_in(&host, c_def, c_def_size, "def");
    const auto def = definition<ShapeDef>(def_in);
    give(c_result, id_of(self.add_shape(geometry, def)));
  });
}
int32_t jounce_body_add_chain(int32_t c_world, const int32_t c_body[2], const double* c_chain, int32_t c_chain_size, const double* c_def, int32_t c_def_size, const int32_t** c_result, int32_t* c_count) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    require(c_count, "count");
    const auto self = host.live<Body>(c_body, "body");
    Reader chain_in(&host, c_chain, c_chain_size, "chain");
    const auto chain = definition<Chain>(chain_in);
    Reader def_in(&host, c_def, c_def_size, "def");
    const auto def = definition<ShapeDef>(def_in);
    host.results().give_handles(c_result, c_count, self.add_chain(chain, def));
  });
}
int32_t jounce_body_add_outline(int32_t c_world, const int32_t c_body[2], const double* c_outline, int32_t c_outline_size, const double* c_def, int32_t c_def_size, const int32_t** c_result, int32_t* c_count) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    require(c_count, "count");
    const auto self = host.live<Body>(c_body, "body");
    Reader outline_in(&host, c_outline, c_outline_size, "outline");
    const auto outline = definition<Outline>(outline_in);
    Reader def_in(&host, c_def, c_def_size, "def");
    const auto def = definition<ShapeDef>(def_in);
    host.results().give_handles(c_result, c_count, self.add_outline(outline, def));
  });
}
int32_t jounce_body_add_tile_grid(int32_t c_world, const int32_t c_body[2], const double* c_def, int32_t c_def_size, int32_t c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Body>(c_body, "body");
    Reader def_in(&host, c_def, c_def_size, "def");
    const auto def = definition<TileGridDef>(def_in);
    give(c_result, id_of(self.add_tile_grid(def)));
  });
}
int32_t jounce_body_shapes(int32_t c_world, const int32_t c_body[2], const int32_t** c_result, int32_t* c_count) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    require(c_count, "count");
    const auto self = host.live<Body>(c_body, "body");
    host.results().give_handles(c_result, c_count, self.shapes());
  });
}
int32_t jounce_body_joints(int32_t c_world, const int32_t c_body[2], const int32_t** c_result, int32_t* c_count) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    require(c_count, "count");
    const auto self = host.live<Body>(c_body, "body");
    host.results().give_handles(c_result, c_count, self.joints());
  });
}
int32_t jounce_body_contacts(int32_t c_world, const int32_t c_body[2], const double** c_result, int32_t* c_count) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    require(c_count, "count");
    const auto self = host.live<Body>(c_body, "body");
    host.results().give_list(c_result, c_count, self.contacts(), [](Writer& out, const auto& item) { out.row(item); });
  });
}
int32_t jounce_body_predict_path(int32_t c_world, const int32_t c_body[2], float c_velocity_x, float c_velocity_y, float c_seconds, const double* c_filter, int32_t c_filter_size, const double** c_result, int32_t* c_count) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    require(c_count, "count");
    const auto self = host.live<Body>(c_body, "body");
    const auto velocity = Vec2{c_velocity_x, c_velocity_y};
    const auto seconds = float{c_seconds};
    Reader filter_in(&host, c_filter, c_filter_size, "filter");
    const auto filter = definition<QueryFilter>(filter_in);
    host.results().give_list(c_result, c_count, path_ahead(self, velocity, seconds, filter), [](Writer& out, const auto& item) { out.pair(PrecisePoint{item}); });
  });
}
int32_t jounce_body_character(int32_t c_world, const int32_t c_body[2], int32_t c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Body>(c_body, "body");
    give(c_result, id_of(character_of(self)));
  });
}
bool jounce_shape_valid(int32_t c_world, const int32_t c_shape[2]) { return is_valid<Shape>(c_world, c_shape); }
int32_t jounce_shape_destroy(int32_t c_world, const int32_t c_shape[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Shape>(c_shape, "shape");
    self.destroy();
  });
}
int32_t jounce_shape_body(int32_t c_world, const int32_t c_shape[2], int32_t c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Shape>(c_shape, "shape");
    give(c_result, id_of(self.body()));
  });
}
int32_t jounce_shape_convex(int32_t c_world, const int32_t c_shape[2], const double** c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Shape>(c_shape, "shape");
    host.results().give_row(c_result, core_of(self));
  });
}
int32_t jounce_shape_set_geometry(int32_t c_world, const int32_t c_shape[2], const double* c_geometry, int32_t c_geometry_size) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Shape>(c_shape, "shape");
    Reader geometry_in(&host, c_geometry, c_geometry_size, "geometry");
    const auto geometry = definition<Geometry>(geometry_in);
    self.set_geometry(geometry);
  });
}
int32_t jounce_shape_bounds(int32_t c_world, const int32_t c_shape[2], const double** c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Shape>(c_shape, "shape");
    host.results().give_row(c_result, region_of(self, self.body().precise_position()));
  });
}
int32_t jounce_shape_contains(int32_t c_world, const int32_t c_shape[2], double c_point_x, double c_point_y, bool* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Shape>(c_shape, "shape");
    const auto point = PrecisePoint{c_point_x, c_point_y};
    give(c_result, self.precise_contains(point));
  });
}
int32_t jounce_shape_density(int32_t c_world, const int32_t c_shape[2], float* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Shape>(c_shape, "shape");
    give(c_result, self.density());
  });
}
int32_t jounce_shape_set_density(int32_t c_world, const int32_t c_shape[2], float c_density) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Shape>(c_shape, "shape");
    const auto density = float{c_density};
    self.set_density(density);
  });
}
int32_t jounce_shape_material(int32_t c_world, const int32_t c_shape[2], const double** c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Shape>(c_shape, "shape");
    host.results().give_row(c_result, self.material());
  });
}
int32_t jounce_shape_set_material(int32_t c_world, const int32_t c_shape[2], const double* c_changes, int32_t c_changes_size) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Shape>(c_shape, "shape");
    Reader changes_in(&host, c_changes, c_changes_size, "changes");
    const auto changes = Changes<Material>(changes_in);
    self.set_material(changes.over(self.material()));
  });
}
int32_t jounce_shape_filter(int32_t c_world, const int32_t c_shape[2], const double** c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Shape>(c_shape, "shape");
    host.results().give_row(c_result, self.filter());
  });
}
int32_t jounce_shape_set_filter(int32_t c_world, const int32_t c_shape[2], const double* c_changes, int32_t c_changes_size) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Shape>(c_shape, "shape");
    Reader changes_in(&host, c_changes, c_changes_size, "changes");
    const auto changes = Changes<Filter>(changes_in);
    self.set_filter(changes.over(self.filter()));
  });
}
int32_t jounce_shape_max_impulse(int32_t c_world, const int32_t c_shape[2], float* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Shape>(c_shape, "shape");
    give(c_result, self.max_impulse());
  });
}
int32_t jounce_shape_set_max_impulse(int32_t c_world, const int32_t c_shape[2], float c_max_impulse) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Shape>(c_shape, "shape");
    const auto max_impulse = float{c_max_impulse};
    self.set_max_impulse(max_impulse);
  });
}
int32_t jounce_shape_user_id(int32_t c_world, const int32_t c_shape[2], int32_t c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Shape>(c_shape, "shape");
    give(c_result, self.user_data());
  });
}
int32_t jounce_shape_set_user_id(int32_t c_world, const int32_t c_shape[2], int32_t c_user_id_low, int32_t c_user_id_high) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Shape>(c_shape, "shape");
    const auto user_id = bits_from(c_user_id_low, c_user_id_high);
    self.set_user_data(user_id);
  });
}
int32_t jounce_shape_sensor(int32_t c_world, const int32_t c_shape[2], bool* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Shape>(c_shape, "shape");
    give(c_result, self.sensor());
  });
}
int32_t jounce_shape_one_way(int32_t c_world, const int32_t c_shape[2], bool* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Shape>(c_shape, "shape");
    give(c_result, self.one_way());
  });
}
int32_t jounce_shape_overlaps(int32_t c_world, const int32_t c_shape[2], const int32_t** c_result, int32_t* c_count) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    require(c_count, "count");
    const auto self = host.live<Shape>(c_shape, "shape");
    host.results().give_handles(c_result, c_count, self.overlaps());
  });
}
int32_t jounce_shape_separation(int32_t c_world, const int32_t c_shape[2], const int32_t c_other[2], const double** c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Shape>(c_shape, "shape");
    const auto other = host.live<Shape>(c_other, "other");
    host.results().give_row(c_result, gap_between(self, other));
  });
}
bool jounce_tile_grid_valid(int32_t c_world, const int32_t c_tile_grid[2]) { return is_valid<TileGrid>(c_world, c_tile_grid); }
int32_t jounce_tile_grid_destroy(int32_t c_world, const int32_t c_tile_grid[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<TileGrid>(c_tile_grid, "tile_grid");
    self.destroy();
  });
}
int32_t jounce_tile_grid_body(int32_t c_world, const int32_t c_tile_grid[2], int32_t c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<TileGrid>(c_tile_grid, "tile_grid");
    give(c_result, id_of(self.body()));
  });
}
int32_t jounce_tile_grid_columns(int32_t c_world, const int32_t c_tile_grid[2], int32_t* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<TileGrid>(c_tile_grid, "tile_grid");
    give(c_result, self.columns());
  });
}
int32_t jounce_tile_grid_rows(int32_t c_world, const int32_t c_tile_grid[2], int32_t* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<TileGrid>(c_tile_grid, "tile_grid");
    give(c_result, self.rows());
  });
}
int32_t jounce_tile_grid_tile(int32_t c_world, const int32_t c_tile_grid[2], int32_t c_column, int32_t c_row, int32_t* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<TileGrid>(c_tile_grid, "tile_grid");
    const auto column = int{c_column};
    const auto row = int{c_row};
    give(c_result, self.tile({column, row}));
  });
}
int32_t jounce_tile_grid_set_tile(int32_t c_world, const int32_t c_tile_grid[2], int32_t c_column, int32_t c_row, int32_t c_tile) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<TileGrid>(c_tile_grid, "tile_grid");
    const auto column = int{c_column};
    const auto row = int{c_row};
    const auto tile = int{c_tile};
    self.set_tile({column, row}, tile_id(tile));
  });
}
int32_t jounce_tile_grid_cell_at(int32_t c_world, const int32_t c_tile_grid[2], double c_point_x, double c_point_y, const double** c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<TileGrid>(c_tile_grid, "tile_grid");
    const auto point = PrecisePoint{c_point_x, c_point_y};
    host.results().give_row(c_result, self.precise_cell_at(point));
  });
}
int32_t jounce_tile_grid_center_of(int32_t c_world, const int32_t c_tile_grid[2], int32_t c_column, int32_t c_row, double c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<TileGrid>(c_tile_grid, "tile_grid");
    const auto column = int{c_column};
    const auto row = int{c_row};
    give(c_result, self.precise_center_of({column, row}));
  });
}
bool jounce_joint_valid(int32_t c_world, const int32_t c_joint[2]) { return is_valid<Joint>(c_world, c_joint); }
int32_t jounce_joint_destroy(int32_t c_world, const int32_t c_joint[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Joint>(c_joint, "joint");
    self.destroy();
  });
}
int32_t jounce_joint_type(int32_t c_world, const int32_t c_joint[2], int32_t* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Joint>(c_joint, "joint");
    *c_result = static_cast<int>(self.type());
  });
}
int32_t jounce_joint_body_a(int32_t c_world, const int32_t c_joint[2], int32_t c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Joint>(c_joint, "joint");
    give(c_result, id_of(self.a()));
  });
}
int32_t jounce_joint_body_b(int32_t c_world, const int32_t c_joint[2], int32_t c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Joint>(c_joint, "joint");
    give(c_result, id_of(self.b()));
  });
}
int32_t jounce_joint_anchor_a(int32_t c_world, const int32_t c_joint[2], double c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Joint>(c_joint, "joint");
    give(c_result, self.precise_anchor_a());
  });
}
int32_t jounce_joint_set_anchor_a(int32_t c_world, const int32_t c_joint[2], double c_anchor_a_x, double c_anchor_a_y) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Joint>(c_joint, "joint");
    const auto anchor_a = PrecisePoint{c_anchor_a_x, c_anchor_a_y};
    self.precise_set_anchor_a(anchor_a);
  });
}
int32_t jounce_joint_anchor_b(int32_t c_world, const int32_t c_joint[2], double c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Joint>(c_joint, "joint");
    give(c_result, self.precise_anchor_b());
  });
}
int32_t jounce_joint_set_anchor_b(int32_t c_world, const int32_t c_joint[2], double c_anchor_b_x, double c_anchor_b_y) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Joint>(c_joint, "joint");
    const auto anchor_b = PrecisePoint{c_anchor_b_x, c_anchor_b_y};
    self.precise_set_anchor_b(anchor_b);
  });
}
int32_t jounce_joint_set_local_anchors(int32_t c_world, const int32_t c_joint[2], float c_on_a_x, float c_on_a_y, float c_on_b_x, float c_on_b_y) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Joint>(c_joint, "joint");
    const auto on_a = Vec2{c_on_a_x, c_on_a_y};
    const auto on_b = Vec2{c_on_b_x, c_on_b_y};
    self.set_local_anchors(on_a, on_b);
  });
}
int32_t jounce_joint_angle(int32_t c_world, const int32_t c_joint[2], float* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Joint>(c_joint, "joint");
    give(c_result, self.angle());
  });
}
int32_t jounce_joint_angular_speed(int32_t c_world, const int32_t c_joint[2], float* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Joint>(c_joint, "joint");
    give(c_result, self.angular_speed());
  });
}
int32_t jounce_joint_translation(int32_t c_world, const int32_t c_joint[2], float* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Joint>(c_joint, "joint");
    give(c_result, self.translation());
  });
}
int32_t jounce_joint_speed(int32_t c_world, const int32_t c_joint[2], float* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Joint>(c_joint, "joint");
    give(c_result, self.speed());
  });
}
int32_t jounce_joint_force(int32_t c_world, const int32_t c_joint[2], float c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Joint>(c_joint, "joint");
    give(c_result, self.force());
  });
}
int32_t jounce_joint_torque(int32_t c_world, const int32_t c_joint[2], float* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Joint>(c_joint, "joint");
    give(c_result, self.torque());
  });
}
int32_t jounce_joint_spring(int32_t c_world, const int32_t c_joint[2], const double** c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Joint>(c_joint, "joint");
    host.results().give_row(c_result, self.spring());
  });
}
int32_t jounce_joint_set_spring(int32_t c_world, const int32_t c_joint[2], const double* c_changes, int32_t c_changes_size) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Joint>(c_joint, "joint");
    Reader changes_in(&host, c_changes, c_changes_size, "changes");
    const auto changes = Changes<Spring>(changes_in);
    self.set_spring(changes.over(self.spring().value_or(Spring{})));
  });
}
int32_t jounce_joint_remove_spring(int32_t c_world, const int32_t c_joint[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Joint>(c_joint, "joint");
    self.set_spring(std::nullopt);
  });
}
int32_t jounce_joint_set_linear_spring(int32_t c_world, const int32_t c_joint[2], const double* c_spring, int32_t c_spring_size) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Joint>(c_joint, "joint");
    Reader spring_in(&host, c_spring, c_spring_size, "spring");
    const auto spring = definition<Spring>(spring_in);
    self.set_linear_spring(spring);
  });
}
int32_t jounce_joint_remove_linear_spring(int32_t c_world, const int32_t c_joint[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Joint>(c_joint, "joint");
    self.set_linear_spring(std::nullopt);
  });
}
int32_t jounce_joint_limit(int32_t c_world, const int32_t c_joint[2], const double** c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Joint>(c_joint, "joint");
    host.results().give_row(c_result, self.limit());
  });
}
int32_t jounce_joint_set_limit(int32_t c_world, const int32_t c_joint[2], const double* c_changes, int32_t c_changes_size) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Joint>(c_joint, "joint");
    Reader changes_in(&host, c_changes, c_changes_size, "changes");
    const auto changes = Changes<Limit>(changes_in);
    self.set_limit(changes.over(self.limit().value_or(Limit{})));
  });
}
int32_t jounce_joint_remove_limit(int32_t c_world, const int32_t c_joint[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Joint>(c_joint, "joint");
    self.set_limit(std::nullopt);
  });
}
int32_t jounce_joint_motor(int32_t c_world, const int32_t c_joint[2], const double** c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Joint>(c_joint, "joint");
    host.results().give_row(c_result, self.motor());
  });
}
int32_t jounce_joint_set_motor(int32_t c_world, const int32_t c_joint[2], const double* c_changes, int32_t c_changes_size) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Joint>(c_joint, "joint");
    Reader changes_in(&host, c_changes, c_changes_size, "changes");
    const auto changes = Changes<Motor>(changes_in);
    self.set_motor(changes.over(self.motor().value_or(Motor{})));
  });
}
int32_t jounce_joint_remove_motor(int32_t c_world, const int32_t c_joint[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Joint>(c_joint, "joint");
    self.set_motor(std::nullopt);
  });
}
int32_t jounce_joint_strength(int32_t c_world, const int32_t c_joint[2], const double** c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Joint>(c_joint, "joint");
    host.results().give_row(c_result, self.strength());
  });
}
int32_t jounce_joint_set_strength(int32_t c_world, const int32_t c_joint[2], const double* c_changes, int32_t c_changes_size) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Joint>(c_joint, "joint");
    Reader changes_in(&host, c_changes, c_changes_size, "changes");
    const auto changes = Changes<Strength>(changes_in);
    self.set_strength(changes.over(self.strength()));
  });
}
int32_t jounce_joint_set_length(int32_t c_world, const int32_t c_joint[2], float c_length) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Joint>(c_joint, "joint");
    const auto length = float{c_length};
    self.set_length(length);
  });
}
int32_t jounce_joint_set_ratio(int32_t c_world, const int32_t c_joint[2], float c_ratio) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Joint>(c_joint, "joint");
    const auto ratio = float{c_ratio};
    self.set_ratio(ratio);
  });
}
int32_t jounce_joint_set_target(int32_t c_world, const int32_t c_joint[2], double c_target_x, double c_target_y) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Joint>(c_joint, "joint");
    const auto target = PrecisePoint{c_target_x, c_target_y};
    self.precise_set_target(target);
  });
}
int32_t jounce_joint_set_offset(int32_t c_world, const int32_t c_joint[2], float c_offset_x, float c_offset_y, float c_angle) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Joint>(c_joint, "joint");
    const auto offset = Vec2{c_offset_x, c_offset_y};
    const auto angle = float{c_angle};
    self.set_target(offset, angle);
  });
}
int32_t jounce_joint_set_max_force(int32_t c_world, const int32_t c_joint[2], float c_force) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Joint>(c_joint, "joint");
    const auto force = float{c_force};
    self.set_max_force(force);
  });
}
int32_t jounce_joint_set_max_torque(int32_t c_world, const int32_t c_joint[2], float c_torque) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Joint>(c_joint, "joint");
    const auto torque = float{c_torque};
    self.set_max_torque(torque);
  });
}
int32_t jounce_joint_collide_connected(int32_t c_world, const int32_t c_joint[2], bool* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Joint>(c_joint, "joint");
    give(c_result, self.collide_connected());
  });
}
int32_t jounce_joint_set_collide_connected(int32_t c_world, const int32_t c_joint[2], bool c_collide_connected) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Joint>(c_joint, "joint");
    const auto collide_connected = bool{c_collide_connected};
    self.set_collide_connected(collide_connected);
  });
}
int32_t jounce_joint_user_id(int32_t c_world, const int32_t c_joint[2], int32_t c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Joint>(c_joint, "joint");
    give(c_result, self.user_data());
  });
}
int32_t jounce_joint_set_user_id(int32_t c_world, const int32_t c_joint[2], int32_t c_user_id_low, int32_t c_user_id_high) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Joint>(c_joint, "joint");
    const auto user_id = bits_from(c_user_id_low, c_user_id_high);
    self.set_user_data(user_id);
  });
}
bool jounce_axis_valid(int32_t c_world, const int32_t c_axis[2]) { return is_valid<Axis>(c_world, c_axis); }
int32_t jounce_axis_set(int32_t c_world, const int32_t c_axis[2], float c_value) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Axis>(c_axis, "axis");
    const auto value = float{c_value};
    self.set(value);
  });
}
int32_t jounce_axis_value(int32_t c_world, const int32_t c_axis[2], float* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Axis>(c_axis, "axis");
    give(c_result, self.value());
  });
}
bool jounce_button_valid(int32_t c_world, const int32_t c_button[2]) { return is_valid<Button>(c_world, c_button); }
int32_t jounce_button_set(int32_t c_world, const int32_t c_button[2], bool c_down) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Button>(c_button, "button");
    const auto down = bool{c_down};
    self.set(down);
  });
}
int32_t jounce_button_down(int32_t c_world, const int32_t c_button[2], bool* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Button>(c_button, "button");
    give(c_result, self.down());
  });
}
bool jounce_character_valid(int32_t c_world, const int32_t c_character[2]) { return is_valid<Character>(c_world, c_character); }
int32_t jounce_character_destroy(int32_t c_world, const int32_t c_character[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Character>(c_character, "character");
    self.destroy();
  });
}
int32_t jounce_character_body(int32_t c_world, const int32_t c_character[2], int32_t c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Character>(c_character, "character");
    give(c_result, id_of(self.body()));
  });
}
int32_t jounce_character_shape(int32_t c_world, const int32_t c_character[2], int32_t c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Character>(c_character, "character");
    give(c_result, id_of(self.shape()));
  });
}
int32_t jounce_character_position(int32_t c_world, const int32_t c_character[2], double c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Character>(c_character, "character");
    give(c_result, self.body().precise_position());
  });
}
int32_t jounce_character_set_position(int32_t c_world, const int32_t c_character[2], double c_position_x, double c_position_y) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Character>(c_character, "character");
    const auto position = PrecisePoint{c_position_x, c_position_y};
    host.moving(self).precise_teleport(position);
  });
}
int32_t jounce_character_render_position(int32_t c_world, const int32_t c_character[2], double c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Character>(c_character, "character");
    give(c_result, self.body().precise_render_position());
  });
}
int32_t jounce_character_size(int32_t c_world, const int32_t c_character[2], float c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Character>(c_character, "character");
    give(c_result, self.size());
  });
}
int32_t jounce_character_resize(int32_t c_world, const int32_t c_character[2], float c_size_x, float c_size_y, bool* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Character>(c_character, "character");
    const auto size = Vec2{c_size_x, c_size_y};
    give(c_result, self.resize(size));
  });
}
int32_t jounce_character_up(int32_t c_world, const int32_t c_character[2], float c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Character>(c_character, "character");
    give(c_result, self.up());
  });
}
int32_t jounce_character_set_up(int32_t c_world, const int32_t c_character[2], float c_up_x, float c_up_y) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Character>(c_character, "character");
    const auto up = Vec2{c_up_x, c_up_y};
    self.set_up(up);
  });
}
int32_t jounce_character_right(int32_t c_world, const int32_t c_character[2], float c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Character>(c_character, "character");
    give(c_result, self.right());
  });
}
int32_t jounce_character_top_down(int32_t c_world, const int32_t c_character[2], bool* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Character>(c_character, "character");
    give(c_result, self.top_down());
  });
}
int32_t jounce_character_velocity(int32_t c_world, const int32_t c_character[2], float c_result[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Character>(c_character, "character");
    give(c_result, self.velocity());
  });
}
int32_t jounce_character_set_velocity(int32_t c_world, const int32_t c_character[2], float c_velocity_x, float c_velocity_y) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Character>(c_character, "character");
    const auto velocity = Vec2{c_velocity_x, c_velocity_y};
    self.set_velocity(velocity);
  });
}
int32_t jounce_character_mass(int32_t c_world, const int32_t c_character[2], float* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Character>(c_character, "character");
    give(c_result, self.mass());
  });
}
int32_t jounce_character_set_mass(int32_t c_world, const int32_t c_character[2], float c_mass) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Character>(c_character, "character");
    const auto mass = float{c_mass};
    self.set_mass(mass);
  });
}
int32_t jounce_character_push_force(int32_t c_world, const int32_t c_character[2], float* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Character>(c_character, "character");
    give(c_result, self.push_force());
  });
}
int32_t jounce_character_set_push_force(int32_t c_world, const int32_t c_character[2], float c_push_force) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Character>(c_character, "character");
    const auto push_force = float{c_push_force};
    self.set_push_force(push_force);
  });
}
int32_t jounce_character_gravity_scale(int32_t c_world, const int32_t c_character[2], float* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Character>(c_character, "character");
    give(c_result, self.gravity_scale());
  });
}
int32_t jounce_character_set_gravity_scale(int32_t c_world, const int32_t c_character[2], float c_gravity_scale) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Character>(c_character, "character");
    const auto gravity_scale = float{c_gravity_scale};
    self.set_gravity_scale(gravity_scale);
  });
}
int32_t jounce_character_move(int32_t c_world, const int32_t c_character[2], float c_movement_x, float c_movement_y) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Character>(c_character, "character");
    const auto movement = Vec2{c_movement_x, c_movement_y};
    self.move(movement);
  });
}
int32_t jounce_character_try_move(int32_t c_world, const int32_t c_character[2], float c_movement_x, float c_movement_y, const double** c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Character>(c_character, "character");
    const auto movement = Vec2{c_movement_x, c_movement_y};
    host.results().give_row(c_result, self.try_move(movement));
  });
}
int32_t jounce_character_drop_through(int32_t c_world, const int32_t c_character[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Character>(c_character, "character");
    self.drop_through();
  });
}
int32_t jounce_character_grounded(int32_t c_world, const int32_t c_character[2], bool* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Character>(c_character, "character");
    give(c_result, self.grounded());
  });
}
int32_t jounce_character_ground(int32_t c_world, const int32_t c_character[2], const double** c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Character>(c_character, "character");
    host.results().give_row(c_result, self.ground());
  });
}
int32_t jounce_character_wall(int32_t c_world, const int32_t c_character[2], const double** c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Character>(c_character, "character");
    host.results().give_row(c_result, self.wall());
  });
}
int32_t jounce_character_ceiling(int32_t c_world, const int32_t c_character[2], const double** c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Character>(c_character, "character");
    host.results().give_row(c_result, self.ceiling());
  });
}
int32_t jounce_character_crushed(int32_t c_world, const int32_t c_character[2], bool* c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Character>(c_character, "character");
    give(c_result, self.crushed());
  });
}
int32_t jounce_character_status(int32_t c_world, const int32_t c_character[2], const double** c_result) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    require(c_result, "result");
    const auto self = host.live<Character>(c_character, "character");
    host.results().give_row(c_result, status_of(self));
  });
}
int32_t jounce_character_start_run(int32_t c_world, const int32_t c_character[2], const int32_t c_stick[2], const double* c_def, int32_t c_def_size) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Character>(c_character, "character");
    const auto stick = host.live<Axis>(c_stick, "stick");
    Reader def_in(&host, c_def, c_def_size, "def");
    const auto def = definition<RunDef>(def_in);
    start(self, movement::run, stick, checked(def));
  });
}
int32_t jounce_character_start_jump(int32_t c_world, const int32_t c_character[2], const int32_t c_button[2], const double* c_def, int32_t c_def_size) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Character>(c_character, "character");
    const auto button = host.live<Button>(c_button, "button");
    Reader def_in(&host, c_def, c_def_size, "def");
    const auto def = definition<JumpDef>(def_in);
    start(self, movement::jump, button, checked(def));
  });
}
int32_t jounce_character_start_wall_slide(int32_t c_world, const int32_t c_character[2], const int32_t c_stick[2], const double* c_def, int32_t c_def_size) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Character>(c_character, "character");
    const auto stick = host.live<Axis>(c_stick, "stick");
    Reader def_in(&host, c_def, c_def_size, "def");
    const auto def = definition<WallDef>(def_in);
    start(self, movement::wall_slide, stick, checked(def));
  });
}
int32_t jounce_character_start_wall_jump(int32_t c_world, const int32_t c_character[2], const int32_t c_button[2], const double* c_def, int32_t c_def_size) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Character>(c_character, "character");
    const auto button = host.live<Button>(c_button, "button");
    Reader def_in(&host, c_def, c_def_size, "def");
    const auto def = definition<WallDef>(def_in);
    start(self, movement::wall_jump, button, checked(def));
  });
}
int32_t jounce_character_start_dash(int32_t c_world, const int32_t c_character[2], const int32_t c_button[2], const double* c_def, int32_t c_def_size) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Character>(c_character, "character");
    const auto button = host.live<Button>(c_button, "button");
    Reader def_in(&host, c_def, c_def_size, "def");
    const auto def = definition<DashDef>(def_in);
    start(self, movement::dash, button, checked(def));
  });
}
int32_t jounce_character_start_crouch(int32_t c_world, const int32_t c_character[2], const int32_t c_button[2], const double* c_def, int32_t c_def_size) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Character>(c_character, "character");
    const auto button = host.live<Button>(c_button, "button");
    Reader def_in(&host, c_def, c_def_size, "def");
    const auto def = definition<CrouchDef>(def_in);
    start(self, movement::crouch, button, checked(def));
  });
}
int32_t jounce_character_start_drop_through(int32_t c_world, const int32_t c_character[2], const int32_t c_button[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Character>(c_character, "character");
    const auto button = host.live<Button>(c_button, "button");
    start(self, movement::drop_through, button);
  });
}
int32_t jounce_character_start_ladder(int32_t c_world, const int32_t c_character[2], const int32_t c_stick_x[2], const int32_t c_stick_y[2], const int32_t c_leap[2], const double* c_def, int32_t c_def_size) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Character>(c_character, "character");
    const auto stick_x = host.live<Axis>(c_stick_x, "stick_x");
    const auto stick_y = host.live<Axis>(c_stick_y, "stick_y");
    const auto leap = host.live<Button>(c_leap, "leap");
    Reader def_in(&host, c_def, c_def_size, "def");
    const auto def = definition<LadderDef>(def_in);
    start(self, movement::ladder, Stick{stick_x, stick_y}, leap, checked(def));
  });
}
int32_t jounce_character_start_swim(int32_t c_world, const int32_t c_character[2], const int32_t c_stick_x[2], const int32_t c_stick_y[2], const int32_t c_leap[2], const double* c_def, int32_t c_def_size) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Character>(c_character, "character");
    const auto stick_x = host.live<Axis>(c_stick_x, "stick_x");
    const auto stick_y = host.live<Axis>(c_stick_y, "stick_y");
    const auto leap = host.live<Button>(c_leap, "leap");
    Reader def_in(&host, c_def, c_def_size, "def");
    const auto def = definition<SwimDef>(def_in);
    start(self, movement::swim, Stick{stick_x, stick_y}, leap, checked(def));
  });
}
int32_t jounce_character_start_ledge(int32_t c_world, const int32_t c_character[2], const int32_t c_stick_x[2], const int32_t c_stick_y[2], const int32_t c_leap[2], const double* c_def, int32_t c_def_size) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Character>(c_character, "character");
    const auto stick_x = host.live<Axis>(c_stick_x, "stick_x");
    const auto stick_y = host.live<Axis>(c_stick_y, "stick_y");
    const auto leap = host.live<Button>(c_leap, "leap");
    Reader def_in(&host, c_def, c_def_size, "def");
    const auto def = definition<LedgeDef>(def_in);
    start(self, movement::ledge, Stick{stick_x, stick_y}, leap, checked(def));
  });
}
int32_t jounce_character_start_rope_swing(int32_t c_world, const int32_t c_character[2], const int32_t c_stick_x[2], const int32_t c_stick_y[2], const int32_t c_leap[2], const double* c_def, int32_t c_def_size) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Character>(c_character, "character");
    const auto stick_x = host.live<Axis>(c_stick_x, "stick_x");
    const auto stick_y = host.live<Axis>(c_stick_y, "stick_y");
    const auto leap = host.live<Button>(c_leap, "leap");
    Reader def_in(&host, c_def, c_def_size, "def");
    const auto def = definition<SwingDef>(def_in);
    start(self, movement::rope_swing, Stick{stick_x, stick_y}, leap, checked(def));
  });
}
int32_t jounce_character_start_carry(int32_t c_world, const int32_t c_character[2], const int32_t c_button[2], const double* c_def, int32_t c_def_size) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Character>(c_character, "character");
    const auto button = host.live<Button>(c_button, "button");
    Reader def_in(&host, c_def, c_def_size, "def");
    const auto def = definition<CarryDef>(def_in);
    start(self, movement::carry, button, checked(def));
  });
}
int32_t jounce_character_start_top_down(int32_t c_world, const int32_t c_character[2], const int32_t c_stick_x[2], const int32_t c_stick_y[2], const double* c_def, int32_t c_def_size) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Character>(c_character, "character");
    const auto stick_x = host.live<Axis>(c_stick_x, "stick_x");
    const auto stick_y = host.live<Axis>(c_stick_y, "stick_y");
    Reader def_in(&host, c_def, c_def_size, "def");
    const auto def = definition<TopDownDef>(def_in);
    start(self, movement::top_down, Stick{stick_x, stick_y}, checked(def));
  });
}
int32_t jounce_character_start_animate(int32_t c_world, const int32_t c_character[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Character>(c_character, "character");
    start(self, movement::animate);
  });
}
int32_t jounce_character_knock_back(int32_t c_world, const int32_t c_character[2], float c_velocity_x, float c_velocity_y, const double* c_def, int32_t c_def_size) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Character>(c_character, "character");
    const auto velocity = Vec2{c_velocity_x, c_velocity_y};
    Reader def_in(&host, c_def, c_def_size, "def");
    const auto def = definition<KnockbackDef>(def_in);
    knock_back(self, velocity, checked(def));
  });
}
int32_t jounce_character_hit_stop(int32_t c_world, const int32_t c_character[2], float c_duration) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Character>(c_character, "character");
    const auto duration = Seconds{c_duration};
    stop_for(self, duration);
  });
}
int32_t jounce_character_stop_moves(int32_t c_world, const int32_t c_character[2]) {
  return attempt_in(c_world, __func__, [&](Host& host) {
    const auto self = host.live<Character>(c_character, "character");
    cancel_scripts(self);
  });
}
}

}  // namespace jounce::flat
