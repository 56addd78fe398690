// Writes the C header.
import {
  constant,
  crossing,
  declared,
  keyNames,
  keyNumber,
  snake,
  unwrapped,
  wrap,
} from "./model.ts";
import type { Call, Description, Enum, Field, Handle, Struct, Type, Union } from "./model.ts";
import { parametersOf, spell, subjectOf } from "./signatures.ts";

const comment = (text: string): string[] => wrap(text, "/// ");
const define = (name: string, value: number, note: string = ""): string =>
  `#define ${name} ${String(value)}${note && `  ///< ${note}`}`;

function nameOf(type: Type): string {
  if (type.kind === "list") return `list of ${nameOf(type.item)}`;
  if (type.kind === "optional") return `optional ${nameOf(type.item)}`;
  return "name" in type ? type.name : type.kind;
}

const noteOn = (field: Field): string => `${nameOf(field.type)}. ${field.doc}`.trim();

function enumeration({ name, doc, values }: Enum): string[] {
  return [
    ...comment(`${name}. ${doc}`),
    ...values.map((value, i) => define(constant(name, value), i)),
    "",
  ];
}

function keysOf(struct: Struct): string[] {
  const keys = crossing(struct).flatMap((field) => {
    const key = constant("key", field.name) + (unwrapped(field.type).kind === "struct" ? "_*" : "");
    return wrap(
      `${key}: ${field.required ? "needed, " : ""}${noteOn(field)}`,
      "//   ",
      "//       ",
    );
  });
  return [...wrap(`${struct.name}. ${struct.doc}`, "// "), ...keys, ""];
}

function choicesOf({ name, doc, tags, members }: Union, form: string): string[] {
  const choices = members.map(
    (member) => `//   ${constant(tags.name, member.tag ?? "")}: ${member.name}`,
  );
  return [...wrap(`${name}. ${doc} ${form}`, "// "), ...choices, ""];
}

function columnsOf(struct: Struct): string[] {
  let column = struct.tag === undefined ? 1 : 2;
  const columns = struct.fields.map((field) => {
    const { kind } = unwrapped(field.type);
    if (Number.isNaN(column) || kind === "struct" || kind === "union")
      throw Error(`${struct.name}.${field.name} has no fixed column`);
    const line = define(constant(struct.name, field.name), column, noteOn(field));
    const pair = ["Vec2", "Point", "Bits", "handle"].includes(kind);
    column += kind === "list" || kind === "string" ? NaN : pair ? 2 : 1;
    return line;
  });
  return [...comment(`${struct.name}. ${struct.doc}`), ...columns, ""];
}

function prototype(result: string, symbol: string, parameters: string[]): string[] {
  // No line breaks within a parameter.
  const list = parameters.map((one) => one.replaceAll(" ", "~")).join(", ");
  const lines = wrap(`JOUNCE_API ${result} ${symbol}(${list});`, "", "    ");
  return lines.map((line) => line.replaceAll("~", " "));
}

function declaration(owner: Handle, call: Call): string[] {
  const named = (type: Type): boolean =>
    /[A-Z]|list/.test(nameOf(type)) && !["Vec2", "Point", "Bits"].includes(type.kind);
  const notes = call.parameters
    .filter(({ type }) => named(type) && type.kind !== "handle")
    .map(({ name, type }) => `\`${name}\`: ${nameOf(type)}.`);
  if (call.result && named(call.result)) notes.push(`Result: ${nameOf(call.result)}.`);
  const lines = [
    ...comment([call.doc, ...notes].join(" ")),
    ...prototype("int32_t", call.symbol, spell(parametersOf(owner, call))),
  ];
  return call.native ? ["#ifndef __EMSCRIPTEN__", ...lines, "#endif"] : lines;
}

function functionsOf(owner: Handle): string[] {
  return [
    ...wrap(`---- ${owner.name}. ${owner.doc}`, "// "),
    "",
    ...prototype("bool", `jounce_${snake(owner.name)}_valid`, spell(subjectOf(owner))),
    ...owner.calls.flatMap((call) => declaration(owner, call)),
    "",
  ];
}

/** Puts the declarations into the template, in place of its marker. */
export function header(description: Description, template: string): string {
  const records = (
    among: Set<Type>,
    ofStruct: (struct: Struct) => string[],
    form: string,
  ): string[] =>
    description.declarations
      .filter((one) => among.has(one))
      .flatMap((one) =>
        one.kind === "struct" ? ofStruct(one) : one.kind === "union" ? choicesOf(one, form) : [],
      );
  const lines = [
    "// ---- Enumerations",
    "",
    ...declared(description, "enum").flatMap(enumeration),
    "// ---- Definitions, and the keys that each takes",
    "",
    ...records(description.inputs, keysOf, "Its type comes first, and then the keys of that:"),
    ...keyNames(description).map((name) => define(constant("key", name), keyNumber(name))),
    "",
    "// ---- Rows, and their columns",
    "",
    ...records(description.outputs, columnsOf, "JOUNCE_ROW_TYPE says whose columns it has:"),
    ...declared(description, "handle").flatMap(functionsOf),
  ];
  const names = lines.flatMap((line) => /^#define (\w+)/.exec(line)?.[1] ?? []);
  const repeated = names.find((name, i) => names.indexOf(name) !== i);
  if (repeated) throw Error(`${repeated} has two meanings`);
  return template.replace("@DECLARATIONS@", () => lines.join("\n"));
}
