// The words and numbers that several views share.

export const SIGNS = {
  "+": { symbol: "+", name: "plus", meaning: "move together" },
  "-": { symbol: "−", name: "minus", meaning: "move apart" },
  "?": { symbol: "?", name: "unsigned", meaning: "sign not stated" },
};

export const FACTORS = {
  evidence: "How much independent support the links have",
  activity: "How recent the evidence is, and whether it feeds back",
  power: "How powerful the objects are",
  strength: "The declared size of the effects",
  specificity: "Whether the chain avoids objects that link to everything",
  coherence: "Whether neighbouring links tell one story",
  relevance: "How well the ends match the question",
};

export const number = (value) => value.toLocaleString("en", { maximumSignificantDigits: 2 });

export const count = (amount, noun, plural = `${noun}s`) =>
  `${amount.toLocaleString("en")} ${amount === 1 ? noun : plural}`;

export const moment = (time) => new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

export function citation({ relative_path: path, document: name, page, row, date }) {
  const record = !path.endsWith(name) && name;
  return [path, record, page && `page ${page}`, row && `row ${row}`, date].filter(Boolean).join(" · ");
}

/** Quotes are verbatim slices, so one from Markdown may hold link markup. */
export const readable = (text) =>
  text.replace(/!?\[([^[\]]*)\]\((?:https?:|mailto:|[#/.])(?:[^()]|\([^()]*\))*\)/g, (_, words) =>
    /^\d+$/.test(words) ? `[${words}]` : words,
  );

/** Return a passage with one line for each paragraph, and no Markdown marks on its headings and asides. */
export const flowing = (text) =>
  readable(text)
    .split(/\n\s*\n/)
    .map((paragraph) =>
      paragraph
        .replace(/\s+/g, " ")
        .trim()
        .replace(/^#+ /, "")
        .replace(/^\*(.+)\*$/, "$1"),
    )
    .join("\n");

/** Return the steering pattern between two names or ids. A missing one is an open end. */
export function pattern(source, target, relation = "") {
  const end = (name) => `objects[${name ? `name=${JSON.stringify(name)}` : ""}]`;
  return `SEARCH ${end(source)} -> RELATION[${relation}] -> ${end(target)}`;
}
