/** A short notice at the top of the page. */

import { find } from "./dom.js";
import { recall, recallInTab, remember, rememberInTab } from "./storage.js";

const MOST_REMEMBERED = 60;

let toastTimer = 0;
/** Also kept here, since storage may be forbidden. @type {string[]} */
let told = [];

/** @param {unknown} news A sentence, or an error. */
export function toast(news) {
  const box = find("#toast");
  toastUntilNext(news instanceof Error ? news.message : String(news));
  toastTimer = setTimeout(() => box.replaceChildren(), 3000 + 60 * box.textContent.length);
}

/** For work that may take long, and ends in another notice or another page. @param {(string | Node)[]} news */
export function toastUntilNext(...news) {
  clearTimeout(toastTimer);
  find("#toast").replaceChildren(...news);
}

/** For the page that this one is about to go to. @param {string} news */
export function toastOnNextPage(news) {
  rememberInTab("toast", news);
}

export function toastFromLastPage() {
  const news = recallInTab("toast");
  if (!news) return;
  rememberInTab("toast", null);
  toast(news);
}

/** Each is told once on this device, whatever the tab. @param {[id: string, text: string][]} notices */
export function toastOnce(notices) {
  told = [...new Set([...(recall("told") ?? []), ...told])];
  const fresh = notices.filter(([id]) => !told.includes(id));
  if (!fresh.length) return;
  told = [...told, ...fresh.map(([id]) => id)].slice(-MOST_REMEMBERED);
  remember("told", told);
  toast(fresh.map(([, text]) => text).join(" "));
}

/** A dialog or a full screen hides all that is outside it, so the notice moves in. */
export function keepToastOnTop() {
  const box = find("#toast");
  /** The topmost last. @type {Element[]} */
  let layers = [];
  const follow = () => {
    const open = [
      document.fullscreenElement ?? [],
      ...document.querySelectorAll("dialog[open]"),
    ].flat();
    layers = [...new Set([...layers, ...open])].filter((each) => open.includes(each));
    const home = layers.at(-1) ?? find("main");
    if (box.parentElement !== home) home.append(box);
  };
  const dialogs = new MutationObserver(follow);
  for (const each of document.querySelectorAll("dialog"))
    dialogs.observe(each, { attributeFilter: ["open"] });
  document.addEventListener("fullscreenchange", follow);
}
