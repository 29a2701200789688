/** The finish: a podium, the results, the score of this sitting, and what to do next. */

import { carIcon } from "../../components/cars.js";
import { currentRoster, personIn, seatsOfLineUp } from "../../components/roster.js";
import { helpUsed } from "../../components/scores.js";
import { createAndOpen } from "../../lib/api.js";
import { find, html, onClick, show } from "../../lib/dom.js";
import { pageData } from "../../lib/page-data.js";
import { toast } from "../../lib/toast.js";
import { _, plural } from "../../lib/words.js";
import { linkToChallenge, showOutcome } from "./attempt.js";
import { ghostText, startGhostLink } from "./ghost-lap.js";
import { standing } from "./narration.js";
import { whoStarts } from "./stand-ins.js";

/** @import { RoomView } from "views" */
/** @import { Connection } from "./connection.js" */

const PODIUM = [2, 1, 3];

/** @param {RoomView} view @param {number} place */
function step(view, place) {
  const seats = view.seats.filter((_seat, index) => view.cars[index].place === place);
  if (!seats.length) return "";
  return html(
    "div",
    { class: `step step-${place}` },
    html("div", {}, ...seats.map(({ id }) => carIcon(id))),
    html("b", {}, String(place)),
  );
}

/** @param {RoomView} view @param {number} index */
function result(view, index) {
  const seat = view.seats[index];
  // A race that was stored before such moves were counted has only this to tell.
  const stoodIn = seat.owner && seat.bot && !seat.used.bot_moves && _("a bot is standing in");
  const notes = [standing(view, index), stoodIn, helpUsed(seat.used)].filter(Boolean);
  const wins = view.score[index];
  return html(
    "li",
    {},
    view.seats.length > 1
      ? html("span", { class: "rank" }, String(view.cars[index].place ?? "–"))
      : "",
    carIcon(seat.id),
    html("div", {}, html("bdi", {}, seat.name), html("small", {}, notes.join(" · "))),
    view.seats.length > 1
      ? html("span", { class: "wins" }, html("b", {}, String(wins)), plural("win", "wins", wins))
      : "",
  );
}

/** @param {Connection} room */
export function showFinish(room) {
  const { view } = room;
  if (view.phase !== "over") return;
  const byPlace = [...view.seats.keys()].sort(
    (a, b) => (view.cars[a].place ?? Infinity) - (view.cars[b].place ?? Infinity) || 0,
  );
  find("#podium").replaceChildren(...PODIUM.map((place) => step(view, place)));
  find("#results").replaceChildren(...byPlace.map((index) => result(view, index)));
  show("#show-review", view.par !== null && view.solvable && view.review);
  find("#earned").textContent = view.full
    ? _("The race was stopped: its record can hold no more moves.")
    : ghostText(view);
  if (pageData().tutorial) showNextTutorial(view).catch(toast);
  showOutcome(room).catch(toast);
}

/** The host's powers may pass on while the results are on show. @param {Connection} room */
export function showWhoDecides(room) {
  show("#again", room.isHost);
  find("#host-decides").textContent = whoStarts(room);
  show("#host-decides", !room.isHost && room.isSeated);
}

/** Each tutorial leads to the other, and then to a race. @param {RoomView} view */
async function showNextTutorial(view) {
  find("#earned").textContent = _("Par is the fewest moves that a track can be driven in.");
  const other = find("#other-tutorial");
  const learner = personIn(await currentRoster(), view.seats[0].player);
  const hasBoth = Boolean(learner?.tutorials.some((each) => each === other.dataset.tutorial));
  other.classList.toggle("primary", !hasBoth);
  find("#first-race").classList.toggle("primary", hasBoth);
}

/** @param {Connection} room */
export function startFinish(room) {
  const movement = pageData().tutorial;
  linkToChallenge(room);
  if (!movement) startGhostLink(room);
  if (movement) {
    const first = find("#first-race");
    onClick("#first-race", () =>
      createAndOpen(
        first,
        "play",
        seatsOfLineUp().then((seats) => ({ seats, movement })),
      ),
    );
  } else if (!room.view.tag) {
    onClick("#rematch", () => room.send("rematch"));
    onClick("#new-track", () => room.send("rematch", { new_track: true }));
  }
}
