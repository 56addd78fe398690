// Builds the manual. Usage: main.js REPOSITORY WORK_FOLDER SITE_FOLDER
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

import { gather } from "./book.ts";

function build(root: string, work: string, site: string): void {
  const here = `${root}/docs/generator`;
  const run = (program: string, ...rest: string[]): void => {
    const env = { ...process.env, MDBOOK_LOG: "warn" };
    execFileSync(program, rest, { cwd: work, env, stdio: ["ignore", 2, 2] });
  };

  rmSync(work, { recursive: true, force: true });
  gather(root, `${work}/src`);
  const mermaid = createRequire(import.meta.url).resolve("@mermaid-js/tiny/dist/mermaid.tiny.js");
  cpSync(mermaid, `${work}/src/mermaid.js`);
  cpSync(fileURLToPath(new URL("page.js", import.meta.url)), `${work}/page.js`);
  cpSync(`${root}/samples/site/pages/icon.svg`, `${work}/theme/favicon.svg`);
  for (const file of ["book.toml", "page.css"]) cpSync(`${here}/${file}`, `${work}/${file}`);

  run("mdbook", "build");
  run("lychee", "--offline", "--include-fragments", "--no-progress", "--", "book/**/*.html");

  // The rest of the site is the samples'. Their front page replaces this one when they are built.
  rmSync(`${site}/manual`, { recursive: true, force: true });
  cpSync(`${work}/book`, `${site}/manual`, { recursive: true });
  if (!existsSync(`${site}/index.html`)) cpSync(`${here}/no-samples.html`, `${site}/index.html`);
}

try {
  const [root, work, site] = process.argv.slice(2);
  if (!root || !work || !site) throw new Error("it needs three folders");
  build(root, work, site);
} catch (error) {
  console.error(`The manual was not built: ${(error as Error).message}`);
  process.exitCode = 1;
}
