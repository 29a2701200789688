/** Whose turn it is and why, the clock, and the story so far. */

import { carIcon, colour } from "../../components/cars.js";
import { roadText } from "../../components/co-driver.js";
import { find, html, show } from "../../lib/dom.js";
import { coarsePointer } from "../../lib/media.js";
import { pageData } from "../../lib/page-data.js";
import { _, parText, plural } from "../../lib/words.js";
import { ghostText } from "./ghost-lap.js";
import { mailWording } from "./mail.js";
import { asSentence, describeTurn, isNews, situation } from "./narration.js";
import { whoStarts } from "./stand-ins.js";
import { tipText } from "./tutorial.js";

/** @import { RoomView } from "views" */
/** @import { Connection } from "./connection.js" */

const MOST_ANNOUNCED = 10;

/** @param {RoomView} view */
function winners(view) {
  if (view.cup?.winners.length) return view.cup.winners.map((index) => view.seats[index]);
  return view.seats.filter((_seat, index) => view.cars[index]?.place === 1);
}

/** The last thing since this car moved that its driver would wonder about. @param {RoomView} view */
function latestNews(view) {
  if (view.late !== null)
    return _("Time ran out for {name}, so a careful move was made.", {
      name: view.seats[view.late].name,
    });
  const since = view.turns.findLastIndex(
    ({ car, event }) => car === view.active && event !== "missed",
  );
  const index = view.turns.findLastIndex(isNews);
  return index >= Math.max(since, 0) ? describeTurn(view, index) : "";
}

/** @param {Connection} room @returns {[string, string]} */
function lobbyWording(room) {
  const isFull = room.view.seats.length >= pageData().mostSeats;
  const visitor = isFull
    ? _("This race is full. You can watch.")
    : _("Join the race, or just watch.");
  const guest = room.isSeated ? whoStarts(room) : visitor;
  return [
    _("Waiting for players"),
    room.isHost ? _("Share the link, and start when all are here.") : guest,
  ];
}

/** @param {RoomView} view @returns {[string, string]} */
function finishWording(view) {
  const names = winners(view).map((seat) => seat.name);
  if (view.cup?.winners.length)
    return [
      names.length > 1 ? _("The cup is shared!") : _("{name} wins the cup!", { name: names[0] }),
      "",
    ];
  if (!names.length) return [_("Nobody finished"), ""];
  if (view.seats.length === 1) return [_("Finished!"), ""];
  return [names.length > 1 ? _("A tie!") : _("{name} wins!", { name: names[0] }), ""];
}

/** While waiting, a guest may wonder which car is theirs. @param {Connection} room */
function ownCars(room) {
  const { online, seats, cars } = room.view;
  const mine = [...seats.keys()].filter((index) => seats[index].owner === room.me);
  if (
    online &&
    mine.length &&
    !mine.some((n) => cars[n].status === "racing" && !seats[n].retiring)
  ) {
    const place = mine.map((index) => cars[index].place).find(Boolean);
    return place
      ? _("You have finished, in place {place}! The others are still racing.", { place })
      : _("You are out of this race, and can watch.");
  }
  const names = room.view.seats
    .filter((seat) => room.drives(seat))
    .map(({ id }) => pageData().cars[id]);
  return room.view.online && names.length ? _("Yours: {cars}.", { cars: names.join(", ") }) : "";
}

/** The headline and the line below it. @param {Connection} room @returns {[string, string]} */
function wording(room, isSpoken = false) {
  const { view } = room;
  if (view.phase === "lobby") return lobbyWording(room);
  if (view.active === null) return finishWording(view);
  const { name } = view.seats[view.active];
  if (view.phase === "picking") {
    if (!room.myTurn) return [_("{name} is picking a start", { name }), ""];
    let how = coarsePointer()
      ? _("Tap a ring, then Go!")
      : _("Click a ring to put your car there.");
    if (isSpoken) how = _("Choose a start on the track.");
    const why = view.reverse_picks && view.seats.length > 1 && _("Whoever moves last picks first.");
    return [
      _("{name}, pick a start", { name }),
      [ghostText(view), why, how].filter(Boolean).join(" "),
    ];
  }
  if (pageData().tutorial)
    return [tipText(view, pageData().tutorial), isSpoken ? situation(view, true) : ""];
  if (room.planning)
    return [
      _("Plan your move"),
      _("Choose a ring. The move is made for you when your turn comes."),
    ];
  if (view.mail && !room.myTurn) return mailWording(room);
  if (!room.myTurn)
    return [_("{name} is to move", { name }), `${latestNews(view)} ${ownCars(room)}`.trim()];
  if (view.checkpoint?.missed)
    return [_("{name}, turn back!", { name }), situation(view, isSpoken)];
  const left = view.mail?.moves_left;
  const yours = left
    ? plural("{name}, {n} move to go", "{name}, {n} moves to go", left, { name })
    : _("{name}, your turn", { name });
  return [yours, `${latestNews(view)} ${situation(view, isSpoken)}`.trim()];
}

