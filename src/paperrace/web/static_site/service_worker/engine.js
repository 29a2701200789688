/** The game's Python, running in Pyodide. */

import { ROOT, storedFile } from "./files.js";
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";
import { FILES, SOURCE, VERSION } from "./release.js";
import { loadDatabase, recallFact, rememberFact } from "./store.js";

/** @typedef {Awaited<ReturnType<typeof load>>} Engine */

const NATIVE = "engine/native/";
/** Differs each time that the engine has had to start. */
export let engineInstance = "";
/** @type {Promise<Engine> | null} */
let starting = null;
/** @type {Engine | null} */
let running = null;
/** It outlasts an engine whose store has been cleared. @type {Promise<any> | null} */
let interpreter = null;
/** The switch's choice. A worker cannot see cookies or local storage. @type {Promise<string | undefined> | null} */
let chosenLanguage = null;

export async function wantedLanguage() {
  chosenLanguage ??= recallFact("language").catch(() => undefined);
  const offers = [await chosenLanguage, ...navigator.languages.map((tag) => tag.split("-")[0])];
  return offers.find((each) => each === "en" || each === "ru") ?? "en";
}

/** @param {string} language */
export async function setLanguage(language) {
  chosenLanguage = Promise.resolve(language);
  await rememberFact("language", language).catch(() => {});
}

/** @param {string} path */
async function bytesOf(path) {
  return new Uint8Array(await (await storedFile(path)).arrayBuffer());
}

async function loadPython() {
  const natives = Object.keys(FILES).filter((path) => path.startsWith(NATIVE));
  const [lock, ...libraries] = await Promise.all(["engine/lock.json", ...natives].map(bytesOf));
  const early = Object.fromEntries(
    await Promise.all(
      ["engine/python.zip", "engine/pyodide.asm.wasm"].map(async (path) => [
        ROOT + path,
        await storedFile(path),
      ]),
    ),
  );
  // Pyodide fetches these two itself, and a worker's own requests go straight to the network.
  const usualFetch = self.fetch;
  self.fetch = async (address, how) => early[String(address)] ?? usualFetch(address, how);
  try {
    const pyodide = await loadPyodide({
      createPyodideModule,
      indexURL: `${ROOT}engine/`,
      stdLibURL: `${ROOT}engine/python.zip`,
      lockFileContents: new TextDecoder().decode(lock),
    });
    pyodide.FS.mkdir("/native");
    natives.forEach((path, index) =>
      pyodide.FS.writeFile(`/native/${path.slice(NATIVE.length)}`, libraries[index], {
        canOwn: true,
      }),
    );
    return pyodide;
  } finally {
    self.fetch = usualFetch;
  }
}

async function load() {
  interpreter ??= loadPython();
  const [pyodide, { image, commit, isCurrent }] = await Promise.all([interpreter, loadDatabase()]);
  /** @param {[number, Uint8Array][]} blocks @param {number} size */
  const save = (blocks, size) =>
    commit(blocks, size).then(
      () => "",
      (error) => {
        // Memory no longer matches the store, so the next page starts afresh from the store.
        if (error.name === "ChangedElsewhere") forget();
        return error.name;
      },
    );
  const python = pyodide
    .pyimport("paperrace.web.static_site.start")
    .start(ROOT, VERSION, SOURCE, save, image);
  const toBytes = pyodide.runPython("lambda array: array.to_bytes()");

  function forget() {
    starting = running = chosenLanguage = null;
    python.close();
  }

  return {
    async forgetIfCleared() {
      if (!(await isCurrent())) forget();
    },

    /** @param {string} method @param {string} path @param {string[][]} headers @param {Uint8Array} body */
    async fetch(method, path, headers, body) {
      const all = JSON.stringify([["accept-language", await wantedLanguage()], ...headers]);
      const data = toBytes(body);
      const answer = await python
        .fetch(method, path, all, data)
        .catch((/** @type {Error} */ error) => {
          if ("pyodide_fatal_error" in error) starting = running = interpreter = null;
          throw error;
        });
      const [status, pairs, content] = answer.toJs();
      for (const proxy of [answer, data]) proxy.destroy();
      const sent = new Headers(JSON.parse(pairs));
      const next = sent.get("location");
      if (next) return Response.redirect(new URL(next, ROOT + path), status);
      return new Response(content, { status, headers: sent });
    },

    /** @param {string} path @param {(news: string | number) => void} tell Some text, or a closing code. @returns {() => void} */
    listen(path, tell) {
      let close = python.listen(path, tell, tell);
      return () => {
        close?.();
        close?.destroy();
        close = null;
      };
    },
  };
}

export function runningEngine() {
  return running;
}

export function startEngine() {
  starting ??= load().then(
    (engine) => {
      engineInstance = crypto.randomUUID();
      return (running = engine);
    },
    (error) => {
      starting = interpreter = null;
      throw error;
    },
  );
  return starting;
}

/** Why it did not start, for a page to put into words. @param {Error} error */
export function reasonOf({ name, message }) {
  const detail = message.split("\n").findLast((line) => line.includes("Error")) ?? message;
  if (message.includes("newer paperrace")) return { reason: "newer" };
  if (name === "QuotaExceededError") return { reason: "no-room" };
  const isRefusal = ["SecurityError", "InvalidStateError", "UnknownError"].includes(name);
  return { reason: isRefusal ? "refused" : "broken", detail };
}
