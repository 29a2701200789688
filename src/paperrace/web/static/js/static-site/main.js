/** Runs before a page's own script on the static site, and puts the engine in the server's place. */

import { heldIn } from "../components/code-box.js";
import { Refusal } from "../lib/api.js";
import { find } from "../lib/dom.js";
import { edition } from "../lib/edition.js";
import { pageData } from "../lib/page-data.js";
import { recall, remember } from "../lib/storage.js";
import { _ } from "../lib/words.js";
import { applySteps, beginRace, choose } from "./ahead.js";
import { connect, engine, engineNews, engineRuns, holdBack, hurry } from "./engine.js";
import { wantedLanguage } from "./language.js";
import { handleLinks, reachable } from "./links.js";
import { obstacleText } from "./progress.js";
import { EngineSocket, dropSockets } from "./socket.js";
import { ROOT, STORE, changeFacts, recallFacts } from "./store.js";
import { Obstacle, ask, controller, fetchFromEngine } from "./worker-link.js";

let waits = 0;
let hasAskedToKeep = false;

/** @param {number} change */
function countWaits(change) {
  waits += change;
  find("#busy").hidden = !waits;
}

/** A start that this page began now would hold the next one up. */
function leave() {
  countWaits(1);
  holdBack();
}

/** The host has the first page in each language, with a stock of tracks. */
function adaptFirstPage() {
  const { stock } = pageData();
  const { search, hash } = location;
  const language = wantedLanguage(recall("language"), stock.languages);
  if (!controller() && document.documentElement.lang !== language)
    return location.replace(`${ROOT}index-${language}.html${search}${hash}`);
  history.replaceState(null, "", `${ROOT}${search}${hash}`);
  pageData().seed =
    stock.seed + stock.page * Math.floor((Math.random() * stock.tracks.length) / stock.page);
  updateWaitingRaces().catch(() => {});
  welcomeToHomeScreen().catch(() => {});
}

/** A first page that was made ahead may be out of date. */
async function updateWaitingRaces() {
  if (controller() && (await engineRuns())) return;
  await engine();
  const page = new DOMParser().parseFromString(await (await fetch(ROOT)).text(), "text/html");
  pageData().waiting = JSON.parse(page.getElementById("page-data")?.textContent ?? "").waiting;
  document.dispatchEvent(new Event("waiting-races"));
}

/** On iOS, an app on the home screen has a store of its own, which starts empty. */
async function welcomeToHomeScreen() {
  if (!("standalone" in navigator && navigator.standalone)) return;
  find("#own-store").hidden = Boolean((await recallFacts("commits"))[0]);
}

async function showWhetherKept() {
  const note = document.querySelector("#kept");
  if (note && (await navigator.storage?.persisted?.()))
    note.textContent = _("This browser has promised to keep the game’s data.");
}

/** A link for a friend names its page after the #, since a host may have only the first page. */
function followHash() {
  const isNamed = /^#(t|daily)\//.test(location.hash);
  if (isNamed) location.replace(reachable(new URL(location.hash.slice(1), ROOT)));
  return isNamed;
}

/** @param {string} address @param {RequestInit} how @param {boolean} isBackground */
async function answer(address, how, isBackground) {
  // If the step cannot be stored, the engine will say why.
  const foreseen = await choose(address, how).catch(() => null);
  if (foreseen) {
    dropSockets(); // One that has just opened may tell of the room without this step.
    return new Response(JSON.stringify(foreseen));
  }
  try {
    if (!isBackground) hurry();
    await engine();
    return await fetchFromEngine(address, how);
  } catch (error) {
    throw error instanceof Obstacle ? new Refusal("no-engine", obstacleText(error)) : error;
  }
}

addEventListener("hashchange", followHash);
if (!followHash() && pageData().stock) adaptFirstPage();
connect();
if (heldIn(location.hash)) hurry();
engineNews.addEventListener("stopped", dropSockets);
showWhetherKept();
handleLinks(leave);

// A store that hangs must not hold the page back.
edition.ready = Promise.race([
  (pageData().view || pageData().stock) && applySteps().catch(() => {}),
  new Promise((resolve) => setTimeout(resolve, 3000)),
]);
edition.canGoSilent = false;
edition.beginRace = (rules) => beginRace(rules).catch(() => null);
edition.openSocket = (path) => new EngineSocket(path);
edition.navigate = (address, how = "assign") => {
  leave();
  location[how](reachable(address));
};
edition.setLanguage = async (language) => {
  const worker = controller();
  if (worker)
    await ask(worker, { type: "language", language }).catch(() => {
      throw new Refusal(
        "no-language",
        _("This language has yet to be fetched. Connect to a network, and try again."),
      );
    });
  // A worker cannot see local storage, and a page cannot wait for the store.
  remember("language", language);
  await changeFacts([], () => ({ language })).catch(() => {});
};
edition.afterDeleting = async () => {
  remember("told-offline", true);
  const deleting = indexedDB.deleteDatabase(STORE);
  await new Promise((done) => (deleting.onsuccess = deleting.onerror = deleting.onblocked = done));
};
edition.fetch = async (address, how, isBackground) => {
  countWaits(isBackground ? 0 : 1);
  try {
    // Firefox puts this to the player, so it waits until there is something to keep.
    if (how.method === "POST" && !isBackground && !hasAskedToKeep) {
      hasAskedToKeep = true;
      navigator.storage?.persist?.();
    }
    return await answer(address, how, isBackground);
  } finally {
    countWaits(isBackground ? 0 : -1);
  }
};
