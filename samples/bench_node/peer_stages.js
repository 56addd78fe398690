// The measured scenes in the peers, at their default settings. Their bodies all begin upright.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const stepTime = 1 / 60;
const minus = (a, b) => ({ x: a.x - b.x, y: a.y - b.y });
const cornersOf = (shape) => shape.points ?? [shape.a, shape.b, shape.c];

const rapierStage = (R) =>
  class {
    bodies = [];

    constructor(settings) {
      this.world = new R.World(settings.gravity);
      this.allowSleep = settings.allowSleep;
    }
    addBody({ type, position, velocity, angularVelocity, allowSleep, sleeping }) {
      const kinematic = angularVelocity === 0 ? "kinematicPositionBased" : "kinematicVelocityBased";
      const desc = R.RigidBodyDesc[type === "kinematic" ? kinematic : type]()
        .setTranslation(position.x, position.y)
        .setLinvel(velocity.x, velocity.y)
        .setAngvel(angularVelocity)
        .setCanSleep(allowSleep && this.allowSleep)
        .setSleeping(sleeping);
      this.bodies.push(this.world.createRigidBody(desc));
    }
    static #collider(shape) {
      const { type, radius, size, center, angle } = shape;
      const flat = (points) => new Float32Array(points.flatMap(({ x, y }) => [x, y]));
      const placed = (desc, turn) => desc.setTranslation(center.x, center.y).setRotation(turn);
      if (type === "circle") return placed(R.ColliderDesc.ball(radius), 0);
      if (type === "capsule")
        return placed(R.ColliderDesc.capsule(shape.length / 2, radius), angle - Math.PI / 2);
      if (type === "segment") return R.ColliderDesc.segment(shape.from, shape.to);
      if (type === "loop") return R.ColliderDesc.polyline(flat([...shape.points, shape.points[0]]));
      if (type !== "box") return R.ColliderDesc.convexHull(flat(cornersOf(shape)));
      const half = [size.x / 2 - radius, size.y / 2 - radius];
      return placed(
        radius > 0 ? R.ColliderDesc.roundCuboid(...half, radius) : R.ColliderDesc.cuboid(...half),
        angle,
      );
    }
    addShape(body, shape, { density = 0, material, filter = { category: 1, mask: -1, group: 0 } }) {
      // It has no groups, so each negative one takes a category of its own, above the scenes' two.
      const own = filter.group < 0 ? 2 << -filter.group : 0;
      const desc = this.constructor
        .#collider(shape)
        .setDensity(density)
        .setFriction(material.friction)
        .setRestitution(material.restitution)
        .setCollisionGroups(((own || filter.category) << 16) | (filter.mask & ~own & 0xffff));
      this.world.createCollider(desc, this.bodies[body]);
    }
    addLoop(body, points, material) {
      this.addShape(body, { type: "loop", points }, { material });
    }
    addHinge(a, b, { anchor, spring, limit, motor }) {
      const ends = [this.bodies[a], this.bodies[b]];
      const data = R.JointData.revolute(...ends.map((end) => minus(anchor, end.translation())));
      const joint = this.world.createImpulseJoint(data, ...ends, true);
      joint.setContactsEnabled(false);
      if (limit) joint.setLimits(limit.lower, limit.upper);
      // Its one motor is either the spring or a drive that is too strong to stall.
      const rate = 2 * Math.PI * (spring?.hertz ?? 0);
      if (spring) joint.configureMotorPosition(0, rate * rate, 2 * spring.dampingRatio * rate);
      else if (motor) joint.configureMotorVelocity(motor.speed, 1e6);
    }
    destroy(body) {
      this.world.removeRigidBody(this.bodies[body]);
      delete this.bodies[body];
    }
    moveTo(body, position) {
      this.bodies[body].setNextKinematicTranslation(position);
    }
    step() {
      this.world.step();
    }
    heights() {
      return this.bodies.map((body) => body.translation().y);
    }
    free() {
      this.world.free();
    }
  };

