// How a question was read: what each end was taken to mean, and on request its pattern. Both can be corrected.

import { inspectObject } from "./address.js";
import { fill, fold, form, h } from "./dom.js";
import { avoided, limitsOf, partsOf, withAvoided } from "./pattern.js";
import { askAgain } from "./question.js";

const MATCHES_SHOWN = 4;
const READ_BY = { pattern: "It was written as a pattern.", rules: "", llm: "The LLM read it." };

/** The question stays in its box, and the pattern that refines it holds its own depth. */
const refine = (pattern) => askAgain({ pattern, depth: null });

export function chip({ id, name }, note, kind = "") {
  return h(`button.chip.${kind}`, { onclick: () => inspectObject(id, name) }, name, note && h("small", note));
}

function matchChip(match, pattern, optional) {
  const notes = [match.reason !== "name" && match.reason !== "meaning" && match.reason, match.reversed && "opposite"];
  const label = `Strike out ${match.name}`;
  const onclick = () => refine(withAvoided(pattern, [...avoided(pattern), match.name]));
  const strike = optional && h("button.strike", { title: label, "aria-label": label, onclick }, "×");
  return h("span.meant", chip(match, notes.filter(Boolean).join(", ")), strike);
}

function end(label, meant, open, pattern, strikes) {
  const matches = meant.filter(({ name }) => !avoided(pattern).includes(name));
  const isOptional = ({ reason }) => strikes && (reason === "meaning" || matches.length > 1);
  const first = (most) => matches.slice(0, most).map((match) => matchChip(match, pattern, isOptional(match)));
  const all = () => {
    fill(chips, first(Infinity));
    chips.children[MATCHES_SHOWN].firstChild.focus();
  };
  const hidden = matches.length - MATCHES_SHOWN;
  const more = hidden > 0 && h("button.quiet", { onclick: all }, `${hidden} more`);
  const none = meant.length === 0 && (open ? "anything" : "nothing that the documents name");
  const chips = h(".chips", first(MATCHES_SHOWN), more, none);
  return h(".end", label, chips);
}

function struckOut(pattern) {
  const names = avoided(pattern);
  const restore = (name) => {
    const label = `Bring back ${name}`;
    const others = names.filter((other) => other !== name);
    const onclick = () => refine(withAvoided(pattern, others));
    return h("button.chip", { title: label, "aria-label": label, onclick }, h("s", name));
  };
  return names.length > 0 && h(".end", "Not", h(".chips", names.map(restore)));
}

function patternEditor({ pattern, interpreted_by: by }) {
  const run = () => refine(editor.value.trim());
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    run();
  };
  const oninput = () => (button.hidden = editor.value === pattern);
  const editor = h("textarea", { value: pattern, spellcheck: false, "aria-label": "Pattern", onkeydown, oninput });
  const button = h("button.button", { type: "submit", hidden: true }, "Run this pattern");
  return fold("Edit the pattern", form(".stack.tight", run, editor, h("p.hint", READ_BY[by]), button));
}

export function reading(found, { strikes }) {
  const { pattern, sources, targets } = found;
  const parts = partsOf(pattern);
  return (
    parts &&
    h(
      ".reading.stack.tight",
      h("p.hint", "The question was taken to mean"),
      end("From", sources, !parts.source, pattern, strikes),
      end("To", targets, !parts.target, pattern, strikes),
      limitsOf(pattern).length > 0 && h(".end", "Only", h("b", limitsOf(pattern).join(", "))),
      struckOut(pattern),
      patternEditor(found),
    )
  );
}
