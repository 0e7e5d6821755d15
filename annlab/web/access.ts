/** What the theme leaves undone for readers who use a keyboard, voice control or a phone. */

declare const MathJax: { startup?: { promise?: Promise<void> } } | undefined;

export async function whenTypeset(): Promise<void> {
  // MathJax's script may come after this one.
  if (document.readyState !== "complete") await new Promise((go) => addEventListener("load", go));
  if (typeof MathJax !== "undefined") await MathJax.startup?.promise;
}

export async function mendAccess(): Promise<void> {
  // These are labelled with other words than they show.
  for (const control of document.querySelectorAll(".search-button-field, summary")) {
    control.removeAttribute("aria-label");
  }
  await whenTypeset();
  // Code or a formula that is wider than the screen must take the focus, to be scrolled by keys.
  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      const { scrollWidth, clientWidth } = target;
      if (scrollWidth > clientWidth) target.setAttribute("tabindex", "0");
    }
  });
  for (const block of document.querySelectorAll("pre, div.math, mjx-container[display]")) {
    observer.observe(block);
  }
}

/** A link within the page loads nothing, so its menu would stay open over the chosen section. */
export function closeMenusOnChoice(): void {
  for (const menu of document.querySelectorAll("dialog")) {
    menu.addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest("a")) menu.close();
    });
  }
}
