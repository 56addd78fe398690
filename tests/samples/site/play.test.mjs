// The platformer, by keys, fingers and a gamepad.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";

import { desktop, phone, phoneOnItsSide, start } from "./browser.mjs";

// Of the hero.
const overalls = [0x3a, 0x86, 0xe8];

test("the keys run, jump, collect coins and rewind", async (t) => {
  const visit = await start(t, "play/", desktop);
  const { keyboard } = visit.page;
  const { hero } = await visit.steps(30);
  await keyboard.down("Space");
  await visit.until((status, y) => status.hero.y > y + 1, hero.y);
  await keyboard.up("Space");
  await visit.steps(40);
  await keyboard.down("d");
  const { step } = await visit.until((status) => status.coins > 0);
  await keyboard.up("d");
  await visit.keep("play-desktop");
  await keyboard.down("r");
  const undone = await visit.until((status) => status.coins === 0);
  assert.ok(undone.step < step);
  await visit.keep("play-rewinding");
});

test("a key is let go when the game loses the focus", async (t) => {
  const visit = await start(t, "play/", desktop);
  const { hero } = await visit.steps(30);
  await visit.page.keyboard.down("ArrowRight");
  await visit.until((status, x) => status.hero.x > x, hero.x);
  await visit.page.keyboard.press("Escape");
  const stopped = await visit.steps(30);
  assert.equal((await visit.steps(10)).hero.x, stopped.hero.x);
  await visit.page.locator("#picture").click();
  await visit.page.keyboard.down("a");
  await visit.until((status, x) => status.hero.x < x, stopped.hero.x);
});

test("Tab dims the picture under the physics", async (t) => {
  const visit = await start(t, "play/", desktop);
  assert.notEqual(await visit.find(overalls, 6), null);
  await visit.page.keyboard.press("Tab");
  await visit.frames();
  assert.equal(await visit.find(overalls, 6), null);
  await visit.keep("play-debug");
});

for (const [name, device] of Object.entries({ phone, "phone-on-its-side": phoneOnItsSide })) {
  test(`two thumbs run and jump at once, and rewind, on a ${name}`, async (t) => {
    const visit = await start(t, "play/", { ...device, deviceScaleFactor: 2 });
    const { hero } = await visit.steps(30);
    const stick = await visit.placeIn(".stick", 0.9);
    await visit.touch("touchStart", await visit.placeIn(".stick"));
    await visit.touch("touchMove", stick);
    await visit.touch("touchStart", stick, await visit.placeIn("text=Jump"));
    await visit.until((status, { x, y }) => status.hero.x > x + 1 && status.hero.y > y + 1, hero);
    await visit.assertFits();
    await visit.touch("touchEnd");
    const stopped = await visit.steps(90);
    assert.equal((await visit.steps(10)).hero.x, stopped.hero.x);
    await visit.keep(`play-${name}`);
    await visit.touch("touchStart", await visit.placeIn(".pad >> text=Rewind"));
    await visit.until((status, x) => status.hero.x === x, hero.x);
  });
}

test("a gamepad runs, and lets go when it is unplugged", async (t) => {
  const visit = await start(t, "play/", desktop);
  const plug = (pads) =>
    visit.page.evaluate((all) => void (navigator.getGamepads = () => all), pads);
  const { hero } = await visit.steps(30);
  await plug([null, { mapping: "standard", axes: [1, 0], buttons: [{ value: 1 }] }]);
  await visit.until((status, { x, y }) => status.hero.x > x && status.hero.y > y + 1, hero);
  await plug([]);
  const stopped = await visit.steps(90);
  assert.equal((await visit.steps(10)).hero.x, stopped.hero.x);
});

test("each level can be chosen, and is drawn from its art", async (t) => {
  const visit = await start(t, "play/", desktop);
  const files = readdirSync(new URL("../../../samples/play/levels", import.meta.url));
  const levels = files.filter((file) => file.endsWith(".tmx")).map((file) => file.slice(0, -4));
  assert.equal(await visit.page.locator("#level option").count(), levels.length);
  for (const level of levels) {
    await visit.page.getByLabel("Level").selectOption(level);
    await visit.until((status, name) => status.level === name && status.step > 5, level);
    assert.notEqual(await visit.find(overalls, 6), null, level);
    await visit.keep(`play-${level}`);
  }
  const { step } = await visit.steps(30);
  await visit.page.getByRole("button", { name: "Restart" }).click();
  await visit.until((status, then) => status.step < then, step);
});
