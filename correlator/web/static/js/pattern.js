// Steering patterns, as the server prints them, taken apart and written.

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const INSIDE = String.raw`((?:${QUOTED}|[^"\]])*)`;
const WHOLE = new RegExp(String.raw`^SEARCH objects\[${INSIDE}\] -> RELATION\[${INSIDE}\] -> objects\[${INSIDE}\]$`);
const CONDITION = new RegExp(`(?! )(?:${QUOTED}|[^",])+`, "g");

const byName = (name) => (name ? `name=${JSON.stringify(name)}` : "");
const written = ({ source, relation, target }) =>
  `SEARCH objects[${source}] -> RELATION[${relation}] -> objects[${target}]`;

/** Return what stands in each pair of brackets, or nothing if the text is no printed pattern. */
export function partsOf(text) {
  const [whole, source, relation, target] = text.match(WHOLE) ?? [];
  return whole && { source, relation, target };
}

/** Return the pattern between two names or ids. A missing one is an open end. */
export const pattern = (source, target) => written({ source: byName(source), relation: "", target: byName(target) });

/** Return a pattern with an object's name as its "source" or its "target". */
export const withEnd = (text, end, name) => written({ ...partsOf(text), [end]: byName(name) });

const conditions = (text) => partsOf(text).relation.match(CONDITION) ?? [];
const avoids = (condition) => condition.startsWith("avoid=");

const LIMITS = { place: "in", since: "since", until: "until", via: "by way of" };

/** Return the places, dates and bridges that a pattern insists on, in words. */
export function limitsOf(text) {
  return conditions(text).flatMap((condition) => {
    const [, key, values] = condition.match(/^(\w+)=(.*)$/);
    return LIMITS[key] ? [`${LIMITS[key]} ${values.replaceAll('"/"', " or ").replaceAll('"', "")}`] : [];
  });
}

export function avoided(text) {
  const names = conditions(text).find(avoids)?.match(new RegExp(QUOTED, "g")) ?? [];
  return names.map((name) => JSON.parse(name));
}

export function withAvoided(text, names) {
  const kept = conditions(text).filter((condition) => !avoids(condition));
  if (names.length > 0) kept.push(`avoid=${names.map((name) => JSON.stringify(name)).join("/")}`);
  return written({ ...partsOf(text), relation: kept.join(", ") });
}
