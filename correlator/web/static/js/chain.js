// A chain as a card. Its objects and links are buttons, so the keyboard reaches all that the graph shows.

import { inspectLink, inspectObject } from "./address.js";
import { fold, h } from "./dom.js";
import { marked } from "./marking.js";
import { FACTORS, GRADES, SIGNS, citation, count, number, readable, relationOf } from "./words.js";

export const badge = (text, tone = text, title = null) => h(`span.badge.${tone}`, { title }, text);

export const gradeBadge = (grade) => badge(grade, grade, GRADES[grade]);

export const signMark = (sign) =>
  h(`span.sign.${SIGNS[sign].name}`, { title: SIGNS[sign].meaning }, SIGNS[sign].symbol);

export const objectButton = (id, name) => h("button.object", { onclick: () => inspectObject(id, name) }, name);

export function arrow(link) {
  const title = `Evidence for ${link.source} to ${link.target} (${relationOf(link)}): ${SIGNS[link.sign].meaning}`;
  const properties = { title, "aria-label": title, onclick: () => inspectLink(link) };
  return h(`button.arrow.${SIGNS[link.sign].name}`, properties, signMark(link.sign));
}

/** Return the next link if it sets out from a near match of this one's target, and not from the target itself. */
const nearMatch = (links, at) => links[at + 1] && links[at + 1].source_id !== links[at].target_id && links[at + 1];

/** Links that follow each other, as objects joined by signed arrows. */
export function steps(links) {
  const step = (link, at) => {
    const next = nearMatch(links, at);
    const joint = next && h("span.step", { title: "A near match" }, "≈", objectButton(next.source_id, next.source));
    return [h("span.step", arrow(link), objectButton(link.target_id, link.target)), joint];
  };
  return h(".steps", objectButton(links[0].source_id, links[0].source), links.map(step));
}

export function marks(links) {
  return [
    links.every((link) => link.verified) && badge("verified"),
    links.some((link) => link.contested) && badge("contested", "contested", "Sources disagree"),
    links.some((link) => link.sign_overridden) && badge("sign set", "contested", "An analyst has set the sign"),
    links.some((link) => !link.active) &&
      badge("not current", "passive", "A link has ended, or has no recent evidence"),
  ];
}

/** The marks of a claim that is less than a plain statement of fact. */
export const standing = ({ stance = "asserted", forecast }) => [
  stance !== "asserted" && badge(stance),
  forecast && badge("forecast"),
];

/** The words of `place.names` are set in bold. */
export function quotation(place, ...notes) {
  const words = place.quote && h("blockquote", marked(readable(place.quote), place.names ?? [], "b"));
  return h("figure.quote", words, h("figcaption", notes, standing(place), citation(place)));
}

export const contextOf = ({ context, place }) => context && context !== place && h("b", `${context} · `);

export function meter(share) {
  return h("span.meter", h("span", { style: { width: `${Math.max(2, share * 100)}%` } }));
}

/** A score and the factors whose product it is, on request. */
export function factorBars(factors, { score, meanings = FACTORS, notes } = {}) {
  const bar = ([name, value]) => h(".factor", name, h("b", number(value)), meter(value), h("small", meanings[name]));
  const product = score !== undefined && `Its score, ${number(score)}, is made of these. It only orders the list.`;
  return fold(
    "How it is scored",
    product && h("p.hint", product),
    h(".factors", Object.entries(factors).map(bar)),
    notes,
  );
}

/** The best quote for a link, and the best against it if it is contested or overruled. Two sides show their context. */
export function sides(link) {
  const against = (link.contested || link.sign_overridden) && link.evidence.find((claim) => claim.against);
  const support = link.evidence.find((claim) => !claim.against);
  const quote = (claim, side) =>
    claim && quotation({ ...claim, names: [link.source, link.target] }, against && [badge(side), contextOf(claim)]);
  return [quote(support, "for"), quote(against, "against")];
}

function linkQuotes(link) {
  const open = h("button.quiet", { onclick: () => inspectLink(link) }, count(link.documents, "document"));
  return h(
    ".link-quotes",
    h(".link-title", h("span", link.source, " ", signMark(link.sign), ` ${link.target} · ${relationOf(link)}`), open),
    link.sign_overridden && h("p.notice", "An analyst has set this sign. The quotes keep their own."),
    sides(link),
  );
}

export function chainDetail({ potential, factors, links, assembled, estimated_power: estimated = [] }) {
  const joint = (link, at) => {
    const next = nearMatch(links, at);
    return next && h("p.notice", `Joined by a near match: “${link.target}” is taken for “${next.source}”.`);
  };
  const notes = estimated.length > 0 && h("p.hint", `Power is estimated for ${estimated.join(", ")}.`);
  return [
    assembled && h("p.notice", "Assembled from separate sources: none of them tells this chain whole."),
    links.map((link, at) => [linkQuotes(link), joint(link, at)]),
    factorBars(factors, { score: potential, notes }),
  ];
}

/** A ranked card whose detail unfolds. `pointed` is told when the pointer or the keyboard enters and leaves. */
export function card({ rank, title, facts, detail, open = false, pointed = () => {} }) {
  const body = h(".card-detail", { hidden: !open }, detail);
  const onclick = () => {
    body.hidden = !body.hidden;
    toggle.setAttribute("aria-expanded", !body.hidden);
  };
  const toggle = h("button.unfold", {
    "aria-label": `Quotes and factors of number ${rank}`,
    "aria-expanded": open,
    onclick,
  });
  const element = h("li.card", h(".card-head", h("span.rank", rank), title, toggle), h(".card-facts", facts), body);
  element.addEventListener("click", ({ target }) => !target.closest("button, a, .card-detail") && onclick());
  for (const type of ["pointerenter", "focusin"]) element.addEventListener(type, () => pointed(true));
  for (const type of ["pointerleave", "focusout"]) element.addEventListener(type, () => pointed(false));
  return element;
}

/** `moves` gives, for each path, how many places it rose since the last ranking, or "new". */
export function chainCards(paths, { graph, moves = [], open = 0 } = {}) {
  const cards = paths.map((path, index) => {
    const move = moves[index];
    const facts = [
      gradeBadge(path.grade),
      h("span", SIGNS[path.sign].meaning),
      path.effect !== path.sign && h("b", `so the things you asked about ${SIGNS[path.effect].meaning}`),
      marks(path.links),
      path.assembled && badge("assembled", "assembled", "No one source tells this chain whole"),
      move === "new"
        ? h("span.move.up", "new")
        : move > 0
          ? h("span.move.up", `▲ ${move}`)
          : move < 0 && h("span.move", `▼ ${-move}`),
    ];
    const pointed = (inside) => graph?.highlight(inside ? [path] : null);
    const parts = { title: steps(path.links), facts, detail: chainDetail(path) };
    return card({ rank: index + 1, open: index < open, pointed, ...parts });
  });
  return paths.length > 0 && h("ol.cards", cards);
}
