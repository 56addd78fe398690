// Writes the header, its C++ and the TypeScript classes. With --check, it fails in place of changing
// the first two, which are kept in the repository so that a C++ build needs no Node.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { classes } from "./classes.ts";
import { glue } from "./glue.ts";
import { header } from "./header.ts";
import { parse } from "./parser.ts";

const { values, positionals } = parseArgs({
  options: { check: { type: "boolean" } },
  allowPositionals: true,
});
const modules = positionals[0] ?? ".";
const read = (file: string): string => readFileSync(join(modules, file), "utf8");

/** A file that is up to date is left alone, so that nothing is rebuilt. */
function write(file: string, text: string, check: boolean = false): void {
  if (existsSync(join(modules, file)) && read(file) === text) return;
  if (check) throw Error(`modules/${file} is not what the description gives: ./run bindings`);
  writeFileSync(join(modules, file), text);
}

try {
  const files = readdirSync(join(modules, "flat/description")).filter((file) =>
    file.endsWith(".api"),
  );
  const description = parse(files.sort().map((file) => [file, read(`flat/description/${file}`)]));
  const { calls, index } = classes(description);
  write(
    "flat/include/jounce/flat.h",
    header(description, read("flat/generator/flat.h.in")),
    values.check,
  );
  write(
    "flat/generated/calls.cpp",
    glue(description, read("flat/generator/calls.cpp.in")),
    values.check,
  );
  write("typescript/src/calls.ts", calls);
  write("typescript/src/described.ts", index);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
