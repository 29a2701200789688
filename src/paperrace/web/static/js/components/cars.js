/** Each car's colour and drawing. The drawings are the server's, put in the page once. */

import { svg } from "../lib/dom.js";
import { pageData } from "../lib/page-data.js";

/** @param {number} style @returns {string} */
export function pencilColour(style) {
  const { colours } = pageData();
  return colours[style % colours.length];
}

/** In the dark it is chalk. @param {number} style */
export function colour(style) {
  return `var(--car-${style % pageData().colours.length}, ${pencilColour(style)})`;
}

/** In cells, facing right. @param {number} style */
export function carShape(style) {
  return svg("use", { href: `#car-${style % pageData().colours.length}` });
}

/** @param {number} style */
export function carIcon(style) {
  return svg(
    "svg",
    { class: "car", viewBox: "-1 -.62 2 1.24", "aria-hidden": "true" },
    carShape(style),
  );
}
