// Feedback: chains that lead back to where they began.

import { browsingView } from "../browsing.js";
import { badge, card, chainDetail, marks, steps } from "../chain.js";

function cardOf(loop, rank, loops) {
  const facts = [
    badge(loop.kind === "unknown" ? "sign unknown" : loop.kind, loop.kind),
    marks(loop.links),
    loop.assembled && badge("assembled"),
  ];
  const parts = { title: steps(loop.links), facts, detail: chainDetail(loop) };
  return card({ rank, score: loop.potential, best: loops[0].potential, open: rank === 1, ...parts });
}

export const loopsView = () =>
  browsingView({
    name: "loops",
    meaning: "A reinforcing loop amplifies a change, and a balancing loop damps it.",
    none: "No chain in this scope leads back to the object it began with.",
    cardOf,
    drawingOf: (loop) => ({ links: loop.links, ring: true }),
  });
