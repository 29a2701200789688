/** The booklet page. */

import { offerOil, showLength } from "../components/booklet-form.js";
import { createRulesField, rulesInAddress } from "../components/rules-field.js";
import { field, find, restore } from "../lib/dom.js";
import { pageData } from "../lib/page-data.js";
import { recall, remember } from "../lib/storage.js";
import { toast } from "../lib/toast.js";
import { _ } from "../lib/words.js";

const BOOKLETS_KEPT = 100;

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

/**
 * The number of a booklet that was made here brings its choices back, so that a key matches.
 * @param {HTMLFormElement} form @param {(rules: string) => void} setRules
 */
function rememberBooklets(form, setRules) {
  const number = field(form, "seed");
  /** @returns {[form: string, query: string][]} The latest first. */
  const made = () => recall("booklets") ?? [];
  form.addEventListener("submit", () => {
    const query = String(new URLSearchParams(/** @type {any} */ (new FormData(form))));
    remember("booklets", [[form.id, query], ...made()].slice(0, BOOKLETS_KEPT));
  });
  number.addEventListener("input", () => {
    const query = made()
      .flatMap(([id, text]) => (id === form.id ? [new URLSearchParams(text)] : []))
      .find((each) => each.get("seed") === number.value);
    if (!query) return;
    fillIn(form, query);
    setRules(query.get("rules") ?? "");
    toast(_("That booklet was made here, so its choices are back."));
  });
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
    if (!rules.areSpecial()) query.delete("rules");
    history.replaceState(null, "", `print?${query}`);
  }

  function showPuzzles() {
    showLength(
      puzzles,
      Math.ceil(Number(field(puzzles, "count").value) / pageData().puzzlesOnPage),
    );
  }

  fillIn(tracks, new URLSearchParams(location.search));
  const forms = [tracks, puzzles];
  const fields = forms.map((form) => createRulesField(form, rulesInAddress()));
  const [rules] = fields;
  /** Whatever is printed for one class is under one set of rules. @param {string} text */
  const setRules = (text) => fields.forEach((each) => each.write(text));
  for (const form of forms) {
    const input = field(form, "rules");
    input.addEventListener("change", () => {
      setRules(input.value);
      showTracks();
    });
    rememberBooklets(form, setRules);
  }
  tracks.addEventListener("input", showTracks);
  puzzles.addEventListener("input", showPuzzles);
  showTracks();
  showPuzzles();
}
