// Gives each exported name its place in the reference, and links the names in code and comments.
import type { Declaration } from "./declarations.ts";
import type { Module, Unit } from "./interfaces.ts";

export interface Place {
  declaration: Declaration;
  /** From the reference's own folder. */
  address: string;
  /** The type or the function object that it is a member of. */
  owner: Declaration | undefined;
}

export const escape = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** Such as `physics-body`. All pages are in one folder, so an address works from any of them. */
export const pageOf = (name: string): string => name.replace(/^jounce\./, "").replace(":", "-");

export const fullName = ({ scope, name }: Declaration): string => [...scope, name].join("::");

/** Such as `Body.set_mass`. An operator's symbols are spelled as their codes. */
export const anchorOf = ({ scope, name }: Declaration): string =>
  [...scope.slice(1), name]
    .join(".")
    .replace(/[^\w.]/g, (symbol) => `-${symbol.charCodeAt(0).toString(16)}`);

export class Names {
  /** One for each name on each page: overloads share the first. */
  readonly places: Place[] = [];
  readonly #byName = new Map<string, Place>();
  readonly #addresses = new Set<string>();

  constructor(modules: Module[]) {
    for (const unit of modules.flatMap((module) => module.units)) {
      for (const declaration of unit.declarations) this.#add(declaration, unit);
    }
  }

  #add(declaration: Declaration, unit: Unit, owner?: Declaration): void {
    const address = `${pageOf(unit.name)}.html#${anchorOf(declaration)}`;
    if (declaration.kind !== "note" && !this.#addresses.has(address)) {
      const place = { declaration, address, owner };
      this.#addresses.add(address);
      this.places.push(place);
      // A constructor must not hide its class.
      const hides = owner?.name === declaration.name || this.#byName.has(fullName(declaration));
      if (!hides) this.#byName.set(fullName(declaration), place);
    }
    for (const member of declaration.members) this.#add(member, unit, declaration);
  }

  /** Looks a name up as C++ would, from the innermost scope outward. */
  #find(name: string, scope: string[]): Place | undefined {
    for (let depth = scope.length; depth >= 0; --depth) {
      const place = this.#byName.get([...scope.slice(0, depth), name].join("::"));
      if (place) return place;
    }
    return undefined;
  }

  /** A declaration as HTML, with its own name in bold, and links on types and default values. */
  code({ code, name, scope, kind }: Declaration): string {
    let bold = false;
    return code.replace(/operator(?:\(\)|[^(]+)|~?\w+(?:::\w+)*|[&<>]/g, (word, at: number) => {
      const next = code.slice(at + word.length);
      if (word === name && !bold && (kind !== "function" || next.startsWith("("))) {
        bold = true;
        return `<b>${escape(word)}</b>`;
      }
      // A lower-case word may be a parameter, unless it is qualified or is a default.
      const lookUp = /^[A-Z]|::/.test(word) || /= -?$/.test(code.slice(0, at));
      const place = lookUp ? this.#find(word, scope) : undefined;
      return place ? `<a href="${place.address}">${word}</a>` : escape(word);
    });
  }

  /** A comment as HTML. `code` is that of its declarations, whose own words are not linked. */
  prose(comment: string, scope: string[], code = ""): string {
    const own = new Set(code.match(/\b[a-z]\w*/g));
    return escape(comment)
      .replace(/`([^`]+)`/g, (_, inside: string) => {
        const name = /^[\w:]+(?=$|\(|&lt;)/.exec(inside)?.[0];
        const place = name === undefined || own.has(name) ? undefined : this.#find(name, scope);
        const html = `<code>${inside}</code>`;
        return place ? `<a href="${place.address}">${html}</a>` : html;
      })
      .split("\n\n")
      .map((paragraph) => {
        if (paragraph.startsWith("  ")) return `<pre class="example">${paragraph}</pre>`;
        return paragraph && `<p>${paragraph.replaceAll("\n", " ")}</p>`;
      })
      .join("");
  }
}
