import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { Camera } from "../../../../src/paperrace/web/static/js/board/camera.js";
import { board, openPage, useDevice } from "../stand-ins.js";

let svg, camera;
beforeEach(() => {
  openPage();
  svg = board(800, 400);
  camera = new Camera(svg, [100, 60]);
  camera.cut({ x: 50, y: 30, scale: 20 });
});

function assertNear(actual, expected) {
  assert.ok(
    expected.every((value, index) => Math.abs(actual[index] - value) < 1e-9),
    `${actual} is not ${expected}`,
  );
}

test("a shot becomes a view box whose y runs down", () => {
  assert.deepEqual(svg.shown, { viewBox: "30 -40 40 20", "--pixel": "0.05" });
});

test("the whole sheet is shown in the middle, as large as fits", () => {
  const { x, y, scale } = camera.whole();
  assertNear([x, y, scale], [50, 30, 400 / 60.8]);
});

test("a board that is not laid out yet still has a scale", () => {
  assert.ok(new Camera(board(0, 0), [100, 60]).shot.scale > 0);
});

test("a place in the window is a spot on the sheet, with y up", () => {
  assert.deepEqual(camera.spotAt([500, 250]), [50, 30]);
  assert.deepEqual(camera.spotAt([100, 50]), [30, 40]);
});

test("a spot near the border is seen only if no margin is asked for", () => {
  assert.deepEqual([camera.sees([69, 30], 0), camera.sees([69, 30], 21)], [true, false]);
  assert.deepEqual([camera.sees([50, 21], 0), camera.sees([50, 19], 0)], [true, false]);
});

test("a shot around some spots is as close as they and the caller allow", () => {
  const spots = [
    [40, 30],
    [58, 32],
  ];
  assert.deepEqual(camera.around(spots, 1, 100), { x: 49, y: 31, scale: 40 });
  assert.equal(camera.around(spots, 1, 25).scale, 25);
});

test("it leans the way that is asked, but never presses a spot against the border", () => {
  assert.equal(camera.around([[50, 30]], 1, 20, [3, 0]).x, 53);
  camera.cut(camera.around([[50, 30]], 1, 20, [1000, 0]));
  assert.ok(camera.shot.x > 60 && camera.sees([50, 30], 100));
});

test("at a corner, the spare room goes to the sheet", () => {
  const { x, y } = camera.around([[10, 55]], 1, 20);
  assert.deepEqual([x, y], [20, 50]);
});

test("zooming keeps what is under the pointer there", () => {
  const before = camera.spotAt([200, 100]);
  camera.drag(2, [200, 100]);
  assert.equal(camera.shot.scale, 40);
  assertNear(camera.spotAt([200, 100]), before);
});

test("dragging takes the sheet along, but not out of sight", () => {
  camera.drag(1, [500, 250], [600, 290]);
  assert.deepEqual(camera.shot, { x: 45, y: 32, scale: 20 });
  camera.drag(1, [500, 250], [9000, 9000]);
  assert.deepEqual(camera.shot, { x: 0, y: 60, scale: 20 });
});

test("zooming has limits, and a mere drag is no zoom", () => {
  let zooms = 0;
  camera.addEventListener("zoomed", () => (zooms += 1));
  camera.drag(1, [500, 250], [600, 250]);
  camera.drag(1000);
  assert.deepEqual([zooms, camera.shot.scale], [1, 110]);
  camera.drag(1 / 1000);
  assert.deepEqual([zooms, camera.shot.scale], [2, camera.whole().scale * 0.8]);
});

test("with reduced motion a glide is a cut", () => {
  camera.glideTo({ x: 10, y: 20, scale: 30 });
  assert.deepEqual(camera.shot, { x: 10, y: 20, scale: 30 });
});

test("a glide slows as it arrives, and stops when the player takes over", async (t) => {
  useDevice({ motion: true });
  let now = 0;
  let nextFrame;
  t.mock.method(performance, "now", () => now);
  globalThis.requestAnimationFrame = (callback) => (nextFrame = callback);
  const glide = camera.glideTo({ x: 90, y: 30, scale: 20 });
  now = 140;
  nextFrame();
  await new Promise(setImmediate);
  assert.equal(camera.shot.x, 80);
  camera.cut({ x: 5, y: 5, scale: 20 });
  now = 280;
  nextFrame();
  await glide;
  assert.equal(camera.shot.x, 5);
});
