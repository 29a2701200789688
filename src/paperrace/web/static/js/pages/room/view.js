/** A room as the server sends it, with a name for every field. */

import { vectorMode } from "../../lib/vectors.js";

/** @import { Offer, Scene, Target, Turn } from "../../board/types.js" */
/** @import { Help } from "../../components/players.js" */
/** @import { HelpUsed } from "../../components/scores.js" */
/** @import { Spot } from "../../lib/geometry.js" */
/** @import { VectorMode } from "../../lib/vectors.js" */

/** @typedef {{id: number, name: string, owner: string | null, bot: string | null, help: Help, used: HelpUsed, plan: boolean, retiring: boolean, timed_out: boolean}} Seat */
/** @typedef {{kind: "undo-refused" | "undo-lapsed" | "undo-moved-on" | "handed-over" | "removed" | "plan-dropped", name: string, to: string | null, revision: number}} Notice */
/** @typedef {{challenge: string, player: string, ghost: Spot[], review: boolean}} Attempt */
/** @typedef {"go" | "faster" | "brake" | "turn" | "brake-and-turn" | "coast" | "finish" | "too-fast"} Advice */

/**
 * @typedef {object} Car
 * @property {Spot} position
 * @property {Spot} velocity
 * @property {number} speed
 * @property {"racing" | "finished" | "out"} status
 * @property {number | null} place
 * @property {number | null} rank Its position now.
 * @property {string | null} shortcut The mishap by which it beat par.
 * @property {number | null} finished_in
 * @property {number} lap
 * @property {boolean} wrong_way
 * @property {boolean} misses_turn
 * @property {boolean} was_hit
 * @property {boolean} sliding
 */

/**
 * @typedef {object} View
 * @property {string} id
 * @property {number} revision
 * @property {"lobby" | "picking" | "racing" | "over"} phase
 * @property {string} setup
 * @property {string} host
 * @property {string} acting_host
 * @property {string[]} away Those who need no longer be waited for.
 * @property {boolean} slow It is meant to last days.
 * @property {boolean} may_not_fit
 * @property {boolean} full Its record can hold no more moves.
 * @property {Notice[]} notices
 * @property {{number: number, seat: number, emotion: string}[]} reactions
 * @property {boolean} online
 * @property {boolean} hints
 * @property {VectorMode} vectors
 * @property {number | null} timer
 * @property {number | null} deadline
 * @property {number | null} late
 * @property {number | null} par
 * @property {boolean} solvable
 * @property {Seat[]} seats
 * @property {string[]} present
 * @property {number | null} active
 * @property {number | null} next
 * @property {Help} help In force for the seat that is to move.
 * @property {number[]} score Each seat's wins in this room.
 * @property {Spot[]} road_ahead
 * @property {boolean} run_up
 * @property {{number: number, gate: Spot[], missed: boolean} | null} checkpoint The next, for the car to move.
 * @property {Attempt | null} attempt Set if the room is a try at a challenge.
 * @property {{name: string, path: Spot[]} | null} ghost A friend's drive, from a link.
 * @property {{advice: Advice, move: Spot} | null} tip
 * @property {Spot[]} starts
 * @property {{asker: string, waiting: string[], choices: number} | null} undo
 * @property {number} round
 * @property {Car[]} cars
 * @property {Turn[]} turns
 * @property {Target[]} targets
 */

/** @param {string} event */
export function isCrash(event) {
  return event === "crashed" || event === "crashed-out";
}

/** On the wire a turn is a list, since a long race has thousands. @param {any[]} list @param {boolean} slid @returns {Turn} */
export function readTurn([car, round, event, origin, move, stop, end, hit], slid) {
  return { car, round, event, crashed: isCrash(event), slid, origin, move, stop, end, hit };
}

/** @param {Target[]} targets */
export function readTargets(targets) {
  return targets.map((target) => ({ ...target, crashed: isCrash(target.event) }));
}

/** @param {any} wire @param {View["turns"]} known They stand in for those left out. @returns {View} */
export function readView(wire, known) {
  const slides = new Set(wire.slides);
  return {
    ...wire,
    turns: [
      ...known.slice(0, wire.first_turn),
      ...wire.turns.map((/** @type {any[]} */ list, /** @type {number} */ index) =>
        readTurn(list, slides.has(wire.first_turn + index)),
      ),
    ],
    targets: readTargets(wire.targets),
  };
}

/** @param {View} view @returns {Scene} */
export function sceneOf({ starts, seats, turns, active, attempt, ghost }) {
  return {
    cars: starts.map((start, index) => ({ style: seats[index].id, start })),
    turns,
    active,
    ghost: attempt?.ghost ?? ghost?.path,
  };
}

/** @param {View} view @param {boolean} playable @returns {Offer | null} */
export function offerOf({ targets, active, seats, cars, road_ahead: road, checkpoint }, playable) {
  if (active === null) return null;
  return {
    targets,
    style: seats[active].id,
    from: cars[active]?.position ?? null,
    lastMove: cars[active]?.velocity ?? [0, 0],
    arrows: vectorMode() !== "off",
    typed: vectorMode() === "typed" && cars.length > 0,
    road,
    checkpoint: checkpoint?.gate,
    playable,
  };
}
