// Times the standard scenes through the TypeScript package, beside the peers that are installed.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { init } from "jounce";
import { JounceStage } from "./jounce_stage.js";
import { loadPeers } from "./peer_stages.js";
import { play, record, sceneNames } from "./recording.js";

const usage = `Usage: ./run bench-node [--peers FOLDER] [--size SHARE] [--steps N] [SCENE...]

  --peers  where npm has installed @dimforge/rapier2d-simd-compat and box2d3-wasm
  --size   below 1 for smaller scenes of the same kinds
  --steps  in place of each scene's own number`;
const stepsInTurn = 50;

/** In milliseconds. Every engine runs on this thread, and other programs do not count. */
function processorTime() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The first step takes in the whole scene, and is not timed. */
function measure(engines, { settings, steps, hash }) {
  const runs = engines.map(({ Stage }) => ({ stage: new Stage(settings), time: 0 }));
  for (const { stage } of runs) play(stage, steps.slice(0, 1));
  for (let first = 1; first < steps.length; first += stepsInTurn) {
    for (const run of runs) {
      const began = processorTime();
      play(run.stage, steps.slice(first, first + stepsInTurn));
      run.time += processorTime() - began;
    }
  }
  if (runs[0].stage.world.stateHash() !== hash) throw Error("the hash is not that of C++");
  return runs.map(({ stage, time }) => {
    const height = median(stage.heights().flat());
    stage.free();
    return { time: time / (steps.length - 1), height };
  });
}

function fail(problem) {
  console.error(`${problem}\n\n${usage}`);
  process.exit(2);
}

function readArguments() {
  const text = { type: "string" };
  try {
    return parseArgs({
      options: { recorder: text, peers: text, size: text, steps: text, help: { type: "boolean" } },
      allowPositionals: true,
    });
  } catch (error) {
    return fail(error.message);
  }
}

const { values, positionals } = readArguments();
const { recorder, peers: folder, size = 1, steps } = values;
if (values.help) {
  console.log(usage);
  process.exit(0);
}
const known = sceneNames(recorder);
if (!positionals.every((name) => known.includes(name))) fail(`The scenes are ${known.join(", ")}.`);
if (!(size > 0 && size <= 1)) fail("The size must be above 0, and at most 1.");
if (steps !== undefined && !(steps >= 2)) fail("There must be at least 2 steps.");

await init();
const peers = folder === undefined ? [] : await loadPeers(folder);
if (folder !== undefined && peers.length === 0) fail(`Neither peer is installed in ${folder}.`);
const engines = [{ name: "Jounce", Stage: JounceStage }, ...peers];
const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);

const wasm = readFileSync(new URL(import.meta.resolve("jounce/engine.wasm")));
console.log(
  `Node ${process.version}. engine.wasm has ${wasm.length} bytes, and ${gzipSync(wasm).length} gzipped.\n`,
);
const heads = [
  "scene",
  "Jounce, ms a step",
  ...peers.flatMap(({ name }) => [name, "ratio"]),
  "median heights at the end",
];
printRow(heads);
printRow(heads.map(() => "---"));

const names = positionals.length > 0 ? positionals : known;
const products = peers.map(() => 1);
for (const name of names) {
  const results = measure(engines, record(recorder, name, size, ...(steps ? [steps] : [])));
  const [ours, ...theirs] = results;
  theirs.forEach(({ time }, i) => (products[i] *= time / ours.time));
  printRow([
    name,
    ours.time.toPrecision(3),
    ...theirs.flatMap(({ time }) => [time.toPrecision(3), (time / ours.time).toFixed(2)]),
    results.map(({ height }) => height.toFixed(1)).join(", "),
  ]);
}
printRow([
  "geometric mean",
  "",
  ...products.flatMap((all) => ["", (all ** (1 / names.length)).toFixed(2)]),
  "",
]);
