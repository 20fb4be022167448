// Ask a question, and read its ranked chains beside the graph.

import { href, param, scope, weights } from "../address.js";
import { badge, chainCards, quotation } from "../chain.js";
import { fill, h, section } from "../dom.js";
import { exportMenu } from "../exports.js";
import { graphPane } from "../graph.js";
import { questionBox } from "../question.js";
import { choice, weightsMenu } from "../ranking.js";
import { chip, reading } from "../reading.js";
import { loader, warnings } from "../states.js";
import { number } from "../words.js";

const ids = (objects) => objects.map(({ id }) => id);
const questionLink = (question, text = question) => h("a.chip", { href: href({ q: question }) }, text);

function request() {
  const sizes = { top: Number(param("top") || 10), depth: Number(param("depth")) || null };
  return { query: param("q"), ...sizes, weights: weights(), ...scope() };
}

function welcome({ items }) {
  // Single words such as "growth" have the most links, and make the least telling questions.
  const phrase = ({ name }) => name.includes(" ");
  const most = (key) => items.toSorted((a, b) => phrase(b) - phrase(a) || b[key] - a[key]).map(({ name }) => name);
  const [causes, effects] = [most("links_out"), most("links_in")];
  const effect = effects.find((name) => name !== causes[0]);
  const examples = effect && [
    `What drives ${effect}?`,
    `What is the effect of ${causes[0]}?`,
    `What is the effect of ${causes[0]} on ${effect}?`,
  ];
  const advice =
    "Ask in English or Polish, or write a steering pattern. Every link in the answer leads to the sentence or row that states it.";
  return [
    h("h1", "Find what steers what"),
    h("p.hint", advice),
    section(
      "Try",
      examples?.map((text) => h("p", questionLink(text))),
    ),
  ];
}

/** Return the pattern with a name in place of its first end that matched nothing. */
function corrected({ pattern, sources }, name) {
  const [, source, relation, target] = pattern.match(/^SEARCH (.*?)( -> RELATION\[.*\] -> )(.*)$/s);
  const named = `objects[name=${JSON.stringify(name)}]`;
  return sources.length === 0 && source !== "objects[]"
    ? `SEARCH ${named}${relation}${target}`
    : `SEARCH ${source}${relation}${named}`;
}

function gapSections(found, graph) {
  const { gap } = found;
  const chips = (objects, kind) =>
    objects.length > 0 &&
    h(
      ".chips",
      objects.map((object) => chip(object, number(object.potential), kind)),
    );
  const near = gap.suggestions.map(({ name }) => questionLink(corrected(found, name), name));
  return [
    section("Near names", near.length > 0 && h(".chips", near)),
    section("Bridges", chips(gap.bridges, "bridge")),
    section("Common drivers", chips(gap.common_drivers)),
    section("Common effects", chips(gap.common_effects)),
    section("Chains in the other direction", chainCards(gap.reverse, { graph })),
    section(
      "Claims that deny the link",
      gap.denials.map((claim) => quotation(claim)),
    ),
    section(
      "Passages that mention both",
      gap.mentions.map((mention) => quotation(mention)),
    ),
    section(
      "What the sources cover",
      gap.coverage.map((note) => h("p.hint", note)),
    ),
  ];
}

function drawing({ paths, gap, sources, targets, status }) {
  const best = paths[0];
  const ends = best
    ? [0, -1].map((at) => ({ id: best.object_ids.at(at), name: best.objects.at(at) }))
    : [sources[0], targets[0]];
  const missing = gap && status !== "unknown" && ends.every(Boolean) && ends[0].id !== ends[1].id && ends;
  const links = (paths.length > 0 ? paths : (gap?.reverse ?? [])).flatMap((path) => path.links);
  return { links, missing, sources: ids(sources), targets: ids(targets), bridges: ids(gap?.bridges ?? []) };
}

export function chainsView() {
  const box = questionBox({
    label: "Question or pattern",
    placeholder: "How does A affect B?  What drives B?",
    action: "Find",
  });
  const graph = graphPane();
  const listing = h(".listing.stack");
  const understood = h(".understood");
  const start = h(".stack");
  const controls = [
    choice("Depth", "depth", ["auto", "1", "2", "3"], "auto"),
    choice("Top", "top", ["5", "10", "20", "50"], "10"),
    weightsMenu(),
  ];
  const exports = exportMenu("chains", "find", request);
  let last = { query: null, order: [] };

  function draw(found) {
    const order = found.paths.map((path) => path.object_ids.join());
    const moves = order.map((key, rank) => (last.order.includes(key) ? last.order.indexOf(key) - rank : "new"));
    const again = last.query === param("q");
    last = { query: param("q"), order };
    if (!again) listing.scrollTop = 0;
    const [, lead, rest] = found.summary.replaceAll(" -> ", " → ").match(/^(.*?(?:\. (?=\p{Lu})|$))(.*)$/su);
    fill(understood, reading(found));
    graph.show(drawing(found), "There are no chains to draw.");
    return [
      h("p.summary", { role: "status" }, badge(found.status), h("b", lead), rest),
      warnings(found.warnings),
      section(
        "Chains, by potential",
        chainCards(found.paths, { graph, moves: again ? moves : [], open: again ? 0 : 1 }),
      ),
      found.gap && gapSections(found, graph),
    ];
  }

  function clear(hint) {
    fill(understood);
    graph.show({}, hint);
  }

  const load = loader(listing, { draw, waiting: "Walking the links…", failed: clear });
  const loadWelcome = loader(start, { draw: welcome });
  return {
    element: h(".split", h(".ask", box.element), listing, h(".beside", understood, graph.element)),
    scoped: true,
    controls: [...controls.map((control) => control.element), exports],
    graph,
    update() {
      for (const control of [box, ...controls]) control.update();
      exports.hidden = !param("q");
      if (param("q")) return load("find", request());
      load.instead(start);
      clear("The chains that answer your question are drawn here.");
      loadWelcome("objects", { top: 40, ...scope() });
    },
  };
}
