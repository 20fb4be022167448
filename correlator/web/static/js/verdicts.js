// Giving a verdict, with the chance to take it back.

import { session, write } from "./api.js";
import { h } from "./dom.js";
import { attempt, toast } from "./states.js";

export const undo = (verdict) => write("undo", { verdict: verdict.id });

let deciding = false;

/** Give a verdict, unless another is on its way, and return whether it was stored. */
export async function decide(path, body, done) {
  if (deciding) return false;
  deciding = true;
  const stored = await attempt(async () => {
    const given = await write(path, body);
    toast(done, { action: { label: "Undo", run: () => Promise.all((given.items ?? [given]).map(undo)) } });
  });
  deciding = false;
  return stored;
}

/** A button that a caller who may only read does not get. It ignores a second click, and one on an outdated answer. */
export function writing(selector, label, act, disabled = false) {
  const onclick = ({ detail, target }) => detail < 2 && !target.closest("[aria-busy]") && act();
  return session.overview.can_write && h(`button.writes${selector}`, { onclick, disabled }, label);
}
