// engine.js, which Emscripten writes.
import type { Exports } from "./calls.js";

export interface Engine extends Exports {
  /** Each is replaced when the memory grows. */
  readonly HEAPU8: Uint8Array;
  readonly HEAP32: Int32Array;
  readonly HEAPF32: Float32Array;
  readonly HEAPF64: Float64Array;
  UTF8ToString(address: number): string;
  _malloc(bytes: number): number;
  _free(address: number): void;
  _jounce_error_message(): number;
}

export interface EngineOptions {
  onAbort?: (problem: unknown) => void;
  locateFile?: () => string;
  wasmBinary?: ArrayBuffer | Uint8Array;
}

export default function createEngine(options: EngineOptions): Promise<Engine>;
