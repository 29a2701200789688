/** The page that stands in for any other while the engine starts, or makes a PDF. */

import { pageData } from "../lib/page-data.js";
import { _ } from "../lib/words.js";
import { wantedLanguage } from "./language.js";
import { showDownload, showObstacle, showProgress } from "./progress.js";
import { ask, install, startEngine } from "./worker-link.js";

/** @param {URL} root */
export async function start(root) {
  document.documentElement.lang = wantedLanguage();
  pageData().words = pageData().translations[wantedLanguage()];
  // A host may have no page for missing files. `start.html#t/CODE` works on any.
  const isNamed = location.pathname.endsWith("/start.html");
  try {
    showProgress(_("Starting the game…"));
    const worker = await install(root, showDownload);
    showProgress(_("Starting the game…"));
    await startEngine(worker);
    if (document.body.dataset.making) {
      showProgress(_("Drawing the pages…"));
      await ask(worker, { type: "prepare", address: location.href });
    }
    if (isNamed) location.replace(`${root}${location.hash.slice(1)}`);
    else location.reload();
  } catch (error) {
    showObstacle(error);
  }
}
