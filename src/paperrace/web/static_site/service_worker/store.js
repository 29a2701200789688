/** What the players have made, in IndexedDB: the database's blocks by their offsets, and a few facts. */

import { ROOT } from "./files.js";

/** @type {Promise<IDBDatabase> | null} */
let opened = null;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBTransactionMode} mode */
async function begin(mode) {
  if (!opened) {
    const request = indexedDB.open(`paperrace ${ROOT}`, 1);
    request.onupgradeneeded = () =>
      ["blocks", "facts"].forEach((name) => request.result.createObjectStore(name));
    opened = resultOf(request);
    // As when the player clears the site's data.
    const forget = () => (opened = null);
    opened.then((database) => {
      database.onclose = forget;
      database.onversionchange = () => (database.close(), forget());
    }, forget);
  }
  const transaction = (await opened).transaction(["blocks", "facts"], mode, {
    durability: "strict",
  });
  const done = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () =>
      reject(transaction.error ?? new DOMException("", "ChangedElsewhere"));
  });
  return {
    transaction,
    done,
    blocks: transaction.objectStore("blocks"),
    facts: transaction.objectStore("facts"),
  };
}

/** @param {string} name */
export async function recallFact(name) {
  return resultOf((await begin("readonly")).facts.get(name));
}

/** @param {string} name @param {unknown} value */
export async function rememberFact(name, value) {
  const { facts, done } = await begin("readwrite");
  facts.put(value, name);
  await done;
}

/** The database as it was last stored, and how to store changes to it. */
export async function loadDatabase() {
  const reading = await begin("readonly");
  const requests = [reading.blocks.getAll(), reading.facts.get("commits")];
  const [stored, count] = await Promise.all(requests.map(resultOf));
  let commits = count ?? 0;

  /** @param {[number, Uint8Array][]} changed @param {number} size */
  async function commit(changed, size) {
    const { transaction, done, blocks, facts } = await begin("readwrite");
    // Blocks fit only the database that they were made from, which may have been cleared since.
    if (((await resultOf(facts.get("commits"))) ?? 0) === commits) {
      for (const [offset, block] of changed) blocks.put(block, offset);
      blocks.delete(IDBKeyRange.lowerBound(size));
      facts.put(commits + 1, "commits");
    } else transaction.abort();
    await done;
    commits += 1;
  }

  const isCurrent = async () => ((await recallFact("commits")) ?? 0) === commits;
  return { image: new Uint8Array(await new Blob(stored).arrayBuffer()), commit, isCurrent };
}
