/** What is this browser's own: carry it to another device, save it, read it back, or delete it. */

import { namesakeOffers } from "../components/picker.js";
import { currentRoster, reloadRoster, watchRoster } from "../components/roster.js";
import { addSets, namedSets } from "../components/rule-sets.js";
import { navigate, request } from "../lib/api.js";
import { download, find, show } from "../lib/dom.js";
import { edition } from "../lib/edition.js";
import { forgetEverything } from "../lib/storage.js";
import { toast, toastOnNextPage, toastUntilNext } from "../lib/toast.js";
import { _ } from "../lib/words.js";

/** A button that is off while its work is under way. @param {string} selector @param {() => Promise<unknown>} work */
function onPress(selector, work) {
  const element = document.querySelector(selector);
  element?.addEventListener("click", async () => {
    element.toggleAttribute("disabled", true);
    // Players that the browser held must have been moved in first.
    await currentRoster().then(work).catch(toast);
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
    await currentRoster();
    const answer = await request("me/open", file);
    addSets(answer.rule_sets);
    await reloadRoster();
    toast(
      _("The file is open. Players: {players}. New results: {results}. Tracks: {tracks}.", answer),
    );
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
  watchRoster((roster) => find("#offers").replaceChildren(...namesakeOffers(roster)));

  onPress("#follow", async () => {
    await request("me/follow", { token });
    location.replace(new URL("players", document.baseURI));
  });
  onPress("#make-link", async () => {
    const { link, qr } = await request("me/link", {});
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
    const answer = await request("me/save", { rule_sets: namedSets() }, { raw: true });
    download(await answer.blob(), "paperrace-players.json");
  });
  onPress("#delete", async () => {
    const { question, also } = find("#delete").dataset;
    const isShared = document.querySelector("#withdraw:not([hidden])");
    if (!confirm(isShared ? `${question}\n\n${also}` : question)) return;
    await request("me/delete", {});
    forgetEverything();
    toastOnNextPage(_("Everything of yours has been deleted."));
    await edition.afterDeleting();
    navigate("./");
  });
  const picker = find("#read", HTMLInputElement);
  picker.addEventListener("change", () => openChosen(picker));
}
