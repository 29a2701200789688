/** A crash, a ram, a slide, an overtake or a finish, drawn where it happens. */

import { svg } from "../lib/dom.js";
import { _ } from "../lib/words.js";
import { atScreenSize } from "./pencil.js";

/** @import { TurnView } from "views" */
/** @import { Spot } from "../lib/geometry.js" */
/** @import { Effect } from "./types.js" */

const LINGER_MS = 1300;

/** @param {TurnView} turn @returns {Effect | null} */
export function effectOf({ crashed, event, slid }) {
  if (crashed) return "crash";
  if (event === "rammed") return "ram";
  if (event === "finished") return "finish";
  return slid ? "slide" : null;
}

/** @param {number} spikes @param {number} outer @param {number} inner */
export function starPoints(spikes, outer, inner) {
  const corner = (/** @type {unknown} */ _each, /** @type {number} */ step) => {
    const radius = step % 2 ? inner : outer;
    const angle = (Math.PI * step) / spikes;
    return `${(radius * Math.sin(angle)).toFixed(3)},${(radius * Math.cos(angle)).toFixed(3)}`;
  };
  return Array.from({ length: 2 * spikes }, corner).join(" ");
}

/** In pixels, so that it is as easy to see at any zoom. @param {Effect} effect @param {Spot} at @param {"pop" | "still"} motion */
export function drawEffect(effect, at, motion) {
  const words = {
    crash: _("Bang!"),
    ram: _("Bump!"),
    slide: _("Whee!"),
    overtake: _("Overtake!"),
    finish: _("Finish!"),
  };
  const shapes = {
    crash: () => svg("polygon", { points: starPoints(9, 34, 17) }),
    ram: () => svg("polygon", { points: starPoints(14, 28, 21) }),
    slide: () => svg("path", { d: "M-34 22q8-9 17 0t17 0 17 0 17 0M-26 32q8-9 17 0t17 0 17 0" }),
    overtake: () => svg("path", { d: "M24 6l9-9 9 9M24 17l9-9 9 9" }),
    finish: () => svg("polygon", { points: starPoints(5, -26, -12) }),
  };
  const drawing = svg(
    "g",
    { class: motion },
    shapes[effect](),
    svg("text", { y: -32 }, words[effect]),
  );
  return atScreenSize(at, `effect ${effect}`, drawing);
}

/** @param {SVGElement} layer @param {Effect} effect @param {Spot} at */
export function showEffect(layer, effect, at) {
  const element = drawEffect(effect, at, "pop");
  layer.append(element);
  setTimeout(() => element.remove(), LINGER_MS);
}
