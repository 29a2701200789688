/** The finish: a podium, the results, the score of this sitting, and what to do next. */

import { carIcon } from "../../components/cars.js";
import { seatsOfLineUp } from "../../components/roster.js";
import { chooseMovement, myMovement, myRules, parse, presets } from "../../components/rule-sets.js";
import { diplomaLink, helpUsed, trophyIcon } from "../../components/scores.js";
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

/** The podium is the race's, until a cup has been won. @param {RoomView} view @param {number} place */
function step({ seats, cars, cup }, place) {
  const isClosing = cup && cup.winners.length > 0;
  const places = isClosing ? cup.ranks : cars.map((car) => car.place);
  const here = seats.filter((_seat, index) => places[index] === place);
  if (!here.length) return "";
  return html(
    "div",
    { class: `step step-${place}` },
    html("div", {}, ...here.map(({ id }) => carIcon(id))),
    html("b", {}, isClosing && place === 1 ? trophyIcon() : String(place)),
  );
}

/** In a cup, the list is its standings. @param {RoomView} view @param {number} index */
function rankOf({ cup, cars }, index) {
  return cup ? cup.ranks[index] : cars[index].place;
}

/** @param {RoomView} view @param {number} index */
function result(view, index) {
  const seat = view.seats[index];
  // A race that was stored before such moves were counted has only this to tell.
  const stoodIn = seat.owner && seat.bot && !seat.used.bot_moves && _("a bot is standing in");
  const gained = view.cup && _("+{n} for this race", { n: view.cup.gained[index] });
  const notes = [gained, standing(view, index), stoodIn, helpUsed(seat.used)].filter(Boolean);
  const score = (view.cup?.points ?? view.score)[index];
  const unit = view.cup ? plural("point", "points", score) : plural("win", "wins", score);
  return html(
    "li",
    {},
    view.seats.length > 1
      ? html("span", { class: "rank" }, String(rankOf(view, index) ?? "–"))
      : "",
    carIcon(seat.id),
    html("div", {}, html("bdi", {}, seat.name), html("small", {}, notes.join(" · "))),
    view.seats.length > 1
      ? html("span", { class: "wins" }, html("b", {}, String(score)), unit)
      : "",
  );
}

/** @param {Connection} room */
export function showFinish(room) {
  const { view } = room;
  if (view.phase !== "over") return;
  const byPlace = [...view.seats.keys()].sort(
    (a, b) => (rankOf(view, a) ?? Infinity) - (rankOf(view, b) ?? Infinity) || 0,
  );
  find("#podium").replaceChildren(...PODIUM.map((place) => step(view, place)));
  find("#results").replaceChildren(...byPlace.map((index) => result(view, index)));
  show("#show-review", view.par !== null && view.solvable && view.review);
  find("#earned").textContent = view.full
    ? _("The race was stopped: its record can hold no more moves.")
    : ghostText(view);
  showCup(room);
  if (pageData().tutorial)
    find("#earned").textContent = _("Par is the fewest moves that a track can be driven in.");
  showOutcome(room).catch(toast);
}

/** @param {Connection} room */
function showCup({ view: { cup, seats }, me }) {
  if (!cup) return;
  const isOver = cup.number === cup.races;
  const diplomas = cup.winners.flatMap((index) => {
    const { name, owner, player } = seats[index];
    if (owner !== me || !player) return [];
    return [diplomaLink(_("Diploma for {name}", { name }), player, cup.trophies[index])];
  });
  find("#finish").classList.toggle("mid-cup", !isOver);
  diplomas[0]?.classList.add("primary");
  find("#diplomas").replaceChildren(...diplomas);
  find("#rematch").textContent = isOver ? _("New cup") : _("Next race");
  find("#rematch").classList.toggle("primary", !diplomas.length);
  if (!isOver)
    find("#earned").textContent = _(
      "The cup after race {number} of {races}. It will wait for you.",
      { ...cup },
    );
}

/** The tutorial's way of moving becomes this device's. @param {"compass" | "vector"} movement */
async function firstRace(movement) {
  if (myMovement() !== movement) chooseMovement(movement);
  const mine = parse(presets(), myRules());
  return {
    seats: await seatsOfLineUp(),
    movement,
    rules: mine?.movement === movement ? mine : null,
  };
}

/** The host's powers may pass on while the results are on show. @param {Connection} room */
export function showWhoDecides(room) {
  show("#again", room.isHost);
  find("#host-decides").textContent = whoStarts(room);
  show("#host-decides", !room.isHost && !room.view.cup?.winners.length);
}

/** @param {Connection} room */
export function startFinish(room) {
  const movement = pageData().tutorial;
  linkToChallenge(room);
  if (!movement) startGhostLink(room);
  if (movement) {
    const first = find("#first-race");
    onClick("#first-race", () => createAndOpen(first, "play", firstRace(movement)));
  } else if (!room.view.tag && !room.view.mail) {
    onClick("#rematch", () => room.send("rematch"));
    if (!room.view.cup) onClick("#new-track", () => room.send("rematch", { new_track: true }));
  }
}
