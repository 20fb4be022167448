// Search passages, or ask a question and get an answer with its evidence.

import { adjust, param, scope } from "../address.js";
import { follow } from "../api.js";
import { badge, chainCards, quotation } from "../chain.js";
import { form, h, section } from "../dom.js";
import { marked } from "../marking.js";
import { askAgain } from "../question.js";
import { empty, loader, warnings } from "../states.js";
import { citation, flowing, inPageWords, readable } from "../words.js";

const LANGUAGES = new Intl.DisplayNames("en", { type: "language" });

function passages(hits) {
  const hit = (item, index) =>
    h(
      "li.card",
      h(
        ".card-head",
        h("span.rank", index + 1),
        h(
          ".stack.tight",
          item.title && h("b", item.title),
          h("p.passage", marked(flowing(item.text), [param("q")], "mark")),
          h("p.hint", citation(item)),
        ),
      ),
    );
  return hits.length > 0 && h("ol.cards", hits.map(hit));
}

function hits(found) {
  const language = found.language && `Only passages in ${LANGUAGES.of(found.language)} were searched.`;
  const notices = [language && h("p.hint", language), warnings(found.warnings)];
  if (found.hits.length === 0)
    return [notices, empty("No passage answers this", h("p", inPageWords(found.reason ?? "")))];
  const title = param("judged") ? "Passages that answer" : "The nearest passages, whether or not they answer";
  return [notices, found.reason && warnings([found.reason]), section(title, passages(found.hits))];
}

function option(key, label) {
  const box = h("input", { type: "checkbox", onchange: () => adjust({ [key]: box.checked && "1" }) });
  return { element: h("label.hint", box, ` ${label}`), update: () => (box.checked = Boolean(param(key))) };
}

function searchRequest(question) {
  const params = { rerank_results: Boolean(param("judged")) };
  return { question, search_params: params, ignore_question_lang_detect: Boolean(param("languages")), ...scope() };
}

/** With no LLM the statements are quotes from several documents, and must not read as one text. */
function answer({ answer: text, answered_by: by, claims, chunks }) {
  const cited = ({ chunk_ids: ids }) => chunks.filter((chunk) => ids.includes(chunk.chunk_id));
  const written = (claim) => {
    const marks = cited(claim).map((chunk) => badge(`passage ${chunks.indexOf(chunk) + 1}`, "cited"));
    return h("p.answer", readable(claim.text), " ", marks);
  };
  const quoted = (claim) => {
    const [chunk] = cited(claim);
    if (!chunk) return written(claim);
    const title = chunk.title && h("b", `${chunk.title} · `);
    return quotation({ ...chunk, quote: claim.text, names: [param("q")] }, title);
  };
  if (claims.length === 0) return section("Answer", h("p.answer", text));
  return by === "llm"
    ? section("Answer, as the LLM wrote it", claims.map(written))
    : section("What the sources say", claims.map(quoted));
}

function pack(found) {
  const route = [found.question_type, found.strategy, found.fusion, found.mode].map((word) =>
    badge(word.replace("_", " "), "route"),
  );
  const conflict = ({ about, sides }) => [h("b", about), sides.map((side) => quotation(side))];
  const trace = found.trace.map(({ action, detail }) => h("p", h("b", `${action}: `), detail));
  return [
    found.answer ? answer(found) : empty("The evidence does not answer this", h("p", found.reason)),
    warnings([...found.warnings, ...found.dropped]),
    section("Sources that disagree", found.conflicts.map(conflict)),
    section("Chains", chainCards(found.paths)),
    section("Passages", passages(found.chunks)),
    h("details.reading", h("summary", "How this was answered"), h(".stack", h(".row", route), trace)),
  ];
}

export function searchView() {
  const input = h("input.question.grow", {
    placeholder: "Words to find, or a question",
    "aria-label": "Words or a question",
  });
  const send = (mode) => askAgain({ q: input.value.trim(), mode });
  const modes = { Search: "", Ask: "ask" };
  const buttons = Object.entries(modes).map(([label, value]) =>
    h("button.button", { value, onclick: () => send(value) }, label),
  );
  // Enter does again what was done last.
  const submit = () => send(param("mode"));
  const options = [option("languages", "In every language"), option("judged", "Only passages that answer (slower)")];
  const optionsRow = h(
    ".row",
    options.map(({ element }) => element),
  );
  const results = h(".stack");
  const load = loader(results, {
    draw: (found) => (found.hits ? hits(found) : pack(found)),
    waiting: "Searching…",
    fetch: follow,
  });
  let shown;
  return {
    element: h(".page.stack", h(".ask", form(".row", submit, input, buttons)), optionsRow, results),
    scoped: true,
    update() {
      if (shown !== param("q")) input.value = shown = param("q");
      for (const { update } of options) update();
      for (const button of buttons) button.classList.toggle("primary", button.value === param("mode"));
      optionsRow.hidden = param("mode") === "ask";
      if (shown && optionsRow.hidden) return load("ask", { question: shown, ...scope() });
      if (shown) return load("search", searchRequest(shown));
      const advice =
        "Search ranks passages by words and meaning. Ask gathers passages and chains into an answer that cites them, or refuses.";
      load.instead(empty("Search the passages", h("p", advice)));
    },
  };
}
