// Turns arguments into the numbers of the flat interface, and refuses those of the wrong type.
// The engine checks their ranges.
import type { Home, Kind } from "./handles.js";
import { JounceError, refuse } from "./values.js";

export interface Output {
  readonly numbers: number[];
  /** Of the world that handles must belong to. */
  readonly home: Home | null;
}

export type Encoder = (out: Output, value: unknown, name: string) => void;

type Field = { key: number; required?: true; optional?: true } & (
  { encode: Encoder } | { fields: Fields }
);
/** An option that is null here is allowed, but does not go to the engine. */
type Fields = Partial<Record<string, Field | null>>;

const utf8 = new TextEncoder();

function objectOf(value: unknown, name: string, wanted: string): Record<string, unknown> {
  if (typeof value !== "object" || value === null || Array.isArray(value))
    refuse(name, value, wanted);
  return value as Record<string, unknown>;
}

export function bytesOf(value: unknown, name: string): Uint8Array {
  if (typeof value !== "string" || value.includes("\0"))
    refuse(name, value, "a string with no NUL in it");
  return utf8.encode(value);
}

export const number: Encoder = (out, value, name) => {
  if (typeof value !== "number") refuse(name, value, "a number");
  out.numbers.push(value);
};

export const int32: Encoder = (out, value, name) => {
  if (typeof value !== "number" || (value | 0) !== value) refuse(name, value, "a 32-bit integer");
  out.numbers.push(value);
};

export const bool: Encoder = (out, value, name) => {
  if (typeof value !== "boolean") refuse(name, value, "true or false");
  out.numbers.push(Number(value));
};

export const vec2: Encoder = (out, value, name) => {
  const wanted = "an object with the numbers x and y";
  const { x, y } = objectOf(value, name, wanted);
  if (typeof x !== "number" || typeof y !== "number") refuse(name, value, wanted);
  out.numbers.push(x, y);
};
export { vec2 as point };

export const bits: Encoder = (out, value, name) => {
  const whole = typeof value === "number" && Number.isSafeInteger(value) ? BigInt(value) : value;
  if (typeof whole !== "bigint" || whole < -(2n ** 63n) || whole >= 2n ** 64n)
    refuse(name, value, "a safe integer, or a bigint of 64 bits");
  out.numbers.push(Number(BigInt.asIntN(32, whole)), Number(BigInt.asIntN(32, whole >> 32n)));
};

export const string: Encoder = (out, value, name) => {
  list(number)(out, bytesOf(value, name), name);
};

export const choice =
  (choices: readonly unknown[]): Encoder =>
  (out, value, name) => {
    if (!choices.includes(value)) refuse(name, value, `one of ${JSON.stringify(choices)}`);
    out.numbers.push(choices.indexOf(value));
  };

export const handle =
  (kind: () => Kind): Encoder =>
  (out, value, name) => {
    const Class = kind();
    if (!(value instanceof Class)) refuse(name, value, `a handle of the class ${Class.kind}`);
    if (value.home !== out.home) throw new JounceError(`${name} belongs to another world`);
    out.numbers.push(value.index, value.generation);
  };

export const list =
  (item: Encoder): Encoder =>
  (out, value, name) => {
    const typed = ArrayBuffer.isView(value) && "length" in value;
    if (!Array.isArray(value) && !typed) refuse(name, value, "an array");
    const items = value as ArrayLike<unknown>;
    out.numbers.push(items.length);
    for (let i = 0; i < items.length; ++i) item(out, items[i], `${name}[${String(i)}]`);
  };

/** A definition within another, which begins with its size. */
export const group =
  (contents: Encoder): Encoder =>
  (out, value, name) => {
    const first = out.numbers.push(0);
    contents(out, value, name);
    out.numbers[first - 1] = out.numbers.length - first;
  };

function encodeFields(fields: Fields, out: Output, value: unknown, name: string): void {
  const options = objectOf(value, name, "an object of options");
  for (const option of Object.keys(options)) {
    if (!Object.hasOwn(fields, option))
      throw new JounceError(
        `${name} has no option "${option}"; it has ${Object.keys(fields).join(", ")}`,
      );
  }
  for (const option in fields) {
    const field = fields[option];
    const given = options[option];
    if (!field || (given === undefined && !field.required)) continue;
    if (given === null && field.optional) {
      out.numbers.push(-field.key);
    } else if ("encode" in field) {
      out.numbers.push(field.key);
      field.encode(out, given, `${name}.${option}`);
    } else {
      if (field.optional) out.numbers.push(field.key);
      encodeFields(field.fields, out, given, `${name}.${option}`);
    }
  }
}

export const struct =
  (fields: Fields): Encoder =>
  (out, value, name) => {
    encodeFields(fields, out, value, name);
  };

export const union =
  (types: readonly unknown[], members: readonly Encoder[]): Encoder =>
  (out, value, name) => {
    const { type } = objectOf(value, name, "an object with a type");
    choice(types)(out, type, `${name}.type`);
    members[types.indexOf(type)]?.(out, value, name);
  };
