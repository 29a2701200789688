/** The one module that acts on being loaded: it starts the page that the server named. */

import { startSite, tellRoot } from "./components/page-frame.js";
import { find } from "./lib/dom.js";

/** @param {{start: () => void}} [page] */
function begin(page) {
  find("#page", HTMLFieldSetElement).disabled = false;
  page?.start();
}

if (tellRoot()) location.reload();
else {
  startSite();
  const { script } = document.body.dataset;
  if (script) import(`./${script}`).then(begin);
  else begin();
}
