// The same scenes give the same hash as in native C++, which has left its results in this folder.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { JounceStage } from "./bench/jounce_stage.js";
import { play, record, sceneNames } from "./bench/recording.js";
import * as scenes from "./scenes.js";
import { stage } from "./support.js";

for (const [name, build] of Object.entries(scenes)) {
  test(`${name} has the hash of C++, and goes on as its save does`, (t) => {
    const built = build();
    t.after(() => built.destroy());
    assert.equal(built.stateHash(), BigInt(readFileSync(`${name}.hash`, "utf8")));

    const { world, run } = stage(t);
    world.load(readFileSync(`${name}.save`));
    run(30);
    for (let i = 0; i < 30; ++i) built.step();
    assert.equal(world.stateHash(), built.stateHash());
  });
}

for (const name of sceneNames(process.env.RECORDER)) {
  test(`a small ${name} has the hash of C++`, (t) => {
    const { settings, steps, hash } = record(process.env.RECORDER, name, 0.15, 120);
    const played = new JounceStage(settings);
    t.after(() => played.free());
    play(played, steps);
    assert.equal(played.world.stateHash(), hash);
  });
}
