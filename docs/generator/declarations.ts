// Turns the syntax tree of an interface file into a list of what it exports.
import type { Node } from "@vscode/tree-sitter-wasm";

export type Kind =
  "type" | "alias" | "concept" | "function" | "constant" | "field" | "enumerator" | "note";

/** A note is a comment that stands alone or on a namespace. It has no name and no code. */
export interface Declaration {
  kind: Kind;
  name: string;
  /** The namespaces and types that it is in, outermost first. */
  scope: string[];
  /** As written, less its body. */
  code: string;
  comment: string;
  /** Whether it follows the declaration before it with no blank line or comment between. */
  adjoins: boolean;
  protected: boolean;
  members: Declaration[];
}

type Found = Pick<Declaration, "kind" | "name" | "code"> & { members?: Declaration[] };

const hiddenNamespaces = new Set(["inner", "detail", "std"]);
const typeSpecifier = /^(class|struct|union|enum)_specifier$/;

export const childrenOf = (node: Node | null): Node[] =>
  node?.namedChildren.filter((child) => child !== null) ?? [];
const childOf = (node: Node, ...types: string[]): Node | undefined =>
  childrenOf(node).find((child) => types.includes(child.type));

export const wordsOf = (comments: Node[]): string =>
  comments.map((comment) => comment.text.replace(/^\/+<? ?/, "")).join("\n");

function refuse(node: Node): never {
  const line = String(node.startPosition.row + 1);
  throw new Error(`line ${line}: the reference cannot read "${node.text.slice(0, 60)}"`);
}

