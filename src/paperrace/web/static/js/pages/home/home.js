/** The first page: one button to play, and tracks to print. */

import { startLineUp } from "../../components/line-up.js";
import { nameAndCar } from "../../components/picker.js";
import { pickedIn, seatsOfLineUp, watchRoster } from "../../components/roster.js";
import { createAndOpen } from "../../lib/api.js";
import { find, html, onClick, show } from "../../lib/dom.js";
import { pageData } from "../../lib/page-data.js";
import { recallInTab, rememberInTab } from "../../lib/storage.js";
import { toast } from "../../lib/toast.js";
import { _ } from "../../lib/words.js";
import { startGallery } from "./gallery.js";
import { openHeldLink } from "./held-links.js";

/** @import { RosterView } from "views" */

/** Another child's unfinished try is not offered. @param {RosterView} roster */
function showPlayers(roster) {
  const racers = roster.line_up.map((racer) => html("li", {}, ...nameAndCar(racer)));
  find("#line-up").replaceChildren(...racers);
  /** @type {[string, string | null][]} */
  const waiting = pageData().waiting;
  const [room] =
    waiting.find(([, player]) => !player || pickedIn(roster).ids.includes(player)) ?? [];
  if (room) find("#continue", HTMLAnchorElement).href = `r/${room}`;
  for (const each of ["#continue", "#new-race"]) show(each, room);
  for (const each of ["#play", "#first-steps"]) show(each, !room);
}

export function start() {
  startLineUp();
  watchRoster(showPlayers);
  for (const each of document.querySelectorAll("[data-play]"))
    each.addEventListener("click", () =>
      createAndOpen(
        each,
        "play",
        seatsOfLineUp().then((seats) => ({ seats, rules: rules.read() })),
      ),
    );
  onClick("#change-players", () => find("#players-dialog", HTMLDialogElement).showModal());
  if (recallInTab("deleted")) toast(_("Everything of yours has been deleted."));
  rememberInTab("deleted", false);
  openHeldLink();
  addEventListener("hashchange", openHeldLink);
  const rules = startGallery();
}
