/** The drafts that this browser keeps, each under a key of its own. */

import { forget, keysFrom, recall, remember } from "../../lib/storage.js";

/** @import { Draft } from "./draft.js" */

/**
 * @typedef {object} StoredDraft
 * @property {string} id
 * @property {string} stamp New at each change.
 * @property {Draft[]} past
 * @property {number} touched
 * @property {boolean} [finished]
 */

/** The first version kept one draft's steps under this key. */
const SINGLE_KEY = "drafts";
const PREFIX = "draft.";

/** The latest first. @returns {StoredDraft[]} */
export function storedDrafts() {
  const single = recall(SINGLE_KEY);
  if (single && remember(`${PREFIX}first`, { id: "first", stamp: "", past: single, touched: 0 }))
    forget(SINGLE_KEY);
  return keysFrom(PREFIX)
    .map(recall)
    .filter((each) => each?.past?.length)
    .sort((a, b) => b.touched - a.touched);
}

/** @param {Draft} draft */
export function isEmpty(draft) {
  return !draft.line.length && !draft.edges.length;
}

/** @param {StoredDraft} stored @returns {boolean} Whether there was room. */
export function keepDraft(stored) {
  for (const { id, past, finished } of storedDrafts())
    if (id !== stored.id && (finished || past.every(isEmpty))) dropDraft(id);
  const key = PREFIX + stored.id;
  return remember(key, stored) || remember(key, { ...stored, past: stored.past.slice(-1) });
}

/** @param {string} id */
export function dropDraft(id) {
  forget(PREFIX + id);
}
