// The menu that saves what a view shows, or the whole graph in scope.

import { scope } from "./address.js";
import { download, read, save } from "./api.js";
import { fill, h, menu } from "./dom.js";
import { attempt, toast } from "./states.js";

const BRIEFS = [
  ["Brief for Word", "docx", "docx"],
  ["Brief as a page", "html", "html"],
];
const ANALYSES = [["The analysis as a table (CSV)", "csv", "csv"]];
const RESULTS = [
  ["Page (HTML)", "html", "html"],
  ["Spreadsheet (CSV)", "csv", "csv"],
  ["Markdown", "markdown", "md"],
];
const GRAPHS = [
  ["Links table (CSV)", "csv", "csv"],
  ["Excel workbook", "xlsx", "xlsx"],
  ["GraphML", "graphml", "graphml"],
  ["Gephi (GEXF)", "gexf", "gexf"],
  ["Kumu (JSON)", "kumu", "json"],
];

const isSet = ([, value]) => value !== null && (typeof value !== "object" || Object.keys(value).length > 0);

/** What a view was asked, without the settings that were left as they are. */
const asked = (request) => Object.entries(request).filter(isSet);

async function asJson(path, request) {
  const content = { asked: Object.fromEntries(asked(request)), ...(await read(path, request)) };
  return new Blob([JSON.stringify(content, null, 2)], { type: "application/json" });
}

const asNotes = (request) =>
  asked(request).map(([key, value]) => `${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`);

/**
 * `request` gives the body that the view last sent to `path`. A view with a `briefing` also offers a brief, and shows
 * its `table` while the answer has a what-if or a comparison.
 */
export function exportMenu({ name, path, request, graph, briefing }) {
  const item = (label, run) => {
    const onclick = () => {
      element.open = false;
      const preparing = toast("Preparing the file…", { lasting: true });
      attempt(run).then(() => preparing.remove());
    };
    return h("button.item", { onclick }, label);
  };
  const items = (kinds, route, body, stem) =>
    kinds.map(([label, format, suffix]) =>
      item(label, () => download(`${route}?format=${format}`, body(), `${stem}.${suffix}`)),
    );
  if (briefing) fill(briefing.table, items(ANALYSES, "explorer/analysis", request, "analysis"));
  const element = menu(
    "Export",
    briefing && [
      h("h3", "A brief, with citations"),
      briefing.note,
      items(BRIEFS, "explorer/brief", briefing.request, "brief"),
      briefing.table,
    ],
    h("h3", `These ${name}`),
    items(RESULTS, path, request, name),
    item("JSON", async () => save(await asJson(path, request()), `${name}.json`)),
    h("h3", "The graph as drawn"),
    item("Picture (SVG)", () => save(graph.svg(asNotes(request())), `${name}.svg`)),
    item("Picture (PNG)", async () => save(await graph.png(), `${name}.png`)),
    h("h3", "Every link in scope"),
    items(GRAPHS, "export", scope, "links"),
  );
  return element;
}
