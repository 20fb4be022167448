// One object: what drives it, what it influences, and merging it with another.

import { go, href, scope } from "./address.js";
import { session } from "./api.js";
import { arrow, meter, objectButton } from "./chain.js";
import { form, h, section } from "./dom.js";
import { loader } from "./states.js";
import { suggesting } from "./suggest.js";
import { decide } from "./verdicts.js";
import { pattern } from "./words.js";

const NEIGHBOURS = 8;

function neighbours({ title, side, query, question, graph }) {
  const element = h(".stack");

  function draw({ paths }) {
    if (paths.length === 0) return h("p.hint", "None in this scope.");
    const links = paths.map((path) => path.links[0]);
    const row = (link, index) =>
      h(
        "li.neighbour",
        arrow(link),
        objectButton(link[`${side}_id`], link[side]),
        meter(paths[index].potential / paths[0].potential),
      );
    const add =
      graph && h("button.button", { onclick: () => graph.expand(links) }, `Add ${title.toLowerCase()} to the graph`);
    return [
      h("ul", links.map(row)),
      h(".row", add, h("a.quiet", { href: href({ q: question }, "chains") }, "Longer chains")),
    ];
  }

  const load = loader(element, { draw });
  return {
    element: section(title, element),
    update: () => load("find", { query, top: NEIGHBOURS, depth: 1, ...scope() }),
  };
}

function merging(id, name) {
  let keep;
  const input = h("input", { required: true, placeholder: "The name to keep", "aria-label": `Merge ${name} into` });
  const submit = async () => {
    const kept = keep?.name === input.value ? keep.id : input.value;
    if (await decide("merge", { keep: kept, others: [id] }, `Merged ${name} into ${input.value}.`))
      go({ object: null });
  };
  const box = h(".grow", suggesting(input, { chosen: (object) => (keep = object) }));
  return section(
    "Same thing as another object?",
    form(".row", submit, box, h("button.button", { type: "submit" }, "Merge")),
  );
}

export function objectPanel(id, name, graph) {
  const sides = [
    neighbours({ title: "Drivers", side: "source", query: pattern(null, id), question: pattern(null, name), graph }),
    neighbours({ title: "Effects", side: "target", query: pattern(id, null), question: pattern(name, null), graph }),
  ];
  const parts = [
    h("h2.title", name),
    sides.map((side) => side.element),
    session.overview.can_write && merging(id, name),
  ];
  return { element: h(".stack", parts), update: () => sides.forEach((side) => side.update()) };
}
