// Writes the TypeScript types and classes, and what encodes and decodes their values.
import { camel, declared, isRecord, keyNumber, snake, unwrapped } from "./model.ts";
import type {
  Call,
  Description,
  Enum,
  Field,
  Handle,
  Parameter,
  Struct,
  Type,
  Union,
} from "./model.ts";
import { outputsOf, parametersOf, subjectOf } from "./signatures.ts";

type Direction = "in" | "out";

const quoted = (word: string): string => JSON.stringify(camel(word));
const comment = (doc: string): string => doc && `/** ${doc.replace(/`\w+`/g, camel)} */\n`;
const holdsUserData = (type: Type): boolean =>
  type.kind === "union"
    ? type.members.some(holdsUserData)
    : type.kind === "struct" && type.fields.some((field) => field.type.kind === "UserData");

/** The expression for the encoder of a value in a definition. */
function encoder(type: Type): string {
  if (type.kind === "optional") return encoder(type.item);
  if (type.kind === "list") return `encode.list(${encoder(type.item)})`;
  if (type.kind === "enum") return `encode.choice(values${type.name})`;
  if (type.kind === "handle") return `encode.handle(() => ${type.name})`;
  if (isRecord(type)) return `encode.group(encode${type.name})`;
  return `encode.${["int", "float", "double", "Seconds"].includes(type.kind) ? "number" : type.kind.toLowerCase()}`;
}

function schema(struct: Struct, prefix: string): string {
  const entries = struct.fields.flatMap(({ name, type, required }) => {
    if (type.kind === "UserData") return prefix ? [] : [`${camel(name)}: null`];
    const inner = unwrapped(type);
    const how =
      inner.kind === "struct"
        ? `fields: ${schema(inner, `${prefix}${name}_`)}`
        : `encode: ${encoder(type)}`;
    const flags = (required ? ", required: true" : "") + (type === inner ? "" : ", optional: true");
    return [`${camel(name)}: { key: ${String(keyNumber(prefix + name))}, ${how}${flags} }`];
  });
  return `{ ${[...(struct.tag ? ["type: null"] : []), ...entries].join(",\n")} }`;
}

/** The expression that decodes a value from the reader `row`. */
function decoder(type: Type): string {
  switch (type.kind) {
    case "optional":
      return type.item.kind === "handle"
        ? `row.optionalHandle(${type.item.name})`
        : `row.optional(() => ${decoder(type.item)})`;
    case "list":
      return `row.list(() => ${decoder(type.item)})`;
    case "handle":
      return `row.handle(${type.name})`;
    case "enum":
      return `row.choice(values${type.name})`;
    case "struct":
    case "union":
      return `row.row(decode${type.name})`;
    case "Vec2":
    case "Point":
      return "row.vec2()";
    case "bool":
    case "Bits":
    case "string":
      return `row.${type.kind.toLowerCase()}()`;
    default:
      return "row.number()";
  }
}

function decoderOf(type: Struct | Union, name: string): string {
  const body =
    type.kind === "union"
      ? `row.choice([${type.members.map((member) => `decode${member.name}`).join(", ")}])(row)`
      : `({ ${type.tag ? `type: ${quoted(type.tag)}, ` : ""}${type.fields.map((field) => `${camel(field.name)}: ${decoder(field.type)}`).join(", ")} })`;
  return `const decode${type.name} = (row: Reader): ${name} => ${body};`;
}

function encoderOf(type: Struct | Union): string {
  const made =
    type.kind === "struct"
      ? `encode.struct(${schema(type, "")})`
      : `encode.union(values${type.tags.name}, [${type.members.map((member) => `encode${member.name}`).join(", ")}])`;
  return `const encode${type.name} = ${made};`;
}

function argument({ name, type }: Parameter): string {
  const given = `${camel(name)}, ${quoted(name)}`;
  switch (type.kind) {
    case "struct":
    case "union":
      return `...c.definition(encode${type.name}, ${given})`;
    case "list":
      return `...c.definition(${encoder(type)}, ${given})`;
    case "handle":
      return `c.handle(${type.name}, ${given})`;
    case "string":
      return `c.string(${given})`;
    case "bytes":
      return `...c.bytes(${given})`;
    case "int":
      return `...c.numbers<[number]>(encode.int32, ${given})`;
    default:
      return `...c.numbers<[number${["Vec2", "Point", "Bits"].includes(type.kind) ? ", number" : ""}]>(${encoder(type)}, ${given})`;
  }
}

