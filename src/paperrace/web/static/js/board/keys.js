/** Which ring a key means. */

import { cheapest, plus, speedOf } from "../lib/geometry.js";

/** @import { TargetView } from "views" */
/** @import { Spot } from "../lib/geometry.js" */
/** @import { Offer } from "./types.js" */

/** @type {Record<string, Spot>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
/** By their places, so they are the keys round S on any keyboard. From the bottom row. */
const LETTERS = "ZXCASDQWE";

/** @param {KeyboardEvent} event */
export function isForTheBoard({ altKey, ctrlKey, metaKey, target }) {
  const isTyping = target instanceof Element && target.closest("input, select, textarea, dialog");
  return !(altKey || ctrlKey || metaKey || isTyping);
}

/** Where a key lies among the nine, or null for any other. @param {string} code @returns {Spot | null} */
export function placeOfKey(code) {
  const [, digit, letter] = code.match(/^(?:Numpad([1-9])|Key([A-Z]))$/) ?? [];
  const index = digit ? Number(digit) - 1 : LETTERS.indexOf(letter);
  return index < 0 ? null : [(index % 3) - 1, Math.floor(index / 3) - 1];
}

/** The next target that way. @param {TargetView[]} targets @param {TargetView} from @param {Spot} way */
export function towards(targets, from, [dx, dy]) {
  const next = cheapest(targets, ({ to }) => {
    const x = to[0] - from.to[0];
    const y = to[1] - from.to[1];
    const ahead = x * dx + y * dy;
    return ahead > 0 ? ahead + 2 * Math.abs(x * dy - y * dx) : Infinity;
  });
  return next ?? from;
}

/**
 * The move that one of the nine keys means, which may not be on offer. Where moves do not lie round
 * the last one, the key is a direction: its slowest move first, and the next with each press.
 * @param {Offer} offer @param {Spot} place @param {TargetView | null} chosen @returns {Spot | undefined}
 */
export function moveOfKey({ targets, lastMove, roundLastMove }, place, chosen) {
  if (roundLastMove) return plus(lastMove, place);
  const moves = targets
    .flatMap(({ move }) => (move && String(move.map(Math.sign)) === String(place) ? [move] : []))
    .sort((a, b) => speedOf(a) - speedOf(b));
  const now = moves.findIndex((move) => String(move) === String(chosen?.move));
  return moves[(now + 1) % moves.length];
}

/** The letter on the key, or in another alphabet that of the key's place. @param {KeyboardEvent} event */
export function letterOf({ key, code }) {
  return /^[a-z]$/i.test(key) ? key.toUpperCase() : code.slice(3);
}
