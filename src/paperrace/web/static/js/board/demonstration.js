/** What a board shows in place of words. It all goes when the rings do. */

import { carShape } from "../components/cars.js";
import { find, svg } from "../lib/dom.js";
import { minus, plus, speedOf } from "../lib/geometry.js";
import { reducedMotion } from "../lib/media.js";
import { drawEffect } from "./effects.js";
import { atScreenSize, degreesOf, pencil } from "./pencil.js";

/** @import { Spot } from "../lib/geometry.js" */
/** @import { Offer } from "./types.js" */

const SLIDE = { wait: 350, slide: 750, spread: 400 };
const CRASH = { move: 550, bang: 900 };

/** @param {Spot} spot */
const shift = ([x, y]) => `translate(${x}px, ${y}px)`;

/**
 * With motion turned off, only where it ends is shown.
 * @param {Element} element @param {PropertyIndexedKeyframes} frames @param {number} delay @param {number} duration
 */
function animate(element, frames, delay, duration) {
  const timing = reducedMotion() ? {} : { delay, duration, easing: "ease-in-out" };
  return element.animate(frames, { ...timing, fill: "both" });
}

/** Each part returns how many milliseconds it takes. @param {HTMLElement} board */
export function createDemonstration(board) {
  const rings = find(".targets-layer", SVGGElement, board);
  /** @param {SVGElement} drawing */
  const add = (drawing) =>
    rings.append(svg("g", { class: "demonstration", "aria-hidden": "true" }, drawing));

  return {
    /** A copy of the last move slides on from the car, and the rings spread out from its tip. @param {Offer} offer */
    slideLastMove({ from, lastMove }) {
      if (!from || !speedOf(lastMove)) return 0;
      const length = Math.hypot(...lastMove);
      const shape = `M0 0H${length}m-.34 .24l.34-.24-.34-.24`;
      const turned = { transform: `rotate(${degreesOf(lastMove)})` };
      const arrow = svg(
        "g",
        { class: "slide" },
        pencil(shape, "var(--card)", 0.3, turned),
        pencil(shape, "var(--ink)", 0.15, turned),
      );
      const [x, y] = plus(from, lastMove);
      for (const ring of rings.querySelectorAll(".target")) {
        const [toX, toY] = String(ring.getAttribute("data-to")).split(",").map(Number);
        const frames = {
          transform: [`${shift([x, y])} scale(0)`, `${shift([toX, toY])} scale(1)`],
        };
        animate(ring, frames, SLIDE.wait + SLIDE.slide, SLIDE.spread);
      }
      const pads = find(".pads", SVGElement, board);
      animate(pads, { visibility: ["hidden", "visible"] }, SLIDE.wait + SLIDE.slide, SLIDE.spread);
      add(arrow);
      const frames = { transform: [shift(minus(from, lastMove)), shift(from)] };
      animate(arrow, frames, SLIDE.wait, SLIDE.slide);
      return SLIDE.wait + SLIDE.slide + SLIDE.spread;
    },

    /** A pale car drives along a line that ends at the edge. @param {Spot[]} line @param {number} style @param {number} delay */
    crash(line, style, delay) {
      const [before, end] = line.slice(-2);
      const driving = CRASH.move * (line.length - 1);
      const turned = { transform: `rotate(${degreesOf(minus(end, before))})` };
      const car = svg("g", { opacity: 0.55 }, svg("g", turned, carShape(style)));
      const trail = pencil(`M${line.join("L")}`, "var(--soft)", 0.08, {
        "stroke-dasharray": ".15 .25",
      });
      const bang = svg("g", {}, trail, drawEffect("crash", end, "still"));
      const whole = svg("g", { class: "shown-crash" }, car, bang);
      add(whole);
      animate(whole, { opacity: [0, 1] }, delay, 1);
      animate(car, { transform: line.map(shift) }, delay, driving);
      animate(bang, { opacity: [0, 1] }, delay + driving, 1);
      // It would hide the rings.
      whole.animate({ opacity: 0 }, { delay: delay + driving + 3 * CRASH.bang, fill: "forwards" });
      return driving + CRASH.bang;
    },

    /** @param {Spot} at @param {number} delay */
    tap(at, delay) {
      const hand = atScreenSize(at, "hand-on-ring", svg("use", { class: "hand", href: "#hand" }));
      add(hand);
      // Waiting is no motion, so it is kept.
      hand.animate({ opacity: [0, 1] }, { delay, fill: "both" });
    },
  };
}
