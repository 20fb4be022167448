// Ask a question, and read its ranked chains beside the graph.

import { href, param, questionHref, scope, weights } from "../address.js";
import { analyses } from "../analyses.js";
import { read } from "../api.js";
import { badge, chainCards, quotation } from "../chain.js";
import { fill, h, section } from "../dom.js";
import { exportMenu } from "../exports.js";
import { graphPane } from "../graph.js";
import { partsOf, withEnd } from "../pattern.js";
import { questionBox } from "../question.js";
import { choice, weightsMenu } from "../ranking.js";
import { chip, reading } from "../reading.js";
import { isOnAges, loader, warnings } from "../states.js";
import { flowing, inPageWords } from "../words.js";

const OPEN_CHAINS = 3;
const LONGEST_SECONDS = 60;
/** Here the graph comes after all the chains, too far down for how the question was read. */
const PHONE = matchMedia("(max-width: 820px)");

const ids = (objects) => objects.map(({ id }) => id);
const questionLink = (question, text) => h("a.chip", { href: questionHref(question) }, text);

const query = () => param("pattern") || param("q");
const searchHref = () => href({ q: param("q"), mode: null }, "search");
const holdsDepth = () => /(depth|głębokość|glebokosc)\s*=/i.test(query());

function request() {
  const sizes = { top: Number(param("top") || 10), depth: (!holdsDepth() && Number(param("depth"))) || null };
  return { query: query(), ...sizes, weights: weights(), ...scope() };
}

/** A server's first question also waits for the models, and on a slow machine that may use up its time. */
async function patiently(path, body, signal) {
  const found = await read(path, body, signal);
  return found.status === "incomplete" ? read(path, { ...body, budget: LONGEST_SECONDS }, signal) : found;
}

function welcome() {
  const advice =
    "Ask in English or Polish, or write a steering pattern. Every link in the answer leads to the sentence or row that states it.";
  return [
    h("h1", "Find what steers what"),
    h("p.hint", advice),
    h("p", "You can also ask what would happen if something rose, or what changed between two years or places."),
    h("a", { href: href({}, "map") }, "The map offers questions that these documents answer."),
  ];
}

/** Return the pattern with a name in place of the unknown end that is spelt most like it. */
function corrected({ pattern, sources, targets }, name) {
  const parts = partsOf(pattern);
  const triples = [...name.toLowerCase()].map((_, at, letters) => letters.slice(at, at + 3).join(""));
  const likeness = (end, matches) =>
    matches.length > 0 || !parts[end]
      ? -1
      : triples.filter((triple) => parts[end].toLowerCase().includes(triple)).length;
  return withEnd(pattern, likeness("source", sources) >= likeness("target", targets) ? "source" : "target", name);
}

/** The chains that an answer rests on, and apart from them those that are only leads. */
function chainSections(paths, options) {
  const cards = chainCards(paths, options);
  const leads = paths.findIndex((path) => path.grade === "tentative");
  const caution = "The tentative chains below are leads to check. The answer does not rest on them.";
  if (leads >= 0) cards.children[leads].before(h("li.hint", caution));
  return section("Chains, the best first", cards);
}

