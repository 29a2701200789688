import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { pageData } from "../../../../../src/paperrace/web/static/js/lib/page-data.js";
import { setVectorMode } from "../../../../../src/paperrace/web/static/js/lib/vectors.js";
import { describeTarget } from "../../../../../src/paperrace/web/static/js/components/target-words.js";
import {
  describeTurn,
  isNews,
  situation,
  standing,
  whoDrives,
} from "../../../../../src/paperrace/web/static/js/pages/room/narration.js";
import { openPage, useDevice, useStorage } from "../../stand-ins.js";

beforeEach(() => {
  openPage();
  useStorage("localStorage");
  pageData().rules = { laps: 1 };
  setVectorMode("off");
});

const turn = (event, more) => ({ car: 0, round: 7, event, move: [3, -4], hit: [], ...more });

/** Ann is to move, in a race with Bob. */
function viewOf(car, more) {
  return {
    seats: [{ name: "Ann" }, { name: "Bob" }],
    cars: [{ status: "racing", speed: 4, velocity: [3, -4], position: [8, 9], lap: 2, ...car }],
    active: 0,
    round: 5,
    par: 10,
    turns: [],
    blocked: [],
    targets: [{ crashed: true }, { crashed: false }],
    ...more,
  };
}

const lastOf = (...turns) => describeTurn(viewOf({}, { turns }), turns.length - 1);
const target = (more) =>
  describeTarget(viewOf(), { move: [-2, 1], to: [6, 10], event: "moved", hit: [], ...more });

test("a move is told by its two parts, and leaves out one that is nothing", () => {
  assert.equal(lastOf(turn("moved")), "Ann: 3 to the right, 4 down.");
  assert.equal(lastOf(turn("moved", { move: [-1, 0] })), "Ann: 1 to the left.");
  assert.equal(lastOf(turn("moved", { move: [0, 2], car: 1 })), "Bob: 2 up.");
  assert.equal(lastOf(turn("moved", { move: [0, 0] })), "Ann: stand still.");
});

test("a finish and each mishap are told, and only they are news", () => {
  assert.equal(lastOf(turn("finished")), "Ann finishes in 7 moves!");
  assert.equal(lastOf(turn("crashed")), "Ann crashes at speed 4 and stops.");
  assert.equal(lastOf(turn("crashed-out")), "Ann crashes at speed 4 and is out.");
  assert.equal(lastOf(turn("rammed", { hit: [1] })), "Ann rams Bob and stops.");
  assert.equal(lastOf(turn("retired")), "Ann retires.");
  assert.deepEqual([isNews(turn("moved")), isNews(turn("missed"))], [false, true]);
});

test("house rules are told where they bite", () => {
  const crash = (more) => target({ event: "crashed", ...more });
  assert.match(crash({ to_miss: 0 }), /Crash! You will stop\.$/);
  assert.match(
    crash({ to_miss: 3, restart: "start" }),
    /back to the start\. You will miss 3 turns\.$/,
  );
  const blocked = [[3, -4]];
  assert.match(situation(viewOf({}, { blocked })), /with a red sign/);
  assert.match(situation(viewOf({}, { blocked, targets: [{ move: [0, 0] }] })), /must stop/);
  pageData().rules = { max_speed: 4, restart: "start" };
  assert.match(situation(viewOf()), /which is the top speed/);
  const turns = [3, 2, 1, 0].map((n) => turn(n === 3 ? "crashed" : "missed", { to_miss: n }));
  assert.match(lastOf(turns[0]), /goes back to the start\. That costs 3 turns\.$/);
  assert.match(lastOf(...turns.slice(0, 2)), /crash\. 2 more turns to miss\.$/);
  assert.equal(lastOf(...turns), "Ann has missed 3 turns after the crash.");
});

test("a missed turn is put down to that car's own last turn", () => {
  const missedAfter = (own, other) => lastOf(turn(own), turn(other, { car: 1 }), turn("missed"));
  assert.equal(missedAfter("rammed", "crashed"), "Ann missed a turn for ramming.");
  assert.equal(missedAfter("crashed", "rammed"), "Ann missed a turn after the crash.");
});

test("a ring says its move", () => {
  assert.equal(target({ move: undefined }), "Start at 6, 10.");
  assert.equal(target(), "Speed 2: 2 to the left, 1 up.");
  assert.equal(target({ move: [0, 0] }), "Stand still.");
  assert.match(target({ barred: true }), /^The guard rails stop that move/);
});

