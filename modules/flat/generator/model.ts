// What a description holds.

export const primitives = [
  "bool",
  "int",
  "float",
  "double",
  "Seconds",
  "Vec2",
  "Point",
  "Bits",
  "string",
  "bytes",
  "numbers",
  "UserData",
] as const;
export type Primitive = (typeof primitives)[number];

interface Declared {
  name: string;
  /** What C++ calls it. */
  cpp: string;
  doc: string;
}

export interface Enum extends Declared {
  kind: "enum";
  values: string[];
}

export interface Field {
  name: string;
  type: Type;
  /** The path to it in the C++ struct. */
  member: string;
  required: boolean;
  doc: string;
}

export interface Struct extends Declared {
  kind: "struct";
  fields: Field[];
  /** Its name in the union that it belongs to. */
  tag?: string;
}

export interface Union extends Declared {
  kind: "union";
  tags: Enum;
  members: Struct[];
}

export interface Handle extends Declared {
  kind: "handle";
  calls: Call[];
  /** The handle whose integers and user data it shares. */
  twin?: string;
}

export type Declaration = Enum | Struct | Union | Handle;
export type Type =
  | { kind: Primitive }
  | Declaration
  | { kind: "list"; item: Type }
  | { kind: "optional"; item: Type };

export interface Parameter {
  name: string;
  type: Type;
  /** The call lays this definition over a base of its own choice. */
  changes: boolean;
  /** For languages that have default arguments. */
  fallback?: string | undefined;
}

export interface Call {
  form: "new" | "call" | "get" | "set";
  name: string;
  /** The exported function. */
  symbol: string;
  parameters: Parameter[];
  result?: Type | undefined;
  expression: string;
  /** WebAssembly does not have it. */
  native: boolean;
  /** The TypeScript package calls it from a method of its own. */
  wrapped: boolean;
  doc: string;
}

export interface Description {
  declarations: Declaration[];
  /** The structs and unions that calls take, and those that they give. */
  inputs: Set<Type>;
  outputs: Set<Type>;
  /** The inputs that somewhere have keys of their own, and not only prefixed ones in another. */
  wholes: Set<Type>;
}

export const snake = (name: string): string => name.replace(/(?<=.)[A-Z]/g, "_$&").toLowerCase();
export const camel = (name: string): string =>
  name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
export const constant = (...words: string[]): string =>
  ["jounce", ...words.map(snake)].join("_").toUpperCase();

export const unwrapped = (type: Type): Type => (type.kind === "optional" ? type.item : type);
export const isRecord = (type: Type): type is Struct | Union =>
  type.kind === "struct" || type.kind === "union";
/** The fields that reach the engine. */
export const crossing = (struct: Struct): Field[] =>
  struct.fields.filter((field) => field.type.kind !== "UserData");

export function declared<Kind extends Declaration["kind"]>(
  description: Description,
  kind: Kind,
): Extract<Declaration, { kind: Kind }>[] {
  return description.declarations.filter(
    (one): one is Extract<Declaration, { kind: Kind }> => one.kind === kind,
  );
}

/**
 * A key's number follows from its name alone, by FNV-1a, so no edit can renumber it. It is large,
 * so that a misplaced value is not taken for a key, and under 2^24, so that a float holds it.
 */
export function keyNumber(name: string): number {
  let hash = 0x811c9dc5;
  for (const byte of Buffer.from(name)) hash = Math.imul(hash ^ byte, 0x01000193);
  return (hash >>> 9) | (1 << 23);
}

/** The name of every key, a nested struct's with their prefixes. */
export function keyNames(description: Description): string[] {
  const namesIn = (struct: Struct, prefix: string): string[] =>
    crossing(struct).flatMap(({ name, type }) => {
      const inner = unwrapped(type);
      if (inner.kind !== "struct") return [prefix + name];
      const own = type.kind === "optional" ? [prefix + name] : [];
      return [...own, ...namesIn(inner, `${prefix}${name}_`)];
    });
  const structs = declared(description, "struct").filter((one) => description.inputs.has(one));
  const names = [...new Set(structs.flatMap((struct) => namesIn(struct, "")))].sort();
  if (new Set(names.map(keyNumber)).size < names.length) throw Error("two keys have one number");
  return names;
}

/** Breaks text into lines of at most 100 columns. */
export function wrap(text: string, first: string, rest: string = first): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ").filter(Boolean)) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < 100)
      lines.splice(-1, 1, `${last} ${word}`);
    else lines.push((last === undefined ? first : rest) + word);
  }
  return lines;
}
