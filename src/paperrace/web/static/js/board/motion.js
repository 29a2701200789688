/** Brief motion, and none for those who asked for none. */

import { reducedMotion } from "../lib/media.js";

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((done) => setTimeout(done, document.hidden ? 0 : milliseconds));
}

/**
 * Call `step` with shares from 0 to 1, until it returns false.
 * @param {number} milliseconds @param {(share: number) => boolean} step
 */
export async function tween(milliseconds, step) {
  const began = performance.now();
  for (;;) {
    const instant = reducedMotion() || document.hidden;
    const share = instant ? 1 : Math.min((performance.now() - began) / milliseconds, 1);
    if (!step(share) || share === 1) return;
    // A tab that is hidden meanwhile gets no more frames.
    await Promise.race([new Promise(requestAnimationFrame), pause(200)]);
  }
}
