/** The moves that cost time: in words, and priced on the board beside a fastest line. */

import { html, svg } from "../lib/dom.js";
import { between, distance } from "../lib/geometry.js";
import { _ } from "../lib/words.js";
import { atScreenSize, dotsPath, pencil } from "./pencil.js";

/** @import { Loss } from "views" */
/** @import { Spot } from "../lib/geometry.js" */

const MARK_PIXELS = 27;

/** @param {Loss} loss */
function price({ cost }) {
  return cost === null ? "×" : cost > 0 ? `+${cost}` : `−${-cost}`;
}

/** @param {Loss} loss */
function reason({ cause, round: n }) {
  /** @type {Record<string, string>} */
  const reasons = {
    start: _("A slower start point"),
    line: _("Round {n}: there was a faster move", { n }),
    crash: _("Round {n}: this move led to a crash", { n }),
    ram: _("Round {n}: rammed another car", { n }),
    rammed: _("Round {n}: was rammed", { n }),
    blocked: _("Round {n}: another car was in the way", { n }),
    out: _("Round {n}: no way to finish after this", { n }),
  };
  return reasons[cause];
}

/** Prices that would cover each other are set aside, on leaders. @param {Loss[]} losses @param {number} scale Pixels to a cell. */
function marks(losses, scale) {
  /** @type {Spot[]} */
  const taken = [];
  return losses.map((loss) => {
    const at = between(loss.origin, loss.end, 0.5);
    const places = Array.from({ length: 25 }, (_each, step) => {
      const reach = (Math.ceil(step / 6) * MARK_PIXELS) / scale;
      return /** @type {Spot} */ ([at[0] + reach * Math.cos(step), at[1] + reach * Math.sin(step)]);
    });
    const isFree = (/** @type {Spot} */ place) =>
      taken.every((other) => distance(place, other) * scale >= MARK_PIXELS - 1);
    const place = places.find(isFree) ?? at;
    taken.push(place);
    const badge = atScreenSize(
      place,
      "loss",
      svg("circle", { r: 13 }),
      svg("text", { y: 5 }, price(loss)),
    );
    return svg("g", {}, pencil(`M${at}L${place}`, "var(--ink)", 1.5 / scale), badge);
  });
}

/** @param {Loss} loss */
export function lossItem(loss) {
  return html("li", {}, html("b", {}, price(loss)), ` ${reason(loss)} `);
}

/** @param {Loss[]} losses @param {Spot[]} fastest @param {number} scale Pixels to a cell. */
export function drawLosses(losses, fastest, scale) {
  const costly = losses.map(({ origin, end }) => `M${origin}L${end}`).join("");
  const line = fastest.length ? `M${fastest.join("L")}` : "";
  const under = [
    pencil(costly, "#ffd23f", 0.7, { opacity: 0.75 }),
    pencil(line, "var(--ink)", 0.1, { "stroke-dasharray": ".25 .25" }),
    pencil(dotsPath(fastest), "var(--ink)", 0.28),
  ];
  return { under, over: marks(losses, scale) };
}
