/** Getting the engine going for this page, and keeping it so. */

import { find } from "../lib/dom.js";
import { pageData } from "../lib/page-data.js";
import { recall, remember } from "../lib/storage.js";
import { toast } from "../lib/toast.js";
import { _ } from "../lib/words.js";
import { showDownload, showObstacle, showProgress } from "./progress.js";
import { dropSockets } from "./socket.js";
import { ask, controller, install, startEngine } from "./worker-link.js";

/** Browsers stop a service worker that has heard nothing for 30 seconds. */
const KEEP_ALIVE_MS = 10_000;

/** The first page's pictures come before the engine's much larger files. */
async function pageShown() {
  if (document.readyState !== "complete")
    await new Promise((resolve) => addEventListener("load", resolve));
  const pictures = () => [...document.images].filter((image) => !image.complete);
  while (pictures().length) await Promise.allSettled(pictures().map((image) => image.decode()));
}

/**
 * A newer version takes over once a page has opened, unless some tab has a race on.
 * If anything wakes the old worker while it stops, Chromium puts the change off for up to five
 * minutes, perhaps into a race. So this waits for a lull, and has every tab hold back its pings.
 * @param {URL} root @param {ServiceWorker} worker
 */
async function offerTakeOver(root, worker) {
  const registration = await navigator.serviceWorker.getRegistration(root);
  if (!registration?.waiting) return;
  await ask(worker, { type: "quiet" });
  remember("taking-over", Date.now());
  registration.waiting?.postMessage({ type: "take-over" });
}

function isTakingOver() {
  return Math.abs(Date.now() - (recall("taking-over") ?? 0)) < KEEP_ALIVE_MS / 2;
}

/** @param {URL} root */
export function connect(root) {
  let instance = "";

  async function start() {
    if (!controller(root)) {
      showDownload(0);
      await pageShown();
    }
    const worker = await install(root, showDownload);
    if (!instance) showProgress(_("Starting the game…"));
    const engine = await startEngine(worker);
    // So that a page never runs against another version's engine or files.
    if (engine.version !== pageData().version) return new Promise(() => location.reload());
    if (recall("language")) await ask(worker, { type: "language", language: recall("language") });
    if (instance && instance !== engine.instance) dropSockets();
    instance = engine.instance;
    find("#engine").hidden = true;
    return worker;
  }

  /** A tab in the background does not wake an engine that has been stopped. */
  async function keepAlive() {
    const worker = controller(root);
    if (!instance || !worker || isTakingOver()) return;
    const running = await ask(worker, { type: "ping" });
    if (running === instance || document.hidden) return;
    showProgress(_("Starting the game…"));
    await start().catch(showObstacle);
  }

  /** @type {Promise<ServiceWorker>} */
  const ready = start();
  ready.then((worker) => {
    navigator.serviceWorker.addEventListener("controllerchange", () => {
      if (controller(root) !== worker) location.reload();
    });
    if (!recall("told-offline")) toast(_("Ready. From now on the game works with no network too."));
    remember("told-offline", true);
    offerTakeOver(root, worker);
  }, showObstacle);
  setInterval(keepAlive, KEEP_ALIVE_MS);
  document.addEventListener("visibilitychange", keepAlive);
  return ready;
}
