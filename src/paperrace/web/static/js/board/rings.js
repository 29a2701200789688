/** How the choices look: a ring for each, a preview of one, and the way to drive. */

import { colour } from "../components/cars.js";
import { svg } from "../lib/dom.js";
import { between, distance, minus, plus } from "../lib/geometry.js";
import { crossPath, degreesOf, dotsPath, pencil } from "./pencil.js";

/** @import { TargetView } from "views" */
/** @import { Spot } from "../lib/geometry.js" */
/** @import { Offer } from "./types.js" */

const CHEVRON_SPACING = 3;

/** The least distance between two targets, in cells, up to 2. @param {TargetView[]} targets */
export function spacingOf(targets) {
  const gaps = targets.flatMap((a, index) =>
    targets.slice(0, index).map((b) => distance(a.to, b.to)),
  );
  return Math.min(2, ...gaps);
}

/** The moves that a driver is likely to want. @param {TargetView} target */
export function isGood({ crashed, barred }) {
  return !crashed && !barred;
}

/** @param {TargetView} target */
function signOf(target) {
  if (target.crashed) return crossPath([0, 0], target.event === "crashed" ? 0.1 : 0.14);
  if (target.barred) return "M-.13 0h.26";
  if (target.hit.length) return "M-.3 .17l.2-.17-.2-.17M.3 .17l-.2-.17.2-.17";
  if (target.doomed || target.slip) return "M0 .19v-.2m0-.17v0";
  return target.event === "finished" ? "M-.17 0l.11-.13.24.28" : "";
}

/** A move behind guard rails is drawn, but is no target. @param {TargetView} target @param {number} reach The radius that takes a tap. */
export function drawRing(target, reach) {
  const kind = target.crashed ? "crash" : target.event;
  return svg(
    "g",
    {
      class: target.barred
        ? "barred"
        : `target ${kind} ${target.doomed || target.slip ? "doomed" : ""}`,
      transform: `translate(${target.to})`,
      "data-move": target.move?.join(),
      "data-to": target.to.join(),
    },
    svg("circle", { r: reach, fill: "transparent" }),
    svg("circle", { class: "halo", r: 0.52 }),
    svg("circle", { class: "ring", r: 0.37 }),
    svg("path", { class: "sign", d: signOf(target) }),
  );
}

/** What makes rings stand out from the road. It lies under the cars, which stay in sight. @param {TargetView[]} targets */
export function drawPads(targets) {
  const places = targets.filter(isGood).map(({ to }) => to);
  return pencil(dotsPath(places), "var(--card)", 0.74, { opacity: 0.7, class: "trail pads" });
}

/** A no-entry sign where another car rules a move out. @param {Offer} offer */
export function drawBlocked({ from, blocked = [] }) {
  return blocked.map((move) =>
    svg(
      "g",
      { transform: `translate(${plus(from ?? [0, 0], move)})` },
      svg("circle", { r: 0.24, fill: "#c62828", stroke: "#fff", "stroke-width": 0.05 }),
      pencil("M-.12 0h.24", "#fff", 0.08),
    ),
  );
}

/** The move's line, and the choices that would follow. @param {Offer} offer @param {TargetView} target */
export function drawPreview({ from, style }, { stop, next, crashed }) {
  if (!from) return [];
  const ink = colour(style);
  return [
    pencil(`M${from}L${stop}`, ink, 0.14, { "stroke-dasharray": ".2 .24" }),
    pencil(dotsPath(next), ink, 0.3, { opacity: 0.3, "data-next": next.length }),
    ...(crashed ? [pencil(crossPath(stop, 0.35), "var(--ink)", 0.16)] : []),
  ];
}

/** Chevrons down the middle of the road ahead. @param {Spot[]} road */
export function drawWay(road) {
  const chevrons = [];
  for (let index = 2; index < road.length - 1; index += CHEVRON_SPACING) {
    const before = road[index - 2];
    const after = road[Math.min(index + 2, road.length - 1)];
    const at = between(between(before, after, 0.5), road[index], 0.5);
    const angle = degreesOf(minus(after, before));
    const transform = `translate(${at}) rotate(${angle})`;
    chevrons.push(pencil("M-.3 .6L.3 0L-.3-.6", "#ffc933", 0.3, { transform, opacity: 0.75 }));
  }
  return chevrons;
}

/** A glow along the checkpoint that must be crossed next. @param {Spot[] | undefined} gate */
export function drawCheckpoint(gate) {
  return gate ? [svg("path", { class: "next-checkpoint", d: `M${gate.join("L")}` })] : [];
}
