/** What is this browser's own: carry it to another device, save it, read it back, or delete it. */

import { recallPeople, welcomeBack } from "../components/players.js";
import { navigate, request } from "../lib/api.js";
import { download, find, show } from "../lib/dom.js";
import { edition } from "../lib/edition.js";
import { pageData } from "../lib/page-data.js";
import { forgetEverything, recall, remember, rememberInTab } from "../lib/storage.js";
import { toast, toastUntilNext } from "../lib/toast.js";
import { _ } from "../lib/words.js";

/** What the pages keep in the browser that belongs to its people, and not to the device. */
const CARRIED = ["lessons", "puzzles"];

function remembered() {
  return {
    people: recallPeople(),
    ...Object.fromEntries(CARRIED.map((key) => [key, recall(key)])),
  };
}

/** What is here already wins. @param {Record<string, any>} other */
function takeIn(other) {
  welcomeBack(Array.isArray(other.people) ? other.people : []);
  if (Array.isArray(other.lessons))
    remember("lessons", [...new Set([...other.lessons, ...(recall("lessons") ?? [])])]);
  if (other.puzzles) remember("puzzles", { ...other.puzzles, ...recall("puzzles") });
}

/** A button that is off while its work is under way. @param {string} selector @param {() => Promise<unknown>} work */
function onPress(selector, work) {
  const element = document.querySelector(selector);
  element?.addEventListener("click", async () => {
    element.toggleAttribute("disabled", true);
    await work().catch(toast);
    element.toggleAttribute("disabled", false);
  });
}

/** @param {HTMLInputElement} picker */
async function openChosen(picker) {
  const [file] = picker.files ?? [];
  picker.value = "";
  if (!file) return;
  toastUntilNext(_("Opening {name}…", { name: file.name }));
  try {
    const answer = await request("me/open", file);
    takeIn(answer.remembered);
    toast(_("The file is open. New results: {results}. Tracks: {tracks}.", answer));
  } catch (error) {
    toast(error);
  }
}

export function start() {
  // The token follows the #, which a browser never sends to a server or a link previewer.
  const token = location.hash.slice(1);
  addEventListener("hashchange", () => location.reload());
  show("#invited", token);
  show("#own", !token);
  welcomeBack(pageData().people);

  onPress("#follow", async () => {
    takeIn((await request("me/follow", { token })).remembered);
    location.replace(new URL("campaign", document.baseURI));
  });
  onPress("#make-link", async () => {
    const { link, qr } = await request("me/link", { remembered: remembered() });
    find("#link", HTMLInputElement).value = link;
    find("#qr", HTMLImageElement).src = URL.createObjectURL(
      new Blob([qr], { type: "image/svg+xml" }),
    );
    show("#made-link", true);
    show("#withdraw", true);
  });
  onPress("#withdraw", () => request("me/withdraw", {}).then(() => location.reload()));
  onPress("#disconnect", async () => {
    if (!confirm(find("#disconnect").dataset.question)) return;
    await request("me/disconnect", {});
    location.reload();
  });
  onPress("#save", async () => {
    const answer = await request("me/save", { remembered: remembered() }, { raw: true });
    download(await answer.blob(), "paperrace-players.json");
  });
  onPress("#delete", async () => {
    const { question, also } = find("#delete").dataset;
    const isShared = document.querySelector("#withdraw:not([hidden])");
    if (!confirm(isShared ? `${question}\n\n${also}` : question)) return;
    await request("me/delete", {});
    forgetEverything();
    rememberInTab("deleted", true);
    await edition.afterDeleting();
    navigate("./");
  });
  const picker = find("#read", HTMLInputElement);
  picker.addEventListener("change", () => openChosen(picker));
  // On a slow network, a file can be chosen before this script arrives.
  openChosen(picker);
}
