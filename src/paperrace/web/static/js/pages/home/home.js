/** The first page: one button to play, and tracks to print. */

import { carIcon } from "../../components/cars.js";
import { createPlayersForm } from "../../components/players-form.js";
import { nameOf, seatsOf } from "../../components/players.js";
import { createAndOpen } from "../../lib/api.js";
import { find, html, onClick } from "../../lib/dom.js";
import { pageData } from "../../lib/page-data.js";
import { recallInTab, rememberInTab } from "../../lib/storage.js";
import { toast } from "../../lib/toast.js";
import { _ } from "../../lib/words.js";
import { startGallery } from "./gallery.js";
import { openHeldLink } from "./held-links.js";

/** @import { Player } from "../../components/players.js" */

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
