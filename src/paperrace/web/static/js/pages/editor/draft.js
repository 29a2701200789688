/** The draft and its history, kept in this browser so that a reload loses nothing. */

import { pageData } from "../../lib/page-data.js";
import { newId, recallInTab, rememberInTab } from "../../lib/storage.js";
import { keepDraft, storedDrafts } from "./draft-store.js";

/** @import { StoredDraft } from "./draft-store.js" */
/** @typedef {number[]} Place x and y; on the centre line, half the width too. */

/**
 * As the server's `Draft`, and whether it lies over the stored photo.
 * @typedef {object} Draft
 * @property {string} name
 * @property {[number, number]} size
 * @property {Place[]} line
 * @property {boolean} closed
 * @property {Place[][]} edges
 * @property {number} widen
 * @property {Place[][]} islands
 * @property {Place[][]} oil
 * @property {Place[][]} checkpoints
 * @property {object | null} source
 * @property {Place | null} start
 * @property {Place | null} finish
 * @property {boolean} reverse
 * @property {boolean | string} [photo] The name of the photo.
 * @property {string} [tool] What made this step.
 * @property {string} [was] The track that it was opened from, or last saved as.
 * @property {boolean} [tidy] Whether the server has yet to smooth the road.
 * @property {string | null} [mark] The list whose last item the server has yet to look at.
 */

const STEPS_KEPT = 100;
const STEPS_STORED = 10;

export class DraftHistory extends EventTarget {
  id = newId();
  /** Names the last thing that this tab stored, so that another tab's change can be told. */
  #stamp = "";
  /** @type {Draft[]} */
  past = [pageData().blank];
  /** @type {Draft[]} */
  future = [];

  constructor() {
    super();
    const last = recallInTab("draft") ?? storedDrafts()[0];
    // Only Back returns to a drawing that has become a track.
    if (last && (!last.finished || history.state?.finished === last.id)) this.#take(last);
    this.#keepOwnCopy();
    addEventListener("storage", () => this.#keepOwnCopy());
  }

  get draft() {
    return this.past[this.past.length - 1];
  }

  /** @param {Partial<Draft>} changes */
  change(changes) {
    const step = { ...this.draft, tool: "", mark: null, ...changes };
    this.past = [...this.past.slice(-STEPS_KEPT), step];
    this.future = [];
    this.#changed();
  }

  /** Change the draft without making a step of it. @param {Partial<Draft>} changes */
  amend(changes) {
    this.past[this.past.length - 1] = { ...this.draft, ...changes };
    this.#store();
  }

  /** The name is no step, so Undo leaves it. @param {string} name */
  rename(name) {
    this.past = this.past.map((each) => ({ ...each, name }));
    this.future = this.future.map((each) => ({ ...each, name }));
    this.#store();
  }

  undo() {
    if (this.past.length < 2) return;
    this.future.push(...this.past.splice(-1));
    this.#changed();
  }

  redo() {
    this.past.push(...this.future.splice(-1));
    this.#changed();
  }

  /** Forget the last step. */
  retract() {
    if (this.past.length > 1) this.past.pop();
    else this.amend({ mark: null });
    this.#changed();
  }

  /** Begin another draft. This one stays stored. @param {Partial<Draft>} draft */
  begin(draft) {
    this.open({ id: newId(), stamp: "", past: [{ ...pageData().blank, ...draft }] });
  }

  /** @param {Pick<StoredDraft, "id" | "stamp" | "past">} stored */
  open(stored) {
    this.#take(stored);
    this.dispatchEvent(new Event("open"));
    this.#changed();
  }

  /** It has become a track, so it need not be offered again. @param {string} was */
  finish(was) {
    this.past = this.past.map((each) => ({ ...each, was }));
    this.#store(true);
    history.replaceState({ finished: this.id }, "");
  }

  /** @param {Omit<StoredDraft, "touched">} stored */
  #take({ id, stamp, past, finished }) {
    this.id = id;
    this.#stamp = stamp;
    this.past = past.map((each) => ({ ...pageData().blank, ...each }));
    this.future = [];
    rememberInTab("draft", { id, stamp, past, finished });
  }

  #isTaken() {
    const stored = storedDrafts().find(({ id }) => id === this.id);
    return stored !== undefined && stored.stamp !== this.#stamp;
  }

  #keepOwnCopy() {
    if (this.#isTaken()) this.#store();
  }

  #store(finished = false) {
    if (this.#isTaken()) this.id = newId();
    const stamp = newId();
    const [id, past] = [this.id, this.past.slice(-STEPS_STORED)];
    const isKept = keepDraft({ id, stamp, past, finished, touched: Date.now() });
    if (isKept) this.#stamp = stamp;
    else this.dispatchEvent(new Event("unsaved"));
    if (!rememberInTab("draft", { id, stamp: this.#stamp, past, finished }))
      rememberInTab("draft", null);
  }

  #changed() {
    this.#store();
    this.dispatchEvent(new Event("change"));
  }
}
