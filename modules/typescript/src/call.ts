// One call into the engine: the memory of its arguments, its status and its result.
import { Reader, type Element } from "./decode.js";
import * as encode from "./encode.js";
import type { Engine } from "./engine.js";
import type { Home, Kind } from "./handles.js";
import { engine } from "./loading.js";
import { JounceError, refuse, type Status } from "./values.js";

/** From 1, as in jounce/flat.h. */
const failures: readonly Status[] = ["badArgument", "staleHandle", "moveFailed", "outOfMemory"];

// Small arguments go on a stack, since the getter of an option may make a call of its own.
const stackBytes = 1 << 16;
let stackTop = 0;
let stackEnd = 0;

class Call {
  readonly engine: Engine = engine();
  readonly worldId: number;
  /** The addresses that the engine writes to. */
  readonly result: number;
  readonly count: number;
  readonly #home: Home | null;
  readonly #stackMark: number;
  #large: number[] | undefined;

  constructor(home: Home | null) {
    if (stackEnd === 0) {
      stackTop = this.#malloc(stackBytes);
      stackEnd = stackTop + stackBytes;
    }
    this.#home = home;
    this.#stackMark = stackTop;
    this.worldId = home?.id ?? 0;
    this.result = this.#reserve(2 * Float64Array.BYTES_PER_ELEMENT);
    this.count = this.result + Int32Array.BYTES_PER_ELEMENT;
  }

  close(): void {
    stackTop = this.#stackMark;
    if (this.#large) for (const address of this.#large) this.engine._free(address);
  }

  #malloc(bytes: number): number {
    const address = bytes < 2 ** 31 ? this.engine._malloc(bytes) : 0;
    if (address === 0) throw new JounceError("there is not enough memory", "outOfMemory");
    return address;
  }

  #reserve(bytes: number): number {
    const aligned = Math.ceil(bytes / 8) * 8;
    if (stackTop + aligned <= stackEnd) return (stackTop += aligned) - aligned;
    const address = this.#malloc(aligned + 8);
    (this.#large ??= []).push(address);
    return address;
  }

  /** For a value that crosses as one or two parameters. */
  numbers<Parts extends number[]>(
    encoder: encode.Encoder,
    value: unknown,
    name: string,
    numbers = [] as number[] as Parts,
  ): Parts {
    encoder({ numbers, home: this.#home }, value, name);
    return numbers;
  }

  definition(encoder: encode.Encoder, value: unknown, name: string): [number, number] {
    const numbers = this.numbers(encoder, value, name);
    const address = this.#reserve(8 * numbers.length);
    this.engine.HEAPF64.set(numbers, address / 8);
    return [address, numbers.length];
  }

  handle(kind: Kind, value: unknown, name: string): number {
    const [index, generation] = this.numbers<[number, number]>(
      encode.handle(() => kind),
      value,
      name,
    );
    const address = this.#reserve(8);
    this.engine.HEAP32[address / 4] = index;
    this.engine.HEAP32[address / 4 + 1] = generation;
    return address;
  }

  bytes(value: unknown, name: string): [number, number] {
    if (!(value instanceof Uint8Array)) refuse(name, value, "a Uint8Array");
    const address = this.#reserve(value.length + 1);
    this.engine.HEAPU8.set(value, address);
    this.engine.HEAPU8[address + value.length] = 0;
    return [address, value.length];
  }

  string(value: unknown, name: string): number {
    return this.bytes(encode.bytesOf(value, name), name)[0];
  }

  check(status: number): void {
    if (status === 0) return;
    // The message begins with the name of a C function, where the stack has that of the method.
    const message = this.engine.UTF8ToString(this.engine._jounce_error_message());
    throw new JounceError(message.replace(/^\w+: /, ""), failures[status - 1] ?? "systemError");
  }

  #reader(element: Element, address: number): Reader {
    return new Reader(this.engine, this.#home, element, address);
  }

  #int(address: number): number {
    return this.#reader("int32", address).number();
  }

  value<T>(element: Element, read: (row: Reader) => T): T {
    return read(this.#reader(element, this.result));
  }

  row<T>(read: (row: Reader) => T): T {
    return this.#reader("double", this.#int(this.result)).row(read);
  }

  optionalRow<T>(read: (row: Reader) => T): T | null {
    return this.#int(this.result) === 0 ? null : this.row(read);
  }

  items<T>(element: Element, read: (row: Reader) => T): T[] {
    return this.#reader(element, this.#int(this.result)).list(read, this.#int(this.count));
  }

  text(): string {
    return this.engine.UTF8ToString(this.#int(this.result));
  }

  texts(): string[] {
    return this.items("int32", (row) => this.engine.UTF8ToString(row.number()));
  }

  bytesCopy(): Uint8Array {
    const first = this.#int(this.result);
    return this.engine.HEAPU8.slice(first, first + this.#int(this.count));
  }

  numbersCopy(): Float64Array {
    const first = this.#int(this.result) / 8;
    return this.engine.HEAPF64.slice(first, first + this.#int(this.count));
  }
}

export function invoke<T>(home: Home | null, work: (call: Call) => T): T {
  const call = new Call(home);
  try {
    return work(call);
  } finally {
    call.close();
  }
}
