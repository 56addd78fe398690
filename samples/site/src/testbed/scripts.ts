// The list of live scripts, with the line of C++ at which each waits.
import { download, element, make, setText } from "../dom.js";
import type { Bed, Script, StackFrame } from "./bed.js";

const mostListed = 40;

/** The scenes' files, by their paths. One has no lines until it has arrived. */
const sources = new Map<string, string[]>();

/** The line itself in a scene, and otherwise the name of its function. */
function codeAt({ file, line, signature }: StackFrame): string {
  const name = /(\w+)(?:::operator\(\))?\(/.exec(signature)?.[1] ?? "";
  const path = /samples\/(scenes\/.*)/.exec(file)?.[1];
  if (path === undefined) return name;
  if (!sources.has(path)) {
    sources.set(path, []);
    // A host may decline to serve C++, and the list does without.
    download(path)
      .then(async (response) => sources.set(path, (await response.text()).split("\n")))
      .catch(console.warn);
  }
  return sources.get(path)?.[line - 1]?.trim() ?? name;
}

function describe(script: Script): HTMLElement {
  const timer = script.stepsLeft > 0 ? `${String(script.stepsLeft)} steps` : "";
  const head = make(
    "div",
    { className: "head" },
    make("b", {}, script.depth > 0 ? "↳" : script.owner),
    make("span", { className: "wait" }, script.waitingFor),
    make("span", { className: "timer" }, script.paused ? "paused" : timer),
  );
  const stack = script.stack.map((frame) => {
    const place = make("span", { className: "place" }, frame.place);
    return make(
      "div",
      { className: "frame", title: frame.signature },
      place,
      make("code", {}, codeAt(frame)),
    );
  });
  const item = make("li", { className: script.depth > 0 ? "branch" : "" }, head, ...stack);
  item.style.setProperty("--depth", String(script.depth));
  return item;
}

export function showScripts(bed: Bed): void {
  const { count, listed } = bed.call("scripts", { most: mostListed });
  const list = element("scripts", HTMLElement);
  for (const [i, script] of listed.entries()) {
    const item = describe(script);
    const old = list.children[i];
    if (old === undefined) list.append(item);
    else if (!old.isEqualNode(item)) old.replaceWith(item);
  }
  while (list.children.length > listed.length) list.lastElementChild?.remove();
  element("no-scripts", HTMLElement).hidden = count > 0;
  setText(
    element("script-count", HTMLElement),
    count > mostListed ? `${String(mostListed)} of ${String(count)}` : String(count),
  );
}
