/** The move as a sum: velocity + acceleration = new velocity. In one mode the change is typed. */

import { field, find, onSubmit } from "../../lib/dom.js";
import { minus, plus, speedOf } from "../../lib/geometry.js";
import { coarsePointer } from "../../lib/media.js";
import { pair } from "../../lib/vectors.js";
import { _ } from "../../lib/words.js";

/** @import { TargetView } from "views" */
/** @import { Board } from "../../board/board.js" */
/** @import { Offer } from "../../board/types.js" */
/** @import { Spot } from "../../lib/geometry.js" */

/** @param {() => Board} board @param {(problem: string) => void} onProblem */
export function createEquation(board, onProblem) {
  const form = find("#equation", HTMLFormElement);
  const boxes = [field(form, "x"), field(form, "y")];
  /** @type {Offer | null} */
  let offer = null;

  /** @param {Spot | undefined} move */
  function showMove(move) {
    const lastMove = offer?.lastMove ?? [0, 0];
    find(".velocity b", HTMLElement, form).textContent = pair(lastMove);
    find(".change b", HTMLElement, form).textContent = move ? pair(minus(move, lastMove)) : "?";
    find(".sum b", HTMLElement, form).textContent = move ? pair(move) : "?";
  }

  /** A whole pair may be typed or pasted into the first box. */
  function spreadPair() {
    const [x, y] = boxes[0].value.replace(/^\s*\(?\s*/, "").split(/\s*[,;]\s*/);
    if (y === undefined) return;
    boxes[0].value = x;
    boxes[1].value = y;
    boxes[1].focus();
  }

  function chooseTyped() {
    spreadPair();
    const texts = boxes.map((box) => box.value.replace(/[−–—]/, "-").replace(/[\s()]/g, ""));
    const isWhole = texts.every((text) => /^[+-]?\d+$/.test(text));
    const change = /** @type {Spot} */ (texts.map(Number));
    const move = offer && isWhole ? plus(offer.lastMove, change) : undefined;
    if (board().chooseMove(move)) return;
    if (texts.some((text) => !/^[+-]?\d*$/.test(text)))
      return onProblem(_("Type a whole number in each box, such as 1, 0 or −1."));
    if (!move) return;
    showMove(move);
    const hasNinePoints = offer?.targets.every(
      (target) => target.move && speedOf(minus(target.move, offer?.lastMove ?? [0, 0])) <= 1,
    );
    if (hasNinePoints && speedOf(change) > 1)
      return onProblem(_("No ring is there. Each number must be −1, 0 or 1."));
    onProblem(_("No ring is there: the rules do not allow the move {move}.", { move: pair(move) }));
  }

  // A phone then opens its keyboard at the digits. With real keys, such a box would drop a “−”.
  if (coarsePointer()) for (const box of boxes) box.type = "number";
  form.addEventListener("input", chooseTyped);
  onSubmit(form, () => {
    const empty = boxes.find((box) => !box.value);
    if (empty) empty.focus();
    else board().playChosen();
  });

  return {
    /** @param {Offer | null} shown */
    offer(shown) {
      offer = shown;
      const isTyping = Boolean(shown?.typed && shown.playable);
      const hadFocus = form.contains(document.activeElement);
      form.reset();
      form.classList.toggle("typing", Boolean(shown?.typed));
      for (const box of boxes) box.readOnly = !isTyping;
      showMove(undefined);
      // On a phone, focus brings up a keyboard that covers the board.
      const isIdle = !coarsePointer() && document.activeElement?.matches("body, #go");
      if (isTyping && (hadFocus || isIdle)) boxes[0].focus();
    },
    /** What is typed while a move is on its way would be lost. @param {Promise<boolean>} sending */
    async waitFor(sending) {
      const sent = offer;
      for (const box of boxes) box.readOnly = true;
      // After a move that was taken, the next offer opens them.
      if (await sending) return;
      if (offer === sent) for (const box of boxes) box.readOnly = !offer?.typed;
    },
    /** @param {Spot} move */
    fillIn(move) {
      const change = minus(move, offer?.lastMove ?? move);
      boxes.forEach((box, axis) => (box.value = String(change[axis])));
    },
    /** @param {TargetView | null} target */
    preview: (target) => showMove(target?.move),
  };
}
