// A stick and buttons on the page, for fingers.
import type { Controls, Pad } from "./controls.js";
import { make } from "./dom.js";

/** Tells `follow` of one pointer from when it goes down on `target`, and gives null at its end. */
export function track(target: HTMLElement, follow: (event: PointerEvent | null) => void): void {
  let pointer: number | null = null;
  target.addEventListener("pointerdown", (event) => {
    if (pointer !== null || event.button !== 0) return;
    pointer = event.pointerId;
    target.setPointerCapture(pointer);
    target.classList.add("held");
    follow(event);
  });
  target.addEventListener("pointermove", (event) => {
    if (event.pointerId === pointer) follow(event);
  });
  const end = (event: PointerEvent): void => {
    if (event.pointerId !== pointer) return;
    pointer = null;
    target.classList.remove("held");
    follow(null);
  };
  target.addEventListener("pointerup", end);
  target.addEventListener("pointercancel", end);
  // A press of the mouse would take the focus from the canvas, which lets go of all keys.
  for (const type of ["contextmenu", "mousedown"]) {
    target.addEventListener(type, (event) => {
      event.preventDefault();
    });
  }
}

function makeStick(controls: Controls): HTMLElement {
  const knob = make("div", { className: "knob" });
  const stick = make("div", { className: "stick", ariaLabel: "Stick", role: "group" }, knob);
  track(stick, (event) => {
    const box = stick.getBoundingClientRect();
    const radius = box.width / 2;
    const x = event === null ? 0 : (event.clientX - box.left) / radius - 1;
    const y = event === null ? 0 : (event.clientY - box.top) / radius - 1;
    const reach = (radius * 0.55) / Math.max(1, Math.hypot(x, y));
    knob.style.translate = `${String(x * reach)}px ${String(y * reach)}px`;
    // A thumb strays up and down as it runs, and that must not drop the hero through a board.
    const stray = Math.max(0.15, Math.abs(x) / 2);
    controls.setPad("leftStickLeft", -2 * x);
    controls.setPad("leftStickRight", 2 * x);
    controls.setPad("leftStickUp", 3 * (-y - stray));
    controls.setPad("leftStickDown", 3 * (y - stray));
  });
  return stick;
}

/** Fills `pad` with a stick and these buttons. The style sheet places each by its control. */
export function addPad(pad: HTMLElement, controls: Controls, buttons: [Pad, string][]): void {
  pad.append(makeStick(controls));
  for (const [control, name] of buttons) {
    const button = make("button", { className: control, tabIndex: -1 }, name);
    track(button, (event) => {
      controls.setPad(control, event === null ? 0 : 1);
    });
    pad.append(button);
  }
}

/** Gives the body the class `touch` while fingers, and not keys, are what was last used. */
export function watchForTouch(changed?: (touching: boolean) => void): void {
  const set = (touching: boolean): void => {
    document.body.classList.toggle("touch", touching);
    changed?.(touching);
  };
  set(matchMedia("(pointer: coarse)").matches);
  addEventListener("pointerdown", ({ pointerType }) => {
    if (pointerType === "touch") set(true);
  });
  addEventListener("keydown", () => {
    set(false);
  });
}
