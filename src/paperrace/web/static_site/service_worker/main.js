/**
 * The static site's service worker. It answers from the stored files, or else asks the engine.
 * One engine serves every tab, and outlasts each page.
 */

import {
  engineInstance,
  reasonOf,
  runningEngine,
  setLanguage,
  startEngine,
  wantedLanguage,
} from "./engine.js";
import { ROOT, dropOlderFiles, storeFiles, storedFile } from "./files.js";
import { VERSION } from "./release.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** PDFs that a waiting page has asked for, until it reloads to show them. @type {Map<string, Response>} */
const prepared = new Map();
const QUIET_MS = 1000;
const requests = { open: 0, lastEnded: 0 };

/** @param {number} ms */
function sleep(ms) {
  return new Promise((wake) => setTimeout(wake, ms));
}

/** @param {string} address */
function pathOf(address) {
  return address.slice(ROOT.length).split("#")[0];
}

/** @param {boolean} isMaking Whether it is to wait for a PDF too. */
async function startingPage(isMaking) {
  const page = await (await storedFile("start.html")).text();
  const data = `data-root="${encodeURI(decodeURI(ROOT))}" data-making="${isMaking ? "pdf" : ""}"`;
  return new Response(
    page.replace('data-root="" data-making=""', () => data),
    {
      headers: { "Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store" },
    },
  );
}

/** A page never waits unseen for the engine: it is given one with a progress bar. @param {string} path */
async function pageWithoutEngine(path) {
  const [name] = path.split("?");
  const made = prepared.get(path);
  prepared.delete(path);
  if (made) return made;
  if (name === "start.html") return startingPage(false);
  if (name.endsWith(".pdf")) return startingPage(true);
  await runningEngine()?.forgetIfCleared();
  if (runningEngine()) return undefined;
  return name ? startingPage(false) : storedFile(`index-${await wantedLanguage()}.html`);
}

/** @param {Request} request */
async function answer(request) {
  const path = pathOf(request.url);
  const early = request.mode === "navigate" ? await pageWithoutEngine(path) : undefined;
  const file = early ?? (await storedFile(path.split("?")[0]).catch(() => undefined));
  if (file) return file;
  const body = new Uint8Array(await request.arrayBuffer());
  return (await startEngine()).fetch(request.method, path, [...request.headers], body);
}

/** @type {Record<string, (message: any, port: MessagePort) => Promise<unknown>>} */
const HANDLERS = {
  claim: () => worker.clients.claim(),
  ping: async () => (runningEngine() ? engineInstance : null),
  start: () => startEngine().then(() => ({ version: VERSION, instance: engineInstance }), reasonOf),
  language: ({ language }) => setLanguage(language),
  async prepare({ address }) {
    const path = pathOf(address);
    const engine = await startEngine();
    prepared.set(
      path,
      await engine.fetch("GET", path, [["accept", "text/html"]], new Uint8Array()),
    );
  },
  async listen({ path }, port) {
    port.onmessage = (await startEngine()).listen(path, (news) => port.postMessage(news));
  },
  async quiet() {
    do await sleep(QUIET_MS / 4);
    while (requests.open || performance.now() - requests.lastEnded < QUIET_MS);
  },
  async "take-over"() {
    // A race's page that was just left may still be listed.
    for (let tries = 0; tries < 6; tries += 1) {
      const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
      if (!tabs.some(({ url }) => url.startsWith(`${ROOT}r/`))) return worker.skipWaiting();
      await sleep(500);
    }
  },
};

worker.addEventListener("install", (event) => event.waitUntil(storeFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlderFiles()));
worker.addEventListener("fetch", (event) => {
  const { url } = event.request;
  if (!url.startsWith(ROOT) || pathOf(url) === "sw.js") return;
  requests.open += 1;
  event.respondWith(
    answer(event.request).finally(() => {
      requests.open -= 1;
      requests.lastEnded = performance.now();
    }),
  );
});
worker.addEventListener("message", (event) => {
  const { data, ports } = event;
  const handled = HANDLERS[data.type](data, ports[0]);
  event.waitUntil(handled.then((reply) => data.type === "listen" || ports[0]?.postMessage(reply)));
});
