/** The road and the car's surroundings in words, for a driver who cannot see the board. */

import { distance, minus, speedOf } from "../lib/geometry.js";
import { pair } from "../lib/vectors.js";
import { _, plural } from "../lib/words.js";
import { isForTheBoard, letterOf } from "../board/keys.js";
import { way } from "./target-words.js";

/** @import { Note, PaceNotes, SurroundingsView } from "views" */
/** @import { Spot } from "../lib/geometry.js" */

const NEAR_CELLS = 10;
const MOST_NEAR = 3;

/** On the sheet, as moves are. @param {Spot} step */
function direction([dx, dy]) {
  return [
    [_("down and to the left"), _("down"), _("down and to the right")],
    [_("to the left"), "", _("to the right")],
    [_("up and to the left"), _("up"), _("up and to the right")],
  ][dy + 1][dx + 1];
}

/** @param {Note} note */
function noteText({ shape, cells, side }) {
  const isLeft = side === "left";
  return {
    straight: _("straight for {n}", { n: cells }),
    gentle: isLeft ? _("a gentle left") : _("a gentle right"),
    sharp: isLeft ? _("a sharp left") : _("a sharp right"),
    hairpin: isLeft ? _("a hairpin left") : _("a hairpin right"),
    long: isLeft ? _("a long bend left") : _("a long bend right"),
    finish: _("the finish"),
  }[shape];
}

/** A bend that has begun is counted down. @param {Note} note */
function firstNoteText(note) {
  if (note.shape === "finish") return _("the finish is just ahead");
  if (!note.side) return noteText(note);
  return _("now {bend} for {n}", { bend: noteText(note), n: note.cells });
}

/** @param {PaceNotes | null} road */
export function roadText(road) {
  if (!road) return "";
  const parts = road.notes.map((note, index) => (index ? noteText : firstNoteText)(note));
  const notes =
    parts.length && parts.reduce((first, next) => _("{first}, then {next}", { first, next }));
  return [
    road.is_wrong_way && _("Wrong way!"),
    _("Head {direction}.", { direction: direction(road.heading) }),
    notes && `${notes[0].toLocaleUpperCase(document.documentElement.lang)}${notes.slice(1)}.`,
    road.edge_in &&
      plural("The edge is {n} cell ahead.", "The edge is {n} cells ahead.", road.edge_in),
    road.oil_in && plural("Oil in {n} cell.", "Oil in {n} cells.", road.oil_in),
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {{position: Spot, velocity: Spot}} car
 * @param {SurroundingsView} surroundings
 * @param {{name: string, position: Spot}[]} others Those that are still racing.
 */
export function whereText({ position, velocity }, { pace_notes: road, clear }, others) {
  const speed = speedOf(velocity);
  const edges = clear.map(([step, n]) => _("{n} {direction}", { n, direction: direction(step) }));
  const gap = (/** @type {{position: Spot}} */ other) => distance(other.position, position);
  const near = others
    .filter((other) => gap(other) <= NEAR_CELLS)
    .sort((a, b) => gap(a) - gap(b))
    .slice(0, MOST_NEAR)
    .map((other) =>
      gap(other)
        ? _("{name} is {way}.", { name: other.name, way: way(minus(other.position, position)) })
        : _("{name} is on your point.", { name: other.name }),
    );
  return [
    speed ? _("Speed {speed}: {way}.", { speed, way: way(velocity) }) : _("Standing."),
    roadText(road),
    ...(others.length && !near.length ? [_("No car is near.")] : near),
    _("You are at {point}.", { point: pair(position) }),
    _("Free cells before the edge: {list}.", { list: edges.join(", ") }),
  ]
    .filter(Boolean)
    .join(" ");
}

/** What a driver who cannot see is told before the first move. @param {boolean} isRoundLastMove */
export function keysText(isRoundLastMove) {
  return [
    isRoundLastMove
      ? _("S repeats your last move, and the keys round it change that by one cell.")
      : _("The keys round S are directions. Press again for the next speed."),
    _("Enter plays the move, and I says where you are."),
    _("Moves are told as they lie on the sheet, and bends as the driver sees them."),
  ].join(" ");
}

/** By the button, or by the key. @param {() => void} tell */
export function onWhereAmI(tell) {
  document.querySelector("#where")?.addEventListener("click", tell);
  document.addEventListener("keydown", (event) => {
    if (letterOf(event) === "I" && isForTheBoard(event) && !event.repeat) tell();
  });
}
