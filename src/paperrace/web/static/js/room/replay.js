/** The replay, in which all the cars of a round move at once. */

import { calm, find, onClick, show } from "../page.js";
import { _ } from "../words.js";
import { room } from "./connection.js";
import { hideReview } from "./review.js";
import { drawScene } from "./scene.js";

const ROUND_MS = 380;
const scrubber = find("#scrubber", HTMLInputElement);
let frame = 0;

function rounds() {
  return room.view.turns.at(-1)?.[1] ?? 0;
}

/** @param {number} time In rounds. */
function label(time) {
  scrubber.value = String(Math.round(time));
  find("#replay-round").textContent = `${scrubber.value} / ${rounds()}`;
}

/** @param {number} time */
function showMoment(time) {
  label(time);
  hideReview();
  drawScene(room.view, ([, round]) => time - round + 1);
}

export function stopReplay() {
  cancelAnimationFrame(frame);
  frame = 0;
  find("#replay-play").textContent = _("Play");
}

function play() {
  const from = Number(scrubber.value) < rounds() ? Number(scrubber.value) : 0;
  const began = performance.now();
  const step = () => {
    const time = Math.min(from + (performance.now() - began) / ROUND_MS, rounds());
    showMoment(calm.matches ? Math.floor(time) : time);
    if (time < rounds()) frame = requestAnimationFrame(step);
    else stopReplay();
  };
  find("#replay-play").textContent = _("Pause");
  find(".stage").scrollIntoView({ block: "nearest" });
  step();
}

/** Ready for the race on show. While it runs, the scrubber looks back and the next move returns. */
export function resetReplay() {
  stopReplay();
  scrubber.max = String(rounds());
  label(rounds());
  show("#replay", rounds() > 1);
}

onClick("#replay-play", () => (frame ? stopReplay() : play()));
scrubber.addEventListener("input", () => {
  stopReplay();
  showMoment(Number(scrubber.value));
});
document.addEventListener("review", stopReplay);
