// The testbed's page. wasm/testbed.cpp is its program.
import { Controls } from "./controls.js";
import { element, followFragment, setText, showFailures } from "./dom.js";
import { Program } from "./program.js";
import type { Calls, Status } from "./testbed/bed.js";
import { addOverlays, addSettings, addTransport, onClick, showFigures } from "./testbed/panels.js";
import { showScripts } from "./testbed/scripts.js";
import { addTools } from "./testbed/tools.js";
import { addPad, watchForTouch } from "./touch.js";

/** Text that changed with every frame could not be read. */
const millisecondsPerReading = 100;

showFailures();
watchForTouch();
const canvas = element("picture", HTMLCanvasElement);
export const program = await Program.load<Calls, Status>(canvas);
const controls = new Controls(canvas, false);
const catalog = program.call("catalog", {});

const picker = element("scene", HTMLSelectElement);
picker.append(...catalog.scenes.map(({ name }) => new Option(name.replaceAll("_", " "), name)));
let scene = 0;
followFragment(picker, "scene", (index) => {
  scene = index;
  program.call("load", { scene });
  setText(element("about", HTMLElement), catalog.scenes[scene]?.about ?? "");
});
const turnBy = (count: number): void => {
  location.replace(`#${catalog.scenes.at((scene + count) % catalog.scenes.length)?.name ?? ""}`);
};
onClick("previous", () => {
  turnBy(-1);
});
onClick("next", () => {
  turnBy(1);
});
onClick("restart", () => program.call("load", { scene }));
onClick("fit", () => program.call("fit", {}));

const pad = element("pad", HTMLElement);
addPad(pad, controls, [
  ["south", "Jump"],
  ["west", "Dash"],
]);
onClick("show-pad", () => {
  pad.hidden = !pad.hidden;
  element("show-pad", HTMLElement).ariaPressed = String(!pad.hidden);
});

addTools(canvas, program);
addOverlays(program, catalog);
const showTransport = addTransport(program, controls);
const showSettings = addSettings(program);
let lastReading = -Infinity;
program.run(controls, (status) => {
  showTransport(status);
  showSettings(status);
  if (performance.now() - lastReading < millisecondsPerReading) return;
  lastReading = performance.now();
  showFigures(status);
  showScripts(program);
});
