/**
 * Playing on while the engine is not running, from what it has worked out ahead. The page only
 * looks its choice up, and stores it as a step before it shows the answer.
 */

import { hasOlderPlayers } from "../components/roster.js";
import { pageData } from "../lib/page-data.js";
import { engineRuns, hasFailed } from "./engine.js";
import { hasNews } from "./socket.js";
import { ROOT, changeFacts, preparedKey, recallFacts } from "./store.js";

/** @import { RoomView } from "views" */
/** @import { Prepared, Step } from "./store.js" */

const ANY_ROOM = "room-to-be-named";
const PATIENCE_MS = 10_000;

/** @param {string} name */
function keyOf(name) {
  return preparedKey(pageData().version, name);
}

/** @param {string} address @param {string} room */
async function stockFile(address, room) {
  const answer = await fetch(address, { signal: AbortSignal.timeout(PATIENCE_MS) });
  return (await answer.text()).replaceAll(ANY_ROOM, room);
}

/** One of the races that came with the site. They suit a device on which nothing is stored. @param {string} rules @returns {Promise<Prepared | null>} */
async function stockRace(rules) {
  const count = Number(pageData().stock.races[rules]);
  if (!count || hasOlderPlayers()) return null;
  const stem = `${ROOT}stock/${pageData().version}/${rules}-${Math.floor(Math.random() * count)}`;
  const language = document.documentElement.lang;
  const room = crypto.randomUUID().slice(-12);
  const [race, html] = await Promise.all(
    [`${stem}.json`, `${stem}-${language}.html`].map((address) => stockFile(address, room)),
  );
  const { first, ...rest } = JSON.parse(race);
  return { ...rest, html, language, stem, first: { ...first, stock: true } };
}

/** A stock race has more for each start. @param {string} room @param {string} stem @param {number[]} start */
async function lookFurther(room, stem, start) {
  const more = JSON.parse(await stockFile(`${stem}-from-${start.join("-")}.json`, room));
  const key = keyOf(`r/${room}`);
  await changeFacts([key], (race) =>
    race?.stem ? { [key]: { ...race, positions: { ...race.positions, ...more } } } : undefined,
  );
}

/** Begin the race that *Play* asks for, if one is ready. @param {string} rules @returns {Promise<string | null>} Its room. */
export async function beginRace(rules) {
  // Where the game cannot run at all, it says so at once.
  if (hasFailed() || (await engineRuns())) return null;
  const [commits] = await recallFacts("commits");
  const stock = commits ? null : await stockRace(rules);
  let room = null;
  await changeFacts(["commits", "steps", keyOf("quick")], (now, steps = [], quick) => {
    /** @type {Prepared | null} */
    const race = now ? (quick?.rules === rules ? quick : null) : stock;
    if (!race?.first || race.language !== document.documentElement.lang) return undefined;
    room = race.first.room;
    return {
      steps: [...steps, race.first],
      [keyOf(`r/${room}`)]: race,
      [keyOf("quick")]: undefined,
    };
  });
  return room;
}

/** The room after a start or a move, if that was foreseen. @param {string} address @param {RequestInit} how @returns {Promise<RoomView | null>} */
export async function choose(address, how) {
  const room = address.match(/^api\/rooms\/(\w+)\/(?:pick|move)$/)?.[1];
  if (!room || (hasNews() && (await engineRuns()))) return null;
  const { revision, point, move } = JSON.parse(String(how.body));
  let view = null;
  await changeFacts(["steps", keyOf(`r/${room}`)], (/** @type {Step[]} */ steps = [], race) => {
    const last = steps.findLast((step) => step.room === room);
    const choices = `${last?.choices ?? ""}/${point ?? move}`;
    const position = JSON.parse(race?.positions[choices] ?? "null");
    if (position?.step.since !== revision) return undefined;
    view = position.view;
    if (point && race.stem) lookFurther(room, race.stem, point).catch(() => {});
    return { steps: [...steps, { ...position.step, choices, stock: last?.stock }] };
  });
  return view;
}

/** A page that was made ahead knows nothing of the steps since. */
export async function applySteps() {
  const data = pageData();
  /** @type {[Step[]?, Prepared?]} */
  const [steps = [], race] = /** @type {any} */ (
    await recallFacts("steps", keyOf(`r/${data.view?.id}`))
  );
  for (const { room, since, choices } of steps) {
    if (!since && data.waiting?.every((/** @type {string[]} */ [id]) => id !== room))
      data.waiting.unshift([room, null]);
    const position =
      room === data.view?.id && since === data.view.revision && race?.positions[choices ?? ""];
    if (!position) continue;
    const { view } = JSON.parse(position);
    data.view = { ...view, turns: [...data.view.turns.slice(0, view.first_turn), ...view.turns] };
  }
}
