// Small helpers for the document.

/** The page's own element of this id and kind. */
export function element<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${kind.name} #${id}.`);
  return found;
}

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Leaves unchanged text alone, so that it can be selected and is not laid out again. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

export async function download(url: string | URL): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok)
    throw new Error(`${response.url} could not be read: ${String(response.status)}.`);
  return response;
}

/** Covers the picture with these words, or uncovers it if there are none. */
export function announce(words: string): void {
  const notice = element("notice", HTMLElement);
  setText(notice, words);
  notice.hidden = words === "";
}

/** Has any failure shown on the page, and not only in the console. */
export function showFailures(): void {
  const show = (failure: unknown): void => {
    announce(failure instanceof Error ? failure.message : String(failure));
  };
  addEventListener("error", (event) => {
    show(event.error ?? event.message);
  });
  addEventListener("unhandledrejection", (event) => {
    show(event.reason);
  });
}

/** Calls `choose` with the place in the URL's fragment, now and whenever that changes. */
export function followFragment(
  picker: HTMLSelectElement,
  what: string,
  choose: (index: number) => void,
): void {
  const follow = (): void => {
    const name = location.hash.slice(1);
    const index = name === "" ? 0 : [...picker.options].findIndex((one) => one.value === name);
    picker.selectedIndex = index;
    announce(index < 0 ? `There is no ${what} "${name}". Choose one from the list.` : "");
    choose(Math.max(index, 0));
  };
  picker.addEventListener("change", () => {
    location.replace(`#${picker.value}`);
  });
  addEventListener("hashchange", follow);
  follow();
}
