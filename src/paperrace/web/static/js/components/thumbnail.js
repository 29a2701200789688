/** A track's small picture. */

import { html } from "../lib/dom.js";

/** @param {string} reference */
export function thumbnail(reference) {
  return html("img", { src: `api/tracks/${reference}/thumbnail.svg`, alt: "", loading: "lazy" });
}
