// A link's claims over time: those for it above the line, and those against it below.

import { h } from "./dom.js";

const MOST_BARS = 40;
const month = (date) => Number(date.slice(0, 4)) * 12 + Number(date.slice(5, 7)) - 1;

export function timeline(claims) {
  const dates = claims
    .map((claim) => claim.date)
    .filter(Boolean)
    .sort();
  if (dates.length < 2 || month(dates[0]) === month(dates.at(-1))) return null;
  const [first, last] = [month(dates[0]), month(dates.at(-1))];
  const span =
    [1, 3, 6, 12].find((months) => (last - first) / months < MOST_BARS) ??
    12 * Math.ceil((last - first) / 12 / MOST_BARS);
  const index = (months) => Math.floor(months / span) - Math.floor(first / span);
  const periods = Array.from({ length: index(last) + 1 }, () => ({ for: 0, against: 0 }));
  for (const claim of claims) if (claim.date) periods[index(month(claim.date))][claim.against ? "against" : "for"] += 1;

  const most = (side) => Math.max(...periods.map((period) => period[side]));
  const bar = (period, side) =>
    period[side] > 0 && h(`i.${side}`, { style: { height: `${(100 * period[side]) / most(side)}%` } });
  const column = (period, at) => {
    const start = (Math.floor(first / span) + at) * span;
    const from = `${Math.floor(start / 12)}-${String((start % 12) + 1).padStart(2, "0")}`;
    return h(
      "span",
      { title: `From ${from}: ${period.for} for, ${period.against} against` },
      bar(period, "for"),
      bar(period, "against"),
    );
  };
  const chart = h(
    ".timeline",
    { role: "img", "aria-label": `Claims from ${dates[0]} to ${dates.at(-1)}` },
    periods.map(column),
  );
  chart.style.setProperty("--above", `${most("for")}fr`);
  chart.style.setProperty("--below", `${most("against")}fr`);
  return h("div", chart, h(".axis", h("span", dates[0].slice(0, 7)), h("span", dates.at(-1).slice(0, 7))));
}
