/** The booklet page, and what its forms share with the gallery's. */

import { field, find, restore } from "../lib/dom.js";
import { pageData } from "../lib/page-data.js";
import { _, plural } from "../lib/words.js";

/** A sheet of large cells is too small for much oil. @param {HTMLFormElement} form */
export function offerOil(form) {
  const most = pageData().mostOil[field(form, "cell").value];
  const oil = field(form, "oil");
  for (const option of oil.querySelectorAll("option"))
    option.disabled = Number(option.value) > most;
  if (Number(oil.value) > most) oil.value = String(most);
}

/**
 * Say how long the booklet will be, and hold the form back if that is too long.
 * @param {HTMLFormElement} form @param {number} eachSet The pages of one copy.
 */
export function showLength(form, eachSet) {
  const { mostPages: most } = pageData();
  const copies = field(form, "copies");
  const pages = eachSet * (Number(copies.value) + Number(field(form, "answers").checked));
  const length = plural("{n} page", "{n} pages", pages);
  const problem =
    pages > most ? _("{length}: too long. A booklet can have up to {most}.", { length, most }) : "";
  copies.setCustomValidity(problem);
  const output = find("output", HTMLOutputElement, form);
  output.value = problem || length;
  output.classList.toggle("problem", Boolean(problem));
}

/** @param {HTMLFormElement} form @param {URLSearchParams} query */
function fillIn(form, query) {
  if (!query.has("seed")) return;
  for (const tick of form.querySelectorAll("input"))
    if (tick.type === "checkbox") tick.checked = query.has(tick.name);
  for (const [name, value] of query) {
    const input = field(form, name);
    if (!input || input.type === "checkbox" || input.type === "hidden") continue;
    restore(input, value);
  }
}

export function start() {
  const tracks = find("#track-booklet", HTMLFormElement);
  const puzzles = find("#puzzle-booklet", HTMLFormElement);

  /** The address holds the form, so that a key made later matches the sheets. */
  function showTracks() {
    offerOil(tracks);
    const each = field(tracks, "vectors").checked ? 2 : 1;
    showLength(tracks, Number(field(tracks, "new").value) * each);
    const query = new URLSearchParams(/** @type {any} */ (new FormData(tracks)));
    query.delete("lang");
    history.replaceState(null, "", `print?${query}`);
  }

  function showPuzzles() {
    showLength(
      puzzles,
      Math.ceil(Number(field(puzzles, "count").value) / pageData().puzzlesOnPage),
    );
  }

  fillIn(tracks, new URLSearchParams(location.search));
  // Only with the nine points is each acceleration a small vector.
  field(tracks, "vectors").addEventListener("input", () => {
    if (field(tracks, "vectors").checked && field(tracks, "rules").value === "family")
      field(tracks, "rules").value = "classic-vector";
  });
  tracks.addEventListener("input", showTracks);
  puzzles.addEventListener("input", showPuzzles);
  showTracks();
  showPuzzles();
}