const box2dStage = (B) =>
  class {
    bodies = [];
    /** Its objects must be deleted by hand, which is left until the scene is over. */
    #made = [];

    #own(object, fields) {
      this.#made.push(object);
      return Object.assign(object, fields);
    }
    #vec({ x, y }) {
      return this.#own(new B.b2Vec2(x, y));
    }
    #frame(point) {
      return this.#own(new B.b2Transform(), { p: this.#vec(point), q: this.#own(B.b2MakeRot(0)) });
    }

    constructor({ gravity, allowSleep }) {
      const def = { gravity: this.#vec(gravity), enableSleep: allowSleep };
      this.world = B.b2CreateWorld(this.#own(B.b2DefaultWorldDef(), def));
    }
    addBody({ type, position, velocity, angularVelocity, allowSleep, sleeping }) {
      const def = this.#own(B.b2DefaultBodyDef(), {
        type: B.b2BodyType[`b2_${type === "fixed" ? "static" : type}Body`],
        position: this.#vec(position),
        linearVelocity: this.#vec(velocity),
        angularVelocity,
        enableSleep: allowSleep,
        isAwake: !sleeping,
      });
      this.bodies.push(B.b2CreateBody(this.world, def));
    }
    #geometry(shape) {
      const { type, radius, size, center, angle } = shape;
      if (type === "circle")
        return ["Circle", this.#own(new B.b2Circle(), { center: this.#vec(center), radius })];
      if (type === "segment") {
        const ends = { point1: this.#vec(shape.from), point2: this.#vec(shape.to) };
        return ["Segment", this.#own(new B.b2Segment(), ends)];
      }
      if (type === "capsule") {
        const end = (along) =>
          this.#vec({
            x: center.x + along * Math.cos(angle),
            y: center.y + along * Math.sin(angle),
          });
        const ends = { center1: end(-shape.length / 2), center2: end(shape.length / 2), radius };
        return ["Capsule", this.#own(new B.b2Capsule(), ends)];
      }
      if (type === "box") {
        const place = [this.#vec(center), this.#own(B.b2MakeRot(angle))];
        return [
          "Polygon",
          this.#own(
            B.b2MakeOffsetRoundedBox(size.x / 2 - radius, size.y / 2 - radius, ...place, radius),
          ),
        ];
      }
      const hull = this.#own(B.b2ComputeHull(cornersOf(shape).map((point) => this.#vec(point))));
      return ["Polygon", this.#own(B.b2MakePolygon(hull, 0))];
    }
    addShape(body, shape, { density, material, filter }) {
      const def = this.#own(B.b2DefaultShapeDef(), { density });
      def.material = Object.assign(def.material, material);
      def.filter = Object.assign(def.filter, {
        categoryBits: filter.category,
        maskBits: filter.mask >>> 0,
        groupIndex: filter.group,
      });
      const [kind, geometry] = this.#geometry(shape);
      B[`b2Create${kind}Shape`](this.bodies[body], def, geometry);
    }
    addLoop(body, points, material) {
      const def = this.#own(B.b2DefaultChainDef(), { isLoop: true });
      def.SetPoints(points.map((point) => this.#vec(point)));
      def.SetMaterials([this.#own(B.b2DefaultSurfaceMaterial(), material)]);
      B.b2CreateChain(this.bodies[body], def);
    }
    addHinge(a, b, { anchor, spring, limit, motor }) {
      const frameOn = (body) =>
        this.#frame(minus(anchor, this.#own(B.b2Body_GetPosition(this.bodies[body]))));
      const def = this.#own(B.b2DefaultRevoluteJointDef(), {
        ...(spring && { enableSpring: true, ...spring }),
        ...(limit && { enableLimit: true, lowerAngle: limit.lower, upperAngle: limit.upper }),
        ...(motor && {
          enableMotor: true,
          motorSpeed: motor.speed,
          maxMotorTorque: motor.maxForce,
        }),
      });
      def.base = Object.assign(def.base, {
        bodyIdA: this.bodies[a],
        bodyIdB: this.bodies[b],
        localFrameA: frameOn(a),
        localFrameB: frameOn(b),
      });
      B.b2CreateRevoluteJoint(this.world, def);
    }
    destroy(body) {
      B.b2DestroyBody(this.bodies[body]);
      delete this.bodies[body];
    }
    moveTo(body, position) {
      B.b2Body_SetTargetTransform(this.bodies[body], this.#frame(position), stepTime);
    }
    step() {
      B.b2World_Step(this.world, stepTime, 4);
    }
    heights() {
      return this.bodies.map((body) => this.#own(B.b2Body_GetPosition(body)).y);
    }
    free() {
      B.b2DestroyWorld(this.world);
      for (const object of this.#made) object.delete();
    }
  };

const peers = {
  "@dimforge/rapier2d-simd-compat": async (module) => (await module.init(), rapierStage(module)),
  "box2d3-wasm": async (module) => box2dStage(await module.default({ pthreadCount: 0 })),
};

/** Those that npm has installed in a folder. */
export async function loadPeers(folder) {
  const found = [];
  for (const [name, makeStage] of Object.entries(peers)) {
    const home = join(folder, "node_modules", name);
    if (!existsSync(home)) continue;
    const { version, exports } = JSON.parse(readFileSync(join(home, "package.json"), "utf8"));
    const entry = exports["."].import;
    const module = await import(pathToFileURL(join(home, entry.default ?? entry)));
    found.push({ name: `${name.split("/").at(-1)} ${version}`, Stage: await makeStage(module) });
  }
  return found;
}
