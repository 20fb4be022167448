// The drivers and effects that an analyst has added to the graph. The address holds them, so they last and are shared.

import { address, adjust, scope } from "./address.js";
import { read } from "./api.js";
import { h } from "./dom.js";
import { pattern } from "./pattern.js";
import { loader } from "./states.js";

const listed = () => address().params.getAll("add");

/** The request for an object's best direct links. `side` is "Drivers" or "Effects". */
export function neighboursRequest(side, id, top) {
  return { query: side === "Drivers" ? pattern(null, id) : pattern(id, null), top, depth: 1, ...scope() };
}

export function addToGraph(side, id, name, top) {
  const others = listed().filter((entry) => !entry.startsWith(`${side} ${id} `));
  adjust({ add: [...others, [side, id, top, name].join(" ")] });
}

function parsed(entry) {
  const [side, id, top, ...name] = entry.split(" ");
  return { request: neighboursRequest(side, id, Number(top)), label: `${side} of ${name.join(" ")}` };
}

function removeButton(entry) {
  const { label } = parsed(entry);
  const onclick = () => adjust({ add: listed().filter((other) => other !== entry) });
  return h("button.chip", { "aria-label": `Remove: ${label}`, onclick }, label, h("small", "×"));
}

/** A row of buttons that take each addition away. `loaded` is given the paths of them all. */
export function additions(loaded) {
  const element = h(".chips.additions");
  const draw = (answers) => {
    loaded(answers.flatMap(({ paths }) => paths));
    return listed().map(removeButton);
  };
  const fetch = (path, requests, signal) => Promise.all(requests.map((request) => read(path, request, signal)));
  const load = loader(element, { draw, fetch, waiting: null });
  const requests = () => listed().map((entry) => parsed(entry).request);
  return { element, update: () => load("find", requests()) };
}
