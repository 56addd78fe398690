import assert from "node:assert/strict";
import { test } from "node:test";
import * as jounce from "jounce";
import { at, circle, near, refuses, stage } from "./support.js";

test("bad arguments are named, and change nothing", (t) => {
  const { world, floor, addBall } = stage(t);
  const ball = addBall(0, 3);
  const other = stage(t);
  const before = world.stateHash();
  refuses(() => world.addBody({ postion: at(0, 0) }), /def has no option "postion"; it has type, /);
  refuses(() => world.addBody({ position: [1, 2] }), /def.position is an array; it must be an obj/);
  refuses(() => world.addBody({ type: "static" }), /"static"; it must be one of \["fixed"/);
  refuses(() => world.addBody({ mass: NaN }), /mass/);
  refuses(() => world.addBody({ angle: null }), /def.angle is null/);
  refuses(() => world.addBody({ name: "x".repeat(64) }), /name/);
  refuses(() => world.addBody({ toString: 1 }), /no option "toString"/);
  refuses(() => ball.addShape({ type: "circle" }), /geometry.radius is undefined/);
  refuses(() => ball.addShape({ radius: 1 }), /geometry.type is undefined/);
  refuses(() => ball.addShape(circle, { material: { friction: "1" } }), /def.material.friction/);
  refuses(() => ball.addShape(circle, { filter: { mask: 2 ** 60 } }), /safe integer/);
  refuses(() => ball.addChain({ points: [at(0, 0), { x: 1 }] }), /chain.points\[1\]/);
  refuses(() => (ball.dominance = 2 ** 32), /32-bit integer/);
  refuses(() => (ball.enabled = 0), /true or false/);
  refuses(() => (ball.velocity = at(Infinity, 0)), /velocity/);
  refuses(() => ball.addTag("a\0b"), /NUL/);
  refuses(
    () => world.addJoint({ type: "weld", bodyA: floor, bodyB: other.floor }),
    /another world/,
  );
  refuses(() => world.bodycast(ball.shapes()[0], at(1, 0)), /class Body/);
  refuses(() => world.restore(other.world.snapshot()), /another world/);
  refuses(() => world.load(world.save().subarray(0, 40)), /load/);
  refuses(() => world.load("save"), /Uint8Array/);
  refuses(() => world.on("collide", () => {}), /"contactBegan"/);
  refuses(() => world.advance(NaN), /seconds/);
  assert.equal(world.stateHash(), before);
});

test("every property can be read, and takes back what it gives", (t) => {
  const { world, floor, addBall, run } = stage(t);
  const ball = addBall(0, 3, { name: "bålle 🎈", userId: -1 });
  const handles = [world, ball, ball.shapes()[0], world.addCharacter({ position: at(5, 1) })];
  handles.push(world.addJoint({ type: "wheel", bodyA: floor, bodyB: ball, anchor: at(0, 3) }));
  handles.push(floor.addTileGrid({ columns: 1, rows: 1 }), world.addAxis(), world.addButton());
  run(20);
  let settable = 0;
  for (const handle of [...handles, world.snapshot()]) {
    const own = Object.getPrototypeOf(handle === world ? jounce.World.prototype : handle);
    for (const [name, { get, set }] of Object.entries(Object.getOwnPropertyDescriptors(own))) {
      if (!get) continue;
      const value = handle[name];
      assert.notEqual(value, undefined, name);
      if (!set) continue;
      handle[name] = value;
      if (typeof value.x === "number") near(handle[name].y, value.y, 1e-6);
      else assert.equal(handle[name], value, name);
      ++settable;
    }
  }
  assert.ok(settable > 30);
  assert.deepEqual([ball.name, ball.userId], ["bålle 🎈", 2n ** 64n - 1n]);
});

test("changes are laid over what is there, and null unsets", (t) => {
  const { world, floor, addBall } = stage(t);
  const [shape] = floor.shapes();
  shape.setMaterial({ friction: 0.25, frictionMixing: "product" });
  shape.setMaterial({ ...shape.material, restitution: 0.5 });
  assert.deepEqual([shape.material.friction, shape.material.frictionMixing], [0.25, "product"]);
  shape.setMaterial({ frictionMixing: null });
  assert.deepEqual([shape.material.restitution, shape.material.frictionMixing], [0.5, null]);
  shape.setFilter({ category: 1n << 63n });
  assert.deepEqual(shape.filter, { category: 1n << 63n, mask: 2n ** 64n - 1n, group: 0 });

  const joint = world.addJoint({ type: "revolute", bodyA: floor, bodyB: addBall(0, 3) });
  assert.equal(joint.motor, null);
  joint.setMotor({ maxForce: 5 });
  joint.setMotor({ speed: 2 });
  assert.deepEqual(joint.motor, { speed: 2, maxForce: 5 });
  joint.removeMotor();
  assert.equal(joint.motor, null);
});

test("an option's getter may call the engine, and a large one may grow its memory", (t) => {
  const { world, floor } = stage(t);
  const def = {
    columns: 2000,
    rows: 2000,
    get cells() {
      return new Uint16Array(4e6).fill(world.bodies().length, 4e6 - 1);
    },
  };
  const grid = floor.addTileGrid(def);
  assert.deepEqual([grid.tile(1999, 1999), grid.tile(0, 0), grid.body], [1, 0, floor]);
  assert.deepEqual(grid.cellAt(grid.centerOf(7, 9)), { column: 7, row: 9 });
  assert.equal(grid.cellAt(at(-1, 0)), null);
});

test("queries", (t) => {
  const { world, floor, addBall, run } = stage(t);
  const [left, right] = [addBall(0, 0.5), addBall(3, 0.5)];
  const [leftShape, rightShape] = [left.shapes()[0], right.shapes()[0]];
  assert.equal(world.raycast(at(0, 5), at(0, 1)), null);
  assert.deepEqual(
    world.raycastAll(at(0, 5), at(0, -2)).map((hit) => hit.distance),
    [4, 5],
  );
  assert.equal(world.raycast(at(0, 5), at(0, -1), 9, { ignore: left }).body, floor);
  assert.equal(world.shapecastAll(circle, at(-5, 0.8), at(1, 0)).length, 2);
  near(world.bodycast(left, at(1, 0)).point.x, 2.5, 0.02);
  near(world.closest(at(3, 4)).distance, 3, 1e-5);
  assert.ok(world.overlapPoint(at(3, 0.5))[0] === rightShape);
  const upright = world.overlapShape({ type: "box", size: at(9, 0.1) }, at(3, 5), Math.PI / 2);
  assert.ok(upright.length === 1 && upright[0] === rightShape);
  near(leftShape.separation(rightShape).pointB.x, 2.5, 1e-5);
  near(right.bounds.max.x, 3.5, 1e-5);

  const path = left.predictPath(at(0, 5), 0.5);
  left.velocity = at(0, 5);
  run(30);
  near(path.at(-1).y, left.position.y, 1e-3);
  const [contact] = right.contacts();
  assert.ok(contact.other === floor && contact.points.length === 1 && contact.normal.y === 1);
});

test("advance follows the clock, and listeners hear all its steps", (t) => {
  const { world, addBall } = stage(t, { gravity: at(0, 0) });
  const ball = addBall(0, 5, { velocity: at(60, 0) });
  const heard = [];
  const stop = world.on("stepped", ({ step }) => heard.push(step));
  assert.deepEqual(
    [1 / 60, 2.5 / 60].map((frame) => world.advance(frame)),
    [1, 2],
  );
  near(ball.renderPosition.x, 2.5, 1e-3);
  const poses = world.movedPoses();
  assert.equal(world.bodyOf(poses[5], poses[6]), ball);
  assert.equal(poses[7], ball.renderPosition.x);
  stop();
  world.timeScale = 0.5;
  assert.equal(world.advance(9), 3);
  world.paused = true;
  assert.equal(world.advance(1), 0);
  assert.deepEqual(heard, [1, 2, 3]);
});

test("a character's moves roll back", (t) => {
  const { world, floor, run } = stage(t);
  const hero = world.addCharacter({ position: at(0, 1) });
  const button = world.addButton();
  hero.startJump(button);
  hero.startAnimate();
  run(30);
  assert.equal(hero.ground.body, floor);
  assert.ok(hero.tryMove(at(0, -1)).hits[0].body === floor);
  const snapshot = world.snapshot();
  button.set(true);
  run(5);
  assert.equal(world.snapshot(snapshot), snapshot);
  assert.deepEqual([hero.status.pose, hero.ground], ["jump", null]);
  const futures = [0, 1].map(() => {
    world.restore(snapshot);
    button.set(false);
    run(20);
    return world.stateHash();
  });
  assert.equal(futures[0], futures[1]);
});

test("each stock move starts, runs and is saved", (t) => {
  const { world, run } = stage(t);
  const hero = world.addCharacter({ position: at(0, 1) });
  const [x, y, button] = [world.addAxis(), world.addAxis(), world.addButton()];
  for (const move of ["Run", "WallSlide"]) hero[`start${move}`](x);
  for (const move of ["Jump", "WallJump", "Dash", "Crouch", "DropThrough", "Carry"])
    hero[`start${move}`](button);
  for (const move of ["Ladder", "Swim", "Ledge", "RopeSwing"]) hero[`start${move}`](x, y, button);
  const walker = world.addCharacter({ position: at(-9, 5), topDown: true });
  walker.startTopDown(x, y, { speed: 2 });
  y.set(1);
  hero.knockBack(at(4, 4));
  run(10);
  near(walker.velocity.y, 2, 1e-4);
  hero.hitStop(1);
  run(2);
  const stopped = hero.position;
  run(10);
  assert.ok(stopped.x > 0.5 && hero.position.x === stopped.x);
  const copy = stage(t).world;
  copy.load(world.save());
  assert.equal(copy.stateHash(), world.stateHash());
  assert.equal(copy.characters().length, 2);
});

test("drawing gives commands in the world's frame", (t) => {
  const { world, addBall } = stage(t);
  addBall(1e6, 5, { name: "é" });
  const commands = world.draw({ origin: at(1e6, 0) }, { names: true });
  const fill = commands.find(({ type }) => type === "fill");
  for (const { x, y } of fill.points) near(Math.hypot(x - 1e6, y - 5), 0.5, 1e-5);
  assert.equal(commands.find(({ type }) => type === "text").text, "é");
});