test("a ring says the worst that it leads to", () => {
  const leadsTo = (more) => target(more).replace("Speed 2: 2 to the left, 1 up. ", "");
  assert.equal(leadsTo({ event: "finished", oil: true }), "Finish!");
  assert.equal(
    leadsTo({ event: "crashed", to_miss: 1, doomed: true }),
    "Crash! You will miss a turn.",
  );
  assert.equal(leadsTo({ event: "crashed-out" }), "Crash! You will be out.");
  assert.equal(leadsTo({ event: "rammed", hit: [1] }), "You will ram Bob and miss a turn.");
  assert.equal(leadsTo({ doomed: true, oil: true }), "After this, a crash cannot be avoided.");
  assert.equal(leadsTo({ oil: true }), "Oil: you will have to repeat this move.");
});

test("with vectors shown, moves are pairs with a true length", () => {
  setVectorMode("on");
  assert.equal(lastOf(turn("moved")), "Ann: (3, −4).");
  assert.equal(target(), "Move (−2, 1) to (6, 10). Speed 2, true length 2.24.");
  assert.equal(situation(viewOf()), "You are at (8, 9). Speed 4, true length 5.");
});

test("a driver is told what limits their choice, before anything else", () => {
  assert.match(situation(viewOf({ was_hit: true, sliding: true })), /^Rammed/);
  assert.match(situation(viewOf({ sliding: true, wrong_way: true })), /^On oil/);
  assert.match(situation(viewOf({}, { targets: [{ crashed: true }] })), /^Too fast/);
  const checkpoint = { number: 2, missed: true };
  assert.match(situation(viewOf({}, { checkpoint })), /^You have missed checkpoint 2/);
  assert.match(situation(viewOf({ wrong_way: true }, { run_up: true })), /^A good run-up/);
  assert.match(situation(viewOf({ wrong_way: true })), /^You are behind the start line/);
});

test("otherwise they are told their speed, and the next checkpoint", () => {
  assert.equal(situation(viewOf({ speed: 0 })), "Standing. Follow the arrows.");
  const checkpoint = { number: 2 };
  assert.equal(situation(viewOf({}, { checkpoint })), "Your speed is 4. Next: checkpoint 2.");
});

test("the first round says how to move on this device", () => {
  const first = viewOf({}, { round: 1 });
  assert.match(situation(first), /click a ring/);
  useDevice({ finger: true });
  assert.match(situation(first), /tap a ring, then Go!/);
  setVectorMode("typed");
  assert.match(situation(first), /^Type the acceleration/);
});

test("a finished car is set against par, with its own crashes or its short cut", () => {
  const line = (car, more) => standing(viewOf(car, more), 0);
  assert.equal(line({ finished_in: 10 }), "10 moves · exactly par");
  assert.equal(line({ finished_in: 10 }, { par: null }), "10 moves");
  const turns = [0, 1].map((car) => turn("crashed", { car, crashed: true }));
  assert.equal(line({ finished_in: 13 }, { turns }), "13 moves · 3 over par, 1 crash");
  assert.equal(
    line({ finished_in: 9, shortcut: "crash" }, { turns }),
    "9 moves · 1 under par, thanks to a crash",
  );
});

test("a car that is out has either retired or crashed", () => {
  const outAfter = (...turns) => standing(viewOf({ status: "out" }, { turns }), 0);
  assert.equal(outAfter(turn("retired")), "retired");
  assert.equal(outAfter(turn("crashed-out"), turn("retired", { car: 1 })), "crashed out");
  assert.equal(standing(viewOf({}, { seats: [{ retiring: true }] }), 0), "retired");
});

test("a racing car shows its speed and troubles, and its lap if there are several", () => {
  assert.equal(standing(viewOf({ turns_to_miss: 2 }), 0), "speed 4 · will miss 2 turns");
  pageData().rules.laps = 3;
  assert.equal(
    standing(viewOf({ was_hit: true, sliding: true }), 0),
    "lap 2 of 3 · speed 4 · was rammed · on oil",
  );
});

test("a seat says who drives it, where that is not plain", () => {
  const who = (seat, online = true) =>
    whoDrives({ me: "ann", view: { online, present: ["ann", "bob"] } }, seat);
  assert.equal(who({ bot: "pro" }), "bot");
  assert.equal(who({ bot: "pro", owner: "bob" }), "a bot is standing in");
  assert.equal(who({ owner: "ann" }, false), "");
  assert.deepEqual(
    ["ann", "bob", "cy", null].map((owner) => who({ owner })),
    ["on this device", "", "away", "has left"],
  );
});
