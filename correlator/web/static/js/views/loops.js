// Feedback: chains that lead back to where they began.

import { browsingView } from "../browsing.js";
import { badge, card, chainDetail, marks, steps } from "../chain.js";

const KINDS = { reinforcing: "↻ reinforcing", balancing: "⇄ balancing", unknown: "sign unknown" };

function cardOf(loop, rank) {
  const facts = [badge(KINDS[loop.kind], loop.kind), marks(loop.links), loop.assembled && badge("assembled")];
  const parts = { title: steps(loop.links), facts, detail: chainDetail(loop) };
  return card({ rank, open: rank === 1, ...parts });
}

export const loopsView = () =>
  browsingView({
    name: "loops",
    meaning: "A reinforcing loop amplifies a change, and a balancing loop damps it.",
    none: "No chain in this scope leads back to the object it began with.",
    cardOf,
    drawingOf: (loop) => ({ paths: [loop], ring: true }),
    keyOf: (loop) => loop.object_ids.toSorted().join(" "),
  });
