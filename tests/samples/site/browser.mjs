// Serves the built site from a folder of a plain server, and visits it in headless Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

const require = createRequire(new URL("../../../modules/typescript/", import.meta.url));
const { chromium } = require("playwright-core");
const { PNG } = require("pngjs");
const sirv = require("sirv");

const build = fileURLToPath(new URL("../../../build/web/", import.meta.url));
const folder = "/some/folder";
const files = sirv(`${build}site`, { dev: true });
const server = createServer((request, response) => {
  if (!request.url.startsWith(`${folder}/`)) return response.writeHead(404).end();
  request.url = request.url.slice(folder.length);
  files(request, response);
}).listen(0, "127.0.0.1");
await once(server, "listening");
const home = `http://127.0.0.1:${server.address().port}${folder}/`;

const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--enable-unsafe-swiftshader", "--disable-quic"],
});
after(async () => {
  await browser.close();
  server.close();
});

const touchScreen = { hasTouch: true, isMobile: true };
export const desktop = { viewport: { width: 1280, height: 720 } };
export const phone = {
  viewport: { width: 390, height: 740 },
  deviceScaleFactor: 3,
  ...touchScreen,
};
export const phoneOnItsSide = { ...phone, viewport: { width: 740, height: 360 } };

/** Nothing is timed. This only ends a test that would never finish. */
const patience = 180_000;

class Visit {
  constructor(page, devTools) {
    this.page = page;
    this.devTools = devTools;
  }

  /** Until the page's program has drawn a frame. */
  async started() {
    await this.page.evaluate(async () => {
      window.program = (await import(document.querySelector("script[src]").src)).program;
    });
    return this.until(() => true);
  }

  /** Gives the first status of the program that passes `test`, which runs in the page. */
  async until(test, value) {
    const found = await this.page.waitForFunction(
      `program.status && (${test})(program.status, ${JSON.stringify(value)}) && program.status`,
    );
    return found.jsonValue();
  }

  /** The status after this many more frames. */
  frames(count = 2) {
    return this.page.evaluate(async (left) => {
      while (left-- > 0) await new Promise(requestAnimationFrame);
      return window.program.status;
    }, count);
  }

  async steps(count) {
    const { step } = await this.frames();
    return this.until((status, end) => status.step >= end, step + count);
  }

  /** A place in an element, as shares of its size. */
  async placeIn(selector, x = 0.5, y = 0.5) {
    const box = await this.page.locator(selector).boundingBox();
    return { x: box.x + x * box.width, y: box.y + y * box.height };
  }

  /** Puts fingers down or moves them. Each keeps its place in the list. */
  async touch(type, ...places) {
    const touchPoints = places.map((place, id) => ({ ...place, id }));
    await this.devTools.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  /** Leaves a screenshot in build/web/screenshots, to look at. */
  keep(name) {
    return this.page.screenshot({ path: `${build}screenshots/${name}.png` });
  }

  /** The canvas as it is shown, with a pixel for each of the page's. */
  async picture() {
    const clip = await this.page.locator("#picture").boundingBox();
    const style = ".captions, .corner, .pad, .pad * { visibility: hidden }";
    const png = PNG.sync.read(await this.page.screenshot({ clip, scale: "css", style }));
    return { clip, ...png };
  }

  /** Where the canvas has about this colour, on the page. Null if nowhere. */
  async find([red, green, blue], tolerance = 24) {
    const { clip, width, data } = await this.picture();
    let [left, right, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity];
    for (let i = 0; i < data.length / 4; ++i) {
      const error = Math.hypot(data[4 * i] - red, data[4 * i + 1] - green, data[4 * i + 2] - blue);
      if (error > tolerance) continue;
      const [x, y] = [clip.x + (i % width), clip.y + Math.floor(i / width)];
      [left, right] = [Math.min(left, x), Math.max(right, x)];
      [top, bottom] = [Math.min(top, y), Math.max(bottom, y)];
    }
    if (left > right) return null;
    return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left };
  }

  async assertFits() {
    const { width } = this.page.viewportSize();
    assert.equal(await this.page.evaluate(() => document.documentElement.scrollWidth), width);
  }
}

/** Opens a page for one test, which fails if the page reports an error or misses a file. */
export async function open(test, path, device, { prepare, failing = false } = {}) {
  const context = await browser.newContext(device);
  context.setDefaultTimeout(patience);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => {
    if (!request.url().startsWith(home) && !request.url().startsWith("data:")) {
      faults.push(`It asked for ${request.url()}`);
    }
  });
  test.after(async () => {
    await context.close();
    if (!failing) assert.deepEqual(faults, []);
  });
  await prepare?.(page);
  await page.goto(home + path);
  return new Visit(page, await context.newCDPSession(page));
}

export async function start(test, path, device, options) {
  const visit = await open(test, path, device, options);
  await visit.started();
  return visit;
}
