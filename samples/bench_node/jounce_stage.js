import { World } from "jounce";

export class JounceStage {
  bodies = [];

  constructor(settings) {
    this.world = new World(settings);
  }
  addBody(def) {
    this.bodies.push(this.world.addBody(def));
  }
  addShape(body, geometry, def) {
    this.bodies[body].addShape(geometry, def);
  }
  addLoop(body, points, material) {
    this.bodies[body].addChain({ points, loop: true }, { material });
  }
  addHinge(a, b, hinge) {
    this.world.addJoint({
      type: "revolute",
      bodyA: this.bodies[a],
      bodyB: this.bodies[b],
      ...hinge,
    });
  }
  destroy(body) {
    this.bodies[body].destroy();
    delete this.bodies[body];
  }
  moveTo(body, position) {
    this.bodies[body].moveTo(position);
  }
  step() {
    this.world.step();
  }
  heights() {
    return this.bodies.map((body) => body.position.y);
  }
  free() {
    this.world.destroy();
  }
}
