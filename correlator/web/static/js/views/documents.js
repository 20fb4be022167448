// Add files and watch them being read; list and remove documents.

import { href } from "../address.js";
import { session, upload, write } from "../api.js";
import { badge } from "../chain.js";
import { fill, h, section, table } from "../dom.js";
import { attempt, failure, loader, progress, toast, warnings } from "../states.js";
import { writing } from "../verdicts.js";
import { count } from "../words.js";

const ROWS_NAMED = 3;

function outcome({ documents, claims, unchanged, files, skipped, failed, warnings: notes }) {
  const rows = ({ skipped_rows: left }) =>
    left.length > 0 &&
    h(
      "p.hint",
      `${count(left.length, "row")} skipped. `,
      left.slice(0, ROWS_NAMED).map(({ row, reason }) => `Row ${row}: ${reason} `),
    );
  const lines = [
    ...failed.map(({ path, reason }) => [path, badge("failed"), reason]),
    ...skipped.map(({ path, reason }) => [path, badge("skipped"), reason]),
    ...files.map((file) => [
      file.path,
      badge("read", "ok"),
      [`${file.read_as}, ${count(file.claims, "claim")}`, rows(file)],
    ]),
  ];
  const said = `Read ${count(claims, "claim")} from ${count(documents, "document")}. `;
  const same = unchanged > 0 && `${count(unchanged, "file")} had not changed. `;
  const next = documents + unchanged > 0 && h("a", { href: href({}, "chains") }, "Ask a question");
  return [
    h("p.summary", { role: "status" }, said, same, next),
    warnings(notes),
    lines.length > 0 && table(["File", "Result", "Detail"], lines),
  ];
}

function removeButton({ relative_path: path, name }) {
  const records = path.endsWith(name) ? "" : ", with all its records,";
  return writing(".quiet", "Remove", () => {
    if (!confirm(`Remove ${path}${records} and every claim read from it?`)) return;
    attempt(async () => {
      await write("remove", { document: path });
      toast(`Removed ${path}.`);
    });
  });
}

function listed({ items, complete }) {
  if (items.length === 0)
    return h("p.hint", session.overview.documents ? "No document fits that text." : "There are no documents yet.");
  const row = (item) => [
    [item.relative_path, h("p.hint", item.relative_path.endsWith(item.name) ? item.title : item.name)],
    item.date,
    item.category,
    item.access.join(", ") || "open",
    item.claims.toLocaleString("en"),
    removeButton(item),
  ];
  const more = !complete && h("p.hint", `These are the newest ${items.length}. Type part of a name to find others.`);
  return [table(["Document", "Date", "Category", "Access", "Claims", ""], items.map(row)), more];
}

export function documentsView() {
  const picker = h("input", { type: "file", multiple: true, hidden: true, onchange: () => add([...picker.files]) });
  const category = h("input", { placeholder: "optional" });
  const access = h("input", { placeholder: "open to all" });
  const replace = h("input", { type: "checkbox" });
  const dropzone = h(
    ".dropzone",
    h("h2", "Drop reports and tables here"),
    h(
      "p.hint",
      "PDF, Word, web pages, Markdown and text, in English or Polish. Links and objects as CSV, Excel, GraphML or Kumu.",
    ),
    h(".row", h("label.field", "Category", category), h("label.field", "Access groups, with commas", access)),
    h("label.hint", replace, " Replace earlier files of the same names"),
    h("button.button.primary", { onclick: () => picker.click() }, "Choose files"),
    picker,
  );
  const status = h(".stack");
  const list = h(".stack");
  const load = loader(list, { draw: listed });
  const search = h("input", {
    type: "search",
    placeholder: "Find a document",
    "aria-label": "Find a document",
    oninput: update,
  });

  async function add(files) {
    if (files.length === 0) return;
    const body = new FormData();
    for (const file of files) body.append("files", file);
    if (category.value.trim()) body.append("category", category.value);
    for (const group of access.value.split(",")) if (group.trim()) body.append("access", group);
    if (replace.checked) body.append("replace", "true");
    replace.checked = false;
    picker.value = "";
    fill(status, progress({ task: `Sending ${count(files.length, "file")}` }));
    fill(status, await upload(body, (step) => fill(status, progress(step))).then(outcome, failure));
  }

  function update() {
    dropzone.hidden = !session.overview.can_write;
    load(`documents?${new URLSearchParams({ text: search.value })}`);
  }

  return {
    element: h(".page.stack", h("h1", "Documents"), dropzone, status, section("In this collection", search, list)),
    add,
    update,
  };
}
