// A ranked list beside a graph of its chosen entry, as gaps and loops both are.

import { adjust, param, scope } from "./address.js";
import { h } from "./dom.js";
import { exportMenu } from "./exports.js";
import { graphPane } from "./graph.js";
import { questionBox } from "./question.js";
import { choice } from "./ranking.js";
import { empty, loader, warnings } from "./states.js";

/** `cardOf(item, rank)` gives an entry's card, `drawingOf(item)` its graph, and `keyOf(item)` its name in the address. */
export function browsingView({ name, meaning, none, cardOf, drawingOf, keyOf }) {
  const placeholder = "Around an object (optional)";
  const box = questionBox({
    key: "around",
    label: placeholder,
    placeholder,
    action: "Show",
    withinText: false,
  });
  const top = choice("Top", "top", ["10", "20", "50"], "20");
  const graph = graphPane();
  const listing = h(".listing.stack");
  const request = () => ({ around: param("around") || null, top: Number(param("top") || 20), ...scope() });
  let items = [];
  let cards = [];
  let drawn;

  function showChosen() {
    const index = Math.max(0, items.map(keyOf).indexOf(param("chosen")));
    cards.forEach((card, at) => card.classList.toggle("chosen", at === index));
    if (drawn !== items[index] || !drawn) graph.show(items[index] ? drawingOf(items[index]) : {});
    drawn = items[index];
  }

  function draw(answer) {
    items = answer.items;
    cards = items.map((item, index) => cardOf(item, index + 1));
    cards.forEach((card, index) => {
      const choose = () => adjust({ chosen: keyOf(items[index]) });
      for (const type of ["pointerdown", "focusin"]) card.addEventListener(type, choose);
    });
    showChosen();
    // A warning says why nothing was found, and then it would be untrue to say that nothing exists.
    const why = !answer.warnings?.length && h("p", none);
    const list = items.length > 0 ? h("ol.cards", cards) : empty(`No ${name} were found`, why);
    return [h("p.hint", meaning), warnings(answer.warnings), list];
  }

  const load = loader(listing, { draw, waiting: `Looking for ${name}…`, failed: () => draw({ items: [] }) });
  return {
    element: h(".split", h(".ask", box.element), listing, h(".beside", graph.element)),
    scoped: true,
    controls: [top.element, exportMenu({ name, path: name, request, graph })],
    graph,
    update() {
      box.update();
      top.update();
      showChosen();
      load(name, request());
    },
  };
}
