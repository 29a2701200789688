/** Numbered axes along the board's left and bottom edges. They follow the camera. */

import { svg } from "../lib/dom.js";
import { numberText } from "../lib/words.js";

/** @import { Camera } from "./camera.js" */

/** In pixels. The style sheet makes the board smaller by as much. */
const LEFT = 26;
const BOTTOM = 20;
const STEPS = [1, 2, 5, 10, 20, 50, 100];

/** The multiples of a step, from one value to another. @param {number} low @param {number} high @param {number} least */
function marks(low, high, least) {
  const step = STEPS.find((each) => each >= least) ?? 200;
  const first = Math.ceil(low / step);
  const length = Math.floor(high / step) - first + 1;
  return Array.from({ length }, (_each, index) => (first + index) * step);
}

/** @param {Camera} camera @returns {(shown: boolean) => void} */
export function createAxes(camera) {
  const layer = svg("svg", { class: "axes", "aria-hidden": "true" });

  function draw() {
    if (!layer.isConnected) return;
    const [inner, base] = camera.pixels;
    const [width, height] = [LEFT + inner, base + BOTTOM];
    const { x, y, scale } = camera.shot;
    const across = (/** @type {number} */ value) => LEFT + inner / 2 + (value - x) * scale;
    const down = (/** @type {number} */ value) => base / 2 - (value - y) * scale;
    const [halfWidth, halfHeight] = [inner / 2 / scale, base / 2 / scale];
    const xs = marks(x - halfWidth, x + halfWidth - 24 / scale, 22 / scale);
    const ys = marks(y - halfHeight, y + halfHeight - 24 / scale, 15 / scale);
    const ticks = [
      ...xs.map((value) => `M${across(value)} ${base}v-4`),
      ...ys.map((value) => `M${LEFT} ${down(value)}h4`),
    ];
    layer.replaceChildren(
      svg("path", { class: "band", d: `M0 0H${LEFT}V${base}H${width}V${height}H0Z` }),
      svg("path", { class: "line", d: `M${LEFT} 0V${base}H${width}${ticks.join("")}` }),
      ...xs.map((value) => svg("text", { x: across(value), y: height - 6 }, numberText(value))),
      ...ys.map((value) => svg("text", { x: LEFT / 2, y: down(value) + 4 }, numberText(value))),
      svg("text", { class: "name", x: width - 8, y: height - 5 }, "x"),
      svg("text", { class: "name", x: LEFT / 2, y: 12 }, "y"),
    );
  }

  camera.addEventListener("moved", draw);
  return (shown) => {
    if (shown) camera.board.after(layer);
    else layer.remove();
    camera.board.parentElement?.classList.toggle("with-axes", shown);
    draw();
  };
}
