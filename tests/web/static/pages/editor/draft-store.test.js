import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { beforeEach, test } from "node:test";

import {
  dropDraft,
  keepDraft,
  storedDrafts,
} from "../../../../../src/paperrace/web/static/js/pages/editor/draft-store.js";
import { storage, useStorage } from "../../stand-ins.js";

const RELEASED = readFileSync(new URL("../../../../stored/draft-1.json", import.meta.url), "utf8");
const BLANK = { line: [], edges: [] };
const ROAD = { line: [[1, 2, 3]], edges: [] };
const EDGE = { line: [], edges: [[[1, 2]]] };

const keep = (id, more) => keepDraft({ id, stamp: "", past: [ROAD], touched: 1, ...more });
const ids = () => storedDrafts().map(({ id }) => id);

beforeEach(() => useStorage("localStorage"));

test("drafts are listed with the latest first, until they are thrown away", () => {
  keep("middle", { touched: 2 });
  keep("old");
  keep("new", { touched: 3 });
  assert.deepEqual(ids(), ["new", "middle", "old"]);
  dropDraft("middle");
  assert.deepEqual(ids(), ["new", "old"]);
});

test("keeping a draft clears away others that are finished, or were never drawn on", () => {
  keep("finished", { finished: true });
  assert.deepEqual(ids(), ["finished"]);
  keep("blank", { past: [BLANK] });
  keep("wiped", { past: [EDGE, BLANK] });
  keep("latest", { touched: 2 });
  assert.deepEqual(ids(), ["latest", "wiped"]);
});

test("with little room only the last step is kept, and with none the caller is told", () => {
  const past = [...Array(9).fill(ROAD), EDGE];
  useStorage("localStorage", storage(120));
  assert.equal(keep("long", { past }), true);
  assert.deepEqual(storedDrafts()[0].past, [EDGE]);
  assert.equal(keep("another"), false);
  assert.deepEqual(ids(), ["long"]);
});

test("the first version's draft is taken over, once", () => {
  localStorage.setItem("paperrace.drafts", RELEASED);
  assert.equal(storedDrafts()[0].past.at(-1).name, "Old oval");
  dropDraft(ids()[0]);
  assert.deepEqual(ids(), []);
});

test("it stays where it was if there is no room to move it", () => {
  useStorage("localStorage", storage(RELEASED.length));
  localStorage.setItem("paperrace.drafts", RELEASED);
  storedDrafts();
  assert.equal(localStorage.getItem("paperrace.drafts"), RELEASED);
});

test("what is damaged is passed over", () => {
  localStorage.setItem("paperrace.draft.cut", '{"id": "cut", "pa');
  localStorage.setItem("paperrace.draft.bare", '{"id": "bare", "past": []}');
  keep("sound");
  assert.deepEqual(ids(), ["sound"]);
});
