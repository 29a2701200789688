/** Which part of the sheet an SVG shows. Places are in cells, with y up. */

import { clamp } from "../lib/geometry.js";
import { tween } from "./motion.js";

/** @import { Spot } from "../lib/geometry.js" */
/** @typedef {{x: number, y: number, scale: number}} Shot The middle, and pixels to a cell. */

const CLOSEST = 110;
const GLIDE_MS = 280;

export class Camera extends EventTarget {
  /** @param {SVGSVGElement} board @param {Spot} size */
  constructor(board, size) {
    super();
    this.board = board;
    this.size = size;
    this.shot = this.whole();
    /** Where it is going. */
    this.aim = this.shot;
    new ResizeObserver(() => this.dispatchEvent(new Event("resize"))).observe(board);
  }

  /** @returns {Spot} */
  get pixels() {
    const { width, height } = this.board.getBoundingClientRect();
    return [width || 1, height || 1];
  }

  /** What is in view, as an SVG's `viewBox`: y runs down. */
  get frame() {
    const { x, y, scale } = this.shot;
    const [width, height] = this.pixels.map((side) => side / scale);
    return { x: x - width / 2, y: -y - height / 2, width, height };
  }

  /** @returns {Shot} */
  whole() {
    const [width, height] = this.size;
    return this.around(
      [
        [0, 0],
        [width, height],
      ],
      0.4,
      CLOSEST,
    );
  }

  /**
   * A shot that holds some spots, at no more than a scale.
   * @param {Spot[]} spots
   * @param {number} margin
   * @param {number} most
   * @param {Spot} [lean] Spare room goes this way.
   * @returns {Shot}
   */
  around(spots, margin, most, lean = [0, 0]) {
    const pixels = this.pixels;
    const spans = [0, 1].map((axis) => {
      const values = spots.map((spot) => spot[axis]);
      return [Math.min(...values) - margin, Math.max(...values) + margin];
    });
    const scale = Math.min(most, ...spans.map(([low, high], axis) => pixels[axis] / (high - low)));
    const [x, y] = spans.map(([low, high], axis) => {
      const half = pixels[axis] / scale / 2;
      const onSheet = clamp(
        (low + high) / 2 + lean[axis],
        Math.min(half, this.size[axis] / 2),
        Math.max(this.size[axis] - half, this.size[axis] / 2),
      );
      // Only some of the spare room is used, so that nothing is pressed against the border.
      const spare = (half - (high - low) / 2) * 0.65;
      return clamp(onSheet, (low + high) / 2 - spare, (low + high) / 2 + spare);
    });
    return { x, y, scale };
  }

  /** @param {Shot} shot */
  cut(shot) {
    this.aim = shot;
    this.#frame(shot);
  }

  /** @param {Shot} shot */
  glideTo(shot) {
    const from = this.shot;
    this.aim = shot;
    return tween(GLIDE_MS, (share) => {
      if (this.aim !== shot) return false;
      const mix = (/** @type {keyof Shot} */ key) =>
        from[key] + (shot[key] - from[key]) * share * (2 - share);
      this.#frame({ x: mix("x"), y: mix("y"), scale: mix("scale") });
      return true;
    });
  }

  /** Whether a place is in view, by a margin in pixels. @param {Spot} spot @param {number} margin */
  sees(spot, margin) {
    const { x, y, scale } = this.shot;
    return [x, y].every(
      (middle, axis) => Math.abs(spot[axis] - middle) * scale <= this.pixels[axis] / 2 - margin,
    );
  }

  /** @param {Spot} client A place in the window. @returns {Spot} */
  spotAt([left, top]) {
    const box = this.board.getBoundingClientRect();
    const { x, y, scale } = this.shot;
    return [
      x + (left - box.left - box.width / 2) / scale,
      y - (top - box.top - box.height / 2) / scale,
    ];
  }

  /**
   * Zoom by a factor, and bring what was at one place in the window to another.
   * @param {number} factor @param {Spot} [from] @param {Spot} [to]
   */
  drag(factor, from, to = from) {
    const { x, y } = this.shot;
    const [held, now] = [from, to].map((client) => (client ? this.spotAt(client) : [x, y]));
    const scale = clamp(this.shot.scale * factor, this.whole().scale * 0.8, CLOSEST);
    const kept = this.shot.scale / scale;
    this.cut({
      x: clamp(held[0] - (now[0] - x) * kept, 0, this.size[0]),
      y: clamp(held[1] - (now[1] - y) * kept, 0, this.size[1]),
      scale,
    });
    if (kept !== 1) this.dispatchEvent(new Event("zoomed"));
  }

  /** @param {Shot} shot */
  #frame(shot) {
    this.shot = shot;
    const { x, y, width, height } = this.frame;
    this.board.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    this.board.style.setProperty("--pixel", String(1 / shot.scale));
    this.dispatchEvent(new Event("moved"));
  }
}
