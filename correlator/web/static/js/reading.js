// How a question was read: its pattern, which can be edited, and what each end was taken to mean.

import { go, inspectObject } from "./address.js";
import { fill, form, h } from "./dom.js";
import { number } from "./words.js";

const MATCHES_SHOWN = 4;
const READ_BY = { pattern: "as a pattern", rules: "by rules", llm: "by the LLM" };
let unfolded = true;

export function chip({ id, name }, note, kind = "") {
  return h(`button.chip.${kind}`, { onclick: () => inspectObject(id, name) }, name, note && h("small", note));
}

function matchChip(match) {
  const notes = [match.match < 1 && `${match.reason} ${number(match.match)}`, match.reversed && "reversed"];
  return chip(match, notes.filter(Boolean).join(", "));
}

function end(label, matches, unknown) {
  const all = () => {
    fill(chips, matches.map(matchChip));
    chips.children[MATCHES_SHOWN].focus();
  };
  const hidden = matches.length - MATCHES_SHOWN;
  const more = hidden > 0 && h("button.quiet", { onclick: all }, `${hidden} more`);
  const none = matches.length === 0 && (unknown ? "no object" : "any object");
  const chips = h(".chips", matches.slice(0, MATCHES_SHOWN).map(matchChip), more, none);
  return h(".end", label, chips);
}

export function reading(found) {
  const run = () => go({ q: editor.value.trim(), link: null, object: null });
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    run();
  };
  const oninput = () => (button.hidden = editor.value === found.pattern);
  const editor = h("textarea", {
    value: found.pattern,
    spellcheck: false,
    "aria-label": "Pattern",
    onkeydown,
    oninput,
  });
  const button = h("button.button", { type: "submit", hidden: true }, "Run this pattern");
  const unknown = (open) => found.status === "unknown" && !open.test(found.pattern);
  const ends = [
    end("From", found.sources, unknown(/^SEARCH objects\[\]/)),
    end("To", found.targets, unknown(/objects\[\]$/)),
  ];
  return h(
    "details.reading",
    { open: unfolded, ontoggle: ({ target }) => (unfolded = target.open) },
    h("summary", `Read ${READ_BY[found.interpreted_by]}. Edit the pattern to refine it.`),
    form(".stack", run, editor, button, ends),
  );
}
