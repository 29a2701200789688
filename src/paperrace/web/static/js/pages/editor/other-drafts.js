/** The list of unfinished drafts other than the one on the sheet. */

import { button, find, html, removeButton, show } from "../../lib/dom.js";
import { _ } from "../../lib/words.js";
import { dropDraft, isEmpty, storedDrafts } from "./draft-store.js";
import { thumbnail } from "./sketch.js";

/** @param {import("./draft.js").DraftHistory} drafts */
export function showOtherDrafts(drafts) {
  const rows = storedDrafts().flatMap((stored) => {
    const draft = stored.past[stored.past.length - 1];
    if (stored.id === drafts.id || stored.finished || isEmpty(draft)) return [];
    const name = draft.name || _("My track");
    const label = [thumbnail(draft), html("span", {}, name)];
    const open = button(label, () => drafts.open(stored), { class: "grow" });
    const question = _("Throw away “{name}”?", { name });
    const drop = () => {
      if (confirm(question)) dropDraft(stored.id);
      showOtherDrafts(drafts);
    };
    return html("li", {}, open, removeButton(question, drop));
  });
  find("#other-drafts ul").replaceChildren(...rows);
  show("#other-drafts", rows.length);
}
