/** Starting a try at a course. */

import { createAndOpen, request } from "../lib/api.js";
import { orLongerName } from "./picker.js";

/**
 * @param {Element} pressed @param {string} challenge
 * @param {{id: string, name: string, is_named?: boolean}} person Whoever is on show.
 * @param {string} [ghost] Without it, an unfinished try keeps its own.
 * @returns {Promise<void>}
 */
export function startAttempt(pressed, challenge, person, ghost) {
  const player = { id: person.id, name: person.is_named === false ? "" : person.name };
  const onError = orLongerName(person, (renamed) =>
    startAttempt(pressed, challenge, renamed, ghost),
  );
  return createAndOpen(pressed, "tries", { challenge, ghost, player }, { onError });
}

/** The challenges that someone has left half way. @param {string} player @returns {Promise<string[]>} */
export function attemptsUnderWay(player) {
  return request(`tries?player=${player}`);
}
