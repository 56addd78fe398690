// The testbed, by mouse, keys and fingers.
import assert from "node:assert/strict";
import { test } from "node:test";

import { desktop, phone, start } from "./browser.mjs";

// The outlines of debug drawing.
const dynamic = [0xf2, 0xa6, 0x5a];
const character = [0xff, 0xff, 0xff];
const contact = [0xff, 0x5d, 0x73];
const fixed = [0x7f, 0xb6, 0x85];
const water = [0x4e, 0xa8, 0xde];
const sand = [0xdc, 0xc0, 0x7a];

const button = (page, name) => page.getByRole("button", { name, exact: true });
const isNear = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) < 12;

async function pause(visit) {
  await button(visit.page, "Pause").click();
  return visit.until((status) => status.paused);
}

/** A paused scene whose one dynamic body is a shape that `tap` dropped into the air. */
async function dropShape(t, device, tap) {
  const visit = await start(t, "testbed/#combinators", device);
  const { figures } = await pause(visit);
  assert.equal(await visit.find(dynamic), null);
  const place = await visit.placeIn("#picture", 0.3, 0.75);
  await tap(visit.page, place);
  assert.equal((await visit.frames()).figures.bodies, figures.bodies + 1);
  assert.ok(isNear(await visit.find(dynamic), place));
  return { visit, place };
}

test("every scene loads and takes steps", async (t) => {
  const visit = await start(t, "testbed/", { viewport: { width: 480, height: 320 } });
  const names = await visit.page
    .locator("#scene option")
    .evaluateAll((all) => all.map((one) => one.value));
  assert.ok(names.includes("playground"));
  for (const name of [...names.slice(1), names[0]]) {
    await button(visit.page, "Next scene").press("Enter");
    await visit.page.waitForFunction(
      (name) => document.getElementById("scene").value === name,
      name,
    );
    await visit.frames(1);
    const status = await visit.until((now) => now.step >= 2 || now.problem !== "");
    assert.equal(status.problem, "", name);
    assert.equal(status.refusal, "", name);
  }
});

for (const [scene, color] of Object.entries({
  dam_break: water,
  sand,
  jelly: dynamic,
  fracture: dynamic,
  carve: fixed,
})) {
  for (const [name, device] of Object.entries({ desktop, phone })) {
    test(`${scene} runs, is drawn and goes back, on a ${name}`, async (t) => {
      const visit = await start(t, `testbed/#${scene}`, { ...device, deviceScaleFactor: 1 });
      await visit.until((status) => status.step >= 120 || status.problem !== "");
      const { problem, refusal } = await pause(visit);
      assert.equal(problem + refusal, "");
      assert.notEqual(await visit.find(color), null);
      await visit.keep(`testbed-${scene}-${name}`);
      const late = await visit.picture();
      await visit.page.getByLabel("Timeline").press("Home");
      const { step, first } = await visit.frames();
      assert.equal(step, first);
      assert.ok(!late.data.equals((await visit.picture()).data));
    });
  }
}

test("the mouse drops a shape, drags it and lets it fall", async (t) => {
  const { visit, place } = await dropShape(t, desktop, (page, { x, y }) => page.mouse.click(x, y));
  const { mouse, keyboard } = visit.page;
  const goal = await visit.placeIn("#picture", 0.7, 0.7);
  await mouse.move(place.x, place.y);
  await mouse.down();
  await keyboard.press("p");
  await mouse.move(goal.x, goal.y, { steps: 5 });
  await visit.steps(90);
  assert.ok(isNear(await visit.find(dynamic), goal));
  await mouse.up();
  await visit.steps(120);
  assert.equal(await visit.find(dynamic), null);
});

test("a finger drops a shape and drags it, and two zoom", async (t) => {
  const { visit, place } = await dropShape(t, phone, (page, { x, y }) =>
    page.touchscreen.tap(x, y),
  );
  const small = await visit.find(dynamic);
  const { figures } = await visit.frames();
  const apart = (by) => [-by, by].map((dy) => ({ x: place.x, y: place.y + dy }));
  await visit.touch("touchStart", ...apart(25));
  await visit.touch("touchMove", ...apart(50));
  await visit.touch("touchEnd");
  assert.equal((await visit.frames()).figures.bodies, figures.bodies);
  const large = await visit.find(dynamic);
  assert.ok(isNear(large, place));
  assert.ok(Math.abs(large.width / small.width - 2) < 0.4, `${small.width} to ${large.width}`);

  const goal = await visit.placeIn("#picture", 0.7, 0.7);
  await visit.touch("touchStart", place);
  await button(visit.page, "Run").press("Enter");
  await visit.touch("touchMove", goal);
  await visit.steps(90);
  assert.ok(isNear(await visit.find(dynamic), goal));
});

