/** As little of a browser as the scripts' logic needs. Each test file has a process of its own. */

/** @param {object} data What the server would put in the page. It is read once. */
export function openPage(data = {}) {
  globalThis.document = {
    hidden: false,
    documentElement: { lang: "en" },
    getElementById: () => ({ textContent: JSON.stringify({ words: {}, ...data }) }),
  };
  useDevice();
}

export function useDevice({ finger = false, motion = false } = {}) {
  globalThis.matchMedia = (query) => ({ matches: query.includes("coarse") ? finger : !motion });
}

/** As in a browser, its keys are its own properties. @param {number} room In characters. */
export function storage(room = Infinity) {
  const methods = {
    getItem: (key) => items[key] ?? null,
    removeItem: (key) => delete items[key],
    setItem(key, text) {
      if (Object.values({ ...items, [key]: text }).join("").length > room)
        throw new DOMException("", "QuotaExceededError");
      items[key] = text;
    },
  };
  const items = Object.create(methods);
  return items;
}

/** Newer versions of Node have getters under these names. */
export function useStorage(name, store = storage()) {
  Object.defineProperty(globalThis, name, { value: store, configurable: true });
}

/** An SVG element at (100, 50) in the window. Its camera must be the next one to be made. */
export function board(width, height) {
  let onResize;
  globalThis.ResizeObserver = class {
    constructor(callback) {
      onResize = callback;
    }
    observe() {}
  };
  const shown = {};
  const set = (name, value) => (shown[name] = value);
  return {
    shown,
    setAttribute: set,
    style: { setProperty: set },
    getBoundingClientRect: () => ({ left: 100, top: 50, width, height }),
    resize(...size) {
      [width, height] = size;
      onResize();
    },
  };
}
