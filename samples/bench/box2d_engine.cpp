// The measured scenes in Box2D, with its default settings.
module;
#include <box2d/box2d.h>
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <variant>
#include <vector>
module bench;

import jounce;
import scenes;

namespace bench {
namespace {

constexpr float step_time = 1.0f / 60;

b2Vec2 to_peer(Vec2 v) { return {v.x, v.y}; }
b2Rot to_peer(Rotation r) { return {r.cos, r.sin}; }

class Box2dEngine final : public Engine, scenes::Stage {
 public:
  explicit Box2dEngine(const WorldDef& def) : substeps_(def.substeps) {
    // It logs each body of each step of a structure that has blown up, which would bury the tables.
    b2SetLogFcn([](const char*) {});
    b2WorldDef settings = b2DefaultWorldDef();
    settings.gravity = to_peer(def.gravity);
    settings.enableSleep = def.allow_sleep;
    settings.workerCount = def.threads;
    world_ = b2CreateWorld(&settings);
  }
  ~Box2dEngine() override { b2DestroyWorld(world_); }

  scenes::Stage& stage() override { return *this; }

  std::size_t raycast(const Ray& ray) override {
    return b2World_CastRayClosest(world_, to_peer(ray.origin),
                                  to_peer(ray.direction * ray.max_distance), b2DefaultQueryFilter())
                   .hit
               ? 1
               : 0;
  }

  std::size_t cast_circle(float radius, const Ray& ray) override {
    const b2Vec2 center{};
    const b2ShapeProxy circle = b2MakeProxy(&center, 1, radius);
    std::size_t found = 0;
    const auto closest = [](b2ShapeId, b2Vec2, b2Vec2, float fraction, void* count) {
      *static_cast<std::size_t*>(count) = 1;
      return fraction;
    };
    b2World_CastShape(world_, to_peer(ray.origin), &circle,
                      to_peer(ray.direction * ray.max_distance), b2DefaultQueryFilter(), closest,
                      &found);
    return found;
  }

  std::size_t overlap(const Aabb& box) override {
    found_.clear();
    const auto collect = [](b2ShapeId shape, void* list) {
      static_cast<std::vector<b2ShapeId>*>(list)->push_back(shape);
      return true;
    };
    b2World_OverlapAABB(world_, {}, {to_peer(box.min), to_peer(box.max)}, b2DefaultQueryFilter(),
                        collect, &found_);
    return found_.size();
  }

  std::size_t save() override {
    if (image_.empty())
      image_.resize(2 * static_cast<std::size_t>(b2World_Snapshot(world_, nullptr, 0)));
    image_size_ = b2World_Snapshot(world_, image_.data(), static_cast<int>(image_.size()));
    return image_size_;
  }
  void restore() override { b2World_Restore(world_, image_.data(), image_size_); }

 private:
  int add_body(const BodyDef& def) override {
    b2BodyDef body = b2DefaultBodyDef();
    body.type = def.type == BodyType::fixed       ? b2_staticBody
                : def.type == BodyType::kinematic ? b2_kinematicBody
                                                  : b2_dynamicBody;
    body.position = to_peer(def.position);
    body.rotation = to_peer(Rotation::from_angle(def.angle));
    body.linearDamping = def.linear_damping;
    body.angularDamping = def.angular_damping;
    body.linearVelocity = to_peer(def.velocity);
    body.angularVelocity = def.angular_velocity;
    body.motionLocks.angularZ = def.fixed_rotation;
    body.isBullet = def.bullet;
    body.enableSleep = def.allow_sleep;
    body.isAwake = !def.sleeping;
    bodies_.push_back(b2CreateBody(world_, &body));
    return body_count() - 1;
  }

