// The graph beside a list.

import cytoscape from "../vendor/cytoscape/cytoscape.esm.min.mjs";
import { address, inspectLink, inspectObject } from "./address.js";
import { signMark } from "./chain.js";
import { h } from "./dom.js";
import { edgeId, elements, style } from "./drawing.js";
import { SIGNS } from "./words.js";

const PADDING = 22;
const LARGEST_ZOOM = 1.15;

function legend() {
  const signs = Object.entries(SIGNS).map(([sign, { meaning }]) => h("span", signMark(sign), meaning));
  const notes = ["wider: more evidence", "faded: passive", "✓ verified", "! contested"].map((note) => h("span", note));
  return h(".legend", h("p", signs, h("span", h("span.swatch"), "bridge")), h("p", notes));
}

export function graphPane() {
  const canvas = h(".canvas", { role: "img", "aria-label": "The listed chains as a graph" });
  const hint = h("p.canvas-hint");
  const button = (label, title, onclick) => h("button.button", { title, "aria-label": title, onclick }, label);
  const zoom = (factor) => () =>
    cy.zoom({ level: cy.zoom() * factor, renderedPosition: { x: cy.width() / 2, y: cy.height() / 2 } });
  const tools = h(
    ".canvas-tools",
    button("+", "Zoom in", zoom(1.25)),
    button("−", "Zoom out", zoom(0.8)),
    button("Fit", "Fit the graph", fit),
  );
  const element = h(".graph", canvas, hint, h(".graph-foot", legend(), tools));
  const cy = cytoscape({
    container: canvas,
    style: style(),
    layout: { name: "null" },
    minZoom: 0.15,
    maxZoom: 3,
    autounselectify: true,
  });
  let shown = {};

  cy.on("tap", "edge", ({ target }) => inspectLink(target.data("link")));
  cy.on("tap", "node", ({ target }) => inspectObject(target.id(), target.data("name")));
  cy.on("mouseover mouseout", "*", ({ type }) => canvas.classList.toggle("pointing", type === "mouseover"));
  new ResizeObserver(() => show(shown, hint.textContent)).observe(canvas);

  function fit() {
    cy.fit(undefined, PADDING);
    if (cy.zoom() > LARGEST_ZOOM) cy.zoom(LARGEST_ZOOM).center();
  }

  function markInspected() {
    const { params } = address();
    cy.elements().removeClass("inspected");
    cy.getElementById(params.get("object") ?? JSON.stringify(params.getAll("link"))).addClass("inspected");
  }

  function show(content, whenEmpty = "") {
    shown = content;
    if (!canvas.isConnected) return;
    cy.resize().elements().remove();
    cy.add(elements(content, { width: canvas.clientWidth - 2 * PADDING, height: canvas.clientHeight - 2 * PADDING }));
    hint.textContent = cy.elements().empty() ? whenEmpty : "";
    element.classList.toggle("blank", cy.elements().empty());
    markInspected();
    fit();
  }

  return {
    element,
    markInspected,
    show,
    expand: (links) => show({ ...shown, links: [...(shown.links ?? []), ...links], ring: false }),
    highlight(links) {
      const kept = new Set(links?.flatMap((link) => [edgeId(link), link.source_id, link.target_id]));
      cy.elements().forEach((part) => void part.toggleClass("dimmed", kept.size > 0 && !kept.has(part.id())));
    },
  };
}
