import { drawOnCanvas, entered, init, start, timeout, World } from "jounce";
import type { Body, Script } from "jounce";

await init();
const world = new World({ gravity: { x: 0, y: -30 } });
const level = world.addBody({ type: "fixed" });
level.addTileGrid({ columns: 20, rows: 1, cells: new Array<number>(20).fill(1) });

const hero = world.addCharacter({ position: { x: 2, y: 2 } });
const stick = world.addAxis();
const button = world.addButton();
hero.startRun(stick, { speed: 6 });
hero.startJump(button, { heights: [2.5, 1.5] });

function* coin(me: Body, worth: number): Script<number> {
  const taken = yield* timeout(entered(me, hero.body), 5);
  me.destroy();
  return taken ? worth : 0;
}

const prize = world.addBody({ type: "fixed", position: { x: 5, y: 1.5 } });
prize.addShape({ type: "circle", radius: 0.3 }, { sensor: true });
const score = start(prize, coin, 10);

/** What a page would call from `requestAnimationFrame`. */
export function frame(context: CanvasRenderingContext2D, seconds: number): void {
  world.advance(seconds);
  context.reset();
  drawOnCanvas(world, context, { center: hero.renderPosition, pixelsPerUnit: 32 });
}

stick.set(1);
for (let i = 0; i < 60; ++i) world.step();
console.log(`score: ${String(score.result)}`);

const snapshot = world.snapshot();
for (let i = 0; i < 8; ++i) world.step();
const hash = world.stateHash();
world.restore(snapshot);
for (let i = 0; i < 8; ++i) world.step({ replay: true });
console.log(`the same: ${String(world.stateHash() === hash)}`);
snapshot.destroy();
