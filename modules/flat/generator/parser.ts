// Reads the description. docs/flat.md gives its grammar.
import { primitives, snake } from "./model.ts";
import type { Call, Declaration, Description, Enum, Field, Handle } from "./model.ts";
import type { Parameter, Struct, Type } from "./model.ts";

interface Line {
  text: string;
  doc: string;
  place: string;
}

interface Block extends Line {
  members: Line[];
}

/** A line at the margin opens a block, one at two spaces is a member, and a deeper one goes on. */
function blocksOf(file: string, source: string): Block[] {
  const blocks: Block[] = [];
  let above: string[] = [];
  for (const [number, raw] of source.split("\n").entries()) {
    const [code = "", doc] = raw.split("/// ");
    const text = code.trim();
    if (text.startsWith("//")) continue;
    if (doc !== undefined) above.push(doc);
    if (text === "") continue;
    const line = { text, doc: above.join(" "), place: `${file}:${String(number + 1)}` };
    const members = blocks.at(-1)?.members;
    const last = members?.at(-1);
    if (last && raw.startsWith("    ")) last.text += ` ${text}`;
    else if (members && raw.startsWith(" ")) members.push(line);
    else blocks.push({ ...line, members: [] });
    above = [];
  }
  return blocks;
}

function refuse(line: Line, problem: string): never {
  throw Error(`${line.place}: ${problem}`);
}

function match(line: Line, pattern: RegExp, text: string = line.text): (string | undefined)[] {
  return pattern.exec(text)?.slice(1) ?? refuse(line, `cannot read "${text}"`);
}

class Parser {
  readonly declarations = new Map<string, Declaration>();
  readonly #fieldSets = new Map<string, Line[]>();
  /** What must wait until every name is known. */
  readonly #later: (() => void)[] = [];

  constructor(blocks: Block[]) {
    for (const block of blocks) this.#declare(block);
    for (const fill of this.#later) fill();
  }

  #add<T extends Declaration>(line: Line, declaration: T): T {
    if (this.declarations.has(declaration.name)) refuse(line, `${declaration.name} is taken`);
    this.declarations.set(declaration.name, declaration);
    return declaration;
  }

  #declare(block: Block): void {
    const [keyword, name = "", other = "", cpp = name, values = ""] = match(
      block,
      /^(enum|struct|fields|union|handle) (\w+)(?: (?:by|of) (\w+))?(?: = (\w+))?(?:: (.*))?$/,
    );
    const common = { name, cpp, doc: block.doc };
    if (keyword === "enum") {
      this.#add(block, { kind: "enum", ...common, values: values.split(" ") });
    } else if (keyword === "fields") {
      this.#fieldSets.set(name, block.members);
    } else if (keyword === "struct") {
      const struct = this.#add<Struct>(block, { kind: "struct", ...common, fields: [] });
      this.#later.push(() => (struct.fields = this.#fields(block.members)));
    } else if (keyword === "union") {
      const tags = this.#add<Enum>(block, {
        kind: "enum",
        name: other,
        cpp: other,
        doc: "",
        values: [],
      });
      const members = this.#fields(block.members).map(({ name: tag, type }) => {
        if (type.kind !== "struct") refuse(block, `${tag} is not a struct`);
        tags.values.push(tag);
        return Object.assign(type, { tag });
      });
      this.#add(block, { kind: "union", ...common, tags, members });
    } else {
      const known = this.declarations.get(name);
      const handle =
        known?.kind === "handle"
          ? known
          : this.#add<Handle>(block, { kind: "handle", ...common, calls: [] });
      if (block.doc) Object.assign(handle, common, other && { twin: other });
      this.#later.push(() =>
        handle.calls.push(...block.members.flatMap((line) => this.#calls(handle, line))),
      );
    }
  }

  #type(line: Line, text: string): Type {
    if (text.endsWith("?")) return { kind: "optional", item: this.#type(line, text.slice(0, -1)) };
    if (text.startsWith("[")) return { kind: "list", item: this.#type(line, text.slice(1, -1)) };
    const kind = primitives.find((primitive) => primitive === text);
    if (kind) return { kind };
    return this.declarations.get(text) ?? refuse(line, `there is no type ${text}`);
  }

  #fields(lines: Line[]): Field[] {
    return lines.flatMap((line) => {
      if (line.text.startsWith("...")) {
        const set = this.#fieldSets.get(line.text.slice(3));
        return this.#fields(set ?? refuse(line, "there are no such fields"));
      }
      const [name = "", mark, type = "", member = name] = match(
        line,
        /^(\w+)(!)?: (\S+)(?: = (.+))?$/,
      );
      return [
        { name, type: this.#type(line, type), member, required: mark === "!", doc: line.doc },
      ];
    });
  }

  #parameter(line: Line, text: string): Parameter {
    const [name = "", mark, type = "", fallback] = match(
      line,
      /^(\w+): (~)?(\S+)(?: or (\S+))?$/,
      text,
    );
    return { name, type: this.#type(line, type), changes: mark === "~", fallback };
  }

  #calls(owner: Handle, line: Line): Call[] {
    const [mark, keyword, name = "", list, result, expression] = match(
      line,
      /^(?:(native|wrapped) )?(new|call|get|var) (\w+)(?:\((.*?)\))?(?:(?::| ->) (\S+))?(?: = (.+))?$/,
    );
    const type = result === undefined ? undefined : this.#type(line, result);
    const call = (
      form: Call["form"],
      cpp: string,
      parameters: Parameter[],
      code?: string,
    ): Call => ({
      form,
      name,
      symbol: `jounce_${snake(owner.name)}_${cpp}`,
      parameters,
      result: form === "set" ? undefined : type,
      expression: code ?? `self.${cpp}(${parameters.map((one) => one.name).join(", ")})`,
      native: mark === "native",
      wrapped: mark === "wrapped",
      doc: form === "set" ? "" : line.doc,
    });
    if (keyword === "new" || keyword === "call") {
      const parameters = list ? list.split(", ").map((text) => this.#parameter(line, text)) : [];
      return [call(keyword, name, parameters, expression)];
    }
    if (!type) refuse(line, `${name} needs a type`);
    const [getter, setter] = expression?.split(" | ") ?? [];
    const get = call("get", name, [], getter);
    return keyword === "get"
      ? [get]
      : [get, call("set", `set_${name}`, [{ name, type, changes: false }], setter)];
  }
}

/** Adds a type after all that it holds. */
function reach(type: Type, reached: Set<Type>, wholes?: Set<Type>, isField: boolean = false): void {
  if (type.kind === "list") reach(type.item, reached, wholes);
  if (type.kind === "optional") reach(type.item, reached, wholes, isField);
  if (type.kind === "struct")
    for (const field of type.fields) reach(field.type, reached, wholes, true);
  if (type.kind === "union") for (const member of type.members) reach(member, reached, wholes);
  reached.add(type);
  if (!isField || type.kind === "union") wholes?.add(type);
}

/** Takes each file's name and text. */
export function parse(files: [string, string][]): Description {
  const parser = new Parser(files.flatMap(([file, source]) => blocksOf(file, source)));
  const declarations = [...parser.declarations.values()];
  const [inputs, outputs, wholes] = [new Set<Type>(), new Set<Type>(), new Set<Type>()];
  for (const call of declarations.flatMap((one) => (one.kind === "handle" ? one.calls : []))) {
    for (const parameter of call.parameters) reach(parameter.type, inputs, wholes);
    if (call.result) reach(call.result, outputs);
  }
  return { declarations, inputs, outputs, wholes };
}
