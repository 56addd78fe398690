// The scenes that record.cpp prints, and playing them on a stage.
import { execFileSync } from "node:child_process";

const linesFrom = (recorder, args) =>
  execFileSync(recorder, args.map(String), { encoding: "utf8", maxBuffer: Infinity })
    .trim()
    .split("\n");

export const sceneNames = (recorder) => linesFrom(recorder, []);

/** Gives the world's settings, the calls that come before each step, and the hash in C++. */
export function record(recorder, ...args) {
  const calls = linesFrom(recorder, args).map((line) => JSON.parse(line));
  const [, settings] = calls.shift();
  const [, hash] = calls.pop();
  const steps = [[]];
  for (const call of calls) {
    if (call[0] === "step") steps.push([]);
    else steps.at(-1).push(call);
  }
  return { settings, steps: steps.slice(0, -1), hash: BigInt(hash) };
}

export function play(stage, steps) {
  for (const calls of steps) {
    for (const [name, ...args] of calls) stage[name](...args);
    stage.step();
  }
}