/** The text of a node up to one of its parts, on one line, without what says nothing to a caller. */
function codeOf(node: Node, end?: Node | null): string {
  const last = end?.startIndex ?? node.endIndex;
  if (node.descendantsOfType("ERROR").some((error) => error && error.startIndex < last))
    refuse(node);
  return node.text
    .slice(0, last - node.startIndex)
    .replace(/\/\/.*|\binline\b/g, "")
    .replace(/(?<=\w[(<])\s+/g, "")
    .replace(/\s+/g, " ")
    .replace(/^ |[ ;]+$/g, "");
}

/** Follows a declarator down to the name that it declares. */
function declared(declarator: Node): { name: Node; callable: boolean } {
  let callable = false;
  let node = declarator;
  while (node.type.endsWith("_declarator")) {
    if (node.type === "function_declarator") callable = true;
    if (node.type === "parenthesized_declarator") callable = false;
    node = node.childForFieldName("declarator") ?? node.firstNamedChild ?? refuse(node);
  }
  return { name: node, callable: callable || node.type === "operator_cast" };
}

function readType(node: Node, scope: string[]): Found[] {
  const body = node.childForFieldName("body");
  if (!body) return [];
  // A specialisation goes by the name of its template.
  const name = (node.childForFieldName("name") ?? refuse(node)).text.replace(/<.*/s, "");
  const members = readList(body, [...scope, name], {
    inType: true,
    access: node.type === "class_specifier" ? "private" : "public",
  });
  return [{ kind: "type", name, code: codeOf(node, body), members }];
}

function readObjects(node: Node, scope: string[], inType: boolean): Found[] {
  const declarators = node.childrenForFieldName("declarator").filter((child) => child !== null);
  const type = node.childForFieldName("type");
  if (type && typeSpecifier.test(type.type) && type.childForFieldName("body")) {
    const [found] = readType(type, scope);
    if (!found || !declarators[0]) return found ? [found] : [];
    // A function object, which is declared along with its type.
    const name = declarators[0].text;
    const code = `${codeOf(node, type.childForFieldName("body"))} ${name}`;
    return [{ ...found, kind: "constant", name, code }];
  }
  const code = codeOf(
    node,
    childOf(node, "field_initializer_list") ?? node.childForFieldName("body"),
  );
  return declarators.flatMap((declarator): Found[] => {
    const { name, callable } = declared(declarator);
    // A member that is defined outside its class is listed with the class.
    if (name.type === "qualified_identifier") return [];
    const variable = inType && !code.startsWith("static ") ? "field" : "constant";
    const words = name.type === "operator_cast" ? name.text.replace(/\(.*/s, "") : name.text;
    return [{ kind: callable ? "function" : variable, name: words, code }];
  });
}

function read(node: Node, scope: string[], inType: boolean): Found[] {
  const named = (kind: Kind, code = codeOf(node)): Found[] => [
    { kind, name: (node.childForFieldName("name") ?? refuse(node)).text, code },
  ];
  if (typeSpecifier.test(node.type)) return readType(node, scope);
  switch (node.type) {
    case "template_declaration": {
      const subject = node.lastNamedChild ?? refuse(node);
      const head = codeOf(node, subject);
      return read(subject, scope, inType).map((one) => ({ ...one, code: `${head}\n${one.code}` }));
    }
    case "declaration":
    case "field_declaration":
    case "function_definition":
      return readObjects(node, scope, inType);
    case "friend_declaration": {
      const friend = childOf(node, "function_definition");
      return friend ? read(friend, scope, inType) : [];
    }
    case "enumerator":
      return named("enumerator");
    case "alias_declaration":
      return named("alias");
    case "concept_definition":
      return named("concept");
    case "using_declaration":
      return [{ kind: "alias", name: node.text.replace(/.*[: ]|;/gs, ""), code: codeOf(node) }];
    case "static_assert_declaration":
      return [];
    default:
      return refuse(node);
  }
}

/** Reads the inside of an exported namespace, a class or an enum. */
function readList(
  list: Node,
  scope: string[],
  { inType = false, access = "public" },
): Declaration[] {
  const result: Declaration[] = [];
  const note = (comment: string): void => {
    const blank = { name: "", code: "", adjoins: false, protected: false, members: [] };
    if (comment && access !== "private") result.push({ kind: "note", scope, comment, ...blank });
  };
  let above: Node[] = [];
  let latest: Declaration[] = [];
  let row = -2;
  for (const node of childrenOf(list)) {
    const gap = node.startPosition.row - row;
    row = node.endPosition.row;
    if (gap > 1) note(wordsOf(above.splice(0)));
    if (node.type === "comment") {
      if (node.text.startsWith("///<")) {
        for (const one of latest) one.comment = `${one.comment}\n${wordsOf([node])}`.trim();
      } else if (gap > 0 && !node.text.startsWith("// clang-format")) above.push(node);
      continue;
    }
    const comment = wordsOf(above.filter((line) => line.text.startsWith("///")));
    const adjoins = gap <= 1 && above.length === 0;
    [above, latest] = [[], []];
    if (node.type === "access_specifier") {
      access = node.text;
    } else if (node.type === "namespace_definition") {
      note(comment);
      result.push(...readNamespace(node, scope, true));
    } else if (access !== "private") {
      latest = read(node, scope, inType)
        .map((one) => ({ members: [], ...one, scope, comment, adjoins }))
        .map((one) => ({ ...one, protected: access === "protected" }))
        .filter((one) => !(one.protected && one.name.endsWith("_")));
      result.push(...latest);
    }
  }
  return result;
}

function readNamespace(node: Node, outer: string[], exported: boolean): Declaration[] {
  const scope = [...outer, ...(node.childForFieldName("name")?.text.split("::") ?? [])];
  const body = node.childForFieldName("body") ?? refuse(node);
  if (scope.some((name) => hiddenNamespaces.has(name))) return [];
  return exported ? readList(body, scope, {}) : exportsOf(body, scope);
}

/** What a file, or a namespace that is not itself exported, exports. */
export function exportsOf(list: Node, scope: string[] = []): Declaration[] {
  return childrenOf(list).flatMap((node) => {
    if (node.type === "ERROR") refuse(node);
    if (node.type === "namespace_definition") return readNamespace(node, scope, false);
    if (node.type !== "export_declaration") return [];
    // Only whole namespaces are exported here; anything else would lose its comment.
    return readNamespace(childOf(node, "namespace_definition") ?? refuse(node), scope, true);
  });
}
