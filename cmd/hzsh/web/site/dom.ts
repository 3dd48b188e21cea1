// The page is built from elements and text nodes alone. No string is ever parsed as HTML, so
// text from a script, a pack or a link stays text.

type Tags = HTMLElementTagNameMap;

export function element<T extends keyof Tags>(tag: T, properties: Partial<Tags[T]> = {}, ...children: (Node | string)[]): Tags[T] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(text: string, onclick: () => void, ariaLabel: string | null = null): HTMLButtonElement {
  return element("button", { type: "button", onclick, ariaLabel }, text);
}

/** Returns an element of index.html. */
export function byId<T extends keyof Tags>(tag: T, id: string): Tags[T] {
  const found = document.querySelector<Tags[T]>(`${tag}#${id}`);
  if (!found) throw new Error(`the page has no ${tag}#${id}`);
  return found;
}

export function onSubmit(form: HTMLFormElement, act: () => void): void {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Shows something that went wrong outside any run, until it is dismissed. */
export function warn(text: string): void {
  byId("p", "alert-text").textContent = text;
  byId("div", "alert").hidden = false;
}
