/** The one module that acts on being loaded: it starts the page that the server named. */

import { startSite, tellRoot } from "./components/page-frame.js";

if (tellRoot()) location.reload();
else {
  startSite();
  const { script } = document.body.dataset;
  if (script) import(`./${script}`).then((page) => page.start());
}
