/** A move, and what it leads to, in words. */

import { speedOf } from "../lib/geometry.js";
import { lengthText, pair, vectorMode } from "../lib/vectors.js";
import { _, plural } from "../lib/words.js";

/** @import { TargetView } from "views" */
/** @import { Spot } from "../lib/geometry.js" */

/** @param {Spot} move */
export function way([dx, dy]) {
  if (vectorMode() !== "off") return pair([dx, dy]);
  const across = dx > 0 ? _("{n} to the right", { n: dx }) : _("{n} to the left", { n: -dx });
  const up = dy > 0 ? _("{n} up", { n: dy }) : _("{n} down", { n: -dy });
  return [dx && across, dy && up].filter(Boolean).join(", ") || _("stand still");
}

/** @param {{seats: {name: string}[]}} view @param {number[]} cars */
export function names(view, cars) {
  return cars.map((car) => view.seats[car].name).join(", ");
}

/** @param {TargetView} target */
function crashWords({ restart = "last-point", to_miss: missed = 0 }) {
  const where = {
    "last-point": !missed && _("You will stop."),
    "move-start": _("You will stop where you are now."),
    start: _("You will go back to the start."),
  };
  return [
    _("Crash!"),
    where[restart],
    missed === 1 && _("You will miss a turn."),
    missed > 1 && plural("You will miss {n} turn.", "You will miss {n} turns.", missed),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {TargetView} target */
function slipWords({ slip }) {
  if (!slip) return "";
  const [kind, n] = slip;
  return kind === "misses"
    ? _("You will miss checkpoint {n}.", { n })
    : _("You will have to cross checkpoint {n} again.", { n });
}

/** @param {TargetView} target */
function whyBarred(target) {
  if (target.crashed || target.doomed) return _("It would end in a crash.");
  if (target.hit.length) return _("It would ram a car.");
  return slipWords(target) || _("It goes the wrong way.");
}

/** What the eye sees at once, so only a screen reader says it. @param {TargetView} target */
export function gainText({ gain }) {
  if (typeof gain !== "number") return "";
  if (gain > 0) return plural("Gains {n} cell.", "Gains {n} cells.", gain);
  return gain ? plural("Loses {n} cell.", "Loses {n} cells.", -gain) : _("Gains no ground.");
}

/** Likewise. @param {TargetView} start @param {TargetView[]} starts @param {Spot} heading */
export function gridPlaceText(start, starts, [dx, dy]) {
  const along = (/** @type {TargetView} */ { to }) => to[0] * Math.sign(dx) + to[1] * Math.sign(dy);
  const leftward = (/** @type {TargetView} */ { to }) => to[1] * dx - to[0] * dy;
  const row = starts.filter((each) => along(each) === along(start));
  return _("Row {row}, place {n} of {count} from the driver’s left.", {
    row: new Set(starts.map(along).filter((each) => each >= along(start))).size,
    n: row.filter((each) => leftward(each) >= leftward(start)).length,
    count: row.length,
  });
}

/** What a target leads to. @param {{seats: {name: string}[]}} view @param {TargetView} target */
export function describeTarget(view, target) {
  if (!target.move) return _("Start at {x}, {y}.", { x: target.to[0], y: target.to[1] });
  if (target.barred) return `${_("The guard rails stop that move.")} ${whyBarred(target)}`;
  const speed = speedOf(target.move);
  const values = {
    speed,
    way: way(target.move),
    length: lengthText(target.move),
    point: pair(target.to),
  };
  const moving =
    vectorMode() === "off"
      ? _("Speed {speed}: {way}.", values)
      : _("Move {way} to {point}. Speed {speed}, true length {length}.", values);
  const move = speed ? moving : _("Stand still.");
  /** @type {Record<string, string>} */
  const results = {
    finished: _("Finish!"),
    crashed: crashWords(target),
    "crashed-out": _("Crash! You will be out."),
    rammed: _("You will ram {others} and miss a turn.", { others: names(view, target.hit) }),
  };
  const warning = target.doomed
    ? _("After this, a crash cannot be avoided.")
    : target.oil && _("Oil: you will have to repeat this move.");
  return [move, results[target.event] ?? warning, slipWords(target)].filter(Boolean).join(" ");
}
