/** A page's side of the service worker, which holds the site's files and runs the engine. */

/** @typedef {"insecure" | "no-worker" | "too-old" | "no-room" | "refused" | "download" | "newer" | "broken"} Reason */

/** Why the game cannot run. */
export class Obstacle extends Error {
  /** @param {Reason} reason @param {string} [detail] */
  constructor(reason, detail = "") {
    super(detail);
    this.reason = reason;
  }
}

/** @param {ServiceWorker} worker @param {object} message @returns {Promise<any>} */
export function ask(worker, message) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(message, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

/** @param {EventTarget} target @param {string} name */
function once(target, name) {
  return new Promise((resolve) => target.addEventListener(name, resolve, { once: true }));
}

/** @param {URL} root */
async function register(root) {
  try {
    const how = /** @type {const} */ ({ type: "module", updateViaCache: "none" });
    return await navigator.serviceWorker.register(new URL("sw.js", root), how);
  } catch (error) {
    const { name, message } = /** @type {Error} */ (error);
    if (name !== "TypeError") throw new Obstacle("refused", message);
    // The same error stands for a script that did not arrive, and for one that cannot be run.
    const arrives = await fetch(new URL("sw.js", root), { cache: "no-store" }).catch(() => null);
    throw new Obstacle(arrives?.ok ? "too-old" : "download", message);
  }
}

/**
 * Store the site in this browser, unless it is there already, and put this page in its care.
 * @param {URL} root @param {(share: number) => void} onProgress
 * @returns {Promise<ServiceWorker>}
 */
export async function install(root, onProgress) {
  if (!isSecureContext) throw new Obstacle("insecure");
  if (!navigator.serviceWorker) throw new Obstacle("no-worker");
  if (typeof WebAssembly !== "object") throw new Obstacle("too-old");
  const current = controller(root);
  if (current) return current;

  let failure = new Obstacle("download");
  const news = new BroadcastChannel(`paperrace ${root}`);
  news.onmessage = ({ data }) =>
    data.reason ? (failure = new Obstacle(data.reason, data.detail)) : onProgress(data.share);
  const registration = await register(root);
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  while (worker && !["activated", "redundant"].includes(worker.state))
    await once(worker, "statechange");
  if (worker?.state !== "activated") {
    // Its last word comes by another way, and may be behind.
    await Promise.race([once(news, "message"), new Promise((wake) => setTimeout(wake, 300))]);
    throw failure;
  }
  news.close();
  const isClaimed = once(navigator.serviceWorker, "controllerchange");
  worker.postMessage({ type: "claim" });
  if (!controller(root)) await isClaimed;
  return worker;
}

/** Another site on this host may have a worker whose scope holds ours. @param {URL} root */
export function controller(root) {
  const worker = navigator.serviceWorker?.controller;
  return worker?.scriptURL === new URL("sw.js", root).href ? worker : null;
}

/** @param {ServiceWorker} worker @returns {Promise<{version: string, instance: string}>} */
export async function startEngine(worker) {
  const answer = await ask(worker, { type: "start" });
  if (answer.reason) throw new Obstacle(answer.reason, answer.detail);
  return answer;
}
