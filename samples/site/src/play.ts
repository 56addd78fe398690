// The platformer's page. wasm/play.cpp is its program.
import { loadArt } from "./art.js";
import { Controls } from "./controls.js";
import { element, followFragment, showFailures } from "./dom.js";
import { Program } from "./program.js";
import { addPad, watchForTouch } from "./touch.js";

interface Calls {
  begin: [{ level: string }, null];
  prompts: [{ shown: boolean }, null];
}

interface Status {
  level: string;
  coins: number;
  step: number;
  hero: { x: number; y: number };
}

showFailures();
const canvas = element("picture", HTMLCanvasElement);
const levels = element("level", HTMLSelectElement);
export const program = await Program.load<Calls, Status>(canvas, loadArt("/play/art"));
const controls = new Controls(canvas, true);

addPad(element("pad", HTMLElement), controls, [
  ["south", "Jump"],
  ["west", "Dash"],
  ["east", "Carry"],
  ["leftShoulder", "Rewind"],
]);
watchForTouch((touching) => program.call("prompts", { shown: !touching }));

let level = "";
followFragment(levels, "level", (index) => {
  level = levels.options[index]?.value ?? "";
  program.call("begin", { level });
});
element("restart", HTMLButtonElement).addEventListener("click", () => {
  program.call("begin", { level });
});

const fullScreen = element("full-screen", HTMLButtonElement);
fullScreen.hidden = !document.fullscreenEnabled;
fullScreen.addEventListener(
  "click",
  () => void element("cabinet", HTMLElement).requestFullscreen(),
);

program.run(controls, (status) => {
  canvas.ariaLabel = `The game. Coins: ${String(status.coins)}. Escape gives the keys back to the page.`;
  if (status.level === level) return;
  // The URL follows the game, so that a reload comes back to this level.
  level = levels.value = status.level;
  history.replaceState(null, "", `#${level}`);
});
