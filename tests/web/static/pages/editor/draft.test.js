import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { storedDrafts } from "../../../../../src/paperrace/web/static/js/pages/editor/draft-store.js";
import { DraftHistory } from "../../../../../src/paperrace/web/static/js/pages/editor/draft.js";
import { openPage, storage, useStorage } from "../../stand-ins.js";

const BLANK = { name: "", line: [], edges: [], widen: 0 };
const line = [[1, 2, 3]];

openPage({ blank: BLANK });

/** Its `hear` tells it that another tab has stored something. */
function openTab(session = storage(), state = null) {
  let hear;
  useStorage("sessionStorage", session);
  globalThis.history = { state, replaceState: (next) => (globalThis.history.state = next) };
  globalThis.addEventListener = (_type, listener) => (hear = listener);
  return Object.assign(new DraftHistory(), { hear, session });
}

function drawn(...widths) {
  const tab = openTab();
  for (const widen of widths) tab.change({ line, widen });
  return tab;
}

const widthsOf = (steps) => steps.map(({ widen }) => widen);
const storedWidths = () => widthsOf(storedDrafts().map(({ past }) => past.at(-1))).sort();

beforeEach(() => useStorage("localStorage"));

test("undo and redo walk the steps, and stop at each end", () => {
  const tab = drawn(1, 2);
  const seen = [];
  for (const action of ["undo", "undo", "undo", "redo", "redo", "redo"]) {
    tab[action]();
    seen.push(tab.draft.widen);
  }
  assert.deepEqual(seen, [1, 0, 0, 1, 2, 2]);
});

test("a change after an undo leaves nothing to redo", () => {
  const tab = drawn(1, 2);
  tab.undo();
  tab.change({ widen: 5 });
  tab.redo();
  assert.deepEqual(widthsOf(tab.past), [0, 1, 5]);
});

test("a step does not inherit the tool or the mark of the one before", () => {
  const tab = drawn();
  tab.change({ tool: "oil", mark: "oil" });
  tab.change({ widen: 1 });
  assert.deepEqual([tab.draft.tool, tab.draft.mark], ["", null]);
});

test("neither the name nor an amendment is a step, or has the track checked again", () => {
  const tab = drawn(1, 2);
  tab.undo();
  let changes = 0;
  tab.addEventListener("change", () => (changes += 1));
  tab.amend({ widen: 7 });
  tab.rename("Oval");
  assert.deepEqual([changes, widthsOf(tab.past)], [0, [0, 7]]);
  tab.redo();
  assert.deepEqual([changes, ...tab.past.map(({ name }) => name)], [1, "Oval", "Oval", "Oval"]);
});

test("a step that is retracted cannot be redone", () => {
  const tab = drawn(1, 2);
  tab.retract();
  tab.redo();
  assert.deepEqual(widthsOf(tab.past), [0, 1]);
});

test("a hundred steps can be undone, and ten outlast a reload", () => {
  const tab = drawn(...Array(150).keys());
  assert.equal(tab.past.length, 101);
  assert.deepEqual(widthsOf(openTab(tab.session).past), widthsOf(tab.past.slice(-10)));
});

test("a new tab opens the latest draft, and fills in what an old one lacks", () => {
  localStorage.setItem("paperrace.drafts", JSON.stringify([{ line, edges: [] }]));
  assert.deepEqual(openTab().draft, { ...BLANK, line });
});

test("beginning another draft keeps this one, unless it has become a track", () => {
  const tab = drawn(1);
  tab.begin({ line, widen: 2 });
  assert.deepEqual([widthsOf(tab.past), storedWidths()], [[2], [1, 2]]);
  tab.finish();
  tab.begin({ line, widen: 3 });
  assert.deepEqual(storedWidths(), [1, 3]);
});

test("a drawing that has become a track comes back with Back, and not with Draw", () => {
  const tab = drawn(1);
  tab.finish("own1");
  const back = openTab(tab.session, globalThis.history.state);
  assert.deepEqual([back.draft.widen, back.draft.was], [1, "own1"]);
  assert.deepEqual([openTab(tab.session).draft.line, openTab().draft.line], [[], []]);
});

test("two tabs that change one draft each keep their own", () => {
  const one = drawn(1);
  openTab().change({ widen: 2 });
  useStorage("sessionStorage", one.session);
  one.change({ widen: 3 });
  assert.deepEqual(storedWidths(), [2, 3]);
});

test("a tab saves its drawing as soon as another has stored over it", () => {
  const one = drawn(1);
  openTab().change({ widen: 2 });
  useStorage("sessionStorage", one.session);
  one.hear();
  assert.deepEqual(storedWidths(), [1, 2]);
  assert.equal(openTab(one.session).draft.widen, 1);
});

test("a full store is told of, and a reload still loses nothing", () => {
  useStorage("localStorage", storage(0));
  const tab = drawn();
  let warnings = 0;
  tab.addEventListener("unsaved", () => (warnings += 1));
  tab.change({ line, widen: 4 });
  assert.deepEqual([warnings, openTab(tab.session).draft.widen], [1, 4]);
});
