import assert from "node:assert/strict";
import { test } from "node:test";
import {
  all,
  asleep,
  awake,
  broke,
  collision,
  delay,
  destroyed,
  entered,
  exited,
  hit,
  nextStep,
} from "jounce";
import { parted, race, start, steps, timeout, until } from "jounce";
import { at, circle, near, refuses, stage } from "./support.js";

test("waits on time take whole steps, with yield or yield*", (t) => {
  const { world, run } = stage(t);
  const resumed = [];
  const script = start(
    world,
    function* (me, extra) {
      const waits = [
        undefined,
        steps(0),
        steps(3),
        delay(0.5),
        delay(0),
        until(() => me.stepCount > 50),
      ];
      for (const wait of waits) {
        yield wait;
        resumed.push(me.stepCount);
      }
      return (yield* nextStep()) + extra;
    },
    1,
  );
  run(52);
  assert.deepEqual(resumed, [1, 1, 4, 34, 35, 51]);
  assert.ok(script.running);
  run(1);
  assert.deepEqual(
    [script.running, script.finished, script.result],
    [false, true, 1 + world.stepTime],
  );
});

test("scripts resume in order of start", (t) => {
  const { world, run } = stage(t);
  const order = [];
  for (const first of [3, 2, 1]) {
    start(world, function* () {
      yield steps(first);
      yield steps(5 - first);
      order.push(first);
    });
  }
  run(6);
  assert.deepEqual(order, [3, 2, 1]);
});

test("each side sees a collision as its own", (t) => {
  const { floor, addBall, run } = stage(t);
  const ball = addBall(2, 5.5);
  const [mine, theirs, impact] = [collision(ball), collision(floor, ball), hit(ball)].map((wait) =>
    start(ball, function* () {
      return yield* wait;
    }),
  );
  run(70);
  assert.ok(mine.result.other === floor && mine.result.shape === ball.shapes()[0]);
  assert.ok(theirs.result.other === ball && theirs.result.otherShape === ball.shapes()[0]);
  assert.deepEqual([mine.result.normal.y, theirs.result.normal.y], [1, -1]);
  near(mine.result.speed, 10, 0.3);
  near(impact.result.impulse, 10 * ball.mass, 0.5);
});

test("a loop hears every collision of a step, through a race too", (t) => {
  const { world, floor, addBall, run } = stage(t);
  for (const x of [-2, 0, 2, 4]) addBall(x, 1, { userData: x });
  const heard = [];
  start(floor, function* (me) {
    for (;;) {
      const { value } = yield* timeout(
        collision(me, ({ other }) => other.userData !== 0),
        9,
      );
      heard.push([value.other.userData, world.stepCount]);
    }
  });
  run(40);
  assert.deepEqual(heard.map(([x]) => x).sort(), [-2, 2, 4]);
  assert.equal(new Set(heard.map(([, step]) => step)).size, 1);
});

test("sensors, parting, sleep, breaking and destruction", (t) => {
  const { world, floor, addBall, run } = stage(t);
  floor.addShape({ ...circle, center: at(0, 3) }, { sensor: true });
  const ball = addBall(0, 5);
  const story = start(world, function* () {
    assert.equal((yield* entered(ball)).other, floor);
    assert.equal((yield* exited(floor)).other, ball);
    yield* asleep(ball);
    yield* asleep(ball);
    ball.velocity = at(0, 3);
    yield* all(awake(ball), parted(ball));
    const joint = world.addJoint({
      type: "weld",
      bodyA: floor,
      bodyB: ball,
      strength: { force: 1 },
    });
    assert.equal((yield* broke(joint)).joint, joint);
    start(ball, function* (me) {
      yield;
      me.destroy();
    });
    yield* destroyed(ball);
    yield* destroyed(ball);
  });
  run(200);
  assert.ok(story.finished);
});

