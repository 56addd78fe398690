// The keyboard and the gamepads, under the numbers of modules/media/input.cppm.

export type Change =
  { key: number; down: boolean } | { gamepad: number; pad: number; travel: number };

/** Runs of `KeyboardEvent.code`, each after its first `Key`. */
const keyRuns: [number, string[]][] = [
  [4, Array.from("ABCDEFGHIJKLMNOPQRSTUVWXYZ", (letter) => `Key${letter}`)],
  [30, Array.from("1234567890", (digit) => `Digit${digit}`)],
  [40, ["Enter", "Escape", "Backspace", "Tab", "Space"]],
  [79, ["ArrowRight", "ArrowLeft", "ArrowDown", "ArrowUp"]],
  [225, ["ShiftLeft"]],
  [229, ["ShiftRight"]],
];
const keys = new Map(keyRuns.flatMap(([first, run]) => run.map((code, i) => [code, first + i])));

/** In the order of `Pad`, each with its button in the web's standard layout. */
const padButtons = {
  south: 0,
  east: 1,
  west: 2,
  north: 3,
  back: 8,
  guide: 16,
  start: 9,
  leftStickClick: 10,
  rightStickClick: 11,
  leftShoulder: 4,
  rightShoulder: 5,
  dpadUp: 12,
  dpadDown: 13,
  dpadLeft: 14,
  dpadRight: 15,
  leftStickLeft: null,
  leftStickRight: null,
  leftStickUp: null,
  leftStickDown: null,
  rightStickLeft: null,
  rightStickRight: null,
  rightStickUp: null,
  rightStickDown: null,
  leftTrigger: 6,
  rightTrigger: 7,
};
export type Pad = keyof typeof padButtons;
const pads = Object.keys(padButtons) as Pad[];

/** The buttons on the page are one gamepad, and the real ones follow it. */
const onScreen = 0;

/** From 0 to 1. */
function travelOf(gamepad: Gamepad | null | undefined, pad: Pad): number {
  if (gamepad?.mapping !== "standard") return 0;
  const button = padButtons[pad];
  if (button !== null) return gamepad.buttons[button]?.value ?? 0;
  const direction = pads.indexOf(pad) - pads.indexOf("leftStickLeft");
  return (gamepad.axes[direction >> 1] ?? 0) * (direction % 2 === 0 ? -1 : 1);
}

export class Controls {
  readonly #changes: Change[] = [];
  readonly #held = new Set<string>();
  readonly #travels = new Map<number, number[]>();

  /** Keys count while the canvas has the focus. Tab is left to the browser unless `takesTab`. */
  constructor(canvas: HTMLCanvasElement, takesTab: boolean) {
    canvas.addEventListener("keydown", (event) => {
      if (event.code === "Escape") {
        canvas.blur();
        return;
      }
      if (event.ctrlKey || event.metaKey || event.altKey || !keys.has(event.code)) return;
      if (event.code === "Tab" && !takesTab) return;
      event.preventDefault();
      this.setKey(event.code, true);
    });
    canvas.addEventListener("keyup", (event) => {
      this.setKey(event.code, false);
    });
    canvas.addEventListener("blur", () => {
      for (const code of this.#held) this.setKey(code, false);
    });

    // After the mouse or a finger has used a widget, the keys are the program's again.
    let pointing = false;
    const refocus = (): void => {
      if (pointing) canvas.focus({ preventScroll: true });
    };
    addEventListener("pointerdown", () => (pointing = true), { capture: true });
    addEventListener("keydown", () => (pointing = false), { capture: true });
    addEventListener("change", refocus);
    addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLSelectElement) && getSelection()?.type !== "Range") refocus();
    });
    canvas.focus({ preventScroll: true });
  }

  setKey(code: string, down: boolean): void {
    const key = keys.get(code);
    if (key === undefined) return;
    if (down) this.#held.add(code);
    else this.#held.delete(code);
    this.#changes.push({ key, down });
  }

  setPad(control: Pad, level: number, gamepad = onScreen): void {
    const travels = this.#travels.get(gamepad) ?? [];
    this.#travels.set(gamepad, travels);
    const pad = pads.indexOf(control);
    const travel = Math.min(Math.max(level, 0), 1);
    if ((travels[pad] ?? 0) !== travel) this.#changes.push({ gamepad, pad, travel });
    travels[pad] = travel;
  }

  /** What has changed since the last call, in order. */
  poll(): Change[] {
    // Some browsers have no gamepads for a page that is not served securely.
    const gamepads = "getGamepads" in navigator ? navigator.getGamepads() : [];
    for (let i = 0; i < Math.max(gamepads.length, ...this.#travels.keys()); ++i) {
      for (const pad of pads) this.setPad(pad, travelOf(gamepads[i], pad), i + 1);
    }
    return this.#changes.splice(0);
  }
}
