/** The room's latest state: changes go out by POST, and news comes in by websocket. */

import { Refusal, request } from "../../lib/api.js";
import { show } from "../../lib/dom.js";
import { edition } from "../../lib/edition.js";
import { newId } from "../../lib/storage.js";
import { toast } from "../../lib/toast.js";
import { inOwnWords } from "./view.js";

/** @import { RoomView, SeatView } from "views" */
/** @import { Socket } from "../../lib/edition.js" */

/** The server sends something every three seconds. */
const SILENCE_MS = 7000;
const PATIENCE_MS = 8000;
const GONE = 4404;

export class Connection extends EventTarget {
  /** @type {Socket | null} */
  #socket = null;
  #timer = 0;
  #failures = 0;
  #isReloading = false;
  /** The actions that are on their way. @type {Set<string>} */
  #sending = new Set();
  #latest = "";
  /** The seat whose next move is being chosen ahead of its turn. @type {SeatView | null} */
  planning = null;
  /** The server's clock less this device's, in seconds, once it is known. @type {number | null} */
  #clockError = null;

  /** @param {RoomView} view With all of its turns. @param {string} me This browser's owner id. */
  constructor(view, me) {
    super();
    this.view = inOwnWords(view);
    this.me = me;
    this.path = `rooms/${this.view.id}`;
  }

  get isSeated() {
    return this.view.seats.some(({ owner }) => owner === this.me);
  }

  get isHost() {
    return [this.view.host, this.view.acting_host].includes(this.me);
  }

  get myTurn() {
    const { active, seats } = this.view;
    return active !== null && this.drives(seats[active]);
  }

  /** The first car here that is still in the race: the one to move, if there is a choice. */
  get ownSeat() {
    const { seats, active, cars } = this.view;
    if (this.myTurn) return seats[active ?? 0];
    return seats.find(
      (seat, index) =>
        this.drives(seat) && !seat.retiring && (cars[index]?.status ?? "racing") === "racing",
    );
  }

  /** Null if there is no deadline, or the server's clock is not known yet. */
  get secondsLeft() {
    const { deadline } = this.view;
    if (!deadline || this.#clockError === null) return null;
    return Math.max(Math.ceil(deadline - this.#clockError - Date.now() / 1000), 0);
  }

  /** @param {SeatView} seat */
  drives(seat) {
    return seat.owner === this.me && !seat.bot;
  }

  /** @param {() => void} draw Called now, and after each change. */
  watch(draw) {
    this.addEventListener("change", draw);
    draw();
  }

  /** @param {SeatView | null} seat */
  plan(seat) {
    if (seat === this.planning) return;
    this.planning = seat;
    this.dispatchEvent(new Event("change"));
  }

  start() {
    this.#connect();
    // A phone that slept holds a socket that looks open and is dead.
    document.addEventListener("visibilitychange", () => document.hidden || this.#connect());
    addEventListener("online", () => this.#connect());
  }

  /**
   * Answer the revision on show. A retry has the same key, so it counts once.
   * @param {string} action @param {object} [details] @param {(error: unknown) => unknown} [onError]
   */
  async send(action, details = {}, onError = toast) {
    // The socket may bring the next turn before this one's answer, and that turn need not wait.
    const sending = `${action} ${this.view.revision}`;
    if (this.#sending.has(sending)) return false;
    this.#sending.add(sending);
    const body = { revision: this.view.revision, ...details };
    const how = { patience: PATIENCE_MS, headers: { "Idempotency-Key": newId() } };
    const post = () => request(`${this.path}/${action}`, body, how);
    try {
      this.#accept(
        await post().catch((error) => (error.code === "offline" ? post() : Promise.reject(error))),
      );
      return true;
    } catch (error) {
      if (error instanceof Refusal && error.code === "stale") this.#connect();
      onError(error);
      return false;
    } finally {
      this.#sending.delete(sending);
    }
  }

  /** The same news comes as an answer and over the socket. A second reload would abort the first. */
  #reload() {
    if (!this.#isReloading) location.reload();
    this.#isReloading = true;
  }

  /**
   * @param {RoomView} wire It holds only the latest turns.
   * @param {boolean} [isFirst] A new socket's first word is final: a backup may have been restored.
   */
  #accept(wire, isFirst = false) {
    const text = JSON.stringify(wire);
    const { revision, setup, turns } = this.view;
    if ((wire.revision < revision && !isFirst) || text === this.#latest) return;
    if (wire.setup !== setup) return this.#reload();
    const followsOn = wire.rewound_at <= revision && revision <= wire.revision;
    if (wire.first_turn && !(followsOn && wire.first_turn <= turns.length)) {
      // The turns here have a gap after them, or were taken back.
      request(`${this.path}/history`).then(
        (whole) => this.#accept(whole, wire.revision < revision),
        () => this.#giveUpIn(1000),
      );
      return;
    }
    const view = { ...wire, turns: [...turns.slice(0, wire.first_turn), ...wire.turns] };
    const deadlineMoved =
      view.turns.length === this.view.turns.length && view.deadline !== this.view.deadline;
    if (view.deadline && (isFirst || deadlineMoved || this.#clockError === null)) this.#setClock();
    this.#latest = text;
    this.view = inOwnWords(view);
    this.dispatchEvent(new Event("change"));
  }

  async #setClock() {
    const sent = Date.now();
    const answer = await request("time").catch(() => null);
    if (answer) this.#clockError = answer.now - (sent + Date.now()) / 2000;
  }

  #connect() {
    const old = this.#socket;
    const socket = (this.#socket = edition.openSocket(`api/${this.path}/news`));
    let isFirst = true;
    old?.close();
    this.#expectNews();
    socket.addEventListener("message", (event) => {
      if (socket !== this.#socket) return;
      this.#failures = 0;
      show("#offline", false);
      this.#expectNews();
      const view = JSON.parse(event.data);
      if (isFirst) this.#latest = "";
      if (view.id) this.#accept(view, isFirst);
      isFirst = false;
    });
    socket.addEventListener("close", (event) => {
      if (socket !== this.#socket) return;
      if (event.code === GONE) return this.#reload();
      show("#offline", edition.canGoSilent);
      this.#failures += 1;
      this.#giveUpIn(Math.min(250 * this.#failures, 3000) * (1 + Math.random()));
    });
  }

  #expectNews() {
    clearTimeout(this.#timer);
    if (edition.canGoSilent) this.#giveUpIn(SILENCE_MS);
  }

  /** @param {number} delay */
  #giveUpIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      show("#offline", edition.canGoSilent);
      this.#connect();
    }, delay);
  }
}
