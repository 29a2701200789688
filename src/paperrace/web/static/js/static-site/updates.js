/** A newer version takes over when a page opens, unless a race is on in some tab. */

import { recall, remember } from "../lib/storage.js";
import { ROOT, STORE } from "./store.js";
import { ask, controller } from "./worker-link.js";

const TAKING_OVER_MS = 5000;
const OBJECTION_MS = 500;

let isTouched = false;
/** @type {BroadcastChannel} */
let tabs;

function isRacing() {
  return Boolean(document.querySelector('.page-room #table:not([data-phase="over"])'));
}

/** Only such a page is reloaded for a new version. Any other goes on, as it would on a server. */
export function isUntouched() {
  return !isTouched;
}

/** If anything wakes the old worker while it stops, Chromium puts the change off for five minutes. */
export function isTakingOver() {
  return Math.abs(Date.now() - (recall("taking-over") ?? 0)) < TAKING_OVER_MS;
}

/** @param {ServiceWorker} worker */
export async function offerTakeOver(worker) {
  const registration = await navigator.serviceWorker.getRegistration(ROOT);
  if (!registration?.waiting) return;
  await ask(worker, { type: "quiet" });
  let isHeldBack = isRacing();
  tabs.addEventListener("message", ({ data }) => (isHeldBack ||= data === "racing"));
  tabs.postMessage("may-i");
  await new Promise((wake) => setTimeout(wake, OBJECTION_MS));
  if (isHeldBack) return;
  remember("taking-over", Date.now());
  registration.waiting?.postMessage({ type: "take-over" });
}

/** @param {() => void} onReplaced */
export function watchForUpdates(onReplaced) {
  for (const name of ["input", "click"])
    addEventListener(
      name,
      ({ target }) => (isTouched ||= !(target instanceof Element && target.closest("#engine"))),
      true,
    );
  tabs = new BroadcastChannel(`${STORE} updates`);
  tabs.addEventListener(
    "message",
    ({ data }) => data === "may-i" && isRacing() && tabs.postMessage("racing"),
  );
  let known = controller();
  navigator.serviceWorker?.addEventListener("controllerchange", () => {
    if (known) {
      remember("taking-over", 0);
      onReplaced();
    }
    known = controller();
  });
}
