import type { Camera, DrawOptions } from "./calls.js";
import type { Vec2 } from "./values.js";
import type { World } from "./world.js";

/** As much of a canvas's 2D context as drawing needs. */
export interface CanvasContext {
  readonly canvas: { readonly width: number; readonly height: number };
  fillStyle: unknown;
  strokeStyle: unknown;
  globalAlpha: number;
  save(): void;
  restore(): void;
  beginPath(): void;
  lineTo(x: number, y: number): void;
  closePath(): void;
  fill(): void;
  stroke(): void;
  fillText(text: string, x: number, y: number): void;
}

/** Draws a world over what the canvas shows. The camera's screen is the canvas, unless it has one. */
export function drawOnCanvas(
  world: World,
  context: CanvasContext,
  camera: Camera = {},
  options: DrawOptions = {},
): void {
  const zero = { x: 0, y: 0 };
  const { center = zero, origin = zero, pixelsPerUnit = 20, yDown = false } = camera;
  const screen = camera.screen ?? { x: context.canvas.width, y: context.canvas.height };
  const pixel = ({ x, y }: Vec2): [number, number] => [
    screen.x / 2 + (x - origin.x - center.x) * pixelsPerUnit,
    screen.y / 2 + (y - origin.y - center.y) * (yDown ? pixelsPerUnit : -pixelsPerUnit),
  ];
  const commands = world.draw({ ...camera, screen, pixelsPerUnit }, options);
  context.save();
  for (const command of commands) {
    context.fillStyle = context.strokeStyle = `#${command.rgb.toString(16).padStart(6, "0")}`;
    context.globalAlpha = command.alpha;
    if (command.type === "text") {
      context.fillText(command.text, ...pixel(command.point));
      continue;
    }
    context.beginPath();
    for (const point of command.points) context.lineTo(...pixel(point));
    if (command.type === "fill" || command.closed) context.closePath();
    context[command.type]();
  }
  context.restore();
}
