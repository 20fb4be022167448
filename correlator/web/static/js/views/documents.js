// Add files and watch them being read; list and remove documents.

import { session, write } from "../api.js";
import { h, section, table } from "../dom.js";
import { attempt, loader, toast } from "../states.js";
import { uploader } from "../uploads.js";
import { writing } from "../verdicts.js";

function removeButton({ relative_path: path, name }) {
  const records = path.endsWith(name) ? "" : ", with all its records,";
  return writing(".quiet", records ? "Remove the file" : "Remove", () => {
    if (!confirm(`Remove ${path}${records} and every claim read from it?`)) return;
    attempt(async () => {
      await write("remove", { document: path });
      toast(`Removed ${path}.`);
    });
  });
}

/** Its title leads, since many records may share one file. */
function described({ relative_path: path, name, title, date, category, access }) {
  const closed = access.length > 0 && `only for ${access.join(", ")}`;
  const facts = [title && path, !path.endsWith(name) && name, date, category, closed];
  return [title || path, h("p.hint", facts.filter(Boolean).join(" · "))];
}

function listed({ items, complete }) {
  if (items.length === 0)
    return h("p.hint", session.overview.documents ? "No document fits that text." : "There are no documents yet.");
  const row = (item) => [described(item), item.claims.toLocaleString("en"), removeButton(item)];
  const more = !complete && h("p.hint", `These are the newest ${items.length}. Type part of a name to find others.`);
  return [table(["Document", "Claims", ""], items.map(row)), more];
}

export function documentsView() {
  const { dropzone, outcomes, add } = uploader();
  const list = h(".stack");
  const load = loader(list, { draw: listed });
  const search = h("input", {
    type: "search",
    placeholder: "Find a document",
    "aria-label": "Find a document",
    oninput: update,
  });

  function update() {
    dropzone.hidden = !session.overview.can_write;
    load(`documents?${new URLSearchParams({ text: search.value })}`);
  }

  return {
    element: h(".page.stack", h("h1", "Documents"), dropzone, outcomes, section("In this collection", search, list)),
    add,
    update,
  };
}
