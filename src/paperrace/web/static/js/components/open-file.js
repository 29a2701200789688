/** Opening a file that is chosen or dropped, on any page. */

import { navigate, request } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { remember } from "../lib/storage.js";
import { toast, toastUntilNext } from "../lib/toast.js";
import { _ } from "../lib/words.js";
import { askWhichReading, rememberImport } from "./import-report.js";

/** Only the file that was brought last leads anywhere. @type {File | undefined} */
let latest;

/** @param {File} file @param {string} [take] */
async function open(file, take = "") {
  latest = file;
  const bar = html("progress", { "aria-hidden": "true" });
  toastUntilNext(_("Opening {name}…", { name: file.name }), bar);
  try {
    const opened = await request(`open?${new URLSearchParams({ name: file.name, take })}`, file);
    if (file !== latest) return;
    if (opened.notes?.length) rememberImport(opened);
    if (opened.readings) {
      toastUntilNext();
      askWhichReading(opened, (chosen) => open(file, chosen));
    } else if (opened.url) navigate(opened.url);
    else if (remember("incoming", opened)) navigate("draw");
    else toast(_("This browser has no room to keep the photo."));
  } catch (error) {
    if (file === latest) toast(error);
  }
}

export function acceptFiles() {
  document.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement && "open" in target.dataset)) return;
    if (target.files?.length) open(target.files[0]);
    target.value = "";
  });
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    const files = event.dataTransfer?.files;
    if (!files?.length) return;
    event.preventDefault();
    if (files.length > 1) toast(_("Drop one file at a time. None of these was opened."));
    else open(files[0]);
  });
}
