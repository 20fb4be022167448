// Object names offered under a text box as the analyst types.

import { scope } from "./address.js";
import { read } from "./api.js";
import { fill, h } from "./dom.js";
import { count } from "./words.js";

const PAUSE_MS = 120;
const MOST_WORDS = 4;
let boxes = 0;

/** Return the texts before the caret that might begin a name, longest first. */
function beginnings(input, withinText) {
  const typed = input.value.slice(0, input.selectionStart);
  if (!withinText) return [typed];
  const starts = [...typed.matchAll(/[\p{L}\p{N}][^\s"=[\],/]*/gu)].map((word) => word.index);
  return starts.slice(-MOST_WORDS).map((start) => typed.slice(start));
}

/** Wrap an input in a combobox. With `withinText`, a choice completes the last words, not the whole value. */
export function suggesting(input, { withinText = false, chosen = () => {} } = {}) {
  const list = h("ul.suggestions", { role: "listbox", id: `names-${++boxes}`, "aria-label": "Objects" });
  let options = [];
  let active = -1;
  let typed, timer, controller;

  function show(found, index = -1) {
    [options, active] = [found, index];
    fill(list, options.map(option));
    list.hidden = options.length === 0;
    input.setAttribute("aria-expanded", !list.hidden);
    input.setAttribute("aria-activedescendant", index < 0 ? "" : `${list.id}-${index}`);
  }

  function option({ name, links_in: linksIn, links_out: linksOut }, index) {
    const onpointerdown = (event) => {
      event.preventDefault();
      choose(options[index]);
    };
    const properties = { role: "option", id: `${list.id}-${index}`, "aria-selected": index === active };
    return h("li", { ...properties, onpointerdown }, h("span", name), h("small", count(linksIn + linksOut, "link")));
  }

  function close() {
    clearTimeout(timer);
    controller?.abort();
    show([]);
  }

  function choose(object) {
    const end = withinText ? input.selectionStart : input.value.length;
    input.setRangeText(object.name, withinText ? end - typed.length : 0, end, "end");
    close();
    chosen(object);
  }

  async function look() {
    const { signal } = (controller = new AbortController());
    for (const text of beginnings(input, withinText).filter((text) => text.trim().length > 1)) {
      // Suggestions are a convenience: the question itself will report any error.
      const found = await read("objects", { text, top: 8, ...scope() }, signal).catch(() => null);
      if (!found) return;
      if (found.items.length === 0) continue;
      typed = text;
      show(found.items);
      // "and oil pri" fits "oil and gas prices", but the name being typed begins at "oil".
      if (found.items.some(({ name }) => name.toLowerCase().startsWith(text.toLowerCase()))) return;
    }
  }

  input.setAttribute("role", "combobox");
  input.setAttribute("aria-controls", list.id);
  input.setAttribute("aria-autocomplete", "list");
  input.autocomplete = "off";
  input.addEventListener("blur", close);
  input.addEventListener("input", () => {
    close();
    timer = setTimeout(look, PAUSE_MS);
  });
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Enter" && active < 0) return close();
    if (list.hidden) return;
    if (step) show(options, (Math.max(active, step < 0 ? 0 : -1) + step + options.length) % options.length);
    else if (event.key === "Enter") choose(options[active]);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
  show([]);
  return h(".combobox", input, list);
}
