// Reads results out of the engine's memory.
import type { Engine } from "./engine.js";
import type { Handle, Home, Kind } from "./handles.js";
import { JounceError, type Vec2 } from "./values.js";

/** The C type of what is read. */
export type Element = "bool" | "int32" | "float" | "double";

const heaps = { bool: "HEAPU8", int32: "HEAP32", float: "HEAPF32", double: "HEAPF64" } as const;
const utf8 = new TextDecoder();

/** For what only an engine.wasm of another release can cause. */
function mismatch(): never {
  throw new JounceError("engine.wasm is not the one that came with this package", "systemError");
}

export class Reader {
  readonly #engine: Engine;
  readonly #home: Home | null;
  /** By name, since making a handle calls the engine, whose memory may then grow. */
  readonly #heap: (typeof heaps)[Element];
  #at: number;

  constructor(engine: Engine, home: Home | null, element: Element, address: number) {
    this.#engine = engine;
    this.#home = home;
    this.#heap = heaps[element];
    this.#at = address / engine[this.#heap].BYTES_PER_ELEMENT;
  }

  #peek(ahead: number): number {
    return this.#engine[this.#heap][this.#at + ahead] ?? mismatch();
  }

  number(): number {
    const value = this.#peek(0);
    ++this.#at;
    return value;
  }

  bool(): boolean {
    return this.number() !== 0;
  }

  vec2(): Vec2 {
    return { x: this.number(), y: this.number() };
  }

  bits(): bigint {
    return BigInt(this.number() >>> 0) | (BigInt(this.number() >>> 0) << 32n);
  }

  string(): string {
    return utf8.decode(Uint8Array.from(this.list(() => this.number())));
  }

  choice<T>(choices: readonly T[]): T {
    return choices[this.number()] ?? mismatch();
  }

  handle<H extends Handle>(kind: Kind<H>): H {
    return (this.#home ?? mismatch()).handles.get(kind, this.number(), this.number());
  }

  optionalHandle<H extends Handle>(kind: Kind<H>): H | null {
    if (this.#peek(1) !== 0) return this.handle(kind);
    this.#at += 2;
    return null;
  }

  optional<T>(read: () => T): T | null {
    if (!Number.isNaN(this.#peek(0))) return read();
    ++this.#at;
    return null;
  }

  list<T>(read: (row: Reader) => T, count: number = this.number()): T[] {
    const items: T[] = [];
    while (items.length < count) items.push(read(this));
    return items;
  }

  row<T>(read: (row: Reader) => T): T {
    const end = this.#at + this.number();
    const value = read(this);
    this.#at = end;
    return value;
  }
}
