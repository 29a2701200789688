/** Pencil strokes, measured in cells. */

import { svg } from "../lib/dom.js";

/** @import { Spot } from "../lib/geometry.js" */

/** @param {string} d @param {string} stroke @param {number} width @param {object} [more] */
export function pencil(d, stroke, width, more = {}) {
  return svg("path", { class: "trail", d, stroke, "stroke-width": width, ...more });
}

/** @param {Spot[]} spots */
export function dotsPath(spots) {
  return spots.map((spot) => `M${spot}h0`).join("");
}

/** @param {Spot} spot @param {number} size */
export function crossPath([x, y], size) {
  return `M${x - size} ${y - size}l${2 * size} ${2 * size}m0 ${-2 * size}l${-2 * size} ${2 * size}`;
}

/** Something measured in pixels, with y down, at a place on the sheet. @param {Spot} at @param {string} name @param {SVGElement[]} children */
export function atScreenSize(at, name, ...children) {
  return svg(
    "g",
    { class: name, transform: `translate(${at})` },
    svg("g", { class: "in-pixels" }, ...children),
  );
}

/** @param {Spot} way */
export function degreesOf([dx, dy]) {
  return (Math.atan2(dy, dx) * 180) / Math.PI;
}
