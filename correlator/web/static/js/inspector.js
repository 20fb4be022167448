// The panel at the right, for the link or the object that the address names.

import { address, go } from "./address.js";
import { fill, h } from "./dom.js";
import { linkPanel } from "./link.js";
import { objectPanel } from "./object.js";

/** Return the function that brings the panel in step with the address. */
export function inspector(element) {
  const close = h(
    "button.close",
    { "aria-label": "Close the details", onclick: () => go({ link: null, object: null }) },
    "×",
  );
  let shown = "";
  let panel, opener;

  return (view) => {
    const [link, object] = ["link", "object"].map((key) => address().params.getAll(key));
    const wanted = [...link, ...object].join();
    element.hidden = !wanted;
    if (wanted !== shown) {
      if (!shown) opener = document.activeElement;
      shown = wanted;
      panel = link.length > 0 ? linkPanel(...link) : wanted && objectPanel(...object, view.graph);
      fill(element, close, panel?.element);
      (wanted ? element : opener)?.focus({ preventScroll: true });
    }
    if (panel) panel.update();
    view.graph?.update();
  };
}
