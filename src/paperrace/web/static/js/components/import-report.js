/** What an import made of a file, over the file's own lines: to choose from, or on the track's page. */

import { createAndOpen } from "../lib/api.js";
import { button, find, html, svg } from "../lib/dom.js";
import { recallInTab, rememberInTab } from "../lib/storage.js";
import { _ } from "../lib/words.js";

/** @import { ImportReport, OpenedFile, SourceLines } from "views" */

const MOST_KEPT = 6;

/** @returns {OpenedFile[]} */
function reports() {
  return recallInTab("imports") ?? [];
}

/** @param {OpenedFile} report */
export function rememberImport(report) {
  const others = reports().filter(({ url }) => url !== report.url);
  rememberInTab("imports", [...others, report].slice(-MOST_KEPT));
}

/** @param {SourceLines} source */
function drawSource({ size: [width, height], lap, others }) {
  const [x, y] = lap[0];
  return svg(
    "svg",
    {
      class: "sheet source-lines",
      viewBox: `0 ${-height} ${width} ${height}`,
      role: "img",
      "aria-label": _("The lines in the file"),
    },
    svg(
      "g",
      { transform: "scale(1 -1)" },
      ...others.map((line) => svg("polyline", { points: line.join(" ") })),
      svg("polyline", { class: "lap", points: lap.join(" ") }),
      svg("circle", { cx: x, cy: y, r: width / 60 }),
    ),
  );
}

/** @param {OpenedFile} question @param {(take: string) => void} choose */
export function askWhichReading({ doubt, readings = [] }, choose) {
  const dialog = find("#readings", HTMLDialogElement);
  const choices = readings.map(({ take, label, source }) => {
    const picture = drawSource(source);
    picture.setAttribute("aria-hidden", "true");
    return button([picture, html("span", {}, label)], () => {
      dialog.close();
      choose(take);
    });
  });
  find("#readings-doubt").textContent = doubt ?? "";
  find("#readings .readings").replaceChildren(...choices);
  dialog.showModal();
}

/** @param {ImportReport} larger */
function largerButton({ draft, notes, source }) {
  const [width, height] = draft?.size ?? [];
  return button(_("Use a larger sheet: {width} × {height}", { width, height }), (pressed) =>
    createAndOpen(pressed, "drafts/save", draft ?? {}, {
      onMade: (url) => rememberImport({ url, notes, source }),
    }),
  );
}

/** @param {string} url The track's own. */
export function showImport(url) {
  const report = reports().find((each) => each.url === url);
  if (!report) return;
  const sheet = find(".preview .sheet", SVGElement);
  const note = html(
    "div",
    { class: "note import-report" },
    html("p", {}, report.notes?.join(" ") ?? ""),
  );
  if (report.larger) note.append(html("p", {}, largerButton(report.larger)));
  sheet.before(note);
  if (!report.source) return;
  const figure = (/** @type {Element} */ picture, /** @type {string} */ caption) =>
    html("figure", {}, picture, html("figcaption", { class: "facts" }, caption));
  note.after(
    html(
      "div",
      { class: "compared" },
      figure(drawSource(report.source), _("In the file. The red line was taken.")),
      figure(sheet, _("The track")),
    ),
  );
}
