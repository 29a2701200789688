/** Cars and their pencil trails, at any moment of a race. */

import { carShape, colour } from "../components/cars.js";
import { svg } from "../lib/dom.js";
import { between, clamp, distance, minus, placeAt, speedOf } from "../lib/geometry.js";
import { crossPath, degreesOf, pencil } from "./pencil.js";

/** @import { TurnView } from "views" */
/** @import { Spot } from "../lib/geometry.js" */
/** @import { Scene } from "./types.js" */

const MOST_FANNED = 4;

/** @param {Spot[]} path @param {number} time In rounds. @param {Spot} heading @param {number} style */
function drawGhost(path, time, heading, style) {
  const passed = [...path.slice(0, Math.ceil(time)), placeAt(path, time)];
  const at = passed[passed.length - 1];
  const from = passed.findLast((spot) => distance(spot, at) > 0);
  const angle = degreesOf(from ? minus(at, from) : heading);
  return svg(
    "g",
    { class: "ghost" },
    pencil(`M${passed.join("L")}`, "var(--soft)", 0.09, { "stroke-dasharray": ".2 .25" }),
    svg("g", { transform: `translate(${at}) rotate(${angle})` }, carShape(style)),
  );
}

/** @param {Scene} scene @param {Spot} heading @param {(turn: TurnView, index: number) => number} shareOf */
function drivenCars(scene, heading, shareOf) {
  const cars = scene.cars.map(({ style, start }) => ({
    style,
    at: start,
    heading,
    skids: "",
    line: "",
    dots: "",
    crashes: "",
    rams: "",
    gone: false,
  }));
  scene.turns.forEach((turn, index) => {
    const { origin, stop, event } = turn;
    const car = cars[turn.car];
    const share = clamp(shareOf(turn, index), 0, 1);
    if (!share) return;
    const reached = between(origin, stop, share);
    car.line += `M${origin}L${reached}`;
    car.dots += `M${origin}h0`;
    car.at = share < 1 ? reached : turn.end;
    if (speedOf(turn.move)) car.heading = turn.move;
    if (turn.slid) car.skids += `M${origin}L${reached}`;
    if (share < 1) return;
    if (turn.crashed) car.crashes += crossPath(stop, 0.3);
    if (event === "rammed")
      car.rams += `M${stop[0] - 0.6} ${stop[1]}a.6 .6 0 1 0 1.2 0a.6 .6 0 1 0-1.2 0`;
    car.gone = event === "crashed-out" || event === "retired";
  });
  return cars;
}

/**
 * Returns where each car is.
 * @param {{trails: SVGElement, cars: SVGElement}} layers
 * @param {Scene} scene
 * @param {Spot} heading The way that cars face at the start.
 * @param {(turn: TurnView, index: number) => number} shareOf
 * @param {number | null} alone
 */
export function drawScene(layers, scene, heading, shareOf, alone) {
  const cars = drivenCars(scene, heading, shareOf);
  const isFaded = (/** @type {number} */ index) => alone !== null && alone !== index;
  // The more cars there are, the lighter each must be for the picture to be read.
  const faint = Math.min(0.35, 1 / Math.sqrt(cars.length));
  const trails = cars.map((car, index) => {
    const ink = colour(car.style);
    return svg(
      "g",
      { opacity: isFaded(index) ? faint / 2 : Math.min(1, 4 * faint) },
      pencil(car.skids, "var(--oil)", 0.45, { opacity: 0.3, "stroke-dasharray": ".05 .55" }),
      pencil(car.line, ink, 0.11, { opacity: 0.6 }),
      pencil(car.dots, ink, 0.22, { opacity: 0.85 }),
      pencil(car.crashes, ink, 0.14),
      pencil(car.rams, ink, 0.16, { "stroke-dasharray": "0 .31" }),
    );
  });
  /** @type {Map<string, number>} */
  const sharing = new Map();
  const drawings = cars.map((car, index) => {
    // Cars that share a point are fanned out a little, so that none is hidden.
    const under = sharing.get(String(car.at)) ?? 0;
    sharing.set(String(car.at), under + 1);
    const shift = 0.22 * (under % MOST_FANNED);
    const size = index === scene.active ? 1.05 : 0.9;
    const transform = `translate(${car.at[0] + shift} ${car.at[1] + shift}) rotate(${degreesOf(car.heading)}) scale(${size})`;
    const opacity = isFaded(index) ? faint : car.gone ? 0.35 : 1;
    return svg("g", { transform, opacity }, carShape(car.style));
  });
  const time = scene.turns.reduce((sum, turn, index) => sum + clamp(shareOf(turn, index), 0, 1), 0);
  const ghost =
    scene.ghost?.length && cars.length ? drawGhost(scene.ghost, time, heading, cars[0].style) : "";
  layers.trails.replaceChildren(ghost, ...trails);
  layers.cars.replaceChildren(...drawings);
  // In a crowd, the car whose turn it is lies on top.
  layers.cars.append(...drawings.filter((_each, index) => index === scene.active));
  return cars;
}
