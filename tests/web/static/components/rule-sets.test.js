import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import {
  chooseMovement,
  chooseRules,
  keepSet,
  myMovement,
  myRules,
  namedSets,
  parse,
  textOf,
} from "../../../../src/paperrace/web/static/js/components/rule-sets.js";
import { remember } from "../../../../src/paperrace/web/static/js/lib/storage.js";
import { openPage, useStorage } from "../stand-ins.js";

const classic = { movement: "compass", max_crash_speed: 5, name: "" };
const presets = { classic, family: { ...classic, max_crash_speed: null } };

openPage({ presets: { ...presets, "family-vector": { ...presets.family, movement: "vector" } } });
beforeEach(() => useStorage("localStorage"));

test("rules are spelt by their nearest preset, and read back whole", () => {
  assert.equal(textOf(presets, presets.family), "family");
  const ours = { ...presets.family, name: "Ours" };
  assert.equal(textOf(presets, ours), '{"preset":"family","name":"Ours"}');
  assert.deepEqual(parse(presets, textOf(presets, ours)), ours);
  for (const text of ["{", "toString", '{"preset":1}']) assert.equal(parse(presets, text), null);
});

test("a new device plays nine points, whatever it goes on to remember", () => {
  remember("language", "ru");
  myRules();
  remember("sound", false);
  assert.deepEqual([myRules(), myMovement()], ["family-vector", "vector"]);
});

test("a device that has played keeps its rules, and its campaign", () => {
  remember("players", []);
  remember("movement", "vector");
  assert.deepEqual([myRules(), myMovement()], ["family", "vector"]);
  chooseRules("classic");
  assert.equal(myMovement(), "compass");
});

test("the campaign's switch changes the family rules, and spares house rules", () => {
  chooseMovement("compass");
  assert.equal(myRules(), "family");
  chooseRules("classic");
  chooseMovement("vector");
  assert.deepEqual([myRules(), myMovement()], ["classic", "vector"]);
});

test("the rules that an older first page kept outlive its options", () => {
  remember("gallery", { rules: "vector" });
  myRules();
  remember("gallery", {});
  assert.equal(myRules(), "vector");
});

test("a name holds one set, in any letter case", () => {
  keepSet("Ours", "classic");
  keepSet("Gran’s", "classic");
  keepSet("OURS", "family");
  keepSet("gran’s", null);
  assert.deepEqual(namedSets(), [["OURS", "family"]]);
});
