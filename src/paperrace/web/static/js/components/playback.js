/** A button and a slider that move through the rounds of a race. */

import { find } from "../lib/dom.js";
import { reducedMotion } from "../lib/media.js";
import { _ } from "../lib/words.js";

/**
 * @param {HTMLElement} element Holds the `playback` part of a template.
 * @param {object} config
 * @param {number} config.roundMs
 * @param {() => number} config.rounds
 * @param {(time: number) => void} config.draw Given a time in rounds.
 * @param {() => void} [config.onEnd]
 */
export function createPlayback(element, { roundMs, rounds, draw, onEnd }) {
  const scrubber = find("input", HTMLInputElement, element);
  const playButton = find("#replay-play", HTMLElement, element);
  let frame = 0;
  /** Infinity is the end, however far that moves. */
  let now = Infinity;

  function redraw() {
    const time = Math.min(now, rounds());
    scrubber.max = String(rounds());
    scrubber.value = String(Math.round(time));
    find("output", HTMLElement, element).textContent = `${scrubber.value} / ${rounds()}`;
    draw(time);
  }

  function stop() {
    cancelAnimationFrame(frame);
    frame = 0;
    playButton.textContent = _("Watch");
  }

  /** @param {number} from */
  function play(from) {
    const began = performance.now();
    const step = () => {
      const time = from + (performance.now() - began) / roundMs;
      now = time >= rounds() ? Infinity : reducedMotion() ? Math.floor(time) : time;
      redraw();
      if (now < Infinity) return void (frame = requestAnimationFrame(step));
      stop();
      onEnd?.();
    };
    stop();
    playButton.textContent = _("Pause");
    step();
  }

  playButton.addEventListener("click", () => (frame ? stop() : play(now < rounds() ? now : 0)));
  scrubber.addEventListener("input", () => {
    stop();
    now = Number(scrubber.value);
    redraw();
  });
  stop();
  return { play, stop, redraw };
}
