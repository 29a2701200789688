/** A short notice at the top of the page. */

import { find } from "./dom.js";

let toastTimer = 0;

/** @param {unknown} news A sentence, or an error. */
export function toast(news) {
  const box = find("#toast");
  toastUntilNext(news instanceof Error ? news.message : String(news));
  toastTimer = setTimeout(() => box.replaceChildren(), 3000 + 60 * box.textContent.length);
}

/** For work that may take long, and ends in another notice or another page. @param {string} news */
export function toastUntilNext(news) {
  clearTimeout(toastTimer);
  find("#toast").textContent = news;
}
