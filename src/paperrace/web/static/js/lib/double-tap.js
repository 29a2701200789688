/** A double tap is one tap, whatever has come under the finger meanwhile. */

import { distance } from "./geometry.js";

const ECHO = { milliseconds: 700, pixels: 24 };

/** Within `data-repeats`, as for zooming, every tap counts. */
export function ignoreDoubleTaps() {
  let press = { at: -Infinity, place: [0, 0], isMouse: true };
  let counted = press;

  /** @param {MouseEvent} click */
  function isEcho({ detail, target }) {
    // A key's click has no detail. A label's click comes twice, from one press.
    if (!detail || press === counted) return false;
    if (target instanceof Element && target.closest("[data-repeats]")) return false;
    // A mouse counts its own clicks. Not every browser counts taps.
    if (press.isMouse && detail === 1) return false;
    return (
      press.at - counted.at < ECHO.milliseconds &&
      distance(press.place, counted.place) < ECHO.pixels
    );
  }

  addEventListener(
    "pointerdown",
    ({ timeStamp, clientX, clientY, pointerType }) => {
      press = { at: timeStamp, place: [clientX, clientY], isMouse: pointerType === "mouse" };
    },
    true,
  );
  addEventListener(
    "click",
    (event) => {
      if (!isEcho(event)) return void (counted = press);
      event.preventDefault();
      event.stopImmediatePropagation();
    },
    true,
  );
  // A key that is held would press a button again and again.
  addEventListener("keydown", (event) => {
    const isOnButton = event.target instanceof HTMLButtonElement;
    if (event.repeat && event.key === "Enter" && isOnButton) event.preventDefault();
  });
}
