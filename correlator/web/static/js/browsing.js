// A ranked list beside a graph of its chosen entry, as gaps and loops both are.

import { adjust, param, scope } from "./address.js";
import { h } from "./dom.js";
import { exportMenu } from "./exports.js";
import { graphPane } from "./graph.js";
import { questionBox } from "./question.js";
import { choice } from "./ranking.js";
import { empty, loader, warnings } from "./states.js";

/** `cardOf(item, rank, items)` gives an entry's card, and `drawingOf(item)` what the graph shows of it. */
export function browsingView({ name, meaning, none, cardOf, drawingOf }) {
  const placeholder = "Around an object (optional)";
  const box = questionBox({
    key: "around",
    label: placeholder,
    placeholder,
    action: "Show",
    withinText: false,
    changes: { n: null },
  });
  const top = choice("Top", "top", ["10", "20", "50"], "20");
  const graph = graphPane();
  const listing = h(".listing.stack");
  const request = () => ({ around: param("around") || null, top: Number(param("top") || 20), ...scope() });
  let items = [];
  let cards = [];
  let drawn;

  function showChosen() {
    const index = items[param("n") - 1] ? param("n") - 1 : 0;
    cards.forEach((card, at) => card.classList.toggle("chosen", at === index));
    if (drawn !== items[index] || !drawn) graph.show(items[index] ? drawingOf(items[index]) : {});
    drawn = items[index];
  }

  function draw(answer) {
    items = answer.items;
    cards = items.map((item, index) => cardOf(item, index + 1, items));
    cards.forEach((card, index) => {
      for (const type of ["pointerdown", "focusin"]) card.addEventListener(type, () => adjust({ n: index + 1 }));
    });
    showChosen();
    const list = items.length > 0 ? h("ol.cards", cards) : empty(`No ${name} were found`, h("p", none));
    return [h("p.hint", meaning), warnings(answer.warnings), list];
  }

  const load = loader(listing, { draw, waiting: `Looking for ${name}…`, failed: () => draw({ items: [] }) });
  return {
    element: h(".split", h(".ask", box.element), listing, h(".beside", graph.element)),
    scoped: true,
    controls: [top.element, exportMenu(name, name, request)],
    graph,
    update() {
      box.update();
      top.update();
      showChosen();
      load(name, request());
    },
  };
}
