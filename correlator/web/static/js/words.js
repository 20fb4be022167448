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

export const GAP_FACTORS = {
  closeness: "How much the two share the same neighbours",
  persistence: "Whether both outlast one burst of news",
  novelty: "How little is known yet of one of them",
  company: "How much the texts already bring the two near each other",
  coherence: "Whether the best chain between them tells one story",
  promise: "How like it is to gaps that were worth a look",
  variety: "How little it repeats the gaps above it",
};

const FAMILIES = { control: "influence", supply: "flow of resources" };

/** A link's relation in plain words. Two links may join one pair, and then only this tells them apart. */
export const relationOf = ({ relation_type: type }) => (Object.hasOwn(FAMILIES, type) ? FAMILIES[type] : type);

export const GRADES = {
  stated: "A source states this in so many words",
  supported: "Each link is stated, and together they fit one story",
  tentative: "A lead to check. No conclusion is drawn from it",
};

/** The server's messages name options and commands. These are the page's own controls for them. */
const CONTROLS = [
  [/Give --date-order dmy or --date-order mdy/g, "Choose a Date order under Reading options"],
  [/with --decimal \. or --decimal ,/g, "under Reading options"],
  [/--(columns|encoding|decimal|date-order)\b/g, (_, option) => `the reading option “${option.replace("-", " ")}”`],
  [/ingest it with --access ''/g, "send it again with “Clear the category and access” ticked"],
  [/and ask to replace the other/g, "with “Replace earlier files” ticked"],
  [/Give --access/g, "Give access groups"],
  [/, and check its --language/g, ""],
  [/Rerank \(--rerank, rerank_results\)/g, "Tick “Only passages that answer”"],
  [/Give as_of for/g, "Set “As of” for"],
  [/\bas_of\b/g, "“As of”"],
  [/`correlator (search|documents)`/g, (_, view) => `the ${view[0].toUpperCase()}${view.slice(1)} view`],
  [/`correlator verdicts`/g, "The Review view"],
  [/`correlator runs`/g, "The Reports view"],
  [/`correlator status` lists/g, "“Filter documents” lists"],
  [/with `correlator ingest PATH`/g, "in the Documents view"],
  [/There is nothing to search yet: no/g, "No"],
];

export const inPageWords = (message) => CONTROLS.reduce((text, rule) => text.replace(...rule), message);

export const number = (value) => value.toLocaleString("en", { maximumSignificantDigits: 2 });

export const count = (amount, noun, plural = `${noun}s`) =>
  `${amount.toLocaleString("en")} ${amount === 1 ? noun : plural}`;

export const moment = (time) => new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** A sentence that looks back is cited by its document's date. Its own is only the first day of some period. */
function dates({ date, document_date: written, chunk_id: passage }) {
  if (!(passage && date < written)) return [date];
  const year = date.slice(0, 4);
  return [written, !written.startsWith(year) && `looking back to ${year}`];
}

export function citation(quoted) {
  const { relative_path: path, document: name, page, row, place } = quoted;
  const record = !path.endsWith(name) && name;
  return [path, record, page && `page ${page}`, row && `row ${row}`, ...dates(quoted), place && `about ${place}`]
    .filter(Boolean)
    .join(" · ");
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
