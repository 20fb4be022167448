// The menu that saves what a view shows, or the whole graph in scope.

import { scope } from "./address.js";
import { download } from "./api.js";
import { h, menu } from "./dom.js";
import { attempt } from "./states.js";

const RESULTS = [
  ["Page (HTML)", "html", "html"],
  ["Picture (SVG)", "svg", "svg"],
  ["Spreadsheet (CSV)", "csv", "csv"],
  ["Markdown", "markdown", "md"],
  ["JSON", "json", "json"],
];
const GRAPHS = [
  ["Links table (CSV)", "csv", "csv"],
  ["Excel workbook", "xlsx", "xlsx"],
  ["GraphML", "graphml", "graphml"],
  ["Gephi (GEXF)", "gexf", "gexf"],
  ["Kumu (JSON)", "kumu", "json"],
];

/** `request` gives the body that the view last sent to `path`. */
export function exportMenu(name, path, request) {
  const save =
    (route, body, stem) =>
    ([label, format, suffix]) => {
      const onclick = () => {
        element.open = false;
        attempt(() => download(`${route}?format=${format}`, body(), `${stem}.${suffix}`));
      };
      return h("button.item", { onclick }, label);
    };
  const element = menu(
    "Export",
    h("h3", `These ${name}`),
    RESULTS.map(save(path, request, name)),
    h("h3", "Every link in scope"),
    GRAPHS.map(save("export", scope, "links")),
  );
  return element;
}
