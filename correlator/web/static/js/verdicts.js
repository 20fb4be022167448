// Giving a verdict, with the chance to take it back.

import { session, write } from "./api.js";
import { h } from "./dom.js";
import { attempt, toast } from "./states.js";

export const undo = (verdict) => write("undo", { verdict: verdict.id });

export function decide(path, body, done) {
  return attempt(async () => {
    const given = await write(path, body);
    toast(done, { action: { label: "Undo", run: () => Promise.all((given.items ?? [given]).map(undo)) } });
  });
}

/** A button that a caller who may only read does not get. */
export function writing(selector, label, onclick) {
  return session.overview.can_write && h(`button${selector}`, { onclick }, label);
}
