/** A challenge's page: pick a player, drive, and watch the table fill. */

import { carIcon } from "../../components/cars.js";
import { attemptsUnderWay, startAttempt } from "../../components/attempts.js";
import { namedPerson } from "../../components/picker.js";
import { askThen } from "../../components/question.js";
import { watchPicked } from "../../components/roster.js";
import { helpUsed } from "../../components/scores.js";
import { showLink } from "../../components/send-dialog.js";
import { Refusal, createAndOpen, replacePage, request } from "../../lib/api.js";
import { button, field, find, html, onClick, removeButton, show } from "../../lib/dom.js";
import { pageData } from "../../lib/page-data.js";
import { toast } from "../../lib/toast.js";
import { _, plural } from "../../lib/words.js";
import { startCollecting } from "./collecting.js";
import { createLines } from "./lines.js";

/** @import { LinesView, PersonView, RowView, TableView } from "views" */

const REFRESH_MS = 4000;

/** @param {string} kind @param {string} meaning */
function badge(kind, meaning) {
  return html("span", { class: kind, role: "img", title: meaning, "aria-label": meaning });
}

/** @param {string} id @param {string} track The one on show. */
function startMakersButtons(id, track) {
  const path = `challenges/${id}`;
  onClick("#add-paper", () => createAndOpen(find("#add-paper"), `${path}/list`, { track }));
  askThen("rename", async (form) => {
    await request(`${path}/rename`, { title: field(form, "title").value });
    location.reload();
  });
  askThen("delete", async () => {
    await request(`${path}/delete`, {});
    replacePage("challenges");
  });
}

export function start() {
  const { id, tracks, number, tries, isMaker } = pageData();
  const track = tracks[number];
  /** @type {RowView[]} */
  let rows = [];
  let closed = false;
  let seen = "";
  /** @type {LinesView | undefined} */
  let allLines;
  /** This browser's players whom the maker has taken off. @type {string[]} */
  let removed = [];
  /** @type {PersonView | undefined} */
  let driver;
  /** The player who has a try to go on with, if that is the driver. */
  let underWay = "";
  /** @type {number | null} */
  let picked = null;
  const lines = createLines(
    find(".stage"),
    track.size,
    (entry) => rows.find((row) => row.entry === entry)?.name ?? "",
  );

  function ownRow() {
    const own = rows.filter(({ player }) => player && driver?.ids.includes(player));
    return own.sort((a, b) => a.entry - b.entry)[0];
  }

  async function showDriver() {
    showTries();
    const player = driver?.id;
    const begun = player && ownRow() ? await attemptsUnderWay(player) : [];
    if (player === driver?.id) underWay = (begun.includes(track.challenge) && player) || "";
    showTries();
  }

  function showTries() {
    const own = ownRow();
    const used = own?.scores[number].tries ?? 0;
    const counts = !closed && (tries === null || used < tries);
    const left =
      tries === null
        ? _("Every try counts.")
        : plural("{n} try left.", "{n} tries left.", tries - used);
    const fresh = counts ? _("Drive") : _("Practise");
    const spent = closed ? _("This challenge has closed.") : _("Your tries are used up.");
    const isRemoved = removed.some((player) => driver?.ids.includes(player));
    const alias =
      own && own.name !== driver?.name && _("In this table you are “{name}”.", { name: own.name });
    find("#drive").textContent = underWay === driver?.id ? _("Continue") : fresh;
    find("#tries").textContent = isRemoved
      ? _("The maker of this challenge has removed that entry.")
      : [counts ? left : spent, alias].filter(Boolean).join(" ");
    find("#drive", HTMLButtonElement).disabled = isRemoved;
    document
      .querySelector("#hand-in")
      ?.toggleAttribute("hidden", !own?.scores.some((score) => score.tries));
  }

  /** @param {RowView} row */
  function remove({ entry, name, on_paper: onPaper, has_paper: hasPaper }) {
    const question = onPaper
      ? _("Remove {name}? Their laps leave the table and the class’s list.", { name })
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

  /** On a tablet that is shared, one child's finish must not show the lines to the next. */
  function showLines() {
    if (!allLines) return;
    const own = ownRow()?.scores[number];
    const hasDriven = own && (own.best?.rounds || own.tries === tries);
    const isHidden = allLines.hidden || !(isMaker || closed || hasDriven);
    const shown = isHidden ? [] : allLines.lines.sort((a, b) => a.path.length - b.path.length);
    lines.show(shown);
    show("#hidden-lines", isHidden);
    find("#challenge").classList.toggle("driven", !isHidden);
    show("#replay", shown.length);
  }

  /** @param {TableView} table */
  async function showTable(table) {
    if (JSON.stringify(table) === seen) return;
    ({ rows, closed, removed } = table);
    // A new challenge needs sharing; later the table needs the room.
    if (!seen && isMaker && !rows.length)
      document.querySelector("#invite")?.toggleAttribute("open", true);
    find("#rows").replaceChildren(...rows.map(tableRow));
    show("#nobody", !rows.length);
    show("#standings", rows.length);
    show(
      "#help-key",
      rows.some(({ scores }) => scores.some(({ best }) => best && helpUsed(best.used))),
    );
    show("#paper-key", document.querySelector("#rows .from-paper"));
    await showDriver();
    allLines = await request(`challenges/${id}/lines/${number}`);
    showLines();
    seen = JSON.stringify(table);
  }

  async function refresh() {
    try {
      if (!document.hidden) await reload(true);
      show("#offline", false);
    } catch (error) {
      if (error instanceof Refusal && error.code === "no-challenge") return location.reload();
      show("#offline", true);
    }
    setTimeout(refresh, REFRESH_MS);
  }

  async function drive() {
    const taken = closed ? [] : rows.flatMap((row) => (row.on_paper ? [] : [row.name]));
    const person = ownRow() ? driver : await namedPerson(taken);
    if (person) startAttempt(find("#drive"), track.challenge, person);
  }

  /** @param {string} [player] */
  async function handIn(player = driver?.id) {
    const answer = await request(`challenges/${id}/result-link?player=${player}`);
    const name = rows.find((row) => row.player === player)?.name ?? ownRow()?.name;
    const about = _(
      "Show this to your teacher’s camera, or send the link. If you drive again, hand in again.",
    );
    showLink(answer, _("Result of {name}", { name }), about);
  }

  async function reload(isBackground = false) {
    await showTable(await request(`challenges/${id}`, undefined, { isBackground }));
    return rows.length;
  }

  if (document.querySelector("#collect")) startCollecting(reload);
  document.querySelector("#hand-in")?.addEventListener("click", () => handIn().catch(toast));
  const finisher = location.hash.match(/^#hand-in=([\w-]+)$/)?.[1];
  if (finisher) {
    history.replaceState(null, "", location.pathname + location.search);
    reload()
      .then(() => handIn(finisher))
      .catch(toast);
  }
  onClick("#drive", () => drive().catch(toast));
  if (isMaker) startMakersButtons(id, track.reference);
  onClick("#projector", () => find("#challenge").requestFullscreen());
  show("#projector", document.fullscreenEnabled);
  watchPicked((person) => {
    driver = person;
    showLines();
    showDriver().catch(toast);
  });
  refresh();
}
