/** The tutorial's tips. The server names a fastest move from wherever the car is, and its kind. */

import { speedOf } from "../../lib/geometry.js";
import { coarsePointer } from "../../lib/media.js";
import { _ } from "../../lib/words.js";

/** @import { RoomView } from "views" */

/** @param {RoomView} view @param {"compass" | "vector"} movement */
export function tipText(view, movement) {
  if (!view.tip) return "";
  const { advice, move } = view.tip;
  const speed = speedOf(move);
  const [car] = view.cars;
  if (view.turns.at(-1)?.event === "missed")
    return _(
      "You touched the edge, so you stopped and missed a turn. Set off again: pick the yellow ring.",
    );
  if (!view.turns.length)
    return coarsePointer()
      ? _("This is your car. The rings show where it can go. Tap the yellow one, then Go!")
      : _("This is your car. The rings show where it can go. Pick the yellow one.");
  const tips = {
    go: _("Set off again: pick the yellow ring."),
    finish: _("The yellow ring takes you over the line!"),
    "too-fast": _("Too fast: a crash cannot be avoided now. Pick any move, and try again."),
    coast: _("It is the best one now."),
    faster:
      movement === "vector"
        ? _("The ring beyond it speeds you up.")
        : _("The road is clear: speed up to {speed}.", { speed }),
    brake:
      movement === "vector"
        ? _("The ring nearer to you brakes.")
        : _("Time to brake: slow down to {speed}.", { speed }),
    turn:
      movement === "vector"
        ? _("A ring to the side steers: pick the yellow one.")
        : _("Turn, along a line or a diagonal, to the yellow ring."),
    "brake-and-turn": _("Brake and turn: pick the yellow ring."),
  };
  if (["go", "finish", "too-fast"].includes(advice)) return tips[advice];
  const rule =
    movement === "vector"
      ? _("The middle ring repeats your last move.")
      : _("Your speed is {speed}. It goes up or down by 1 each move.", { speed: car.speed });
  return `${rule} ${tips[advice]}`;
}
