/** What the server made of a lap from paper: in words, and drawn on the board. */

import { drawLosses } from "../../board/losses.js";
import { atScreenSize, pencil } from "../../board/pencil.js";
import { overPar } from "../../components/scores.js";
import { svg } from "../../lib/dom.js";
import { plus } from "../../lib/geometry.js";
import { coarsePointer } from "../../lib/media.js";
import { pageData } from "../../lib/page-data.js";
import { pair } from "../../lib/vectors.js";
import { _, moves, parText, plural } from "../../lib/words.js";

/** @import { MarkView, TargetView, TurnView, VerdictView } from "views" */
/** @import { Board } from "../../board/board.js" */

const BLUE_CAR = 1;
const MOST_NUMBERED = 200;

/** @param {MarkView | VerdictView} verdict */
export function isSound({ illegal, finished_in: rounds }) {
  return !illegal && Boolean(rounds);
}

/** For the list of a class. @param {MarkView & {par: number | null}} mark */
export function inBrief({ illegal, finished_in: rounds, par, crashes, status, checkpoint }) {
  if (illegal) return _("move {n} is illegal", { n: illegal });
  if (checkpoint) return _("did not finish: checkpoint {n} is missing", { n: checkpoint });
  if (!rounds) return status === "out" ? _("crashed out") : _("did not finish");
  const crashed = crashes && plural("{n} crash", "{n} crashes", crashes);
  return [moves(rounds), par && overPar(rounds - par), crashed].filter(Boolean).join(" · ");
}

/** @param {VerdictView} verdict */
function headline({ fault, finished_in: rounds, par, status, moves: played }) {
  if (fault) return fault.message;
  if (rounds)
    return [_("A valid lap: {moves}", { moves: moves(rounds) }), par && overPar(rounds - par)]
      .filter(Boolean)
      .join(", ");
  if (status === "out") return _("The car has crashed out.");
  return played.length
    ? _("{moves} so far, all legal.", { moves: moves(played.length) })
    : _("Tap the lap’s points in order, or type its moves.");
}

/** A headline, and the details. @param {VerdictView} verdict @returns {[string, string]} */
export function inWords(verdict) {
  const { crashes, status, fault, position, par, turns, checkpoint: n, lost_on: move } = verdict;
  const hasJustCrashed =
    status === "racing" && !fault && /^(crashed|missed)$/.test(turns.at(-1)?.event ?? "");
  const due = move
    ? _("Move {move} went back through checkpoint {n}, which must be crossed again.", { move, n })
    : _("Checkpoint {n} has yet to be crossed.", { n });
  const details = [
    n && turns.length && due,
    crashes.length &&
      plural("{n} crash, on move {list}.", "{n} crashes, on moves {list}.", crashes.length, {
        list: crashes.join(", "),
      }),
    hasJustCrashed && _("It starts again from {point}.", { point: pair(position) }),
    crashes.length && status === "finished" && _("Missed turns count as moves."),
    parText(par, verdict.solvable),
  ];
  return [headline(verdict), details.filter(Boolean).join(" ")];
}

/** @param {VerdictView} verdict */
function drawFault({ fault, position, illegal }) {
  if (!fault) return [];
  const end = plus(position, fault.move);
  return [
    pencil(`M${position}L${end}`, "var(--red)", 0.2, { "stroke-dasharray": ".25 .35" }),
    atScreenSize(
      end,
      "loss illegal",
      svg("circle", { r: 13 }),
      svg("text", { y: 5 }, String(illegal)),
    ),
  ];
}

/** Each move's number, where its line ends. @param {TurnView[]} turns */
function drawNumbers(turns) {
  const played = turns.filter(({ event }) => event !== "missed").slice(0, MOST_NUMBERED);
  return played.map(({ stop }, index) =>
    atScreenSize(stop, "move-number", svg("text", { x: 5, y: -5 }, String(index + 1))),
  );
}

/** With no verdict, the start points are on offer. @param {Board} board @param {VerdictView | null} verdict */
export function drawVerdict(board, verdict) {
  const turns = verdict?.turns ?? [];
  board.show({
    cars: verdict ? [{ style: BLUE_CAR, start: verdict.start }] : [],
    turns,
    active: 0,
  });
  const priced = drawLosses(verdict?.losses ?? [], verdict?.fastest ?? [], board.wholeScale());
  board.annotate(priced.under, [
    ...drawNumbers(turns),
    ...priced.over,
    ...(verdict ? drawFault(verdict) : []),
  ]);
  /** @type {TargetView[]} */
  const targets = verdict?.targets ?? pageData().starts;
  const wrongEnd = verdict?.fault ? [plus(verdict.position, verdict.fault.move)] : [];
  // A finger needs a close view. A mouse does better with one that holds still.
  const inView = coarsePointer() ? wrongEnd : [[0, 0], pageData().size];
  const offer = { targets, style: BLUE_CAR, from: verdict?.position ?? null, road: [], inView };
  board.offer(targets.length ? { ...offer, lastMove: [0, 0], playable: false } : null);
  board.reframe();
}
