/** What a board is given. It decides no rule: it is told what each move leads to. */

/** @import { TargetView, TurnView } from "views" */
/** @import { Spot } from "../lib/geometry.js" */

/** @typedef {"crash" | "ram" | "slide" | "overtake" | "finish"} Effect */

/**
 * @typedef {object} Scene A race so far.
 * @property {{style: number, start: Spot}[]} cars
 * @property {TurnView[]} turns
 * @property {Spot[]} [ghost] Where a lone car's ghost is at the start, and after each round.
 * @property {number | null} active The car whose turn it is.
 */

/**
 * @typedef {object} Offer The choices of the car whose turn it is.
 * @property {TargetView[]} targets
 * @property {number} style
 * @property {Spot | null} from Null while it picks a start.
 * @property {Spot} lastMove
 * @property {boolean} [roundLastMove] Whether the moves lie round the last one, as nine points do.
 * @property {Spot[]} [checkpoint] The two ends of the one to be crossed next.
 * @property {Spot[]} [blocked] The moves that other cars rule out.
 * @property {Spot[]} road The middle of the road ahead.
 * @property {Spot[]} [inView] More places that the view must hold.
 * @property {boolean} [arrows] Whether a move is drawn as a sum of vectors.
 * @property {boolean} [typed] Whether a move is typed, so that the rings cannot be pointed at.
 * @property {boolean} playable False for someone who is watching.
 */

export {};
