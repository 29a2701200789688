/** The two pictures that choose a way of moving. */

import { find } from "../lib/dom.js";

/** @import { Movement } from "./rule-sets.js" */

/** @param {unknown} movement Any but the two ticks neither. */
export function showMovement(movement) {
  for (const input of find("#movement").querySelectorAll("input"))
    input.checked = input.value === movement;
}

/** @param {(movement: Movement) => void} onChoose */
export function onMovement(onChoose) {
  for (const input of find("#movement").querySelectorAll("input"))
    input.addEventListener("change", () => onChoose(/** @type {Movement} */ (input.value)));
}
