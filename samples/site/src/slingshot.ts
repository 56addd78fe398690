// The slingshot game's page. wasm/slingshot.cpp is its program.
import { Controls } from "./controls.js";
import { element, followFragment, showFailures } from "./dom.js";
import { Program } from "./program.js";
import { track, watchForTouch } from "./touch.js";

interface Calls {
  levels: [object, { name: string; solution: [number, number][] }[]];
  begin: [{ level: number }, null];
  restart: [object, null];
  press: [{ x: number; y: number }, null];
  move: [{ x: number; y: number }, null];
  release: [object, null];
  cancel: [object, null];
  prompts: [{ shown: boolean }, null];
}

interface Status {
  level: number;
  score: number;
  shots: number;
  embers: number;
  mode: "aiming" | "reloading" | "won" | "lost";
  step: number;
}

showFailures();
const canvas = element("picture", HTMLCanvasElement);
const levels = element("level", HTMLSelectElement);
export const program = await Program.load<Calls, Status>(canvas);
const controls = new Controls(canvas, false);
watchForTouch((touching) => program.call("prompts", { shown: !touching }));

// A drag that the browser takes away is not a shot. This listener comes before those of `track`.
canvas.addEventListener("pointercancel", () => program.call("cancel", {}));
track(canvas, (event) => {
  if (event === null) {
    program.call("release", {});
    return;
  }
  const box = canvas.getBoundingClientRect();
  const place = { x: event.clientX - box.left, y: event.clientY - box.top };
  program.call(event.type === "pointerdown" ? "press" : "move", place);
});
track(element("rewind", HTMLButtonElement), (event) => {
  controls.setKey("KeyR", event !== null);
});
element("restart", HTMLButtonElement).addEventListener("click", () => program.call("restart", {}));

for (const [index, { name }] of program.call("levels", {}).entries()) {
  levels.add(new Option(name, String(index + 1)));
}
let level = 0;
followFragment(levels, "level", (index) => {
  level = index;
  program.call("begin", { level });
});

program.run(controls, (status) => {
  canvas.ariaLabel = `The game. Embers: ${String(status.embers)}. Shots: ${String(status.shots)}. Score: ${String(status.score)}.`;
  if (status.level === level) return;
  level = levels.selectedIndex = status.level;
  history.replaceState(null, "", `#${levels.value}`);
});
