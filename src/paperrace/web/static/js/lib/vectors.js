/** Whether vectors are shown on this device, and how they are written. */

import { pageData } from "./page-data.js";
import { recall, remember } from "./storage.js";
import { _, numberText } from "./words.js";

/** @import { RoomView } from "views" */
/** @import { Spot } from "./geometry.js" */
/** @typedef {RoomView["vectors"]} VectorMode */

/** @type {VectorMode[]} */
export const VECTOR_MODES = ["off", "on", "typed"];
/** @type {VectorMode | undefined} */
let chosen;

/** What the room asks of everyone in it. @returns {VectorMode} */
export function leastVectorMode() {
  return pageData().view?.vectors ?? "off";
}

export function vectorMode() {
  chosen ??= recall("vectors") ?? "off";
  const ranks = [chosen, leastVectorMode()].map((mode) => VECTOR_MODES.indexOf(mode ?? "off"));
  return VECTOR_MODES[Math.max(...ranks)];
}

/** @param {VectorMode} mode */
export function setVectorMode(mode) {
  chosen = mode;
  remember("vectors", mode);
}

/** @param {Spot} spot */
export function pair([x, y]) {
  return _("({x}, {y})", { x: numberText(x), y: numberText(y) });
}

/** @param {Spot} move */
export function lengthText(move) {
  return numberText(Math.hypot(...move));
}
