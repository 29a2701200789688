/** Where the camera points: at the good moves and the road ahead, at a zoom that changes little. */

import { between } from "../lib/geometry.js";
import { coarsePointer } from "../lib/media.js";
import { bindZoomButtons } from "./gestures.js";
import { isGood } from "./rings.js";

/** @import { Spot } from "../lib/geometry.js" */
/** @import { State } from "./board.js" */
/** @import { Camera } from "./camera.js" */

/** Pixels to a cell. */
const FINGER_SCALE = 45;
const MOUSE_SCALE = 34;
/** At this share of the usual scale, the whole track is big enough to play on. */
const WHOLE_ENOUGH = 0.82;
/** The view closes in by no more than this on one move. */
const MOST_ZOOM_IN = 1.1;
const CELLS_AHEAD = 5;
const MARGIN = 0.8;

/** @param {HTMLElement} element @param {Camera} camera @param {State} state */
export function createFraming(element, camera, state) {
  /** A scale that the player chose by zooming. @type {number | null} */
  let ownScale = null;
  /** What the corner button last asked for. @type {"whole" | "close" | null} */
  let asked = null;
  let lastScale = Infinity;

  function bestShot() {
    const whole = camera.whole();
    if (!state.offer) return whole;
    const { targets, from, road, inView = [] } = state.offer;
    const good = targets.filter(isGood).map(({ to }) => to);
    const choices = good.length ? good : targets.map(({ stop }) => stop);
    const spots = [...choices, ...(from ? [from] : []), ...road.slice(2, CELLS_AHEAD), ...inView];
    const usual = coarsePointer() ? FINGER_SCALE : MOUSE_SCALE;
    const roomy = !asked && !ownScale && whole.scale >= usual * WHOLE_ENOUGH;
    // A finishing move may end off the sheet, and has to be in view too.
    if (asked === "whole" || roomy)
      return camera.around([[0, 0], camera.size, ...spots], 0.5, whole.scale);
    const [here] = spots.slice(choices.length);
    const far = road.at(-1);
    /** @type {Spot} */
    const lean = here && far ? [(far[0] - here[0]) / 3, (far[1] - here[1]) / 3] : [0, 0];
    const shot = camera.around(
      spots,
      MARGIN,
      ownScale ?? Math.min(usual, lastScale * MOST_ZOOM_IN),
      lean,
    );
    lastScale = shot.scale;
    return shot;
  }

  /** What floats over the board fades while it covers the car or a good move. */
  function keepChoicesClear() {
    const { targets = [], from = null } = state.offer ?? {};
    const spots = [...targets.filter(isGood).map(({ to }) => to), ...(from ? [from] : [])];
    for (const overlay of element.querySelectorAll(".floats")) {
      const box = overlay.getBoundingClientRect();
      const [left, top] = camera.spotAt([box.left - 12, box.top - 12]);
      const [right, bottom] = camera.spotAt([box.right + 12, box.bottom + 12]);
      const covers = spots.some(([x, y]) => x > left && x < right && y > bottom && y < top);
      overlay.classList.toggle("in-the-way", covers);
    }
  }

  const reframe = () => camera.glideTo(bestShot());
  camera.addEventListener("moved", keepChoicesClear);
  camera.addEventListener("resize", () => camera.cut(state.busy ? camera.shot : bestShot()));
  camera.addEventListener("zoomed", () => {
    ownScale = camera.shot.scale;
    asked = null;
  });
  bindZoomButtons(element, camera, () => {
    ownScale = null;
    asked = camera.shot.scale > camera.whole().scale * 1.05 ? "whole" : "close";
    lastScale = Infinity;
    reframe();
  });
  camera.cut(bestShot());

  return {
    reframe,
    /** Bring some places into view, if they are not. @param {Spot[]} spots */
    async lookAt(spots) {
      if (!spots.every((spot) => camera.sees(spot, 55)))
        await camera.glideTo({ ...camera.around(spots, 2, camera.shot.scale), ...middleOf(spots) });
    },
  };
}

/** @param {Spot[]} spots */
function middleOf(spots) {
  const [x, y] = between(spots[0], spots[spots.length - 1], 0.5);
  return { x, y };
}
