import createEngine, { type Engine, type EngineOptions } from "./engine.js";
import { JounceError } from "./values.js";

export interface InitOptions {
  /** The address of `engine.wasm`, or its bytes. By default it lies beside the package's code. */
  wasm?: string | ArrayBuffer | Uint8Array | undefined;
}

let loading: Promise<Engine> | undefined;
let loaded: Engine | undefined;

function optionsFor({ wasm }: InitOptions): EngineOptions {
  if (wasm === undefined) return {};
  return typeof wasm === "string" ? { locateFile: () => wasm } : { wasmBinary: wasm };
}

/** Also for a fault that stops the engine later. */
function onAbort(problem: unknown): never {
  throw new JounceError(`the engine cannot run: ${String(problem)}`, "systemError");
}

/** Loads the engine. Await it before you make a world. Once it has succeeded, it does nothing. */
export async function init(options: InitOptions = {}): Promise<void> {
  try {
    loaded = await (loading ??= createEngine({ ...optionsFor(options), onAbort }));
  } catch (error) {
    loading = undefined;
    throw error;
  }
}

/** @internal */
export function engine(): Engine {
  if (!loaded) throw new JounceError("the engine is not loaded: await init() first");
  return loaded;
}
