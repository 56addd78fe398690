// The slingshot game, by mouse and by finger.
import assert from "node:assert/strict";
import { test } from "node:test";

import { desktop, phone, phoneOnItsSide, start } from "./browser.mjs";

const flame = [0xff, 0x6b, 0x2c];
const backward = [0.8, -0.3];

const byMouse = ({ page: { mouse } }) => ({
  press: ({ x, y }) => mouse.move(x, y).then(() => mouse.down()),
  move: ({ x, y }) => mouse.move(x, y, { steps: 3 }),
  release: () => mouse.up(),
});
const byFinger = (visit) => ({
  press: (place) => visit.touch("touchStart", place),
  move: (place) => visit.touch("touchMove", place),
  release: () => visit.touch("touchEnd"),
});

/** Draws the sling back, and holds it. A full pull is a quarter of the picture's shorter side. */
async function pull(visit, hand, [x, y]) {
  await visit.until((status) => status.mode === "aiming");
  const box = await visit.page.locator("#picture").boundingBox();
  const full = Math.min(box.width, box.height) / 4;
  const from = await visit.placeIn("#picture");
  await hand.press(from);
  await hand.move({ x: from.x + x * full, y: from.y - y * full });
  return visit.frames();
}

async function shoot(visit, hand, aim, picture) {
  const { shots } = await pull(visit, hand, aim);
  if (picture) await visit.keep(picture);
  await hand.release();
  await visit.until((status, before) => status.shots === before - 1, shots);
}

async function tap(visit, hand) {
  await hand.press(await visit.placeIn("#picture"));
  await hand.release();
}

for (const [name, device, by, level] of [
  ["desktop", desktop, byMouse, 1],
  ["phone", { ...phone, deviceScaleFactor: 2 }, byFinger, 0],
  ["phone-on-its-side", { ...phoneOnItsSide, deviceScaleFactor: 2 }, byFinger, 2],
]) {
  test(`drags win a level, and a tap leads to the next, on a ${name}`, async (t) => {
    const visit = await start(t, `slingshot/#${level + 1}`, device);
    const hand = by(visit);
    await visit.assertFits();
    assert.notEqual(await visit.find(flame, 6), null);
    const levels = await visit.page.evaluate(() => window.program.call("levels", {}));
    for (const aim of levels[level].solution) {
      await shoot(visit, hand, aim, `slingshot-${name}-aiming`);
      await visit.steps(120);
      await visit.keep(`slingshot-${name}`);
    }
    const { score } = await visit.until((status) => status.mode === "won");
    assert.ok(score > 0);
    assert.equal(await visit.find(flame, 6), null);
    await visit.keep(`slingshot-${name}-won`);
    await tap(visit, hand);
    assert.equal((await visit.until((status, now) => status.level > now, level)).score, score);
    assert.match(visit.page.url(), new RegExp(`#${level + 2}$`));
  });
}

test("misses lose, R takes the last one back, and Backspace restarts", async (t) => {
  const visit = await start(t, "slingshot/#4", { viewport: { width: 640, height: 400 } });
  const { keyboard } = visit.page;
  const { shots } = await visit.frames();
  for (let shot = 0; shot < shots; ++shot) await shoot(visit, byMouse(visit), backward);
  await visit.until((status) => status.mode === "lost");
  await visit.keep("slingshot-lost");
  await keyboard.down("r");
  await visit.until((status) => status.shots > 0);
  await visit.keep("slingshot-rewinding");
  await keyboard.up("r");
  await shoot(visit, byMouse(visit), backward);
  await keyboard.press("Backspace");
  await visit.until((status, all) => status.shots === all, shots);
});

test("a tap or a cancelled drag is no shot, and the buttons rewind and restart", async (t) => {
  const visit = await start(t, "slingshot/", { ...phone, deviceScaleFactor: 1 });
  const finger = byFinger(visit);
  const { shots } = await visit.frames();
  await tap(visit, finger);
  await pull(visit, finger, backward);
  await visit.touch("touchCancel");
  assert.equal((await visit.steps(10)).shots, shots);

  await shoot(visit, finger, backward);
  await finger.press(await visit.placeIn("#rewind"));
  await visit.until((status, all) => status.shots === all, shots);
  await finger.release();
  await shoot(visit, finger, backward);
  await visit.page.getByRole("button", { name: "Restart" }).tap();
  await visit.until((status, all) => status.shots === all, shots);
});
