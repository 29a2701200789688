/** A room's board, and the controls that choose a move on it. */

import { createBoard } from "../../board/board.js";
import { onWhereAmI, roadText, whereText } from "../../components/co-driver.js";
import { describeTarget } from "../../components/target-words.js";
import { request } from "../../lib/api.js";
import { find, onClick } from "../../lib/dom.js";
import { pageData } from "../../lib/page-data.js";
import { toast } from "../../lib/toast.js";
import { _ } from "../../lib/words.js";
import { createEquation } from "./equation.js";
import { asSentence } from "./narration.js";
import { createGuide } from "./tutorial.js";
import { offerOf } from "./view.js";

/** @import { AdviceView, ChoicesView, SeatView, SurroundingsView, TargetView } from "views" */
/** @import { Board } from "../../board/board.js" */
/** @import { Offer } from "../../board/types.js" */
/** @import { Spot } from "../../lib/geometry.js" */
/** @import { Connection } from "./connection.js" */

/** @param {TargetView | null} target */
function hasWarning(target) {
  return Boolean(target?.crashed || target?.doomed || target?.slip);
}

/** @param {Connection} room @param {(name: string, speed?: number) => void} onSound */
export function createDriving(room, onSound) {
  const outcome = find("#outcome");
  /** @type {{move: string, note: string} | null} */
  let hinted = null;
  let hasChosen = false;

  const equation = createEquation(
    () => board,
    (problem) => {
      outcome.textContent = problem;
      outcome.classList.add("bad");
    },
  );
  /** @type {Board} */
  const board = createBoard(find(".stage"), {
    size: pageData().size,
    heading: pageData().heading,
    minimaps: [...document.querySelectorAll(".minimap-slot")],
    thumbnail: pageData().thumbnail,
    describe: (target) => describeTarget(room.view, target),
    onPreview(text, target) {
      const note = hinted?.move === String(target?.move) ? hinted.note : "";
      outcome.textContent = `${note} ${text}`.trim();
      outcome.classList.toggle("bad", hasWarning(target));
      equation.preview(target);
    },
    onChoose(target) {
      hasChosen = Boolean(target);
      const isRisky = hasWarning(target) || target?.hit.length;
      find("#go").classList.toggle("risky", Boolean(isRisky));
      showGo();
      guide.onChoose(target);
    },
    onPlay({ move, to }) {
      if (room.planning) return sendPlan(move);
      return move
        ? equation.waitFor(room.send("move", { move }))
        : room.send("pick", { point: to });
    },
    onSound,
  });

  const guide = createGuide(room, board);

  /** @param {Offer | null} offer */
  function showOffer(offer) {
    board.offer(offer);
    guide.onOffer(offer);
    equation.offer(offer);
    board.reframe();
  }

  /** The seat that could plan a move now. */
  function planner() {
    return room.view.online && room.view.phase === "racing" && !room.myTurn
      ? room.ownSeat
      : undefined;
  }

  /** While others move, the big button plans a move, or drops the plan. */
  function showGo() {
    const go = find("#go", HTMLButtonElement);
    const seat = room.planning ? undefined : planner();
    let label = _("Go!");
    if (room.planning) label = hasChosen ? _("Plan it") : _("Cancel");
    else if (seat) label = seat.plan ? _("Drop my plan") : _("Plan my move");
    go.textContent = label;
    go.classList.toggle("waiting", Boolean(seat ?? room.planning));
    go.disabled = !seat && !room.planning && !hasChosen;
  }

  /** @param {SeatView} seat */
  async function startPlanning(seat) {
    /** @type {ChoicesView} */
    const choices = await request(`${room.path}/choices?seat=${seat.id}`);
    if (choices.revision !== room.view.revision) return;
    room.plan(seat);
    showOffer(offerOf({ ...room.view, ...choices }, true));
  }

  /** @param {Spot | undefined} move */
  async function sendPlan(move) {
    const { length } = room.view.turns;
    if (!(await room.send("plan", { seat: room.planning?.id, move }))) return;
    toast(_("Planned. The move will be made on your turn, unless something changes."));
    if (room.view.turns.length === length) offerMoves();
  }

  function pressGo() {
    if (room.planning && !hasChosen) return offerMoves();
    const seat = room.planning ? undefined : planner();
    if (!seat) return board.playChosen();
    return seat.plan
      ? room.send("plan", { seat: seat.id, move: null })
      : startPlanning(seat).catch(toast);
  }

  function offerMoves() {
    const { view } = room;
    hinted = null;
    room.plan(null);
    showGo();
    // Bots move at once, so the camera stays with the people while any are racing.
    if (view.mail && !room.myTurn) showOffer(null);
    else if (view.active === null || !view.seats[view.active].bot) {
      showOffer(offerOf(view, room.myTurn));
    } else if (view.seats.every(({ bot }, index) => bot || view.cars[index]?.status !== "racing")) {
      if (view.phase === "racing") board.reframe();
    }
    if (view.tip && room.myTurn) board.pointOut(view.tip.move);
  }

  async function showHint() {
    /** @type {AdviceView} */
    const { revision, hint, run_up: isRunUp } = await request(`${room.path}/advice`);
    if (revision !== room.view.revision) return;
    const note = isRunUp ? _("Hint: go back for a run-up.") : _("Try this.");
    hinted = { move: String(hint), note };
    equation.fillIn(hint);
    board.pointOut(hint, { choose: true });
  }

  /** The car to move if it is ours, or else any that is. */
  async function tellWhere() {
    const { seats, cars, active } = room.view;
    const car = room.ownSeat ? seats.indexOf(room.ownSeat) : (active ?? 0);
    if (cars[car]?.status !== "racing")
      return toast(
        `${asSentence(find("#headline").textContent)} ${roadText(room.view.pace_notes)}`,
      );
    /** @type {SurroundingsView} */
    const around = await request(`${room.path}/surroundings?car=${car}`);
    const others = cars.flatMap(({ status, position }, index) =>
      index !== car && status === "racing" ? [{ name: seats[index].name, position }] : [],
    );
    const { rank } = cars[car];
    const place =
      rank && seats.length > 1 && _("Place {n} of {count}.", { n: rank, count: seats.length });
    const race = `${find("#round").textContent}.`;
    toast([whereText(cars[car], around, others), place, race].filter(Boolean).join(" "));
  }

  room.watch(showGo);
  onWhereAmI(() => tellWhere().catch(toast));
  onClick("#go", pressGo);
  onClick("#hint", () => showHint().catch(toast));
  return { board, offerMoves };
}
