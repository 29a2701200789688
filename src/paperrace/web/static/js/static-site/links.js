/** Links and forms on the static site, whose host has none of the addresses that they lead to. */

import { request } from "../lib/api.js";
import { download } from "../lib/dom.js";
import { toast } from "../lib/toast.js";
import { controller } from "./worker-link.js";

/** Until the service worker has this page, an address is reached through a real file. @param {URL} root @param {URL} address */
export function reachable(root, address) {
  const path = address.href.slice(root.href.length);
  return controller(root) ? address : new URL(`start.html#${path}`, root);
}

/** Browsers may send a download past the service worker, so the page fetches it. @param {string} path */
async function save(path) {
  /** @type {Response} */
  const answer = await request(path, undefined, { raw: true });
  const name = answer.headers.get("content-disposition")?.split("''")[1] ?? "paperrace";
  download(await answer.blob(), decodeURIComponent(name));
}

/** @param {URL} root @param {() => void} onLeave This page is about to be replaced. */
export function handleLinks(root, onLeave) {
  /** @param {Event} event @param {URL} address @param {string} target */
  function follow(event, address, target) {
    if (event.defaultPrevented || !address.href.startsWith(root.href)) return;
    const path = address.href.slice(root.href.length);
    if (path.startsWith("api/") && !address.pathname.endsWith(".pdf")) {
      event.preventDefault();
      return save(path.slice("api/".length)).catch(toast);
    }
    if (!target) onLeave();
    if (controller(root) || !path) return;
    event.preventDefault();
    open(reachable(root, address), target || "_self");
  }

  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href]");
    if (!(link instanceof HTMLAnchorElement)) return;
    const isElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
    follow(event, new URL(link.href), isElsewhere ? "_blank" : link.target);
  });
  addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (event.defaultPrevented) return;
    const query = new URLSearchParams(/** @type {any} */ (new FormData(form, event.submitter)));
    follow(event, new URL(`?${query}`, form.action), form.target);
  });
}
