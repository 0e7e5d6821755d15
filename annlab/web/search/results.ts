/** The search page. The passage that defines a term comes first. */
import MiniSearch, { type SearchResult } from "minisearch";
import { download, element, failure } from "../dom";
import { keyOf, keysOf, wordsOf } from "./words";

/** As annlab/site/search.py writes it. */
interface Passage {
  url: string;
  page: string;
  heading: string;
  kind: keyof typeof WEIGHTS;
  term: string;
  text: string[];
}

const WEIGHTS = { definition: 1.2, section: 1, glossary: 0.5, reference: 0.4 };
const MOST_RESULTS = 20;
const EXCERPT = 45; // Words.

function find(query: string, passages: Passage[]): [Passage, string[]][] {
  const index = new MiniSearch({
    fields: ["term", "heading", "page", "text"],
    tokenize: wordsOf,
    processTerm: keyOf,
  });
  index.addAll(passages.map((passage, id) => ({ ...passage, id, text: passage.text.join(" ") })));
  const options = {
    boost: { term: 3, heading: 2, page: 0.7 },
    boostDocument: (id: number) => WEIGHTS[passages[id].kind],
    combineWith: "AND",
  } as const;
  let found = index.search(query, options);
  if (!found.length) found = index.search(query, { ...options, fuzzy: 0.25, prefix: true });
  if (!found.length) found = index.search(query, { ...options, combineWith: "OR" });
  const asked = keysOf(query).join(" ");
  const rank = ({ id }: SearchResult) => {
    const { term, kind } = passages[id as number];
    return keysOf(term).join(" ") === asked ? WEIGHTS[kind] : 0;
  };
  return found
    .sort((a, b) => rank(b) - rank(a))
    .slice(0, MOST_RESULTS)
    .map(({ id, terms }) => [passages[id as number], terms]);
}

function excerpt({ text }: Passage, terms: string[]): (Node | string)[] {
  const hits = (words: string) => new Set(keysOf(words).filter((key) => terms.includes(key))).size;
  const words = text.reduce((best, other) => (hits(other) > hits(best) ? other : best)).split(" ");
  const hit = Math.max(words.findIndex(hits), 0);
  const sentence = words.slice(0, hit).findLastIndex((word) => /[.?!]$/.test(word)) + 1;
  const start = Math.max(sentence, hit - 30);
  const shown = words
    .slice(start, start + EXCERPT)
    .flatMap((word) => [hits(word) ? element("mark", {}, word) : word, " "]);
  return [start > sentence ? "… " : "", ...shown, start + EXCERPT < words.length ? "…" : ""];
}

async function search(node: HTMLElement, query: string): Promise<void> {
  const passages = (await (
    await download(new URL("search.json", import.meta.url))
  ).json()) as Passage[][];
  const found = find(query, passages.flat());
  const results = found.map(([passage, terms]) =>
    element(
      "div",
      { className: "ann-result" },
      element("a", { href: passage.url }, passage.heading),
      element("small", {}, passage.page),
      element("p", {}, ...excerpt(passage, terms)),
    ),
  );
  node.replaceChildren(
    ...(found.length ? results : [element("p", {}, `Nothing matches “${query}”.`)]),
  );
}

export function mountSearch(node: HTMLElement): void {
  const query = new URLSearchParams(location.search).get("q") ?? "";
  for (const field of document.querySelectorAll<HTMLInputElement>("input[name=q]"))
    field.value = query;
  if (!query.trim()) return;
  node.replaceChildren(element("p", { className: "ann-status" }, "Searching…"));
  search(node, query).catch(() => node.replaceChildren(failure("The search")));
}
