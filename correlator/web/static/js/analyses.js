// What a question may get beside its chains: themes, a what-if, a comparison, or the measures taken.

import { badge, card, chainDetail, gradeBadge, quotation, signMark, steps } from "./chain.js";
import { fold, h, section, table } from "./dom.js";
import { count } from "./words.js";

const MEMBERS_SHOWN = 6;
const MOVES = { "+": "↑ up", "-": "↓ down", mixed: "may go either way" };
const AIMS = { "+": "meant to raise", "-": "meant to lower", "?": "meant to act on" };

function themes(found) {
  const entry = ({ name, documents, members }) => {
    const others = members.length - MEMBERS_SHOWN;
    const named = members.slice(0, MEMBERS_SHOWN).join(", ") + (others > 0 ? ` and ${others} more` : "");
    return h("p", h("b", name), h("span.hint", ` · ${count(documents, "document")} · ${named}`));
  };
  const several = found.filter(({ members }) => members.length > 1);
  return several.length > 0 && fold("What each theme holds", several.map(entry));
}

function whatIf({ items, feedback }, graph) {
  const effect = ({ name, direction, order, paths }, index) =>
    card({
      rank: index + 1,
      title: h("p", h("b", name), ` ${MOVES[direction]}`),
      facts: [gradeBadge(paths[0].grade), order === 1 ? "directly" : `in ${order} steps`],
      detail: paths.map((path) => [steps(path.links), chainDetail(path)]),
      open: index === 0,
      pointed: (inside) => graph?.highlight(inside ? paths : null),
    });
  const loop = ({ effect, path }) => h(".row", badge(effect), steps(path.links));
  return [
    items.length === 0 && h("p.notice", "No firm link says which way anything would move."),
    section("What follows", items.length > 0 && h("ol.cards", items.map(effect))),
    section("Feedback", feedback.map(loop)),
  ];
}

function comparison({ items, documents }) {
  const labels = Object.keys(documents);
  const cell = (label, { documents: stating, sign }) =>
    h("span.whole", sign && [signMark(sign), " "], `${stating} of ${documents[label]}`);
  const row = ({ name, change, by_scope: by }) => {
    const quotes = labels.map((label) => by[label].evidence.map((claim) => quotation(claim, h("b", `${label} · `))));
    const title = fold([name, " ", change !== "same" && badge(change)], quotes);
    return [title, ...labels.map((label) => cell(label, by[label]))];
  };
  return section("Documents that state each", items.length > 0 && table(["", ...labels], items.map(row)));
}

function responses(measures) {
  const entry = ({ name, sign, evidence }) =>
    h(".link-quotes", h("p", h("b", name), `, ${AIMS[sign]} it`), quotation(evidence[0]));
  return section("Measures, with no effect claimed", measures.map(entry));
}

export const analyses = (found, graph) => [
  found.what_if && whatIf(found.what_if, graph),
  found.comparison && comparison(found.comparison),
  found.responses && responses(found.responses),
  found.themes && themes(found.themes),
];
