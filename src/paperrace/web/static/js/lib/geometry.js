/** Small sums on places and moves. They are in cells, with y up. */

/** @typedef {[number, number]} Spot */

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/** @param {number[]} a @param {number[]} b */
export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** @param {Spot} a @param {Spot} b @param {number} share @returns {Spot} */
export function between(a, b, share) {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
}

/** @template T @param {Iterable<T>} items @param {(item: T) => number} cost @returns {T | undefined} */
export function cheapest(items, cost) {
  return [...items].filter((item) => cost(item) < Infinity).sort((a, b) => cost(a) - cost(b))[0];
}

/** @param {Spot} move */
export function speedOf([dx, dy]) {
  return Math.max(Math.abs(dx), Math.abs(dy));
}

/** Where a car is at a time, given where it is after each round. @param {Spot[]} path @param {number} time */
export function placeAt(path, time) {
  const round = Math.min(Math.floor(time), path.length - 1);
  return between(path[round], path[round + 1] ?? path[round], time - round);
}

/** @param {Spot} a @param {Spot} b @returns {Spot} */
export function plus(a, b) {
  return [a[0] + b[0], a[1] + b[1]];
}

/** @param {Spot} a @param {Spot} b @returns {Spot} */
export function minus(a, b) {
  return [a[0] - b[0], a[1] - b[1]];
}
