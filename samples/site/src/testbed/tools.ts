// What the mouse and fingers do on the testbed's picture.
import type { Bed, Point } from "./bed.js";

/** A press on nothing is a tap until it has moved this many pixels, and then it pans. */
const tapReach = 6;

type Gesture = "tap" | "pan" | "drag" | "ray";

const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

export function addTools(canvas: HTMLCanvasElement, bed: Bed): void {
  const pointers = new Map<number, Point>();
  let gesture: Gesture | null = null;
  const placeOf = (event: MouseEvent): Point => {
    const box = canvas.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  };
  const turnTo = (next: Gesture | null): void => {
    if (gesture === "drag") bed.call("release", {});
    if (gesture === "ray" || next === "ray") bed.call("aim", { on: next === "ray" });
    gesture = next;
    canvas.style.cursor = next === "drag" || next === "pan" ? "grabbing" : "";
  };

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, placeOf(event));
    if (pointers.size > 1 || event.button === 1) {
      turnTo("pan");
      return;
    }
    bed.call("point", placeOf(event));
    if (event.button === 2) {
      turnTo("ray");
      return;
    }
    turnTo(bed.call("grab", {}) ? "drag" : "tap");
  });

  canvas.addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    const to = placeOf(event);
    if (from === undefined || (gesture === "tap" && distance(from, to) < tapReach)) return;
    if (gesture === "tap") turnTo("pan");
    const [, other] = [...pointers].find(([id]) => id !== event.pointerId) ?? [];
    pointers.set(event.pointerId, to);
    if (gesture !== "pan") {
      bed.call("point", to);
    } else if (other === undefined) {
      bed.call("pan", { x: to.x - from.x, y: to.y - from.y });
    } else {
      // The place between two fingers stays between them.
      bed.call("pan", { x: (to.x - from.x) / 2, y: (to.y - from.y) / 2 });
      const factor = Math.max(1, distance(to, other)) / Math.max(1, distance(from, other));
      bed.call("zoom", { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2, factor });
    }
  });

  const lift = (event: PointerEvent): void => {
    if (!pointers.delete(event.pointerId) || pointers.size > 0) return;
    if (gesture === "tap" && event.type === "pointerup") bed.call("drop", {});
    turnTo(null);
  };
  canvas.addEventListener("pointerup", lift);
  canvas.addEventListener("pointercancel", lift);
  canvas.addEventListener("contextmenu", (event) => {
    event.preventDefault();
  });

  const zoom = (event: WheelEvent): void => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
    bed.call("zoom", { ...placeOf(event), factor: 1.15 ** (-pixels / 100) });
  };
  canvas.addEventListener("wheel", zoom, { passive: false });
}