test("the background pans, the wheel zooms and the right button casts a ray", async (t) => {
  const { visit, place } = await dropShape(t, desktop, (page, { x, y }) => page.mouse.click(x, y));
  const { mouse } = visit.page;
  const before = await visit.find(dynamic);
  await mouse.move(100, 200);
  await mouse.down();
  await mouse.move(250, 100, { steps: 3 });
  await mouse.up();
  await visit.frames();
  assert.ok(isNear(await visit.find(dynamic), { x: place.x + 150, y: place.y - 100 }));
  await mouse.move(place.x + 150, place.y - 100);
  await mouse.wheel(0, -500);
  await visit.frames(4);
  assert.ok((await visit.find(dynamic)).width > 1.7 * before.width);
  await button(visit.page, "Show the whole scene").click();
  await visit.frames();
  assert.deepEqual(await visit.find(dynamic), before);

  await mouse.move(place.x, place.y - 80);
  await mouse.down({ button: "right" });
  await visit.frames();
  assert.ok(Math.abs((await visit.find(contact)).x - place.x) < 20);
  await mouse.up({ button: "right" });
  await visit.frames();
  assert.equal(await visit.find(contact), null);
});

test("pausing holds the world, and a step or a restart moves it", async (t) => {
  const visit = await start(t, "testbed/", desktop);
  await visit.steps(120);
  const { step } = await pause(visit);
  assert.equal((await visit.frames(10)).step, step);
  await visit.keep("testbed-desktop");
  await button(visit.page, "Step").click();
  await visit.page.keyboard.press("o");
  assert.equal((await visit.frames()).step, step + 2);
  await visit.page.keyboard.press("r");
  await visit.until((status, then) => status.step < then && !status.paused, step);
});

test("going back restores the bodies and the scripts", async (t) => {
  const visit = await start(t, "testbed/#waits", desktop);
  const { page } = visit;
  const scripts = page.locator("#scripts");
  const showing = (count) => page.locator("#script-count", { hasText: count }).waitFor();
  // Six coins each wait for a visitor or for five seconds, beside two scripts that go on for ever.
  await scripts.getByText("co_await timeout(entered(me), 5s);").first().waitFor();
  await visit.until((status) => status.step > 320);
  await showing(/^2$/);
  await pause(visit);
  await page.getByLabel("Timeline").press("Home");
  assert.equal((await visit.frames()).step, 0);
  await button(page, "Step").click();
  await scripts
    .getByText(/^(299|300) steps$/)
    .first()
    .waitFor();
  assert.match(await scripts.innerText(), /scripts\.cpp:\d+\s+co_await collision\(me\);/);
  await visit.keep("testbed-scripts");

  const first = await visit.picture();
  await button(page, "Run").click();
  const { step } = await visit.steps(60);
  assert.ok(!first.data.equals((await visit.picture()).data));
  await page.keyboard.down("z");
  await visit.until((status, then) => status.step < then, step);
  await page.keyboard.up("z");
  const rewind = await visit.placeIn("#rewind");
  await page.mouse.move(rewind.x, rewind.y);
  await page.mouse.down();
  await visit.until((status) => status.step === 0);
  await page.mouse.up();
  await visit.frames();
  await button(page, "Step").click();
  await visit.frames();
  assert.ok(first.data.equals((await visit.picture()).data));
});

test("the timeline can be dragged", async (t) => {
  const visit = await start(t, "testbed/#dominoes", desktop);
  await visit.steps(100);
  const [from, to] = [await visit.placeIn("#timeline", 0.95), await visit.placeIn("#timeline")];
  await visit.page.mouse.move(from.x, from.y);
  await visit.page.mouse.down();
  await visit.page.mouse.move(to.x, to.y, { steps: 3 });
  await visit.page.mouse.up();
  const { step, first, last, paused } = await visit.frames();
  assert.ok(paused && Math.abs(step - (first + last) / 2) < 10, `${step} of ${last}`);
});

test("settings reach the world, and overlays the picture", async (t) => {
  const visit = await start(t, "testbed/#dominoes", desktop);
  await visit.steps(10);
  assert.equal(await visit.find(contact), null);
  await visit.page.getByLabel("contacts").check();
  await visit.page.getByLabel("sleep").uncheck();
  assert.equal((await visit.frames()).settings.sleep, false);
  assert.notEqual(await visit.find(contact), null);
  await visit.page.getByLabel("gravity").press("End");
  assert.equal((await visit.steps(120)).settings.gravity, 40);
  assert.equal(await visit.find(dynamic), null);
  assert.notEqual(await visit.find(fixed), null);
});

test("the keys move a character", async (t) => {
  const visit = await start(t, "testbed/#slopes", desktop);
  const before = await visit.find(character);
  assert.match(await visit.page.locator("#scripts").innerText(), /movement\.cpp:\d+\s+\w*run/i);
  await visit.page.keyboard.down("ArrowRight");
  await visit.steps(20);
  await pause(visit);
  assert.ok((await visit.find(character)).x > before.x + 20);
});

test("the stick moves a character on a phone", async (t) => {
  const visit = await start(t, "testbed/#slopes", phone);
  const before = await visit.find(character, 60);
  await button(visit.page, "Stick and buttons").tap();
  await visit.touch("touchStart", await visit.placeIn(".stick", 0.9));
  await visit.steps(30);
  await visit.touch("touchEnd");
  assert.ok((await visit.find(character, 60)).x > before.x + 8);
  await visit.assertFits();
  await visit.keep("testbed-phone");
});
