/**
 * The static site's service worker. It answers from the stored files, or else asks the engine.
 * One engine serves every tab, and outlasts each page.
 */

import { ROOT, STORE, preparedKey, recallFacts } from "../../static/js/static-site/store.js";
import { dropOlderPages } from "./database.js";
import { reasonOf, runningEngine, startEngine, startPython } from "./engine.js";
import { dropOlderFiles, storeFiles, storedFile } from "./files.js";
import { languageInUse, storeLanguage, usedLanguages } from "./languages.js";
import { expectRules, lookAhead, lookedAhead } from "./look-ahead.js";
import { FILES, VERSION } from "./release.js";
import { counted, quiet, setPageLoading } from "./traffic.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PAGE = { "Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store" };
/** The ids of the messages that have yet to be answered. @type {Set<string>} */
const unanswered = new Set();

const engine = () => startEngine(lookAhead);

/** @param {string} address */
function pathOf(address) {
  return address.slice(ROOT.length).split("#")[0];
}

/** @param {{task?: "pdf", reason?: string, detail?: string}} [more] What else it is to do, or to say. */
async function waitingPage(more = {}) {
  const page = await (await storedFile("start.html")).text();
  const told = encodeURIComponent(JSON.stringify({ root: ROOT, ...more }));
  return new Response(page.replace('data-told=""', `data-told="${told}"`), { headers: PAGE });
}

/** A page never waits unseen for the engine: it was made ahead, or has a progress bar. @param {string} name */
async function pageWithoutEngine(name) {
  if (name === "start.html") return waitingPage();
  if (name.endsWith(".pdf")) return waitingPage({ task: "pdf" });
  if (name && Object.hasOwn(FILES, name)) return storedFile(name);
  await runningEngine()?.forgetIfCleared();
  if (runningEngine()) return undefined;
  const [language, [prepared]] = await Promise.all([
    languageInUse(),
    recallFacts(preparedKey(VERSION, name)),
  ]);
  if (prepared?.language === language && name !== "quick")
    return new Response(prepared.html, { headers: JSON.parse(prepared.headers ?? "null") ?? PAGE });
  return name ? waitingPage() : storedFile(`index-${language}.html`);
}

/** @param {Request} request @param {string} path */
async function askEngine(request, path) {
  const body = new Uint8Array(await request.arrayBuffer());
  return (await engine()).fetch(request.method, path, [...request.headers], body);
}

/** @param {Request} request */
async function answer(request) {
  const isPage = request.mode === "navigate";
  const path = pathOf(request.url).replace(/^index(-[\w-]+)?\.html/, "");
  const [name] = path.split("?");
  if (isPage) setPageLoading(true);
  try {
    if (!isPage && Object.hasOwn(FILES, name)) {
      const stored = FILES[name].onDemand ? storedFile(name) : counted("file", storedFile(name));
      // With no network, the engine can draw a picture that the host has.
      const file = await (name.startsWith("api/") ? stored.catch(() => null) : stored);
      if (file) return file;
    }
    const early = isPage && (await counted("file", pageWithoutEngine(name)));
    return early || (await counted("engine", askEngine(request, path)));
  } catch (error) {
    // Or the browser would show a page of its own, which says nothing of use.
    const problem = reasonOf(/** @type {Error} */ (error));
    if (isPage) return waitingPage(problem);
    return new Response(JSON.stringify(problem), { status: 503, headers: { Obstacle: "1" } });
  }
}

async function install() {
  const news = new BroadcastChannel(STORE);
  const stored = Promise.all([
    storeFiles((share) => news.postMessage({ share })),
    languageInUse(),
    usedLanguages().then((used) => Promise.all(used.map(storeLanguage))),
  ]);
  // An update waits its turn, and must not run a second engine meanwhile.
  if (!worker.registration.active) startPython().catch(() => {});
  await stored.catch((error) => {
    news.postMessage(reasonOf(error));
    throw error;
  });
}

/** @type {Record<string, (message: any, port: MessagePort) => Promise<unknown>>} */
const HANDLERS = {
  claim: () => worker.clients.claim(),
  ping: async ({ about }) => unanswered.has(about),
  language: async ({ language }) => void (await storeLanguage(language)),
  async start({ rules }) {
    setPageLoading(false);
    if (rules) expectRules(rules);
    const { lock } = await engine();
    lookAhead();
    return { version: VERSION, lock };
  },
  async listen({ path }, port) {
    port.onmessage = await (await engine()).listen(path, (news) => port.postMessage(news));
  },
  // The phone may be about to sleep, and the engine with it.
  "look-further": () => lookAhead(2),
  quiet: () => quiet(1000).then(lookedAhead),
  "take-over": () => worker.skipWaiting(),
};

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) =>
  event.waitUntil(Promise.allSettled([dropOlderFiles(), dropOlderPages()])),
);
worker.addEventListener("fetch", (event) => {
  const { url } = event.request;
  if (!url.startsWith(ROOT) || pathOf(url) === "sw.js") return;
  event.respondWith(answer(event.request));
});
worker.addEventListener("message", (event) => {
  const { data, ports } = event;
  unanswered.add(data.id);
  const handled = HANDLERS[data.type](data, ports[0]).catch(reasonOf);
  event.waitUntil(
    handled.then((reply) => {
      if (data.type !== "listen" || reply) ports[0]?.postMessage(reply);
      unanswered.delete(data.id);
    }),
  );
});
