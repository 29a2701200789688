/** Racing with others on a track that the game chooses: here, with a friend, or for a cup. */

import { startRaceForm } from "../components/race-form.js";
import { field, find } from "../lib/dom.js";

export function start() {
  const form = find("#race", HTMLFormElement);
  const number = (/** @type {string} */ name) => Number(field(form, name)?.value) || undefined;
  startRaceForm("play", () => ({ races: number("races"), tracks_of: number("tracks_of") }));
}
