// Writes the C++ behind the header's functions.
import { constant, crossing, declared, isRecord, keyNames, snake, unwrapped } from "./model.ts";
import type { Call, Description, Enum, Handle, Parameter, Struct, Type, Union } from "./model.ts";
import { inputsOf, outputsOf, parametersOf, spell, subjectOf } from "./signatures.ts";

const indent = (lines: string[]): string[] => lines.map((line) => `  ${line}`);
const block = (head: string, body: string[], end: string = "}"): string[] => [
  `${head} {`,
  ...indent(body),
  end,
];

function cppOf(type: Type): string {
  if ("cpp" in type) return type.cpp;
  if (type.kind === "list") return `std::vector<${cppOf(type.item)}>`;
  return type.kind === "Point"
    ? "PrecisePoint"
    : type.kind === "Bits"
      ? "std::uint64_t"
      : type.kind;
}

const choice = (type: Enum, value: string): string =>
  `choice<${type.cpp}>(${value}, ${String(type.values.length)}, "${type.name}")`;

/** The statement that reads a value of a definition into `target`. */
function read(type: Type, target: string, depth: number = 0): string {
  const item = `item${String(depth)}`;
  switch (type.kind) {
    case "optional":
      return read(type.item, target, depth);
    case "list":
      return `in.list(${target}, [&](auto& ${item}) { ${read(type.item, item, depth + 1)} });`;
    case "int":
      return `in.whole(${target});`;
    case "enum":
      return `${target} = ${choice(type, "in.number()")};`;
    case "handle":
      return `${target} = in.handle<${type.cpp}>("${snake(type.name)}");`;
    case "struct":
    case "union":
      return `${target} = in.group<${type.cpp}>();`;
    default:
      return `${target} = in.${type.kind === "string" ? "text" : `get<${cppOf(type)}>`}();`;
  }
}

function casesOf(struct: Struct, prefix: string, parent: string): string[] {
  return crossing(struct).flatMap(({ name, type, member }) => {
    const key = constant("key", prefix + name);
    const inner = unwrapped(type);
    const target = `${parent}.${member}`;
    const unset = type === inner ? [] : [`case -${key}: ${target}.reset(); break;`];
    if (inner.kind !== "struct") return [`case ${key}: ${read(type, target)} break;`, ...unset];
    if (type === inner) return casesOf(inner, `${prefix}${name}_`, target);
    const set = `engaged(${target})`;
    return [`case ${key}: ${set}; break;`, ...unset, ...casesOf(inner, `${prefix}${name}_`, set)];
  });
}

function reader(type: Struct | Union): string[] {
  const body =
    type.kind === "struct"
      ? block("while (in.more()) switch (in.key())", [
          ...casesOf(type, "", "def"),
          `default: in.refuse_key("${type.name}");`,
        ])
      : block(
          `switch (choice<int>(in.number(), ${String(type.members.length)}, "${type.tags.name}"))`,
          type.members.map(
            ({ cpp }, i) =>
              `${i === 0 ? "default" : `case ${String(i)}`}: return lay(in, def.emplace<${cpp}>());`,
          ),
        );
  return block(`void lay(Reader& in, ${type.cpp}& def)`, body);
}

/** The statement that writes a value into a result. */
function write(type: Type, value: string, depth: number = 0): string {
  const item = `item${String(depth)}`;
  switch (type.kind) {
    case "list":
      return `out.number(${value}.size()); for (const auto& ${item} : ${value}) { ${write(type.item, item, depth + 1)} }`;
    case "struct":
    case "union":
      return `out.row(${value});`;
    case "Vec2":
    case "Point":
    case "Bits":
      return `out.pair(${cppOf(type)}{${value}});`;
    case "string":
      return `out.text(${value});`;
    default:
      return unwrapped(type).kind === "handle"
        ? `out.pair(id_of(${value}));`
        : `out.number(${value});`;
  }
}

function writer(type: Struct | Union): string[] {
  const body =
    type.kind === "struct"
      ? type.fields.map((field) => write(field.type, `value.${field.member}`))
      : [
          ...type.members.map(
            ({ cpp }, i) =>
              `static_assert(std::same_as<std::variant_alternative_t<${String(i)}, ${type.cpp}>, ${cpp}>);`,
          ),
          "out.number(value.index());",
          "std::visit([&](const auto& one) { put(out, one); }, value);",
        ];
  return block(`void put(Writer& out, const ${type.cpp}& value)`, body);
}

