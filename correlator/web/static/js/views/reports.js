// Past runs of watchlists.

import { adjust, href, param, questionHref } from "../address.js";
import { analyses } from "../analyses.js";
import { download } from "../api.js";
import { badge, chainCards } from "../chain.js";
import { h, section, table } from "../dom.js";
import { attempt, empty, growing, loader, warnings } from "../states.js";
import { moment } from "../words.js";
import { gapCard } from "./gaps.js";

const EXPECTED = { direct: "a direct link", connected: "a path", none: "no path" };

function history({ items }, length) {
  const advice =
    "A report checks a list of questions and flags what changed. The store's owner runs one with “correlator report WATCHLIST.toml”.";
  if (items.length === 0) return empty("No reports yet", h("p", advice));
  const row = (run) => [
    h("a", { href: href({ run: run.id }) }, moment(run.started_at)),
    run.watchlist,
    badge(run.status),
    run.watches,
    run.flags,
  ];
  const runs = table(["Run", "Watchlist", "Status", "Watches", "Flags"], length.shown(items).map(row));
  return [h("h1", "Reports"), runs, length.more(items)];
}

function flagged(title, watches, change) {
  const said = ({ name, expect, summary }, { kind, message }) =>
    h(
      "p",
      badge(kind.replaceAll("_", " "), change ? "supported" : "failed"),
      h("b", ` ${name}: `),
      message === summary && ["missing", "unexpected"].includes(kind) ? `expected ${EXPECTED[expect]}.` : message,
    );
  const lines = watches.map((each) =>
    each.flags.filter((flag) => flag.change === change).map((flag) => said(each, flag)),
  );
  return section(title, lines);
}

function watch(found) {
  const { name, query, status, summary, paths, pattern, scope } = found;
  const { since, as_of: asOf, place, filters: { categories, ...others } = {} } = scope;
  const lost = Object.keys(others).length > 0;
  const own = { since, as_of: asOf, place: place?.join("; "), category: lost ? null : categories, path: null };
  const again = h("a", { href: questionHref(pattern, own) }, "Ask this again", lost && ", without its filters");
  const said = [h("p.hint", query), h("p.summary", badge(status), summary)];
  const element = section(name, said, analyses(found), chainCards(paths), again);
  // An arrow or an object opens under the dates and places that the watch had.
  const narrow = ({ target }) => target.closest(".arrow, .object, .link-title button") && adjust(own);
  element.addEventListener("click", narrow, { capture: true });
  return element;
}

function gaps(run) {
  const cards = run.gaps.map((gap, index) => gapCard(gap, index + 1));
  for (const index of run.new_gaps) cards[index].querySelector(".card-facts").prepend(badge("new", "supported"));
  return section("Top gaps", cards.length > 0 && h("ol.cards", cards));
}

function report(run) {
  const save = () => attempt(() => download(`reports/${run.id}?format=html`, undefined, `${run.watchlist}.html`));
  const compared = run.compared_with ? `compared with ${moment(run.compared_with)}` : "the first run";
  return [
    h("a", { href: href({ run: null }) }, "← All reports"),
    h(
      ".row",
      h("h1", run.watchlist),
      badge(run.status),
      h("span.grow"),
      h("button.button", { onclick: save }, "Save as HTML"),
    ),
    h("p.hint", `${moment(run.started_at)}, ${compared}`),
    h("p.summary", run.summary),
    warnings([...run.failures, ...run.warnings]),
    flagged("What changed", run.watches, true),
    flagged("What needs attention", run.watches, false),
    run.watches.map(watch),
    section("Gaps that closed", chainCards(run.closed_gaps)),
    gaps(run),
  ];
}

export function reportsView() {
  const element = h(".page.stack");
  const length = growing(50, update);
  const load = loader(element, { draw: (answer) => (answer.items ? history(answer, length) : report(answer)) });

  function update() {
    load(param("run") ? `reports/${encodeURIComponent(param("run"))}` : `reports?top=${length.top()}`);
  }
  return { element, update };
}
