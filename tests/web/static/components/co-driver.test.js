import assert from "node:assert/strict";
import { test } from "node:test";
import { openPage, useStorage } from "../stand-ins.js";

openPage();
useStorage("localStorage");
const SCRIPTS = "../../../../src/paperrace/web/static/js";
const { roadText, whereText } = await import(`${SCRIPTS}/components/co-driver.js`);
const { gridPlaceText } = await import(`${SCRIPTS}/components/target-words.js`);
const { placeOfKey } = await import(`${SCRIPTS}/board/keys.js`);

const straight = { shape: "straight", cells: 9, side: null };
const hairpin = { shape: "hairpin", cells: 8, side: "left" };

test("the road is told as a co-driver would", () => {
  assert.equal(
    roadText({ heading: [1, -1], notes: [straight, hairpin], oil_in: null }),
    "Head down and to the right. Straight for 9, then a hairpin left.",
  );
  assert.equal(
    roadText({ heading: [0, 1], notes: [hairpin, { shape: "finish" }], oil_in: 4 }),
    "Head up. Now a hairpin left for 8, then the finish. Oil in 4 cells.",
  );
});

test("a wrong way and a near edge are called", () => {
  assert.equal(
    roadText({ heading: [1, 0], is_wrong_way: true, notes: [{ shape: "finish" }], edge_in: 1 }),
    "Wrong way! Head to the right. The finish is just ahead. The edge is 1 cell ahead.",
  );
});

test("a start is told by its row and its side", () => {
  const starts = [
    [5, 1],
    [5, 2],
    [5, 3],
    [6, 2],
  ].map((to) => ({ to }));
  assert.deepEqual(
    [starts[0], starts[3]].map((each) => gridPlaceText(each, starts, [-3, 0])),
    ["Row 1, place 1 of 3 from the driver’s left.", "Row 2, place 1 of 1 from the driver’s left."],
  );
});

test("only the cars that are near are named, the nearest first", () => {
  const car = { position: [10, 10], velocity: [0, 0] };
  const around = { pace_notes: null, clear: [[[0, 1], 3]] };
  const [far, near, same] = [
    [30, 10],
    [8, 11],
    [10, 10],
  ].map((position, n) => ({ name: "ABC"[n], position }));
  assert.equal(
    whereText(car, around, [far, near, same]).trim(),
    "Standing. C is on your point. B is 2 to the left, 1 up. You are at (10, 10). Free cells before the edge: 3 up.",
  );
  assert.match(whereText(car, around, [far]), /No car is near/);
});

test("the number pad and the keys round S lie as the nine points do", () => {
  const places = (...codes) => codes.map(placeOfKey);
  assert.deepEqual(places("Numpad7", "Numpad5", "Numpad3"), [
    [-1, 1],
    [0, 0],
    [1, -1],
  ]);
  assert.deepEqual(places("KeyQ", "KeyS", "KeyC"), places("Numpad7", "Numpad5", "Numpad3"));
  assert.deepEqual(places("KeyI", "Numpad0", "Digit5", "Enter"), [null, null, null, null]);
});