function gapSections(found, graph) {
  const { gap } = found;
  const chips = (objects, kind) =>
    objects.length > 0 &&
    h(
      ".chips",
      objects.map((object) => chip(object, null, kind)),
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

function drawing({ paths, gap, sources, targets, status, what_if: whatIf }) {
  if (whatIf?.items.length) {
    const pushed = whatIf.changes.flatMap(({ matches }) => ids(matches));
    return { paths: whatIf.items.flatMap((effect) => effect.paths), sources: pushed };
  }
  const best = paths[0];
  const ends = best
    ? [0, -1].map((at) => ({ id: best.object_ids.at(at), name: best.objects.at(at) }))
    : [sources[0], targets[0]];
  // With an open end, or beside a lead of one link, a line that says "no direct link" would be untrue.
  const unlinked = gap && status !== "unknown" && sources.length > 0 && targets.length > 0;
  const isLead = ({ object_ids: own }) => own.join() === ids(ends).join();
  const missing = unlinked && ends[0].id !== ends[1].id && !paths.some(isLead) && ends;
  const drawn = paths.length > 0 ? paths : (gap?.reverse ?? []);
  return { paths: drawn, missing, sources: ids(sources), targets: ids(targets), bridges: ids(gap?.bridges ?? []) };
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
  const beside = h(".beside", understood, graph.element);
  PHONE.addEventListener("change", () =>
    PHONE.matches ? listing.querySelector(".summary")?.after(understood) : beside.prepend(understood),
  );
  const depth = choice("Depth", "depth", ["auto", "1", "2", "3"], "auto");
  const controls = [depth, choice("Top", "top", ["5", "10", "20", "50"], "10"), weightsMenu()];
  const briefing = {
    request: () => ({ question: query(), title: param("q"), ...scope() }),
    note: h("p.notice", "A brief rests on stated and supported chains, and this answer has none."),
    table: h(".stack"),
  };
  const exports = exportMenu({ name: "chains", path: "find", request, graph, briefing });
  let last = { query: null, order: [] };

  function draw(found) {
    const order = found.paths.map((path) => path.object_ids.join());
    const moves = order.map((key, rank) => (last.order.includes(key) ? last.order.indexOf(key) - rank : "new"));
    const again = last.query === query();
    last = { query: query(), order };
    if (!again) listing.scrollTop = 0;
    const summary = inPageWords(found.summary).replaceAll(" -> ", " → ");
    const [, lead, rest] = summary.match(/^(.*?(?:\. (?=\p{Lu})|: (?=.{80})|$))(.*)$/su);
    const tabled = [found.what_if, found.comparison].some((analysis) => analysis?.items.length > 0);
    const analysed = tabled || found.responses?.length > 0;
    const firm = found.paths.some(({ grade }) => grade !== "tentative");
    const status = firm || found.status !== "indirect" ? badge(found.status) : badge("leads only", "tentative");
    briefing.note.hidden = firm || analysed;
    briefing.table.hidden = !tabled;
    // Striking a meaning out makes a pattern of the question, and a pattern gets no analysis.
    fill(understood, reading(found, { strikes: !analysed }));
    graph.show(drawing(found), "There are no chains to draw.");
    return [
      h("p.summary", { role: "status" }, !analysed && status, h("b", lead), rest),
      PHONE.matches && understood,
      param("pattern") && h("p.hint", "This answers your refinement of the question. Press Find to undo it."),
      warnings(found.warnings.filter((text) => !isOnAges(text))),
      !firm && !analysed && h("a", { href: searchHref() }, "Search the passages for this question"),
      analyses(found, graph),
      chainSections(found.paths, { graph, moves: again ? moves : [], open: analysed ? 0 : OPEN_CHAINS }),
      section(
        "Passages that speak of it",
        found.passages.map((hit) => quotation({ ...hit, quote: flowing(hit.text) })),
      ),
      found.gap && gapSections(found, graph),
      warnings(found.warnings.filter(isOnAges)),
    ];
  }

  function clear(hint) {
    fill(understood);
    graph.show({}, hint);
  }

  const load = loader(listing, { draw, waiting: "Walking the links…", failed: clear, fetch: patiently });
  return {
    element: h(".split", h(".ask", box.element), listing, beside),
    scoped: true,
    controls: [...controls.map((control) => control.element), exports],
    graph,
    update() {
      for (const control of [box, ...controls]) control.update();
      exports.hidden = !param("q");
      depth.element.hidden = holdsDepth();
      if (param("q")) return load("find", request());
      load.instead(welcome());
      clear("The chains that answer your question are drawn here.");
    },
  };
}