  void add_shape(int body, const Geometry& geometry, const ShapeDef& def) override {
    b2ShapeDef shape = b2DefaultShapeDef();
    shape.density = def.density;
    shape.material.friction = def.material.friction;
    shape.material.restitution = def.material.restitution;
    shape.filter = {def.filter.category, def.filter.mask, def.filter.group};
    const Convex convex(geometry);
    const auto [corners, radius] = convex.view();
    const b2Vec2 first = to_peer(corners.front().point);
    const b2Vec2 last = to_peer(corners.back().point);
    if (corners.size() == 1) {
      const b2Circle circle{first, radius};
      b2CreateCircleShape(bodies_[body], &shape, &circle);
    } else if (corners.size() == 2 && radius > 0) {
      const b2Capsule capsule{first, last, radius};
      b2CreateCapsuleShape(bodies_[body], &shape, &capsule);
    } else if (corners.size() == 2) {
      const b2Segment segment{first, last};
      b2CreateSegmentShape(bodies_[body], &shape, &segment);
    } else {
      b2Hull hull{};
      for (const Corner& corner : corners) hull.points[hull.count++] = to_peer(corner.point);
      const b2Polygon polygon = b2MakePolygon(&hull, radius);
      b2CreatePolygonShape(bodies_[body], &shape, &polygon);
    }
  }

  void add_loop(int body, const Points& points, const Material& material) override {
    std::vector<b2Vec2> ring;
    for (const Vec2 point : points) ring.push_back(to_peer(point));
    b2SurfaceMaterial surface = b2DefaultSurfaceMaterial();
    surface.friction = material.friction;
    b2ChainDef chain = b2DefaultChainDef();
    chain.points = ring.data();
    chain.count = static_cast<int>(ring.size());
    chain.materials = &surface;
    chain.materialCount = 1;
    chain.isLoop = true;
    b2CreateChain(bodies_[body], &chain);
  }

  /// Both frames start with their x along `axis`, so the joint's angle is 0 as the bodies stand.
  void attach(b2JointDef& joint, int a, int b, Vec2 anchor_a, Vec2 anchor_b,
              Vec2 axis = {1, 0}) const {
    const auto frame = [&](int body, Vec2 anchor) {
      const Transform place = pose(body);
      return b2Transform{to_peer(place.to_local(anchor)),
                         to_peer(inverse(place.rotation) * Rotation{axis.x, axis.y})};
    };
    joint.bodyIdA = bodies_[a];
    joint.bodyIdB = bodies_[b];
    joint.localFrameA = frame(a, anchor_a);
    joint.localFrameB = frame(b, anchor_b);
  }

  void add_hinge(const scenes::Hinge& hinge) override {
    b2RevoluteJointDef joint = b2DefaultRevoluteJointDef();
    attach(joint.base, hinge.a, hinge.b, hinge.anchor, hinge.anchor);
    if (hinge.spring) {
      joint.enableSpring = true;
      joint.hertz = hinge.spring->hertz;
      joint.dampingRatio = hinge.spring->damping_ratio;
    }
    if (hinge.limit) {
      joint.enableLimit = true;
      joint.lowerAngle = hinge.limit->lower;
      joint.upperAngle = hinge.limit->upper;
    }
    if (hinge.motor) {
      joint.enableMotor = true;
      joint.motorSpeed = hinge.motor->speed;
      joint.maxMotorTorque = hinge.motor->max_force;
    }
    joints_.push_back(b2CreateRevoluteJoint(world_, &joint));
  }

  void add_weld(const scenes::Weld& weld) override {
    b2WeldJointDef joint = b2DefaultWeldJointDef();
    attach(joint.base, weld.a, weld.b, weld.anchor, weld.anchor);
    joints_.push_back(b2CreateWeldJoint(world_, &joint));
  }

  void add_rod(const scenes::Rod& rod) override {
    b2DistanceJointDef joint = b2DefaultDistanceJointDef();
    attach(joint.base, rod.a, rod.b, rod.anchor_a, rod.anchor_b);
    joint.length = distance(rod.anchor_a, rod.anchor_b);
    if (rod.slack) {
      // A spring of no stiffness frees the length, up to the limit.
      joint.enableSpring = true;
      joint.hertz = 0;
      joint.enableLimit = true;
      joint.maxLength = joint.length + *rod.slack;
    }
    joints_.push_back(b2CreateDistanceJoint(world_, &joint));
  }

