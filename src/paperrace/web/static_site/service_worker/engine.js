/** The one engine that serves every tab. */

import { ROOT, RUNNING, changeFacts, recallFacts } from "../../static/js/static-site/store.js";
import { loadDatabase } from "./database.js";
import { storedFile } from "./files.js";
import { LANGUAGES, languageInUse } from "./languages.js";
import { loadPython } from "./python.js";
import { SOURCE, VERSION } from "./release.js";

/** @import { Step } from "../../static/js/static-site/store.js" */
/** @typedef {Awaited<ReturnType<typeof load>>} Engine */

/** Only a start that has hung takes so long, as when there is no memory for WebAssembly. */
const LONGEST_START_MS = 120_000;

/** @type {Promise<Engine> | null} */
let starting = null;
/** @type {Engine | null} */
let running = null;
/** It outlasts an engine whose store has been cleared. @type {ReturnType<typeof loadPython> | null} */
let interpreter = null;

export function startPython() {
  return (interpreter ??= loadPython().catch((error) => {
    interpreter = null;
    throw error;
  }));
}

/** Pages see by it that the engine runs, and hear at once when it is stopped. @param {string} name @returns {Promise<() => void>} */
function holdLock(name) {
  return new Promise((granted, failed) =>
    navigator.locks
      .request(name, () => new Promise((end) => granted(() => end(null))))
      .catch(failed),
  );
}

/** @param {string} name */
async function fetchSpare(name) {
  const file = await storedFile(`spare/${name}`).catch(() => undefined);
  return file && new Uint8Array(await file.arrayBuffer());
}

/** @param {() => void} onCommit */
async function load(onCommit) {
  const { start, toBytes } = await startPython();
  const { image, commit, commits } = await loadDatabase();
  /** @type {(...change: Parameters<typeof commit>) => Promise<string>} */
  const save = (...change) =>
    commit(...change).then(
      () => (onCommit(), ""),
      (error) => {
        // Memory no longer matches the store, so the next page starts afresh from the store.
        if (error.name === "ChangedElsewhere") forget();
        return error.name;
      },
    );
  const python = start(ROOT, VERSION, SOURCE, { save, fetchSpare }, image);
  let release = () => {};
  let isForgotten = false;
  /** @type {Promise<unknown>} */
  let catchingUp = Promise.resolve();

  function forget() {
    if (isForgotten) return;
    isForgotten = true;
    starting = running = null;
    release();
    python.close();
  }

  /** @param {string} language */
  async function teach(language) {
    if (python.knows(language)) return;
    python.learn(language, await (await storedFile(`languages/${language}.json`)).text());
  }

  /** Take over the steps that pages have stored, and give the language. */
  function catchUp() {
    const done = catchingUp.then(async () => {
      const language = await languageInUse();
      await teach(language);
      const [steps] = await recallFacts("steps");
      const count = steps?.length && (await python.catch_up(language, JSON.stringify(steps)));
      if (count)
        await changeFacts(["steps"], (/** @type {Step[]} */ now = []) => ({
          steps: now.slice(count),
        }));
      return language;
    });
    catchingUp = done.catch(() => {});
    return done;
  }

  const lock = RUNNING + crypto.randomUUID();
  try {
    await catchUp();
    release = await holdLock(lock);
  } catch (error) {
    forget();
    throw error;
  }

  return {
    python,
    lock,
    commits,
    catchUp,

    async forgetIfCleared() {
      if (((await recallFacts("commits"))[0] ?? 0) !== commits()) forget();
    },

    /** @param {string} method @param {string} path @param {string[][]} headers @param {Uint8Array} body */
    async fetch(method, path, headers, body) {
      const all = JSON.stringify([["accept-language", await catchUp()], ...headers]);
      // A sheet may be asked for in any language.
      const asked = new URL(path, ROOT).searchParams.get("lang") ?? "";
      if (LANGUAGES.includes(asked)) await teach(asked);
      const data = toBytes(body);
      const answer = await python
        .fetch(method, path, all, data)
        .catch((/** @type {Error} */ error) => {
          if ("pyodide_fatal_error" in error) {
            starting = running = interpreter = null;
            release();
          }
          throw error;
        });
      const [status, pairs, content] = answer.toJs();
      for (const proxy of [answer, data]) proxy.destroy();
      const sent = new Headers(JSON.parse(pairs));
      const next = sent.get("location");
      if (next) return Response.redirect(new URL(next, ROOT + path), status);
      return new Response(content, { status, headers: sent });
    },

    /** @param {string} path @param {(news: string | number) => void} tell Some text, or a closing code. @returns {Promise<() => void>} */
    async listen(path, tell) {
      await catchUp();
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

/** @param {() => void} onCommit @returns {Promise<Engine>} */
export function startEngine(onCommit) {
  starting ??= new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      interpreter = null;
      reject(new Error("Timeout"));
    }, LONGEST_START_MS);
    load(onCommit)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  }).then(
    (engine) => (running = engine),
    (error) => {
      starting = null;
      throw error;
    },
  );
  return starting;
}

/** What went wrong, for a page to put into words. @param {Error} error */
export function reasonOf({ name, message }) {
  const detail = message.split("\n").findLast((line) => line.includes("Error")) ?? message;
  /** @type {Record<string, string>} */
  const reasons = {
    QuotaExceededError: "no-room",
    SecurityError: "refused",
    NetworkError: "download",
    CompileError: "too-old",
  };
  const reason = message.includes("newer paperrace") ? "newer" : (reasons[name] ?? "broken");
  return { reason, detail: detail || name };
}
