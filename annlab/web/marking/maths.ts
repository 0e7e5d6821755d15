/** Typesetting students' formulas, with none of the TeX that loads files or outlasts its answer. */
import { element } from "../dom";

interface Typesetter {
  startup: { promise: Promise<void> };
  typesetPromise(nodes: Element[]): Promise<void>;
}

const settings = {
  loader: { load: ["[tex]/boldsymbol", "[tex]/color"] },
  tex: {
    packages: ["base", "ams", "noundefined", "boldsymbol", "color"],
    processEnvironments: false,
  },
  options: { enableMenu: false },
  startup: { typeset: false },
};
let queue: Promise<unknown> | undefined;
const mathJax = () => (window as unknown as { MathJax: Typesetter }).MathJax;

function load(): Promise<void> {
  Object.assign(window, { MathJax: settings });
  return new Promise((onload, onerror) => {
    const src = "assets/site/mathjax/tex-chtml.js";
    document.head.append(element("script", { src, onload, onerror }));
  }).then(() => mathJax().startup.promise);
}

/** The server has cleaned this HTML. */
export function fill(target: HTMLElement, html: string): void {
  target.innerHTML = html;
  const formulas = [...target.querySelectorAll(".math")];
  if (!formulas.length) return;
  queue = (queue ?? load())
    .then(() => mathJax().typesetPromise(formulas.filter((node) => node.isConnected)))
    .catch(() => undefined); // The TeX stays on show as it was typed.
}
