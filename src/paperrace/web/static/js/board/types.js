/** What a board is given. It decides no rule: it is told what each move leads to. */

/** @import { Spot } from "../lib/geometry.js" */

/** @typedef {"moved" | "finished" | "crashed" | "crashed-out" | "rammed" | "missed" | "retired"} Happening */
/** @typedef {"crash" | "ram" | "slide" | "overtake" | "finish"} Effect */

/**
 * @typedef {object} Turn What one car did in one round.
 * @property {number} car
 * @property {number} round
 * @property {Happening} event
 * @property {boolean} crashed
 * @property {boolean} slid Whether oil decided the move.
 * @property {Spot} origin
 * @property {Spot} move
 * @property {Spot} stop Where its line ends.
 * @property {Spot} end Where the car is put.
 * @property {number[]} hit The cars that it rammed.
 */

/**
 * @typedef {object} Target A start point or a legal move.
 * @property {Spot} [move]
 * @property {Spot} to
 * @property {Spot} stop
 * @property {Happening | "start"} event
 * @property {boolean} crashed
 * @property {number[]} hit
 * @property {boolean} [oil]
 * @property {boolean} [doomed] A crash cannot be avoided after it. Told only to a driver with help.
 * @property {boolean} [barred] It is behind guard rails.
 * @property {Spot[]} next The choices that would follow.
 */

/**
 * @typedef {object} Scene A race so far.
 * @property {{style: number, start: Spot}[]} cars
 * @property {Turn[]} turns
 * @property {Spot[]} [ghost] Where a lone car's ghost is at the start, and after each round.
 * @property {number | null} active The car whose turn it is.
 */

/**
 * @typedef {object} Offer The choices of the car whose turn it is.
 * @property {Target[]} targets
 * @property {number} style
 * @property {Spot | null} from Null while it picks a start.
 * @property {Spot} lastMove
 * @property {Spot[]} [checkpoint] The two ends of the one to be crossed next.
 * @property {Spot[]} road The middle of the road ahead.
 * @property {Spot[]} [inView] More places that the view must hold.
 * @property {boolean} [arrows] Whether a move is drawn as a sum of vectors.
 * @property {boolean} [typed] Whether a move is typed, so that the rings cannot be pointed at.
 * @property {boolean} playable False for someone who is watching.
 */

export {};
