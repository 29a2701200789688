/** Marking begins with the sheet's code. */

import { lookUp } from "../../components/code-box.js";
import { navigate } from "../../lib/api.js";
import { field, find, onSubmit, restore } from "../../lib/dom.js";
import { recall } from "../../lib/storage.js";

export function start() {
  const form = find("#find-sheet", HTMLFormElement);
  restore(field(form, "rules"), recall("gallery")?.rules);
  onSubmit(form, async () => {
    const found = await lookUp(field(form, "code"));
    if (!found) return;
    const rules = found.rules ?? field(form, "rules").value;
    navigate(`mark?${new URLSearchParams({ track: found.id, rules })}`);
  });
}
