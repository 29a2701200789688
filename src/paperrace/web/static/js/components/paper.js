/** The paper in this device's printer. It is chosen once, in any form that prints. */

import { restore } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";

export function myPaper() {
  return recall("gallery")?.paper === "letter" ? "letter" : "a4";
}

/** @param {Record<string, string>} choices @param {string[]} tracks */
export function sheetsLink(choices, ...tracks) {
  const query = new URLSearchParams({ paper: myPaper(), ...choices });
  for (const track of tracks) query.append("track", track);
  return `api/sheets.pdf?${query}`;
}

export function startPaper() {
  const fields = /** @type {HTMLInputElement[]} */ ([...document.getElementsByName("paper")]);
  for (const each of fields) {
    restore(each, myPaper());
    each.addEventListener("change", () => {
      remember("gallery", { ...recall("gallery"), paper: each.value });
      for (const other of fields) other.value = each.value;
    });
  }
}
