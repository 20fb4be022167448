// Sending files, and saying what became of each.

import { href } from "./address.js";
import { session, upload } from "./api.js";
import { badge } from "./chain.js";
import { fill, fold, form, h, table } from "./dom.js";
import { batched } from "./files.js";
import { progress, toast, warnings } from "./states.js";
import { count, inPageWords } from "./words.js";

const ROWS_NAMED = 3;
const FILES_LISTED = 8;
const COLUMNS = ["File", "Result", "Detail"];

function fileLine({ path, read_as: readAs, documents, objects, claims, skipped_rows: left }, someUnchanged) {
  if (someUnchanged && documents + objects + claims === 0) return [path, badge("unchanged"), "It was already stored."];
  const rows = left.slice(0, ROWS_NAMED).map(({ row, reason }) => `Row ${row}: ${inPageWords(reason)} `);
  const skipped = left.length > 0 && h("p.hint", `${count(left.length, "row")} skipped. `, rows);
  return [path, badge("read", "ok"), [`${readAs}, ${count(claims, "claim")}`, skipped]];
}

/** `results` are the server's answers to the requests of one drop. */
function outcome(results) {
  const all = (key) => results.flatMap((result) => result[key] ?? []);
  const total = (key) => all(key).reduce((sum, amount) => sum + amount, 0);
  const noted = (key) => all(key).map(({ path, reason }) => [path, badge(key), inPageWords(reason)]);
  const [documents, unchanged] = [total("documents"), total("unchanged")];
  const lines = (files) => files.map((file) => fileLine(file, unchanged > 0));
  // Among many files, those that need a look must not be lost.
  const isFolded = (file) => all("files").length > FILES_LISTED && file.skipped_rows.length === 0;
  const folded = lines(all("files").filter(isFolded));
  const shown = [...noted("failed"), ...noted("skipped"), ...lines(all("files").filter((file) => !isFolded(file)))];
  const said = documents
    ? `Read ${count(total("claims"), "claim")} from ${count(documents, "document")}. `
    : "Nothing new was read. ";
  const same = unchanged > 0 && `${count(unchanged, "file")} had not changed. `;
  const next = documents + unchanged > 0 && h("a", { href: href({ zoom: null }, "map") }, "See the map");
  return [
    h("p.summary", { role: "status" }, said, same, next),
    warnings(all("warnings")),
    shown.length > 0 && table(COLUMNS, shown),
    folded.length > 0 && fold(`${count(folded.length, "file")} with nothing amiss`, table(COLUMNS, folded)),
  ];
}

const refused = (files, reason) => ({ failed: files.map(({ name }) => ({ path: name, reason })) });

/** Return the files that failed. */
async function send(files, fields, status) {
  const limit = session.overview.max_upload;
  const { batches, oversized } = batched(files, limit);
  const results = [refused(oversized, `It is larger than this server's limit of ${limit / 1e6} MB.`)];
  for (const batch of batches) {
    const body = new FormData();
    for (const [name, value] of [...fields, ...batch.map((file) => ["files", file])]) body.append(name, value);
    fill(status, progress({ task: `Sending ${count(batch.length, "file")}` }));
    const sent = upload(body, (step) => fill(status, progress(step)));
    results.push(await sent.catch((error) => refused(batch, error.message)));
  }
  fill(status, outcome(results));
  const failed = new Set(results.flatMap((result) => result.failed.map(({ path }) => path.split("/").at(-1))));
  return files.filter(({ name }) => failed.has(name));
}

function readingOptions() {
  const text = (label, name, placeholder) => h("label.field", label, h("input", { name, placeholder }));
  const select = (label, name, choices) => {
    const options = [["", "from the file"], ...choices].map(([value, shown]) => h("option", { value }, shown));
    return h("label.field", label, h("select", { name }, options));
  };
  return h(
    ".row",
    text("Columns", "columns", "source=Who,target=Whom"),
    select("Date order", "date_order", [
      ["dmy", "day first"],
      ["mdy", "month first"],
    ]),
    select("Decimal mark", "decimal", [
      [".", "point"],
      [",", "comma"],
    ]),
    text("Encoding", "encoding", "from the file"),
  );
}

const tick = (name, label) => h("label.hint", h("input", { type: "checkbox", name, value: "true" }), ` ${label}`);

/** The place to drop files. Drops are read in turn, and what became of each stays below, the newest first. */
export function uploader() {
  const picker = h("input", {
    type: "file",
    multiple: true,
    hidden: true,
    onchange: () => picker.value && add([...picker.files]),
  });
  const dropzone = form(
    ".dropzone",
    () => picker.click(),
    h("h2", "Drop reports, tables or folders here"),
    h(
      "p.hint",
      "PDF, Word, web pages, Markdown and text, in English or Polish. Links and objects as CSV, Excel, GraphML or Kumu.",
    ),
    h(
      ".row",
      h("label.field", "Category", h("input", { name: "category", placeholder: "optional" })),
      h("label.field", "Access groups, with commas", h("input", { name: "access", placeholder: "open to all" })),
    ),
    tick("replace", "Replace earlier files of the same names"),
    tick("clear_labels", "Clear the category and access of files sent again. Otherwise they are kept"),
    fold("Reading options", readingOptions()),
    h("button.button.primary", { type: "submit" }, "Choose files"),
    picker,
  );
  const outcomes = h(".stack");
  const notice = document.getElementById("reading");
  let queue = Promise.resolve();
  let waiting = 0;
  // Closing the page would lose the files that are not yet sent, and the list of those that failed.
  addEventListener("beforeunload", (event) => waiting > 0 && event.preventDefault());

  /** The form has been emptied, so dropping a closed file once more would store it as open to all. */
  function again(files, fields) {
    const onclick = () => {
      element.remove();
      add(files, fields);
    };
    const note = "The category, access and options that you gave are kept, unless you set others above.";
    const element = h(".row", h("button.button", { onclick }, "Send the failed files again"), h("span.hint", note));
    return element;
  }

  function add(files, earlier = []) {
    if (files.length === 0) return void toast("There was no file in that.", { error: true });
    const given = [...new FormData(dropzone)]
      .flatMap(([name, value]) => (name === "access" ? value.split(",") : [value]).map((part) => [name, part.trim()]))
      .filter(([, value]) => value);
    const fields = [...earlier.filter(([name]) => !given.some(([other]) => other === name)), ...given];
    // What was given for these files must not pass unseen to the next.
    dropzone.reset();
    const status = h(".stack", progress({ task: "Waiting for the files before these" }));
    outcomes.prepend(status);
    waiting += 1;
    notice.hidden = false;
    queue = queue.then(async () => {
      const failed = await send(files, fields, status);
      if (failed.length > 0) status.append(again(failed, fields));
      waiting -= 1;
      notice.hidden = waiting === 0;
    });
  }
  return { dropzone, outcomes, add };
}