/** The expression for what a call gives, once it has succeeded. */
function outcome(result: Type): string {
  const type = unwrapped(result);
  const [first] = outputsOf(result);
  const array = /float|double|int32|bool/.exec(first?.type ?? "")?.[0] ?? "";
  if (type.kind === "string") return "c.text()";
  if (type.kind === "bytes" || type.kind === "numbers") return `c.${type.kind}Copy()`;
  if (type.kind === "list" && type.item.kind === "string") return "c.texts()";
  if (type.kind === "list") return `c.items("${array}", (row) => ${decoder(type.item)})`;
  if (isRecord(type)) return `c.${type === result ? "row" : "optionalRow"}(decode${type.name})`;
  const world = type.kind === "handle" && type.name === "World";
  return `c.value("${array}", (row) => ${world ? "row.number()" : decoder(result)})`;
}

class Writer {
  readonly #description: Description;

  constructor(description: Description) {
    this.#description = description;
  }

  #name(type: Type, direction: Direction): string {
    switch (type.kind) {
      case "optional":
        return `${this.#name(type.item, direction)} | null`;
      case "list":
        return `${direction === "in" ? "readonly " : ""}(${this.#name(type.item, direction)})[]`;
      case "struct":
      case "union":
        return direction === "out" && this.#description.inputs.has(type)
          ? `${type.name}Values`
          : type.name;
      case "enum":
      case "handle":
        return type.name;
      case "Bits":
        return direction === "in" ? "Bits" : "bigint";
      case "Vec2":
      case "Point":
        return "Vec2";
      default: {
        const names: Partial<Record<Type["kind"], string>> = {
          bool: "boolean",
          string: "string",
          bytes: "Uint8Array",
          numbers: "Float64Array",
          UserData: "unknown",
        };
        return names[type.kind] ?? "number";
      }
    }
  }

  #property({ name, type, required, doc }: Field, direction: Direction): string {
    const note = comment(
      type.kind === "UserData" ? "Yours. It stays on the JavaScript side." : doc,
    );
    const spelt = this.#name(type, direction);
    if (direction === "out") return `${note}readonly ${camel(name)}: ${spelt};`;
    return (
      note + (required ? `${camel(name)}: ${spelt};` : `${camel(name)}?: ${spelt} | undefined;`)
    );
  }

  #record(type: Struct | Union, direction: Direction): string[] {
    const name = this.#name(type, direction);
    const declaration =
      type.kind === "union"
        ? `type ${name} = ${type.members.map((member) => this.#name(member, direction)).join(" | ")};`
        : `interface ${name} {\n${type.tag ? `readonly type: ${quoted(type.tag)};\n` : ""}${type.fields.map((field) => this.#property(field, direction)).join("\n")}\n}`;
    const exported = `${comment(type.doc)}export ${declaration}`;
    if (direction === "out") return [exported, decoderOf(type, name)];
    return this.#description.wholes.has(type) ? [exported, encoderOf(type)] : [exported];
  }

  #parameter({ name, type, fallback, changes }: Parameter): string {
    const optional =
      type.kind === "struct" && !changes && !type.fields.some((field) => field.required);
    const value = optional ? "{}" : fallback;
    return `${camel(name)}: ${this.#name(type, "in")}${value === undefined ? "" : ` = ${value}`}`;
  }

  #method(owner: Handle, call: Call): string {
    const subject =
      owner.name === "World"
        ? ["c.worldId"]
        : ["c.worldId", `c.handle(${owner.name}, this, "this")`];
    const list = [
      ...(call.form === "new" ? [] : subject),
      ...call.parameters.map(argument),
      ...outputsOf(call.result).map(({ name }) => `c.${name}`),
    ];
    const last = call.parameters.at(-1);
    const steps = [`c.check(c.engine._${call.symbol}(${list.join(", ")}));`];
    if (call.name === "destroy" && !call.wrapped) steps.push("this.home.released(this);");
    if (call.result) {
      const made = last && holdsUserData(last.type);
      steps.push(
        `return ${made ? `withUserData(${outcome(call.result)}, ${camel(last.name)}.userData)` : outcome(call.result)};`,
      );
    }
    const name = camel(call.wrapped ? `raw_${call.name}` : call.name);
    const prefix = { new: "static ", call: "", get: "get ", set: "set " }[call.form];
    const result =
      call.form === "new" ? "number" : call.result ? this.#name(call.result, "out") : "void";
    const head = `${prefix}${name}(${call.parameters.map((one) => this.#parameter(one)).join(", ")})${call.form === "set" ? "" : `: ${result}`}`;
    const body = `${call.result ? "return " : ""}invoke(${call.form === "new" ? "null" : "this.home"}, (c) => {\n${steps.join("\n")}\n});`;
    return `${comment(call.wrapped ? "@internal" : call.doc)}${head} {\n${body}\n}`;
  }

  #class(owner: Handle): string {
    const world = owner.name === "World";
    const valid = `engine()._jounce_${snake(owner.name)}_valid`;
    const members = [
      "/** False once what it names has been destroyed. */",
      world
        ? `get valid(): boolean { return ${valid}(this.home.id) !== 0; }\n/** @internal */\nabstract readonly home: Home;`
        : `get valid(): boolean { return invoke(this.home, (c) => ${valid}(c.worldId, c.handle(${owner.name}, this, "this")) !== 0); }\n/** @internal */\nstatic readonly kind = "${owner.name}";`,
      ...owner.calls.filter((call) => !call.native).map((call) => this.#method(owner, call)),
    ];
    if (owner.twin)
      members.push(
        `/** @internal */\noverride get keeper(): Handle { return this.home.handles.get(${owner.twin}, this.index, this.generation); }`,
      );
    const head = world ? "abstract class WorldCalls" : `class ${owner.name} extends Handle`;
    return `${comment(owner.doc)}export ${head} {\n${members.join("\n")}\n}`;
  }

  text(): string {
    const { inputs, outputs } = this.#description;
    const handles = declared(this.#description, "handle");
    const enumeration = ({ name, doc, values }: Enum): string =>
      `${comment(doc)}export type ${name} = ${values.map(quoted).join(" | ")};\n` +
      `/** @internal */\nexport const values${name}: readonly ${name}[] = [${values.map(quoted).join(", ")}];`;
    const signature = (symbol: string, parameters: { name: string }[]): string =>
      `_${symbol}(${parameters.map(({ name }) => `${name}: number`).join(", ")}): number;`;
    const exported = handles.flatMap((owner) => [
      signature(`jounce_${snake(owner.name)}_valid`, subjectOf(owner)),
      ...owner.calls
        .filter((call) => !call.native)
        .map((call) => signature(call.symbol, parametersOf(owner, call))),
    ]);
    return [
      "// Generated from modules/flat/description.",
      'import { invoke } from "./call.js";',
      'import type { Reader } from "./decode.js";',
      'import * as encode from "./encode.js";',
      'import { Handle, withUserData, type Home } from "./handles.js";',
      'import { engine } from "./loading.js";',
      'import { unlimited, type Bits, type Vec2 } from "./values.js";',
      `/** @internal */\nexport interface Exports {\n${exported.join("\n")}\n}`,
      ...declared(this.#description, "enum").map(enumeration),
      ...[...inputs].filter(isRecord).flatMap((type) => this.#record(type, "in")),
      ...[...outputs].filter(isRecord).flatMap((type) => this.#record(type, "out")),
      ...handles.map((owner) => this.#class(owner)),
    ].join("\n\n");
  }

  /** What the package exports of that. */
  index(): string {
    const { inputs, outputs, declarations } = this.#description;
    const types = [
      ...declarations.filter((one) => one.kind === "enum").map(({ name }) => name),
      ...[...inputs].filter(isRecord).map((type) => this.#name(type, "in")),
      ...[...outputs].filter(isRecord).map((type) => this.#name(type, "out")),
    ];
    const handles = declarations.filter((one) => one.kind === "handle" && one.name !== "World");
    return [
      "// Generated from modules/flat/description.",
      `export type { ${types.join(", ")} } from "./calls.js";`,
      `export { ${handles.map(({ name }) => name).join(", ")} } from "./calls.js";`,
    ].join("\n");
  }
}

export function classes(description: Description): { calls: string; index: string } {
  const writer = new Writer(description);
  return { calls: writer.text(), index: writer.index() };
}
