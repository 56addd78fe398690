import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { Body, Shape } from "jounce";
import { at, circle, refuses, stage } from "./support.js";

/** Weak references hold until the present job is over. */
async function collectGarbage() {
  await setImmediate();
  globalThis.gc();
  await setImmediate();
}

test("a thing has one handle, however it is reached", (t) => {
  const { world, floor, addBall } = stage(t);
  const ball = addBall(0, 3, { name: "ball", userData: { hp: 3 } });
  assert.ok(ball instanceof Body && ball.shapes()[0] instanceof Shape && ball.world === world);
  assert.equal(world.findBody("ball"), ball);
  assert.equal(world.findBody("nobody"), null);
  assert.equal(world.raycast(at(0, 9), at(0, -1)).body.userData.hp, 3);
  assert.equal(floor.shapes()[0].body, floor);
  assert.equal(world.bodyOf(ball.index, ball.generation), ball);
});

test("user data goes on what a call makes, and not into the hash", (t) => {
  const worlds = [undefined, "mine"].map((userData) => {
    const { world, floor, addBall } = stage(t);
    const hero = world.addCharacter({ position: at(5, 1), userData });
    const made = [
      ...floor.addChain({ points: [at(0, 9), at(1, 9), at(2, 8)] }, { userData }),
      world.addJoint({ type: "weld", bodyA: floor, bodyB: addBall(0, 3), userData }),
      hero,
      hero.body,
    ];
    assert.deepEqual(
      made.map((handle) => handle.userData),
      Array(5).fill(userData),
    );
    assert.equal(hero.body.character, hero);
    assert.equal(floor.character, null);
    return world;
  });
  assert.equal(worlds[0].stateHash(), worlds[1].stateHash());
});

test("a destroyed thing is not valid, and is never its heir", (t) => {
  const { world, addBall } = stage(t);
  const ball = addBall(0, 3, { userData: "old" });
  const [shape] = ball.shapes();
  ball.destroy();
  const heir = addBall(0, 3);
  assert.equal(heir.index, ball.index);
  assert.deepEqual(
    [ball.valid, shape.valid, heir.valid, heir.userData],
    [false, false, true, undefined],
  );
  refuses(() => ball.position, /destroyed/, "staleHandle");
  refuses(() => ball.destroy(), /destroyed/, "staleHandle");
  refuses(() => world.bodyOf(ball.index, ball.generation), /no body/, "staleHandle");

  world.destroy();
  stage(t).addBall(0, 0);
  assert.deepEqual([world.valid, heir.valid], [false, false]);
  refuses(() => heir.velocity, /the world/, "staleHandle");
  refuses(() => world.step(), /the world/, "staleHandle");
});

test("events name a destroyed body with its user data", async (t) => {
  const { world, addBall, run } = stage(t);
  addBall(0, 0.5, { userData: "old" });
  run(5);
  world.bodies()[1].destroy();
  addBall(9, 9, { userData: "new" });
  await collectGarbage();
  run(1);
  await collectGarbage();
  const [ended] = world.events("contactEnded");
  assert.equal(ended.bodyA.userData ?? ended.bodyB.userData, "old");
  assert.equal(world.events("bodyRemoved")[0].body.userData, "old");
  await collectGarbage();
  assert.equal(world.bodies()[1].userData, "new");
});

test("a snapshot keeps user data for the bodies that it brings back", async (t) => {
  const { world, addBall, run } = stage(t);
  addBall(0, 3, { userData: { hp: 3 } });
  const snapshot = world.snapshot();
  world.bodies()[1].destroy();
  const later = addBall(0, 3, { userData: "later" });
  run(5);
  await collectGarbage();
  world.restore(snapshot);
  snapshot.destroy();
  run(5);
  await collectGarbage();
  assert.deepEqual(world.bodies()[1].userData, { hp: 3 });
  assert.deepEqual([later.valid, snapshot.valid], [false, false]);
});

test("a load brings back the handles that are still held", (t) => {
  const { world, addBall } = stage(t);
  const ball = addBall(0, 3);
  const save = world.save();
  ball.destroy();
  addBall(1, 1);
  world.load(save);
  assert.equal(world.bodies()[1], ball);
  assert.deepEqual(ball.position, at(0, 3));
});

test("the user data of what is gone is let go", async (t) => {
  const { world, addBall, run } = stage(t);
  const data = new WeakRef(addBall(0, 3, { userData: {} }).userData);
  world.bodies()[1].destroy();
  addBall(0, 3).addShape(circle);
  run(3);
  await collectGarbage();
  assert.equal(data.deref(), undefined);
});
