// A sample's WebAssembly, and its loop of frames. wasm/page.cpp is the other side.
import type { Artwork } from "./art.js";
import type { Controls } from "./controls.js";
import { download } from "./dom.js";
import { Painter, type Picture } from "./painter.js";

/** What Emscripten gives. */
interface Instance {
  ccall(name: "page_call", returns: "string", takes: ["string"], values: [string]): string;
  HEAPU8: Uint8Array;
}

interface Glue {
  default(settings: { wasmBinary: ArrayBuffer }): Promise<Instance>;
}

/** For each of a program's own calls, what it is given and what it answers. */
type Calls<T> = { [Name in keyof T]: [request: object, answer: unknown] };

/** After a stall, the world goes on from where it was, and does not hurry to catch up. */
const longestFrame = 0.1;

async function instantiate(): Promise<Instance> {
  const [glue, wasmBinary] = await Promise.all([
    import(new URL("program.js", document.baseURI).href) as Promise<Glue>,
    download("program.wasm").then((response) => response.arrayBuffer()),
  ]);
  if (!WebAssembly.validate(wasmBinary)) {
    throw new Error(
      "program.wasm is damaged, or the browser lacks WebAssembly's SIMD or exceptions.",
    );
  }
  return glue.default({ wasmBinary });
}

export class Program<Own extends Calls<Own>, Status> {
  readonly #instance: Instance;
  readonly #painter: Painter;
  /** As of the last frame. */
  status: Status | null = null;

  private constructor(instance: Instance, painter: Painter) {
    this.#instance = instance;
    this.#painter = painter;
  }

  /** Starts the program that lies beside the page. */
  static async load<Own extends Calls<Own>, Status>(
    canvas: HTMLCanvasElement,
    loadingArt: Promise<Artwork[]> = Promise.resolve([]),
  ): Promise<Program<Own, Status>> {
    const [instance, art] = await Promise.all([instantiate(), loadingArt]);
    const program = new Program<Own, Status>(instance, new Painter(canvas, art));
    const images = art.map(({ path, image }) => {
      return { path, width: image.naturalWidth, height: image.naturalHeight };
    });
    program.#send("start", { images, display: program.#painter.fit() });
    return program;
  }

  call<Name extends keyof Own & string>(name: Name, request: Own[Name][0]): Own[Name][1] {
    return this.#send(name, request);
  }

  /** Runs until the page closes or the program fails. */
  run(controls: Controls, show: (status: Status) => void): void {
    let before: number | null = null;
    const frame = (now: number): void => {
      const seconds = Math.min((now - (before ?? now)) / 1000, longestFrame);
      before = now;
      const request = { seconds, display: this.#painter.fit(), changes: controls.poll() };
      const answer = this.#send("frame", request) as { status: Status; picture: Picture };
      this.#painter.paint(answer.picture, this.#instance.HEAPU8);
      this.status = answer.status;
      show(answer.status);
      requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
  }

  #send(call: string, request: object): unknown {
    const text = JSON.stringify({ call, ...request });
    const reply = JSON.parse(this.#instance.ccall("page_call", "string", ["string"], [text])) as
      { value: unknown } | { error: string };
    if ("error" in reply) throw new Error(reply.error);
    return reply.value;
  }
}
