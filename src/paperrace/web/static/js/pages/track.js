/** A track's page: who races and under which rules, or how to print it. Its address holds the rules. */

import { showImport } from "../components/import-report.js";
import { startLineUp } from "../components/line-up.js";
import { currentRoster, seatOf } from "../components/roster.js";
import { createRulesField } from "../components/rules-field.js";
import { createAndOpen, request, utcOffset } from "../lib/api.js";
import { field, find, html, onSubmit, show } from "../lib/dom.js";
import { pageData } from "../lib/page-data.js";
import { recall, remember } from "../lib/storage.js";
import { toast } from "../lib/toast.js";
import { _, parText, plural } from "../lib/words.js";

export function start() {
  const { reference, mostSeats, link, day } = pageData();
  const isTodays = day === new Date(Date.now() + utcOffset() * 60_000).toISOString().slice(0, 10);
  if (!isTodays && new URLSearchParams(location.search).has("today"))
    return location.replace(new URL(`today?utc_offset=${utcOffset()}`, document.baseURI));
  show("#is-todays", isTodays);
  const form = find("#race", HTMLFormElement);
  const printing = find("#printing", HTMLFormElement);
  const rulesField = createRulesField(form, pageData().rules);
  startLineUp(mostSeats);
  const usual = currentRoster().then(
    ({ line_up: lineUp }) => lineUp,
    () => [],
  );
  let asked = "";

  /** Each size of cell, with the pages that it takes on the chosen paper. @returns {[number, number][]} */
  function cellChoices() {
    return pageData().cells[field(printing, "paper").value];
  }

  /** @param {string} wanted */
  function offerCells(wanted) {
    const options = cellChoices().map(([size, pages]) => {
      const split = pages > 1 && plural("on {n} page, to tape", "on {n} pages, to tape", pages);
      const label = [_("{size} mm", { size }), split].filter(Boolean).join(", ");
      return html("option", { value: size, selected: size === Number(wanted) && "" }, label);
    });
    field(printing, "cell").replaceChildren(...options);
  }

  function showLinks() {
    const rules = rulesField.text();
    const query = new URLSearchParams(/** @type {any} */ (new FormData(printing)));
    query.set("rules", rules);
    history.replaceState(null, "", `t/${reference}?${query}`);
    find("#link", HTMLInputElement).value = `${link}?${new URLSearchParams({ rules })}`;
    find("#mark", HTMLAnchorElement).search = String(
      new URLSearchParams({ track: reference, rules }),
    );
    query.set("track", reference);
    const isSplit = cellChoices().some(
      ([size, pages]) => size === Number(query.get("cell")) && pages > 1,
    );
    if (isSplit) query.set("split", "true");
    for (const each of printing.querySelectorAll("a")) {
      const { form: kind } = each.dataset;
      each.hidden = isSplit && (kind === "svg" || kind === "png");
      if (kind !== "pdf") for (const page of ["answers", "vectors"]) query.delete(page);
      if (kind) each.href = `api/sheets.${kind}?${query}`;
    }
  }

  async function showPar() {
    const query = String(new URLSearchParams({ rules: rulesField.text() }));
    if (query === asked || field(form, "laps")?.validity.valid === false) return;
    asked = query;
    showLinks();
    const { par, solvable } = await request(`tracks/${reference}/par?${query}`);
    if (query === asked) find("#par").textContent = parText(par, solvable);
  }

  /** @param {boolean} online */
  async function newRoom(online) {
    // The usual opponent is for racing alone. Friends get only the bots that were added here.
    const left = online ? (await usual).flatMap(({ id, bot }) => (bot ? [id] : [])) : [];
    const racers = (await currentRoster()).line_up.filter(({ id }) => !left.includes(id));
    const seats = racers.slice(0, mostSeats).map(seatOf);
    const [hints, reverse] = ["hints", "reverse_picks"].map((name) => field(form, name).checked);
    remember("reverse-picks", reverse);
    return {
      track: reference,
      rules: rulesField.read(),
      seats,
      hints,
      online,
      reverse_picks: reverse,
    };
  }

  onSubmit(form, ({ submitter }) =>
    createAndOpen(
      submitter ?? form,
      "rooms",
      newRoom(submitter?.getAttribute("name") === "online"),
    ),
  );

  const wanted = new URLSearchParams(location.search);
  if (wanted.get("paper") === "letter") field(printing, "paper").value = "letter";
  offerCells(wanted.get("cell") ?? "");
  for (const name of ["answers", "vectors"]) field(printing, name).checked = wanted.has(name);
  const mine = find("#mine", HTMLInputElement);
  mine.addEventListener("change", () =>
    request(`tracks/${reference}/mark`, { mine: mine.checked }).catch((error) => {
      mine.checked = !mine.checked;
      toast(error);
    }),
  );
  showImport(`t/${reference}`);
  field(form, "reverse_picks").checked = recall("reverse-picks") === true;
  form.addEventListener("change", () => showPar().catch(toast));
  printing.addEventListener("change", ({ target }) => {
    if (target === field(printing, "paper")) offerCells(field(printing, "cell").value);
    showLinks();
  });
  onSubmit(printing, () => {});
  showPar().catch(toast);
}
