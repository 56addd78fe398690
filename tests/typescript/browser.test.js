// The installed package, with no bundler, in headless Chromium. CHROMIUM names another program.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, resolve } from "node:path";
import { json } from "node:stream/consumers";
import { test } from "node:test";

const types = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const flags = [
  "--headless",
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

test(
  "a browser gives the hashes of C++, and draws on a canvas",
  { timeout: 300_000 },
  async (t) => {
    const server = createServer(async (request, response) => {
      const file = `.${new URL(request.url, "http://localhost").pathname}`;
      if (request.method === "POST") server.emit("report", await json(request));
      if (!(extname(file) in types && existsSync(file))) return response.writeHead(404).end();
      response.writeHead(200, { "content-type": types[extname(file)] }).end(readFileSync(file));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const page = `http://127.0.0.1:${server.address().port}/page.html`;
    const profile = `--user-data-dir=${resolve(mkdtempSync("profile-"))}`;
    const browser = spawn(process.env.CHROMIUM ?? "chromium", [...flags, profile, page], {
      stdio: "ignore",
    });
    t.after(() => {
      browser.kill();
      server.close();
    });

    const ended = once(browser, "exit").then(() => [{ error: "the browser ended" }]);
    const [{ error, hashes, alphas, picture }] = await Promise.race([
      once(server, "report"),
      ended,
    ]);
    assert.equal(error, undefined);
    writeFileSync("canvas.png", picture.split(",")[1], "base64");
    assert.equal(hashes.length, 3);
    for (const [name, hash] of hashes)
      assert.equal(hash, readFileSync(`${name}.hash`, "utf8"), name);
    assert.ok(alphas[0] > 0 && alphas[1] === 0);
  },
);