/** The lap is that of the car to move if it is ours, or else of any that is. @param {Connection} room */
function progressText({ view, ownSeat }) {
  const { cup, phase, cars, seats, active } = view;
  const { laps } = pageData().rules;
  const lap = cars[ownSeat ? seats.indexOf(ownSeat) : (active ?? 0)]?.lap;
  return [
    cup && _("Race {number} of {races}", { ...cup }),
    phase === "racing" && laps > 1 && _("Lap {lap} of {laps}", { lap, laps }),
    phase === "racing" && _("Round {n}", { n: view.round }),
    parText(view.par, view.solvable),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {RoomView} view */
function showStory(view) {
  const story = view.turns.flatMap((turn, index) =>
    isNews(turn)
      ? [html("li", {}, _("Round {n}: {news}", { n: turn.round, news: describeTurn(view, index) }))]
      : [],
  );
  find("#events").replaceChildren(...story.reverse());
  show("#story", story.length);
}

/** @param {Connection} room */
export function createStatus(room) {
  let shownPhase = "";
  let announced = room.view.turns.length;

  function showClock() {
    // Without a connection, there is no telling whether the server's clock is running.
    const left = find("#offline").hidden ? room.secondsLeft : null;
    show("#clock", left !== null);
    if (left === null) return;
    const minutes = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    find("#clock").textContent = left > 3600 ? _("{n} h", { n: Math.floor(left / 3600) }) : minutes;
  }

  /** For a screen reader. @param {string} now */
  function announce(now) {
    const { view } = room;
    const fresh = [...view.turns.keys()]
      .slice(announced)
      .filter((index) => view.phase !== "over" || isNews(view.turns[index]))
      .slice(-MOST_ANNOUNCED)
      .map((index) => describeTurn(view, index))
      .filter((text) => !now.includes(text));
    if (view.turns.length < announced && view.phase === "racing")
      fresh.push(_("Taken back, to round {n}.", { n: view.round }));
    announced = view.turns.length;
    const announcer = find("#announcer");
    announcer.append(html("p", {}, [...fresh, now].join(" ")));
    if (announcer.children.length > 2 * MOST_ANNOUNCED) announcer.firstChild?.remove();
  }

  /** While the others' moves play out, it is nobody's turn here. @param {number} known How many turns are on the board. */
  function showOwnNews(known) {
    const { view } = room;
    const index = view.turns.findLastIndex(
      (turn) => isNews(turn) && turn.event !== "missed" && room.drives(view.seats[turn.car]),
    );
    if (index < known) return;
    find("#headline").textContent = describeTurn(view, index);
    find("#detail").textContent = "";
  }

  function showStatus() {
    const { view } = room;
    const [headline, usual] = wording(room);
    const keepsHeadline = view.tag && view.phase === "over" && shownPhase === "over"; // It names the medal.
    shownPhase = view.phase;
    if (keepsHeadline) return;
    const isEarly = view.phase === "lobby" || view.phase === "picking";
    const warning =
      isEarly && view.may_not_fit
        ? _("This race may be too long to finish: choose fewer laps or cars.")
        : "";
    const watching =
      view.online && !room.isSeated && view.active !== null
        ? _("This race has begun. You are watching, and can join the next one.")
        : "";
    const detail = [warning, watching || usual].filter(Boolean).join(" ");
    const isSame =
      find("#headline").textContent === headline && find("#detail").textContent === detail;
    const seat =
      room.planning ?? (view.active === null ? winners(view)[0] : view.seats[view.active]);
    find("#headline").textContent = headline;
    find("#detail").textContent = detail;
    find("#status-car").replaceChildren(seat ? carIcon(seat.id) : "");
    find("#table").style.setProperty("--car", seat ? colour(seat.id) : null);
    find("#round").textContent = progressText(room);
    showClock();
    showStory(view);
    if (isSame && announced === view.turns.length) return;
    const spoken = [
      warning,
      watching || wording(room, true)[1],
      room.myTurn && roadText(view.pace_notes),
    ];
    announce([asSentence(headline), ...spoken].filter(Boolean).join(" "));
  }

  setInterval(showClock, 250);
  return { show: showStatus, showOwnNews };
}
