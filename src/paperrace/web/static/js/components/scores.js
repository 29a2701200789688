/** A result in words, and its medal. */

import { starPoints } from "../board/effects.js";
import { svg } from "../lib/dom.js";
import { _, moves, plural } from "../lib/words.js";

/** @import { HelpUsed, ScoreView, StageView, Targets } from "views" */

/** @typedef {NonNullable<StageView["medal"]>} Medal */

/** @param {HelpUsed} used */
export function helpUsed({ level, hints, undos, bot_moves: botMoves }) {
  return [
    botMoves && plural("{n} move made by a bot", "{n} moves made by a bot", botMoves),
    level === "warnings" && _("with warnings"),
    level === "rails" && _("with guard rails"),
    hints && plural("{n} hint", "{n} hints", hints),
    undos && plural("{n} undo", "{n} undos", undos),
  ]
    .filter(Boolean)
    .join(", ");
}

/** @param {number} over */
export function overPar(over) {
  if (over < 0) return plural("{n} under par", "{n} under par", -over);
  return over ? plural("{n} over par", "{n} over par", over) : _("exactly par");
}

/** All that there is to declare about a result. @param {ScoreView} score @param {number | null} par */
export function scoreText({ rounds, used, source }, par) {
  return [
    rounds ? moves(rounds) : _("did not finish"),
    rounds && par && overPar(rounds - par),
    helpUsed(used),
    source === "file" && _("read from a file"),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Medal} medal */
export function medalName(medal) {
  return { bronze: _("Bronze"), silver: _("Silver"), gold: _("Gold"), star: _("Star") }[medal];
}

/** What the next medal takes. @param {Medal | null} medal @param {Targets} targets */
export function nextMedal(medal, { silver, gold, par }) {
  if (!medal) return _("Finish to win a medal.");
  return {
    bronze: _("Silver takes {moves}.", { moves: moves(silver) }),
    silver: _("Gold takes {moves}.", { moves: moves(gold) }),
    gold: _("The star takes {moves}.", { moves: moves(par) }),
    star: _("Nobody can drive it faster without a crash!"),
  }[medal];
}

/** One that was won with help carries a small shield. @param {Medal | null} medal @param {boolean} [helped] */
export function medalIcon(medal, helped = false) {
  const bars = { gold: "M0-3v12", silver: "M-3-3v12M3-3v12", bronze: "M-5-3v12M0-3v12M5-3v12" };
  const face =
    medal === "star"
      ? [svg("polygon", { points: starPoints(5, -18, -9), transform: "translate(0 3)" })]
      : [svg("circle", { cy: 3, r: 14 }), svg("path", { d: medal ? bars[medal] : "" })];
  const label = medal && [medalName(medal), helped && _("with help")].filter(Boolean).join(", ");
  return svg(
    "svg",
    {
      class: `medal ${medal ?? "none"}`,
      viewBox: "-21 -22 42 42",
      role: "img",
      "aria-label": label ?? _("No medal yet"),
    },
    medal ? svg("path", { class: "ribbon", d: "M-11-21h8L0-14l3-7h8L5-6H-5z" }) : "",
    ...face,
    medal && helped ? svg("path", { class: "shield", d: "M13 6l7 2.5v4q0 5-7 7-7-2-7-7v-4z" }) : "",
  );
}

/** @param {number} streak */
export function streakText(streak) {
  return `🔥 ${plural("{n} day in a row", "{n} days in a row", streak)}`;
}
