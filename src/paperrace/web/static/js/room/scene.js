/** Cars and their pencil trails, at any moment of the race. */

import { calm, find, svg } from "../page.js";
import { clamp } from "../camera.js";
import { colour, tokenShape } from "../tokens.js";

/** @import { Spot, Turn, View } from "./types.js" */

const MOVE_MS = 190;
const LONGEST_CATCH_UP_MS = 1400;
let frame = 0;

/** @param {Spot} spot @param {number} size */
export function crossPath([x, y], size) {
  return `M${x - size} ${y - size}l${2 * size} ${2 * size}m0 ${-2 * size}l${-2 * size} ${2 * size}`;
}

/** @param {string} d @param {string} stroke @param {number} width @param {object} [more] */
export function pencil(d, stroke, width, more = {}) {
  return svg("path", { class: "trail", d, stroke, "stroke-width": width, ...more });
}

/**
 * @param {View} view
 * @param {(turn: Turn, index: number) => number} shareOf How much of each turn has been driven.
 * @param {number | null} [alone] The one car to show clearly.
 */
export function drawScene(view, shareOf = () => 1, alone = null) {
  cancelAnimationFrame(frame);
  const cars = view.starts.map((start) => ({
    at: start,
    line: "",
    dots: "",
    marks: "",
    rams: "",
    gone: false,
  }));
  view.turns.forEach((turn, index) => {
    const [number, , event, origin, , stop, end] = turn;
    const [car, share] = [cars[number], clamp(shareOf(turn, index), 0, 1)];
    if (!share) return;
    /** @type {Spot} */
    const reached = [
      origin[0] + (stop[0] - origin[0]) * share,
      origin[1] + (stop[1] - origin[1]) * share,
    ];
    car.line += `M${origin}L${reached}`;
    car.dots += `M${origin}h0`;
    car.at = share < 1 ? reached : end;
    if (share < 1) return;
    if (event.startsWith("crashed")) car.marks += crossPath(stop, 0.3);
    if (event === "rammed")
      car.rams += `M${stop[0] - 0.6} ${stop[1]}a.6 .6 0 1 0 1.2 0a.6 .6 0 1 0-1.2 0`;
    car.gone = event === "crashed-out" || event === "retired";
  });

  const [trails, tokens, dots] = /** @type {SVGElement[][]} */ ([[], [], []]);
  cars.forEach((car, index) => {
    const { id } = view.seats[index];
    const faded = alone !== null && alone !== index;
    const strokes = [
      pencil(car.line, colour(id), 0.13, { opacity: 0.8 }),
      pencil(car.dots, colour(id), 0.3),
      pencil(car.marks, colour(id), 0.14),
      pencil(car.rams, colour(id), 0.16, { "stroke-dasharray": "0 .31" }),
    ];
    trails.push(svg("g", { opacity: faded ? 0.15 : 1 }, ...strokes));
    // Cars that share a point are fanned out a little, so that none is hidden.
    const shift =
      0.22 * cars.slice(0, index).filter((other) => String(other.at) === String(car.at)).length;
    const transform = `translate(${car.at[0] + shift} ${car.at[1] + shift}) scale(${index === view.active ? 1.3 : 1.1})`;
    tokens.push(svg("g", { transform, opacity: car.gone || faded ? 0.35 : 1 }, tokenShape(id)));
    dots.push(pencil(`M${car.at}h0`, colour(id), 6, { "vector-effect": "non-scaling-stroke" }));
  });
  find("#trails", SVGGElement).replaceChildren(...trails);
  find("#cars", SVGGElement).replaceChildren(...tokens);
  find("#minimap-cars", SVGGElement).replaceChildren(...dots);
}

/**
 * Drive the turns after the first `known`, one after another.
 * @param {View} view
 * @param {number} known
 * @param {(driven: number) => void} progress Told how many turns are on show.
 * @param {() => void} done
 */
export function animateScene(view, known, progress, done) {
  const count = view.turns.length - known;
  const duration =
    calm.matches || document.hidden || count <= 0
      ? 0
      : Math.min(count * MOVE_MS, LONGEST_CATCH_UP_MS);
  const began = performance.now();
  const step = () => {
    const share = duration ? Math.min((performance.now() - began) / duration, 1) : 1;
    const driven = share < 1 ? known + count * share : view.turns.length;
    drawScene(view, (_turn, index) => driven - index);
    progress(driven);
    if (share < 1) frame = requestAnimationFrame(step);
    else done();
  };
  step();
}
