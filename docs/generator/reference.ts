// Lays the reference out: a page for each module and each interface file, and an index.
import type { Declaration } from "./declarations.ts";
import type { Module, Unit } from "./interfaces.ts";
import { anchorOf, escape, Names, pageOf, type Place } from "./names.ts";

export interface Page {
  /** With no folder and no extension. */
  name: string;
  title: string;
  depth: number;
  markdown: string;
}

/** Whether a declaration shares the comment of those before it. */
function shares(group: Declaration[], next: Declaration): boolean {
  const [first] = group;
  if (!first || !next.adjoins || next.comment) return false;
  if (first.members.length > 0 || next.members.length > 0) return false;
  if (/^(These two|Both)\b/.test(first.comment)) return group.length < 2;
  return (
    group.some(({ name }) => [name, `set_${name}`, `precise_${name}`].includes(next.name)) ||
    /^(These|Their|Each of these)\b/.test(first.comment)
  );
}

function grouped(declarations: Declaration[]): Declaration[][] {
  const groups: Declaration[][] = [];
  for (const declaration of declarations) {
    const last = groups.at(-1);
    if (last && shares(last, declaration)) last.push(declaration);
    else groups.push([declaration]);
  }
  return groups;
}

/** Without the `jounce::` that all names have. */
const shortName = ({ scope, name }: Declaration): string => [...scope.slice(1), name].join("::");

function unitPage(unit: Unit, names: Names): string {
  const anchors = new Set<string>();

  // The search finds headings. A member's is there for that alone, and is not shown.
  function heading(declaration: Declaration, owner?: Declaration): string {
    const id = anchorOf(declaration);
    if (anchors.has(id)) return "";
    anchors.add(id);
    const name = escape(declaration.name);
    if (owner) return `<h3 id="${id}">${name} (${escape(owner.name)})</h3>`;
    return `<h2 id="${id}" data-scope="${declaration.scope.join("::")}::">${name}</h2>`;
  }

  function list(declarations: Declaration[], owner?: Declaration): string {
    return grouped(declarations)
      .flatMap((group) => {
        const [first] = group;
        if (!first) return [];
        const scope = [...first.scope, first.name];
        const comment = names.prose(first.comment, scope, group.map((one) => one.code).join(" "));
        if (first.kind === "note") return `<div class="note">${comment}</div>`;
        const classes = ["entry", first.kind, ...(first.protected ? ["protected"] : [])];
        return [
          `<div class="${classes.join(" ")}"><div class="declarations">`,
          ...group.map((one) => `${heading(one, owner)}<pre>${names.code(one)}</pre>`),
          `</div>${comment && `<div class="comment">${comment}</div>`}`,
          first.members.length > 0
            ? `<div class="members">${list(first.members, first)}</div>`
            : "",
          "</div>",
        ].join("");
      })
      .join("\n");
  }

  const module = unit.name.replace(/:.*/, "");
  return [
    `# ${unit.name}`,
    `From \`${unit.file}\`, which comes with [\`import ${module};\`](${pageOf(module)}.md)`,
    names.prose(unit.comment, unit.declarations[0]?.scope ?? []),
    `<div class="reference">${list(unit.declarations)}</div>`,
  ].join("\n\n");
}

function modulePage({ primary, units }: Module, modules: Module[], names: Names): string {
  const others = modules.filter((other) => primary.reexports.includes(other.primary.name));
  const sections = units.map((unit) => {
    const page = pageOf(unit.name);
    const links = names.places
      .filter(({ address, owner }) => !owner && address.startsWith(`${page}.html`))
      .map((place) => link(place, shortName(place.declaration)));
    return [
      `<p><b><a href="${page}.html">${unit.file.replace(/.*\//, "")}</a></b></p>`,
      names.prose(unit.comment.replace(/\n\n.*/s, ""), ["jounce"]),
      `<p class="names">${links.join(" ")}</p>`,
    ].join("");
  });
  return [
    `# ${primary.name}`,
    names.prose(primary.comment, units[0]?.declarations[0]?.scope ?? ["jounce"]),
    ...(others.length > 0 ? ["It also exports these modules:", moduleTable(others, "")] : []),
    ...sections,
  ].join("\n\n");
}

const link = ({ address }: Place, text: string): string =>
  `<a href="${address}">${escape(text)}</a>`;

function indexPage(names: Names): string {
  const letters = new Map<string, Map<string, string[]>>();
  const sorted = names.places
    .filter(({ declaration, owner }) => declaration.name.replace("~", "") !== owner?.name)
    .toSorted((a, b) => a.declaration.name.localeCompare(b.declaration.name, "en"));
  for (const place of sorted) {
    const { name, scope } = place.declaration;
    const letter = name.charAt(0).toUpperCase();
    const entries = letters.get(letter) ?? new Map<string, string[]>();
    const where = place.owner
      ? shortName(place.owner)
      : `${scope.join("::")} (${place.address.replace(/^\w+-|\.html.*/g, "")})`;
    letters.set(letter, entries.set(name, [...(entries.get(name) ?? []), link(place, where)]));
  }
  return [
    "# Index",
    "Beside each name is the type that it is a member of, or else its namespace and its file.",
    [...letters.keys()].map((letter) => `[${letter}](#${letter.toLowerCase()})`).join(" "),
    ...[...letters].flatMap(([letter, entries]) => [
      `## ${letter}`,
      `<dl class="index">${[...entries]
        .map(([name, links]) => `<dt>${escape(name)}</dt><dd>${links.join(", ")}</dd>`)
        .join("")}</dl>`,
    ]),
  ].join("\n\n");
}

/** Each module with the first sentence of its comment. `folder` leads to the reference's pages. */
export function moduleTable(modules: Module[], folder: string): string {
  const rows = modules.map(({ primary: { name, comment } }) => {
    const sentence = comment.replaceAll("\n", " ").replace(/(?<=\.) .*/, "");
    return `| [${name}](${folder}${pageOf(name)}.md) | ${sentence} |`;
  });
  return ["| module | holds |", "|---|---|", ...rows].join("\n");
}

export function referencePages(modules: Module[]): Page[] {
  const names = new Names(modules);
  const pages = modules.flatMap((module): Page[] => {
    const { name } = module.primary;
    if (module.units.includes(module.primary)) {
      throw new Error(`${module.primary.file} must leave its declarations to its partitions`);
    }
    return [
      { name: pageOf(name), title: name, depth: 0, markdown: modulePage(module, modules, names) },
      ...module.units.map((unit) => ({
        name: pageOf(unit.name),
        title: unit.name.replace(/.*:/, ""),
        depth: 1,
        markdown: unitPage(unit, names),
      })),
    ];
  });
  return [...pages, { name: "a-to-z", title: "Index", depth: 0, markdown: indexPage(names) }];
}
