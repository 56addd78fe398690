// What wasm/testbed.cpp understands. Places are in CSS pixels, from the canvas's top left.
import type { Program } from "../program.js";

export interface Point {
  x: number;
  y: number;
}

export interface Settings {
  gravity: number;
  stepRate: number;
  substeps: number;
  speed: number;
  sleep: boolean;
  continuous: boolean;
}

export interface StackFrame {
  place: string;
  file: string;
  line: number;
  signature: string;
}

export interface Script {
  owner: string;
  depth: number;
  waitingFor: string;
  stepsLeft: number;
  paused: boolean;
  /** Innermost first. */
  stack: StackFrame[];
}

export interface Catalog {
  scenes: { name: string; about: string }[];
  overlays: { name: string; shown: boolean }[];
}

export interface Status {
  step: number;
  /** The ends of the timeline. */
  first: number;
  last: number;
  paused: boolean;
  problem: string;
  /** Why the timeline could not keep the last step. */
  refusal: string;
  settings: Settings;
  figures: Record<string, number>;
  stepSeconds: number;
}

type Nothing = Record<string, never>;

export interface Calls {
  catalog: [Nothing, Catalog];
  scripts: [{ most: number }, { count: number; listed: Script[] }];
  load: [{ scene: number }, null];
  fit: [Nothing, null];
  pause: [{ paused: boolean }, null];
  step: [Nothing, null];
  scrub: [{ step: number }, null];
  point: [Point, null];
  grab: [Nothing, boolean];
  release: [Nothing, null];
  drop: [Nothing, null];
  aim: [{ on: boolean }, null];
  pan: [Point, null];
  zoom: [Point & { factor: number }, null];
  configure: [{ settings: Partial<Settings> }, null];
  overlay: [{ overlay: number; shown: boolean }, null];
}

export type Bed = Program<Calls, Status>;
