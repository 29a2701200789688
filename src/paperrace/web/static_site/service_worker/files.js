/** One version's files, stored all together or not at all. */

import { FILES, VERSION } from "./release.js";

export const ROOT = new URL("./", self.location.href).href;
const FAMILY = `paperrace ${ROOT} `;
const CACHE = FAMILY + VERSION;
const AT_ONCE = 6;

/** @param {ArrayBuffer} data */
async function digestOf(data) {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", data));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Its hash is checked, since the host may be half-way to another version. The answer is made anew,
 * so that it has the right type whatever the host calls it, and no trace of a redirect.
 * @param {string} path @param {(count: number) => void} onBytes
 */
async function download(path, onBytes) {
  const { hash, type, packed } = FILES[path];
  const answer = await fetch(ROOT + path + (packed ? ".packed" : ""), { cache: "no-cache" });
  const counter = new TransformStream({
    transform(chunk, stream) {
      onBytes(chunk.length);
      stream.enqueue(chunk);
    },
  });
  const body = answer.body?.pipeThrough(counter);
  const data = await new Response(
    packed ? body?.pipeThrough(new DecompressionStream("gzip")) : body,
  ).arrayBuffer();
  if (!(await digestOf(data)).startsWith(hash)) throw new Error(`${path} is not of this version`);
  // Pyodide would never answer, in place of failing.
  if (type === "application/wasm" && !WebAssembly.validate(data))
    throw new WebAssembly.CompileError(path);
  return new Response(data, { headers: { "Content-Type": type, Digest: hash } });
}

/** An older version's copy, if the file has not changed. @param {string} path */
async function unchanged(path) {
  const old = await caches.match(ROOT + path);
  return old?.headers.get("Digest") === FILES[path].hash ? old : undefined;
}

export async function storeFiles() {
  const news = new BroadcastChannel(`paperrace ${ROOT}`);
  const waiting = Object.keys(FILES).sort((a, b) => FILES[a].size - FILES[b].size);
  const total = waiting.reduce((sum, path) => sum + FILES[path].size, 0);
  let done = 0;
  let hasFailed = false;
  const onBytes = (/** @type {number} */ count) =>
    hasFailed || news.postMessage({ share: (done += count) / total });
  try {
    const cache = await caches.open(CACHE);
    const lane = async () => {
      for (let path; (path = waiting.pop());)
        await cache.put(ROOT + path, (await unchanged(path)) ?? (await download(path, onBytes)));
    };
    await Promise.all(Array.from({ length: AT_ONCE }, lane));
  } catch (error) {
    const { name, message } = /** @type {Error} */ (error);
    /** @type {Record<string, string>} */
    const reasons = {
      QuotaExceededError: "no-room",
      SecurityError: "refused",
      CompileError: "too-old",
      ReferenceError: "too-old",
    };
    waiting.length = 0;
    hasFailed = true;
    news.postMessage({
      reason: reasons[name] ?? "download",
      detail: message,
    });
    throw error;
  }
}

export async function dropOlderFiles() {
  const names = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(names.map((name) => caches.delete(name)));
}

/** One that the browser has thrown away is fetched again. @param {string} path */
export async function storedFile(path) {
  if (!Object.hasOwn(FILES, path)) throw new Error(`${path} is not a file`);
  const cache = await caches.open(CACHE);
  const stored = await cache.match(ROOT + path);
  if (stored) return stored;
  const fetched = await download(path, () => {});
  await cache.put(ROOT + path, fetched.clone());
  return fetched;
}