function argument(call: Call, { name, type, changes }: Parameter): string[] {
  const given = inputsOf(name, type)
    .map((part) => `c_${part.name}`)
    .join(", ");
  const local = (value: string): string[] => [`const auto ${name} = ${value};`];
  if (isRecord(type) || type.kind === "list") {
    const source = `Reader ${name}_in(${call.form === "new" ? "nullptr" : "&host"}, ${given}, "${name}");`;
    return [source, ...local(`${changes ? "Changes" : "definition"}<${cppOf(type)}>(${name}_in)`)];
  }
  switch (type.kind) {
    case "handle":
      return local(`host.live<${type.cpp}>(${given}, "${name}")`);
    case "enum":
      return local(choice(type, given));
    case "string":
    case "bytes":
    case "Bits":
      return local(
        `${type.kind.toLowerCase()}_from(${given}${type.kind === "Bits" ? "" : `, "${name}"`})`,
      );
    default:
      return local(`${cppOf(type)}{${given}}`);
  }
}

function delivery({ result, expression, form }: Call): string[] {
  if (!result) return [`${expression};`];
  const type = unwrapped(result);
  if (form === "new") return [`*c_result = ${expression};`];
  if (type.kind === "handle") return [`give(c_result, id_of(${expression}));`];
  if (isRecord(type)) return [`host.results().give_row(c_result, ${expression});`];
  if (type.kind === "enum") return [`*c_result = static_cast<int>(${expression});`];
  if (type.kind === "string") return [`host.results().give_text(c_result, ${expression});`];
  if (type.kind === "bytes" || type.kind === "numbers")
    return [`host.results().give_${type.kind}(c_result, c_count, ${expression});`];
  if (type.kind !== "list") return [`give(c_result, ${expression});`];
  if (type.item.kind === "handle" || type.item.kind === "string")
    return [`host.results().give_${type.item.kind}s(c_result, c_count, ${expression});`];
  const each = `[](Writer& out, const auto& item) { ${write(type.item, "item")} }`;
  return [`host.results().give_list(c_result, c_count, ${expression}, ${each});`];
}

function definition(owner: Handle, call: Call): string[] {
  const subject = snake(owner.name);
  const self =
    subject === "world"
      ? "World& self = host.world();"
      : `const auto self = host.live<${owner.cpp}>(c_${subject}, "${subject}");`;
  const body = [
    ...outputsOf(call.result).map(({ name }) => `require(c_${name}, "${name}");`),
    ...(subject !== "world" || /\bself\b/.test(call.expression) ? [self] : []),
    ...call.parameters.flatMap((parameter) => argument(call, parameter)),
    ...delivery(call),
  ];
  const opening =
    call.form === "new" ? "attempt(__func__, [&]" : "attempt_in(c_world, __func__, [&](Host& host)";
  const lines = block(
    `int32_t ${call.symbol}(${spell(parametersOf(owner, call), "c_").join(", ")})`,
    block(`return ${opening}`, body, "});"),
  );
  return call.native ? ["#ifndef __EMSCRIPTEN__", ...lines, "#endif"] : lines;
}

function functionsOf(owner: Handle): string[] {
  const subject = snake(owner.name);
  const test =
    subject === "world"
      ? "find_host(c_world) != nullptr"
      : `is_valid<${owner.cpp}>(c_world, c_${subject})`;
  return [
    `bool jounce_${subject}_valid(${spell(subjectOf(owner), "c_").join(", ")}) { return ${test}; }`,
    ...owner.calls.flatMap((call) => definition(owner, call)),
  ];
}

/** Holds the description to the numbers that C++ gives its enumerators. */
function assertions({ name, cpp, values }: Enum): string[] {
  return values.map(
    (value) => `static_assert(static_cast<int>(${cpp}::${value}) == ${constant(name, value)});`,
  );
}

export function glue(description: Description, template: string): string {
  const records = (among: Set<Type>): (Struct | Union)[] => [...among].filter(isRecord);
  const { inputs, outputs, wholes } = description;
  const names = keyNames(description).map((name) => `NAMED(${constant("key", name)})`);
  const lines = [
    ...declared(description, "enum")
      .filter((one) => inputs.has(one) || outputs.has(one))
      .flatMap(assertions),
    ...block(
      "std::string_view key_name(std::int32_t key)",
      block("switch (key)", [...names, "default: return {};"]),
    ),
    ...records(wholes).flatMap(reader),
    ...records(outputs).flatMap(writer),
    'extern "C" {',
    ...declared(description, "handle").flatMap(functionsOf),
    "}",
  ];
  return template.replace("@DEFINITIONS@", () => lines.join("\n"));
}
