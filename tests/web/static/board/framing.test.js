import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { Camera } from "../../../../src/paperrace/web/static/js/board/camera.js";
import { createFraming } from "../../../../src/paperrace/web/static/js/board/framing.js";
import { board, openPage, useDevice } from "../stand-ins.js";

globalThis.HTMLElement = EventTarget;
beforeEach(() => openPage());

const good = (x, y) => ({ to: [x, y], stop: [x, y] });
const crash = (to, stop) => ({ to, stop, crashed: true });
const offerOf = (targets, more) => ({ targets, from: [50, 50], road: [], ...more });
const SLOW = offerOf([good(51, 50), good(51, 51)]);

/** A board of 600 by 400 pixels, with its zoom buttons and one thing that floats over it. */
function stage(offer, size = [100, 100]) {
  const svg = board(600, 400);
  const camera = new Camera(svg, size);
  const buttons = {};
  const overlay = {
    getBoundingClientRect: () => ({ left: 380, right: 420, top: 230, bottom: 270 }),
    classList: { toggle: (_name, isOn) => (overlay.isFaded = isOn) },
  };
  const element = {
    querySelector: (selector) => (buttons[selector] ??= new EventTarget()),
    querySelectorAll: () => [overlay],
  };
  const state = { offer, busy: false };
  const framing = createFraming(element, camera, state);
  return {
    svg,
    camera,
    overlay,
    state,
    framing,
    press: (name) => buttons[`.zoom-${name}`].dispatchEvent(new Event("click")),
    show(next) {
      state.offer = next;
      framing.reframe();
      return camera.shot.scale;
    },
  };
}

test("with nothing to choose, the whole track is shown", () => {
  const { camera } = stage(null);
  assert.deepEqual(camera.shot, camera.whole());
});

test("a finger gets larger cells than a mouse", () => {
  assert.equal(stage(SLOW).camera.shot.scale, 34);
  useDevice({ finger: true });
  assert.equal(stage(SLOW).camera.shot.scale, 45);
});

test("the car and every good move are in view, and a far crash need not be", () => {
  const { camera } = stage(offerOf([good(70, 50), good(50, 35), crash([5, 50], [45, 50])]));
  const sees = (x, y) => camera.sees([x, y], 10);
  assert.deepEqual(
    [sees(50, 50), sees(70, 50), sees(50, 35), sees(5, 50)],
    [true, true, true, false],
  );
});

test("when every move crashes, the places of the crashes are in view", () => {
  const { camera } = stage(offerOf([crash([99, 50], [75, 50])]));
  assert.deepEqual([camera.sees([75, 50], 10), camera.sees([99, 50], 0)], [true, false]);
});

test("the spare room goes to the road ahead", () => {
  const shotWith = (end) => stage({ ...SLOW, road: [[50, 50], end] }).camera.shot;
  assert.ok(shotWith([62, 50]).x > 54 && shotWith([38, 50]).x < 47);
});

test("a small track is shown whole, with a finishing move that leaves the sheet", () => {
  const { camera } = stage(offerOf([good(19, 5)], { from: [14, 5] }), [16, 10]);
  assert.ok(camera.sees([0, 0], 5) && camera.sees([16, 10], 5) && camera.sees([19, 5], 5));
});

test("the view opens out at once, and closes in by a tenth a move", () => {
  const { show } = stage(SLOW);
  const wide = show(offerOf([good(90, 50)]));
  assert.ok(wide < 15);
  const growth = [show(SLOW), show(SLOW)].map((scale) => (scale / wide).toFixed(2));
  assert.deepEqual(growth, ["1.10", "1.21"]);
});

test("a player's own zoom lasts from move to move", () => {
  const { press, show } = stage(SLOW);
  press("out");
  assert.equal(show(SLOW), 34 * (1 / 1.4));
});

test("the corner button goes to the whole track, stays there, and comes back", () => {
  const { camera, press, show } = stage(SLOW);
  press("in");
  press("fit");
  assert.ok(show(SLOW) <= camera.whole().scale);
  press("fit");
  assert.equal(camera.shot.scale, 34);
});

test("a new size of window reframes, unless the cars are moving", () => {
  const { svg, camera, state } = stage(null);
  const before = camera.shot;
  state.busy = true;
  svg.resize(300, 200);
  assert.deepEqual(camera.shot, before);
  state.busy = false;
  svg.resize(300, 200);
  assert.equal(camera.shot.scale, before.scale / 2);
});

test("what floats over the board fades only while it covers a choice", () => {
  const { camera, overlay } = stage(SLOW);
  camera.cut({ x: 51, y: 50, scale: 34 });
  assert.equal(overlay.isFaded, true);
  camera.cut({ x: 55, y: 50, scale: 34 });
  assert.equal(overlay.isFaded, false);
});

test("the camera goes to a mishap only if it is out of view", async () => {
  const { camera, framing } = stage(SLOW);
  const before = camera.shot;
  await framing.lookAt([[52, 51]]);
  assert.deepEqual(camera.shot, before);
  await framing.lookAt([
    [10, 20],
    [14, 20],
  ]);
  assert.deepEqual(camera.shot, { x: 12, y: 20, scale: 34 });
});
