// Loading, empty and error states, and the notices that follow an action.

import { read, session } from "./api.js";
import { fill, h } from "./dom.js";
import { inPageWords } from "./words.js";

export const empty = (title, ...children) => h(".state", h("h2", title), ...children);

export const loading = (text) => h(".state.loading", { role: "status" }, h("span.spinner"), text);

export function progress({ task, done, total }) {
  // The first step may take a minute, and a bar that stood at 0% would look stuck.
  const begun = total && done > 0;
  const bar = h("progress", begun ? { max: total, value: done } : {});
  return h(".state.loading", { role: "status" }, begun ? `${task}: ${Math.floor((100 * done) / total)}%` : task, bar);
}

export function failure(error, retry) {
  const again = retry && h("button.button", { onclick: retry }, "Try again");
  // Indented lines quote a pattern and point at a column of it.
  const parts = inPageWords(error.message)
    .split(/^((?: .*\n?)+)/m)
    .map((part, index) => part && h(index % 2 ? "pre" : "p", part));
  return h(".state.failure", { role: "alert" }, h("h2", "That did not work"), parts, again);
}

/**
 * This comes with every answer from an older collection. As a notice, it would teach the eye to skip them all.
 * A report counts ages from today, and its warning that a feed has stopped is no such.
 */
export const isOnAges = (warning) => /^The newest evidence .* counted from then/.test(warning);

export const warnings = (texts = []) =>
  texts.map((text) => h(isOnAges(text) ? "p.hint" : "p.notice", inPageWords(text)));

/**
 * Keep an element showing the answer to a request. The old answer stays, dimmed, until the new one comes.
 * Nothing is fetched again until the request changes or answers go stale, and an unchanged answer is not drawn again.
 */
export function loader(element, { draw, waiting = "Loading…", failed = () => {}, fetch = read }) {
  let shown, drawn, controller;

  function replace(children) {
    drawn = null;
    fill(element, children);
  }

  async function load(path, body) {
    const key = JSON.stringify([path, body, session.epoch]);
    if (key === shown) return;
    shown = key;
    controller?.abort();
    const { signal } = (controller = new AbortController());
    if (waiting && !element.querySelector(":scope > :not(.state)")) replace(loading(waiting));
    element.setAttribute("aria-busy", "true");
    try {
      const answer = await fetch(path, body, signal, (step) => replace(progress(step)));
      if (signal.aborted) return;
      const content = JSON.stringify([path, body, answer]);
      if (content !== drawn) redraw(element, draw(answer));
      drawn = content;
    } catch (error) {
      if (signal.aborted) return;
      shown = null;
      replace(failure(error, () => load(path, body)));
      failed();
    }
    if (!signal.aborted) element.removeAttribute("aria-busy");
  }

  load.instead = (...children) => {
    controller?.abort();
    shown = null;
    element.removeAttribute("aria-busy");
    replace(children);
  };
  return load;
}

/** The length of a list that grows on request. Ask for `top()`, which is one more than is shown, to learn of more. */
export function growing(first, changed) {
  const MOST = 999;
  let length = first;
  const onclick = () => {
    length = Math.min(length * 3, MOST);
    changed();
  };
  const button = () => length < MOST && h("button.quiet", { onclick }, "Show more");
  return {
    top: () => length + 1,
    shown: (items) => items.slice(0, length),
    more: (items) => items.length > length && h("p.hint", `These are the first ${length}. `, button()),
  };
}

/** Replace an element's content without dropping the keyboard's place in the page. */
function redraw(element, children) {
  const focused = element.contains(document.activeElement);
  fill(element, children);
  if (!focused || element.contains(document.activeElement)) return;
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

/** A `lasting` notice stays until its caller removes it. */
export function toast(text, { action, error = false, lasting = false } = {}) {
  const onclick = () => {
    element.remove();
    attempt(action.run);
  };
  const element = h(error ? ".toast.error" : ".toast", text, action && h("button", { onclick }, action.label));
  fill(document.getElementById("toasts"), element);
  if (!lasting) setTimeout(() => element.remove(), action || error ? 10_000 : 4_000);
  return element;
}

/** Run an action and return whether it worked, saying why if it did not. */
export async function attempt(action) {
  try {
    await action();
    return true;
  } catch (error) {
    toast(inPageWords(error.message), { error: true });
    return false;
  }
}
