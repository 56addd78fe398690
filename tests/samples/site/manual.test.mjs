// The manual: its navigation, its search, and its links to the samples.
import assert from "node:assert/strict";
import { test } from "node:test";

import { desktop, open, phone } from "./browser.mjs";

const heading = (page, name) => page.locator("main").getByRole("heading", { name, exact: true });

/** Follows a link of the contents, which a phone keeps behind a button. */
async function choose(page, name) {
  const sidebar = page.locator("#mdbook-sidebar");
  if ((await sidebar.getAttribute("aria-hidden")) === "true") {
    await page.locator("#mdbook-sidebar-toggle").click();
  }
  await sidebar.getByRole("link", { name, exact: true }).first().click();
}

/** Gives the links that the search finds, best first. */
async function search(page, words) {
  await page.locator("#mdbook-search-toggle").click();
  await page.locator("#mdbook-searchbar").pressSequentially(words);
  await page.locator("#mdbook-searchresults-header", { hasText: `'${words}'` }).waitFor();
  return page.locator("#mdbook-searchresults a");
}

for (const [name, device] of Object.entries({ desktop, phone })) {
  test(`links lead from the samples round the manual and back on a ${name}`, async (t) => {
    const visit = await open(t, "", device);
    const { page } = visit;
    const arrive = async (title, picture) => {
      await heading(page, title).waitFor();
      await page.waitForLoadState();
      await visit.assertFits();
      if (picture) await visit.keep(`manual-${picture}-${name}`);
    };
    const follow = (text) =>
      page.locator("main").getByRole("link", { name: text, exact: true }).first().click();

    await page.getByRole("link", { name: "the manual" }).click();
    await page.waitForURL(/manual/);
    await arrive("Jounce", "front");
    await choose(page, "The step");
    await arrive("The step", "concept");
    await choose(page, "A vehicle");
    await arrive("A vehicle", "recipe");
    await choose(page, "Reading the reference");
    await arrive("Reading the reference");
    await follow("body.cppm");
    await arrive("modules/physics/body.cppm", "source");
    await choose(page, "jounce.physics");
    await arrive("jounce.physics", "module");
    await follow("BodyDef");
    await arrive("jounce.physics:body", "reference");
    await follow("Vec2");
    await arrive("jounce.math:vec2");
    await choose(page, "Index");
    await arrive("Index", "index");
    await page.getByRole("link", { name: "Samples", exact: true }).click();
    await page.waitForURL(/folder\/index\.html$/);
  });

  test(`a search finds pages and leads to a member on a ${name}`, async (t) => {
    const visit = await open(t, "manual/docs/tutorial.html", device);
    const results = await search(visit.page, "raycast");
    await visit.keep(`manual-search-${name}`);
    assert.ok((await results.filter({ hasText: /^Physics »/ }).count()) > 0);
    await results.filter({ hasText: "raycast (World)" }).click();
    await visit.page.waitForURL(/physics-world\.html/);
    assert.match(await visit.page.locator(":target + pre").innerText(), /raycast\(const Ray& ray/);
  });
}

for (const [words, address] of [
  ["RevoluteJointDef", /physics-joint_defs\.html.*#RevoluteJointDef$/],
  ["Body::set_velocity", /physics-body\.html.*#Body\.set_velocity$/],
  ["rope_swing", /character-moves\.html.*#movement\.rope_swing$/],
  ["coming from box2d", /docs\/box2d\.html/],
]) {
  test(`the first result for "${words}" is its own`, async (t) => {
    const { page } = await open(t, "manual/", desktop);
    assert.match(await (await search(page, words)).first().getAttribute("href"), address);
  });
}

test("a diagram is drawn", async (t) => {
  const visit = await open(t, "manual/docs/architecture.html", desktop);
  const diagram = visit.page.locator(".diagram > svg", { hasText: "BroadPhase" });
  await diagram.locator(".node").first().waitFor();
  await diagram.scrollIntoViewIfNeeded();
  await visit.keep("manual-diagram");
});
