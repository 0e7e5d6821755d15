/** The search lists whole pages. A reader who asks for a term should see its meaning first. */
import { download, element } from "./dom";

const MOST_ENTRIES = 3;

const wordsOf = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const singular = (word: string) => word.replace(/s$/, "");

/** Return the entries whose term holds every word of the query, with the shortest term first. */
function entriesFor(query: string, glossary: Document): Element[] {
  const asked = wordsOf(query).map(singular);
  if (!asked.length) return [];
  return [...glossary.querySelectorAll(".glossary dt")]
    .map((term) => ({ term, words: wordsOf(term.textContent).map(singular) }))
    .filter(({ words }) => asked.every((word) => words.includes(word)))
    .sort((a, b) => a.words.length - b.words.length)
    .slice(0, MOST_ENTRIES)
    .flatMap(({ term }) => [term, term.nextElementSibling ?? []].flat());
}

export async function defineQuery(results: HTMLElement): Promise<void> {
  const page = await (await download("glossary.html")).text();
  const glossary = new DOMParser().parseFromString(page, "text/html");
  for (const anchor of glossary.querySelectorAll(".headerlink")) anchor.remove();
  const entries = entriesFor(new URLSearchParams(location.search).get("q") ?? "", glossary);
  if (entries.length) results.before(element("dl", { className: "ann-box" }, ...entries));
}
