// Words picked out of a quote or a passage, so that the eye finds them in a long one.

import { h } from "./dom.js";

const STEM_LETTERS = 5;
const SHORTEST_WORD = 4;
const WORDS = /([\p{L}\p{N}]+)/u;

/** A short word loses its ending, so that "ceny" finds "cenach" and "jobs" finds "job". */
const stem = (word) =>
  word
    .toLowerCase()
    .replace(/(?<=...)(?:ach|ami|om|ów|[aąeęiouy]?s?)$/, "")
    .slice(0, STEM_LETTERS);

/** Short words count only in a short phrase: the "oil" of "oil prices", but not the "of" of "cost of living". */
function sought(phrase) {
  const words = phrase.split(WORDS).filter((part) => WORDS.test(part));
  const long = words.filter((word) => word.length >= SHORTEST_WORD);
  return words.length <= 2 ? words : long;
}

/** Return a text with `tag` around each word that begins as a word of the phrases does. */
export function marked(text, phrases, tag) {
  const stems = new Set(phrases.flatMap(sought).map(stem));
  return text.split(WORDS).map((part) => (stems.has(stem(part)) ? h(tag, part) : part));
}
