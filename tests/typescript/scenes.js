// The scenes of tests/flat/scenes.cpp, for Node and for a browser.
import { World } from "jounce";

const at = (x, y) => ({ x, y });

function run(world, steps) {
  for (let i = 0; i < steps; ++i) world.step();
  return world;
}

export function machine() {
  const world = new World();
  const ground = world.addBody({ type: "fixed" });
  ground.addChain({ points: [at(30, 1), at(0, 0), at(-30, 1)] }, { material: { friction: 0.3 } });
  const kinds = [
    { type: "circle", radius: 0.4 },
    { type: "box", size: at(0.9, 0.6), radius: 0.1 },
    { type: "triangle", a: at(0, 0), b: at(0.8, 0), c: at(0, 0.7) },
    { type: "polygon", points: [at(-0.4, 0), at(0, -0.3), at(0.5, 0), at(0, 0.6)] },
    { type: "capsule", length: 0.5, radius: 0.2, angle: 0.3 },
    { type: "segment", from: at(-0.5, 0), to: at(0.5, 0) },
  ];
  const p = [...kinds, ...kinds].map((kind, i) => {
    const body = world.addBody({ position: at(2 * i - 11, 3), angle: 0.1 });
    body.addShape(kind, { density: 2, material: { restitution: 0.2 } });
    return body;
  });
  const join = (type, bodyA, bodyB, rest) => world.addJoint({ type, bodyA, bodyB, ...rest });
  join("revolute", ground, p[0], { anchor: at(-11, 3), motor: { speed: 3, maxForce: 50 } });
  join("distance", p[0], p[1], { anchorA: at(-11, 3), anchorB: at(-9, 3), spring: { hertz: 2 } });
  join("prismatic", ground, p[2], {
    anchor: at(-7, 3),
    axis: at(1, 1),
    limit: { lower: -1, upper: 1 },
  });
  join("wheel", p[2], p[3], { anchor: at(-5, 3), spring: null });
  join("weld", p[4], p[5], { anchor: at(-2, 3), angularSpring: {} });
  join("motor", ground, p[6], { offset: at(1, 5) });
  world.addJoint({ type: "mouse", body: p[7], anchor: at(3, 3.1) }).setTarget(at(4, 6));
  join("filter", p[7], p[8]);
  join("friction", ground, p[8], { maxForce: 1 });
  join("gear", p[0], p[9], { ratio: 2, strength: { torque: 40 } });
  join("pulley", p[10], p[11], {
    anchorA: at(9, 3),
    anchorB: at(11, 3),
    pulleyA: at(9, 7),
    pulleyB: at(11, 7),
  });
  return run(world, 240);
}

export function platformer() {
  const world = new World({ gravity: at(0, -30) });
  const grid = world.addBody({ type: "fixed" }).addTileGrid({ columns: 40, rows: 2 });
  for (let column = 0; column < 40; ++column) grid.setTile(column, column % 9 === 8 ? 1 : 0, 1);
  const hero = world.addCharacter({ position: at(2, 2), stepHeight: 0.2 });
  const stick = world.addAxis();
  const button = world.addButton();
  hero.startRun(stick, { speed: 6.5 });
  hero.startJump(button, { heights: [2.2, 1.1], buffer: 0.2 });
  stick.set(0.9);
  let snapshot;
  for (let step = 0; step < 240; ++step) {
    if (step === 100) snapshot = world.snapshot();
    if (step === 130) world.restore(snapshot);
    button.set(step % 40 > 15);
    world.step();
  }
  return world;
}

export function quarry() {
  const origin = at(1e8 + 0.3, -2e7);
  const world = new World({ gravity: at(0, 320), unitsPerMeter: 32 });
  const points = [at(-300, 0), at(0, 90), at(300, 0), at(300, 200), at(-300, 200)];
  world.addBody({ type: "fixed", origin }).addOutline({ points });
  for (let i = 0; i < 60; ++i) {
    const position = at((i % 10) * 21 - 100, Math.floor(i / 10) * -21);
    const filter = { category: 2 ** (40 + (i % 2)), mask: ~(1n << 41n) };
    world
      .addBody({ position, name: "rock", origin })
      .addShape({ type: "box", size: at(20, 20) }, { filter });
  }
  run(world, 90).explode({ radius: 80, impulsePerLength: 3, origin });
  return run(world, 90);
}
