/** Words as the search compares them: with no ending, and in one spelling. */
import { stemmer } from "stemmer";

const AMERICAN: [RegExp, string][] = [
  [/(\w{3}[iy])s(e|ed|es|er|ers|ing|ation|ations)$/, "$1z$2"],
  [/(\w{3})our(s|ed|ing|hood|hoods)?$/, "$1or$2"],
  [/(cent|met|fib)re(s?)$/, "$1er$2"],
  [/centr(ed|ing)$/, "center$1"],
  [/(label|model|cancel|travel)l(ed|ing)$/, "$1$2"],
  [/^grey/, "gray"],
];
const TOO_COMMON = new Set("a an and are do does how in is it of the to what why".split(" "));

export const wordsOf = (text: string) => text.match(/[\p{L}\p{N}]+/gu) ?? [];

export function keyOf(word: string): string | null {
  const lower = word.toLowerCase();
  if (TOO_COMMON.has(lower)) return null;
  return stemmer(AMERICAN.reduce((text, [british, other]) => text.replace(british, other), lower));
}

export const keysOf = (text: string) => wordsOf(text).flatMap((word) => keyOf(word) ?? []);
