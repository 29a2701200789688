/** A track's page: who races and under which rules, or how to print it. */

import { showImport } from "../components/import-report.js";
import { startRaceForm } from "../components/race-form.js";
import { request, utcOffset } from "../lib/api.js";
import { field, find, html, onSubmit, show } from "../lib/dom.js";
import { pageData } from "../lib/page-data.js";
import { toast } from "../lib/toast.js";
import { _, parText, plural } from "../lib/words.js";

export function start() {
  const { reference, link, day, ownCell } = pageData();
  const isTodays = day === new Date(Date.now() + utcOffset() * 60_000).toISOString().slice(0, 10);
  show("#is-todays", isTodays);
  const form = find("#race", HTMLFormElement);
  const printing = find("#printing", HTMLFormElement);
  const rulesField = startRaceForm("rooms", () => ({ track: reference }));
  let asked = "";

  /** Each size of cell, with the pages that it takes on the chosen paper. @returns {[number, number][]} */
  function cellChoices() {
    return pageData().cells[field(printing, "paper").value];
  }

  /** @param {string} wanted */
  function offerCells(wanted) {
    const options = cellChoices().map(([size, pages]) => {
      const split =
        pages > 1 && plural("a plan and {n} page to tape", "a plan and {n} pages to tape", pages);
      const label = [_("{size} mm", { size }), split].filter(Boolean).join(", ");
      return html("option", { value: size, selected: size === Number(wanted) && "" }, label);
    });
    field(printing, "cell").replaceChildren(...options);
  }

  function showLinks() {
    const rules = rulesField.text();
    const query = new URLSearchParams(/** @type {any} */ (new FormData(printing)));
    if (rulesField.areSpecial()) query.set("rules", rules);
    history.replaceState(null, "", `t/${reference}?${query}`);
    query.set("rules", rules);
    find("#link", HTMLInputElement).value = `${link}?${new URLSearchParams({ rules })}`;
    query.set("track", reference);
    const parts = cellChoices().find(([size]) => size === Number(query.get("cell")))?.[1] ?? 1;
    const isSplit = parts > 1;
    const pages = (parts + Number(isSplit)) * (query.has("answers") ? 2 : 1);
    find("#page-count").textContent = plural("{n} page", "{n} pages", pages);
    if (isSplit) query.set("split", "true");
    for (const each of find(".set-up").querySelectorAll("a")) {
      const { form: kind, withRules } = each.dataset;
      if (withRules === "") each.search = String(new URLSearchParams({ track: reference, rules }));
      if (!kind) continue;
      const own = new URLSearchParams(query);
      if (kind !== "pdf") own.delete("answers");
      if (each.id === "with-axes") own.set("vectors", "true");
      each.hidden = isSplit && kind !== "pdf";
      each.href = `api/sheets.${kind}?${own}`;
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

  const wanted = new URLSearchParams(location.search);
  if (wanted.get("paper") === "letter") field(printing, "paper").value = "letter";
  offerCells(wanted.get("cell") ?? String(ownCell));
  field(printing, "answers").checked = wanted.has("answers");
  const mine = find("#mine", HTMLInputElement);
  mine.addEventListener("change", () =>
    request(`tracks/${reference}/mark`, { mine: mine.checked }).catch((error) => {
      mine.checked = !mine.checked;
      toast(error);
    }),
  );
  showImport(`t/${reference}`);
  form.addEventListener("change", () => showPar().catch(toast));
  printing.addEventListener("change", ({ target }) => {
    if (target === field(printing, "paper")) offerCells(field(printing, "cell").value);
    showLinks();
  });
  onSubmit(printing, () => {});
  showPar().catch(toast);
}
