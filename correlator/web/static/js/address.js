// The view lives in the page's address, so it can be shared, reloaded and gone back to.

import { FACTORS } from "./words.js";

const SCOPE_KEYS = ["as_of", "since", "category", "path"];

export function address() {
  const [, view, query] = location.hash.match(/^#\/([^?]*)\??(.*)$/) ?? [];
  return { view: view || "chains", params: new URLSearchParams(query) };
}

export const param = (name) => address().params.get(name) ?? "";

/** Return the address with some parameters changed. Given a view, only the scope is carried over. */
export function href(changes = {}, view = null) {
  const now = address();
  const params = new URLSearchParams([...now.params].filter(([key]) => !view || SCOPE_KEYS.includes(key)));
  for (const [key, value] of Object.entries(changes)) {
    params.delete(key);
    for (const item of [value].flat()) if (item || item === 0) params.append(key, item);
  }
  return `#/${view ?? now.view}${params.size ? "?" : ""}${params}`;
}

export function go(changes, view = null) {
  location.hash = href(changes, view);
}

/** Change the address without a step in the history, as a slider should. */
export function adjust(changes) {
  location.replace(href(changes));
}

/** Return the scope as the API takes it. */
export function scope() {
  const categories = address().params.getAll("category");
  const filters = {};
  if (categories.length) filters.categories = categories;
  if (param("path")) filters.relative_path_contains = [param("path")];
  if (categories.length && param("path")) filters.use_and_operator = true;
  return { as_of: param("as_of") || null, since: param("since") || null, filters };
}

export function weights() {
  const changed = Object.keys(FACTORS).filter(param);
  return Object.fromEntries(changed.map((factor) => [factor, Number(param(factor))]));
}

export function inspectLink({ source_id: source, target_id: target, relation_type: relation }) {
  go({ link: [source, target, relation], object: null });
}

export function inspectObject(id, name) {
  go({ object: [id, name], link: null });
}
