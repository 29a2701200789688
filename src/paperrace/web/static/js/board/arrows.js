/** A move as a sum of arrows: the last move again, the change, and the new move. */

import { svg } from "../lib/dom.js";
import { between, distance, minus, plus } from "../lib/geometry.js";
import { pair } from "../lib/vectors.js";
import { atScreenSize, degreesOf } from "./pencil.js";

/** @import { Spot } from "../lib/geometry.js" */

const HEAD = 0.42;
const LABEL_PIXELS = { across: 27, up: 13 };

/**
 * @param {string} name Its class, which gives its colour.
 * @param {Spot} from @param {Spot} to
 * @param {Spot} away Its label goes on the other side from this place.
 * @param {1 | -1} side Or on this one, if the place is in line with the arrow.
 */
function arrow(name, from, to, away, side) {
  const length = distance(from, to);
  if (!length) return [];
  const way = minus(to, from);
  const [x, y] = minus(away, from);
  const sign = Math.sign(way[1] * x - way[0] * y) || side;
  const shift = [-way[1] * LABEL_PIXELS.across, -way[0] * LABEL_PIXELS.up].map(
    (each) => (sign * each * 1.25) / length,
  );
  const outline = `M0 -.05H${length - HEAD}v-.13L${length} 0l${-HEAD} .18v-.13H0Z`;
  // Three labels would not fit beside short arrows, and the panel has them all.
  const text = length >= 2 || name === "change" ? pair(way) : "";
  const label = svg("text", { x: shift[0], y: shift[1] + 5 }, text);
  return [
    svg(
      "g",
      { class: `arrow ${name}` },
      svg("path", { d: outline, transform: `translate(${from}) rotate(${degreesOf(way)})` }),
      atScreenSize(between(from, to, 0.5), "label", label),
    ),
  ];
}

/** @param {Spot} from @param {Spot} lastMove @param {Spot} [to] The ring that is pointed at. */
export function drawArrows(from, lastMove, to) {
  const coasted = plus(from, lastMove);
  if (!to) return arrow("velocity", from, coasted, from, 1);
  return [
    ...arrow("sum", from, to, coasted, -1),
    ...arrow("velocity", from, coasted, to, 1),
    ...arrow("change", coasted, to, from, 1),
  ];
}

/** The grid point under the mouse, with its coordinates. @param {Spot | null} point */
export function drawPointer(point) {
  if (!point) return [];
  const parts = [svg("circle", { r: 5 }), svg("text", { y: -14 }, pair(point))];
  return [atScreenSize(point, "arrow change", ...parts)];
}
