/** Fingers and the mouse on a board: tap, hover, drag, pinch and wheel. */

import { find } from "../lib/dom.js";
import { distance } from "../lib/geometry.js";

/** @import { Spot } from "../lib/geometry.js" */
/** @import { Camera } from "./camera.js" */

/**
 * @typedef {object} Stroke What one pointer does in place of panning.
 * @property {(spot: Spot) => void} move
 * @property {() => void} end
 * @property {() => void} cancel
 */

/**
 * @typedef {object} Handlers
 * @property {(spot: Spot, event: PointerEvent) => void} [tap]
 * @property {(spot: Spot | null) => void} [hover]
 * @property {(spot: Spot) => Stroke | null} [grab]
 */

const SLIP_PIXELS = 9;
const ZOOM_STEP = 1.4;

/** @param {Camera} camera @param {Handlers} handlers */
export function listen(camera, { tap, hover, grab }) {
  const { board } = camera;
  /** @type {Map<number, Spot>} */
  const down = new Map();
  /** @type {Stroke | null} */
  let stroke = null;
  let dragged = false;
  /** @param {MouseEvent} event @returns {Spot} */
  const place = (event) => [event.clientX, event.clientY];

  board.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    board.setPointerCapture(event.pointerId);
    down.set(event.pointerId, place(event));
    dragged = down.size > 1 || event.button === 1;
    stroke?.cancel();
    stroke = dragged ? null : (grab?.(camera.spotAt(place(event))) ?? null);
  });

  board.addEventListener("pointermove", (event) => {
    const before = down.get(event.pointerId);
    const now = place(event);
    if (!before) return event.pointerType === "mouse" ? hover?.(camera.spotAt(now)) : undefined;
    if (stroke) return stroke.move(camera.spotAt(now));
    if (!dragged && distance(before, now) < SLIP_PIXELS) return;
    dragged = true;
    const other = [...down].find(([id]) => id !== event.pointerId)?.[1];
    /** @param {Spot} spot @returns {Spot} */
    const middle = (spot) => (other ? [(spot[0] + other[0]) / 2, (spot[1] + other[1]) / 2] : spot);
    const factor = other
      ? Math.max(distance(now, other), 1) / Math.max(distance(before, other), 1)
      : 1;
    camera.drag(factor, middle(before), middle(now));
    down.set(event.pointerId, now);
  });

  board.addEventListener("pointerup", (event) => {
    if (!down.delete(event.pointerId)) return;
    if (stroke) stroke.end();
    else if (!dragged) tap?.(camera.spotAt(place(event)), event);
    stroke = null;
  });

  board.addEventListener("pointercancel", (event) => {
    down.delete(event.pointerId);
    stroke?.cancel();
    stroke = null;
  });

  board.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && hover?.(null));

  board.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      camera.drag(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), place(event));
    },
    { passive: false },
  );
}

/** @param {Element} within @param {Camera} camera @param {() => void} fit */
export function bindZoomButtons(within, camera, fit) {
  const actions = { in: () => camera.drag(ZOOM_STEP), out: () => camera.drag(1 / ZOOM_STEP), fit };
  for (const [name, action] of Object.entries(actions))
    find(`.zoom-${name}`, HTMLElement, within).addEventListener("click", action);
}
