// One object: what drives it, what it influences, and merging it with another.

import { addToGraph, neighboursRequest } from "./additions.js";
import { go, questionHref } from "./address.js";
import { session } from "./api.js";
import { arrow, meter, objectButton } from "./chain.js";
import { form, h, section } from "./dom.js";
import { pattern } from "./pattern.js";
import { growing, loader } from "./states.js";
import { suggesting } from "./suggest.js";
import { decide } from "./verdicts.js";

const NEIGHBOURS = 8;

function neighbours({ title, side, id, name, question, graph }) {
  const element = h(".stack");
  const length = growing(NEIGHBOURS, update);

  function draw({ paths: found }) {
    if (found.length === 0) return h("p.hint", "None in this scope.");
    const paths = length.shown(found);
    const best = Math.max(...paths.map((path) => path.potential));
    const row = ({ links: [link], potential }) =>
      h("li.neighbour", arrow(link), objectButton(link[`${side}_id`], link[side]), meter(potential / best));
    const onclick = () => addToGraph(title, id, name, paths.length);
    const add = graph && h("button.button", { onclick }, `Add ${title.toLowerCase()} to the graph`);
    return [
      h("ul", paths.map(row)),
      length.more(found),
      h(".row", add, h("a.quiet", { href: questionHref(question) }, "Longer chains")),
    ];
  }

  function update() {
    load("find", neighboursRequest(title, id, length.top()));
  }

  const load = loader(element, { draw });
  return { element: section(title, element), update };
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
    neighbours({ title: "Drivers", side: "source", id, name, question: pattern(null, name), graph }),
    neighbours({ title: "Effects", side: "target", id, name, question: pattern(name, null), graph }),
  ];
  const parts = [
    h("h2.title", name),
    sides.map((side) => side.element),
    session.overview.can_write && merging(id, name),
  ];
  return { element: h(".stack", parts), update: () => sides.forEach((side) => side.update()) };
}
