/** A result in words, and its medal or trophy. */

import { starPoints } from "../board/effects.js";
import { utcOffset } from "../lib/api.js";
import { html, svg } from "../lib/dom.js";
import { _, moves, plural } from "../lib/words.js";
import { myPaper } from "./paper.js";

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
  const label = medal && [medalName(medal), helped && _("with assist")].filter(Boolean).join(", ");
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

export function trophyIcon() {
  return svg(
    "svg",
    { class: "trophy", viewBox: "-21 -21 42 42", role: "img", "aria-label": _("Trophy") },
    svg("path", { class: "handles", d: "M-11-14h-8q0 12 11 13M11-14h8q0 12-11 13" }),
    svg("path", { d: "M-12-19h24q1 18-10 22v8h6l2 8h-20l2-8h6v-8q-11-4-10-22z" }),
    svg("polygon", { points: starPoints(5, -6.5, -3), transform: "translate(0 -9)" }),
  );
}

/** @param {string} label @param {string} player @param {string} cup */
export function diplomaLink(label, player, cup) {
  const href = `api/players/${player}/cups/${cup}.pdf?paper=${myPaper()}&utc_offset=${utcOffset()}`;
  return html("a", { class: "button", href, target: "_blank" }, label);
}

/** @param {"compass" | "vector"} movement */
export function movementName(movement) {
  return movement === "vector" ? _("Nine points") : _("Lines and diagonals");
}

/** @param {number} streak */
export function streakText(streak) {
  return `🔥 ${plural("{n} day in a row", "{n} days in a row", streak)}`;
}