test("a race cancels its losers, and the leftmost wins a tie", (t) => {
  const { world, run } = stage(t);
  const ended = [];
  function* wait(name, count) {
    try {
      yield steps(count);
      return name;
    } finally {
      ended.push(name);
    }
  }
  const other = start(world, () => wait("other", 9));
  const script = start(world, function* () {
    return [
      yield* race(wait("slow", 5), wait("tied", 2), steps(2)),
      yield* timeout(wait("late", 99), 0.01),
      yield* all(other, wait("quick", 1)),
    ];
  });
  run(12);
  assert.deepEqual(script.result, [{ index: 1, value: "tied" }, null, ["other", "quick"]]);
  assert.deepEqual(ended, ["tied", "slow", "late", "quick", "other"]);
});

test("a script ends with its owner, and one that ends its own runs on to its next yield", (t) => {
  const { world, addBall, run } = stage(t);
  const log = [];
  function* guard(me, name, act) {
    try {
      act?.(me);
      log.push(`${name} waits`);
      yield race(delay(99), delay(100));
      log.push("never");
    } finally {
      log.push(`${name} ends`);
    }
  }
  const hero = world.addCharacter({ position: at(5, 1) });
  start(hero, guard, "hero");
  start(addBall(0, 1), guard, "own", (me) => me.destroy());
  start(addBall(2, 1), guard, "cleared");
  const last = start(world, guard, "world");
  run(1);
  assert.deepEqual(log.splice(0), [
    "hero waits",
    "own waits",
    "own ends",
    "cleared waits",
    "world waits",
  ]);
  hero.destroy();
  assert.deepEqual(log.splice(0), ["hero ends"]);
  world.clear();
  assert.deepEqual(log.splice(0), ["cleared ends"]);
  world.destroy();
  assert.deepEqual([log, last.running, last.finished], [["world ends"], false, false]);
});

test("an error ends its script alone, and comes out once the step is over", (t) => {
  const { world, addBall, run } = stage(t);
  const failure = Error("oops");
  function* failing() {
    yield;
    throw failure;
  }
  const catcher = start(world, function* () {
    try {
      yield race(failing(), delay(9));
    } catch (error) {
      return error;
    }
  });
  start(world, failing);
  run(1);
  assert.throws(() => world.step(), failure);
  assert.deepEqual([world.stepCount, catcher.result], [2, failure]);

  const gone = addBall(0, 1);
  gone.destroy();
  for (const make of [() => 5, () => collision(gone), () => world.step()]) {
    start(world, function* () {
      yield make();
    });
  }
  assert.throws(
    () => world.step(),
    ({ errors }) =>
      /cannot be called from a script.*yielded is 5.*has been destroyed/.test(errors.join()),
  );
  run(1);
  refuses(() => start(world, async () => {}), /generator function/);
  refuses(() => start(gone, failing), /destroyed/, "staleHandle");
  refuses(() => delay(-1), /seconds/);
});

test("scripts can still use their world as it is destroyed", (t) => {
  const { world, floor, run } = stage(t);
  let count;
  start(floor, function* () {
    try {
      yield delay(9);
    } finally {
      count = world.bodies().length;
    }
  });
  run(1);
  world.destroy();
  assert.equal(count, 1);
});

test("a script may destroy its world", (t) => {
  const { world } = stage(t);
  start(world, function* (me) {
    yield;
    me.destroy();
  });
  assert.equal(world.advance(0.1), 2);
  assert.equal(world.valid, false);
});

test("scripts do not roll back, and do not run in a replay", (t) => {
  const { world, addBall, run } = stage(t);
  let count = 0;
  function* counting() {
    for (;;) {
      ++count;
      yield;
    }
  }
  start(world, counting);
  const snapshot = world.snapshot();
  run(5);
  const orphan = start(addBall(0, 3), counting);
  world.restore(snapshot);
  assert.deepEqual([count, orphan.running], [5, false]);
  world.on("stepped", () => (count += 100));
  run(5, { replay: true });
  assert.deepEqual([count, world.stepCount], [5, 5]);
  run(1);
  assert.equal(count, 106);
});
