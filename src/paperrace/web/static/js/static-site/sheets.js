/** A PDF is kept by its page, so that a viewer can save it, and an app with no viewer can share it. */

import { button, download, find, html } from "../lib/dom.js";
import { coarsePointer } from "../lib/media.js";
import { _ } from "../lib/words.js";
import { showFailure, showProgress } from "./progress.js";
import { ROOT } from "./store.js";
import { Obstacle, fetchFromEngine, keepAlive } from "./worker-link.js";

/** @param {Response} answer */
export function fileNameOf(answer) {
  return decodeURIComponent(
    answer.headers.get("content-disposition")?.split("''")[1] ?? "paperrace",
  );
}

function goBack() {
  if (history.length > 1) return history.back();
  window.close();
  location.replace(ROOT);
}

/** @param {File} file */
function showReady(file) {
  const canShare = navigator.canShare?.({ files: [file] });
  // iOS draws only the first page of a PDF in a frame, and prints from its share sheet.
  const hasViewer = navigator.pdfViewerEnabled && !coarsePointer();
  const share = () => navigator.share({ files: [file] }).catch(() => {});
  const viewer = html("iframe", { src: URL.createObjectURL(file), title: file.name });
  document.title = file.name;
  document.body.classList.toggle("viewing", hasViewer);
  find("#engine").replaceChildren(
    html(
      "p",
      {},
      _("Your sheets are ready."),
      canShare || hasViewer ? "" : ` ${_("Open the saved file to print them.")}`,
    ),
    html(
      "div",
      {},
      hasViewer ? button(_("Print"), () => viewer.contentWindow?.print()) : "",
      canShare && !hasViewer ? button(_("Print or share"), share) : "",
      button(_("Save as a file"), () => download(file, file.name)),
      button(_("Back"), goBack),
    ),
  );
  if (hasViewer) document.body.append(viewer);
  else if (!canShare) download(file, file.name);
}

export async function makeSheets() {
  showProgress(_("Drawing the pages…"));
  const pings = keepAlive(() => true);
  const answer = await fetchFromEngine(location.href)
    .catch((error) => Promise.reject(error instanceof Obstacle ? error : new Obstacle("stopped")))
    .finally(() => clearInterval(pings));
  if (answer.ok)
    return showReady(
      new File([await answer.blob()], fileNameOf(answer), { type: "application/pdf" }),
    );
  showFailure((await answer.json()).message);
  find("#engine").append(button(_("Back"), goBack));
}
