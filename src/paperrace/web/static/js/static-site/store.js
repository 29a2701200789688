/**
 * The site's IndexedDB, which its pages and its service worker share. `blocks` holds the database,
 * and `facts` holds the rest, by name.
 */

/**
 * @typedef {object} Step A choice that a page has stored. `ahead.py` says what the engine reads.
 * @property {string} room
 * @property {number} since
 * @property {number} revision
 * @property {string} [choices] The key of the position that it leads to.
 * @property {boolean} [stock]
 */
/**
 * @typedef {object} Prepared A page that the engine has made ahead.
 * @property {string} language
 * @property {string} html
 * @property {string} [headers]
 * @property {number} revision A race's. So are the rest.
 * @property {Record<string, string>} positions
 * @property {number} [depth]
 * @property {Step} [first] For one that has yet to begin, as are the rules.
 * @property {string} [rules]
 * @property {string} [stem] Of the files that a stock race came from.
 */

/** The site's address. */
export const ROOT = /** @type {string} */ (
  /** @type {any} */ (globalThis).registration?.scope ?? new URL("../../../", import.meta.url).href
);
export const STORE = `paperrace ${ROOT}`;
/** A running engine holds a lock whose name begins so. */
export const RUNNING = `${STORE} engine `;

/** @type {Promise<IDBDatabase> | null} */
let opened = null;

/** @param {string} version @param {string} name A page's path, or `quick`. */
export function preparedKey(version, name) {
  return `ahead ${version} ${name}`;
}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
export function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function open() {
  const request = indexedDB.open(STORE, 1);
  request.onupgradeneeded = () =>
    ["blocks", "facts"].forEach((name) => request.result.createObjectStore(name));
  const database = await resultOf(request);
  database.onversionchange = () => database.close();
  return database;
}

/** @param {IDBTransactionMode} mode */
export async function begin(mode) {
  const attempt = async () =>
    (await (opened ??= open())).transaction(["blocks", "facts"], mode, { durability: "strict" });
  const used = opened;
  // A connection is lost when the site's data is cleared, and in Safari after a sleep.
  const transaction = await attempt().catch(() => {
    if (opened === used || !used) opened = null;
    return attempt();
  });
  const done = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () =>
      reject(transaction.error ?? new DOMException("", "ChangedElsewhere"));
  });
  done.catch(() => {}); // Whoever only reads hears of a failure from the request.
  return {
    transaction,
    done,
    blocks: transaction.objectStore("blocks"),
    facts: transaction.objectStore("facts"),
  };
}

/** @param {string[]} names @returns {Promise<any[]>} */
export async function recallFacts(...names) {
  const { facts } = await begin("readonly");
  return Promise.all(names.map((name) => resultOf(facts.get(name))));
}

/**
 * Read some, and write what follows from them, in one step.
 * @param {string[]} names
 * @param {(...values: any[]) => Record<string, unknown> | undefined} change Undefined deletes one.
 */
export async function changeFacts(names, change) {
  const { transaction, facts, done } = await begin("readwrite");
  const changes = change(...(await Promise.all(names.map((name) => resultOf(facts.get(name))))));
  try {
    for (const [name, value] of Object.entries(changes ?? {}))
      if (value === undefined) facts.delete(name);
      else facts.put(value, name);
  } catch (error) {
    transaction.abort();
    throw error;
  }
  await done;
}
