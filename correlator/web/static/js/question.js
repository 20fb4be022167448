// The box at the top of a view, which writes what is typed into the address.

import { go, param } from "./address.js";
import { form, h } from "./dom.js";
import { suggesting } from "./suggest.js";

export function questionBox({ key = "q", label, placeholder, action, withinText = true, changes = {} }) {
  const input = h("input.question", { placeholder, "aria-label": label, spellcheck: false });
  const submit = () => go({ [key]: input.value.trim(), link: null, object: null, ...changes });
  const box = suggesting(input, { withinText, chosen: withinText ? undefined : submit });
  let shown;
  return {
    element: form(".row", submit, box, h("button.button.primary", { type: "submit" }, action)),
    update() {
      if (shown !== param(key)) input.value = shown = param(key);
    },
  };
}
