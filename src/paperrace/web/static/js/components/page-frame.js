/** What every page does: who is playing, the language menu, copying and the tutorial. */

import { createAndOpen } from "../lib/api.js";
import { find, onClick } from "../lib/dom.js";
import { ignoreDoubleTaps } from "../lib/double-tap.js";
import { edition } from "../lib/edition.js";
import { pageData } from "../lib/page-data.js";
import { keepToastOnTop, toast, toastFromLastPage } from "../lib/toast.js";
import { _, timeText } from "../lib/words.js";
import { moveInLaps } from "./older-laps.js";
import { acceptFiles } from "./open-file.js";
import { startPaper } from "./paper.js";
import { startPicker } from "./picker.js";
import { pickedPerson, seatOf } from "./roster.js";
import { myRules } from "./rule-sets.js";

/**
 * Behind a proxy that strips a path prefix, only the browser knows where the game is.
 * @returns {boolean} Whether that is news to the server, so that this page's links are wrong.
 */
export function tellRoot() {
  const { root: assumed, isFirstVisit, version } = pageData();
  // The static site has a version, and no server to tell.
  if (version) return false;
  const root = new URL(document.baseURI).pathname;
  const cookie = `paperrace-root=${root}`;
  const isTold = () => document.cookie.split("; ").includes(cookie);
  if (root === assumed || isTold()) return false;
  const where = `path=${root.slice(0, -1) || "/"}; samesite=lax`;
  document.cookie = `${cookie}; ${where}`;
  if (isFirstVisit && assumed === "/") document.cookie = `paperrace-stray=1; max-age=60; ${where}`;
  return isTold();
}

function startLanguageMenu() {
  const menu = find("#languages", HTMLDialogElement);
  onClick("#language", () => menu.showModal());
  for (const choice of menu.querySelectorAll("button"))
    if (choice.lang)
      choice.addEventListener("click", () =>
        edition.setLanguage(choice.lang).then(() => location.reload(), toast),
      );
}

/** @param {HTMLInputElement} source */
async function copy(source) {
  source.select();
  try {
    await navigator.clipboard.writeText(source.value);
  } catch {
    // Plain HTTP on a home network has no clipboard API.
    if (!document.execCommand("copy")) return;
  }
  toast(_("Copied."));
}

export function startSite() {
  myRules(); // Whether this device is new is settled before anything else is remembered.
  ignoreDoubleTaps();
  keepToastOnTop();
  toastFromLastPage();
  startPaper();
  startLanguageMenu();
  startPicker();
  acceptFiles();
  moveInLaps().then(
    (any) => any && document.body.matches(".page-mark, .page-find_sheet") && location.reload(),
    toast,
  );
  // A page that Back brings out of memory would show races as they were.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  for (const dialog of document.querySelectorAll("dialog"))
    dialog.addEventListener("click", ({ target }) => {
      const isCloser = target instanceof Element && target.matches("[data-close]");
      if (target === dialog || isCloser) dialog.close();
    });
  document.addEventListener("click", (event) => {
    const target = event.target instanceof Element && event.target.closest("button");
    if (!target) return;
    const { copy: source, tutorial } = target.dataset;
    if (source) copy(/** @type {HTMLInputElement} */ (find(`#${source}`)));
    if (!tutorial) return;
    const body = pickedPerson().then((person) => ({ ...seatOf(person), movement: tutorial }));
    createAndOpen(target, "lessons", body);
  });

  for (const time of document.querySelectorAll("time")) {
    time.textContent = timeText(Number(time.dataset.seconds));
  }
}
