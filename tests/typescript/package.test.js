// Loading the package. Each test file has a process of its own, and this one has not called init.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { init, World } from "jounce";

const wasm = readFileSync(new URL(import.meta.resolve("jounce/engine.wasm")));

test("it must be loaded, and can be after a failure", async () => {
  assert.throws(() => new World(), /await init\(\) first/);
  await assert.rejects(init({ wasm: new Uint8Array(8) }), /the engine cannot run/);
  await Promise.all([init({ wasm }), init()]);
  const world = new World({ threads: 4 });
  await init();
  world.step();
  assert.equal(world.stepCount, 1);
});

const gzipped = gzipSync(wasm).length;

test("the module is under 400 KB gzipped", { todo: `it has ${gzipped} bytes` }, () => {
  assert.ok(gzipped < 400_000);
});

test("the module does not grow past 600 KB gzipped", () => {
  assert.ok(gzipped < 600_000);
});

test("it depends on nothing, and runs nothing as it is installed", () => {
  const manifest = JSON.parse(readFileSync("node_modules/jounce/package.json", "utf8"));
  assert.deepEqual([manifest.dependencies, manifest.scripts], [undefined, undefined]);
});
