// The testbed's widgets. Each function adds some, and gives the way to bring them up to date.
import type { Controls } from "../controls.js";
import { element, make, setText } from "../dom.js";
import { track } from "../touch.js";
import type { Bed, Catalog, Settings, Status } from "./bed.js";

type Refresh = (status: Status) => void;

export function onClick(id: string, action: () => void): void {
  element(id, HTMLButtonElement).addEventListener("click", action);
}

export function addTransport(bed: Bed, controls: Controls): Refresh {
  const pause = element("pause", HTMLButtonElement);
  const timeline = element("timeline", HTMLInputElement);
  onClick("pause", () => bed.call("pause", { paused: bed.status?.paused !== true }));
  onClick("step", () => {
    bed.call("pause", { paused: true });
    bed.call("step", {});
  });
  let rewinding = false;
  track(element("rewind", HTMLButtonElement), (event) => {
    if (rewinding !== (event !== null)) controls.setKey("KeyZ", (rewinding = event !== null));
  });
  timeline.addEventListener("pointerdown", () => bed.call("pause", { paused: true }));
  timeline.addEventListener("input", () => bed.call("scrub", { step: timeline.valueAsNumber }));

  return ({ step, first, last, paused, problem, refusal }) => {
    pause.classList.toggle("paused", paused);
    pause.ariaLabel = paused ? "Run" : "Pause";
    timeline.min = String(first);
    timeline.max = String(last);
    timeline.valueAsNumber = step;
    setText(element("step-count", HTMLElement), String(step));
    setText(element("problem", HTMLElement), problem || (refusal && `Not recording. ${refusal}`));
  };
}

export function addSettings(bed: Bed): Refresh {
  const inputs = [...element("settings", HTMLElement).querySelectorAll("input")];
  for (const input of inputs) {
    input.addEventListener("input", () => {
      const value = input.type === "checkbox" ? input.checked : input.valueAsNumber;
      bed.call("configure", { settings: { [input.name]: value } });
    });
  }
  return ({ settings }) => {
    for (const input of inputs) {
      const value = settings[input.name as keyof Settings];
      if (typeof value === "boolean") {
        input.checked = value;
      } else if (input.nextElementSibling instanceof HTMLElement) {
        input.valueAsNumber = value;
        setText(input.nextElementSibling, String(Number(value.toFixed(2))));
      }
    }
  };
}

export function addOverlays(bed: Bed, { overlays }: Catalog): void {
  for (const [overlay, { name, shown }] of overlays.entries()) {
    const box = make("input", { type: "checkbox", checked: shown });
    box.addEventListener("input", () => bed.call("overlay", { overlay, shown: box.checked }));
    element("overlays", HTMLElement).append(make("label", { className: "chip" }, box, name));
  }
}

export function showFigures({ figures, stepSeconds }: Status): void {
  for (const [name, count] of Object.entries(figures)) {
    setText(element(name, HTMLElement), count.toLocaleString("en"));
  }
  setText(element("step-time", HTMLElement), (1000 * stepSeconds).toFixed(2));
}
