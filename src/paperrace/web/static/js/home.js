/** The first page: one button to play, and tracks to print. */

import { createAndOpen } from "./api.js";
import { carIcon } from "./cars.js";
import { find, html, onClick } from "./dom.js";
import { startGallery } from "./gallery.js";
import { openHeldLink } from "./held-links.js";
import { pageData } from "./page-data.js";
import { createPlayersForm } from "./players-form.js";
import { nameOf, seatsOf } from "./players.js";
import { recallInTab, rememberInTab } from "./storage.js";
import { toast } from "./toast.js";
import { _ } from "./words.js";

/** @import { Player } from "./players.js" */

/** @param {Player[]} players */
function showLineUp(players) {
  find("#line-up").replaceChildren(
    ...players.map((player) =>
      html("li", {}, carIcon(player.car), html("bdi", {}, nameOf(player))),
    ),
  );
}

export function start() {
  const players = createPlayersForm(find("#players"), pageData().mostSeats, showLineUp);
  for (const each of document.querySelectorAll("[data-play]"))
    each.addEventListener("click", () => createAndOpen(each, "play", { seats: seatsOf(players) }));
  onClick("#change-players", () => find("#players-dialog", HTMLDialogElement).showModal());
  if (recallInTab("deleted")) toast(_("Everything of yours has been deleted."));
  rememberInTab("deleted", false);
  openHeldLink();
  addEventListener("hashchange", openHeldLink);
  startGallery();
}
