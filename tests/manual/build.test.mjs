// What must fail the manual's build, and what the build must leave alone. Each case has a small
// repository of its own, and uses the generator that `./run docs --build` has compiled.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../../", import.meta.url));
const partition = (code) => `export module jounce:a;\nexport namespace jounce {\n${code}\n}\n`;
const sound = {
  "README.md": "# Front\n\n[A part](docs/reference.md#a-part), [a file](code/a.cpp), [all](code)\n",
  "docs/SUMMARY.md": "[Front](../README.md)\n\n- [Reference](reference.md)\n",
  "docs/reference.md": "# Reference\n\n## A part\n",
  "code/a.cpp": "int answer;\n",
  "modules/jounce/jounce.cppm": "export module jounce;\nexport import :a;\n",
  "modules/jounce/a.cppm": partition("struct A {};"),
  ...Object.fromEntries(
    ["net", "tiled", "media", "sdl"].map((name) => [
      `modules/${name}/${name}.cppm`,
      `export module jounce.${name};\n`,
    ]),
  ),
};

function build(t, changes) {
  const folder = mkdtempSync(`${tmpdir()}/jounce-manual-`);
  t.after(() => rmSync(folder, { recursive: true }));
  for (const kept of ["docs/generator", "samples/site/pages/icon.svg"]) {
    cpSync(root + kept, `${folder}/${kept}`, { recursive: true });
  }
  for (const [file, text] of Object.entries({ ...sound, ...changes })) {
    mkdirSync(dirname(`${folder}/${file}`), { recursive: true });
    writeFileSync(`${folder}/${file}`, text);
  }
  const main = `${root}modules/typescript/generator/manual/main.js`;
  const folders = [folder, `${folder}/work`, `${folder}/site`];
  const { status, stderr } = spawnSync(process.execPath, [main, ...folders], { encoding: "utf8" });
  return { status, stderr, read: (file) => readFileSync(`${folder}/site/${file}`, "utf8") };
}

test("linked files get pages, and the front page says that there are no samples", (t) => {
  const { status, stderr, read } = build(t, {});
  assert.equal(status, 0, stderr);
  assert.match(read("manual/index.html"), /href="source\/code\/a.cpp.html"/);
  assert.match(read("manual/source/code.html"), /href="[^"]*code\/a.cpp.html"/);
  assert.match(read("manual/source/code/a.cpp.html"), /int answer;/);
  assert.match(read("index.html"), /samples have not been built/);
});

test("the samples are left alone, and old pages are not", (t) => {
  const { read } = build(t, { "site/index.html": "samples", "site/manual/old.html": "old" });
  assert.equal(read("index.html"), "samples");
  assert.throws(() => read("manual/old.html"), /ENOENT/);
});

for (const [fault, changes, message] of [
  ["a page that is not listed", { "docs/more/lost.md": "# Lost" }, /more\/lost.md is not in/],
  [
    "a listed page that is missing",
    { "docs/SUMMARY.md": `${sound["docs/SUMMARY.md"]}- [Gone](gone.md)\n` },
    /gone.md is listed, but missing/,
  ],
  ["a link to no page", { "README.md": "[a](code/a.cpp) [b](docs/gone.md)" }, /gone.html/],
  ["a link to no file", { "README.md": "[a](code/a.cpp) [b](code/gone.cpp)" }, /gone.cpp/],
  ["a link to no anchor", { "README.md": "[a](code/a.cpp) [b](docs/reference.md#gone)" }, /#gone/],
  ["a missing picture", { "README.md": "[a](code/a.cpp) ![b](docs/gone.png)" }, /gone.png/],
  [
    "a declaration that cannot be read",
    { "modules/jounce/a.cppm": partition("typedef int Old;") },
    /a.cppm, line 3/,
  ],
]) {
  test(`${fault} fails the build`, (t) => {
    const { status, stderr } = build(t, changes);
    assert.equal(status, 1);
    assert.match(stderr, message);
  });
}
