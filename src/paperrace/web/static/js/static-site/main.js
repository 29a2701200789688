/** Runs before a page's own script on the static site, and puts the engine in the server's place. */

import { Refusal } from "../lib/api.js";
import { find } from "../lib/dom.js";
import { edition } from "../lib/edition.js";
import { pageData } from "../lib/page-data.js";
import { remember } from "../lib/storage.js";
import { _ } from "../lib/words.js";
import { connect } from "./engine.js";
import { wantedLanguage } from "./language.js";
import { handleLinks, reachable } from "./links.js";
import { EngineSocket } from "./socket.js";
import { ask, controller } from "./worker-link.js";

const root = new URL("./", document.baseURI);
let waits = 0;
let hasAskedToKeep = false;

/** @param {number} change */
function countWaits(change) {
  waits += change;
  find("#busy").hidden = !waits;
}

/** The first page as the host has it: made in advance, in each language, with a stock of tracks. */
function adaptFirstPage() {
  const { stock } = pageData();
  const { search, hash } = location;
  if (document.documentElement.lang !== wantedLanguage())
    return location.replace(new URL(`index-${wantedLanguage()}.html${search}${hash}`, root));
  history.replaceState(null, "", `${root}${search}${hash}`);
  pageData().seed =
    stock.seed + stock.page * Math.floor((Math.random() * stock.tracks.length) / stock.page);
}

/** Only the engine knows of a race that waits to be continued. */
async function showWaitingRace() {
  const page = new DOMParser().parseFromString(await (await fetch(root)).text(), "text/html");
  const isInUse = waits || document.querySelector("dialog[open], [data-play]:disabled");
  if (page.querySelector("#continue:not([hidden])") && !isInUse) location.reload();
}

async function showWhetherKept() {
  const note = document.querySelector("#kept");
  if (note && (await navigator.storage?.persisted?.()))
    note.textContent = _("This browser has promised to keep the game’s data.");
}

/** A link for a friend names its page after the #, since a host may have only the first page. */
function followHash() {
  const isNamed = /^#(t|daily)\//.test(location.hash);
  if (isNamed) location.replace(reachable(root, new URL(location.hash.slice(1), root)));
  return isNamed;
}

addEventListener("hashchange", followHash);
if (!followHash() && pageData().stock) adaptFirstPage();
const ready = connect(root);
if (pageData().stock) ready.then(showWaitingRace, () => {});
showWhetherKept();
handleLinks(root, () => countWaits(1));

edition.canGoSilent = false;
edition.openSocket = (path) => new EngineSocket(ready, path);
edition.navigate = (address, how = "assign") => {
  countWaits(1);
  location[how](reachable(root, address));
};
edition.setLanguage = async (language) => {
  remember("language", language);
  // Until there is a worker, a page that was made in advance finds its other language by itself.
  const worker = controller(root);
  if (worker) await ask(worker, { type: "language", language });
};
edition.afterDeleting = async () => {
  remember("told-offline", true);
  const deleting = indexedDB.deleteDatabase(`paperrace ${root}`);
  await new Promise((done) => (deleting.onsuccess = deleting.onerror = done));
};
edition.fetch = async (address, how, isBackground) => {
  countWaits(isBackground ? 0 : 1);
  try {
    await ready.catch(() => {
      throw new Refusal("no-engine", find("#engine-news").textContent ?? "");
    });
    // Firefox puts this to the player, so it waits until there is something to keep.
    if (how.method === "POST" && !isBackground && !hasAskedToKeep) {
      hasAskedToKeep = true;
      navigator.storage?.persist?.();
    }
    return await fetch(address, how);
  } finally {
    countWaits(isBackground ? 0 : -1);
  }
};
