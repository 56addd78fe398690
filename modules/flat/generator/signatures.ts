// How each type crosses the interface, as C parameters.
import { isRecord, snake, unwrapped } from "./model.ts";
import type { Call, Handle, Type } from "./model.ts";

export interface CParameter {
  type: string;
  name: string;
  /** Written after the name. */
  extent?: string;
}

const isWorld = (type: Type): boolean => type.kind === "handle" && type.name === "World";

/** The C type of its parts and their suffixes, if it is made of plain numbers. */
function scalarsOf(type: Type): [string, string[]] | undefined {
  switch (type.kind) {
    case "bool":
    case "float":
    case "double":
      return [type.kind, [""]];
    case "Seconds":
      return ["float", [""]];
    case "int":
    case "enum":
      return ["int32_t", [""]];
    case "Vec2":
      return ["float", ["_x", "_y"]];
    case "Point":
      return ["double", ["_x", "_y"]];
    case "Bits":
      return ["int32_t", ["_low", "_high"]];
    default:
      return isWorld(type) ? ["int32_t", [""]] : undefined;
  }
}

export function inputsOf(name: string, type: Type): CParameter[] {
  const scalars = scalarsOf(type);
  if (scalars) return scalars[1].map((suffix) => ({ type: scalars[0], name: name + suffix }));
  const size = { type: "int32_t", name: `${name}_size` };
  if (type.kind === "handle") return [{ type: "const int32_t", name, extent: "[2]" }];
  if (type.kind === "string") return [{ type: "const char*", name }];
  if (type.kind === "bytes") return [{ type: "const char*", name }, size];
  if (isRecord(type) || type.kind === "list") return [{ type: "const double*", name }, size];
  throw Error(`the parameter ${name} cannot be of the kind ${type.kind}`);
}

export function outputsOf(result: Type | undefined): CParameter[] {
  if (!result) return [];
  const type = unwrapped(result);
  const name = "result";
  const [scalar, parts] = scalarsOf(type) ?? [type.kind === "handle" ? "int32_t" : "", ["", ""]];
  if (result !== type && type.kind !== "handle" && !isRecord(type))
    throw Error("only a handle or a struct can be an optional result");
  if (scalar && parts.length === 1) return [{ type: `${scalar}*`, name }];
  if (scalar) return [{ type: scalar, name, extent: "[2]" }];
  if (type.kind === "string") return [{ type: "const char**", name }];
  if (isRecord(type)) return [{ type: "const double**", name }];
  const item = type.kind === "list" ? type.item.kind : type.kind;
  const element =
    new Map([
      ["handle", "const int32_t"],
      ["string", "const char* const"],
      ["bytes", "const char"],
    ]).get(item) ?? "const double";
  return [
    { type: `${element}**`, name },
    { type: "int32_t*", name: "count" },
  ];
}

/** The parameters that name what a call acts on. */
export function subjectOf(owner: Handle): CParameter[] {
  const own = isWorld(owner) ? [] : inputsOf(snake(owner.name), owner);
  return [{ type: "int32_t", name: "world" }, ...own];
}

export function parametersOf(owner: Handle, call: Call): CParameter[] {
  return [
    ...(call.form === "new" ? [] : subjectOf(owner)),
    ...call.parameters.flatMap(({ name, type }) => inputsOf(name, type)),
    ...outputsOf(call.result),
  ];
}

export function spell(parameters: CParameter[], prefix: string = ""): string[] {
  return parameters.map(({ type, name, extent = "" }) => `${type} ${prefix}${name}${extent}`);
}
