/** The language of a page that was made before anyone asked for it. */

import { recall } from "../lib/storage.js";

/** The switch's choice, or else the browser's. @returns {string} */
export function wantedLanguage() {
  const offers = [recall("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];
  return offers.find((each) => each === "en" || each === "ru") ?? "en";
}
