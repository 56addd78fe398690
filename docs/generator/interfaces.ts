// Finds the public modules and their interface files, by following `export import`.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type * as TreeSitter from "@vscode/tree-sitter-wasm";

import { childrenOf, type Declaration, exportsOf, wordsOf } from "./declarations.ts";

/** What a game may import, with all that these export in turn. */
const entryPoints = ["jounce", "jounce.net", "jounce.tiled", "jounce.media", "jounce.sdl"];

export interface Unit {
  /** Such as `jounce.physics`, or `jounce.physics:body`. */
  name: string;
  /** From the top of the repository. */
  file: string;
  comment: string;
  reexports: string[];
  declarations: Declaration[];
}

export interface Module {
  primary: Unit;
  /** Those that export anything. */
  units: Unit[];
}

const require = createRequire(import.meta.url);
const { Language, Parser } = require("@vscode/tree-sitter-wasm") as typeof TreeSitter;
await Parser.init();
const parser = new Parser().setLanguage(
  await Language.load(require.resolve("@vscode/tree-sitter-wasm/wasm/tree-sitter-cpp.wasm")),
);

function readUnit(name: string, file: string, text: string): Unit {
  // The reference does not show these, and after one the grammar can take a function for a statement.
  const top = parser.parse(text.replace(/\[\[(nodiscard|maybe_unused)\]\]/g, ""))?.rootNode;
  if (!top) throw new Error(`${file} could not be parsed`);
  const nodes = childrenOf(top);
  const start = nodes.findIndex((node) => node.type !== "comment");
  const reexports = nodes
    .flatMap((node) => /^export import (\S+);/.exec(node.text)?.[1] ?? [])
    .map((other) => (other.startsWith(":") ? name.replace(/:.*/, "") + other : other));
  try {
    const declarations = exportsOf(top);
    return { name, file, comment: wordsOf(nodes.slice(0, start)), reexports, declarations };
  } catch (error) {
    throw new Error(`${file}, ${(error as Error).message}`, { cause: error });
  }
}

export function readModules(root: string): Module[] {
  const sources = new Map<string, [file: string, text: string]>();
  for (const folder of readdirSync(`${root}/modules`, { withFileTypes: true })) {
    if (!folder.isDirectory() || folder.name === "typescript") continue;
    const under = `modules/${folder.name}`;
    for (const file of readdirSync(`${root}/${under}`, { recursive: true, encoding: "utf8" })) {
      if (!file.endsWith(".cppm")) continue;
      const text = readFileSync(`${root}/${under}/${file}`, "utf8");
      const name = /^export module (\S+);/m.exec(text)?.[1];
      if (name) sources.set(name, [`${under}/${file}`, text]);
    }
  }

  const names = new Set(entryPoints);
  const units: Unit[] = [];
  for (const name of names) {
    const source = sources.get(name);
    if (!source) throw new Error(`no file under modules/ is the interface of ${name}`);
    const unit = readUnit(name, ...source);
    units.push(unit);
    for (const other of unit.reexports) names.add(other);
  }
  units.sort((a, b) => a.name.localeCompare(b.name, "en"));
  return units
    .filter((unit) => !unit.name.includes(":"))
    .map((primary) => ({
      primary,
      units: units.filter(
        (unit) => unit.name.split(":")[0] === primary.name && unit.declarations.length > 0,
      ),
    }));
}
