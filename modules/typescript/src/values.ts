/** A point or a vector. Those that the engine gives are copies: changing one changes nothing. */
export interface Vec2 {
  readonly x: number;
  readonly y: number;
}

/** 64 bits. -1 means all of them. Use a bigint for those above the 53rd. */
export type Bits = number | bigint;

/** A distance, a force or a bound that is never reached: the greatest 32-bit float. */
export const unlimited: number = 3.4028234663852886e38;

export type Status = "badArgument" | "staleHandle" | "moveFailed" | "outOfMemory" | "systemError";

/** What every misuse throws. After a bad argument or a stale handle, nothing has changed. */
export class JounceError extends Error {
  override readonly name: string = "JounceError";
  readonly status: Status;

  constructor(message: string, status: Status = "badArgument") {
    super(message);
    this.status = status;
  }
}

/** @internal */
export function refuse(name: string, value: unknown, wanted: string): never {
  const kind = Array.isArray(value) ? "an array" : "an object";
  const opaque = value !== null && typeof value === "object";
  const plain = typeof value === "string" ? JSON.stringify(value) : value;
  throw new JounceError(`${name} is ${opaque ? kind : String(plain)}; it must be ${wanted}`);
}
