/** Where the camera points: the whole track if that is big enough to play on, or else the car. */

import { Camera, distance } from "../camera.js";
import { data, find, onClick } from "../page.js";
import { room } from "./connection.js";

/** @import { Spot } from "./types.js" */

const FINGER_PIXELS = 45;
const MOUSE_PIXELS = 13;
const touchy = matchMedia("(pointer: coarse)");

export const camera = new Camera(find("#board", SVGSVGElement), data.size);
/** A scale that the player chose by zooming. @type {number | null} */
let ownScale = null;
/** What the corner button last asked for. @type {"whole" | "close" | null} */
let asked = null;

/** The least distance between two targets, in cells. */
export function targetSpacing() {
  const spots = room.view.targets.map(({ to }) => to);
  return Math.min(
    2,
    ...spots.flatMap((a, index) => spots.slice(0, index).map((b) => distance(a, b))),
  );
}

function bestShot() {
  const { targets, cars, active } = room.view;
  const whole = camera.whole();
  if (!targets.length || active === null) return whole;
  const here = cars[active]?.position;
  const spots = [...targets.map(({ to }) => to), ...(here ? [here] : [])];
  const roomy = !touchy.matches && whole.scale >= MOUSE_PIXELS;
  const wanted = ownScale ?? (touchy.matches ? FINGER_PIXELS / targetSpacing() : 28);
  if (asked === "whole" || wanted <= whole.scale * 1.05 || (roomy && !asked && !ownScale)) {
    // A move off the sheet is still a legal move, so it has to be in view.
    return camera.around([[0, 0], data.size, ...spots], 0.5, whole.scale);
  }
  const last = room.view.turns.findLast(([car]) => car === active)?.[4] ?? [0, 0];
  return camera.around(spots, 0.7, wanted, [last[0] * 1.5, last[1] * 1.5]);
}

export function reframe() {
  camera.glideTo(bestShot());
}

function showMinimap() {
  const { x, y, scale } = camera.shot;
  const [width, height] = camera.pixels.map((side) => side / scale);
  const frame = { x: x - width / 2, y: -y - height / 2, width, height };
  for (const [name, value] of Object.entries(frame))
    find("#minimap-view", SVGElement).setAttribute(name, String(value));
  const { classList } = find("#minimap", SVGElement);
  classList.toggle("needless", scale < camera.whole().scale * 1.3);
  /** @param {{to: Spot}} target */
  const isUnder = ({ to }) => (to[0] - frame.x) * scale < 100 && (-to[1] - frame.y) * scale < 120;
  classList.toggle("away", room.view.targets.some(isUnder));

  const buttons = find(".zoom").getBoundingClientRect();
  const [left, top] = camera.spotAt([buttons.left - 12, buttons.top - 12]);
  const covered = room.view.targets.some(
    ({ to, event }) =>
      to[0] > left &&
      to[1] < top &&
      to[0] < frame.x + width &&
      -to[1] < frame.y + height &&
      !event.startsWith("crashed"),
  );
  find(".zoom").classList.toggle("in-the-way", covered);
}

camera.addEventListener("moved", showMinimap);
camera.addEventListener("resize", () => camera.cut(bestShot()));
let lastScale = 0;
camera.addEventListener("steered", () => {
  if (Math.abs(camera.shot.scale - lastScale) > 1e-6) [ownScale, asked] = [camera.shot.scale, null];
});
for (const name of ["pointerdown", "wheel"])
  camera.board.addEventListener(name, () => (lastScale = camera.shot.scale), true);
onClick("#zoom-fit", () => {
  [ownScale, asked] = [null, camera.shot.scale > camera.whole().scale * 1.05 ? "whole" : "close"];
  reframe();
});
camera.cut(bestShot());
