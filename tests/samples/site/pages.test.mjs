// The site as a whole, and what goes wrong around a program.
import assert from "node:assert/strict";
import { test } from "node:test";

import { desktop, open, phone, start } from "./browser.mjs";

for (const [name, device] of Object.entries({ desktop, phone })) {
  test(`links lead round the site on a ${name}`, async (t) => {
    const visit = await open(t, "", device);
    const { page } = visit;
    await visit.assertFits();
    await visit.keep(`home-${name}`);
    await page.getByRole("link", { name: "Testbed" }).click();
    await page.waitForURL(/testbed/);
    assert.ok((await visit.started()).figures.bodies > 0);
    await page.getByRole("link", { name: "Platformer" }).click();
    await page.waitForURL(/play/);
    assert.equal((await visit.started()).level, "meadow");
    await page.getByRole("link", { name: "Jounce" }).click();
    await page.getByRole("link", { name: "Slingshot" }).click();
    await page.waitForURL(/slingshot/);
    assert.ok((await visit.started()).embers > 0);
    await page.getByRole("link", { name: "Jounce" }).click();
    await page.getByRole("heading", { name: "Jounce" }).waitFor();
  });
}

test("the canvas has a pixel for each of the display's, also after a turn", async (t) => {
  const visit = await start(t, "testbed/#waits", phone);
  const width = () => visit.page.locator("#picture").evaluate((canvas) => canvas.width);
  assert.equal(await width(), 3 * 390);
  await visit.page.setViewportSize({ width: 740, height: 360 });
  await visit.frames();
  const box = await visit.page.locator("#picture").boundingBox();
  assert.ok(box.width > 390);
  assert.equal(await width(), Math.round(3 * box.width));
  await visit.keep("testbed-phone-on-its-side");
});

test("a scene that does not exist is named, and another can be chosen", async (t) => {
  const { page } = await start(t, "testbed/#nonsense", desktop);
  assert.match(await page.locator("#notice").innerText(), /no scene "nonsense"/);
  await page.getByLabel("Scene", { exact: true }).selectOption("shapes");
  await page.locator("#notice").waitFor({ state: "hidden" });
});

for (const [file, status, words] of [
  ["program.wasm", 404, /program\.wasm could not be read: 404/],
  ["program.wasm", 200, /program\.wasm is damaged/],
  ["hills.svg", 404, /hills\.svg could not be read: 404/],
]) {
  test(`${file}, empty and with status ${status}, is reported on the page`, async (t) => {
    const prepare = (page) => page.route(`**/${file}`, (route) => route.fulfill({ status }));
    const { page } = await open(t, "play/", desktop, { prepare, failing: true });
    await page.locator("#notice", { hasText: words }).waitFor();
  });
}

test("a host that does not know WebAssembly's media type will do", async (t) => {
  const prepare = (page) =>
    page.route("**/*.wasm", async (route) => {
      await route.fulfill({
        response: await route.fetch(),
        contentType: "application/octet-stream",
      });
    });
  const visit = await start(t, "testbed/", desktop, { prepare });
  assert.ok((await visit.steps(5)).figures.awake > 0);
});

test("a browser without WebGL is told so", async (t) => {
  const prepare = (page) =>
    page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  const { page } = await open(t, "testbed/", desktop, { prepare, failing: true });
  await page.locator("#notice", { hasText: "needs WebGL 2" }).waitFor();
});

test("the picture comes back after the browser has taken the context away", async (t) => {
  const visit = await start(t, "testbed/#signals", desktop);
  await visit.page.getByLabel("names").check();
  await visit.page.keyboard.press("p");
  await visit.until((status) => status.paused);
  const before = await visit.picture();
  await visit.page.locator("#picture").evaluate(async (canvas) => {
    const event = (name) => new Promise((resolve) => canvas.addEventListener(name, resolve));
    const extension = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    extension.loseContext();
    await event("webglcontextlost");
    await new Promise(requestAnimationFrame);
    extension.restoreContext();
    await event("webglcontextrestored");
  });
  await visit.frames();
  assert.ok(before.data.equals((await visit.picture()).data));
});
