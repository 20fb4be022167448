// The graph beside a list.

import cytoscape from "../vendor/cytoscape/cytoscape.esm.min.mjs";
import { additions } from "./additions.js";
import { address, inspectLink, inspectObject } from "./address.js";
import { signMark } from "./chain.js";
import { h } from "./dom.js";
import { drawnLinks, edgeId, elements, style } from "./drawing.js";
import { SIGNS } from "./words.js";

const PADDING = 22;
const [LEGIBLE_ZOOM, LARGEST_ZOOM] = [0.8, 1.15];
const NOTES = ["wider: more evidence", "faded: no recent evidence", "✓ verified", "! contested", "≈ near match"];

function legend() {
  const signs = Object.entries(SIGNS).map(([sign, { meaning }]) => h("span", signMark(sign), meaning));
  const notes = NOTES.map((note) => h("span", note));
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
  const beyond = h("p.beyond", { hidden: true }, "Part of the graph is out of view. Drag it, or point at a chain.");
  const added = additions((paths) => {
    if (paths.length + addedPaths.length === 0) return;
    addedPaths = paths;
    draw();
  });
  const element = h(".graph", added.element, canvas, hint, beyond, h(".graph-foot", legend(), tools));
  const cy = cytoscape({
    container: canvas,
    style: style(),
    layout: { name: "null" },
    minZoom: 0.15,
    maxZoom: 3,
    autounselectify: true,
  });
  let shown = {};
  let addedPaths = [];
  let whenEmpty = "";
  let usualView = null;

  cy.on("tap", "edge", ({ target }) => inspectLink(target.data("link")));
  cy.on("tap", "node", ({ target }) => inspectObject(target.id(), target.data("name")));
  cy.on("mouseover mouseout", "*", ({ type }) => canvas.classList.toggle("pointing", type === "mouseover"));
  cy.on("viewport resize", () => (beyond.hidden = inView(cy.elements())));
  // A change of room lays the graph out again, unless the analyst has zoomed or moved it.
  new ResizeObserver(() => (usualView && usualView !== viewNow() ? keepCentre() : draw())).observe(canvas);

  function viewNow() {
    return JSON.stringify([cy.zoom(), cy.pan()]);
  }

  function inView(parts) {
    const [box, view] = [parts.nodes().boundingBox(), cy.extent()];
    return parts.empty() || (box.x1 >= view.x1 && box.x2 <= view.x2 && box.y1 >= view.y1 && box.y2 <= view.y2);
  }

  function keepCentre() {
    if (!canvas.clientWidth) return;
    const [width, height] = [cy.width(), cy.height()];
    cy.resize().panBy({ x: (cy.width() - width) / 2, y: (cy.height() - height) / 2 });
  }

  function fit() {
    cy.fit(undefined, PADDING);
    if (cy.zoom() > LARGEST_ZOOM) cy.zoom(LARGEST_ZOOM).center();
  }

  function markInspected() {
    const { params } = address();
    cy.elements().removeClass("inspected");
    const isOpen = ({ source_id: source, target_id: target, relation_type: relation }) =>
      [source, target, relation].join() === params.getAll("link").join();
    cy.getElementById(params.get("object") ?? "").addClass("inspected");
    cy.edges()
      .filter((edge) => edge.data("link") && isOpen(edge.data("link")))
      .addClass("inspected");
  }

  function draw() {
    usualView = null;
    if (!canvas.clientWidth) return;
    const content = {
      ...shown,
      paths: [...(shown.paths ?? []), ...addedPaths],
      ring: shown.ring && !addedPaths.length,
    };
    cy.resize().elements().remove();
    cy.add(elements(content, { width: canvas.clientWidth - 2 * PADDING, height: canvas.clientHeight - 2 * PADDING }));
    hint.textContent = cy.elements().empty() ? whenEmpty : "";
    element.classList.toggle("blank", cy.elements().empty());
    markInspected();
    fit();
    if (cy.zoom() < LEGIBLE_ZOOM) cy.zoom(LEGIBLE_ZOOM).center();
    usualView = viewNow();
    beyond.hidden = inView(cy.elements());
  }

  return {
    element,
    update() {
      markInspected();
      added.update();
    },
    show(content, hintWhenEmpty = "") {
      [shown, whenEmpty] = [content, hintWhenEmpty];
      draw();
    },
    picture: () => cy.png({ output: "blob-promise", full: true, scale: 2, bg: "#fff" }),
    highlight(paths) {
      const kept = new Set(drawnLinks(paths ?? []).flatMap((drawn) => [edgeId(drawn), drawn.from.id, drawn.to.id]));
      cy.elements().forEach((part) => void part.toggleClass("dimmed", kept.size > 0 && !kept.has(part.id())));
      const lit = cy.nodes().filter((node) => kept.has(node.id()));
      if (!inView(lit)) cy.center(lit);
    },
  };
}
