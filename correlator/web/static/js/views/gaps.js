// Pairs of objects that chains join, though no direct link does.

import { href } from "../address.js";
import { browsingView } from "../browsing.js";
import { card, factorBars, objectButton, steps } from "../chain.js";
import { h } from "../dom.js";
import { count, pattern } from "../words.js";

export function gapCard(gap, rank, gaps) {
  const dashes = h("span.missing-link", { role: "img", "aria-label": "has no direct link to" });
  const title = h(
    ".steps",
    objectButton(gap.source_id, gap.source),
    h("span.step", dashes, objectButton(gap.target_id, gap.target)),
  );
  const others = gap.bridge_count - 1;
  const facts = h("span", `via ${gap.bridges[0].name}`, others > 0 && ` and ${count(others, "other")}`);
  const study = h("a", { href: href({ q: pattern(gap.source, gap.target) }, "chains") }, "Study this gap");
  const detail = [gap.paths.map((path) => steps(path.links)), factorBars(gap.factors), study];
  return card({ rank, title, facts, detail, score: gap.score, best: gaps[0].score });
}

const drawingOf = (gap) => ({
  links: gap.paths.flatMap((path) => path.links),
  missing: [
    { id: gap.source_id, name: gap.source },
    { id: gap.target_id, name: gap.target },
  ],
  sources: [gap.source_id],
  targets: [gap.target_id],
  bridges: gap.bridges.map(({ id }) => id),
});

export const gapsView = () =>
  browsingView({
    name: "gaps",
    meaning: "A gap is two objects that chains join, though no source in scope links them directly.",
    none: "No two unlinked objects in this scope are joined by a chain that tells one story.",
    cardOf: gapCard,
    drawingOf,
  });