  void add_slider(const scenes::Slider& slider) override {
    b2PrismaticJointDef joint = b2DefaultPrismaticJointDef();
    attach(joint.base, slider.a, slider.b, slider.anchor, slider.anchor, slider.axis);
    if (slider.limit) {
      joint.enableLimit = true;
      joint.lowerTranslation = slider.limit->lower;
      joint.upperTranslation = slider.limit->upper;
    }
    if (slider.motor) {
      joint.enableMotor = true;
      joint.motorSpeed = slider.motor->speed;
      joint.maxMotorForce = slider.motor->max_force;
    }
    joints_.push_back(b2CreatePrismaticJoint(world_, &joint));
  }

  void add_wheel(const scenes::Wheel& wheel) override {
    b2WheelJointDef joint = b2DefaultWheelJointDef();
    attach(joint.base, wheel.a, wheel.b, wheel.anchor, wheel.anchor, wheel.axis);
    joint.enableSpring = true;
    joint.hertz = wheel.spring.hertz;
    joint.dampingRatio = wheel.spring.damping_ratio;
    if (wheel.limit) {
      joint.enableLimit = true;
      joint.lowerTranslation = wheel.limit->lower;
      joint.upperTranslation = wheel.limit->upper;
    }
    if (wheel.motor) {
      joint.enableMotor = true;
      joint.motorSpeed = wheel.motor->speed;
      joint.maxMotorTorque = wheel.motor->max_force;
    }
    joints_.push_back(b2CreateWheelJoint(world_, &joint));
  }

  void apply_force(int body, Vec2 force) override {
    b2Body_ApplyForceToCenter(bodies_[body], to_peer(force), true);
  }

  void set_mass(int body, float mass) override {
    b2MassData data = b2Body_GetMassData(bodies_[body]);
    data.rotationalInertia *= mass / data.mass;
    data.mass = mass;
    b2Body_SetMassData(bodies_[body], data);
  }

  void destroy(int body) override { b2DestroyBody(bodies_[body]); }
  void move_to(int body, Vec2 position) override {
    b2Body_SetTargetTransform(bodies_[body], {to_peer(position), b2Rot_identity}, step_time, true);
  }
  void step() override {
    count_step(seconds_of([this] { b2World_Step(world_, step_time, substeps_); }));
  }
  [[nodiscard]] int body_count() const override { return static_cast<int>(bodies_.size()); }
  [[nodiscard]] bool exists(int body) const override { return b2Body_IsValid(bodies_[body]); }
  [[nodiscard]] float spin(int body) const override {
    return b2Body_GetAngularVelocity(bodies_[body]);
  }

  [[nodiscard]] Transform pose(int body) const override {
    const auto place = b2Body_GetTransform(bodies_[body]);
    return {{place.p.x, place.p.y}, {place.q.c, place.q.s}};
  }

  [[nodiscard]] Vec2 velocity(int body) const override {
    const b2Vec2 v = b2Body_GetLinearVelocity(bodies_[body]);
    return {v.x, v.y};
  }

  [[nodiscard]] MassProperties mass(int body) const override {
    const b2MassData data = b2Body_GetMassData(bodies_[body]);
    return {data.mass, {data.center.x, data.center.y}, data.rotationalInertia};
  }

  // Its colours hold the awake joints too.
  [[nodiscard]] scenes::Census census() const override {
    const b2Counters counters = b2World_GetCounters(world_);
    const auto is_awake = [](b2JointId joint) {
      return b2Joint_IsValid(joint) &&
             (b2Body_IsAwake(b2Joint_GetBodyA(joint)) || b2Body_IsAwake(b2Joint_GetBodyB(joint)));
    };
    auto constraints = -std::ranges::count_if(joints_, is_awake);
    for (const int count : counters.colorCounts) constraints += count;
    return {static_cast<std::size_t>(b2World_GetAwakeBodyCount(world_)),
            static_cast<std::size_t>(constraints)};
  }

  int substeps_;
  b2WorldId world_{};
  std::vector<b2BodyId> bodies_;
  std::vector<b2JointId> joints_;
  std::vector<b2ShapeId> found_;
  std::vector<std::uint8_t> image_;
  int image_size_ = 0;
};

}  // namespace

std::unique_ptr<Engine> make_box2d(const WorldDef& def) {
  return std::make_unique<Box2dEngine>(def);
}

}  // namespace bench
