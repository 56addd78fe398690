import assert from "node:assert/strict";
import { init, JounceError, World } from "jounce";

await init();

export const at = (x, y) => ({ x, y });
export const circle = { type: "circle", radius: 0.5 };

/** A world, destroyed after the test, with a floor whose top is at y = 0. */
export function stage(test, def) {
  const world = new World(def);
  test.after(() => world.valid && world.destroy());
  const floor = world.addBody({ type: "fixed" });
  floor.addShape({ type: "box", size: at(40, 2), center: at(0, -1) });
  const addBall = (x, y, options) => {
    const ball = world.addBody({ position: at(x, y), ...options });
    ball.addShape(circle);
    return ball;
  };
  const run = (steps, options) => {
    for (let i = 0; i < steps; ++i) world.step(options);
  };
  return { world, floor, addBall, run };
}

export function near(value, expected, tolerance) {
  assert.ok(Math.abs(value - expected) <= tolerance, `${value} should be ${expected}`);
}

export function refuses(work, message, status = "badArgument") {
  assert.throws(work, (error) => {
    assert.ok(error instanceof JounceError, error);
    assert.match(error.message, message);
    return error.status === status;
  });
}
