/** What the engine is doing, in a bar and a line; or why it cannot run. */

import { button, find } from "../lib/dom.js";
import { _ } from "../lib/words.js";
import { Obstacle } from "./worker-link.js";

/** @param {string} text @param {number} [share] Without it, the bar does not say how far. */
export function showProgress(text, share) {
  const bar = find("#engine progress", HTMLProgressElement);
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
  bar.hidden = false;
  find("#engine-news").textContent = text;
  find("#engine").hidden = false;
}

/** @param {number} share */
export function showDownload(share) {
  showProgress(_("Fetching the game, just this once…"), share);
}

/** @param {unknown} error */
export function showObstacle(error) {
  const { reason, message } =
    error instanceof Obstacle ? error : new Obstacle("broken", String(error));
  showProgress(
    {
      insecure: _("The game can run only from an address that begins with https://."),
      "no-worker": _(
        "This window has no service workers, which the game runs in. Open it in an ordinary window of your browser, not a private one or one inside an app.",
      ),
      "too-old": _(
        "This browser is too old for the game, or has WebAssembly switched off. Update it, or try another.",
      ),
      "no-room": _("This device has no room for the game. Free some space, then reload the page."),
      refused: _(
        "This browser does not let the game store anything. Allow site data for this address, then reload the page.",
      ),
      download: _("The game could not be fetched. Check the connection."),
      newer: _(
        "Your races were saved by a newer version of the game. Connect to the network, then reload the page.",
      ),
      broken: _("The game could not start ({reason}). Reload the page to try again.", {
        reason: message,
      }),
    }[reason],
  );
  find("#engine progress").hidden = true;
  find("#engine").classList.add("failed");
  if (reason !== "download" || document.querySelector("#engine button")) return;
  addEventListener("online", () => location.reload());
  find("#engine").append(button(_("Try again"), () => location.reload()));
}
