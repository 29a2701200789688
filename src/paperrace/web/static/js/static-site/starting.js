/** The page that stands in for any other while the engine starts, or makes a PDF. */

import { pageData } from "../lib/page-data.js";
import { recall } from "../lib/storage.js";
import { _ } from "../lib/words.js";
import { wantedLanguage } from "./language.js";
import { obstacleText, showDownload, showFailure, showProgress } from "./progress.js";
import { makeSheets } from "./sheets.js";
import { ROOT } from "./store.js";
import { Obstacle, install, startEngine } from "./worker-link.js";

/** @import { Reason } from "./worker-link.js" */

/** @param {{task?: "pdf", reason?: Reason, detail?: string}} told By the service worker, if it sent this page. */
export async function start({ task, reason, detail }) {
  const { translations } = pageData();
  const language = wantedLanguage(recall("language"), Object.keys(translations));
  document.documentElement.lang = language;
  pageData().words = translations[language];
  try {
    if (reason) throw new Obstacle(reason, detail);
    showProgress(_("Starting the game…"));
    const worker = await install(showDownload);
    // A host may have no page for missing files. `start.html#t/CODE` works on any.
    if (location.pathname.endsWith("/start.html"))
      return location.replace(`${ROOT}${location.hash.slice(1)}`);
    showProgress(_("Starting the game…"));
    await startEngine(worker);
    if (task === "pdf") await makeSheets();
    else location.reload();
  } catch (error) {
    showFailure(obstacleText(error));
  }
}
