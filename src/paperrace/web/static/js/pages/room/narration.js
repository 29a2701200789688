/** The race in words. */

import { keysText } from "../../components/co-driver.js";
import { overPar } from "../../components/scores.js";
import { names, way } from "../../components/target-words.js";
import { speedOf } from "../../lib/geometry.js";
import { coarsePointer } from "../../lib/media.js";
import { pageData } from "../../lib/page-data.js";
import { lengthText, pair, vectorMode } from "../../lib/vectors.js";
import { _, moves, plural } from "../../lib/words.js";

/** @import { RoomView, SeatView, TurnView } from "views" */
/** @import { Connection } from "./connection.js" */

/** @param {RoomView} view @param {number} index */
function describeMissed(view, index) {
  const { car, to_miss: left } = view.turns[index];
  const values = { name: view.seats[car].name };
  const cause = view.turns.findLast(
    (turn, at) => at < index && turn.car === car && turn.event !== "missed",
  );
  if (cause?.event === "rammed") return _("{name} missed a turn for ramming.", values);
  const missing = _("{name} missed a turn after the crash.", values);
  if (left)
    return `${missing} ${plural("{n} more turn to miss.", "{n} more turns to miss.", left)}`;
  const count = cause?.to_miss ?? 1;
  if (count < 2) return missing;
  return plural(
    "{name} has missed {n} turn after the crash.",
    "{name} has missed {n} turns after the crash.",
    count,
    values,
  );
}

/** @param {RoomView} view @param {number} index */
export function describeTurn(view, index) {
  const { car, round, event, move, hit, to_miss: left } = view.turns[index];
  const values = {
    name: view.seats[car].name,
    speed: speedOf(move),
    way: way(move),
    others: names(view, hit),
    moves: moves(round),
  };
  if (event === "missed") return describeMissed(view, index);
  /** @type {Record<string, string>} */
  const crashes = {
    "move-start": _("{name} crashes at speed {speed} and goes back a move.", values),
    start: _("{name} crashes at speed {speed} and goes back to the start.", values),
  };
  const crash =
    crashes[pageData().rules.restart] ?? _("{name} crashes at speed {speed} and stops.", values);
  return {
    moved: _("{name}: {way}.", values),
    finished: _("{name} finishes in {moves}!", values),
    crashed:
      left > 1
        ? `${crash} ${plural("That costs {n} turn.", "That costs {n} turns.", left)}`
        : crash,
    "crashed-out": _("{name} crashes at speed {speed} and is out.", values),
    rammed: _("{name} rams {others} and stops.", values),
    retired: _("{name} retires.", values),
  }[event];
}

/** @param {RoomView} view */
function isBoxedIn({ blocked, targets }) {
  return blocked.length > 0 && targets.length === 1 && String(targets[0].move) === "0,0";
}

/** @param {boolean} isSpoken */
function howToBegin(isSpoken) {
  if (vectorMode() === "typed") return _("Type the acceleration: x to the right, y up. Then Go!");
  if (isSpoken) return keysText(pageData().rules.movement !== "compass");
  return coarsePointer()
    ? _("Follow the arrows: tap a ring, then Go!")
    : _("Follow the arrows: click a ring to drive there.");
}

/**
 * Why the car to move has the choices that it has.
 * @param {RoomView} view @param {boolean} [isSpoken] To someone who cannot see the arrows.
 */
export function situation(view, isSpoken = false) {
  const arrows = isSpoken ? "" : ` ${_("Follow the arrows.")}`;
  const car = view.cars[view.active ?? 0];
  if (car.was_hit) return _("Rammed: this move must be just one cell.");
  if (isBoxedIn(view)) return _("Another car is in the way, so you must stop.");
  if (car.sliding) return _("On oil: the last move must be repeated.");
  if (view.targets.every(({ crashed }) => crashed))
    return view.blocked.length
      ? _("Another car is in the way, and every other move crashes.")
      : _("Too fast: every move crashes.");
  const { checkpoint } = view;
  if (checkpoint?.missed)
    return _("You have missed checkpoint {n}. Go back and cross it.", { n: checkpoint.number });
  if (view.run_up && view.help !== "rails")
    return _("A good run-up! Cross the start line at speed.");
  if (car.wrong_way && !isSpoken) return _("You are behind the start line.") + arrows;
  if (view.round === 1) return howToBegin(isSpoken);
  if (view.blocked.length && vectorMode() === "off" && !checkpoint && !isSpoken)
    return _("Your speed is {speed}. Another car is in the way of the moves with a red sign.", {
      speed: car.speed,
    });
  if (car.speed === pageData().rules.max_speed && vectorMode() === "off" && !checkpoint)
    return _("Your speed is {speed}, which is the top speed.", { speed: car.speed });
  const values = { speed: car.speed, length: lengthText(car.velocity), point: pair(car.position) };
  const moving =
    vectorMode() === "off"
      ? _("Your speed is {speed}.", values)
      : _("You are at {point}. Speed {speed}, true length {length}.", values);
  const pace = car.speed ? moving : _("Standing.") + arrows;
  const behind = car.wrong_way && _("You are behind the start line.");
  const next = checkpoint && _("Next: checkpoint {n}.", { n: checkpoint.number });
  return [pace, behind, next].filter(Boolean).join(" ");
}

/** @param {RoomView} view @param {number} index */
function againstPar(view, index) {
  const over = (view.cars[index].finished_in ?? 0) - (view.par ?? 0);
  const crashes = view.turns.filter(({ car, crashed }) => car === index && crashed).length;
  if (view.par === null) return "";
  const score = overPar(over);
  if (over < 0) {
    /** @type {Record<string, string>} */
    const reasons = {
      crash: _("thanks to a crash"),
      ram: _("thanks to ramming"),
      rammed: _("thanks to being rammed"),
      blocked: _("thanks to being blocked"),
      line: _("thanks to being blocked"),
    };
    return [score, reasons[view.cars[index].shortcut ?? ""]].filter(Boolean).join(", ");
  }
  return crashes ? `${score}, ${plural("{n} crash", "{n} crashes", crashes)}` : score;
}

/** A car's line in the standings. @param {RoomView} view @param {number} index */
export function standing(view, index) {
  const car = view.cars[index];
  if (car.finished_in)
    return [moves(car.finished_in), againstPar(view, index)].filter(Boolean).join(" · ");
  if (car.status === "out") {
    return view.turns.some((turn) => turn.car === index && turn.event === "retired")
      ? _("retired")
      : _("crashed out");
  }
  if (view.seats[index].retiring) return _("retired");
  return [
    pageData().rules.laps > 1 &&
      _("lap {lap} of {laps}", { lap: car.lap, laps: pageData().rules.laps }),
    _("speed {speed}", { speed: car.speed }),
    car.turns_to_miss && plural("will miss {n} turn", "will miss {n} turns", car.turns_to_miss),
    car.was_hit && _("was rammed"),
    car.sliding && _("on oil"),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {TurnView} turn */
export function isNews(turn) {
  return turn.event !== "moved";
}

/** @param {Connection} room @param {SeatView} seat */
export function whoDrives(room, seat) {
  const { online, present } = room.view;
  if (seat.bot) return seat.owner ? _("a bot is standing in") : _("bot");
  if (!online) return "";
  if (!seat.owner) return _("has left");
  if (seat.owner === room.me) return _("on this device");
  return present.includes(seat.owner) ? "" : _("away");
}

/** @param {string} headline */
export function asSentence(headline) {
  return headline.replace(/[^!.]$/, "$&.");
}
