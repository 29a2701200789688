/** Everyone's line on one board, and all the cars replayed together. */

import { createBoard } from "../../board/board.js";
import { atScreenSize } from "../../board/pencil.js";
import { createPlayback } from "../../components/playback.js";
import { find, svg } from "../../lib/dom.js";
import { minus, placeAt } from "../../lib/geometry.js";

/** @import { LineView } from "views" */
/** @import { Scene } from "../../board/types.js" */
/** @import { Spot } from "../../lib/geometry.js" */

const ROUND_MS = 550;

/** @param {LineView[]} lines @returns {Scene} */
function sceneOfLines(lines) {
  const plain = /** @type {const} */ ({ event: "moved", crashed: false, slid: false });
  const turns = lines.flatMap(({ path }, car) =>
    path.slice(1).map((end, index) => {
      const [origin, round] = [path[index], index + 1];
      return {
        ...plain,
        car,
        round,
        origin,
        move: minus(end, origin),
        stop: end,
        end,
        hit: [],
        to_miss: 0,
      };
    }),
  );
  const cars = lines.map(({ car, path }) => ({ style: car, start: path[0] }));
  return { cars, turns, active: null };
}

/** @param {HTMLElement} element @param {Spot} size @param {(entry: number) => string} nameOfEntry */
export function createLines(element, size, nameOfEntry) {
  const board = createBoard(element, { size });
  /** By place. @type {LineView[]} */
  let lines = [];
  let scene = sceneOfLines(lines);
  /** @type {number | null} */
  let picked = null;

  /** @param {number} time In rounds. */
  function draw(time) {
    const index = lines.findIndex(({ entry }) => entry === picked);
    board.show(scene, {
      shareOf: ({ round }) => time - round + 1,
      alone: index < 0 ? null : index,
    });
    const named = index < 0 ? lines.slice(0, 1) : [lines[index]];
    const label = (/** @type {LineView} */ { entry, path }) =>
      atScreenSize(placeAt(path, time), "name-tag", svg("text", { y: -16 }, nameOfEntry(entry)));
    board.annotate([], named.map(label));
  }

  const playback = createPlayback(find("#replay"), {
    roundMs: ROUND_MS,
    rounds: () => Math.max(0, ...lines.map(({ path }) => path.length - 1)),
    draw,
  });

  return {
    /** @param {LineView[]} latest */
    show(latest) {
      lines = latest;
      scene = sceneOfLines(lines);
      playback.redraw();
    },
    /** Show one entry clearly, or all of them again. @param {number | null} entry */
    pick(entry) {
      picked = entry;
      playback.redraw();
    },
  };
}
