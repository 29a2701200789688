/**
 * Showing how to drive. In the tutorial the server names a fastest move from wherever the car is, and
 * its kind. In any other race a hand comes only to someone who seems not to know how to go on.
 */

import { createDemonstration } from "../../board/demonstration.js";
import { isGood } from "../../board/rings.js";
import { straightOn } from "../../board/targets.js";
import { createReader } from "../../components/read-aloud.js";
import { find } from "../../lib/dom.js";
import { cheapest, distance, speedOf } from "../../lib/geometry.js";
import { coarsePointer } from "../../lib/media.js";
import { pageData } from "../../lib/page-data.js";
import { _ } from "../../lib/words.js";

/** @import { RoomView, TargetView } from "views" */
/** @import { Board } from "../../board/board.js" */
/** @import { Offer } from "../../board/types.js" */
/** @import { Connection } from "./connection.js" */

const PUZZLED_MS = 2500;

/** @param {RoomView} view @param {"compass" | "vector"} movement */
export function tipText({ tip, turns }, movement) {
  if (!tip) return "";
  const isVector = movement === "vector";
  const speed = speedOf(tip.move);
  if (!turns.length)
    return coarsePointer() ? _("Tap the yellow ring, then Go!") : _("Pick the yellow ring.");
  if (turns.at(-1)?.event === "missed") return _("A crash costs a turn. Set off again!");
  if (tip.crash.length) return _("Speed on here, and you would crash!");
  if (turns.length === 2 && tip.advice !== "go")
    return isVector
      ? _("Your last move, once more, leads to the middle ring.")
      : _("Each move is one cell longer or shorter.");
  return {
    go: _("Pick the yellow ring."),
    finish: _("The yellow ring takes you over the line!"),
    "too-fast": _("Too fast to stop! Pick any move."),
    coast: _("Keep going, just the same."),
    faster: isVector
      ? _("A ring further on speeds you up.")
      : _("The road is clear: speed up to {speed}.", { speed }),
    brake: isVector
      ? _("The ring nearer to you brakes.")
      : _("Time to brake: slow down to {speed}.", { speed }),
    turn: isVector ? _("A ring to the side steers.") : _("Turn along a line or a diagonal."),
    "brake-and-turn": _("Brake and turn!"),
  }[tip.advice];
}

/** No solver is asked, so it is no hint. @param {RoomView} view @param {Offer} offer */
function ringForANewcomer({ round, tag }, offer) {
  const good = offer.targets.filter(isGood);
  // With only crosses on the board, there seems to be nothing to tap.
  if (!good.length) return straightOn(offer);
  if (round > 1 || tag) return null;
  if (offer.from)
    return cheapest(good, ({ gain, hit, doomed }) => (hit.length || doomed ? 9 : -(gain ?? 0)));
  return cheapest(good, ({ to }) => good.reduce((sum, other) => sum + distance(to, other.to), 0));
}

/** @param {Connection} room @param {Board} board */
export function createGuide(room, board) {
  const demonstration = createDemonstration(board.element);
  const movement = pageData().tutorial;
  const read = movement && createReader(find("#read-aloud"));
  const table = find("#table");
  let isGuiding = false;

  return {
    /** @param {Offer | null} offer */
    onOffer(offer) {
      const { view } = room;
      const { tip } = view;
      if (read && (offer || view.phase === "over"))
        read(tip ? tipText(view, movement) : _("Finished!"));
      isGuiding = false;
      if (!offer?.playable || offer.typed || room.planning) return;
      const ring = tip
        ? offer.targets.find(({ move }) => String(move) === String(tip.move))
        : ringForANewcomer(view, offer);
      isGuiding = Boolean(ring);
      if (!ring) return;
      const slide = tip ? demonstration.slideLastMove(offer) : PUZZLED_MS;
      const crash = tip?.crash.length ? demonstration.crash(tip.crash, offer.style, slide) : 0;
      demonstration.tap(ring.to, slide + crash);
      table.style.setProperty("--hand-wait", `${tip ? 0 : PUZZLED_MS / 2}ms`);
    },

    /** @param {TargetView | null} target */
    onChoose(target) {
      table.classList.toggle("hand-on-go", isGuiding && Boolean(target));
    },
  };
}
