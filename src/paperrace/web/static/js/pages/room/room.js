/** The room page: on each change, drive the new moves, then offer the next. */

import { createSound } from "../../components/sound.js";
import { find, onClick } from "../../lib/dom.js";
import { pageData } from "../../lib/page-data.js";
import { toast } from "../../lib/toast.js";
import { startActions } from "./actions.js";
import { startAttention } from "./attention.js";
import { Connection } from "./connection.js";
import { createDriving } from "./driving.js";
import { showFinish, showWhoDecides, startFinish } from "./finish.js";
import { createMotionTable } from "./motion-table.js";
import { createReplay } from "./replay.js";
import { createReview } from "./review.js";
import { startSeats } from "./seats.js";
import { showHoldUp } from "./stand-ins.js";
import { createStandings } from "./standings.js";
import { createStatus } from "./status.js";
import { startVectorSwitch } from "./vector-switch.js";
import { sceneOf } from "./view.js";

/** @import { RoomView } from "views" */

/** Whether `view` carries on from the turns of `earlier`. @param {RoomView} earlier @param {RoomView} view */
function follows(earlier, view) {
  const count = earlier.turns.length;
  return JSON.stringify(earlier.turns.at(-1)) === JSON.stringify(view.turns.slice(0, count).at(-1));
}

/** Differs whenever the board would. @param {RoomView} view */
function positionOf({ phase, starts, turns, targets, active, seats }) {
  return JSON.stringify([
    phase,
    starts,
    turns.length,
    turns.at(-1),
    targets,
    active,
    seats[active ?? 0]?.bot,
    phase === "over" && seats.map(({ name }) => name),
  ]);
}

export function start() {
  const room = new Connection(pageData().view, pageData().me);
  const table = find("#table");
  const playSound = createSound(find("#sound"));
  const { board, offerMoves } = createDriving(room, playSound);
  const status = createStatus(room);
  const standings = createStandings(room);
  const motionTable = createMotionTable(room);
  const replay = createReplay(
    room,
    board,
    () => setMode("replay"),
    () => setMode("now"),
  );
  const review = createReview(room, board);
  /** The view whose turns are on the board. */
  let shown = room.view;
  let catchingUp = false;

  /** @param {"now" | "replay" | "review"} mode What the board and the panel are showing. */
  function setMode(mode) {
    if (table.dataset.mode === mode) return;
    table.dataset.mode = mode;
    shown = room.view;
    board.annotate();
    if (mode === "now") return catchUp();
    board.offer(null);
    board.show(sceneOf(shown));
    board.reframe();
  }

  /** Drive whatever has not been seen yet. More may arrive meanwhile. */
  async function catchUp() {
    if (catchingUp) return;
    catchingUp = true;
    board.offer(null);
    /** @type {RoomView} */
    let view;
    do {
      view = room.view;
      const known = follows(shown, view) ? shown.turns.length : view.turns.length;
      shown = view;
      status.showOwnFinish(known);
      await board.drive(sceneOf(view), known);
      if (view === room.view && table.dataset.mode === "now")
        await board.showOvertakes(standings.overtakes().map((car) => view.cars[car].position));
    } while (view !== room.view && table.dataset.mode === "now");
    catchingUp = false;
    if (table.dataset.mode === "now") settle();
  }

  /** Everything but the board. */
  function showAround() {
    const { view } = room;
    status.show();
    standings.show();
    motionTable.show();
    showHoldUp(room);
    showWhoDecides(room);
    table.dataset.revision = String(view.revision);
  }

  function settle() {
    table.dataset.phase = room.view.phase;
    board.show(sceneOf(room.view));
    offerMoves();
    showAround();
    showFinish(room);
  }

  startActions(room, board);
  startSeats(room);
  startAttention(room, playSound);
  startFinish(room);
  startVectorSwitch(board, () => {
    if (catchingUp || table.dataset.mode !== "now") return;
    offerMoves();
    showAround();
  });
  onClick("#show-review", () => {
    setMode("review");
    review.show().catch(toast);
  });
  for (const each of document.querySelectorAll(".back-to-race"))
    each.addEventListener("click", () => {
      replay.stop();
      setMode("now");
      board.focus();
    });

  let position = positionOf(room.view);
  room.addEventListener("change", () => {
    if (positionOf(room.view) === position) {
      // The rings stay, and so does a move that is chosen but not yet confirmed.
      if (!catchingUp) showAround();
      return;
    }
    position = positionOf(room.view);
    delete table.dataset.revision;
    if (table.dataset.mode === "now") return catchUp();
    if (table.dataset.mode === "replay" && follows(shown, room.view)) return;
    replay.stop();
    setMode("now");
  });
  settle();
  room.start();
}
