/** What this browser remembers. */

/** Storage may be full or forbidden, and the game works without it. @param {() => Storage} store @param {string} key */
function read(store, key) {
  try {
    return JSON.parse(store().getItem(`paperrace.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {() => Storage} store @param {string} key @param {unknown} value */
function write(store, key, value) {
  try {
    store().setItem(`paperrace.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} key @returns {any} */
export function recall(key) {
  return read(() => localStorage, key);
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  return write(() => localStorage, key, value);
}

/** The keys that begin in some way. @param {string} prefix */
export function keysFrom(prefix) {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(`paperrace.${prefix}`))
      .map((key) => key.slice("paperrace.".length));
  } catch {
    return [];
  }
}

/** @param {string} key One that is there. */
export function forget(key) {
  localStorage.removeItem(`paperrace.${key}`);
}

export function forgetEverything() {
  keysFrom("").forEach(forget);
  sessionStorage.clear();
}

/** For this tab alone, until it is closed. @param {string} key @returns {any} */
export function recallInTab(key) {
  return read(() => sessionStorage, key);
}

/** @param {string} key @param {unknown} value */
export function rememberInTab(key, value) {
  return write(() => sessionStorage, key, value);
}

/** A name that nothing else will have. */
export function newId() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}
