/** The room as the server sends it. The page decides no rule: it is told what each move leads to. */

/** @typedef {[number, number]} Spot */
/** @typedef {"moved" | "finished" | "crashed" | "crashed-out" | "rammed" | "missed" | "retired"} Happening */
/** @typedef {{id: number, name: string, owner: string | null, bot: string | null}} Seat */

/**
 * `stop` is where the line ends, and `end` where the car is put.
 * @typedef {[car: number, round: number, event: Happening, origin: Spot, move: Spot, stop: Spot, end: Spot, hit: number[]]} Turn
 */

/**
 * @typedef {object} Car
 * @property {Spot} position
 * @property {number} speed
 * @property {"racing" | "finished" | "out"} status
 * @property {number | null} place
 * @property {number | null} finished_in
 * @property {number} lap
 * @property {boolean} wrong_way
 * @property {boolean} misses_turn
 * @property {boolean} was_hit
 * @property {boolean} sliding
 */

/**
 * @typedef {object} Target A start point or a legal move.
 * @property {Spot} [move]
 * @property {Spot} to
 * @property {Spot} stop
 * @property {Happening | "start"} event
 * @property {number[]} hit
 * @property {boolean} [oil]
 * @property {Spot[]} next The choices that would follow.
 */

/**
 * @typedef {object} View
 * @property {string} id
 * @property {number} revision
 * @property {"lobby" | "picking" | "racing" | "over"} phase
 * @property {string} setup
 * @property {string} host
 * @property {boolean} online
 * @property {boolean} hints
 * @property {number | null} timer
 * @property {number | null} deadline
 * @property {number | null} late
 * @property {number | null} par
 * @property {boolean} solvable
 * @property {Seat[]} seats
 * @property {string[]} present
 * @property {number | null} active
 * @property {Spot[]} starts
 * @property {{asker: string, waiting: string[]} | null} undo
 * @property {number} round
 * @property {Car[]} cars
 * @property {Turn[]} turns
 * @property {Target[]} targets
 */

export {};
