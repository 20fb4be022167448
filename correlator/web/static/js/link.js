// One link: its evidence for and against, over time, each quote within its passage, and the verdicts on it.

import { scope } from "./address.js";
import { read } from "./api.js";
import { contextOf, factorBars, marks, signMark, standing, steps } from "./chain.js";
import { fill, h, section } from "./dom.js";
import { attempt, empty, loader } from "./states.js";
import { timeline } from "./timeline.js";
import { decide, writing } from "./verdicts.js";
import { SIGNS, citation, flowing, readable, relationOf } from "./words.js";

const FIRST_CLAIMS = 3;
const MORE_CLAIMS = 12;
const LETTERS_AROUND = 170;

/** Return the quote marked within its passage, or when `wide` within the passages around that too. */
function inPassage({ before, text, after }, quote, wide) {
  const wanted = flowing(quote);
  const whole = flowing(wide ? [before, text, after].filter(Boolean).join("\n\n") : text);
  const start = whole.indexOf(wanted, wide ? flowing(before ?? "").length - wanted.length : 0);
  if (start < 0) return h("mark", wanted);
  const [lead, rest] = [whole.slice(0, start), whole.slice(start + wanted.length)];
  const room = wide ? Infinity : LETTERS_AROUND;
  return [
    lead.length > room ? `…${lead.slice(-room).replace(/^\S*/, "")}` : lead,
    h("mark", wanted),
    rest.length > room ? `${rest.slice(0, room).replace(/\S*$/, "")}…` : rest,
  ];
}

function claimEntry(claim, link, index) {
  const words = h("blockquote", readable(claim.quote ?? ""));
  const widen = async () => {
    const passage = await read("passage", { chunk_id: claim.chunk_id });
    more.hidden = words.matches(".passage");
    fill(words, inPassage(passage, claim.quote, more.hidden));
    fill(more, "Show more");
    words.classList.add("passage");
  };
  const more =
    claim.chunk_id && claim.quote && h("button.quiet", { onclick: () => attempt(widen) }, "Show in its passage");
  if (more && index === 0) attempt(widen);
  const notes = [
    standing(claim),
    claim.sign !== link.sign && claim.stance !== "denied" && [signMark(claim.sign), " "],
    contextOf(claim),
  ];
  const reject = writing(".quiet", "Reject this claim", () =>
    decide("reject", { claim: claim.claim_id }, "The claim is rejected."),
  );
  return h("li.claim", h("figure.quote", words, h("figcaption", notes, citation(claim))), h(".row", more, reject));
}

function side(title, claims, link) {
  const newest = claims.toSorted((a, b) => (b.date ?? "").localeCompare(a.date ?? ""));
  const list = h("ul");
  const extend = () => {
    const from = list.children.length;
    list.append(
      ...newest
        .slice(from, from + (from ? MORE_CLAIMS : FIRST_CLAIMS))
        .map((claim, index) => claimEntry(claim, link, from + index)),
    );
    more.hidden = list.children.length === claims.length;
  };
  const more = h("button.button", { onclick: extend }, "Show older claims");
  extend();
  return claims.length > 0 && section(`${title} · ${claims.length}`, list, more);
}

function verdictButtons(link) {
  const named = { source: link.source_id, target: link.target_id, relation_type: link.relation_type };
  const said = `${link.source} → ${link.target} (${relationOf(link)})`;
  const correct = (sign) => {
    const done = `${said} now has the sign ${SIGNS[sign].symbol}.`;
    const set = () => decide("set-sign", { ...named, sign }, done);
    return writing(".button", `Set to ${SIGNS[sign].symbol}`, set, sign === link.sign);
  };
  // A button that no longer applies keeps its place, so that no other slides under the pointer.
  return h(
    ".row",
    writing(".button.primary", "Verify", () => decide("verify", named, `Verified ${said}.`), link.verified),
    writing(".button.danger", "Reject", () => decide("reject", named, `Rejected ${said}.`)),
    ["+", "-"].map(correct),
  );
}

function describe(link) {
  const counted = link.evidence.filter((claim) => claim.stance !== "intended");
  const against = counted.filter((claim) => claim.against);
  const facts = [
    SIGNS[link.sign].meaning,
    relationOf(link),
    `${counted.length - against.length} for, ${against.length} against`,
  ];
  return [
    h(".title", steps([link])),
    verdictButtons(link),
    h(".row", h("span.hint", facts.join(" · ")), marks([link])),
    factorBars(link.factors),
    section("Over time", timeline(counted)),
    side(
      "For",
      counted.filter((claim) => !claim.against),
      link,
    ),
    side("Against", against, link),
    side(
      "Intended, and so no evidence",
      link.evidence.filter((claim) => claim.stance === "intended"),
      link,
    ),
  ];
}

export function linkPanel(source, target, relation) {
  const element = h(".stack");
  const gone = () =>
    empty("No such link in this scope", h("p", "It was rejected, or its evidence lies outside the dates and filters."));
  const load = loader(element, { draw: ({ items }) => (items.length > 0 ? describe(items[0]) : gone()) });
  return { element, update: () => load("evidence", { source, target, relation_type: relation, ...scope() }) };
}
