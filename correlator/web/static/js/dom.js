// Elements are built here and never parsed from strings, so documents' text stays text.

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** Make an element from "tag.class.class", optional properties, and children. Empty children are skipped. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  const properties = children[0]?.constructor === Object ? children.shift() : {};
  element.classList.add(...classes.filter(Boolean));
  element.append(...present(children));
  if (tag === "button") element.type = "button";
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined || value === null) continue;
    if (name === "style") Object.assign(element.style, value);
    else if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else element[name] = value;
  }
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...present(children));
}

export function form(selector, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(event);
  };
  return h(`form${selector}`, { onsubmit }, ...children);
}

/** A button that opens a panel beneath it, which Escape or a click elsewhere closes. */
export function menu(label, ...children) {
  const summary = h("summary.button", label);
  const onkeydown = (event) => {
    if (event.key !== "Escape" || !element.open) return;
    event.stopPropagation();
    element.open = false;
    summary.focus();
  };
  const element = h("details.menu", { onkeydown }, summary, h(".menu-panel", ...children));
  return element;
}

for (const type of ["pointerdown", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    for (const open of document.querySelectorAll("details.menu[open]")) open.open = open.contains(target);
  });
}

/** Detail that is shown on request. */
export const fold = (label, ...children) => h("details.fold", h("summary", label), h(".stack", ...children));

export function section(title, ...children) {
  return present(children).length > 0 && h("section.section", h("h2", title), ...children);
}

export function table(columns, rows) {
  const head = h(
    "tr",
    columns.map((name) => h("th", { scope: "col" }, name)),
  );
  const body = rows.map((cells) =>
    h(
      "tr",
      cells.map((cell) => h("td", [cell])),
    ),
  );
  return h(".scrolls", h("table", h("thead", head), h("tbody", body)));
}
