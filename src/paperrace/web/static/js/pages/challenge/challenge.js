/** A challenge's page: enter by name, drive, and watch the table fill. */

import { carIcon } from "../../components/cars.js";
import { soloDriver, startAttempt, attemptsUnderWay } from "../../components/driver-picker.js";
import { personNamed, recallPeople, welcomeBack } from "../../components/players.js";
import { helpUsed } from "../../components/scores.js";
import { Refusal, request } from "../../lib/api.js";
import { button, field, find, html, onClick, onSubmit, removeButton, show } from "../../lib/dom.js";
import { pageData } from "../../lib/page-data.js";
import { remember } from "../../lib/storage.js";
import { toast } from "../../lib/toast.js";
import { _, plural } from "../../lib/words.js";
import { createLines } from "./lines.js";

/** @import { LinesView, RowView, TableView } from "views" */

const REFRESH_MS = 4000;

/** @param {string} kind @param {string} meaning */
function badge(kind, meaning) {
  return html("span", { class: kind, role: "img", title: meaning, "aria-label": meaning });
}

export function start() {
  const { id, tracks, number, tries, isMaker, people } = pageData();
  const track = tracks[number];
  const form = find("#enter", HTMLFormElement);
  /** @type {RowView[]} */
  let rows = [];
  let closed = false;
  let seen = "";
  /** This browser's names that the maker has taken off. @type {string[]} */
  let removed = [];
  /** This browser's players who are in the middle of a try. */
  const underWay = new Set();
  /** @type {number | null} */
  let picked = null;
  const lines = createLines(
    find(".stage"),
    track.size,
    (entry) => rows.find((row) => row.entry === entry)?.name ?? "",
  );

  /** @param {string} name */
  function isTyped(name) {
    return name.toLowerCase() === field(form, "name").value.trim().toLowerCase();
  }

  /** The row of the person whose name is typed, if they have entered from this browser. */
  function ownRow() {
    return rows.find((row) => row.player && isTyped(row.name));
  }

  /** Why the name that is typed cannot drive. */
  function obstacle() {
    if (ownRow()) return "";
    if (removed.some(isTyped)) return _("The maker of this challenge has removed that entry.");
    const twin = closed ? undefined : rows.find((row) => !row.on_paper && isTyped(row.name));
    return twin ? _("“{name}” is already racing. Pick another name.", { name: twin.name }) : "";
  }

  /** Children who share a device tap their names. */
  async function showOwnNames() {
    const own = rows.filter(({ player }) => player);
    const chip = (/** @type {RowView} */ { name }) =>
      button(html("bdi", {}, name), () => {
        field(form, "name").value = name;
        showTries();
      });
    find("#own-names").replaceChildren(...(own.length > 1 ? own.map(chip) : []));
    for (const { player } of own) {
      const begun = await attemptsUnderWay(String(player));
      if (begun.includes(track.challenge)) underWay.add(player);
      else underWay.delete(player);
    }
    showTries();
  }

  function showTries() {
    const used = ownRow()?.scores[number].tries ?? 0;
    const counts = !closed && (tries === null || used < tries);
    const left =
      tries === null
        ? _("Every try counts.")
        : plural("{n} try left.", "{n} tries left.", tries - used);
    const fresh = counts ? _("Drive") : _("Practise");
    const spent = closed ? _("This challenge has closed.") : _("Your tries are used up.");
    find("#drive").textContent = underWay.has(ownRow()?.player) ? _("Continue") : fresh;
    find("#tries").textContent = obstacle() || (counts ? left : spent);
    find("#drive", HTMLButtonElement).disabled = Boolean(obstacle());
  }

  /** @param {RowView} row */
  function remove({ entry, name, on_paper: onPaper, has_paper: hasPaper }) {
    const question = onPaper
      ? _("Remove {name}? Their laps leave the table, unless you enter them again.", { name })
      : hasPaper
        ? _("Remove what {name} has driven on a screen? Laps from paper stay in the table.", {
            name,
          })
        : _("Remove {name}? Their results leave the table for good.", { name });
    if (confirm(question)) request(`challenges/${id}/remove`, { entry }).then(showTable, toast);
  }

  /** @param {RowView} row */
  function tableRow(row) {
    const pick = () => {
      picked = picked === row.entry ? null : row.entry;
      lines.pick(picked);
      for (const each of document.querySelectorAll("#rows .entrant"))
        each.setAttribute("aria-pressed", String(each === name && picked !== null));
    };
    const name = button([carIcon(row.car), html("bdi", {}, row.name)], pick, {
      class: "quiet entrant",
      "aria-pressed": String(picked === row.entry),
    });
    const cells = row.scores.map(({ best, tries: count }) => {
      const help = best ? helpUsed(best.used) : "";
      const mark = help && badge("helped", help);
      const sheet = best?.source === "paper" ? badge("from-paper", _("from paper")) : "";
      return html("td", {}, String(best?.rounds ?? (count ? "×" : "–")), mark, sheet);
    });
    const removal = removeButton(_("Remove {name}", { name: row.name }), () => remove(row));
    return html(
      "tr",
      { class: row.player ? "mine" : null },
      html("td", { class: "rank" }, String(row.place ?? "")),
      html("th", { scope: "row" }, name),
      ...cells,
      tracks.length > 1 ? html("td", {}, html("b", {}, String(row.points))) : "",
      isMaker ? html("td", { class: "for-maker" }, removal) : "",
    );
  }

  /** @param {TableView} table */
  async function showTable(table) {
    if (JSON.stringify(table) === seen) return;
    ({ rows, closed, removed } = table);
    // A new challenge needs sharing; later the table needs the room.
    if (!seen && isMaker && !rows.length) find("#invite", HTMLDetailsElement).open = true;
    find("#rows").replaceChildren(...rows.map(tableRow));
    show("#nobody", !rows.length);
    show("#standings", rows.length);
    show(
      "#help-key",
      rows.some(({ scores }) => scores.some(({ best }) => best && helpUsed(best.used))),
    );
    show("#paper-key", document.querySelector("#rows .from-paper"));
    showTries();
    await showOwnNames();
    /** @type {LinesView} */
    const answer = await request(`challenges/${id}/lines/${number}`);
    lines.show(answer.lines.sort((a, b) => a.path.length - b.path.length));
    show("#hidden-lines", answer.hidden);
    find("#challenge").classList.toggle("driven", !answer.hidden);
    show("#replay", answer.lines.length);
    seen = JSON.stringify(table);
  }

  async function refresh() {
    try {
      if (!document.hidden) await showTable(await request(`challenges/${id}`));
      show("#offline", false);
    } catch (error) {
      if (error instanceof Refusal && error.code === "no-challenge") return location.reload();
      show("#offline", true);
    }
    setTimeout(refresh, REFRESH_MS);
  }

  onSubmit(form, () => {
    const name = field(form, "name").value.trim();
    const other = rows.find(({ player }) => player);
    const question = _("{other} has driven on this device. Is {name} someone else?", {
      name,
      other: other?.name ?? "",
    });
    if (other && !ownRow() && !confirm(question)) return;
    const entered = recallPeople().find((person) => person.id === ownRow()?.player);
    const person = entered ?? personNamed(name);
    remember("driver", person.id);
    startAttempt(find("#drive"), track.challenge, { ...person, name });
  });
  form.addEventListener("input", showTries);
  onClick("#projector", () => find("#challenge").requestFullscreen());
  show("#projector", document.fullscreenEnabled);
  welcomeBack(people);
  field(form, "name").value ||= soloDriver().name;
  refresh();
}
