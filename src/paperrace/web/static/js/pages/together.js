/** Racing with others on a track that the game chooses: here, with a friend, or for a cup. */

import { openPicker } from "../components/picker.js";
import { startRaceForm } from "../components/race-form.js";
import { watchRoster } from "../components/roster.js";
import { field, find } from "../lib/dom.js";
import { toast } from "../lib/toast.js";

/** A device with one player is asked for a second, once. Closing that leaves them with the bots. @param {HTMLFormElement} form */
function askForCompany(form) {
  let [isAlone, hasAsked] = [false, false];
  watchRoster(({ people }) => (isAlone = people.length === 1));
  form.addEventListener("submit", (event) => {
    if (!isAlone || hasAsked) return;
    hasAsked = true;
    event.preventDefault();
    event.stopImmediatePropagation();
    openPicker({ isNew: true, racing: true }).catch(toast);
  });
}

export function start() {
  const form = find("#race", HTMLFormElement);
  const number = (/** @type {string} */ name) => Number(field(form, name)?.value) || undefined;
  if (form.dataset.way === "together") askForCompany(form);
  startRaceForm("play", () => ({ races: number("races"), tracks_of: number("tracks_of") }));
}
