// The controls that change how chains are ranked.

import { adjust, param, weights } from "./address.js";
import { fill, h, menu } from "./dom.js";
import { reflect, settling } from "./toolbar.js";
import { FACTORS } from "./words.js";

export function choice(label, key, values, usual) {
  const onchange = () => adjust({ [key]: select.value === usual ? null : select.value });
  const select = h(
    "select",
    { onchange },
    values.map((value) => h("option", value)),
  );
  return {
    element: h("label.control", h("span.label", label), select),
    update: () => reflect(select, param(key) || usual),
  };
}

function weightSlider(factor, meaning) {
  const settle = settling();
  const shown = h("output");
  const oninput = () => {
    shown.value = input.value;
    settle({ [factor]: input.value === "1" ? null : input.value });
  };
  const input = h("input", { type: "range", min: 0, max: 3, step: 0.25, "aria-label": `Weight of ${factor}`, oninput });
  const update = () => {
    reflect(input, param(factor) || 1);
    shown.value = input.value;
  };
  return { element: h(".weight", h("b", factor), input, shown, h("small", meaning)), update };
}

export function weightsMenu() {
  const sliders = Object.entries(FACTORS).map(([factor, meaning]) => weightSlider(factor, meaning));
  const tally = h("span.tally");
  const reset = () => adjust(Object.fromEntries(Object.keys(FACTORS).map((factor) => [factor, null])));
  const element = menu(
    ["Weights", tally],
    h("p.hint", "A chain's score is the product of these factors, each raised to its weight. 0 ignores a factor."),
    sliders.map((slider) => slider.element),
    h("button.quiet", { onclick: reset }, "Reset the weights"),
  );
  const update = () => {
    for (const slider of sliders) slider.update();
    fill(tally, Object.keys(weights()).length || "");
  };
  return { element, update };
}
