/** The room page: on each change, drive the new moves, then offer the next. */

import { createSound } from "../../components/sound.js";
import { startVectorSwitch } from "../../components/vector-switch.js";
import { find, onClick, show } from "../../lib/dom.js";
import { pageData } from "../../lib/page-data.js";
import { toast } from "../../lib/toast.js";
import { vectorMode } from "../../lib/vectors.js";
import { startActions } from "./actions.js";
import { startAttention } from "./attention.js";
import { Connection } from "./connection.js";
import { createDriving } from "./driving.js";
import { showFinish, showWhoDecides, startFinish } from "./finish.js";
import { showMail, startMail } from "./mail.js";
import { createMotionTable } from "./motion-table.js";
import { createReplay } from "./replay.js";
import { createReview } from "./review.js";
import { startSeats } from "./seats.js";
import { showHoldUp } from "./stand-ins.js";
import { createStandings } from "./standings.js";
import { createStatus } from "./status.js";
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
    // Looking back is a step in the browser's history, so that Back returns to the race.
    const hasStep = Boolean(history.state?.isLookingBack);
    history.replaceState(history.state, "", location.pathname);
    if (mode === "now" && hasStep) history.back();
    if (mode !== "now" && !hasStep) history.pushState({ isLookingBack: true }, "");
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
      status.showOwnNews(known);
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
    showMail(room);
    showWhoDecides(room);
    table.dataset.revision = String(view.revision);
  }

  function settle() {
    const hasJustEnded = table.dataset.phase === "racing" && room.view.phase === "over";
    table.dataset.phase = room.view.phase;
    board.show(sceneOf(room.view));
    offerMoves();
    showAround();
    showFinish(room);
    if (hasJustEnded && document.activeElement?.matches("body, #controls *"))
      find("#finish .scrolls").focus({ preventScroll: true });
  }

  startActions(room, board);
  startSeats(room);
  startAttention(room, playSound);
  startFinish(room);
  startMail(room);
  function showVectors() {
    table.dataset.vectors = vectorMode();
    board.showAxes(vectorMode() !== "off");
  }

  /** @param {number} [car] */
  function showReview(car = NaN) {
    setMode("review");
    find("#review .scrolls").focus({ preventScroll: true });
    review.show(car).catch(toast);
  }

  function backToRace() {
    replay.stop();
    setMode("now");
    if (room.view.phase === "over") find("#finish .scrolls").focus({ preventScroll: true });
    else board.focus();
  }

  function followAddress() {
    const car = location.hash.match(/^#review-(\d+)$/)?.[1];
    if (car && room.view.phase === "over") showReview(Number(car));
    else if (table.dataset.mode !== "now") backToRace();
  }

  // Vectors are switched on among the lessons. Here they can be changed, or put away.
  show("#vector-switch", vectorMode() !== "off");
  showVectors();
  startVectorSwitch(() => {
    showVectors();
    if (catchingUp || table.dataset.mode !== "now") return;
    offerMoves();
    showAround();
  });
  onClick("#show-review", () => showReview());
  for (const each of document.querySelectorAll(".back-to-race"))
    each.addEventListener("click", backToRace);
  addEventListener("popstate", followAddress);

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
  // A link from a friend has just been opened, so their moves are driven again.
  const since = location.hash.match(/^#since-(\d+)$/)?.[1];
  if (since) {
    history.replaceState(null, "", location.pathname);
    shown = { ...shown, turns: shown.turns.slice(0, Number(since)) };
    delete table.dataset.revision;
    catchUp();
  }
  followAddress();
  room.start();
}
