/** Make an element. Strings become text nodes, so nothing given here is ever read as HTML. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export function button(text: string, onclick: () => void, className = ""): HTMLButtonElement {
  const node = element("button", { type: "button", className: `ann-button ${className}` }, text);
  node.onclick = () => {
    if (!node.ariaDisabled) onclick();
  };
  return node;
}

export function child(parent: Element, selector: string): HTMLElement {
  const found = parent.querySelector<HTMLElement>(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return found;
}

/** Read the JSON that site/markup.py left inside an element. */
export function settingsOf(parent: Element): unknown {
  return JSON.parse(child(parent, ":scope > script").textContent);
}

/** Call back once, when the element first comes near the screen. */
export function whenNear(target: Element, callback: () => void): void {
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      callback();
    },
    { rootMargin: "200px" },
  );
  observer.observe(target);
}

const PATIENCE = 30_000;

/** A host that does not begin to answer counts as a failure. A slow answer does not. */
export async function download(url: string | URL): Promise<Response> {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(new Error("The site did not answer")), PATIENCE);
  const response = await fetch(url, { signal: giveUp.signal }).finally(() => clearTimeout(timer));
  if (!response.ok) throw new Error(`${response.url} gave status ${String(response.status)}`);
  return response;
}

/** A browser may never ask twice for a script that failed, so the retry is a reload. */
export function failure(what: string): HTMLElement {
  const text = `${what} could not be loaded. Check your connection. `;
  const retry = button("Try again", () => location.reload());
  return element("p", { className: "ann-notice", role: "alert" }, text, retry);
}

/** Unlike `disabled`, this leaves the focus where it is. */
export function setBusy(control: HTMLElement, busy: boolean): void {
  control.ariaDisabled = busy ? "true" : null;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

function markMenu({ target }: FocusEvent): void {
  if (target instanceof HTMLElement && target.matches(":is(.ann-widget, .ann-live) select")) {
    target.dataset.lmSuppressShortcuts = "true";
  }
}

/** In JupyterLab, x typed on a menu would cut the cell. */
export function keepKeysFromJupyter(): void {
  document.addEventListener("focusin", markMenu);
}
